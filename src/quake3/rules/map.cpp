#include "quake3/rules/map.hpp"

#include <fmt/format.h>

#include "quake3/level/images.hpp"
#include "quake3/map/lumps.hpp"

namespace urtext::quake3 {
namespace {

using Type = Bsp::SurfaceType;

/// About the first surface that `is_at_fault`, which `describe` tells of. It counts the others.
std::optional<Warning> surface_fault(const Bsp& bsp, Code code, const auto& is_at_fault,
                                     const auto& describe) {
    const auto* const first = std::ranges::find_if(bsp.surfaces, is_at_fault);
    if (first == bsp.surfaces.end()) return std::nullopt;
    const auto index = static_cast<std::size_t>(first - bsp.surfaces.begin());
    const auto others = std::count_if(first + 1, bsp.surfaces.end(), is_at_fault);
    return Warning{place_of(bsp, Lump::surfaces, index),
                   fmt::format("surface {} {}{}", index, describe(*first),
                               others > 0 ? fmt::format(" (and {} more like it)", others) : ""),
                   code};
}

std::optional<Warning> version_fault(const Bsp& bsp, const DialectRules& rules) {
    if (rules.takes_map_version(bsp.version)) return std::nullopt;
    return Warning{
        Place{bsp.name, 4},
        fmt::format("version: found {}, as in Quake Live, expected {}", bsp.version, rules.last_map_version),
        Code::other_version};
}

std::optional<Warning> global_fog_fault(const Bsp& bsp, const DialectRules& rules) {
    const auto* const fog = std::ranges::find(bsp.fogs, -1, &Bsp::Fog::brush);
    if (fog == bsp.fogs.end() || !rules.is_ids) return std::nullopt;
    return Warning{place_of(bsp, Lump::fogs, fog - bsp.fogs.begin()),
                   "it has a fog without a brush, from the key _fog; a server loads it, but a client stops",
                   Code::broken_file};
}

std::optional<Warning> large_mesh_fault(const Bsp& bsp, const DialectRules& rules) {
    constexpr std::int32_t vertices_stop = 1000;
    constexpr std::int32_t indices_stop = 6000;
    return surface_fault(
        bsp, Code::surface_too_large,
        [&](const Bsp::Surface& surface) {
            return rules.is_ids && surface.type == Type::triangles &&
                   (surface.vertices.count >= vertices_stop || surface.indices.count >= indices_stop);
        },
        [&](const Bsp::Surface& surface) {
            return fmt::format(
                "has {} vertices and {} indexes, and the game stops at {} or {} when it is drawn",
                surface.vertices.count, surface.indices.count, vertices_stop, indices_stop);
        });
}

std::optional<Warning> large_face_fault(const Bsp& bsp, const DialectRules& rules) {
    constexpr std::int32_t most_vertices = 64;
    return surface_fault(
        bsp, Code::face_too_large,
        [&](const Bsp::Surface& surface) {
            return rules.is_ids && surface.type == Type::planar && surface.vertices.count > most_vertices;
        },
        [&](const Bsp::Surface& surface) {
            return fmt::format("is a face of {} vertices, and past {} it gets the default material",
                               surface.vertices.count, most_vertices);
        });
}

std::optional<Warning> long_patch_fault(const Bsp& bsp, const DialectRules& rules) {
    return surface_fault(
        bsp, Code::patch_too_large,
        [&](const Bsp::Surface& surface) {
            return surface.type == Type::patch && is_shown(bsp, surface) &&
                   std::max(surface.patch_width, surface.patch_height) > rules.longest_drawn_patch_side;
        },
        [&](const Bsp::Surface& surface) {
            return fmt::format("is a patch of {} by {} control points, and a client stops past {} on a side",
                               surface.patch_width, surface.patch_height, rules.longest_drawn_patch_side);
        });
}

}  // namespace

std::span<const MapRule> map_rules() {
    static constexpr std::array<MapRule, 5> all{version_fault, global_fog_fault, large_mesh_fault,
                                                large_face_fault, long_patch_fault};
    return all;
}

}  // namespace urtext::quake3
