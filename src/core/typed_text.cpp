#include "core/typed_text.hpp"

#include <algorithm>
#include <charconv>

#include "core/failure.hpp"

namespace urtext {

bool is_utf16(std::string_view text) {
    return text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff");
}

void refuse_utf16(std::string_view text, std::uint64_t line) {
    if (is_utf16(text)) fail(ErrorCode::unsupported, at_line(line), "the text is UTF-16; save it as UTF-8");
}

std::vector<Line> split_lines(std::string_view text, std::uint64_t first_number, std::size_t longest) {
    refuse_utf16(text, first_number);
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    std::vector<Line> lines;
    for (std::uint64_t number = first_number; !text.empty(); ++number) {
        if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
        const std::size_t length =
            std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin();
        if (length > longest) {
            fail(ErrorCode::limit, at_line(number), "the line is longer than {} bytes", longest);
        }
        lines.push_back({number, text.substr(0, length)});
        text.remove_prefix(length);
        if (text.starts_with('\r')) text.remove_prefix(1);
        if (text.starts_with('\n')) text.remove_prefix(1);
    }
    return lines;
}

std::optional<std::vector<std::uint8_t>> bytes_of_hex(std::string_view digits) {
    if (digits.size() % 2 != 0) return std::nullopt;
    std::vector<std::uint8_t> bytes(digits.size() / 2);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const char* const pair = digits.data() + 2 * i;
        if (std::from_chars(pair, pair + 2, bytes[i], 16).ptr != pair + 2) return std::nullopt;
    }
    return bytes;
}

std::string quote(std::string_view word, std::size_t longest) {
    return fmt::format("\"{}{}\"", word.substr(0, longest), word.size() > longest ? "..." : "");
}

}  // namespace urtext
