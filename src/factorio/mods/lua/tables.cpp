#include "factorio/mods/lua/tables.hpp"

#include <bit>

#include "factorio/mods/lua/chunks.hpp"
#include "factorio/mods/lua/key_order.hpp"

namespace urtext::factorio::lua {
namespace {

constexpr int largest_array = 1024;

/// 0 unless the key at `index` belongs to a table's array.
int array_index(lua_State* state, int index) {
    if (lua_type(state, index) != LUA_TNUMBER) return 0;
    const double number = lua_tonumber(state, index);
    if (!(number >= 1 && number <= largest_array)) return 0;
    const int whole = static_cast<int>(number);
    return whole == number ? whole : 0;
}

/// For the absolute `index` of a key. A key keeps its number, and so lives, as long as the state.
std::uint32_t number_of_key(lua_State* state, int index, bool may_be_new) {
    lua_rawgeti(state, LUA_REGISTRYINDEX, key_numbers_slot);
    lua_pushvalue(state, index);
    lua_rawget(state, -2);
    auto number = static_cast<int>(lua_tonumber(state, -1));
    lua_pop(state, 1);
    if (number == KeyOrder::no_key && may_be_new) {
        lua_rawgeti(state, LUA_REGISTRYINDEX, numbered_keys_slot);
        number = static_cast<int>(lua_rawlen(state, -1)) + 1;
        lua_pushvalue(state, index);
        lua_rawseti(state, -2, number);
        lua_pop(state, 1);
        lua_pushvalue(state, index);
        lua_pushnumber(state, number);
        lua_rawset(state, -3);
    }
    lua_pop(state, 1);
    return number;
}

void put_last(lua_State* state, KeyOrder& order, std::uint32_t key) {
    const std::uint64_t before = order.bytes();
    order.put_last(key);
    Sandbox& sandbox = Sandbox::of(state);
    order.bytes() > before ? sandbox.reserve(order.bytes() - before)
                           : sandbox.release(before - order.bytes());
}

// A table that the library has filled, such as `string` or the result of table.pack, gets its keys sorted.
void adopt_keys(lua_State* state, int table, KeyOrder& order) {
    std::vector<std::tuple<std::string, double, std::uint32_t>> keys;
    for (lua_pushnil(state); lua_next(state, table) != 0;) {
        lua_pop(state, 1);
        if (const int index = array_index(state, -1)) {
            order.array_size = std::max(order.array_size, index);
            continue;
        }
        const bool is_text = lua_type(state, -1) == LUA_TSTRING;
        keys.emplace_back(is_text ? text_argument(state, -1) : "", is_text ? 0 : lua_tonumber(state, -1),
                          number_of_key(state, lua_gettop(state), true));
    }
    std::ranges::sort(keys);
    for (const auto& [text, value, number] : keys) put_last(state, order, number);
}

KeyOrder& order_of(lua_State* state, int table) {
    KeyOrder*& order = Sandbox::key_order_of(state, table);
    if (order == nullptr) {
        order = new KeyOrder;
        Sandbox::of(state).reserve(order->bytes());
        adopt_keys(state, table, *order);
    }
    return *order;
}

bool has_value(lua_State* state, int table, int key) {
    lua_pushvalue(state, key);
    lua_rawget(state, table);
    const bool found = !lua_isnil(state, -1);
    lua_pop(state, 1);
    return found;
}

bool has_item(lua_State* state, int table, int index) {
    lua_rawgeti(state, table, index);
    const bool found = !lua_isnil(state, -1);
    lua_pop(state, 1);
    return found;
}

// In the game even a read moves a key that has lost its value to the end, and a traversal that stands on that
// key then ends early. So reads are hooked while any traversal stands on such a key.
void set_watched(lua_State* state, int table, bool is_watched) {
    lua_rawgeti(state, LUA_REGISTRYINDEX, watched_slot);
    lua_pushvalue(state, table);
    is_watched ? lua_pushboolean(state, 1) : lua_pushnil(state);
    lua_rawset(state, -3);
    const int watched = lua_gettop(state);
    lua_pushnil(state);
    hook_reads(state, lua_next(state, watched) != 0);
    lua_settop(state, watched - 1);
    order_of(state, table).is_watched = is_watched;
}

/// The indices are absolute. Tells whether the key has a value yet.
bool note_set(lua_State* state, int table, int key, bool clears) {
    KeyOrder& order = order_of(state, table);
    const bool is_present = has_value(state, table, key);
    if (const int index = array_index(state, key)) {
        if (index > order.array_size) order.array_size = static_cast<int>(std::bit_ceil<unsigned>(index));
    } else if (!is_present) {
        // Neither nil nor NaN is a key, and the assignment itself says so.
        if (!lua_isnil(state, key) && lua_rawequal(state, key, key) != 0)
            put_last(state, order, number_of_key(state, key, true));
    } else if (clears && order.cursor != KeyOrder::nowhere &&
               order.keys()[order.cursor] == number_of_key(state, key, false)) {
        set_watched(state, table, true);
    }
    return is_present;
}

void set_item(lua_State* state, int table, std::int64_t index) {
    lua_pushnumber(state, static_cast<double>(index));
    lua_insert(state, -2);
    set_raw(state, table);
}

// The search that Lua makes for a border, with the game's size of the array.
int raw_length(lua_State* state, int table) {
    int present = order_of(state, table).array_size;
    int absent = present;
    if (present > 0 && !has_item(state, table, present)) {
        present = 0;
    } else {
        for (++absent; has_item(state, table, absent); absent *= 2) {
            present = absent;
            if (absent > INT32_MAX / 2) raise(state, "the table's length is out of range");
        }
    }
    while (absent - present > 1) {
        const int middle = present + (absent - present) / 2;
        (has_item(state, table, middle) ? present : absent) = middle;
    }
    return present;
}

/// Of the table that is the first argument, with its metamethod.
std::int64_t length_of_argument(lua_State* state) {
    luaL_checktype(state, 1, LUA_TTABLE);
    if (luaL_callmeta(state, 1, "__len") == 0) return raw_length(state, 1);
    const std::int64_t length = whole_argument(state, lua_gettop(state));
    lua_pop(state, 1);
    return length;
}

/// Replaces the key on top of the stack by where to go on: an index in the array, and a place among the
/// others.
std::pair<int, std::size_t> take_position(lua_State* state, const KeyOrder& order) {
    std::pair position(array_index(state, -1) + 1, order.first_live);
    if (position.first == 1 && !lua_isnil(state, -1)) {
        const std::uint32_t key = number_of_key(state, lua_gettop(state), false);
        const std::size_t place = key == KeyOrder::no_key ? KeyOrder::nowhere : order.place_of(key);
        if (place == KeyOrder::nowhere) raise(state, "invalid key to 'next'");
        position = {largest_array + 1, std::max(place + 1, order.first_live)};
    }
    lua_pop(state, 1);
    return position;
}

int next_function(lua_State* state) {
    luaL_checktype(state, 1, LUA_TTABLE);
    lua_settop(state, 2);
    if (next_in_order(state, 1)) return 2;
    lua_pushnil(state);
    return 1;
}

int pairs_function(lua_State* state) {
    lua_settop(state, 1);
    if (luaL_getmetafield(state, 1, "__pairs") != 0) {
        lua_insert(state, 1);
        lua_call(state, 1, 3);
        return 3;
    }
    luaL_checktype(state, 1, LUA_TTABLE);
    lua_pushcfunction(state, entry<next_function>);
    lua_insert(state, 1);
    lua_pushnil(state);
    return 3;
}

int rawset_function(lua_State* state) {
    luaL_checktype(state, 1, LUA_TTABLE);
    luaL_checkany(state, 3);
    lua_settop(state, 3);
    set_raw(state, 1);
    return 1;
}

int rawget_function(lua_State* state) {
    luaL_checktype(state, 1, LUA_TTABLE);
    luaL_checkany(state, 2);
    lua_settop(state, 2);
    before_get(state);
    lua_rawget(state, 1);
    return 1;
}

int rawlen_function(lua_State* state) {
    const int type = lua_type(state, 1);
    luaL_argcheck(state, type == LUA_TTABLE || type == LUA_TSTRING, 1, "table or string expected");
    lua_pushnumber(state, type == LUA_TTABLE ? raw_length(state, 1) : static_cast<int>(lua_rawlen(state, 1)));
    return 1;
}

int table_size_function(lua_State* state) {
    luaL_checktype(state, 1, LUA_TTABLE);
    int count = 0;
    for (lua_pushnil(state); lua_next(state, 1) != 0; lua_pop(state, 1)) ++count;
    Sandbox::of(state).spend(count);
    lua_pushnumber(state, count);
    return 1;
}

int maxn_function(lua_State* state) {
    luaL_checktype(state, 1, LUA_TTABLE);
    double most = 0;
    for (lua_pushnil(state); next_in_order(state, 1); lua_pop(state, 1)) {
        if (lua_type(state, -2) == LUA_TNUMBER) most = std::max(most, lua_tonumber(state, -2));
    }
    lua_pushnumber(state, most);
    return 1;
}

void move_item(lua_State* state, std::int64_t from, std::int64_t to) {
    Sandbox::of(state).spend(4);
    lua_rawgeti(state, 1, static_cast<int>(from));
    set_item(state, 1, to);
}

// This and the next take any position, as in Lua 5.2.1.
int insert_function(lua_State* state) {
    const std::int64_t end = length_of_argument(state) + 1;
    if (lua_gettop(state) != 2 && lua_gettop(state) != 3)
        raise(state, "wrong number of arguments to 'insert'");
    const std::int64_t position = lua_gettop(state) == 3 ? whole_argument(state, 2) : end;
    for (std::int64_t index = end; index > position; --index) move_item(state, index - 1, index);
    set_item(state, 1, position);
    return 0;
}

int remove_function(lua_State* state) {
    const std::int64_t last = length_of_argument(state);
    const std::int64_t position = whole_argument(state, 2, last);
    if (position < 1 || position > last) return 0;
    lua_rawgeti(state, 1, static_cast<int>(position));
    for (std::int64_t index = position; index < last; ++index) move_item(state, index + 1, index);
    lua_pushnil(state);
    set_item(state, 1, last);
    return 1;
}

/// For the library's concat and unpack, whose last argument is by default the table's length.
template <int Last>
int over_range(lua_State* state) {
    lua_settop(state, Last);
    const std::int64_t last =
        lua_isnil(state, Last) ? length_of_argument(state) : whole_argument(state, Last);
    const std::int64_t first = whole_argument(state, Last - 1, 1);
    lua_settop(state, Last - 2);
    lua_pushnumber(state, static_cast<double>(first));
    lua_pushnumber(state, static_cast<double>(last));
    const int results = call_original(state);
    Sandbox::of(state).spend(std::max<std::int64_t>(last - first, 0));
    return results;
}

int counted_comparison(lua_State* state) {
    Sandbox::of(state).spend(8);
    if (lua_isnil(state, lua_upvalueindex(1))) {
        lua_pushboolean(state, lua_compare(state, 1, 2, LUA_OPLT));
        return 1;
    }
    lua_pushvalue(state, lua_upvalueindex(1));
    lua_insert(state, 1);
    lua_call(state, 2, 1);
    return 1;
}

// The library sorts a copy, so that it sees the game's length and changes no key unnoticed.
int sort_function(lua_State* state) {
    const std::int64_t length = length_of_argument(state);
    lua_settop(state, 2);
    if (!lua_isnil(state, 2)) luaL_checktype(state, 2, LUA_TFUNCTION);
    lua_createtable(state, static_cast<int>(std::max<std::int64_t>(length, 0)), 0);
    for (int index = 1; index <= length; ++index) {
        lua_rawgeti(state, 1, index);
        lua_rawseti(state, 3, index);
    }
    lua_pushvalue(state, lua_upvalueindex(1));
    lua_pushvalue(state, 3);
    lua_pushvalue(state, 2);
    lua_pushcclosure(state, entry<counted_comparison>, 1);
    Sandbox::of(state).check_stack();
    lua_call(state, 2, 0);
    for (int index = 1; index <= length; ++index) {
        lua_rawgeti(state, 3, index);
        set_item(state, 1, index);
    }
    return 0;
}

}  // namespace

void prepare_tables(lua_State* state) {
    for (const Slot slot : {key_numbers_slot, numbered_keys_slot, watched_slot}) {
        lua_newtable(state);
        lua_rawseti(state, LUA_REGISTRYINDEX, slot);
    }
}

void open_table_functions(lua_State* state) {
    lua_getglobal(state, "table");
    set_functions(state, {{"insert", entry<insert_function>},
                          {"remove", entry<remove_function>},
                          {"maxn", entry<maxn_function>},
                          {"concat", entry<over_range<4>>},
                          {"unpack", entry<over_range<3>>},
                          {"sort", entry<sort_function>}});
    lua_pushglobaltable(state);
    set_functions(state, {{"pairs", entry<pairs_function>},
                          {"rawset", entry<rawset_function>},
                          {"rawget", entry<rawget_function>},
                          {"rawlen", entry<rawlen_function>},
                          {"table_size", entry<table_size_function>}});
    // `pairs(t) == next` must hold, and only a function without upvalues equals its copies.
    lua_pushcfunction(state, entry<next_function>);
    set_field(state, -2, "next");
    lua_getfield(state, -2, "unpack");
    set_field(state, -2, "unpack");
    lua_pop(state, 2);
}

void set_functions(lua_State* state, std::initializer_list<luaL_Reg> functions) {
    for (const auto& [name, function] : functions) {
        lua_getfield(state, -1, name);
        lua_pushcclosure(state, function, 1);
        set_field(state, -2, name);
    }
}

int call_original(lua_State* state) {
    Sandbox::of(state).check_stack();
    return lua_tocfunction(state, lua_upvalueindex(1))(state);
}

void set_raw(lua_State* state, int table) {
    table = lua_absindex(state, table);
    note_set(state, table, lua_gettop(state) - 1, lua_isnil(state, -1));
    lua_rawset(state, table);
}

void set_field(lua_State* state, int table, std::string_view name) {
    table = lua_absindex(state, table);
    push_text(state, name);
    lua_insert(state, -2);
    set_raw(state, table);
}

bool next_in_order(lua_State* state, int table) {
    table = lua_absindex(state, table);
    KeyOrder& order = order_of(state, table);
    Sandbox& sandbox = Sandbox::of(state);
    if (order.is_watched) set_watched(state, table, false);
    auto [index, place] = take_position(state, order);
    order.cursor = KeyOrder::nowhere;
    for (; index <= order.array_size; ++index) {
        sandbox.spend(1);
        lua_pushnumber(state, index);
        lua_rawgeti(state, table, index);
        if (!lua_isnil(state, -1)) return true;
        lua_pop(state, 2);
    }
    lua_rawgeti(state, LUA_REGISTRYINDEX, numbered_keys_slot);
    for (; place < order.keys().size(); ++place) {
        sandbox.spend(1);
        lua_rawgeti(state, -1, static_cast<int>(order.keys()[place]));
        lua_pushvalue(state, -1);
        lua_rawget(state, table);
        if (!lua_isnil(state, -1)) {
            lua_remove(state, -3);
            order.cursor = place;
            return true;
        }
        lua_pop(state, 2);
        if (place == order.first_live) ++order.first_live;
    }
    lua_pop(state, 1);
    return false;
}

void forget_traversals(lua_State* state) {
    lua_newtable(state);
    lua_rawseti(state, LUA_REGISTRYINDEX, watched_slot);
    hook_reads(state, false);
}

int before_set(lua_State* state) {
    constexpr int longest_chain = 100;  // As in Lua.
    Sandbox::of(state).spend(4);
    for (int link = 0; link < longest_chain; ++link) {
        if (lua_istable(state, 1) && note_set(state, 1, 2, lua_isnil(state, 3))) break;
        if (luaL_getmetafield(state, 1, "__newindex") == 0 || lua_isfunction(state, -1)) break;
        lua_replace(state, 1);
    }
    return 0;
}

int before_get(lua_State* state) {
    if (!lua_istable(state, 1)) return 0;
    KeyOrder& order = order_of(state, 1);
    if (!order.is_watched || order.cursor == KeyOrder::nowhere) return 0;
    const std::uint32_t key = order.keys()[order.cursor];
    if (key != KeyOrder::no_key && key == number_of_key(state, 2, false) && !has_value(state, 1, 2))
        put_last(state, order, key);
    return 0;
}

int after_list(lua_State* state) {
    KeyOrder& order = order_of(state, 1);
    const auto number = [&](int index) { return static_cast<int>(lua_tonumber(state, index)); };
    int last = number(4);
    const bool is_open = last == 0;
    if (is_open) {
        for (lua_pushnil(state); lua_next(state, 1) != 0; lua_pop(state, 1)) {
            const double key = lua_type(state, -2) == LUA_TNUMBER ? lua_tonumber(state, -2) : 0;
            if (key > last && key <= number(3) + LUAI_MAXSTACK) last = static_cast<int>(key);
        }
    }
    order.array_size = std::min(std::max({order.array_size, number(2), last}), largest_array);
    for (int index = std::max(number(3), largest_array + 1); index <= last; ++index) {
        Sandbox::of(state).spend(4);
        lua_pushnumber(state, index);
        put_last(state, order, number_of_key(state, lua_gettop(state), true));
        lua_pop(state, 1);
    }
    // The call may have ended in nils, which count for the size. The library's own table has that size.
    while (is_open && order.array_size < largest_array &&
           std::cmp_not_equal(raw_length(state, 1), lua_rawlen(state, 1)))
        ++order.array_size;
    return 0;
}

int length_operator(lua_State* state) {
    if (lua_istable(state, 1) && luaL_getmetafield(state, 1, "__len") == 0) {
        lua_pushnumber(state, raw_length(state, 1));
    } else {
        lua_len(state, 1);
    }
    return 1;
}

}  // namespace urtext::factorio::lua
