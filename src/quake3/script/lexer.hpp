// The tokens of the engine's script reader, which mods use for menus and settings. Modules see its faults, so
// they are kept.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "urtext/core/bytes.hpp"

namespace urtext::quake3::script {

constexpr std::size_t longest_token = 1023;

namespace number_kind {
constexpr std::int32_t decimal = 0x8, hex = 0x100, octal = 0x200, binary = 0x400;
constexpr std::int32_t real = 0x800, integer = 0x1000, is_long = 0x2000, is_unsigned = 0x4000;
}  // namespace number_kind

struct Token {
    enum class Type : std::int32_t { none, string, literal, number, name, punctuation };

    bool is(std::string_view sign) const { return type == Type::punctuation && text == sign; }

    Type type = Type::none;
    std::int32_t subtype = 0;
    std::uint64_t integer = 0;
    float real = 0;
    std::string text = {};           ///< A string's lacks its quotes.
    std::int32_t lines_crossed = 0;  ///< Since the token before.
    bool follows_space = false;
};

/// `sign` must be one.
Token punctuation(std::string_view sign);

enum class Gravity { warning, error };
using Complaint = std::function<void(Gravity gravity, std::string_view message)>;

class Lexer {
public:
    /// The text ends at its first NUL.
    Lexer(std::string own_name, Blob content);

    /// Empty at the end, and after an error.
    std::optional<Token> next(const Complaint& complain);
    bool is_at_end() const { return rest_.empty(); }

    std::string name;
    std::int32_t line = 1;

private:
    char peek(std::size_t ahead = 0) const { return ahead < rest_.size() ? rest_[ahead] : '\0'; }
    std::string_view take(std::size_t count);
    std::string_view take_while(bool (*belongs)(char));
    void skip_space();
    char escaped(const Complaint& complain);
    bool read_quoted(Token& token, const Complaint& complain);
    void read_suffixes(Token& number);
    void read_number(Token& token);
    bool read_token(Token& token, const Complaint& complain);

    Blob content_;
    std::string_view rest_;
};

}  // namespace urtext::quake3::script
