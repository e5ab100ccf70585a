#include "factorio/mods/lua/matcher.hpp"

#include "core/ascii.hpp"
#include "core/limits.hpp"

namespace urtext::factorio::lua {
namespace {

/// Whether `c` is in the class that % and `name` stand for.
bool is_in_class(char name, char c) {
    const bool is_letter = to_lower(c) != to_upper(c);
    const bool is_visible = c > ' ' && c <= '~';
    bool is_in = false;
    switch (to_lower(name)) {
        case 'a': is_in = is_letter; break;
        case 'c': is_in = static_cast<std::uint8_t>(c) < ' ' || c == '\x7f'; break;
        case 'd': is_in = is_digit(c); break;
        case 'g': is_in = is_visible; break;
        case 'l': is_in = c != to_upper(c); break;
        case 'p': is_in = is_visible && !is_letter && !is_digit(c); break;
        case 's': is_in = is_white_space(c); break;
        case 'u': is_in = c != to_lower(c); break;
        case 'w': is_in = is_letter || is_digit(c); break;
        case 'x': is_in = is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'f'); break;
        case 'z': is_in = c == '\0'; break;
        default: return name == c;
    }
    return is_in == (name == to_lower(name));
}

/// `set` is what lies between the brackets.
bool is_in_set(std::string_view set, char c) {
    const bool is_negated = set.starts_with('^');
    const auto byte = [](char one) { return static_cast<std::uint8_t>(one); };
    for (std::size_t i = is_negated ? 1 : 0; i < set.size(); ++i) {
        bool is_in = set[i] == c;
        if (set[i] == '%') {
            is_in = is_in_class(++i < set.size() ? set[i] : ']', c);
        } else if (i + 2 < set.size() && set[i + 1] == '-') {
            is_in = byte(set[i]) <= byte(c) && byte(c) <= byte(set[i + 2]);
            i += 2;
        }
        if (is_in) return !is_negated;
    }
    return is_negated;
}

}  // namespace

std::size_t Matcher::match_at(std::size_t start) {
    count_ = 0;
    whole_ = {Capture::Kind::closed, start, match(start, 0)};
    return whole_.end;
}

std::size_t Matcher::match(std::size_t at, std::size_t item) {
    if (++depth_ > limits::stage_depth) raise(state_, "pattern too complex");
    const std::size_t end = match_items(at, item);
    --depth_;
    return end;
}

std::size_t Matcher::match_items(std::size_t at, std::size_t item) {
    while (at != no_match) {
        sandbox_.spend(1);
        if (item == pattern_.size()) break;
        const char first = pattern_[item];
        const char second = pattern_at(item + 1);
        if (first == '(') return open_capture(at, item + 1);
        if (first == ')') return close_capture(at, item + 1);
        if (first == '$' && item + 1 == pattern_.size()) return at == text_.size() ? at : no_match;
        if (first == '%' && (second == 'b' || second == 'f' || is_digit(second))) {
            at = match_escape(at, item);
            continue;
        }
        const std::string_view single = single_at(item);
        item += single.size();
        const char suffix = pattern_at(item);
        if (std::string_view("*+-?").find(suffix) == std::string_view::npos) {
            at = accepts_at(single, at) ? at + 1 : no_match;
        } else if (accepts_at(single, at)) {
            return repeat(at, single, item);
        } else {
            if (suffix == '+') return no_match;
            ++item;
        }
    }
    return at;
}

std::size_t Matcher::open_capture(std::size_t at, std::size_t item) {
    if (count_ == captures_.size()) raise(state_, "too many captures");
    const bool is_position = pattern_at(item) == ')';
    captures_[count_++] = {is_position ? Capture::Kind::position : Capture::Kind::open, at, at};
    const std::size_t end = match(at, is_position ? item + 1 : item);
    if (end == no_match) --count_;
    return end;
}

std::size_t Matcher::close_capture(std::size_t at, std::size_t item) {
    std::size_t open = count_;
    while (open > 0 && captures_[open - 1].kind != Capture::Kind::open) --open;
    if (open == 0) raise(state_, "invalid pattern capture");
    Capture& capture = captures_[open - 1];
    capture = {Capture::Kind::closed, capture.start, at};
    const std::size_t end = match(at, item);
    if (end == no_match) capture.kind = Capture::Kind::open;
    return end;
}

/// `item` is at the suffix of `single`, which accepts the character at `at`.
std::size_t Matcher::repeat(std::size_t at, std::string_view single, std::size_t item) {
    const char suffix = pattern_[item];
    if (suffix == '-') {
        for (;; ++at) {
            const std::size_t end = match(at, item + 1);
            if (end != no_match || !accepts_at(single, at)) return end;
        }
    }
    const std::size_t shortest = suffix == '+' ? at + 1 : at;
    ++at;
    while (suffix != '?' && accepts_at(single, at)) ++at;
    for (;; --at) {
        const std::size_t end = match(at, item + 1);
        if (end != no_match || at == shortest) return end;
    }
}

/// For %b, %f and a reference to a capture. Moves `item` past it.
std::size_t Matcher::match_escape(std::size_t at, std::size_t& item) {
    const char name = pattern_[item + 1];
    item += 2;
    if (name == 'b') {
        item += 2;
        if (item > pattern_.size()) raise(state_, "malformed pattern (missing arguments to '%b')");
        return match_balanced(at, pattern_[item - 2], pattern_[item - 1]);
    }
    if (name == 'f') {
        if (pattern_at(item) != '[') raise(state_, "missing '[' after '%f' in pattern");
        const std::string_view set = single_at(item);
        item += set.size();
        const bool is_frontier = !accepts(set, at > 0 ? text_[at - 1] : '\0') &&
                                 accepts(set, at < text_.size() ? text_[at] : '\0');
        return is_frontier ? at : no_match;
    }
    const std::size_t index = name - '1';
    if (index >= count_ || captures_[index].kind == Capture::Kind::open)
        raise(state_, "invalid capture index");
    const auto [kind, start, end] = captures_[index];
    sandbox_.spend_on_bytes(end - start);
    const bool is_repeated =
        kind == Capture::Kind::closed && text_.substr(at).starts_with(text_.substr(start, end - start));
    return is_repeated ? at + end - start : no_match;
}

std::size_t Matcher::match_balanced(std::size_t at, char opener, char closer) {
    if (at >= text_.size() || text_[at] != opener) return no_match;
    for (std::size_t open = 1; ++at < text_.size();) {
        sandbox_.spend(1);
        if (text_[at] == closer && --open == 0) return at + 1;
        if (text_[at] == opener) ++open;
    }
    return no_match;
}

/// The part of the pattern at `item` that stands for one character.
std::string_view Matcher::single_at(std::size_t item) const {
    std::size_t end = item + 1;
    if (pattern_[item] == '%' && end++ == pattern_.size()) raise(state_, "malformed pattern (ends with '%')");
    if (pattern_[item] == '[') {
        if (pattern_at(end) == '^') ++end;
        // The first member may be a closing bracket.
        do {
            if (end >= pattern_.size()) raise(state_, "malformed pattern (missing ']')");
            end += pattern_[end] == '%' ? 2 : 1;
        } while (pattern_at(end) != ']');
        ++end;
    }
    sandbox_.spend_on_bytes(end - item);
    return pattern_.substr(item, end - item);
}

bool Matcher::accepts(std::string_view single, char c) {
    sandbox_.spend(1 + single.size() / 4);
    switch (single[0]) {
        case '.': return true;
        case '%': return is_in_class(single[1], c);
        case '[': return is_in_set(single.substr(1, single.size() - 2), c);
        default: return single[0] == c;
    }
}

void Matcher::push_capture(std::size_t index) const {
    if (index >= std::max<std::size_t>(count_, 1)) raise(state_, "invalid capture index");
    const auto [kind, start, end] = count_ == 0 ? whole_ : captures_[index];
    if (kind == Capture::Kind::open) raise(state_, "unfinished capture");
    if (kind == Capture::Kind::position) return lua_pushnumber(state_, static_cast<double>(start + 1));
    push_text(state_, text_.substr(start, end - start));
}

int Matcher::push_captures() const {
    const int count = std::max(static_cast<int>(count_), 1);
    luaL_checkstack(state_, count, "too many captures");
    for (int index = 0; index < count; ++index) push_capture(index);
    return count;
}

}  // namespace urtext::factorio::lua
