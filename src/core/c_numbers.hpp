// Numbers as the C library reads them from the start of a text, which is how engines read their settings.
#pragma once

#include <cstdint>
#include <string_view>

namespace urtext {

/// strtod in the C locale: 0 if `text` starts with no number. Removes from `text` what it read.
double take_double(std::string_view& text);

inline double leading_double(std::string_view text) {
    return take_double(text);
}

/// atoi, as on 64-bit Linux.
std::int32_t leading_integer(std::string_view text);

}  // namespace urtext
