#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

namespace urtext::quake3 {

/// The engine's tokenizer for entities and scripts. Only white space separates tokens, so a brace needs some
/// around it. Double quotes group, and comments count only at a token's start.
class Tokens {
public:
    /// The text ends at its first NUL.
    explicit Tokens(std::string_view text) : text_(text.substr(0, text.find('\0'))) {}

    /// Without its quotes, and cut to the engine's 1023 bytes. Empty at the end of the text.
    std::optional<std::string_view> next();
    /// Empty if the line ends first. As in the engine, the line break is then consumed, and a lone CR is one.
    std::optional<std::string_view> next_on_line();
    void skip_line() { advance_to(std::min(text_.find_first_of("\r\n", position_), text_.size()) + 1); }

    /// Where the last token began.
    std::uint64_t line() const { return token_line_; }
    std::size_t token_offset() const { return token_offset_; }
    /// Where the next search begins.
    std::size_t offset() const { return position_; }

private:
    /// Skips white space and comments. With `stops_at_line`, it stops after a line break and returns false.
    bool skip_to_token(bool stops_at_line);
    void advance_to(std::size_t position);

    std::string_view text_;
    std::size_t position_ = 0;
    std::size_t token_offset_ = 0;
    std::uint64_t line_ = 1;
    std::uint64_t token_line_ = 1;
};

}  // namespace urtext::quake3
