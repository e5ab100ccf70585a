#include "scene/glb_primitive.hpp"

#include <fmt/core.h>

#include "core/vector_math.hpp"
#include "scene/building.hpp"
#include "scene/glb_numbers.hpp"

namespace urtext::scene {
namespace {

using Use = GlbFile::Use;
using Shorts = std::array<std::uint16_t, 4>;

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

}  // namespace

Record write_primitive(GlbFile& file, const Primitive& primitive, const Material* material) {
    std::vector<Vec3> positions = each(primitive.positions, finite<3>);
    Bounds bounds{positions[0], positions[0]};
    for (const Vec3& position : positions) include(bounds, {position, position});
    Record attributes{
        {"POSITION", file.add_accessor(std::move(positions), Use::vertices,
                                       {{"min", to_list(bounds.mins)}, {"max", to_list(bounds.maxs)}})}};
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
    return written;
}

}  // namespace urtext::scene
