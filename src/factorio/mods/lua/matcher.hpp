// Lua's patterns, as its manual describes them. The library's own matcher cannot be stopped, and may take
// exponential time.
#pragma once

#include <array>

#include "factorio/mods/lua/sandbox.hpp"

namespace urtext::factorio::lua {

class Matcher {
public:
    static constexpr std::size_t no_match = std::string_view::npos;

    /// A leading ^ in `pattern` is the caller's to remove.
    Matcher(lua_State* state, std::string_view text, std::string_view pattern)
        : state_(state), sandbox_(Sandbox::of(state)), text_(text), pattern_(pattern) {}

    /// Where a match that starts at `start` ends.
    std::size_t match_at(std::size_t start);

    /// Of the last match. If the pattern has no captures, the first is the whole match.
    void push_capture(std::size_t index) const;
    int push_captures() const;
    bool has_captures() const { return count_ > 0; }

private:
    struct Capture {
        enum class Kind { open, closed, position };

        Kind kind = Kind::open;
        std::size_t start = 0, end = 0;
    };

    std::size_t match(std::size_t at, std::size_t item);
    std::size_t match_items(std::size_t at, std::size_t item);
    std::size_t open_capture(std::size_t at, std::size_t item);
    std::size_t close_capture(std::size_t at, std::size_t item);
    std::size_t repeat(std::size_t at, std::string_view single, std::size_t item);
    std::size_t match_escape(std::size_t at, std::size_t& item);
    std::size_t match_balanced(std::size_t at, char opener, char closer);
    std::string_view single_at(std::size_t item) const;
    bool accepts(std::string_view single, char c);
    bool accepts_at(std::string_view single, std::size_t at) {
        return at < text_.size() && accepts(single, text_[at]);
    }
    char pattern_at(std::size_t item) const { return item < pattern_.size() ? pattern_[item] : '\0'; }

    lua_State* state_;
    Sandbox& sandbox_;
    std::string_view text_, pattern_;
    std::array<Capture, 32> captures_;
    Capture whole_;
    std::size_t count_ = 0, depth_ = 0;
};

}  // namespace urtext::factorio::lua
