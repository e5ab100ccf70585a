#include "factorio/noise/seed_inputs.hpp"

#include <numbers>

#include "factorio/noise/arithmetic.hpp"

namespace urtext::factorio {

std::vector<Point> starting_lakes(std::uint32_t seed, std::span<const Point> starts) {
    Random random(seed);
    std::vector<Point> lakes;
    for (const Point& start : starts) {
        const float angle = f32(random.fraction() * (2 * std::numbers::pi));
        lakes.push_back({f32(std::trunc(f64(start.x) + 75 * cosine(f64(angle)))) + 0.0f,
                         f32(std::trunc(f64(start.y) + 75 * sine(f64(angle)))) + 0.0f});
    }
    return lakes;
}

}  // namespace urtext::factorio
