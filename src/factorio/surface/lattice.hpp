// One chunk's 9 by 9 corners, the edges between them, and the cliffs that the edges' crossings make.
#pragma once

#include <cmath>

#include "factorio/surface/orientation.hpp"

namespace urtext::factorio {

struct CliffRule {
    float elevation_0, interval, smoothing;

    /// The highest level at or under `elevation`, if that is not under the first.
    float level_under(float elevation) const {
        return elevation_0 + interval * std::trunc((elevation - elevation_0) / interval);
    }
};

constexpr std::int32_t lattice_side = 9;
constexpr std::size_t corner_count = 81;

/// Row by row.
using CornerValues = std::array<float, corner_count>;

/// The corners that smoothing reads, along each axis.
constexpr std::array<std::size_t, 4> knots{0, 4, 7, 8};

/// At a strength of 1 it reads only the knots.
CornerValues smoothed(const CornerValues& elevation, float strength);

/// The 72 horizontal edges, 8 to a row, and then the 72 vertical ones, 9 to a row.
constexpr std::size_t edge_count = 144;

struct EdgeCorners {
    std::uint8_t first, second;  ///< The western or northern one is first.
};

constexpr std::array<EdgeCorners, edge_count> edge_corners = [] {
    std::array<EdgeCorners, edge_count> all{};
    for (std::uint8_t i = 0; i < 72; ++i) {
        const auto west = static_cast<std::uint8_t>(i / 8 * 9 + i % 8);
        all[i] = {west, static_cast<std::uint8_t>(west + 1)};
        all[72 + i] = {i, static_cast<std::uint8_t>(i + 9)};
    }
    return all;
}();

/// How the elevation crosses a cliff level along an edge. The values are its two bits in a cell's code.
enum class Crossing : std::uint8_t { none = 0, rising = 1, falling = 3 };

using Crossings = std::array<Crossing, edge_count>;

/// Finds the crossings by elevation alone. False if no edge crosses a level.
bool find_crossings(const CliffRule& rule, const CornerValues& elevation, Crossings& crossings);

inline float mean_along(const CornerValues& values, std::size_t edge) {
    return (values[edge_corners[edge].first] + values[edge_corners[edge].second]) * 0.5f;
}

inline bool is_open(const CornerValues& cliffiness, std::size_t edge) {
    return mean_along(cliffiness, edge) > 0.5f;
}

/// A cell's four edges, in the order in which the repair tries them.
struct CellEdges {
    constexpr CellEdges(std::size_t x, std::size_t y)
        : left(72 + x + 9 * y), top(x + 8 * y), right(left + 1), bottom(top + 8) {}

    std::uint8_t code(const Crossings& crossings) const {
        const auto bits = [&](std::size_t edge) { return static_cast<unsigned>(crossings[edge]); };
        return static_cast<std::uint8_t>(bits(left) << 6 | bits(right) << 4 | bits(top) << 2 | bits(bottom));
    }

    std::size_t left, top, right, bottom;
};

/// An edge that the repair cleared.
struct ClearedEdge {
    std::size_t edge, cell;
    std::optional<std::uint8_t> code;  ///< The cell's, until then. Empty where a chunk's corners were reset.
};

/// Clears edges until every cell has a legal code, if the chunk's border lets it.
void repair(Crossings& crossings, std::vector<ClearedEdge>* log = nullptr);

/// A cell whose code is not legal gets no cliff.
ChunkCliffs cliffs_of(const Crossings& crossings);

}  // namespace urtext::factorio
