// Text that people type or save, as opposed to a game's own files.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/limits.hpp"

namespace urtext {

struct Line {
    std::uint64_t number = 0;
    std::string_view text;  ///< Without its line break.
};

/// By its byte-order mark. Windows PowerShell writes such text for `>`.
bool is_utf16(std::string_view text);
void refuse_utf16(std::string_view text, std::uint64_t line = 1);

/// Splits at LF, CRLF or a lone CR, and drops a byte-order mark at the start of a line, where joining files
/// leaves them. Fails on UTF-16 and on an overlong line.
std::vector<Line> split_lines(std::string_view text, std::uint64_t first_number = 1,
                              std::size_t longest = limits::line_bytes);

/// Nothing unless `digits` are pairs of hex digits.
std::optional<std::vector<std::uint8_t>> bytes_of_hex(std::string_view digits);

/// `word` in quotes, cut short if it is long, for a message.
std::string quote(std::string_view word, std::size_t longest = 48);

}  // namespace urtext
