// Small pieces of text. These are pure functions, which take any bytes on any thread.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace urtext {

/// `text` as it may be shown on a terminal: control characters and bytes that are not UTF-8 become \xNN.
std::string printable(std::string_view text);

/// The words between runs of ASCII white space. They point into `text`.
std::vector<std::string_view> split_words(std::string_view text);

/// The same, where commas part words too.
std::vector<std::string_view> split_list(std::string_view text);

/// The nearest f32 to a finite decimal number, whatever the locale. Empty unless all of `word` is one.
std::optional<float> parse_float(std::string_view word);

/// A decimal or 0x number with an optional sign. Empty unless all of `word` is one.
std::optional<std::int64_t> parse_integer(std::string_view word);

/// The same, for 32 bits that may be written signed or unsigned: -1, 4294967295 and 0xffffffff are equal.
std::optional<std::int32_t> parse_word(std::string_view word);

}  // namespace urtext
