#pragma once

#include <cstdint>

#include "urtext/core/geometry.hpp"

namespace urtext::idtech4 {

/// The engine's 1 / sqrt(x): a guess from a table and two Newton steps. It is finite for 0.
float inverse_sqrt(float x);

/// Normalises with inverse_sqrt().
Vec3 normalised(const Vec3& vector);

/// Makes a normal that is axial in all but rounding exactly so.
Vec3 snapped_to_axis(Vec3 normal);

/// The directions on a brush side that its texture matrix acts on.
std::array<Vec3, 2> texture_axes(Vec3 normal);

/// Truncates towards zero, and 0 if no int32 holds it.
constexpr std::int32_t truncated(float value) {
    return value > -0x1p31f && value < 0x1p31f ? static_cast<std::int32_t>(value) : 0;
}

}  // namespace urtext::idtech4
