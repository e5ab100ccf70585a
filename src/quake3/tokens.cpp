#include "quake3/tokens.hpp"

namespace urtext::quake3 {
namespace {

constexpr std::size_t longest_token = 1023;

// The engine compares a signed char, so outside quotes bytes from 128 up are white space too.
bool is_blank(char c) {
    return static_cast<signed char>(c) <= ' ';
}

}  // namespace

void Tokens::advance_to(std::size_t position) {
    position = std::min(position, text_.size());
    line_ += std::ranges::count(text_.substr(position_, position - position_), '\n');
    position_ = position;
}

bool Tokens::skip_to_token(bool stops_at_line) {
    while (true) {
        bool ends_line = false;
        for (; position_ < text_.size() && is_blank(text_[position_]); ++position_) {
            line_ += text_[position_] == '\n' ? 1 : 0;
            ends_line = ends_line || text_[position_] == '\n' || text_[position_] == '\r';
        }
        if (stops_at_line && ends_line) return false;
        const std::string_view rest = text_.substr(position_);
        if (rest.starts_with("//")) {
            position_ = std::min(text_.find('\n', position_), text_.size());
        } else if (rest.starts_with("/*")) {
            // Where the engine removes comments, it takes "/*/" for a whole one.
            const std::size_t comment = position_ + (breaks_ == Breaks::comments ? 1 : 2);
            advance_to(std::min(text_.find("*/", comment), text_.size()) + 2);
        } else {
            return true;
        }
    }
}

std::optional<std::string_view> Tokens::next_on_line() {
    has_ended_line_ =
        !skip_to_token(true) || (breaks_ == Breaks::braces && text_.substr(position_).starts_with('}'));
    return has_ended_line_ ? std::nullopt : next();
}

void Tokens::skip_line() {
    const std::uint64_t line = token_line_;
    while (next_on_line()) token_line_ = line;
}

std::size_t Tokens::word_length(std::string_view rest) const {
    const auto is_brace = [&](char c) { return breaks_ == Breaks::braces && (c == '{' || c == '}'); };
    if (is_brace(rest[0])) return 1;
    std::size_t length = 1;
    for (; length < rest.size() && !is_blank(rest[length]) && !is_brace(rest[length]); ++length) {
        if (breaks_ != Breaks::blanks && rest[length] == '/' &&
            (rest.substr(length, 2) == "//" || rest.substr(length, 2) == "/*"))
            break;
    }
    return length;
}

std::optional<std::string_view> Tokens::next() {
    skip_to_token(false);
    has_ended_line_ = false;
    token_line_ = line_;
    token_offset_ = position_;
    if (position_ == text_.size()) return std::nullopt;

    const bool quoted = text_[position_] == '"';
    const std::string_view rest = text_.substr(position_ + (quoted ? 1 : 0));
    const std::string_view token = rest.substr(0, quoted ? rest.find('"') : word_length(rest));
    if (quoted) advance_to(position_ + token.size() + 2);
    if (!quoted) position_ += token.size();
    return token.substr(0, longest_token);
}

}  // namespace urtext::quake3
