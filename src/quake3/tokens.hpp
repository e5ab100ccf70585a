#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

#include "quake3/dialects.hpp"

namespace urtext::quake3 {

/// What ends a token. Each includes those before it.
enum class Breaks {
    blanks,    ///< So a brace needs some around it, and comments count only at a token's start.
    comments,  ///< id's engines remove these from a script, once they have matched its braces.
    braces,
};

inline Breaks breaks_in_scripts(const DialectRules& rules) {
    return rules.is_ids ? Breaks::comments : Breaks::braces;
}

/// The engine's tokenizer for entities and scripts. Double quotes group.
class Tokens {
public:
    /// The text ends at its first NUL.
    explicit Tokens(std::string_view text, Breaks breaks = Breaks::blanks)
        : text_(text.substr(0, text.find('\0'))), breaks_(breaks) {}

    /// Without its quotes, and cut to the engine's 1023 bytes. Empty at the end of the text.
    std::optional<std::string_view> next();
    /// Empty if the line ends first. As in the engine, the line break is then consumed, and a lone CR is one.
    std::optional<std::string_view> next_on_line();
    void skip_line();
    /// Whether next_on_line() has met the end of the line since the last token.
    bool has_ended_line() const { return has_ended_line_; }

    /// Where the last token began.
    std::uint64_t line() const { return token_line_; }
    std::size_t token_offset() const { return token_offset_; }
    /// Where the next search begins.
    std::size_t offset() const { return position_; }

private:
    /// Skips white space and comments. With `stops_at_line`, it stops after a line break and returns false.
    bool skip_to_token(bool stops_at_line);
    void advance_to(std::size_t position);

    std::size_t word_length(std::string_view rest) const;

    std::string_view text_;
    Breaks breaks_;
    bool has_ended_line_ = false;
    std::size_t position_ = 0;
    std::size_t token_offset_ = 0;
    std::uint64_t line_ = 1;
    std::uint64_t token_line_ = 1;
};

}  // namespace urtext::quake3
