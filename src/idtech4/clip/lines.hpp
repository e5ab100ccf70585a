// Lines in Plücker coordinates. One sum tells on which side two of them pass one another, and the engine
// decides by its sign whether a move goes through a polygon.
#pragma once

#include <array>

#include "urtext/core/geometry.hpp"

namespace urtext::idtech4::clip {

using Line = std::array<float, 6>;

inline Line line_through(const Vec3& a, const Vec3& b) {
    return {a[0] * b[1] - b[0] * a[1],
            a[0] * b[2] - b[0] * a[2],
            a[0] - b[0],
            a[1] * b[2] - b[1] * a[2],
            a[2] - b[2],
            b[1] - a[1]};
}

inline Line ray_from(const Vec3& a, const Vec3& d) {
    return {
        a[0] * d[1] - d[0] * a[1], a[0] * d[2] - d[0] * a[2], -d[0], a[1] * d[2] - d[1] * a[2], -d[2], d[1]};
}

/// The order of the two changes the rounding.
inline float passing(const Line& p, const Line& q) {
    return p[0] * q[4] + p[1] * q[5] + p[2] * q[3] + p[4] * q[0] + p[5] * q[1] + p[3] * q[2];
}

constexpr bool are_opposite(float a, float b) {
    return (a < 0 && b > 0) || (a > 0 && b < 0);
}

}  // namespace urtext::idtech4::clip
