// What the functions of portable_math.hpp are built from.
#pragma once

#include <array>
#include <cstddef>

#include "core/vector_math.hpp"
#include "core/x86_arithmetic.hpp"

namespace urtext::math {

constexpr double invalid = f64(x86_default_nan);

/// A number of about 104 bits, as Dekker keeps it: the nearest double, and what that leaves.
struct Wide {
    double high = 0;
    double low = 0;
};

/// The exact sum, if `larger` is at least as large in magnitude.
constexpr Wide ordered_sum(double larger, double smaller) {
    const double sum = larger + smaller;
    return {sum, smaller - (sum - larger)};
}

constexpr Wide exact_sum(double a, double b) {
    const double sum = a + b;
    const double of_b = sum - a;
    return {sum, (a - (sum - of_b)) + (b - of_b)};
}

/// Neither factor may be near the ends of a double's range.
constexpr Wide exact_product(double a, double b) {
    const auto halves = [](double whole) {
        const double scaled = whole * (0x1p27 + 1);
        const double high = scaled - (scaled - whole);
        return Wide{high, whole - high};
    };
    const Wide x = halves(a);
    const Wide y = halves(b);
    const double product = a * b;
    return {product, ((x.high * y.high - product) + x.high * y.low + x.low * y.high) + x.low * y.low};
}

constexpr Wide operator+(Wide a, Wide b) {
    const Wide sum = exact_sum(a.high, b.high);
    return ordered_sum(sum.high, sum.low + (a.low + b.low));
}

constexpr Wide operator-(Wide a, Wide b) {
    return a + Wide{-b.high, -b.low};
}

constexpr Wide operator*(Wide a, Wide b) {
    const Wide product = exact_product(a.high, b.high);
    return ordered_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

constexpr Wide operator/(Wide a, Wide b) {
    const double quotient = a.high / b.high;
    const Wide back = exact_product(quotient, b.high);
    return ordered_sum(quotient, (((a.high - back.high) - back.low) + (a.low - quotient * b.low)) / b.high);
}

/// Ties go to even. The magnitude must be below 2^51.
constexpr double nearest_whole(double value) {
    return (value + 0x1.8p52) - 0x1.8p52;
}

constexpr double factorial(int number) {
    return number <= 1 ? 1 : number * factorial(number - 1);
}

/// The first terms of a power series.
template <std::size_t Count>
class Series {
public:
    static_assert(Count % 2 == 0);

    /// `coefficient(i)` is that of the ith power.
    explicit constexpr Series(double (*coefficient)(int)) {
        for (std::size_t i = 0; i < Count; ++i) coefficients_[i] = coefficient(static_cast<int>(i));
    }

    /// Even and odd terms are summed apart, so that the processor can work on both at once.
    constexpr double operator()(double x) const {
        const double square = x * x;
        double even = coefficients_[Count - 2];
        double odd = coefficients_[Count - 1];
        for (std::size_t i = Count - 2; i > 0; i -= 2) {
            even = even * square + coefficients_[i - 2];
            odd = odd * square + coefficients_[i - 1];
        }
        return even + x * odd;
    }

private:
    std::array<double, Count> coefficients_{};
};

}  // namespace urtext::math
