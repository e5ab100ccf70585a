#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "core/array_builder.hpp"
#include "core/failure.hpp"
#include "urtext/quake3/bsp.hpp"

namespace urtext::quake3 {

enum class Lump : std::size_t {
    entities,
    shaders,
    planes,
    nodes,
    leafs,
    leaf_surfaces,
    leaf_brushes,
    models,
    brushes,
    brush_sides,
    vertices,
    indices,
    fogs,
    surfaces,
    lightmaps,
    light_grid,
    visibility,
};

struct LumpLayout {
    std::string_view name;
    std::string_view record_name;
    std::size_t record_size;
};

constexpr std::array<LumpLayout, 17> lump_layouts{{
    {"entities", "byte", 1},
    {"shaders", "shader", 72},
    {"planes", "plane", 16},
    {"nodes", "node", 36},
    {"leafs", "leaf", 48},
    {"leaf surfaces", "leaf surface", 4},
    {"leaf brushes", "leaf brush", 4},
    {"models", "model", 40},
    {"brushes", "brush", 12},
    {"brush sides", "brush side", 8},
    {"vertices", "vertex", 44},
    {"indexes", "index", 4},
    {"fogs", "fog", 72},
    {"surfaces", "surface", 104},
    {"lightmaps", "lightmap", 49152},
    {"light grid", "light sample", 8},
    {"visibility", "byte", 1},
}};

constexpr const LumpLayout& layout_of(Lump lump) {
    return lump_layouts[static_cast<std::size_t>(lump)];
}

inline Range extent_of(const Bsp& bsp, Lump lump) {
    return bsp.lumps[static_cast<std::size_t>(lump)];
}

/// Where record `index` of a lump lay in the file.
inline Place place_of(const Bsp& bsp, Lump lump, std::size_t index) {
    return {bsp.name,
            static_cast<std::size_t>(extent_of(bsp, lump).first) + index * layout_of(lump).record_size};
}

/// A lump with `convert` applied to each record.
template <class Item>
auto transformed(const Array<Item>& items, const auto& convert) {
    ArrayBuilder<decltype(convert(items[0]))> results;
    std::ranges::transform(items, results.extend(items.size()).begin(), convert);
    return results.finish();
}

/// Checks all that refers from one record to another, and works out the counts of clusters and areas.
/// A bad field that no engine reads is cleared, not refused. Returns whether any field was changed.
bool check_references(Bsp& bsp);

/// parse_bsp(), but it throws a Failure. With an `owner` that keeps `file` as it is, lumps point into it and
/// are not copied.
Bsp read_bsp(Bytes file, std::string_view name, std::shared_ptr<const void> owner);

}  // namespace urtext::quake3
