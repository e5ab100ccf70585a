#include <map>
#include <set>

#include "core/failure.hpp"
#include "core/utf8.hpp"
#include "scene/building.hpp"
#include "scene/gltf_parts.hpp"

namespace urtext::scene {
namespace {

Record extras_of(const Keys& keys) {
    Record extras;
    std::set<std::string> names;
    for (const auto& [key, value] : keys.pairs) {
        if (names.insert(to_utf8(key)).second) extras.push_back({key, value});
    }
    return extras;
}

/// glTF asks for numbers above 0.
float positive(float number, float most) {
    return std::clamp(finite(number), 1e-3f, most);
}

Record camera_record(const Node& node) {
    const float near_plane = positive(node.camera->near_plane, 1e6f);
    return {Field{"name", node.name}, Field{"type", "perspective"},
            Field{"perspective", Record{{"yfov", positive(node.camera->field_of_view, 3)},
                                        {"znear", near_plane},
                                        {"zfar", std::max(finite(node.camera->far_plane), 2 * near_plane)}}}};
}

Record light_record(const Node& node) {
    const Light& light = *node.light;
    Record written{Field{"name", node.name}, Field{"type", name_of(light.kind)},
                   Field{"color", to_list(saturated(light.color))},
                   Field{"intensity", std::max(finite(light.intensity), 0.0f)}};
    Record extras{{"casts_shadows", light.casts_shadows}};
    if (finite(light.range) > 0 && light.kind != Light::Kind::directional) {
        written.push_back({"range", light.range});
        extras.push_back({"range", light.range});  // Blender keeps only this one.
    }
    if (light.kind == Light::Kind::spot)
        written.push_back(
            {"spot", Record{{"innerConeAngle", 0}, {"outerConeAngle", positive(light.cone, 1.57f)}}});
    written.push_back({"extras", std::move(extras)});
    return written;
}

class GltfWriter {
public:
    GltfWriter(const Scene& scene, GltfFile& file) : scene_(scene), file_(file) {}

    void write(unsigned jobs, const ProgressSink& progress) {
        check_rules(scene_);
        write_materials(file_, scene_, jobs, progress);
        write_nodes();
        for (const Skin& skin : scene_.skins) write_skin(skin);
        for (const Animation& animation : scene_.animations) write_animation(file_, scene_, animation);
    }

private:
    /// Empty for a mesh without triangles.
    std::optional<std::size_t> mesh_of(std::int32_t index) {
        const auto [entry, is_new] = meshes_.try_emplace(index);
        if (!is_new || index == none || !has_triangles(scene_.meshes[index])) return entry->second;
        List primitives;
        for (const Primitive& primitive : scene_.meshes[index].primitives) {
            const Material* material =
                primitive.material == none ? nullptr : &scene_.materials[primitive.material];
            if (!primitive.indices.empty())
                primitives.emplace_back(write_primitive(file_, primitive, material));
        }
        const Mesh& mesh = scene_.meshes[index];
        Record written{Field{"name", mesh.name}, Field{"primitives", std::move(primitives)}};
        // That is where Blender and others look for them.
        if (!mesh.morph_names.empty())
            written.push_back({"extras", Record{Field{"targetNames", to_list(mesh.morph_names)}}});
        return entry->second = file_.add("meshes", written);
    }

    void write_node(const Node& node, List children) {
        const Transform rest;
        const auto& [translation, rotation, scale] = node.transform;
        Record written{{"name", node.name}};
        if (translation != rest.translation) written.push_back({"translation", to_list(finite(translation))});
        if (rotation != rest.rotation) written.push_back({"rotation", to_list(unit(rotation))});
        if (scale != rest.scale) written.push_back({"scale", to_list(finite(scale))});
        if (const std::optional<std::size_t> mesh = mesh_of(node.mesh)) {
            written.push_back({"mesh", *mesh});
            if (node.skin != none) written.push_back({"skin", node.skin});
        }
        if (node.camera) written.push_back({"camera", file_.add("cameras", camera_record(node))});
        if (node.light)
            written.push_back(file_.extension(GltfFile::lights,
                                              {{"light", file_.add(GltfFile::lights, light_record(node))}}));
        if (!node.keys.pairs.empty()) written.push_back({"extras", extras_of(node.keys)});
        if (!children.empty()) written.push_back({"children", std::move(children)});
        file_.add("nodes", written);
    }

    void write_nodes() {
        std::map<std::int32_t, List> children;
        for (std::int32_t i = 0; i < std::ssize(scene_.nodes); ++i)
            children[scene_.nodes[i].parent].emplace_back(i);
        for (std::int32_t i = 0; i < std::ssize(scene_.nodes); ++i)
            write_node(scene_.nodes[i], children.contains(i) ? std::move(children[i]) : List());
        Record top{{"name", scene_.name}};
        if (children.contains(none)) top.push_back({"nodes", std::move(children[none])});
        file_.add("scenes", top);
    }

    void write_skin(const Skin& skin) {
        std::vector<Matrix> matrices = skin.inverse_binds;
        for (Matrix& matrix : matrices) {
            matrix = finite(matrix);
            matrix[3] = matrix[7] = matrix[11] = 0;
            matrix[15] = 1;
        }
        const std::size_t accessor = file_.add_accessor(std::move(matrices), GltfFile::Use::other);
        file_.add("skins", {{"joints", to_list(skin.joints)}, {"inverseBindMatrices", accessor}});
    }

    const Scene& scene_;
    GltfFile& file_;
    std::map<std::int32_t, std::optional<std::size_t>> meshes_;
};

}  // namespace

Result<Blob> encode_glb(const Scene& scene, unsigned jobs, const ProgressSink& progress) {
    return guarded({}, [&] {
        GltfFile file;
        GltfWriter(scene, file).write(jobs, progress);
        return file.finish_glb();
    });
}

Result<std::vector<LooseFile>> encode_gltf(const Scene& scene, std::string_view stem, unsigned jobs,
                                           const ProgressSink& progress) {
    return guarded({}, [&] {
        GltfFile file(stem);
        GltfWriter(scene, file).write(jobs, progress);
        return file.finish_loose();
    });
}

}  // namespace urtext::scene
