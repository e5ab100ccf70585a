#include <map>

#include "core/failure.hpp"
#include "core/utf8.hpp"
#include "scene/glb_numbers.hpp"
#include "scene/glb_primitive.hpp"
#include "scene/rules.hpp"
#include "urtext/core/jobs.hpp"

namespace urtext::scene {
namespace {

Json named(const std::string& name) {
    return {{"name", to_utf8(name)}};
}

class GlbWriter {
public:
    explicit GlbWriter(const Scene& scene) : scene_(scene) {}

    Blob write(unsigned jobs) {
        file_.root = {{"asset", {{"version", "2.0"}, {"generator", "Urtext"}}}, {"scene", 0}};
        write_pictures(jobs);
        for (const Material& material : scene_.materials) write_material(material);
        write_nodes();
        for (const Skin& skin : scene_.skins) write_skin(skin);
        for (const Animation& animation : scene_.animations) write_animation(animation);
        return file_.finish();
    }

private:
    void write_pictures(unsigned jobs) {
        std::vector<Blob> files(scene_.pictures.size());
        parallel_for(files.size(), jobs, [&](std::size_t i) {
            const Picture& picture = scene_.pictures[i];
            files[i] =
                picture.jpeg.size() > 0 ? picture.jpeg : unwrap(encode_png(picture.image, {.quick = true}));
        });
        for (std::size_t i = 0; i < files.size(); ++i) {
            Json image = named(scene_.pictures[i].name);
            image["mimeType"] = scene_.pictures[i].jpeg.size() > 0 ? "image/jpeg" : "image/png";
            image["bufferView"] = file_.add_view(std::move(files[i]));
            file_.add("images", std::move(image));
        }
    }

    Json texture_of(std::int32_t picture, bool clamps) {
        constexpr int clamp_to_edge = 33071;
        const auto [entry, is_new] = textures_.try_emplace({picture, clamps});
        if (is_new) {
            Json texture{{"source", picture}};
            if (clamps && !file_.root.contains("samplers"))
                file_.add("samplers", {{"wrapS", clamp_to_edge}, {"wrapT", clamp_to_edge}});
            if (clamps) texture["sampler"] = 0;
            entry->second = file_.add("textures", std::move(texture));
        }
        return {{"index", entry->second}};
    }

    void write_material(const Material& material) {
        Json written = named(material.name);
        Json surface{{"baseColorFactor", saturated(material.color)}, {"metallicFactor", 0}};
        if (material.color_picture != none)
            surface["baseColorTexture"] = texture_of(material.color_picture, material.clamps);
        written["pbrMetallicRoughness"] = std::move(surface);
        if (material.emission != Vec3{}) written["emissiveFactor"] = saturated(material.emission);
        if (material.emission_picture != none)
            written["emissiveTexture"] = texture_of(material.emission_picture, material.clamps);
        if (material.lightmap != none) {
            written["occlusionTexture"] = texture_of(material.lightmap, true);
            written["occlusionTexture"]["texCoord"] = 1;
        }
        if (material.alpha != AlphaMode::opaque)
            written["alphaMode"] = material.alpha == AlphaMode::mask ? "MASK" : "BLEND";
        if (material.alpha == AlphaMode::mask)
            written["alphaCutoff"] = saturated(std::array{material.alpha_cutoff})[0];
        if (material.is_two_sided) written["doubleSided"] = true;
        file_.add("materials", std::move(written));
    }

    /// Empty for a mesh without triangles.
    std::optional<std::size_t> mesh_of(std::int32_t index) {
        const auto [entry, is_new] = meshes_.try_emplace(index);
        if (!is_new || index == none) return entry->second;
        Json mesh = named(scene_.meshes[index].name);
        for (const Primitive& primitive : scene_.meshes[index].primitives) {
            const Material* material =
                primitive.material == none ? nullptr : &scene_.materials[primitive.material];
            if (!primitive.indices.empty())
                mesh["primitives"].push_back(write_primitive(file_, primitive, material));
        }
        if (mesh.contains("primitives")) entry->second = file_.add("meshes", std::move(mesh));
        return entry->second;
    }

    void write_nodes() {
        Json top = named(scene_.name);
        for (const Node& node : scene_.nodes) {
            const Transform rest;
            const auto& [translation, rotation, scale] = node.transform;
            Json written = named(node.name);
            if (translation != rest.translation) written["translation"] = finite(translation);
            if (rotation != rest.rotation) written["rotation"] = unit(rotation);
            if (scale != rest.scale) written["scale"] = finite(scale);
            if (const std::optional<std::size_t> mesh = mesh_of(node.mesh)) {
                written["mesh"] = *mesh;
                if (node.skin != none) written["skin"] = node.skin;
            }
            for (const auto& [key, value] : node.keys.pairs)
                written["extras"].emplace(to_utf8(key), to_utf8(value));
            const std::size_t index = file_.add("nodes", std::move(written));
            (node.parent == none ? top["nodes"] : file_.root["nodes"][node.parent]["children"])
                .push_back(index);
        }
        file_.add("scenes", std::move(top));
    }

    void write_skin(const Skin& skin) {
        std::vector<Matrix> matrices = skin.inverse_binds;
        for (Matrix& matrix : matrices) {
            matrix = finite(matrix);
            matrix[3] = matrix[7] = matrix[11] = 0;
            matrix[15] = 1;
        }
        const std::size_t accessor = file_.add_accessor(std::move(matrices), GlbFile::Use::other);
        file_.add("skins", {{"joints", skin.joints}, {"inverseBindMatrices", accessor}});
    }

    std::size_t times_of(const std::vector<float>& seconds) {
        const auto [entry, is_new] = times_.try_emplace(seconds);
        if (is_new)
            entry->second = file_.add_accessor(
                seconds, GlbFile::Use::other,
                {{"min", Json::array({seconds.front()})}, {"max", Json::array({seconds.back()})}});
        return entry->second;
    }

    // What stays the same gets one key, which still overrides the node's own value.
    template <class Value>
    void write_channel(Json& animation, const Animation::Track& track, const char* path,
                       Value Transform::* part) {
        std::vector<Value> values;
        for (const Transform& pose : track.poses) {
            Value value = finite(pose.*part);
            if constexpr (std::is_same_v<Value, Vec4>) value = nearer(unit(value), values);
            values.push_back(value);
        }
        const bool is_still = std::ranges::count(values, values[0]) == std::ssize(values);
        values.resize(is_still ? 1 : values.size());
        const std::size_t input = times_of(is_still ? std::vector{track.seconds[0]} : track.seconds);
        const std::size_t output = file_.add_accessor(std::move(values), GlbFile::Use::other);
        animation["samplers"].push_back({{"input", input}, {"output", output}});
        animation["channels"].push_back({{"sampler", animation["samplers"].size() - 1},
                                         {"target", {{"node", track.node}, {"path", path}}}});
    }

    // Of a rotation's two quaternions. Some programs blend their numbers as they are.
    static Vec4 nearer(Vec4 rotation, const std::vector<Vec4>& earlier) {
        float cosine = 0;
        for (std::size_t i = 0; i < 4 && !earlier.empty(); ++i) cosine += rotation[i] * earlier.back()[i];
        for (float& number : rotation) number = cosine < 0 ? -number : number;
        return rotation;
    }

    void write_animation(const Animation& animation) {
        Json written = named(animation.name);
        for (const Animation::Track& track : animation.tracks) {
            write_channel(written, track, "translation", &Transform::translation);
            write_channel(written, track, "rotation", &Transform::rotation);
            if (std::ranges::count(track.poses, scene_.nodes[track.node].transform.scale, &Transform::scale) <
                std::ssize(track.poses))
                write_channel(written, track, "scale", &Transform::scale);
        }
        if (!animation.tracks.empty()) file_.add("animations", std::move(written));
    }

    const Scene& scene_;
    GlbFile file_;
    std::map<std::pair<std::int32_t, bool>, std::size_t> textures_;
    std::map<std::int32_t, std::optional<std::size_t>> meshes_;
    std::map<std::vector<float>, std::size_t> times_;
};

}  // namespace

Result<Blob> encode_glb(const Scene& scene, unsigned jobs) {
    return guarded({}, [&] {
        check_rules(scene);
        return GlbWriter(scene).write(jobs);
    });
}

}  // namespace urtext::scene
