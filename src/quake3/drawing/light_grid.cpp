#include "quake3/map/light_grid.hpp"

#include "core/vector_math.hpp"
#include "quake3/drawing/shading.hpp"

namespace urtext::quake3 {
namespace {

Vec3 bright(const std::array<std::uint8_t, 3>& color) {
    const Rgba shifted = overbright({color[0], color[1], color[2]});
    return {static_cast<float>(shifted[0]), static_cast<float>(shifted[1]), static_cast<float>(shifted[2])};
}

Vec3 direction_of(const Bsp::LightSample& sample) {
    const double polar = sample.polar / 256.0;
    const double azimuth = sample.azimuth / 256.0;
    return {table_sine(azimuth + 0.25) * table_sine(polar), table_sine(azimuth) * table_sine(polar),
            table_sine(polar + 0.25)};
}

}  // namespace

ModelLight light_at(const Level& level, const Vec3& point) {
    constexpr Vec3 least_light{32, 32, 32};
    const LightGrid grid(level.bsp, level.entities.empty() ? Entity() : level.entities[0]);
    const Vec3& counts = grid.counts;
    Vec3 place{};
    for (std::size_t axis = 0; axis < 3; ++axis)
        place[axis] =
            std::fmax(std::fmin(point[axis] / grid.cell[axis] - grid.first[axis], counts[axis] - 1), 0.0f);
    if (!grid.fits)
        return {Vec3{150, 150, 150} + least_light, {150, 150, 150}, {0.436436f, 0.218218f, 0.872872f}};

    ModelLight light;
    float total = 0;
    for (unsigned corner = 0; corner < 8; ++corner) {
        float share = 1;
        std::size_t index = 0;
        for (std::size_t axis = 3; axis-- > 0;) {
            const float low = std::floor(place[axis]);
            const bool is_high = (corner >> axis & 1) != 0;
            share *= is_high ? place[axis] - low : 1 - place[axis] + low;
            index = index * static_cast<std::size_t>(counts[axis]) + static_cast<std::size_t>(low) +
                    (is_high ? 1 : 0);
        }
        if (share == 0 || index >= level.bsp.light_grid.size()) continue;
        const Bsp::LightSample& sample = level.bsp.light_grid[index];
        if (bright(sample.ambient) == Vec3{}) continue;  // A black sample lies in a wall.
        total += share;
        light = {light.ambient + bright(sample.ambient) * share,
                 light.directed + bright(sample.directed) * share,
                 light.direction + direction_of(sample) * share};
    }
    const float scale = total > 0 ? 1 / total : 0;
    normalise(light.direction);
    return {light.ambient * (0.6f * scale) + least_light, light.directed * scale, light.direction};
}

}  // namespace urtext::quake3
