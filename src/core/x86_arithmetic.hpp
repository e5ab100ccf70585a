// Where processors disagree, these give what the engines get on x86.
#pragma once

#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>

#include "urtext/core/geometry.hpp"

namespace urtext {

/// Toward zero. NaN and whatever does not fit give the least integer.
inline std::int32_t truncate_to_int(float value) {
    return std::abs(value) < 0x1p31f ? static_cast<std::int32_t>(value) : INT32_MIN;
}

/// What an invalid operation such as 0 / 0 gives. It is negative, and Arm's is positive.
constexpr float x86_default_nan = std::bit_cast<float>(0xffc00000);

/// `result`, which was computed from the operands. A NaN becomes the first NaN among them, made quiet, or
/// else the default one.
float with_x86_nan(float result, std::same_as<float> auto... operands) {
    if (!std::isnan(result)) [[likely]]
        return result;
    constexpr std::uint32_t quiet = 0x00400000;
    float chosen = x86_default_nan;
    static_cast<void>(((std::isnan(operands) && (chosen = operands, true)) || ...));
    return std::bit_cast<float>(std::bit_cast<std::uint32_t>(chosen) | quiet);
}

/// The same, axis by axis.
inline Vec3 with_x86_nan(const Vec3& result, const Vec3& a, const Vec3& b) {
    return {with_x86_nan(result[0], a[0], b[0]), with_x86_nan(result[1], a[1], b[1]),
            with_x86_nan(result[2], a[2], b[2])};
}

}  // namespace urtext
