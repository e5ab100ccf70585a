#include <bit>
#include <cstdint>
#include <numbers>
#include <utility>

#include "core/portable_math.hpp"
#include "core/wide_number.hpp"

namespace urtext::math {
namespace {

constexpr Wide right_angle{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};

/// An angle as whole right angles, modulo 4, and a rest of at most half of one.
struct ReducedAngle {
    std::uint32_t quadrant;
    Wide rest;
};

/// Payne and Hanek's way: multiply by only those bits of 2 / pi that give neither whole turns nor too little.
ReducedAngle reduced_exactly(double angle) {
    static constexpr std::array<std::uint32_t, 37> two_over_pi{
        0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab, 0xdebbc561,
        0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c, 0xfe1deb1c, 0xb129a73e, 0xe88235f5, 0x2ebb4484,
        0xe99c7026, 0xb45f7e41, 0x3991d639, 0x835339f4, 0x9c845f8b, 0xbdf9283b, 0x1ff897ff, 0xde05980f,
        0xef2f118b, 0x5a0a6d1f, 0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d, 0x7527bac7, 0xebe5f17b,
        0x3d0739f7, 0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046};
    constexpr std::uint64_t word = 0xffffffff;
    const auto bits = std::bit_cast<std::uint64_t>(angle);
    const std::uint64_t mantissa = (bits & 0xfffffffffffff) | 0x10000000000000;
    const int exponent = static_cast<int>(bits >> 52) - 1075;
    // The angle in base 2^32, lowest digit first. That one is worth 2^32 to the power of `place`.
    const int place = exponent >> 5;
    const int shift = exponent & 31;
    const std::array digits{mantissa << shift & word, mantissa >> (32 - shift) & word,
                            mantissa >> 32 >> (32 - shift)};

    std::array<std::uint64_t, 6> product{};  // Its units, and five digits after the point.
    std::uint64_t carry = 0;
    for (int column = 5; column >= 0; --column) {
        std::uint64_t sum = std::exchange(carry, 0);
        for (int digit = 0; digit < 3; ++digit) {
            const int index = column + digit + place - 1;
            const std::uint64_t term = index < 0 ? 0 : digits[digit] * two_over_pi[index];
            sum += term & word;
            carry += term >> 32;
        }
        product[column] = sum & word;
        carry += sum >> 32;
    }

    const bool rounds_up = product[1] >> 31 != 0;
    Wide fraction;
    double weight = rounds_up ? -1 : 1;
    for (std::size_t column = 1; column < product.size(); ++column) {
        weight *= 0x1p-32;
        fraction = fraction + Wide{weight * static_cast<double>(product[column] ^ (rounds_up ? word : 0))};
    }
    return {static_cast<std::uint32_t>(product[0]) + (rounds_up ? 1 : 0), fraction * right_angle};
}

/// `angle` is finite and not negative.
ReducedAngle reduced(double angle) {
    if (angle <= right_angle.high / 2) return {0, {angle}};
    if (angle < 0x1p20) {
        // Cody and Waite's way: the first two parts of the right angle are so short that their multiples are
        // exact.
        const double count = nearest_whole(angle * (2 * std::numbers::inv_pi));
        const Wide rest = exact_sum(angle - count * 0x1.921fb544p+0, -count * 0x1.0b4611a6p-34);
        if (std::abs(rest.high) > 0x1p-32)
            return {static_cast<std::uint32_t>(count),
                    ordered_sum(rest.high, rest.low - count * 0x1.3198a2e037073p-69)};
    }
    return reduced_exactly(angle);
}

double sine_near_zero(Wide angle) {
    static constexpr Series<8> tail([](int i) { return (i % 2 == 0 ? -1 : 1) / factorial(2 * i + 3); });
    const double square = angle.high * angle.high;
    return angle.high + (angle.high * square * tail(square) + angle.low * (1 - square / 2));
}

double cosine_near_zero(Wide angle) {
    static constexpr Series<8> tail([](int i) { return (i % 2 == 0 ? 1 : -1) / factorial(2 * i + 4); });
    const double square = angle.high * angle.high;
    const Wide start = ordered_sum(1, -square / 2);
    return start.high + (start.low + (square * square * tail(square) - angle.high * angle.low));
}

/// Of the magnitude of `angle`, plus so many right angles.
double sine_beyond(double angle, std::uint32_t right_angles) {
    const auto [quadrant, rest] = reduced(std::abs(angle));
    const std::uint32_t total = quadrant + right_angles;
    const double value = total % 2 == 0 ? sine_near_zero(rest) : cosine_near_zero(rest);
    return total % 4 < 2 ? value : -value;
}

/// Of a slope from 0 to 1.
Wide arctangent(double rise, double run) {
    static constexpr std::array<Wide, 9> of_eighths{{{0, 0},
                                                     {0x1.fd5ba9aac2f6ep-4, -0x1.cd37686760c17p-59},
                                                     {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
                                                     {0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56},
                                                     {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
                                                     {0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58},
                                                     {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
                                                     {0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56},
                                                     {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55}}};
    static constexpr Series<8> tail([](int i) { return (i % 2 == 0 ? -1.0 : 1.0) / (2 * i + 3); });
    const double slope = rise / run;
    if (slope < 0x1p-40) return {slope};
    if (run > 0x1p500 || run < 0x1p-500) {
        const double scale = run > 1 ? 0x1p-600 : 0x1p600;
        rise *= scale;
        run *= scale;
    }
    // What is left of the slope after turning back by the nearest angle of the table.
    const double eighths = nearest_whole(8 * slope);
    const Wide rest =
        (Wide{rise} - exact_product(eighths / 8, run)) / (Wide{run} + exact_product(eighths / 8, rise));
    const double square = rest.high * rest.high;
    return of_eighths[static_cast<std::size_t>(eighths)] +
           Wide{rest.high, rest.low + rest.high * square * tail(square)};
}

/// The other side of a right triangle whose hypotenuse is 1.
double other_side(double side) {
    return std::abs(side) <= 1 ? std::sqrt((1 - side) * (1 + side)) : invalid;
}

}  // namespace

double sin(double angle) {
    if (!std::isfinite(angle)) return std::isnan(angle) ? angle : invalid;
    return sine_beyond(angle, std::signbit(angle) ? 2 : 0);
}

double cos(double angle) {
    if (!std::isfinite(angle)) return std::isnan(angle) ? angle : invalid;
    return sine_beyond(angle, 1);
}

double asin(double sine) {
    return std::isnan(sine) ? sine : atan2(sine, other_side(sine));
}

double acos(double cosine) {
    return std::isnan(cosine) ? cosine : atan2(other_side(cosine), cosine);
}

double atan2(double y, double x) {
    if (std::isnan(x) || std::isnan(y)) return std::isnan(x) ? x : y;
    double up = std::abs(y);
    double across = std::abs(x);
    if (std::isinf(up) || std::isinf(across)) {
        up = std::isinf(up) ? 1 : 0;
        across = std::isinf(across) ? 1 : 0;
    }
    Wide angle;
    if (up != 0) angle = up > across ? right_angle - arctangent(across, up) : arctangent(up, across);
    if (std::signbit(x)) angle = Wide{2 * right_angle.high, 2 * right_angle.low} - angle;
    return std::copysign(angle.high, y);
}

}  // namespace urtext::math
