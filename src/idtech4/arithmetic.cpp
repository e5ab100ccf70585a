#include "idtech4/arithmetic.hpp"

#include "core/portable_math.hpp"

namespace urtext::idtech4 {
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

Turn::Turn(float angle) : degrees(angle), sine_(f64(angle)) {
    if (angle == 0) return;
    const double half = f64(angle * (radians_per_degree * 0.5f));
    sine_ = math::sin(half);
    cosine_ = math::cos(half);
}

Turn Turn::reversed() const {
    Turn other = *this;
    other.degrees = -degrees;
    other.sine_ = -sine_;
    return other;
}

Axis Turn::about(const Vec3& axis) const {
    const auto [x, y, z] = axis * f32(sine_);
    const float w = f32(cosine_);
    const auto twice = [](float a, float b) { return a * (b + b); };
    const float xx = twice(x, x);
    const float xy = twice(x, y);
    const float xz = twice(x, z);
    const float yy = twice(y, y);
    const float yz = twice(y, z);
    const float zz = twice(z, z);
    const float wx = twice(w, x);
    const float wy = twice(w, y);
    const float wz = twice(w, z);
    return {{{1 - (yy + zz), xy - wz, xz + wy},
             {xy + wz, 1 - (xx + zz), yz - wx},
             {xz - wy, yz + wx, 1 - (xx + yy)}}};
}

Axis axis_of_angles(const Vec3& angles) {
    const Vec3 radians = angles * radians_per_degree;
    const auto [sp, sy, sr] = Vec3{math::sin(radians[0]), math::sin(radians[1]), math::sin(radians[2])};
    const auto [cp, cy, cr] = Vec3{math::cos(radians[0]), math::cos(radians[1]), math::cos(radians[2])};
    return {{{cp * cy, cp * sy, -sp},
             {sr * sp * cy + cr * -sy, sr * sp * sy + cr * cy, sr * cp},
             {cr * sp * cy + -sr * -sy, cr * sp * sy + -sr * cy, cr * cp}}};
}

std::array<Vec3, 2> texture_axes(Vec3 normal) {
    for (float& component : normal) component = std::abs(component) < 1e-6f ? 0 : component;
    const float pitch = -math::atan2(normal[2], math::hypot(normal[0], normal[1]));
    const float yaw = math::atan2(normal[1], normal[0]);
    return {{{-math::sin(yaw), math::cos(yaw), 0},
             {-math::sin(pitch) * math::cos(yaw), -math::sin(pitch) * math::sin(yaw), -math::cos(pitch)}}};
}

}  // namespace urtext::idtech4
