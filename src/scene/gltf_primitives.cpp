#include <map>

#include "core/vector_math.hpp"
#include "scene/building.hpp"
#include "scene/gltf_parts.hpp"

namespace urtext::scene {
namespace {

using Use = GltfFile::Use;
using Shorts = std::array<std::uint16_t, 4>;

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

void write_influences(GltfFile& file, const Primitive& primitive, Record& attributes) {
    const std::vector<std::vector<Influence>> all = each(primitive.influences, tidied);
    std::size_t most = 0;
    for (const std::vector<Influence>& influences : all) most = std::max(most, influences.size());
    // Every vertex gets room for as many as any has.
    WorkBudget::for_vertices().spend(std::uint64_t{all.size()} * (most / 4), "vertices to show");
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

void write_coordinates(GltfFile& file, const Primitive& primitive, const Material* material,
                       Record& attributes) {
    const bool is_lit = material != nullptr && material->lightmap != none;
    const bool is_pictured =
        material != nullptr && std::max({material->color_picture, material->emission_picture,
                                         material->normal_picture, material->specular_picture}) != none;
    const auto write = [&](const char* name, std::vector<Vec2> coordinates) {
        coordinates.resize(primitive.positions.size());
        attributes.push_back({name, file.add_accessor(each(coordinates, finite<2>), Use::vertices)});
    };
    const bool has_second = is_lit || !primitive.second_coordinates.empty();
    if (has_second || is_pictured || !primitive.coordinates.empty())
        write("TEXCOORD_0", primitive.coordinates);
    if (has_second) write("TEXCOORD_1", primitive.second_coordinates);
}

std::size_t write_positions(GltfFile& file, const std::vector<Vec3>& given) {
    std::vector<Vec3> positions = each(given, finite<3>);
    Bounds bounds{positions[0], positions[0]};
    for (const Vec3& position : positions) include(bounds, {position, position});
    return file.add_accessor(std::move(positions), Use::vertices,
                             {{"min", to_list(bounds.mins)}, {"max", to_list(bounds.maxs)}});
}

List write_morphs(GltfFile& file, const Primitive& primitive) {
    List targets;
    for (const auto& [positions, normals] : primitive.morphs) {
        Record target{Field{"POSITION", write_positions(file, positions)}};
        if (!normals.empty())
            target.push_back({"NORMAL", file.add_accessor(each(normals, finite<3>), Use::vertices)});
        targets.emplace_back(std::move(target));
    }
    return targets;
}

/// For each vertex, the directions in which its picture runs to the right and upward.
std::vector<std::array<Vec3, 2>> picture_axes(const Primitive& primitive) {
    std::vector<std::array<Vec3, 2>> sums(primitive.positions.size());
    for (std::size_t i = 0; i < primitive.indices.size() && !primitive.coordinates.empty(); i += 3) {
        const std::span corners = std::span(primitive.indices).subspan(i, 3);
        const auto step = [&](std::size_t to) {
            const Vec2& from = primitive.coordinates[corners[0]];
            const Vec2& there = primitive.coordinates[corners[to]];
            return std::tuple(primitive.positions[corners[to]] - primitive.positions[corners[0]],
                              there[0] - from[0], there[1] - from[1]);
        };
        const auto [first, first_u, first_v] = step(1);
        const auto [second, second_u, second_v] = step(2);
        const float mirror = first_u * second_v < second_u * first_v ? -1 : 1;
        Vec3 right = finite((first * second_v - second * first_v) * mirror);
        Vec3 up = finite((first * second_u - second * first_u) * mirror);
        normalise(right);
        normalise(up);
        for (const std::uint32_t corner : corners)
            sums[corner] = {sums[corner][0] + right, sums[corner][1] + up};
    }
    return sums;
}

std::vector<Vec4> tangents_of(const Primitive& primitive) {
    std::vector<Vec4> tangents;
    for (const auto& [right, up] : picture_axes(primitive)) {
        const Vec3 normal = unit(primitive.normals[tangents.size()]);
        const Vec3 along = unit(right - normal * dot(right, normal));
        tangents.push_back({along[0], along[1], along[2], dot(cross(normal, along), up) < 0 ? -1.0f : 1.0f});
    }
    return tangents;
}

}  // namespace

Record write_primitive(GltfFile& file, const Primitive& primitive, const Material* material) {
    Record attributes{Field{"POSITION", write_positions(file, primitive.positions)}};
    if (!primitive.normals.empty())
        attributes.push_back({"NORMAL", file.add_accessor(each(primitive.normals, unit<3>), Use::vertices)});
    if (!primitive.normals.empty() && material != nullptr && material->normal_picture != none)
        attributes.push_back({"TANGENT", file.add_accessor(tangents_of(primitive), Use::vertices)});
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

}  // namespace urtext::scene
