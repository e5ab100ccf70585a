// The engine's own arithmetic. The order of operations is part of each result.
#pragma once

#include <bit>
#include <cstdint>
#include <numbers>

#include "core/vector_math.hpp"
#include "urtext/idtech4/geometry.hpp"

namespace urtext::idtech4 {

constexpr float pi = std::numbers::pi_v<float>;
constexpr float radians_per_degree = pi / 180;

/// The first eight bits of the mantissa of 1 / sqrt(x), by nine bits of x.
inline constexpr std::array<std::uint8_t, 512> root_guesses = [] {
    std::array<std::uint8_t, 512> guesses{};
    for (std::uint32_t i = 0; i < guesses.size(); ++i) {
        const double x = f64(std::bit_cast<float>(126U << 23 | i << 15));
        double root = 1;
        for (int step = 0; step < 10; ++step) root *= 1.5 - root * root * x / 2;
        guesses[i] = static_cast<std::uint8_t>((std::bit_cast<std::uint32_t>(f32(root)) + 8192) >> 15);
    }
    guesses[256] = 255;
    return guesses;
}();

/// The engine's 1 / sqrt(x): a guess from a table and two Newton steps. It is finite for 0.
inline float inverse_sqrt(float x) {
    const auto bits = std::bit_cast<std::uint32_t>(x);
    const std::uint32_t exponent = (380 - ((bits >> 23) & 255)) >> 1;
    const double half = f64(x * 0.5f);
    double root =
        f64(std::bit_cast<float>(exponent << 23 | std::uint32_t{root_guesses[(bits >> 15) & 511]} << 15));
    for (int step = 0; step < 2; ++step) root = root * (1.5 - root * root * half);
    return f32(root);
}

inline float square_root(float x) {
    return x * inverse_sqrt(x);
}

inline float nearest_whole(float x) {
    return std::floor(x + 0.5f);
}

constexpr float squared(const Vec3& vector) {
    return dot(vector, vector);
}

/// By square_root(), and so not always as length() rounds.
inline float magnitude(const Vec3& vector) {
    return square_root(squared(vector));
}

inline Vec3 normalised(const Vec3& vector) {
    return vector * inverse_sqrt(squared(vector));
}

/// Two directions at right angles to a unit vector and to one another. The first is horizontal.
inline std::array<Vec3, 2> perpendiculars(const Vec3& v) {
    const float across = v[0] * v[0] + v[1] * v[1];
    const float scale = inverse_sqrt(across);
    const Vec3 left = across == 0 ? Vec3{1, 0, 0} : Vec3{-v[1] * scale, v[0] * scale, 0};
    return {left, cross(left, v)};
}

constexpr Vec3 turned(const Vec3& v, const Axis& axis) {
    return axis[0] * v[0] + axis[1] * v[1] + axis[2] * v[2];
}

constexpr Axis product(const Axis& first, const Axis& second) {
    return {turned(first[0], second), turned(first[1], second), turned(first[2], second)};
}

constexpr Axis transposed(const Axis& m) {
    return {{{m[0][0], m[1][0], m[2][0]}, {m[0][1], m[1][1], m[2][1]}, {m[0][2], m[1][2], m[2][2]}}};
}

/// An angle in degrees, with the sine and cosine of its half.
class Turn {
public:
    explicit Turn(float angle);

    /// Clockwise, as seen from where `axis` points.
    Axis about(const Vec3& axis) const;
    float half_tangent() const { return f32(sine_ / cosine_); }
    Turn reversed() const;

    float degrees;

private:
    double sine_ = 0, cosine_ = 1;
};

/// Makes a normal that is axial in all but rounding exactly so.
Vec3 snapped_to_axis(Vec3 normal);

/// The directions on a brush side that its texture matrix acts on.
std::array<Vec3, 2> texture_axes(Vec3 normal);

/// Truncates towards zero, and 0 if no int32 holds it.
constexpr std::int32_t truncated(float value) {
    return value > -0x1p31f && value < 0x1p31f ? static_cast<std::int32_t>(value) : 0;
}

}  // namespace urtext::idtech4
