#include "quake3/map/light_grid.hpp"

#include "core/vector_math.hpp"
#include "quake3/drawing/shading.hpp"
#include "quake3/model/md3.hpp"

namespace urtext::quake3 {
namespace {

Vec3 bright(const std::array<std::uint8_t, 3>& color) {
    const Rgba shifted = overbright({color[0], color[1], color[2]});
    return {static_cast<float>(shifted[0]), static_cast<float>(shifted[1]), static_cast<float>(shifted[2])};
}

}  // namespace

ModelLight light_at(const Level& level, const Vec3& point) {
    const LightGrid grid(level.bsp, level.entities.empty() ? Entity() : level.entities[0]);
    if (!grid.fits) return even_light;
    // The fraction is taken before the cell is moved into the grid.
    Vec3 cell{};
    Vec3 fraction{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float place = (point[axis] - grid.first[axis] * grid.cell[axis]) / grid.cell[axis];
        fraction[axis] = f32(fraction_of(f64(place)));
        cell[axis] = std::fmax(std::fmin(std::floor(place), grid.counts[axis] - 1), 0.0f);
    }

    ModelLight light;
    float total = 0;
    for (unsigned corner = 0; corner < 8; ++corner) {
        float share = 1;
        std::size_t index = 0;
        for (std::size_t axis = 3; axis-- > 0;) {
            const bool is_high = (corner >> axis & 1) != 0;
            share *= is_high ? fraction[axis] : 1 - fraction[axis];
            if (is_high && cell[axis] + 1 >= grid.counts[axis]) share = 0;
            index = index * static_cast<std::size_t>(grid.counts[axis]) +
                    static_cast<std::size_t>(cell[axis]) + (is_high ? 1 : 0);
        }
        if (share == 0 || index >= level.bsp.light_grid.size()) continue;
        const Bsp::LightSample& sample = level.bsp.light_grid[index];
        if (bright(sample.ambient) == Vec3{}) continue;  // A black sample lies in a wall.
        total += share;
        light = {light.ambient + bright(sample.ambient) * share,
                 light.directed + bright(sample.directed) * share,
                 light.direction + direction_of(sample.polar, sample.azimuth) * share};
    }
    const float scale = total > 0 && total < 0.99f ? 1 / total : 1;
    for (float& channel : light.ambient) channel = std::min(0.6f * scale * channel + 32, 255.0f);
    light.directed = light.directed * scale;
    if (light.directed == Vec3{}) light.direction = {};
    normalise(light.direction);
    return light;
}

}  // namespace urtext::quake3
