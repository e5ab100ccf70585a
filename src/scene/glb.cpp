#include <map>
#include <set>

#include "core/failure.hpp"
#include "core/jobs.hpp"
#include "core/tally.hpp"
#include "core/utf8.hpp"
#include "core/vector_math.hpp"
#include "image/jpeg.hpp"
#include "scene/building.hpp"
#include "scene/glb_file.hpp"

namespace urtext::scene {
namespace {

using Use = GlbFile::Use;
using Shorts = std::array<std::uint16_t, 4>;

// Game files hold numbers that glTF forbids. The next three functions replace them.
template <std::size_t Size>
std::array<float, Size> finite(std::array<float, Size> numbers) {
    std::ranges::replace_if(numbers, [](float number) { return !std::isfinite(number); }, 0.0f);
    return numbers;
}

/// Clamped from 0 to 1.
template <std::size_t Size>
std::array<float, Size> saturated(std::array<float, Size> numbers) {
    for (float& number : numbers) number = number > 0 ? std::min(number, 1.0f) : 0;
    return numbers;
}

/// Normalised. A vector without a direction becomes the last axis.
template <std::size_t Size>
std::array<float, Size> unit(std::array<float, Size> numbers) {
    double squared = 0;
    for (const float number : numbers) squared += static_cast<double>(number) * static_cast<double>(number);
    if (!std::isnormal(squared)) {
        numbers = {};
        numbers.back() = 1;
        return numbers;
    }
    for (float& number : numbers)
        number = static_cast<float>(static_cast<double>(number) / std::sqrt(squared));
    return numbers;
}

template <class Item>
auto each(const std::vector<Item>& items, const auto& change) {
    std::vector<decltype(change(items[0]))> changed(items.size());
    std::ranges::transform(items, changed.begin(), change);
    return changed;
}

Shorts linear_color(const Rgba& color) {
    static const std::array<std::uint16_t, 256> table = [] {
        std::array<std::uint16_t, 256> made{};
        for (std::size_t i = 0; i < made.size(); ++i)
            made[i] = static_cast<std::uint16_t>(std::lround(65535 * to_linear(static_cast<float>(i) / 255)));
        return made;
    }();
    return {table[color[0]], table[color[1]], table[color[2]], static_cast<std::uint16_t>(color[3] * 257)};
}

/// Each joint once, the largest first, with a sum of 1.
std::vector<Influence> tidied(const std::vector<Influence>& given) {
    std::map<std::int32_t, float> sums;
    for (const auto& [joint, weight] : given) {
        if (std::isnormal(weight) && weight > 0) sums[joint] += std::min(weight, 0x1p20f);
    }
    std::vector<Influence> kept;
    kept.reserve(sums.size());
    for (const auto& [joint, weight] : sums) kept.push_back({joint, weight});
    if (kept.empty()) return {{given.empty() ? 0 : given[0].joint, 1}};
    std::ranges::sort(kept, {}, [](const Influence& one) { return std::pair(-one.weight, one.joint); });
    float sum = 0;
    for (const Influence& one : kept) sum += one.weight;
    for (Influence& one : kept) one.weight /= sum;
    return kept;
}

void write_influences(GlbFile& file, const Primitive& primitive, Record& attributes) {
    const std::vector<std::vector<Influence>> all = each(primitive.influences, tidied);
    std::size_t most = 0;
    for (const std::vector<Influence>& influences : all) most = std::max(most, influences.size());
    // Every vertex gets room for as many as any has.
    WorkBudget::for_vertices().spend(all.size() * (most / 4), "vertices to show");
    for (std::size_t first = 0; first < most; first += 4) {
        std::vector<Shorts> joints(all.size());
        std::vector<Vec4> weights(all.size());
        for (std::size_t vertex = 0; vertex < all.size(); ++vertex) {
            for (std::size_t i = first; i < std::min(first + 4, all[vertex].size()); ++i) {
                joints[vertex][i % 4] = static_cast<std::uint16_t>(all[vertex][i].joint);
                weights[vertex][i % 4] = all[vertex][i].weight;
            }
        }
        attributes.push_back(
            {fmt::format("JOINTS_{}", first / 4), file.add_accessor(std::move(joints), Use::vertices)});
        attributes.push_back(
            {fmt::format("WEIGHTS_{}", first / 4), file.add_accessor(std::move(weights), Use::vertices)});
    }
}

void write_coordinates(GlbFile& file, const Primitive& primitive, const Material* material,
                       Record& attributes) {
    const bool is_lit = material != nullptr && material->lightmap != none;
    const bool is_pictured =
        material != nullptr && (material->color_picture != none || material->emission_picture != none);
    const auto write = [&](const char* name, std::vector<Vec2> coordinates) {
        coordinates.resize(primitive.positions.size());
        attributes.push_back({name, file.add_accessor(each(coordinates, finite<2>), Use::vertices)});
    };
    const bool has_second = is_lit || !primitive.second_coordinates.empty();
    if (has_second || is_pictured || !primitive.coordinates.empty())
        write("TEXCOORD_0", primitive.coordinates);
    if (has_second) write("TEXCOORD_1", primitive.second_coordinates);
}

std::size_t write_positions(GlbFile& file, const std::vector<Vec3>& given) {
    std::vector<Vec3> positions = each(given, finite<3>);
    Bounds bounds{positions[0], positions[0]};
    for (const Vec3& position : positions) include(bounds, {position, position});
    return file.add_accessor(std::move(positions), Use::vertices,
                             {{"min", to_list(bounds.mins)}, {"max", to_list(bounds.maxs)}});
}

List write_morphs(GlbFile& file, const Primitive& primitive) {
    List targets;
    for (const auto& [positions, normals] : primitive.morphs) {
        Record target{Field{"POSITION", write_positions(file, positions)}};
        if (!normals.empty())
            target.push_back({"NORMAL", file.add_accessor(each(normals, finite<3>), Use::vertices)});
        targets.emplace_back(std::move(target));
    }
    return targets;
}

/// Adds the accessors to the file. `material` may be null, and `primitive` must have triangles.
Record write_primitive(GlbFile& file, const Primitive& primitive, const Material* material) {
    Record attributes{Field{"POSITION", write_positions(file, primitive.positions)}};
    if (!primitive.normals.empty())
        attributes.push_back({"NORMAL", file.add_accessor(each(primitive.normals, unit<3>), Use::vertices)});
    write_coordinates(file, primitive, material, attributes);
    if (!primitive.colors.empty())
        attributes.push_back({"COLOR_0", file.add_accessor(each(primitive.colors, linear_color),
                                                           Use::vertices, {{"normalized", true}})});
    write_influences(file, primitive, attributes);

    const auto shortened = [](std::uint32_t index) { return static_cast<std::uint16_t>(index); };
    Record written{{"attributes", std::move(attributes)},
                   {"indices", primitive.positions.size() < UINT16_MAX
                                   ? file.add_accessor(each(primitive.indices, shortened), Use::indices)
                                   : file.add_accessor(primitive.indices, Use::indices)}};
    if (material) written.push_back({"material", primitive.material});
    if (!primitive.morphs.empty()) written.push_back({"targets", write_morphs(file, primitive)});
    return written;
}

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

    Blob write(unsigned jobs, const ProgressSink& progress) {
        write_pictures(jobs, progress);
        for (const Material& material : scene_.materials) write_material(material);
        write_nodes();
        for (const Skin& skin : scene_.skins) write_skin(skin);
        for (const Animation& animation : scene_.animations) write_animation(animation);
        return file_.finish();
    }

private:
    struct Channels {
        void add(std::int32_t node, const char* path, std::size_t input, std::size_t output) {
            channels.emplace_back(
                Record{{"sampler", samplers.size()}, {"target", Record{{"node", node}, {"path", path}}}});
            samplers.emplace_back(Record{{"input", input}, {"output", output}});
        }

        List samplers, channels;
    };

    void write_pictures(unsigned jobs, const ProgressSink& progress) {
        std::vector<PictureFile> files(scene_.pictures.size());
        Tally tally(progress, files.size());
        parallel_for(files.size(), jobs, [&](std::size_t i) {
            files[i] = file_of(scene_.pictures[i]);
            tally.add();
        });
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
        if (primitives.empty()) return std::nullopt;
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
        const std::size_t accessor = file_.add_accessor(std::move(matrices), Use::other);
        file_.add("skins", {{"joints", to_list(skin.joints)}, {"inverseBindMatrices", accessor}});
    }

    std::size_t times_of(const std::vector<float>& seconds) {
        const auto [entry, is_new] = times_.try_emplace(seconds);
        if (is_new)
            entry->second = file_.add_accessor(
                seconds, Use::other, {{"min", List{seconds.front()}}, {"max", List{seconds.back()}}});
        return entry->second;
    }

    // A constant channel gets one keyframe, which still overrides the node's own value.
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
        animation.add(track.node, path, input, file_.add_accessor(std::move(values), Use::other));
    }

    void write_weights(Channels& animation, const Animation::Track& track) {
        const std::size_t input = times_of(track.seconds);
        const auto finite_weight = [](float weight) { return finite(std::array{weight})[0]; };
        animation.add(track.node, "weights", input,
                      file_.add_accessor(each(track.weights, finite_weight), Use::other));
    }

    // Of a rotation's two quaternions, the one nearer to the previous keyframe. Some programs interpolate the
    // components without checking the sign.
    static Vec4 nearer(Vec4 rotation, const std::vector<Vec4>& earlier) {
        float cosine = 0;
        for (std::size_t i = 0; i < 4 && !earlier.empty(); ++i) cosine += rotation[i] * earlier.back()[i];
        for (float& number : rotation) number = cosine < 0 ? -number : number;
        return rotation;
    }

    void write_animation(const Animation& animation) {
        Channels written;
        for (const Animation::Track& track : animation.tracks) {
            if (!track.weights.empty() && mesh_of(scene_.nodes[track.node].mesh))
                write_weights(written, track);
            if (track.poses.empty()) continue;
            write_channel(written, track, "translation", &Transform::translation);
            write_channel(written, track, "rotation", &Transform::rotation);
            if (std::ranges::count(track.poses, scene_.nodes[track.node].transform.scale, &Transform::scale) <
                std::ssize(track.poses))
                write_channel(written, track, "scale", &Transform::scale);
        }
        if (!written.channels.empty())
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

Result<Blob> encode_glb(const Scene& scene, unsigned jobs, const ProgressSink& progress) {
    return guarded({}, [&] {
        check_rules(scene);
        return GlbWriter(scene).write(jobs, progress);
    });
}

}  // namespace urtext::scene
