#include "urtext/core/text.hpp"

#include <charconv>

#include <fmt/format.h>
#include <utf8/unchecked.h>

#include "core/ascii.hpp"
#include "core/utf8.hpp"

namespace urtext {
namespace {

std::vector<std::string_view> split_where(std::string_view text, const auto& is_gap) {
    std::vector<std::string_view> words;
    for (std::size_t start = 0; start < text.size(); ++start) {
        if (is_gap(text[start])) continue;
        std::size_t end = start;
        while (end < text.size() && !is_gap(text[end])) ++end;
        words.push_back(text.substr(start, end - start));
        start = end;
    }
    return words;
}

}  // namespace

char32_t take_character(std::string_view& text) {
    const char* next = text.data();
    const char* const end = next + std::min<std::size_t>(text.size(), 4);
    const bool is_one_byte =
        static_cast<unsigned char>(*next) < 0x80 || utf8::find_invalid(next, end) == next;
    const char32_t character =
        is_one_byte ? static_cast<unsigned char>(*next++) : utf8::unchecked::next(next);
    text.remove_prefix(next - text.data());
    return character;
}

bool is_utf8(std::string_view text) {
    return utf8::find_invalid(text.begin(), text.end()) == text.end();
}

std::string to_utf8(std::string_view text) {
    std::string valid;
    while (!text.empty()) utf8::unchecked::append(take_character(text), std::back_inserter(valid));
    return valid;
}

std::string printable(std::string_view text) {
    std::string shown;
    shown.reserve(text.size());
    for (std::string_view rest = text; !rest.empty(); text = rest) {
        const char32_t character = take_character(rest);
        text.remove_suffix(rest.size());
        if (character >= ' ' && (character < 0x7f || (character >= 0xa0 && text.size() > 1))) {
            shown += text;
        } else {
            for (const unsigned char byte : text) shown += fmt::format("\\x{:02x}", byte);
        }
    }
    return shown;
}

std::vector<std::string_view> split_words(std::string_view text) {
    return split_where(text, [](char c) { return is_white_space(c); });
}

std::vector<std::string_view> split_list(std::string_view text) {
    return split_where(text, [](char c) { return c == ',' || is_white_space(c); });
}

std::optional<std::int64_t> parse_integer(std::string_view word) {
    const bool negative = word.starts_with('-');
    if (negative || word.starts_with('+')) word.remove_prefix(1);
    const bool hex = starts_without_case(word, "0x");
    const char* const end = std::to_address(word.end());
    std::uint64_t magnitude = 0;
    const auto [stop, error] =
        std::from_chars(std::to_address(word.begin()) + (hex ? 2 : 0), end, magnitude, hex ? 16 : 10);
    if (error != std::errc() || stop != end || magnitude > INT64_MAX) return std::nullopt;
    const auto value = static_cast<std::int64_t>(magnitude);
    return negative ? -value : value;
}

std::optional<std::int32_t> parse_word(std::string_view word) {
    const auto value = parse_integer(word);
    if (!value || *value < INT32_MIN || *value > UINT32_MAX) return std::nullopt;
    return static_cast<std::int32_t>(*value);
}

}  // namespace urtext
