#pragma once

#include <cmath>
#include <string_view>

namespace urtext {

/// As JavaScript, .NET and Java spell it, and as C and Python read it. Empty for a finite number.
inline std::string_view non_finite_name(double number) {
    if (std::isnan(number)) return "NaN";
    if (std::isfinite(number)) return {};
    return number > 0 ? "Infinity" : "-Infinity";
}

}  // namespace urtext
