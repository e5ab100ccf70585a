#include "report/numbers.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/ascii.hpp"
#include "core/c_numbers.hpp"
#include "urtext/core/text.hpp"

namespace urtext {
namespace {

bool is_integer(std::string_view word) {
    return word.find_first_not_of("-0123456789") == std::string_view::npos;
}

/// Whether `word` is `value` rounded to some number of digits, as it is if a float was printed.
bool has_digits_of(float value, std::string_view word) {
    const std::string_view mantissa = word.substr(0, word.find_first_of("eE"));
    const std::size_t first = mantissa.find_first_of("123456789");
    if (first == std::string_view::npos) return true;
    const auto digits = std::ranges::count_if(
        mantissa.substr(first, mantissa.find_last_of("123456789") + 1 - first), is_digit);
    constexpr std::ptrdiff_t digits_of_a_double = 17;
    return parse_double(fmt::format("{:.{}g}", value, std::min(digits, digits_of_a_double))) ==
           parse_double(word);
}

}  // namespace

bool are_equal_numbers(std::string_view first, std::string_view second, Closeness closeness) {
    if (first == second) return true;
    const std::optional<double> wide_a = parse_double(first);
    const std::optional<double> wide_b = parse_double(second);
    if (!wide_a || !wide_b) return false;
    if (std::isnan(*wide_a) && std::isnan(*wide_b)) return true;
    if (closeness == Closeness::same_double) return *wide_a == *wide_b;
    if (closeness == Closeness::same_float && is_integer(first) && is_integer(second))
        return *wide_a == 0 && *wide_b == 0;
    if (*wide_a == *wide_b) return true;

    const std::optional<float> a = parse_float(first);
    const std::optional<float> b = parse_float(second);
    if (!a || !b) return false;
    if (closeness == Closeness::within_tolerance)
        return std::abs(*a - *b) <= std::max(2e-7f, 2e-6f * std::max(std::abs(*a), std::abs(*b)));
    return *a == *b && (has_digits_of(*a, first) || has_digits_of(*b, second));
}

}  // namespace urtext
