#pragma once

#include <cmath>

#include "core/vector_math.hpp"
#include "urtext/quake3/bsp.hpp"
#include "urtext/quake3/entities.hpp"

namespace urtext::quake3 {

/// Where the samples of Bsp::light_grid lie.
struct LightGrid {
    LightGrid(const Bsp& bsp, const Entity& world)
        : cell(world.find_vector("gridsize").value_or(Vec3{64, 64, 128})) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            first[axis] = std::ceil(bsp.models[0].bounds.mins[axis] / cell[axis]);
            counts[axis] = std::floor(bsp.models[0].bounds.maxs[axis] / cell[axis]) - first[axis] + 1;
        }
        fits = std::ranges::min(counts) >= 1 &&
               f64(counts[0]) * f64(counts[1]) * f64(counts[2]) == static_cast<double>(bsp.light_grid.size());
    }

    Vec3 cell;
    Vec3 first{}, counts{};  ///< In cells.
    bool fits = false;       ///< Otherwise the engine ignores the samples.
};

}  // namespace urtext::quake3
