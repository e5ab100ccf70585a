#include "factorio/noise/kernels.hpp"

namespace urtext::factorio {
namespace {

enum class KernelKind { point, grid };

// The game's two kernels differ only in the order of their sums.
float basis_value(const NoiseLayer& layer, float u, float v, KernelKind kind) {
    const NoiseTables& tables = *layer.tables;
    const float cell_u = std::floor(u);
    const float cell_v = std::floor(v);
    const auto term = [&](int a, int b) {
        const float dx = with_x86_nan(u - cell_u, u) - static_cast<float>(a);
        const float dy = with_x86_nan(v - cell_v, v) - static_cast<float>(b);
        const Gradient& gradient =
            tables.gradients[tables.columns[(truncate_to_int(cell_u) & 255) + a] ^
                             tables.rows[(truncate_to_int(cell_v) & 255) + b] ^ layer.salt];
        const float q =
            std::max(kind == KernelKind::point ? 1 - (dx * dx + dy * dy) : (1 - dy * dy) - dx * dx, 0.0f);
        return (dx * gradient.x + dy * gradient.y) * (q * q * q);
    };
    if (kind == KernelKind::point) return (term(0, 0) + term(1, 0)) + (term(0, 1) + term(1, 1));
    return (term(0, 0) + term(0, 1)) + (term(1, 0) + term(1, 1));
}

void plain_arithmetic(Op op, const Operands& in, std::size_t count, float* out) {
    for (std::size_t i = 0; i < count; ++i) out[i] = calculate(op, *in[0].at(i), *in[1].at(i), *in[2].at(i));
}

void plain_point_noise(const NoiseLayer& layer, const Operands& in, std::size_t count, float* out) {
    const float scale = layer.input_scale * layer.zoom;
    for (std::size_t i = 0; i < count; ++i) {
        const float u = f32(layer.shift() + f64((*in[0].at(i) + layer.offset_x) * scale));
        const float v = (*in[1].at(i) + layer.offset_y) * scale;
        out[i] = *in[2].at(i) + basis_value(layer, u, v, KernelKind::point) * layer.amplitude;
    }
}

void plain_grid_noise(const NoiseLayer& layer, const Batch& batch, Lanes sum, float* out) {
    const GridFrame& frame = batch.frame;
    const NoiseAxes axes(layer, frame);
    const auto index = [](std::int32_t first, std::size_t steps) {
        return static_cast<float>(first + static_cast<std::int32_t>(steps));
    };
    const bool is_whole = batch.shape == Batch::Shape::grid;
    for (std::size_t i = 0; i < padded(batch.count); ++i) {
        const float column = is_whole ? index(frame.first_column, i % frame.stride()) : batch.across[i];
        const float row = is_whole ? index(frame.first_row, i / frame.stride()) : batch.down[i];
        const float u = (column * axes.step + axes.x) * axes.scale;
        const float v = (row * axes.step + axes.y) * axes.scale;
        out[i] = *sum.at(i) + basis_value(layer, u, v, KernelKind::grid) * layer.amplitude;
    }
}

void plain_raise_to_spot(const Spot& spot, float reach, Lanes x, Lanes y, std::size_t count, float* out) {
    for (std::size_t i = 0; i < count; ++i) {
        const float dx = *x.at(i) - spot.x;
        const float dy = *y.at(i) - spot.y;
        const float distance = std::sqrt(dx * dx + dy * dy);
        const float height = spot.peak - distance * spot.slope;
        if (distance <= reach && height > out[i]) out[i] = height;
    }
}

void plain_voronoi(const Voronoi& rule, Lanes x, Lanes y, std::size_t count, float* out) {
    for (std::size_t i = 0; i < count; ++i) out[i] = voronoi_value(rule, *x.at(i), *y.at(i));
}

void plain_scatter(Random random, Scatter& points) {
    float least_squared = points.spacing * points.spacing;
    for (std::size_t accepted = 0; accepted < points.count;) {
        const std::int64_t x = random.draw() % points.side;
        const std::int64_t y = random.draw() % points.side;
        bool is_crowded = false;
        for (std::size_t i = 0; i < accepted && !is_crowded; ++i) {
            const std::int64_t dx = x - static_cast<std::int64_t>(points.across[i]);
            const std::int64_t dy = y - static_cast<std::int64_t>(points.down[i]);
            is_crowded = static_cast<float>(dx * dx + dy * dy) < least_squared;
        }
        if (is_crowded) {
            least_squared = Scatter::relaxed(least_squared);
            continue;
        }
        points.across[accepted] = static_cast<float>(x);
        points.down[accepted++] = static_cast<float>(y);
    }
}

}  // namespace

const Kernels& plain_kernels() {
    static constexpr Kernels kernels{"plain",          plain_arithmetic,    plain_point_noise,
                                     plain_grid_noise, plain_raise_to_spot, plain_voronoi,
                                     plain_scatter};
    return kernels;
}

}  // namespace urtext::factorio
