// The loops that programs spend their time in, in a plain and a tuned version that give the same bits.
#pragma once

#include "factorio/noise/arithmetic.hpp"
#include "factorio/noise/batch.hpp"

namespace urtext::factorio {

/// An operand's values. A constant is one lane group that is read again and again.
struct Lanes {
    const float* values;
    std::size_t mask;  ///< All ones, or zero for a constant.

    const float* at(std::size_t lane) const { return values + (lane & mask); }
};

using Operands = std::array<Lanes, 3>;

struct Spot {
    float x, y, peak, slope, quantity;
};

/// The candidates that spot noise draws in a square region, in whole tiles from its corner. A point that is
/// too near an earlier one is drawn again.
struct Scatter {
    /// After each point that was too near. It must reach zero, or a region with fewer tiles than points would
    /// never fill.
    static float relaxed(float least_squared) {
        return std::isnormal(least_squared) ? least_squared * (15.0f / 16) : 0;
    }

    std::uint32_t side;
    float spacing;
    std::size_t count;
    std::vector<float> across, down;  ///< Each has room for padded(count).
};

/// A layer's noise position on a grid: column i is at (i * step + x) * scale.
struct NoiseAxes {
    NoiseAxes(const NoiseLayer& layer, const GridFrame& frame)
        : step(frame.step * layer.zoom),
          x((frame.x + layer.offset_x) * layer.zoom),
          y((frame.y + layer.offset_y) * layer.zoom),
          scale(layer.input_scale) {
        if (layer.shifts != 0) x = f32(layer.shift() / f64(scale) + f64(x));
    }

    float step, x, y, scale;
};

/// A `count` is a multiple of lane_group. `out` may be one of the operands.
struct Kernels {
    const char* name;
    void (*arithmetic)(Op op, const Operands& in, std::size_t count, float* out);
    /// The game's point kernel. The operands are x, y and the sum so far.
    void (*point_noise)(const NoiseLayer& layer, const Operands& in, std::size_t count, float* out);
    /// The game's grid kernel, for a grid or for sites.
    void (*grid_noise)(const NoiseLayer& layer, const Batch& batch, Lanes sum, float* out);
    /// Raises `out` to a spot's cone, within `reach` of it.
    void (*raise_to_spot)(const Spot& spot, float reach, Lanes x, Lanes y, std::size_t count, float* out);
    void (*voronoi)(const Voronoi& rule, Lanes x, Lanes y, std::size_t count, float* out);
    void (*scatter)(Random random, Scatter& points);
};

const Kernels& plain_kernels();
/// For the best instruction set that the processor has.
const Kernels& tuned_kernels();

}  // namespace urtext::factorio
