// Text becomes a function only here. Lua compiles it, and then it gets the hooks of hooks.hpp.
#pragma once

#include "factorio/mods/lua/sandbox.hpp"

namespace urtext::factorio::lua {

/// Comes before any chunk is loaded.
void prepare_chunks(lua_State* state);

/// Code for any state. Empty, with Lua's message on the stack, if `text` is no Lua; compiled code is none.
std::string compile(lua_State* state, std::string_view text, const std::string& name);
/// Pushes the function for what compile() gave. Its first upvalue is the table of globals.
void push_compiled(lua_State* state, std::string_view code);

void hook_reads(lua_State* state, bool is_on);

}  // namespace urtext::factorio::lua
