// A scene as JSON and arrays. An array's name is the path to its place in the JSON.
#include "capi/game.hpp"

namespace urtext::capi {
namespace {

Value index_or_null(std::int32_t index) {
    return index == scene::none ? Value() : Value(index);
}

/// Calls `record(item, "PATH.INDEX.")` for each item.
List list_of(std::string_view path, const auto& items, const auto& record) {
    List list;
    for (const auto& item : items) list.emplace_back(record(item, fmt::format("{}.{}.", path, list.size())));
    return list;
}

Record light_record(const scene::Light& light) {
    return {Field{"kind", name_of(light.kind)},  Field{"color", to_list(light.color)},
            Field{"intensity", light.intensity}, Field{"range", light.range},
            Field{"cone", light.cone},           Field{"casts_shadows", light.casts_shadows}};
}

Record camera_record(const scene::Camera& camera) {
    return {{"field_of_view", camera.field_of_view},
            {"near_plane", camera.near_plane},
            {"far_plane", camera.far_plane}};
}

Record command_record(const scene::Animation::Command& command, const std::string& /*path*/) {
    return {Field{"frame", command.frame}, Field{"seconds", command.seconds}, Field{"text", command.text}};
}

Record node_record(const scene::Node& node, const std::string& /*path*/) {
    return {Field{"name", node.name},
            Field{"parent", index_or_null(node.parent)},
            Field{"mesh", index_or_null(node.mesh)},
            Field{"skin", index_or_null(node.skin)},
            Field{"translation", to_list(node.transform.translation)},
            Field{"rotation", to_list(node.transform.rotation)},
            Field{"scale", to_list(node.transform.scale)},
            Field{"keys", to_record(node.keys)},
            Field{"light", node.light ? Value(light_record(*node.light)) : Value()},
            Field{"camera", node.camera ? Value(camera_record(*node.camera)) : Value()}};
}

Record material_record(const scene::Material& material, const std::string& /*path*/) {
    constexpr std::array alpha_modes{"opaque", "mask", "blend"};
    return {Field{"name", material.name},
            Field{"color", to_list(material.color)},
            Field{"emission", to_list(material.emission)},
            Field{"color_picture", index_or_null(material.color_picture)},
            Field{"emission_picture", index_or_null(material.emission_picture)},
            Field{"lightmap", index_or_null(material.lightmap)},
            Field{"alpha", alpha_modes.at(static_cast<std::size_t>(material.alpha))},
            Field{"alpha_cutoff", material.alpha_cutoff},
            Field{"two_sided", material.is_two_sided},
            Field{"clamps", material.clamps},
            Field{"normal_picture", index_or_null(material.normal_picture)},
            Field{"specular_picture", index_or_null(material.specular_picture)},
            Field{"specular", to_list(material.specular)},
            Field{"roughness", material.roughness},
            Field{"shading", name_of(material.shading)},
            Field{"mixing", name_of(material.mixing)},
            Field{"casts_shadows", material.casts_shadows}};
}

class SceneAnswer {
public:
    SceneAnswer(Answer& answer, const ColumnAdder& add) : answer_(answer), add_(add) {}

    Record operator()(const scene::Mesh& mesh, const std::string& path) const {
        return {Field{"name", mesh.name},
                Field{"primitives", list_of(path + "primitives", mesh.primitives, *this)},
                Field{"morph_names", to_list(mesh.morph_names)}};
    }

    Record operator()(const scene::Primitive& primitive, const std::string& path) const {
        add_(path + "positions", primitive.positions);
        add_(path + "indices", primitive.indices);
        const auto add_if_any = [&](const char* name, const auto& items) {
            if (!items.empty()) add_(path + name, items);
        };
        add_if_any("normals", primitive.normals);
        add_if_any("coordinates", primitive.coordinates);
        add_if_any("second_coordinates", primitive.second_coordinates);
        add_if_any("colors", primitive.colors);
        if (!primitive.influences.empty()) add_influences(primitive, path);
        return {Field{"material", index_or_null(primitive.material)},
                Field{"morphs", list_of(path + "morphs", primitive.morphs, *this)}};
    }

    Record operator()(const scene::Morph& morph, const std::string& path) const {
        add_(path + "positions", morph.positions);
        if (!morph.normals.empty()) add_(path + "normals", morph.normals);
        return {};
    }

    Record operator()(const scene::Picture& picture, const std::string& path) const {
        if (picture.jpeg.size() > 0) {
            answer_.add_bytes(path + "jpeg", picture.jpeg);
        } else {
            answer_.add_pixels(path + "pixels", picture.image);
        }
        return {Field{"name", picture.name}, Field{"premultiplied", picture.is_premultiplied}};
    }

    Record operator()(const scene::Skin& skin, const std::string& path) const {
        add_(path + "inverse_binds", skin.inverse_binds).row_shape = {4, 4};
        return {Field{"joints", to_list(skin.joints)}};
    }

    Record operator()(const scene::Animation& animation, const std::string& path) const {
        return {Field{"name", animation.name},
                Field{"tracks", list_of(path + "tracks", animation.tracks, *this)},
                Field{"commands", list_of(path + "commands", animation.commands, command_record)}};
    }

    Record operator()(const scene::Animation::Track& track, const std::string& path) const {
        add_(path + "seconds", track.seconds);
        add_(path + "translations", track.poses, &scene::Transform::translation);
        add_(path + "rotations", track.poses, &scene::Transform::rotation);
        add_(path + "scales", track.poses, &scene::Transform::scale);
        if (!track.weights.empty())
            fold_into_rows(add_(path + "weights", track.weights), track.weights.size() / track.seconds.size(),
                           track.seconds.size());
        return {Field{"node", track.node}, Field{"other_nodes", to_list(track.other_nodes)}};
    }

private:
    // A scene has a list for each vertex.
    void add_influences(const scene::Primitive& primitive, const std::string& path) const {
        std::vector<Range> ranges;
        std::vector<scene::Influence> all;
        for (const std::vector<scene::Influence>& own : primitive.influences) {
            ranges.push_back({static_cast<std::int32_t>(all.size()), static_cast<std::int32_t>(own.size())});
            all.insert(all.end(), own.begin(), own.end());
        }
        const auto [add, kept] = answer_.keep(std::pair(std::move(ranges), std::move(all)));
        add(path + "influences", kept.first);
        add(path + "joints", kept.second, &scene::Influence::joint);
        add(path + "weights", kept.second, &scene::Influence::weight);
    }

    Answer& answer_;
    const ColumnAdder& add_;
};

}  // namespace

Answer answer_of(scene::Scene scene) {
    Answer answer{.warnings = std::move(scene.warnings)};
    const auto [add, kept] = answer.keep(std::move(scene));
    const SceneAnswer part(answer, add);
    answer.json = Record{Field{"name", kept.name},
                         Field{"nodes", list_of("nodes", kept.nodes, node_record)},
                         Field{"meshes", list_of("meshes", kept.meshes, part)},
                         Field{"materials", list_of("materials", kept.materials, material_record)},
                         Field{"pictures", list_of("pictures", kept.pictures, part)},
                         Field{"skins", list_of("skins", kept.skins, part)},
                         Field{"animations", list_of("animations", kept.animations, part)}};
    return answer;
}

}  // namespace urtext::capi
