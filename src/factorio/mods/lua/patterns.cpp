// string.find, match, gmatch and gsub.
#include "core/ascii.hpp"
#include "factorio/mods/lua/library.hpp"
#include "factorio/mods/lua/matcher.hpp"
#include "factorio/mods/lua/tables.hpp"

namespace urtext::factorio::lua {
namespace {

bool take_anchor(std::string_view& pattern) {
    const bool is_anchored = pattern.starts_with('^');
    if (is_anchored) pattern.remove_prefix(1);
    return is_anchored;
}

int push_span(lua_State* state, std::size_t start, std::size_t end) {
    lua_pushnumber(state, static_cast<double>(start + 1));
    lua_pushnumber(state, static_cast<double>(end));
    return 2;
}

int push_nothing_found(lua_State* state) {
    lua_pushnil(state);
    return 1;
}

int find_plainly(lua_State* state, std::string_view text, std::string_view wanted, std::size_t start) {
    for (Sandbox& sandbox = Sandbox::of(state); start + wanted.size() <= text.size(); ++start) {
        sandbox.spend(1 + wanted.size() / 64);
        if (text.substr(start).starts_with(wanted)) return push_span(state, start, start + wanted.size());
    }
    return push_nothing_found(state);
}

template <bool GivesSpan>
int search(lua_State* state) {
    const std::string_view text = text_argument(state, 1);
    std::string_view pattern = text_argument(state, 2);
    const std::int64_t given = whole_argument(state, 3, 1);
    std::size_t start = start_within(text, given);
    Sandbox::of(state).spend_on_bytes(pattern.size());
    if (GivesSpan &&
        (lua_toboolean(state, 4) != 0 || pattern.find_first_of("^$*+?.([%-") == std::string_view::npos))
        return find_plainly(state, text, pattern, start);
    const bool is_anchored = take_anchor(pattern);
    for (Matcher matcher(state, text, pattern); start <= text.size(); ++start) {
        if (const std::size_t end = matcher.match_at(start); end != Matcher::no_match) {
            if (!GivesSpan) return matcher.push_captures();
            push_span(state, start, end);
            return 2 + (matcher.has_captures() ? matcher.push_captures() : 0);
        }
        if (is_anchored) break;
    }
    return push_nothing_found(state);
}

int next_match(lua_State* state) {
    const std::string_view text = text_argument(state, lua_upvalueindex(1));
    Matcher matcher(state, text, text_argument(state, lua_upvalueindex(2)));
    for (std::size_t start = lua_tointeger(state, lua_upvalueindex(3)); start <= text.size(); ++start) {
        const std::size_t end = matcher.match_at(start);
        if (end == Matcher::no_match) continue;
        lua_pushnumber(state, static_cast<double>(std::max(end, start + 1)));
        lua_replace(state, lua_upvalueindex(3));
        return matcher.push_captures();
    }
    return 0;
}

int gmatch_function(lua_State* state) {
    text_argument(state, 1);
    text_argument(state, 2);
    lua_settop(state, 2);
    lua_pushnumber(state, 0);
    lua_pushcclosure(state, entry<next_match>, 3);
    return 1;
}

void add_template(lua_State* state, luaL_Buffer& result, const Matcher& matcher, std::string_view matched) {
    const std::string_view text = text_argument(state, 3);
    Sandbox::of(state).spend(text.size());
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool is_escaped = text[i] == '%';
        if (is_escaped) ++i;
        if (!is_escaped || text.substr(i).starts_with('%')) {
            luaL_addlstring(&result, &text[i], 1);
        } else if (i == text.size() || !is_digit(text[i])) {
            raise(state, "invalid use of '%' in replacement string");
        } else if (text[i] == '0') {
            luaL_addlstring(&result, matched.data(), matched.size());
        } else {
            matcher.push_capture(text[i] - '1');
            luaL_addvalue(&result);
        }
    }
}

void add_replacement(lua_State* state, luaL_Buffer& result, const Matcher& matcher,
                     std::string_view matched) {
    if (lua_isfunction(state, 3)) {
        lua_pushvalue(state, 3);
        lua_call(state, matcher.push_captures(), 1);
    } else if (lua_istable(state, 3)) {
        matcher.push_capture(0);
        lua_gettable(state, 3);
    } else {
        return add_template(state, result, matcher, matched);
    }
    if (lua_toboolean(state, -1) == 0) {
        lua_pop(state, 1);
        push_text(state, matched);
    }
    if (lua_isstring(state, -1) == 0)
        raise(state, fmt::format("invalid replacement value (a {})", luaL_typename(state, -1)));
    luaL_addvalue(&result);
}

int gsub_function(lua_State* state) {
    Sandbox::of(state).check_stack();
    const std::string_view text = text_argument(state, 1);
    std::string_view pattern = text_argument(state, 2);
    luaL_argcheck(state, lua_isstring(state, 3) != 0 || lua_isfunction(state, 3) || lua_istable(state, 3), 3,
                  "string/function/table expected");
    // A negative limit is none.
    const std::int64_t most = whole_argument(state, 4, -1);
    const bool is_anchored = take_anchor(pattern);
    Matcher matcher(state, text, pattern);
    luaL_Buffer result;
    luaL_buffinit(state, &result);
    std::int64_t count = 0;
    std::size_t at = 0;
    while (count != most) {
        const std::size_t end = matcher.match_at(at);
        if (end != Matcher::no_match) {
            ++count;
            add_replacement(state, result, matcher, text.substr(at, end - at));
        }
        if (end != Matcher::no_match && end > at) {
            at = end;
        } else if (at < text.size()) {
            luaL_addlstring(&result, &text[at++], 1);
        } else {
            break;
        }
        if (is_anchored) break;
    }
    luaL_addlstring(&result, text.data() + at, text.size() - at);
    luaL_pushresult(&result);
    lua_pushnumber(state, static_cast<double>(count));
    return 2;
}

}  // namespace

void open_patterns(lua_State* state) {
    set_functions(state, {{"find", entry<search<true>>},
                          {"gmatch", entry<gmatch_function>},
                          {"gsub", entry<gsub_function>},
                          {"match", entry<search<false>>}});
}

}  // namespace urtext::factorio::lua
