// Where engines and processors disagree, these give what IEEE arithmetic on x86 does, on any processor.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

namespace urtext::quake3 {

/// Toward zero. NaN and whatever does not fit give the least integer.
inline std::int32_t truncate_to_int(float value) {
    return std::abs(value) < 0x1p31f ? static_cast<std::int32_t>(value) : INT32_MIN;
}

/// The bits of `result`, an operation's on a and b. A NaN becomes the first NaN operand, made quiet, or else
/// x86's default NaN, which is negative.
inline std::uint32_t float_result(float result, std::uint32_t a, std::uint32_t b) {
    if (!std::isnan(result)) [[likely]]
        return std::bit_cast<std::uint32_t>(result);
    constexpr std::uint32_t quiet = 0x00400000;
    if (std::isnan(std::bit_cast<float>(a))) return a | quiet;
    return std::isnan(std::bit_cast<float>(b)) ? b | quiet : 0xffc00000;
}

}  // namespace urtext::quake3
