// Numbers as the C library reads them, which is how engines read their settings. No locale matters.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace urtext {

/// std::from_chars, which some standard libraries lack for doubles: removes a decimal number, "inf" or "nan"
/// from the start of `text`. Empty if there is none, or if it is out of a double's range.
std::optional<double> take_decimal(std::string_view& text);

/// The same for a whole word, which may also have a plus sign.
std::optional<double> parse_double(std::string_view word);

/// strtod: 0 if `text` starts with no number. Removes from `text` what it read.
double take_double(std::string_view& text);

inline double leading_double(std::string_view text) {
    return take_double(text);
}

/// atoi, as on 64-bit Linux.
std::int32_t leading_integer(std::string_view text);

}  // namespace urtext
