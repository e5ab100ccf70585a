#include "quake3/tokens.hpp"

#include <algorithm>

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

void Tokens::skip_to_token() {
    while (position_ < text_.size()) {
        const std::string_view rest = text_.substr(position_);
        if (is_blank(rest[0])) {
            advance_to(position_ + 1);
        } else if (rest.starts_with("//")) {
            advance_to(text_.find('\n', position_));
        } else if (rest.starts_with("/*")) {
            advance_to(std::min(text_.find("*/", position_ + 2), text_.size()) + 2);
        } else {
            return;
        }
    }
}

std::optional<std::string_view> Tokens::next() {
    skip_to_token();
    token_line_ = line_;
    token_offset_ = position_;
    if (position_ == text_.size()) return std::nullopt;

    const bool quoted = text_[position_] == '"';
    const std::string_view rest = text_.substr(position_ + (quoted ? 1 : 0));
    const std::string_view token =
        rest.substr(0, quoted ? rest.find('"') : std::ranges::find_if(rest, is_blank) - rest.begin());
    advance_to(position_ + token.size() + (quoted ? 2 : 0));
    return token.substr(0, longest_token);
}

}  // namespace urtext::quake3
