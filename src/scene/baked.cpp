#include <map>

#include "core/failure.hpp"
#include "core/portable_math.hpp"
#include "image/pixel_work.hpp"
#include "scene/building.hpp"
#include "scene/gltf_parts.hpp"
#include "scene/light_baker.hpp"
#include "scene/pictures.hpp"
#include "scene/sky.hpp"

namespace urtext::scene {
namespace {

bool is_shaded(const Scene& scene, const Primitive& primitive, Shading shading) {
    return primitive.material != none && scene.materials[primitive.material].shading == shading;
}

/// Gives, for each material that had an emission, the one that now shows that.
std::map<std::int32_t, std::int32_t> part_from_emissions(Scene& scene) {
    std::map<std::int32_t, std::int32_t> glows;
    std::map<std::int32_t, std::int32_t> pictures;
    for (std::int32_t i = 0; i < std::ssize(scene.materials); ++i) {
        Material& material = scene.materials[i];
        if (material.shading != Shading::prelit || material.emission_picture == none) continue;
        const std::int32_t source = std::exchange(material.emission_picture, none);
        const auto [red, green, blue] = std::exchange(material.emission, {});
        if (material.mixing == Mixing::added) continue;
        const auto [picture, is_new] = pictures.try_emplace(source);
        if (is_new)
            picture->second = append(
                scene.pictures, {scene.pictures[source].name,
                                 Treatment{Mixing::added}.applied_to(pixels_of(scene.pictures[source]))});
        glows[i] = append(scene.materials, {.name = material.name + " glow",
                                            .color = {red, green, blue, 1},
                                            .color_picture = picture->second,
                                            .alpha = AlphaMode::blend,
                                            .clamps = material.clamps,
                                            .shading = Shading::unlit,
                                            .mixing = Mixing::added,
                                            .casts_shadows = false});
    }
    return glows;
}

void add_glow_layers(Mesh& mesh, const std::map<std::int32_t, std::int32_t>& glows) {
    for (std::size_t i = 0, count = mesh.primitives.size(); i < count; ++i) {
        const auto glow = glows.find(mesh.primitives[i].material);
        if (glow == glows.end()) continue;
        Primitive layer = mesh.primitives[i];
        layer.material = glow->second;
        layer.colors = {};
        layer.second_coordinates = {};
        for (std::size_t vertex = 0; vertex < layer.normals.size(); ++vertex)
            layer.positions[vertex] = layer.positions[vertex] + unit(layer.normals[vertex]) * layer_lift;
        mesh.primitives.push_back(std::move(layer));
    }
}

// The games multiply displayed levels. With sRGB's straight start, a product of linear colours is darker than
// that, which this makes up for on an image of middling brightness.
void lighten(std::vector<Rgba>& colors) {
    static const std::array<std::uint8_t, 256> lighter = [] {
        std::array<std::uint8_t, 256> levels{};
        for (std::size_t i = 0; i < levels.size(); ++i)
            levels[i] = nearest_level(255 * math::pow(static_cast<float>(i) / 255, 0.85f));
        return levels;
    }();
    for (Rgba& color : colors) color = {lighter[color[0]], lighter[color[1]], lighter[color[2]], color[3]};
}

void bake_prelit(Scene& scene) {
    std::int64_t spare_triangles = 100'000;
    const std::map<std::int32_t, std::int32_t> glows = part_from_emissions(scene);
    std::map<std::int32_t, Image> lightmaps;
    for (Mesh& mesh : scene.meshes) {
        add_glow_layers(mesh, glows);
        std::vector<LitPrimitive> lit;
        for (Primitive& primitive : mesh.primitives) {
            if (!is_shaded(scene, primitive, Shading::prelit) || !primitive.morphs.empty() ||
                !primitive.influences.empty())
                continue;
            const std::int32_t picture =
                primitive.second_coordinates.empty() ? none : scene.materials[primitive.material].lightmap;
            if (picture != none && !lightmaps.contains(picture))
                lightmaps[picture] = pixels_of(scene.pictures[picture]);
            lit.push_back({&primitive, picture == none ? nullptr : &lightmaps[picture]});
        }
        bake_lightmaps(lit, spare_triangles);
        for (const LitPrimitive& one : lit) lighten(one.primitive->colors);
    }
    for (Material& material : scene.materials) {
        if (material.shading == Shading::prelit) material.shading = Shading::unlit;
    }
}

/// Takes them out, and gives the material that covered the most, or `none`.
std::int32_t remove_skies(Scene& scene) {
    std::map<std::int32_t, float> areas;
    for (Mesh& mesh : scene.meshes) {
        std::erase_if(mesh.primitives, [&](const Primitive& primitive) {
            if (!is_shaded(scene, primitive, Shading::sky)) return false;
            const auto corner = [&](std::size_t i) { return primitive.positions[primitive.indices[i]]; };
            for (std::size_t i = 0; i < primitive.indices.size(); i += 3)
                areas[primitive.material] +=
                    finite(length(cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i))));
            return true;
        });
    }
    return areas.empty()
               ? none
               : std::ranges::max_element(areas, {}, [](const auto& one) { return one.second; })->first;
}

/// How far from the point its meshes reach, roughly.
float reach_from(const Scene& scene, const Vec3& centre) {
    std::vector<bool> is_measured(scene.meshes.size());
    float reach = 1;
    for (const Node& node : scene.nodes) {
        if (node.mesh == none || is_measured[node.mesh]) continue;
        is_measured[node.mesh] = true;
        for (const Primitive& primitive : scene.meshes[node.mesh].primitives) {
            for (const Vec3& position : primitive.positions)
                reach = std::max(reach, finite(length(position + node.transform.translation - centre)));
        }
    }
    return reach;
}

void put_sky_far_away(Scene& scene) {
    const auto camera =
        std::ranges::find_if(scene.nodes, [](const Node& node) { return node.camera.has_value(); });
    const Vec3 centre = camera == scene.nodes.end() ? Vec3{} : camera->transform.translation;
    const float reach = reach_from(scene, centre);
    const std::int32_t material = remove_skies(scene);
    if (material == none) return;
    scene.materials[material].shading = Shading::unlit;
    constexpr float within_blenders_view = 800;
    Primitive sphere = sky_sphere(std::max(1.25f * reach, std::min(5 * reach, within_blenders_view)));
    sphere.material = material;
    Node node{
        .name = "sky", .transform = {centre}, .mesh = append(scene.meshes, Mesh{"sky", {std::move(sphere)}})};
    const auto emptied = std::ranges::find_if(scene.nodes, [&](const Node& one) {
        return one.name == node.name && one.keys.pairs.empty() && one.mesh != none &&
               !has_triangles(scene.meshes[one.mesh]);
    });
    (emptied == scene.nodes.end() ? scene.nodes.emplace_back() : *emptied) = std::move(node);
}

void remove_unused_pictures(Scene& scene) {
    std::vector<Picture> kept;
    std::map<std::int32_t, std::int32_t> numbers;
    for (Material& material : scene.materials) {
        if (material.shading == Shading::sky) material.color_picture = none;
        for (std::int32_t* picture : {&material.color_picture, &material.emission_picture, &material.lightmap,
                                      &material.normal_picture, &material.specular_picture}) {
            if (*picture == none) continue;
            if (!numbers.contains(*picture))
                numbers[*picture] = append(kept, std::move(scene.pictures[*picture]));
            *picture = numbers[*picture];
        }
    }
    scene.pictures = std::move(kept);
}

}  // namespace

Result<Scene> baked(Scene scene) {
    return guarded({}, [&] {
        check_rules(scene);
        put_sky_far_away(scene);
        bake_prelit(scene);
        remove_unused_pictures(scene);
        return std::move(scene);
    });
}

}  // namespace urtext::scene
