#include "factorio/mods/lua/library.hpp"

#include "core/limits.hpp"
#include "factorio/mods/lua/chunks.hpp"
#include "factorio/mods/lua/tables.hpp"

namespace urtext::factorio::lua {
namespace {

int do_nothing(lua_State* /*state*/) {
    return 0;
}

/// For a function of the library whose work grows with its strings.
int metered(lua_State* state) {
    std::uint64_t bytes = 0;
    for (int index = lua_gettop(state); index > 0; --index)
        bytes += 16 + (lua_type(state, index) == LUA_TSTRING ? lua_rawlen(state, index) : 0);
    Sandbox::of(state).spend_on_bytes(bytes);
    return call_original(state);
}

int byte_function(lua_State* state) {
    const int results = call_original(state);
    Sandbox::of(state).spend(results);
    return results;
}

int rep_function(lua_State* state) {
    const std::int64_t count = whole_argument(state, 2);
    Sandbox::of(state).spend(std::max<std::int64_t>(count, 0));
    lua_pushnumber(state, static_cast<double>(count));
    lua_replace(state, 2);
    return call_original(state);
}

/// For pcall and xpcall.
int protected_call(lua_State* state) {
    Sandbox::of(state).spend(100);  // An exception is slow.
    const int results = call_original(state);
    Sandbox::of(state).pass_on_stop();
    return results;
}

// Lua would run a finalizer without counting its steps. It notes one only at this moment.
int setmetatable_function(lua_State* state) {
    if (!lua_istable(state, 2)) return call_original(state);
    lua_settop(state, 2);
    lua_pushliteral(state, "__gc");
    lua_pushvalue(state, 3);
    lua_rawget(state, 2);
    if (lua_isnil(state, 4)) return call_original(state);
    lua_pushvalue(state, 3);
    lua_pushnil(state);
    lua_rawset(state, 2);
    lua_pushvalue(state, lua_upvalueindex(1));
    lua_pushvalue(state, 1);
    lua_pushvalue(state, 2);
    lua_call(state, 2, 0);
    lua_rawset(state, 2);
    lua_settop(state, 1);
    return 1;
}

// What is in use differs between platforms, and a collection costs more than a step.
int collectgarbage_function(lua_State* state) {
    lua_pushnumber(state, 0);
    return 1;
}

std::string text_of_pieces(lua_State* state) {
    luaL_checktype(state, 1, LUA_TFUNCTION);
    std::string text;
    for (std::size_t before = SIZE_MAX; text.size() != before && text.size() <= limits::mod_file_bytes;) {
        before = text.size();
        lua_pushvalue(state, 1);
        lua_call(state, 0, 1);
        if (!lua_isnil(state, -1)) text += text_argument(state, -1);
        lua_pop(state, 1);
    }
    return text;
}

int load_function(lua_State* state) {
    constexpr std::size_t longest_name = 200;  // Each compiled function has a copy.
    Sandbox::of(state).check_stack();
    const bool has_environment = !lua_isnone(state, 4);
    const bool is_text = lua_isstring(state, 1) != 0;
    const std::string pieces = is_text ? "" : text_of_pieces(state);
    const std::string_view text = is_text ? text_argument(state, 1) : pieces;
    const std::string_view name = lua_isnoneornil(state, 2) ? text : text_argument(state, 2);
    const std::string code = compile(state, text, std::string(name.substr(0, longest_name)));
    if (code.empty()) {
        lua_pushnil(state);
        lua_insert(state, -2);
        return 2;
    }
    push_compiled(state, code);
    if (has_environment) {
        lua_pushvalue(state, 4);
        lua_setupvalue(state, -2, 1);
    }
    return 1;
}

// It never gives the function of a call, which may be a hook.
int getinfo_function(lua_State* state) {
    lua_Debug call{};
    if (lua_isfunction(state, 1)) {
        lua_settop(state, 1);
        lua_getinfo(state, ">Sl", &call);
    } else if (lua_getstack(state, static_cast<int>(whole_argument(state, 1)), &call) != 0) {
        lua_getinfo(state, "Sln", &call);
    } else {
        lua_pushnil(state);
        return 1;
    }
    lua_newtable(state);
    using Text = std::pair<const char*, const char*>;
    for (const auto& [name, text] : {Text("source", call.source), Text("short_src", call.short_src),
                                     Text("what", call.what), Text("name", call.name)}) {
        lua_pushstring(state, text);
        set_field(state, -2, name);
    }
    for (const auto& [name, line] :
         {std::pair("currentline", call.currentline), std::pair("linedefined", call.linedefined)}) {
        lua_pushnumber(state, line);
        set_field(state, -2, name);
    }
    return 1;
}

int traceback_function(lua_State* state) {
    lua_settop(state, 2);
    if (!lua_isnil(state, 1) && lua_isstring(state, 1) == 0) {
        lua_settop(state, 1);
        return 1;
    }
    Sandbox::of(state).spend(1000);
    luaL_traceback(state, state, lua_tostring(state, 1), static_cast<int>(whole_argument(state, 2, 1)));
    return 1;
}

void remove_field(lua_State* state, const char* name) {
    lua_pushnil(state);
    lua_setfield(state, -2, name);
}

}  // namespace

void open_library(lua_State* state, Draws draws) {
    for (const auto& [name, open] :
         {luaL_Reg{"_G", luaopen_base}, luaL_Reg{"table", luaopen_table}, luaL_Reg{"string", luaopen_string},
          luaL_Reg{"bit32", luaopen_bit32}, luaL_Reg{"math", luaopen_math}}) {
        luaL_requiref(state, name, open, 1);
        lua_pop(state, 1);
    }
    prepare_tables(state);
    prepare_chunks(state);
    open_table_functions(state);

    lua_getglobal(state, "math");
    open_mathematics(state, draws);

    lua_getglobal(state, "string");
    remove_field(state, "dump");
    set_functions(state,
                  {{"byte", entry<byte_function>}, {"format", entry<metered>}, {"rep", entry<rep_function>}});
    open_patterns(state);
    open_packing(state);

    lua_pushglobaltable(state);
    remove_field(state, "dofile");
    remove_field(state, "loadfile");
    set_functions(state, {{"collectgarbage", entry<collectgarbage_function>},
                          {"load", entry<load_function>},
                          {"loadstring", entry<load_function>},
                          {"localised_print", do_nothing},
                          {"log", do_nothing},
                          {"pcall", entry<protected_call>},
                          {"print", do_nothing},
                          {"setmetatable", entry<setmetatable_function>},
                          {"tonumber", entry<metered>},
                          {"xpcall", entry<protected_call>}});
    lua_newtable(state);
    set_functions(state, {{"getinfo", entry<getinfo_function>}, {"traceback", entry<traceback_function>}});
    set_field(state, -2, "debug");
    lua_pop(state, 3);
}

}  // namespace urtext::factorio::lua
