#include "urtext/core/text.hpp"

#include <charconv>
#include <cmath>
#include <limits>
#include <memory>

#include <fmt/core.h>

#include "core/ascii.hpp"
#include "core/utf8.hpp"

namespace urtext {
namespace {

bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

bool is_control(std::string_view character) {
    const auto lead = static_cast<unsigned char>(character[0]);
    return lead < 0x20 || lead == 0x7f || (lead == 0xc2 && static_cast<unsigned char>(character[1]) < 0xa0);
}

template <class T, class... Format>
std::optional<T> parse_whole(std::string_view word, Format... format) {
    T value{};
    const char* end = std::to_address(word.end());
    const auto [stop, error] = std::from_chars(std::to_address(word.begin()), end, value, format...);
    return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

}  // namespace

std::string printable(std::string_view text) {
    std::string shown;
    shown.reserve(text.size());
    while (!text.empty()) {
        std::size_t length = utf8_length(text);
        if (length == 0 || is_control(text)) {
            shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
            length = 1;
        } else {
            shown += text.substr(0, length);
        }
        text.remove_prefix(length);
    }
    return shown;
}

std::vector<std::string_view> split_words(std::string_view text) {
    std::vector<std::string_view> words;
    for (std::size_t start = 0; start < text.size(); ++start) {
        if (is_space(text[start])) continue;
        std::size_t end = start;
        while (end < text.size() && !is_space(text[end])) ++end;
        words.push_back(text.substr(start, end - start));
        start = end;
    }
    return words;
}

std::optional<float> parse_float(std::string_view word) {
    if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
    if (const auto value = parse_whole<float>(word)) return std::isfinite(*value) ? value : std::nullopt;
    // from_chars calls a number out of range when it merely rounds to zero.
    const auto tiny = parse_whole<double>(word);
    return tiny && std::abs(*tiny) < 1 ? std::optional(static_cast<float>(*tiny)) : std::nullopt;
}

std::optional<std::int64_t> parse_integer(std::string_view word) {
    const bool negative = word.starts_with('-');
    if (negative || word.starts_with('+')) word.remove_prefix(1);
    const bool hex = starts_without_case(word, "0x");
    const auto magnitude = parse_whole<std::uint64_t>(word.substr(hex ? 2 : 0), hex ? 16 : 10);
    if (!magnitude || *magnitude > std::numeric_limits<std::int64_t>::max()) return std::nullopt;
    const auto value = static_cast<std::int64_t>(*magnitude);
    return negative ? -value : value;
}

std::optional<std::int32_t> parse_word(std::string_view word) {
    const auto value = parse_integer(word);
    if (!value || *value < std::numeric_limits<std::int32_t>::min() ||
        *value > std::numeric_limits<std::uint32_t>::max()) {
        return std::nullopt;
    }
    return static_cast<std::int32_t>(*value);
}

}  // namespace urtext
