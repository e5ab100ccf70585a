#include <map>
#include <set>

#include "core/failure.hpp"
#include "core/jobs.hpp"
#include "core/utf8.hpp"
#include "image/jpeg.hpp"
#include "scene/glb_numbers.hpp"
#include "scene/glb_primitive.hpp"
#include "scene/rules.hpp"

namespace urtext::scene {
namespace {

struct PictureFile {
    Blob content;
    const char* type = "image/png";
};

PictureFile file_of(const Picture& picture) {
    if (std::optional<Blob> jpeg =
            picture.jpeg.size() > 0 ? portable_jpeg(picture.jpeg.bytes()) : std::nullopt)
        return {std::move(*jpeg), "image/jpeg"};
    Image image =
        picture.jpeg.size() > 0 ? unwrap(decode_jpeg(picture.jpeg.bytes(), picture.name)) : picture.image;
    if (picture.is_premultiplied) image = unpremultiplied(image);
    return {unwrap(encode_png(image, {.quick = true}))};
}

Record extras_of(const Keys& keys) {
    Record extras;
    std::set<std::string> names;
    for (const auto& [key, value] : keys.pairs) {
        if (names.insert(to_utf8(key)).second) extras.push_back({key, value});
    }
    return extras;
}

class GlbWriter {
public:
    explicit GlbWriter(const Scene& scene) : scene_(scene) {}

    Blob write(unsigned jobs) {
        write_pictures(jobs);
        for (const Material& material : scene_.materials) write_material(material);
        write_nodes();
        for (const Skin& skin : scene_.skins) write_skin(skin);
        for (const Animation& animation : scene_.animations) write_animation(animation);
        return file_.finish();
    }

private:
    struct Channels {
        List samplers, channels;
    };

    void write_pictures(unsigned jobs) {
        std::vector<PictureFile> files(scene_.pictures.size());
        parallel_for(files.size(), jobs, [&](std::size_t i) { files[i] = file_of(scene_.pictures[i]); });
        for (std::size_t i = 0; i < files.size(); ++i)
            file_.add("images", {{"name", scene_.pictures[i].name},
                                 {"mimeType", files[i].type},
                                 {"bufferView", file_.add_view(std::move(files[i].content))}});
    }

    Record texture_of(std::int32_t picture, bool clamps) {
        constexpr int clamp_to_edge = 33071;
        const auto [entry, is_new] = textures_.try_emplace({picture, clamps});
        if (is_new) {
            Record texture{{"source", picture}};
            if (clamps && !clamping_sampler_)
                clamping_sampler_ =
                    file_.add("samplers", {{"wrapS", clamp_to_edge}, {"wrapT", clamp_to_edge}});
            if (clamps) texture.push_back({"sampler", *clamping_sampler_});
            entry->second = file_.add("textures", texture);
        }
        return {{"index", entry->second}};
    }

    void write_material(const Material& material) {
        Record surface{{"baseColorFactor", to_list(saturated(material.color))}, {"metallicFactor", 0}};
        if (material.color_picture != none)
            surface.push_back({"baseColorTexture", texture_of(material.color_picture, material.clamps)});
        Record written{{"name", material.name}, {"pbrMetallicRoughness", std::move(surface)}};
        if (material.emission != Vec3{})
            written.push_back({"emissiveFactor", to_list(saturated(material.emission))});
        if (material.emission_picture != none)
            written.push_back({"emissiveTexture", texture_of(material.emission_picture, material.clamps)});
        if (material.lightmap != none) {
            Record lightmap = texture_of(material.lightmap, true);
            lightmap.push_back({"texCoord", 1});
            written.push_back({"occlusionTexture", std::move(lightmap)});
        }
        if (material.alpha != AlphaMode::opaque)
            written.push_back({"alphaMode", material.alpha == AlphaMode::mask ? "MASK" : "BLEND"});
        if (material.alpha == AlphaMode::mask)
            written.push_back({"alphaCutoff", saturated(std::array{material.alpha_cutoff})[0]});
        if (material.is_two_sided) written.push_back({"doubleSided", true});
        file_.add("materials", written);
    }

    /// Empty for a mesh without triangles.
    std::optional<std::size_t> mesh_of(std::int32_t index) {
        const auto [entry, is_new] = meshes_.try_emplace(index);
        if (!is_new || index == none) return entry->second;
        List primitives;
        for (const Primitive& primitive : scene_.meshes[index].primitives) {
            const Material* material =
                primitive.material == none ? nullptr : &scene_.materials[primitive.material];
            if (!primitive.indices.empty())
                primitives.emplace_back(write_primitive(file_, primitive, material));
        }
        if (!primitives.empty())
            entry->second = file_.add(
                "meshes", {{"name", scene_.meshes[index].name}, {"primitives", std::move(primitives)}});
        return entry->second;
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
        const std::size_t accessor = file_.add_accessor(std::move(matrices), GlbFile::Use::other);
        file_.add("skins", {{"joints", to_list(skin.joints)}, {"inverseBindMatrices", accessor}});
    }

    std::size_t times_of(const std::vector<float>& seconds) {
        const auto [entry, is_new] = times_.try_emplace(seconds);
        if (is_new)
            entry->second =
                file_.add_accessor(seconds, GlbFile::Use::other,
                                   {{"min", List{seconds.front()}}, {"max", List{seconds.back()}}});
        return entry->second;
    }

    // What stays the same gets one key, which still overrides the node's own value.
    template <class Part>
    void write_channel(Channels& animation, const Animation::Track& track, const char* path,
                       Part Transform::* part) {
        std::vector<Part> values;
        for (const Transform& pose : track.poses) {
            Part value = finite(pose.*part);
            if constexpr (std::is_same_v<Part, Vec4>) value = nearer(unit(value), values);
            values.push_back(value);
        }
        const bool is_still = std::ranges::count(values, values[0]) == std::ssize(values);
        values.resize(is_still ? 1 : values.size());
        const std::size_t input = times_of(is_still ? std::vector{track.seconds[0]} : track.seconds);
        const std::size_t output = file_.add_accessor(std::move(values), GlbFile::Use::other);
        animation.channels.emplace_back(Record{{"sampler", animation.samplers.size()},
                                               {"target", Record{{"node", track.node}, {"path", path}}}});
        animation.samplers.emplace_back(Record{{"input", input}, {"output", output}});
    }

    // Of a rotation's two quaternions. Some programs blend their numbers as they are.
    static Vec4 nearer(Vec4 rotation, const std::vector<Vec4>& earlier) {
        float cosine = 0;
        for (std::size_t i = 0; i < 4 && !earlier.empty(); ++i) cosine += rotation[i] * earlier.back()[i];
        for (float& number : rotation) number = cosine < 0 ? -number : number;
        return rotation;
    }

    void write_animation(const Animation& animation) {
        Channels written;
        for (const Animation::Track& track : animation.tracks) {
            write_channel(written, track, "translation", &Transform::translation);
            write_channel(written, track, "rotation", &Transform::rotation);
            if (std::ranges::count(track.poses, scene_.nodes[track.node].transform.scale, &Transform::scale) <
                std::ssize(track.poses))
                write_channel(written, track, "scale", &Transform::scale);
        }
        if (!animation.tracks.empty())
            file_.add("animations", {{"name", animation.name},
                                     {"samplers", std::move(written.samplers)},
                                     {"channels", std::move(written.channels)}});
    }

    const Scene& scene_;
    GlbFile file_;
    std::optional<std::size_t> clamping_sampler_;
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
