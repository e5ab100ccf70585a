#include "quake3/script/lexer.hpp"

#include <array>

#include <fmt/format.h>

#include "core/ascii.hpp"
#include "core/typed_text.hpp"
#include "core/vector_math.hpp"

namespace urtext::quake3::script {
namespace {

// A sign's place is its subtype, from 1. A longer one comes before its own start.
// clang-format off
constexpr auto signs = std::to_array<std::string_view>({
    ">>=", "<<=", "...", "##", "&&", "||", ">=", "<=", "==", "!=", "*=", "/=", "%=", "+=", "-=", "++", "--", "&=",
    "|=", "^=", ">>", "<<", "->", "::", ".*", "*", "/", "%", "+", "-", "=", "&", "|", "^", "~", "!", ">", "<", ".",
    ",", ";", ":", "?", "(", ")", "{", "}", "[", "]", "\\", "#", "$"});
// clang-format on

bool is_letter(char c) {
    return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}

/// Letters count from 10.
unsigned value_of_digit(char c) {
    return is_digit(c) ? c - '0' : to_lower(c) - 'a' + 10;
}

// Digit by digit in f32. After a last dot the engine takes the text's NUL for a digit.
float sum_of_digits(std::string_view digits) {
    const std::size_t dot = digits.find('.');
    float sum = 0;
    for (const char digit : digits.substr(0, dot)) sum = f32(f64(sum) * 10 + (digit - '0'));
    std::string fraction(digits.substr(dot + 1));
    if (fraction.empty()) fraction += '\0';
    std::uint64_t divisor = 10;
    // Past 63 digits the engine's divisor has overflowed to 0, which ends the fraction.
    for (std::size_t i = 0; i < fraction.size() && divisor != 0 && (i == 0 || fraction[i] != '.');
         ++i, divisor *= 10)
        sum += static_cast<float>(fraction[i] - '0') / static_cast<float>(divisor);
    return sum;
}

}  // namespace

Token punctuation(std::string_view sign) {
    return {.type = Token::Type::punctuation,
            .subtype = static_cast<std::int32_t>(std::ranges::find(signs, sign) - signs.begin()) + 1,
            .text = std::string(sign)};
}

Lexer::Lexer(std::string own_name, Blob content)
    : name(std::move(own_name)),
      content_(std::move(content)),
      rest_(content_.text().substr(0, content_.text().find('\0'))) {}

std::string_view Lexer::take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    line += static_cast<std::int32_t>(std::ranges::count(taken, '\n'));
    return taken;
}

std::string_view Lexer::take_while(bool (*belongs)(char)) {
    return take(std::ranges::find_if_not(rest_, belongs) - rest_.begin());
}

void Lexer::skip_space() {
    while (true) {
        take_while([](char c) { return static_cast<signed char>(c) <= ' '; });
        if (rest_.starts_with("//")) {
            take(rest_.find('\n'));
        } else if (rest_.starts_with("/*")) {
            take(std::min(rest_.find("*/", 2), rest_.size()) + 2);
        } else {
            return;
        }
    }
}

char Lexer::escaped(const Complaint& complain) {
    constexpr std::string_view letters = "\\nrtvbfa'\"?";
    constexpr std::string_view meanings = "\\\n\r\t\v\b\f\a'\"?";
    if (letters.find(peek()) != std::string_view::npos) return meanings[letters.find(take(1))];
    const bool is_hex = peek() == 'x';
    if (is_hex) take(1);
    if (!is_hex && !is_digit(peek())) complain(Gravity::error, "unknown escape in a string");
    constexpr unsigned too_large = 256;
    unsigned value = 0;
    for (const char digit :
         is_hex ? take_while([](char c) { return is_digit(c) || is_letter(c); }) : take_while(is_digit))
        value = std::min(value * (is_hex ? 16 : 10) + value_of_digit(digit), too_large);
    if (value == too_large) complain(Gravity::warning, "an escape's value is more than 255");
    return static_cast<char>(std::min(value, too_large - 1));
}

bool Lexer::read_quoted(Token& token, const Complaint& complain) {
    const char mark = take(1)[0];
    std::string text;
    while (text.size() + 2 < longest_token) {
        if (peek() == '\0' || peek() == '\n') {
            complain(Gravity::error, "a string lacks its closing quote");
            return false;
        }
        const char next = take(1)[0];
        if (next != mark) {
            text += next == '\\' ? escaped(complain) : next;
            continue;
        }
        const std::pair after_mark(rest_, line);
        skip_space();
        if (peek() == mark) {
            take(1);
            continue;
        }
        std::tie(rest_, line) = after_mark;
        token.type = mark == '"' ? Token::Type::string : Token::Type::literal;
        token.subtype = static_cast<std::int32_t>(text.size()) + 2;
        token.text = mark == '"' ? text : mark + text + mark;
        token.text.resize(std::min(token.text.find('\0'), token.text.size()));
        return true;
    }
    complain(Gravity::error, "a string is too long");
    return false;
}

void Lexer::read_suffixes(Token& number) {
    using namespace number_kind;
    while (to_lower(peek()) == 'l' || (to_lower(peek()) == 'u' && (number.subtype & real) == 0)) {
        const std::int32_t kind = to_lower(peek()) == 'l' ? is_long : is_unsigned;
        if ((number.subtype & kind) != 0) return;
        number.subtype |= kind;
        take(1);
    }
}

void Lexer::read_number(Token& token) {
    using namespace number_kind;
    token.type = Token::Type::number;
    std::string_view digits;
    unsigned base = 10;
    if (peek() == '0' && (to_lower(peek(1)) == 'x' || to_lower(peek(1)) == 'b')) {
        token.text = take(2);
        base = to_lower(token.text[1]) == 'x' ? 16 : 2;
        token.subtype = base == 16 ? hex : binary;
        digits = base == 16
                     ? take_while([](char c) { return is_digit(c) || (is_letter(c) && to_lower(c) <= 'f'); })
                     : take_while([](char c) { return c == '0' || c == '1'; });
    } else {
        digits = take_while([](char c) { return is_digit(c) || c == '.'; });
        if (digits[0] == '0' && digits.find_first_of("89") == std::string_view::npos) base = 8;
        token.subtype = base == 8 ? octal : decimal;
    }
    token.text += digits;
    const bool is_real = digits.find('.') != std::string_view::npos;
    token.subtype |= is_real ? real : integer;
    read_suffixes(token);
    if (is_real) {
        token.real = sum_of_digits(digits);
        // At a second dot the engine stops before it has set the integer.
        if (std::ranges::count(digits, '.') == 1 && std::abs(token.real) < 0x1p63f)
            token.integer = static_cast<std::int64_t>(token.real);
    } else {
        for (const char digit : digits) token.integer = token.integer * base + value_of_digit(digit);
        token.real = static_cast<float>(token.integer);
    }
}

bool Lexer::read_token(Token& token, const Complaint& complain) {
    if (peek() == '"' || peek() == '\'') return read_quoted(token, complain);
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) {
        read_number(token);
    } else if (is_letter(peek()) || peek() == '_') {
        token.type = Token::Type::name;
        token.text = take_while([](char c) { return is_letter(c) || is_digit(c) || c == '_'; });
        token.subtype = static_cast<std::int32_t>(token.text.size());
    } else {
        const auto sign =
            std::ranges::find_if(signs, [&](std::string_view one) { return rest_.starts_with(one); });
        if (sign == signs.end()) {
            complain(Gravity::error, fmt::format("no token starts with {}", quote(rest_.substr(0, 1))));
            return false;
        }
        token = punctuation(take(sign->size()));
    }
    if (token.text.size() > longest_token) complain(Gravity::error, "a name or a number is too long");
    return token.text.size() <= longest_token;
}

std::optional<Token> Lexer::next(const Complaint& complain) {
    const std::int32_t last_line = line;
    const std::size_t left = rest_.size();
    skip_space();
    const std::int32_t lines_crossed = line - last_line;
    const bool follows_space = rest_.size() != left;
    Token token;
    if (rest_.empty() || !read_token(token, complain)) return std::nullopt;
    token.lines_crossed = lines_crossed;
    token.follows_space = follows_space;
    return token;
}

}  // namespace urtext::quake3::script
