#include "core/c_numbers.hpp"

#include <bit>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include <fast_float/fast_float.h>

#include "core/ascii.hpp"
#include "urtext/core/text.hpp"

namespace urtext {
namespace {

/// Out of range, the nearest is an infinity or a zero. Only newer versions of fast_float report that.
template <class T>
std::optional<T> take_nearest(std::string_view& text) {
    T value = 0;
    const auto [stop, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc::invalid_argument) return std::nullopt;
    text.remove_prefix(stop - text.data());
    return value;
}

std::string_view without_plus(std::string_view text) {
    return text.substr(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
}

/// The double nearest to `digits`, in hex, times 2 to the `exponent`.
double nearest_to_hex(std::string_view digits, std::int64_t exponent) {
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
    const std::string_view leading = digits.substr(0, 15);
    std::uint64_t bits = 0;
    std::from_chars(leading.data(), leading.data() + leading.size(), bits, 16);
    // Of the other digits it only matters whether any is not zero.
    bits = bits << 1 | (digits.find_first_not_of('0', leading.size()) == std::string_view::npos ? 0 : 1);
    exponent += 4 * (std::ssize(digits) - std::ssize(leading)) - 1;

    // Round here, to even, so that the scaling is exact even where the result is subnormal.
    const std::int64_t excess =
        std::max<std::int64_t>(static_cast<int>(std::bit_width(bits)) - 53, -1074 - exponent);
    if (excess > 61) return 0;
    if (excess > 0) {
        bits = (bits + (std::uint64_t{1} << (excess - 1)) - 1 + (bits >> excess & 1)) >> excess;
        exponent += excess;
    }
    return std::ldexp(static_cast<double>(bits), static_cast<int>(std::min<std::int64_t>(exponent, 1024)));
}

/// fast_float reads no hex, and neither does every C library's strtod.
std::optional<double> take_hex(std::string_view& text) {
    const std::size_t first = text.starts_with('-') ? 3 : 2;
    if (text.size() <= first || text[first - 2] != '0' || to_lower(text[first - 1]) != 'x')
        return std::nullopt;
    const auto digits_at = [&](std::size_t start) {
        return text.substr(start, text.find_first_not_of("0123456789abcdefABCDEF", start) - start);
    };
    const std::string_view whole = digits_at(first);
    std::size_t end = first + whole.size();
    const std::string_view fraction = text.substr(end).starts_with('.') ? digits_at(++end) : "";
    if (whole.empty() && fraction.empty()) return std::nullopt;

    const std::string rest(text.substr(end + fraction.size()));
    char* stop = nullptr;
    const bool has_p = to_lower(rest[0]) == 'p' && !is_white_space(rest[1]);
    const long long exponent =
        has_p ? std::clamp(std::strtoll(&rest[1], &stop, 10), -(1LL << 60), 1LL << 60) : 0;
    const double magnitude =
        nearest_to_hex(std::string(whole).append(fraction), exponent - 4 * std::ssize(fraction));
    text.remove_prefix(end + fraction.size() + (has_p && stop != &rest[1] ? stop - rest.data() : 0));
    return first == 3 ? -magnitude : magnitude;
}

}  // namespace

std::optional<double> take_decimal(std::string_view& text) {
    std::string_view rest = text;
    const std::optional<double> value = take_nearest<double>(rest);
    const std::string_view word = text.substr(0, text.size() - rest.size());
    if (value && (*value == 0 || std::isinf(*value)) &&
        word.find_first_of("123456789") < word.find_first_of("eE"))
        return std::nullopt;
    text = rest;
    return value;
}

std::optional<double> parse_double(std::string_view word) {
    word = without_plus(word);
    const std::optional<double> value = take_decimal(word);
    return word.empty() ? value : std::nullopt;
}

std::optional<float> parse_float(std::string_view word) {
    std::string_view rest = without_plus(word);
    const std::optional<float> value = take_nearest<float>(rest);
    return value && rest.empty() && std::isfinite(*value) && (*value != 0 || parse_double(word))
               ? value
               : std::nullopt;
}

double take_double(std::string_view& text) {
    std::string_view rest = without_plus({std::ranges::find_if_not(text, is_white_space), text.end()});
    std::optional<double> value = take_hex(rest);
    if (!value) value = take_nearest<double>(rest);
    if (value) text = rest;
    return value.value_or(0);
}

std::int32_t leading_integer(std::string_view text) {
    return static_cast<std::int32_t>(std::strtoll(std::string(text).c_str(), nullptr, 10));
}

}  // namespace urtext
