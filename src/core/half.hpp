#pragma once

#include <cmath>
#include <cstdint>

namespace urtext {

/// An IEEE 754 number of 16 bits.
inline float from_half(std::uint16_t bits) {
    const int exponent = bits >> 10 & 31;
    const int mantissa = bits & 1023;
    float magnitude = std::ldexp(static_cast<float>(mantissa + (exponent > 0 ? 1024 : 0)),
                                 (exponent > 0 ? exponent : 1) - 25);
    if (exponent == 31) magnitude = mantissa == 0 ? INFINITY : NAN;
    return bits >> 15 != 0 ? -magnitude : magnitude;
}

}  // namespace urtext
