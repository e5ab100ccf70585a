#pragma once

#include <array>

#include "core/vector_math.hpp"

namespace urtext::quake3 {

/// The axes that angles stand for: forward, left and up.
struct Frame {
    /// Pitch, yaw and roll, in degrees.
    explicit Frame(const Vec3& angles);

    Vec3 to_local(const Vec3& v) const { return {dot(rows[0], v), dot(rows[1], v), dot(rows[2], v)}; }
    Vec3 to_world(const Vec3& v) const { return rows[0] * v[0] + rows[1] * v[1] + rows[2] * v[2]; }

    std::array<Vec3, 3> rows{};
};

}  // namespace urtext::quake3
