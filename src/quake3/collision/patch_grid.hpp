#pragma once

#include <optional>
#include <span>
#include <vector>

#include "urtext/core/geometry.hpp"

namespace urtext::quake3::collision {

/// A curved patch flattened for collision, to within 16 units. It is much coarser than what is drawn.
struct PatchGrid {
    std::vector<std::vector<Vec3>> columns;
    bool columns_wrap = false;  ///< The last column meets the first, as on a cylinder.
    bool rows_wrap = false;

    int cells_across() const { return static_cast<int>(columns.size()) - 1; }
    int cells_down() const { return static_cast<int>(columns[0].size()) - 1; }
};

constexpr std::size_t longest_grid_side = 129;

/// `control_points` go row by row. Empty if a side outgrows the engine's array, which the engine would
/// overrun.
std::optional<PatchGrid> flatten_patch(std::span<const Vec3> control_points, std::size_t width);

}  // namespace urtext::quake3::collision
