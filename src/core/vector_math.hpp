// Every operation here rounds to f32 at each step, left to right, as id's engines do.
// The order of operations is part of the result: do not rearrange it.
#pragma once

#include <algorithm>
#include <cmath>

#include "urtext/core/geometry.hpp"

namespace urtext {

constexpr Vec3 operator+(const Vec3& a, const Vec3& b) {
    return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}

constexpr Vec3 operator-(const Vec3& a, const Vec3& b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

constexpr Vec3 operator-(const Vec3& a) {
    return {-a[0], -a[1], -a[2]};
}

constexpr Vec3 operator*(const Vec3& a, float factor) {
    return {a[0] * factor, a[1] * factor, a[2] * factor};
}

constexpr float dot(const Vec3& a, const Vec3& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

constexpr Vec3 cross(const Vec3& a, const Vec3& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

constexpr Vec3 midpoint(const Vec3& a, const Vec3& b) {
    return (a + b) * 0.5f;
}

constexpr Vec3 lerp(const Vec3& from, const Vec3& to, float fraction) {
    return from + (to - from) * fraction;
}

inline float length(const Vec3& v) {
    return std::sqrt(dot(v, v));
}

/// Returns the former length. A zero vector stays as it is.
inline float normalise(Vec3& v) {
    const float squared = dot(v, v);
    if (squared == 0) return 0;
    const float inverse = 1 / std::sqrt(squared);
    v = v * inverse;
    return squared * inverse;
}

constexpr Bounds widened(const Bounds& bounds, float margin) {
    const Vec3 all{margin, margin, margin};
    return {bounds.mins - all, bounds.maxs + all};
}

constexpr void include(Bounds& bounds, const Bounds& other) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        bounds.mins[axis] = std::min(bounds.mins[axis], other.mins[axis]);
        bounds.maxs[axis] = std::max(bounds.maxs[axis], other.maxs[axis]);
    }
}

/// Touching counts, and so does a NaN.
constexpr bool touches(const Bounds& a, const Bounds& b) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (a.mins[axis] > b.maxs[axis] || a.maxs[axis] < b.mins[axis]) return false;
    }
    return true;
}

/// Marks the places where an engine computes in f64.
constexpr double f64(float value) {
    return static_cast<double>(value);
}

constexpr float f32(double value) {
    return static_cast<float>(value);
}

}  // namespace urtext
