// The engine's lexer, quirks included, over text or over Quake 4's compiled tokens.
//
// It is a cursor: the current token is a view of the input, and only a string with escapes or in several
// parts is copied, into one buffer that is used again. The inline functions take the usual forms a word at a
// time, and hand all else to the plain code in lexer.cpp, which is the definition. Lines are counted only
// when one is asked for.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "core/failure.hpp"
#include "idtech4/text/quick_numbers.hpp"
#include "urtext/idtech4/text.hpp"

namespace urtext::idtech4 {

enum class Joining { never, always, across_backslash };

struct Syntax {
    bool escapes = false;
    bool paths = false;                ///< Names may hold slashes, colons and dots.
    Joining joining = Joining::never;  ///< Of neighbouring strings.
    bool only_names = false;           ///< All but strings are names, which may also hold hyphens.
};

namespace syntax {
constexpr Syntax proc_and_cm{.escapes = true};
constexpr Syntax map_and_anim{.paths = true};
constexpr Syntax mesh{.paths = true, .joining = Joining::always};
constexpr Syntax declarations{.paths = true, .joining = Joining::across_backslash};
constexpr Syntax escaped_declarations{.escapes = true, .paths = true, .joining = Joining::across_backslash};
constexpr Syntax plain_names{.paths = true, .joining = Joining::across_backslash, .only_names = true};
constexpr Syntax script{.escapes = true, .joining = Joining::always};
}  // namespace syntax

enum class TokenKind { end, string, literal, name, integer, real, punctuation };

/// Faults are thrown as a Failure. `field` says in a message what was being read.
class Lexer {
public:
    Lexer(Bytes input, Syntax syntax, TextOptions options = {}, std::uint64_t first_line = 1);

    /// Moves to the next token. False at the end.
    bool next();
    /// The same, but stays put if that token is on a later line. Compiled tokens are all on one line.
    bool next_on_line();
    /// Takes back the token that next() has just given.
    void unread() { cursor_ = before_token_; }
    /// Goes back to an earlier offset().
    void return_to(std::size_t offset) { cursor_ = begin_ + offset; }

    TokenKind kind() const { return kind_; }
    bool is_number() const { return kind_ == TokenKind::integer || kind_ == TokenKind::real; }
    /// Without quotes. Lives until the next token is read.
    std::string_view text();
    /// Of a number, which has no sign; 0 for other tokens.
    float as_float() const { return is_number() ? static_cast<float>(value_) : 0; }
    std::uint32_t as_unsigned() const;

    /// Any token.
    std::string_view read_word(std::string_view field);
    std::string_view read_string(std::string_view field);
    /// Skips the next token if it is `word`.
    bool accept(std::string_view word);
    bool accept_without_case(std::string_view word);
    void expect(std::string_view word, std::string_view field);
    /// After an opening brace, to its closing one. False if the input ends first.
    bool skip_block();
    void skip_line();

    /// The same for a bracket or a brace, which no longer token starts with.
    bool accept(char bracket) {
        if (const char* text = quick_start(cursor_)) {
            if (*text == bracket) {
                cursor_ = text + 1;
                return true;
            }
            if (*text != '/' && *text != '"' && *text != '\'') return false;
        }
        return accept(std::string_view(&bracket, 1));
    }

    void expect(char bracket, std::string_view field) {
        if (!accept(bracket)) [[unlikely]]
            expect(std::string_view(&bracket, 1), field);
    }

    [[gnu::always_inline]] float read_float(std::string_view field) {
        float value = 0;
        const char* text = quick_start(cursor_);
        if (text) text = quick_float(text, value);
        if (!text) [[unlikely]]
            return read_float_plainly(field);
        cursor_ = text;
        return value;
    }

    [[gnu::always_inline]] std::int32_t read_integer(std::string_view field) {
        std::int32_t value = 0;
        const char* text = quick_start(cursor_);
        if (text) text = quick_integer(text, value);
        if (!text) [[unlikely]]
            return read_integer_plainly(field);
        cursor_ = text;
        return value;
    }

    /// An integer from `low` up to, but without, `end`.
    [[gnu::always_inline]] std::int32_t read_index(std::int64_t end, std::string_view field,
                                                   std::int64_t low = 0) {
        const std::int32_t index = read_integer(field);
        if (index < low || index >= end) [[unlikely]]
            out_of_range(index, low, end, field);
        return index;
    }

    /// The number of items that follow, each of at least `tokens_each` tokens. They must fit in what is left.
    std::int32_t read_count(std::int64_t tokens_each, std::string_view field);

    void read_floats(std::span<float> values, std::string_view field);
    void read_indices(std::span<std::uint32_t> indices, std::int64_t end, std::string_view field);

    /// Numbers in round brackets.
    template <std::size_t Count>
    std::array<float, Count> read_vector(std::string_view field) {
        std::array<float, Count> vector;
        expect('(', field);
        read_floats(vector, field);
        expect(')', field);
        return vector;
    }

    bool is_compiled() const { return compiled_; }
    /// Just past the last token read.
    std::size_t offset() const { return static_cast<std::size_t>(cursor_ - begin_); }
    std::size_t remaining() const { return static_cast<std::size_t>(end_ - cursor_); }
    /// Cheap as long as the offsets asked for grow.
    Place place_of(std::size_t offset);
    Place place() { return place_of(offset()); }

    /// Refuses the token that next() gave last, even if it was taken back.
    [[noreturn]] void unexpected(std::string_view field, std::string_view expected);
    [[noreturn]] void out_of_range(std::int64_t found, std::int64_t low, std::int64_t end,
                                   std::string_view field);

private:
    /// Past the white space at `text`, or null if too few bytes would be left to read whole words.
    [[gnu::always_inline]] const char* quick_start(const char* text) const {
        if (text >= quick_end_) [[unlikely]]
            return nullptr;
        // One space is by far the most usual, and a predicted branch costs less than counting.
        if (is_space(text[0]) && !is_space(text[1])) [[likely]]
            return text + 1;
        for (int spaces = 8; spaces == 8; text += spaces) {
            if (text >= quick_end_) return nullptr;
            spaces = leading_spaces(text);
        }
        return text;
    }

    char peek(std::size_t ahead = 0) const { return ahead < remaining() ? cursor_[ahead] : '\0'; }
    float read_float_plainly(std::string_view field);
    std::int32_t read_integer_plainly(std::string_view field);
    bool next_is_negative();

    /// Whether it passed a line break.
    bool skip_space();
    bool skip_comment();
    void scan_token();
    void scan_name();
    void scan_punctuation();
    void scan_number();
    void scan_radix_integer();
    void scan_string();
    char scan_escape();
    bool join_next_string(char quote_mark);
    void scan_compiled_token();

    const char* begin_;
    const char* end_;
    const char* quick_end_;
    const char* cursor_;
    const char* before_token_;
    std::size_t after_token_ = 0;
    Syntax syntax_;
    bool compiled_;

    TokenKind kind_ = TokenKind::end;
    std::string_view text_;
    double value_ = 0;
    std::string buffer_;

    std::uint64_t first_line_;
    std::uint64_t counted_line_;
    std::size_t counted_offset_ = 0;
};

}  // namespace urtext::idtech4
