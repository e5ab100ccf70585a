// What a parser asks of the lexer. scanner.cpp and compiled.cpp find the tokens.
#include "idtech4/text/lexer.hpp"

#include <algorithm>

#include "core/ascii.hpp"
#include "core/typed_text.hpp"

namespace urtext::idtech4 {

Lexer::Lexer(Bytes input, Syntax syntax, TextOptions options, std::uint64_t first_line)
    : syntax_(syntax), compiled_(options.compiled), first_line_(first_line), counted_line_(first_line) {
    std::string_view text = as_text(input);
    if (!compiled_) text = text.substr(0, text.find('\0'));
    begin_ = cursor_ = before_token_ = text.data();
    end_ = begin_ + text.size();
    constexpr std::size_t margin = 8 + quick_reach;  // White space, then a number.
    quick_end_ = compiled_ || options.plain || text.size() < margin ? begin_ : end_ - margin;
}

bool Lexer::next() {
    before_token_ = cursor_;
    if (compiled_) {
        scan_compiled_token();
    } else {
        skip_space();
        scan_token();
    }
    after_token_ = offset();
    return kind_ != TokenKind::end;
}

bool Lexer::next_on_line() {
    const char* const start = cursor_;
    const bool on_later_line = !compiled_ && skip_space();
    cursor_ = start;
    return !on_later_line && next();
}

std::string_view Lexer::text() {
    if (compiled_ && is_number() && text_.empty()) {
        buffer_ = kind_ == TokenKind::real ? fmt::format("{}", as_float()) : fmt::format("{:.0f}", value_);
        text_ = buffer_;
    }
    return text_;
}

std::uint32_t Lexer::as_unsigned() const {
    if (!is_number()) return 0;
    const double value = kind_ == TokenKind::real ? static_cast<double>(as_float()) : value_;
    return std::abs(value) < 0x1p63 ? static_cast<std::uint32_t>(static_cast<std::int64_t>(value)) : 0;
}

std::string_view Lexer::read_word(std::string_view field) {
    if (!next()) unexpected(field, "a word");
    return text();
}

std::string_view Lexer::read_string(std::string_view field) {
    if (!next() || kind_ != TokenKind::string) unexpected(field, "a string in quotes");
    return text_;
}

bool Lexer::accept(std::string_view word) {
    if (next() && !is_number() && text_ == word) return true;
    unread();
    return false;
}

bool Lexer::accept_without_case(std::string_view word) {
    if (next() && !is_number() && equal_without_case(text_, word)) return true;
    unread();
    return false;
}

void Lexer::expect(std::string_view word, std::string_view field) {
    const char* const start = quick_start(cursor_);
    if (start && word.size() < quick_reach && is_space(start[word.size()]) &&
        std::equal(word.begin(), word.end(), start)) {
        cursor_ = start + word.size();
    } else if (!next() || text() != word) {
        unexpected(field, quote(word));
    }
}

bool Lexer::skip_block() {
    for (std::size_t depth = 1; next();) {
        if (kind_ != TokenKind::punctuation) continue;
        if (text_ == "{") ++depth;
        if (text_ == "}" && --depth == 0) return true;
    }
    return false;
}

void Lexer::skip_line() {
    while (next_on_line()) {
    }
}

bool Lexer::next_is_negative() {
    if (!next() || kind_ != TokenKind::punctuation || text_ != "-") return false;
    next();
    return true;
}

float Lexer::read_float_plainly(std::string_view field) {
    const bool negative = next_is_negative();
    if (!is_number()) unexpected(field, "a number");
    return negative ? -as_float() : as_float();
}

std::int32_t Lexer::read_integer_plainly(std::string_view field) {
    const bool negative = next_is_negative();
    if (!is_number()) unexpected(field, "a number");
    // The engine cuts a positive fraction, and refuses a negative one.
    if (negative && kind_ != TokenKind::integer) unexpected(field, "an integer after the minus");
    return static_cast<std::int32_t>(negative ? -as_unsigned() : as_unsigned());
}

std::int32_t Lexer::read_count(std::int64_t tokens_each, std::string_view field) {
    const std::int32_t count = read_index(std::int64_t{INT32_MAX} + 1, field);
    if (count * tokens_each > static_cast<std::int64_t>(remaining()))
        malformed(place(), "{}: found {}, but only {} bytes are left", field, count, remaining());
    return count;
}

// Here the cursor stays in a register from one number to the next.
void Lexer::read_floats(std::span<float> values, std::string_view field) {
    const char* cursor = cursor_;
    for (float& value : values) {
        const char* text = quick_start(cursor);
        if (text) text = quick_float(text, value);
        if (!text) [[unlikely]] {
            cursor_ = cursor;
            value = read_float_plainly(field);
            text = cursor_;
        }
        cursor = text;
    }
    cursor_ = cursor;
}

void Lexer::read_indices(std::span<std::uint32_t> indices, std::int64_t end, std::string_view field) {
    for (std::uint32_t& index : indices) index = static_cast<std::uint32_t>(read_index(end, field));
}

Place Lexer::place_of(std::size_t offset) {
    if (compiled_) return at_byte(offset);
    if (offset < counted_offset_) {
        counted_offset_ = 0;
        counted_line_ = first_line_;
    }
    counted_line_ += static_cast<std::uint64_t>(std::count(begin_ + counted_offset_, begin_ + offset, '\n'));
    counted_offset_ = offset;
    return at_line(counted_line_);
}

void Lexer::unexpected(std::string_view field, std::string_view expected) {
    malformed(place_of(after_token_), "{}: found {}, expected {}", field,
              kind_ == TokenKind::end ? "the end of the file" : quote(text()), expected);
}

void Lexer::out_of_range(std::int64_t found, std::int64_t low, std::int64_t end, std::string_view field) {
    if (low >= end) malformed(place(), "{}: found {}, but there is none to refer to", field, found);
    malformed(place(), "{}: found {}, expected {} to {}", field, found, low, end - 1);
}

}  // namespace urtext::idtech4
