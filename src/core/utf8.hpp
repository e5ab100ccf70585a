// Text in no known encoding is read as UTF-8, and each byte that is not part of a valid character as Latin-1.
#pragma once

#include <string>
#include <string_view>

namespace urtext {

/// Removes the first character from `text`, which must not be empty.
char32_t take_character(std::string_view& text);

bool is_utf8(std::string_view text);
std::string to_utf8(std::string_view text);

}  // namespace urtext
