// Tokens in text, one byte at a time.
#include <algorithm>

#include "core/ascii.hpp"
#include "core/typed_text.hpp"
#include "idtech4/text/lexer.hpp"

namespace urtext::idtech4 {
namespace {

constexpr bool starts_name(char c) {
    return (to_lower(c) >= 'a' && to_lower(c) <= 'z') || c == '_';
}

constexpr bool starts_path(char c) {
    return c == '/' || c == '\\' || c == '.';
}

// Letters go on past f, as they do in the engine's \x escapes.
constexpr std::uint32_t digit_value(char c) {
    if (is_digit(c)) return static_cast<std::uint32_t>(c - '0');
    return starts_name(c) && c != '_' ? static_cast<std::uint32_t>(to_lower(c) - 'a' + 10) : UINT32_MAX;
}

std::string_view take_digits(std::string_view& text) {
    const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
    text.remove_prefix(digits.size());
    return digits;
}

bool take_any(std::string_view& text, std::string_view choices) {
    const bool found = !text.empty() && choices.find(text[0]) != std::string_view::npos;
    text.remove_prefix(found ? 1 : 0);
    return found;
}

// Not the nearest double: each step rounds, and a map's CRC depends on the result.
double engine_decimal(std::string_view whole, std::string_view places) {
    double value = 0;
    for (const char digit : whole) value = value * 10 + (digit - '0');
    double weight = 0.1;
    for (const char digit : places) {
        value = value + (digit - '0') * weight;
        weight = weight * 0.1;
    }
    return value;
}

double take_exponent(std::string_view& text, double value) {
    const bool negative = text.starts_with('-');
    take_any(text, "+-");
    constexpr int beyond_f64 = 400;
    int exponent = 0;
    for (const char digit : take_digits(text)) exponent = std::min(exponent * 10 + (digit - '0'), beyond_f64);
    double power = 1;
    for (int i = 0; i < exponent; ++i) power = power * 10;
    return negative ? value / power : value * power;
}

}  // namespace

bool Lexer::skip_space() {
    bool passed_line = false;
    while (cursor_ != end_) {
        if (is_space(*cursor_)) {
            passed_line = *cursor_++ == '\n' || passed_line;
        } else if (*cursor_ == '/' && (peek(1) == '/' || peek(1) == '*')) {
            passed_line = skip_comment() || passed_line;
        } else {
            break;
        }
    }
    return passed_line;
}

bool Lexer::skip_comment() {
    if (peek(1) == '/') {
        cursor_ = std::find(cursor_, end_, '\n');
        return false;
    }
    // The opening star may be the closing one too, and the byte that follows a comment is lost.
    bool passed_line = false;
    const char* last = cursor_ + 2;
    for (; last != end_ && (*last != '/' || last[-1] != '*'); ++last)
        passed_line = passed_line || *last == '\n';
    cursor_ = last + std::min<std::ptrdiff_t>(2, end_ - last);
    return passed_line;
}

void Lexer::scan_token() {
    const char first = peek();
    if (first == '\0') {
        kind_ = TokenKind::end;
        text_ = {};
    } else if (first == '0' && peek(1) != '.' && !syntax_.only_names) {
        scan_radix_integer();
    } else if ((is_digit(first) || (first == '.' && is_digit(peek(1)))) && !syntax_.only_names) {
        scan_number();
    } else if (first == '"' || first == '\'') {
        scan_string();
    } else if (starts_name(first) || syntax_.only_names || (syntax_.paths && starts_path(first))) {
        scan_name();
    } else {
        scan_punctuation();
    }
}

void Lexer::scan_name() {
    const char* const start = cursor_;
    cursor_ =
        std::find_if_not(start + 1, end_, [paths = syntax_.paths, hyphens = syntax_.only_names](char c) {
            return starts_name(c) || is_digit(c) || (paths && (starts_path(c) || c == ':')) ||
                   (hyphens && c == '-');
        });
    kind_ = TokenKind::name;
    text_ = {start, cursor_};
}

void Lexer::scan_punctuation() {
    static constexpr std::array<std::string_view, 26> longer{
        ">>=", "<<=", "...", "##", "&&", "||", ">=", "<=", "==", "!=", "*=", "/=", "%=",
        "+=",  "-=",  "++",  "--", "&=", "|=", "^=", ">>", "<<", "->", "::", ".*"};
    const std::string_view rest(cursor_, end_);
    text_ = rest.substr(0, 1);
    if (std::string_view("(){}[],;?~\\$").find(rest[0]) == std::string_view::npos) {
        if (std::string_view("*/%+-=&|^!><.:#").find(rest[0]) == std::string_view::npos)
            malformed(place(), "found {}, which starts no token", quote(text_));
        const auto match = std::ranges::find_if(longer, [&](auto sign) { return rest.starts_with(sign); });
        if (!match->empty()) text_ = *match;  // The table's last, empty entry matches all.
    }
    kind_ = TokenKind::punctuation;
    cursor_ += text_.size();
}

void Lexer::scan_number() {
    std::string_view rest(cursor_, end_);
    const std::string_view whole = take_digits(rest);
    const bool has_dot = take_any(rest, ".");
    const std::string_view places = take_digits(rest);
    if (rest.starts_with('.')) {
        const char* const start = std::exchange(cursor_, rest.data());
        while (is_digit(peek()) || peek() == '.') ++cursor_;
        malformed(place(), "the number {} has more than one dot", quote({start, cursor_}));
    }
    if (has_dot && rest.starts_with('#')) {
        cursor_ = rest.data();
        malformed(place(), "found a number that ends in {}, which the engine refuses",
                  quote(rest.substr(0, 4)));
    }
    if (!has_dot && !rest.starts_with('e')) return scan_radix_integer();

    value_ = engine_decimal(whole, places);
    if (take_any(rest, "e")) value_ = take_exponent(rest, value_);
    kind_ = TokenKind::real;
    text_ = {cursor_, end_ - rest.size()};
    take_any(rest, "fFlL");
    cursor_ = rest.data();
}

void Lexer::scan_radix_integer() {
    const char* const start = cursor_;
    std::uint32_t radix = 10;
    if (peek() == '0') {
        const char mark = to_lower(peek(1));
        radix = 8;
        if (mark == 'x' || mark == 'b') {
            radix = mark == 'x' ? 16 : 2;
            cursor_ += 2;
        }
    }
    std::uint32_t value = 0;
    for (; digit_value(peek()) < radix; ++cursor_) value = value * radix + digit_value(*cursor_);
    kind_ = TokenKind::integer;
    value_ = value;
    text_ = {start, cursor_};
    for (int suffix = 0; suffix < 2 && (to_lower(peek()) == 'u' || to_lower(peek()) == 'l'); ++suffix)
        ++cursor_;
}

void Lexer::scan_string() {
    const char quote_mark = *cursor_++;
    kind_ = quote_mark == '"' ? TokenKind::string : TokenKind::literal;
    buffer_.clear();
    while (true) {
        const char* const start = cursor_;
        cursor_ = std::find_if(start, end_, [&](char c) {
            return c == quote_mark || c == '\n' || (c == '\\' && syntax_.escapes);
        });
        text_ = {start, cursor_};
        if (cursor_ == end_ || *cursor_ == '\n')
            malformed(place(), "the string {} has no closing quote on its line", quote(text_));
        if (*cursor_++ == '\\') {
            buffer_ += text_;
            buffer_ += scan_escape();
        } else if (join_next_string(quote_mark)) {
            buffer_ += text_;
        } else {
            break;
        }
    }
    if (buffer_.empty()) return;
    buffer_ += text_;
    text_ = std::string_view(buffer_).substr(
        0, buffer_.find('\0'));  // An escaped NUL ends it, as for the engine.
}

char Lexer::scan_escape() {
    constexpr std::string_view letters = R"(\nrtvbfa'"?)";
    constexpr std::string_view meanings = "\\\n\r\t\v\b\f\a'\"?";
    if (const std::size_t known = letters.find(peek()); known != std::string_view::npos) {
        ++cursor_;
        return meanings[known];
    }
    const bool is_hex = peek() == 'x';
    if (!is_hex && !is_digit(peek()))
        malformed(place(), "unknown escape {} in a string", quote({cursor_ - 1, cursor_ == end_ ? 1U : 2U}));
    cursor_ += is_hex ? 1 : 0;
    std::uint32_t value = 0;
    for (; digit_value(peek()) < (is_hex ? 36 : 10); ++cursor_)
        value = std::min<std::uint32_t>(value * (is_hex ? 16 : 10) + digit_value(*cursor_), 255);
    return static_cast<char>(value);
}

bool Lexer::join_next_string(char quote_mark) {
    const bool needs_backslash = syntax_.joining == Joining::across_backslash;
    if (syntax_.joining == Joining::never || (needs_backslash && quote_mark != '"')) return false;
    const char* const after_string = cursor_;
    skip_space();
    if (peek() != (needs_backslash ? '\\' : quote_mark)) {
        cursor_ = after_string;
        return false;
    }
    ++cursor_;
    if (needs_backslash) {
        skip_space();
        if (peek() != quote_mark) malformed(place(), "a string and a backslash must be followed by a string");
        ++cursor_;
    }
    return true;
}

}  // namespace urtext::idtech4
