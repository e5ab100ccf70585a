#include "factorio/mods/lua/chunks.hpp"

#include "core/limits.hpp"
#include "factorio/mods/lua/hooks.hpp"
#include "factorio/mods/lua/library.hpp"
#include "factorio/mods/lua/tables.hpp"

namespace urtext::factorio::lua {
namespace {

// Upvalues count from 1, and a chunk's first is its environment.
int upvalue_of(Hook hook) {
    return static_cast<int>(hook) + 2;
}

// The compiler takes quadratic time for some texts. Between small pieces the budget can stop it.
const char* read_piece(lua_State* state, void* text, std::size_t* size) {
    std::string_view& rest = *static_cast<std::string_view*>(text);
    const std::string_view piece = rest.substr(0, 4096);
    rest.remove_prefix(piece.size());
    *size = piece.size();
    Sandbox::of(state).spend(piece.size());
    return piece.data();
}

int write_piece(lua_State* state, const void* piece, std::size_t size, void* dump) {
    std::string& whole = *static_cast<std::string*>(dump);
    if (whole.size() + size > limits::mod_block_bytes)
        Sandbox::of(state).stop(ErrorCode::limit, "a chunk is too large to compile");
    whole.append(static_cast<const char*>(piece), size);
    return 0;
}

void load_own_code(lua_State* state, std::string_view code) {
    const int status = luaL_loadbufferx(state, code.data(), code.size(), "", "b");
    Sandbox::of(state).pass_on_stop();
    if (status != LUA_OK) lua_error(state);
}

}  // namespace

// All chunks share the upvalues of one empty function.
void prepare_chunks(lua_State* state) {
    load_own_code(state, compile(state, "", "=hooks"));
    for (const auto& [hook, function] :
         {std::pair(Hook::before_set, &entry<before_set>), std::pair(Hook::after_list, &entry<after_list>),
          std::pair(Hook::length, &entry<length_operator>), std::pair(Hook::power, &entry<power_operator>)}) {
        lua_pushcfunction(state, function);
        lua_setupvalue(state, -2, upvalue_of(hook));
    }
    lua_rawseti(state, LUA_REGISTRYINDEX, hooks_slot);
}

std::string compile(lua_State* state, std::string_view text, const std::string& name) {
    Sandbox& sandbox = Sandbox::of(state);
    sandbox.check_stack();
    if (text.size() > limits::mod_file_bytes)
        sandbox.stop(ErrorCode::limit,
                     fmt::format("a chunk has more than {} MiB", limits::mod_file_bytes >> 20));
    sandbox.spend_on_bytes(text.size());
    const std::string marked = with_marked_exponents(text);
    std::string_view unread = marked;
    const int status = lua_load(state, read_piece, &unread, name.c_str(), "t");
    sandbox.pass_on_stop();
    if (status != LUA_OK) return {};
    std::string dump;
    lua_dump(state, write_piece, &dump);
    lua_pop(state, 1);
    Chunk chunk = read_chunk(dump);
    if (!add_hooks(chunk))
        sandbox.stop(
            ErrorCode::unsupported,
            fmt::format("{} has a function that is too large for Urtext; give what factorio --dump-data "
                        "writes with --data",
                        std::string_view(name).substr(name.starts_with('@') ? 1 : 0)));
    return write_chunk(chunk);
}

void push_compiled(lua_State* state, std::string_view code) {
    load_own_code(state, code);
    lua_pushglobaltable(state);
    lua_setupvalue(state, -2, 1);
    lua_rawgeti(state, LUA_REGISTRYINDEX, hooks_slot);
    for (int hook = 0; hook < hook_count; ++hook) {
        const int upvalue = upvalue_of(static_cast<Hook>(hook));
        lua_upvaluejoin(state, -2, upvalue, -1, upvalue);
    }
    lua_pop(state, 1);
}

void hook_reads(lua_State* state, bool is_on) {
    lua_rawgeti(state, LUA_REGISTRYINDEX, hooks_slot);
    is_on ? lua_pushcfunction(state, entry<before_get>) : lua_pushnil(state);
    lua_setupvalue(state, -2, upvalue_of(Hook::before_get));
    lua_pop(state, 1);
}

}  // namespace urtext::factorio::lua
