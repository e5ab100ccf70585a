#include "quake3/frame.hpp"

#include <numbers>
#include <utility>

#include "core/portable_math.hpp"

namespace urtext::quake3 {
namespace {

// These work in f64 and round, as the engine does.
std::pair<float, float> sine_and_cosine(float degrees) {
    const float radians = f32(f64(degrees) * (std::numbers::pi * 2 / 360));
    return {math::sin(radians), math::cos(radians)};
}

}  // namespace

Frame::Frame(const Vec3& angles) {
    const auto [sp, cp] = sine_and_cosine(angles[0]);
    const auto [sy, cy] = sine_and_cosine(angles[1]);
    const auto [sr, cr] = sine_and_cosine(angles[2]);
    rows[0] = {cp * cy, cp * sy, -sp};
    rows[1] = -Vec3{-sr * sp * cy + cr * sy, -sr * sp * sy - cr * cy, -sr * cp};
    rows[2] = {cr * sp * cy + sr * sy, cr * sp * sy - sr * cy, cr * cp};
}

}  // namespace urtext::quake3
