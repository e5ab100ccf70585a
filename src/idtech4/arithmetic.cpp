#include "idtech4/arithmetic.hpp"

#include <bit>

#include "core/portable_math.hpp"
#include "core/vector_math.hpp"

namespace urtext::idtech4 {
namespace {

std::array<std::uint32_t, 512> first_guesses() {
    std::array<std::uint32_t, 512> mantissas{};
    for (std::uint32_t i = 0; i < mantissas.size(); ++i) {
        const float exact = f32(1 / std::sqrt(f64(std::bit_cast<float>(126U << 23 | i << 15))));
        mantissas[i] = (((std::bit_cast<std::uint32_t>(exact) + 8192) >> 15) & 255) << 15;
    }
    mantissas[256] = 255U << 15;
    return mantissas;
}

}  // namespace

float inverse_sqrt(float x) {
    static const std::array<std::uint32_t, 512> mantissas = first_guesses();
    const auto bits = std::bit_cast<std::uint32_t>(x);
    const std::uint32_t exponent = (380 - ((bits >> 23) & 255)) >> 1;
    const double half = f64(x * 0.5f);
    double root = f64(std::bit_cast<float>(exponent << 23 | mantissas[(bits >> 15) & 511]));
    for (int step = 0; step < 2; ++step) root = root * (1.5 - root * root * half);
    return f32(root);
}

Vec3 normalised(const Vec3& vector) {
    return vector * inverse_sqrt(dot(vector, vector));
}

Vec3 snapped_to_axis(Vec3 normal) {
    for (const std::size_t axis : {2, 1, 0}) {
        if (normal[(axis + 1) % 3] != 0 || normal[(axis + 2) % 3] != 0) continue;
        normal[axis] = normal[axis] > 0 ? 1.0f : -1.0f;
        return normal;
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (std::abs(normal[axis]) != 1) continue;
        normal[(axis + 1) % 3] = normal[(axis + 2) % 3] = 0;
        return normal;
    }
    return normal;
}

std::array<Vec3, 2> texture_axes(Vec3 normal) {
    for (float& component : normal) component = std::abs(component) < 1e-6f ? 0 : component;
    const float pitch = -math::atan2(normal[2], math::hypot(normal[0], normal[1]));
    const float yaw = math::atan2(normal[1], normal[0]);
    return {{{-math::sin(yaw), math::cos(yaw), 0},
             {-math::sin(pitch) * math::cos(yaw), -math::sin(pitch) * math::sin(yaw), -math::cos(pitch)}}};
}

}  // namespace urtext::idtech4
