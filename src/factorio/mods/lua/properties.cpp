#include "factorio/mods/lua/properties.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/limits.hpp"
#include "core/work_budget.hpp"
#include "factorio/mods/lua/tables.hpp"

namespace urtext::factorio::lua {
namespace {

class PropertyMaker {
public:
    PropertyMaker(lua_State* state, std::string_view name, const MemberFilter& wanted)
        : state_(state), name_(name), wanted_(wanted) {}

    Property make() {
        using enum Property::Kind;
        switch (lua_type(state_, -1)) {
            case LUA_TBOOLEAN: return {flag, static_cast<double>(lua_toboolean(state_, -1))};
            case LUA_TNUMBER: return {number, lua_tonumber(state_, -1)};
            case LUA_TSTRING: return {.kind = text, .text = text_at(-1)};
            case LUA_TTABLE: return table();
            default: return {};
        }
    }

private:
    [[noreturn]] void refuse(std::string_view fault) const {
        constexpr std::size_t most_shown = 6;
        const std::string place =
            fmt::format("{}{}{:.300}", name_, path_.empty() ? "" : ".",
                        fmt::to_string(fmt::join(path_.begin(),
                                                 path_.begin() + std::min(path_.size(), most_shown), ".")));
        Sandbox::of(state_).stop(ErrorCode::limit, fmt::format("{}: {}", place, fault));
    }

    // A copy is converted, since a key must keep its type.
    std::string text_at(int index) {
        lua_pushvalue(state_, index);
        const std::string_view text = text_argument(state_, -1);
        if (!text_left_.covers(text.size()))
            refuse(fmt::format("there are more than {} MiB of text, a shared one counted each time",
                               limits::stage_text_bytes >> 20));
        Sandbox::of(state_).spend(16 + text.size() / 16);
        std::string copy(text);
        lua_pop(state_, 1);
        return copy;
    }

    Property table() {
        const void* const address = lua_topointer(state_, -1);
        if (std::ranges::find(open_, address) != open_.end()) refuse("a table holds itself");
        if (open_.size() == limits::stage_depth)
            refuse(fmt::format("tables are nested more than {} deep", limits::stage_depth));
        Sandbox::of(state_).check_stack();
        luaL_checkstack(state_, LUA_MINSTACK, nullptr);
        open_.push_back(address);
        Property made{Property::Kind::dictionary};
        std::vector<std::pair<double, std::size_t>> items;
        for (lua_pushnil(state_); next_in_order(state_, -2); lua_pop(state_, 1)) {
            if (!values_left_.covers(1))
                refuse(fmt::format("there are more than {} values, a shared one counted each time",
                                   limits::stage_values));
            if (lua_isstring(state_, -2) == 0 || lua_isfunction(state_, -1)) continue;
            path_.push_back(text_at(-2));
            if (!wanted_ || wanted_(state_, path_)) {
                if (lua_type(state_, -2) == LUA_TNUMBER && lua_tonumber(state_, -2) > 0)
                    items.emplace_back(lua_tonumber(state_, -2), made.members.size());
                made.members.push_back(make());
                made.members.back().name = std::move(path_.back());
            }
            path_.pop_back();
        }
        open_.pop_back();
        if (items.empty() || items.size() < made.members.size()) return made;
        std::ranges::sort(items);
        Property list{Property::Kind::list};
        for (const auto& [key, place] : items)
            list.members.emplace_back(std::move(made.members[place])).name.clear();
        return list;
    }

    lua_State* state_;
    std::string_view name_;
    const MemberFilter& wanted_;
    std::vector<std::string> path_;
    std::vector<const void*> open_;
    WorkBudget values_left_ = WorkBudget::of(limits::stage_values);
    WorkBudget text_left_ = WorkBudget::of(limits::stage_text_bytes);
};

// Each open table lies on the stack, under the key of its next member.
class JsonPusher : public nlohmann::json::json_sax_t {
public:
    explicit JsonPusher(lua_State* state) : state_(state) {}

    bool null() override { return add({}); }
    bool boolean(bool value) override { return add({Property::Kind::flag, value ? 1.0 : 0.0}); }
    bool number_integer(number_integer_t value) override {
        return number_float(static_cast<double>(value), {});
    }
    bool number_unsigned(number_unsigned_t value) override {
        return number_float(static_cast<double>(value), {});
    }
    bool number_float(double value, const string_t& /*text*/) override {
        return add({Property::Kind::number, value});
    }
    bool string(string_t& value) override {
        return add({.kind = Property::Kind::text, .text = std::move(value)});
    }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(); }
    bool start_array(std::size_t /*size*/) override { return open(); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        lua_pop(state_, 1);
        push_text(state_, name);
        return true;
    }

    bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                     const nlohmann::json::exception& /*error*/) override {
        return false;
    }

private:
    bool add(const Property& value) {
        push_property(state_, value);
        return store();
    }

    bool store() {
        if (depth_ == 0) return true;
        const double index = lua_type(state_, -2) == LUA_TNUMBER ? lua_tonumber(state_, -2) : 0;
        set_raw(state_, -3);
        lua_pushnumber(state_, index + 1);
        return true;
    }

    bool open() {
        luaL_checkstack(state_, LUA_MINSTACK, nullptr);
        lua_newtable(state_);
        lua_pushnumber(state_, 1);
        return ++depth_ <= limits::stage_depth;
    }

    bool close() {
        lua_pop(state_, 1);
        --depth_;
        return store();
    }

    lua_State* state_;
    std::size_t depth_ = 0;
};

}  // namespace

Property to_property(lua_State* state, std::string_view name, const MemberFilter& wanted) {
    return PropertyMaker(state, name, wanted).make();
}

void push_property(lua_State* state, const Property& property) {
    using enum Property::Kind;
    luaL_checkstack(state, LUA_MINSTACK, nullptr);
    switch (property.kind) {
        case nothing: return lua_pushnil(state);
        case flag: return lua_pushboolean(state, property.is_true() ? 1 : 0);
        case number: return lua_pushnumber(state, property.number);
        case text: return push_text(state, property.text);
        case list:
        case dictionary: break;
    }
    lua_newtable(state);
    for (int index = 0; const Property& member : property.members) {
        property.kind == list ? lua_pushnumber(state, ++index) : push_text(state, member.name);
        push_property(state, member);
        set_raw(state, -3);
    }
}

int table_to_json(lua_State* state) {
    luaL_checktype(state, 1, LUA_TTABLE);
    lua_settop(state, 1);
    push_text(state, json_of(to_property(state, "the table for table_to_json")));
    return 1;
}

int json_to_table(lua_State* state) {
    const std::string_view json = text_argument(state, 1);
    Sandbox::of(state).spend(json.size());
    JsonPusher pusher(state);
    if (!nlohmann::json::sax_parse(json, &pusher)) lua_pushnil(state);
    return 1;
}

}  // namespace urtext::factorio::lua
