
#include <algorithm>
#include <cmath>
#include <set>

#include "core/failure.hpp"
#include "scene/building.hpp"

namespace urtext::scene {
namespace {

void demand(bool holds, std::string_view rule) {
    if (!holds) fail(ErrorCode::invalid_argument, {}, "the scene breaks a rule: {}", rule);
}

bool is_in(std::int32_t index, const auto& items) {
    return index >= 0 && index < std::ssize(items);
}

bool is_none_or_in(std::int32_t index, const auto& items) {
    return index == none || is_in(index, items);
}

void check_primitive(const Scene& scene, const Mesh& mesh, const Primitive& primitive) {
    const std::size_t count = primitive.positions.size();
    const auto fits = [&](const Morph& morph) {
        return morph.positions.size() == count && morph.normals.size() == primitive.normals.size();
    };
    demand(primitive.morphs.size() == mesh.morph_names.size() && std::ranges::all_of(primitive.morphs, fits),
           "a primitive has each of its mesh's morph targets, for each vertex");
    for (const std::size_t size :
         {primitive.normals.size(), primitive.coordinates.size(), primitive.second_coordinates.size(),
          primitive.colors.size(), primitive.influences.size()})
        demand(size == 0 || size == count, "a primitive's lists have one length");
    demand(is_none_or_in(primitive.material, scene.materials), "a primitive's material exists");
    demand(primitive.indices.size() % 3 == 0 &&
               std::ranges::all_of(primitive.indices, [&](std::uint32_t index) { return index < count; }),
           "indices come in threes, and name vertices that exist");
}

void check_skinning(const Mesh& mesh, const Skin& skin) {
    for (const Primitive& primitive : mesh.primitives) {
        demand(primitive.influences.size() == primitive.positions.size(),
               "a mesh with a skin has influences");
        for (const std::vector<Influence>& influences : primitive.influences) {
            for (const Influence& influence : influences)
                demand(is_in(influence.joint, skin.joints), "an influence's joint exists");
        }
    }
}

void check_nodes(const Scene& scene) {
    std::vector<std::int32_t> roots;
    for (const Node& node : scene.nodes) {
        demand(is_none_or_in(node.parent, roots), "a parent comes before its children");
        demand(is_none_or_in(node.mesh, scene.meshes) && is_none_or_in(node.skin, scene.skins),
               "a node's mesh and skin exist");
        roots.push_back(node.parent == none ? static_cast<std::int32_t>(roots.size()) : roots[node.parent]);
        if (node.mesh != none && node.skin != none)
            check_skinning(scene.meshes[node.mesh], scene.skins[node.skin]);
    }
    for (const Skin& skin : scene.skins) {
        demand(!skin.joints.empty() && skin.joints.size() <= UINT16_MAX &&
                   skin.joints.size() == skin.inverse_binds.size() &&
                   std::set(skin.joints.begin(), skin.joints.end()).size() == skin.joints.size(),
               "a skin has 1 to 65535 different joints, each with its matrix");
        for (const std::int32_t joint : skin.joints)
            demand(is_in(joint, roots) && roots[joint] == roots[skin.joints[0]],
                   "a skin's joints are nodes with an ancestor in common");
    }
}

void check_animation(const Scene& scene, const Animation& animation) {
    std::set<std::int32_t> moved;
    const auto is_free = [&](std::int32_t node) {
        return is_in(node, scene.nodes) && moved.insert(node).second;
    };
    for (const auto& [node, seconds, poses, weights, other_nodes] : animation.tracks) {
        demand(is_free(node) && std::ranges::all_of(other_nodes, is_free),
               "each track has a node of its own");
        const auto fails_to_rise = [](float before, float after) { return !(before < after); };
        demand(!seconds.empty() && (seconds.size() == poses.size() || (poses.empty() && !weights.empty())) &&
                   seconds[0] >= 0 && std::isfinite(seconds.back()) &&
                   std::ranges::adjacent_find(seconds, fails_to_rise) == seconds.end(),
               "a track has poses, at rising times");
        const std::int32_t mesh = scene.nodes[node].mesh;
        demand(weights.empty() ||
                   (mesh != none &&
                    weights.size() == std::uint64_t{seconds.size()} * scene.meshes[mesh].morph_names.size()),
               "a track has a weight for each time and morph target");
    }
}

}  // namespace

void check_rules(const Scene& scene) {
    for (const Picture& picture : scene.pictures) {
        const Image& image = picture.image;
        demand(
            picture.jpeg.size() > 0 || (image.width > 0 && image.height > 0 &&
                                        std::ssize(image.pixels) == std::int64_t{image.width} * image.height),
            "a picture has pixels");
    }
    for (const Material& material : scene.materials) {
        for (const std::int32_t picture :
             {material.color_picture, material.emission_picture, material.lightmap, material.normal_picture,
              material.specular_picture})
            demand(is_none_or_in(picture, scene.pictures), "a material's pictures exist");
    }
    for (const Mesh& mesh : scene.meshes) {
        for (const Primitive& primitive : mesh.primitives) check_primitive(scene, mesh, primitive);
    }
    check_nodes(scene);
    for (const Animation& animation : scene.animations) check_animation(scene, animation);
}

}  // namespace urtext::scene
