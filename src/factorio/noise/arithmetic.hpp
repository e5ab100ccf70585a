// The game's own generator, cosine, logarithm and power. The C library's give other bits.
#pragma once

#include <algorithm>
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

double cosine(float angle);
double sine(float angle);
float fast_log2(float value);
float fast_exp2(float power);

/// `base ^ exponent` where one of them varies by position.
float varying_power(float base, float exponent);

}  // namespace urtext::factorio
