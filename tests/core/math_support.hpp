#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <string>

#include "core/portable_math.hpp"

namespace urtext::testing {

using MathFunction = double (*)(double, double);

inline const std::map<std::string, MathFunction> portable_functions{
    {"sin", [](double a, double) { return math::sin(a); }},
    {"cos", [](double a, double) { return math::cos(a); }},
    {"asin", [](double a, double) { return math::asin(a); }},
    {"acos", [](double a, double) { return math::acos(a); }},
    {"atan2", [](double a, double b) { return math::atan2(a, b); }},
    {"log2", [](double a, double) { return math::log2(a); }},
    {"exp2", [](double a, double) { return math::exp2(a); }},
    {"pow", [](double a, double b) { return math::pow(a, b); }}};

inline std::uint32_t rounded_bits(double value) {
    return std::bit_cast<std::uint32_t>(f32(value));
}

/// In units of the last place.
inline std::uint64_t steps_between(double a, double b) {
    const auto [low, high] = std::minmax({std::bit_cast<std::uint64_t>(a), std::bit_cast<std::uint64_t>(b)});
    return high - low;
}

}  // namespace urtext::testing
