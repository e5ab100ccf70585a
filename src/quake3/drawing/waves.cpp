
#include <cmath>
#include <numbers>

#include "core/portable_math.hpp"
#include "core/vector_math.hpp"
#include "quake3/drawing/shading.hpp"

namespace urtext::quake3 {
namespace {

constexpr int wave_steps = 1024;

int step_of(double turns) {
    return static_cast<int>(fraction_of(std::trunc(turns * wave_steps) / wave_steps) * wave_steps);
}

float shape_value(Wave::Shape shape, double turns) {
    const float part = static_cast<float>(step_of(turns)) / wave_steps;
    switch (shape) {
        case Wave::Shape::square: return part < 0.5f ? 1 : -1;
        case Wave::Shape::triangle: return part < 0.75f ? 1 - std::abs(4 * part - 1) : 4 * part - 4;
        case Wave::Shape::sawtooth: return part;
        case Wave::Shape::inverse_sawtooth: return 1 - part;
        default: return table_sine(turns);
    }
}

}  // namespace

double fraction_of(double number) {
    const double fraction = number - std::floor(number);
    return fraction < 1 ? fraction : 0;
}

float table_sine(double turns) {
    static const auto table = [] {
        std::array<float, wave_steps> made{};
        // As in the engine, the last entry is at a whole turn, not one step short of it.
        for (int i = 0; i < wave_steps; ++i)
            made[i] = static_cast<float>(math::sin(2 * std::numbers::pi * i / (wave_steps - 1)));
        return made;
    }();
    return table[step_of(turns)];
}

float smooth_noise(double place) {
    const auto at = [](double whole) { return 2 * fraction_of(math::sin(whole * 12.9898) * 43758.5453) - 1; };
    return static_cast<float>(
        std::lerp(at(std::floor(place)), at(std::floor(place) + 1), fraction_of(place)));
}

float value_of(const Wave& wave, double seconds) {
    return wave.base +
           wave.amplitude * (wave.shape == Wave::Shape::noise
                                 ? smooth_noise((seconds + f64(wave.phase)) * f64(wave.frequency))
                                 : shape_value(wave.shape, f64(wave.phase) + seconds * f64(wave.frequency)));
}

}  // namespace urtext::quake3
