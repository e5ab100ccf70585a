#include "factorio/noise/arithmetic.hpp"

#include <bit>

namespace urtext::factorio {
namespace {

constexpr double bits64(std::uint64_t bits) {
    return std::bit_cast<double>(bits);
}

constexpr double turns_per_radian = bits64(0x3FC45F306DC9C883);

// The order of its operations decides the last bits.
double cosine_of_turns(double turns) {
    constexpr double k1 = bits64(0x401921FB51BF1614);
    constexpr double k2 = bits64(0x4044ABBC02329376);
    constexpr double k3 = bits64(0x405466876B29F494);
    constexpr double k4 = bits64(0x405324687A27A35E);
    constexpr double k5 = bits64(0x4043D4243780214B);
    const double w = 0.25 - std::abs(turns - std::trunc(turns > 0 ? turns + 0.5 : turns - 0.5));
    const double w2 = w * w;
    const double w4 = w2 * w2;
    return w * (w4 * w4 * k5 + ((k1 - w2 * k2) + w4 * (k3 - w2 * k4)));
}

}  // namespace

double cosine(double angle) {
    return cosine_of_turns(angle * turns_per_radian);
}

double sine(double angle) {
    return cosine_of_turns(angle * turns_per_radian - 0.25);
}

float fast_log2(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    const auto mantissa = std::bit_cast<float>((bits & 0x7FFFFF) | 0x3F000000);
    return ((static_cast<float>(bits) * 0x1p-23f + log2_fit.bias) + mantissa * log2_fit.slope) +
           log2_fit.numerator / (mantissa + log2_fit.pole);
}

float fast_exp2(float power) {
    const float clipped = std::max(power, -126.0f);
    const float z = (clipped - std::trunc(clipped)) + (power < 0 ? 1.0f : 0.0f);
    const float sum =
        ((clipped + exp2_fit.bias) + exp2_fit.numerator / (exp2_fit.pole - z)) + z * exp2_fit.slope;
    return std::bit_cast<float>(truncate_to_int(sum * 0x1p23f));
}

float varying_power(float base, float exponent) {
    if (exponent == 0.5f) return std::sqrt(base);
    const std::int32_t whole = truncate_to_int(exponent);
    if (whole == INT32_MIN || static_cast<float>(whole) != exponent)
        return fast_exp2(exponent * fast_log2(base));
    float product = 1;
    for (std::int32_t bits = std::abs(whole); bits != 0; bits >>= 1, base *= base) {
        if ((bits & 1) != 0) product *= base;
    }
    return whole < 0 ? 1 / product : product;
}

}  // namespace urtext::factorio
