// The game's own generator, cosine, logarithm and power. The C library's give other bits.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "core/vector_math.hpp"
#include "core/x86_arithmetic.hpp"

namespace urtext::factorio {

/// L'Ecuyer's taus88, seeded as the game does.
class Random {
public:
    explicit Random(std::uint32_t word) : a_(std::max(word, 341U)), b_(a_), c_(a_) {}

    /// The seed for a chunk, a region or a batch's first position.
    static std::uint32_t word_at(std::int32_t x, std::int32_t y) {
        return 0x3FBE2C + 7919 * static_cast<std::uint32_t>(x) + 7907 * static_cast<std::uint32_t>(y);
    }

    std::uint32_t draw() {
        a_ = ((a_ & ~1U) << 12) ^ (((a_ << 13) ^ a_) >> 19);
        b_ = ((b_ & ~7U) << 4) ^ (((b_ << 2) ^ b_) >> 25);
        c_ = ((c_ & ~15U) << 17) ^ (((c_ << 3) ^ c_) >> 11);
        return a_ ^ b_ ^ c_;
    }

    /// From 0 to just under 1.
    double fraction() { return draw() * 0x1p-32; }

private:
    std::uint32_t a_, b_, c_;
};

/// Toward zero, to the 1/256 of a tile in which the game keeps positions.
inline float cut_position(double tiles) {
    return f32(std::trunc(tiles * 256) / 256) + 0.0f;
}

/// The game's polynomial, which is off by up to 1e-8.
double cosine(double angle);
double sine(double angle);

/// The terms of a curve that the game has fitted to one octave of the logarithm or the power of two.
struct RationalFit {
    float bias, slope, numerator, pole;
};

constexpr auto log2_fit =
    std::bit_cast<RationalFit>(std::array{0xC2F87377U, 0xBFBFBF75U, 0xBFDCE9A3U, 0x3EB444F9U});
constexpr auto exp2_fit =
    std::bit_cast<RationalFit>(std::array{0x42F28C51U, 0xBFBEBC8DU, 0x41DDD2FEU, 0x409AF5F8U});

float fast_log2(float value);
float fast_exp2(float power);

inline float fast_cube_root(float value) {
    return fast_exp2(fast_log2(value) * (1.0f / 3));
}

/// `base ^ exponent` where one of them varies by position.
float varying_power(float base, float exponent);

}  // namespace urtext::factorio
