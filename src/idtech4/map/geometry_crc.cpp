#include <bit>

#include "idtech4/map/draft.hpp"

namespace urtext::idtech4 {
namespace {

std::uint32_t text_term(std::string_view text) {
    std::uint32_t term = 0;
    for (std::size_t i = 0; i < text.size(); ++i)
        term ^= static_cast<std::uint32_t>(std::int32_t{static_cast<signed char>(text[i])}) << (i % 4);
    return term;
}

std::uint32_t float_term(std::span<const float> values) {
    std::uint32_t term = 0;
    for (const float value : values) term ^= std::bit_cast<std::uint32_t>(value);
    return term;
}

std::uint32_t patch_term(const MapDraft& map, const Patch& patch) {
    std::uint32_t term = text_term(map.materials[patch.material]);
    if (patch.subdivisions)
        term ^= static_cast<std::uint32_t>((*patch.subdivisions)[0] ^ (*patch.subdivisions)[1]);
    for (const PatchPoint& point : patch.points.of(map.points.items())) term ^= float_term(point.position);
    return term;
}

}  // namespace

std::uint32_t geometry_crc(const MapDraft& map) {
    std::uint32_t crc = 0;
    for (const BrushSide& side : map.sides.items())
        crc ^= float_term(side.plane) ^ text_term(map.materials[side.material]);
    for (const Entity& entity : map.entities) {
        for (const Primitive& primitive : entity.primitives) {
            if (primitive.patch) crc ^= patch_term(map, *primitive.patch);
        }
        // Once for each primitive, so pairs cancel.
        if (rules_of(map.dialect).crc_counts_primitives && entity.primitives.size() % 2 == 1)
            crc ^= text_term(entity.keys.find("model").value_or(""));
    }
    return crc;
}

}  // namespace urtext::idtech4
