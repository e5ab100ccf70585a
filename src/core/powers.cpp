#include <numbers>

#include "core/portable_math.hpp"
#include "core/wide_number.hpp"

namespace urtext::math {
namespace {

constexpr Wide log2_of_e{std::numbers::log2e, 0x1.777d0ffda0d24p-56};
constexpr Wide log_of_2{std::numbers::ln2, 0x1.abc9e3b39803fp-56};

/// `value` is positive and finite.
Wide wide_log2(double value) {
    constexpr Wide two_thirds = Wide{2} / Wide{3};
    static constexpr Series<12> tail([](int i) { return 2.0 / (2 * i + 5); });
    int exponent = 0;
    double mantissa = std::frexp(value, &exponent);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --exponent;
    }
    // The natural logarithm is twice the inverse hyperbolic tangent of this.
    const Wide ratio = Wide{mantissa - 1} / exact_sum(mantissa, 1);
    const Wide square = ratio * ratio;
    const Wide series = Wide{2} + square * (two_thirds + Wide{square.high * tail(square.high)});
    return Wide{static_cast<double>(exponent)} + ratio * log2_of_e * series;
}

double wide_exp2(Wide exponent) {
    static constexpr Series<12> tail([](int i) { return 1 / factorial(i + 3); });
    if (std::abs(exponent.high) > 1100) return exponent.high > 0 ? HUGE_VAL : 0;
    const double whole = nearest_whole(exponent.high);
    const Wide rest = exact_sum(exponent.high - whole, exponent.low) * log_of_2;
    const Wide power = Wide{1} + (rest + rest * rest * ordered_sum(0.5, rest.high * tail(rest.high)));
    return std::ldexp(power.high, static_cast<int>(whole));
}

/// Neither is a NaN, and `exponent` is not 0.
double power_of_magnitude(double base, double exponent) {
    if (base == 1) return 1;
    if (base == 0 || std::isinf(base) || std::abs(exponent) > 0x1p70)
        return (base > 1) == (exponent > 0) ? HUGE_VAL : 0;
    return wide_exp2(wide_log2(base) * Wide{exponent});
}

}  // namespace

double log2(double value) {
    if (value < 0) return invalid;
    if (value == 0) return -HUGE_VAL;
    return std::isfinite(value) ? wide_log2(value).high : value;
}

double log(double value) {
    return value > 0 && std::isfinite(value) ? (wide_log2(value) * log_of_2).high : log2(value);
}

double log10(double value) {
    return value > 0 && std::isfinite(value) ? (wide_log2(value) / wide_log2(10)).high : log2(value);
}

double exp(double exponent) {
    return std::abs(exponent) < 2000 ? wide_exp2(Wide{exponent} * log2_of_e) : exp2(exponent);
}

double exp2(double exponent) {
    return std::isnan(exponent) ? exponent : wide_exp2({exponent});
}

double pow(double base, double exponent) {
    if (base == 1 || exponent == 0) return 1;
    if (std::isnan(base) || std::isnan(exponent)) return std::isnan(base) ? base : exponent;
    const bool is_whole = std::trunc(exponent) == exponent;
    if (base < 0 && std::isfinite(base) && !is_whole) return invalid;
    const bool is_odd = is_whole && std::trunc(exponent / 2) != exponent / 2;
    const double magnitude = power_of_magnitude(std::abs(base), exponent);
    return is_odd ? std::copysign(magnitude, base) : magnitude;
}

}  // namespace urtext::math
