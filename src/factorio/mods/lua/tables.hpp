// Tables as the game's Lua has them, on top of the usual library.
//
// The game visits the whole keys from 1 to 1024 first, and then the others in the order of their insertion.
// It also sizes a table differently, which shows in the length of one with holes. So each table has a
// KeyOrder, which is told of every assignment: by the hooks that chunks.hpp puts into a program, and by the
// functions here.
#pragma once

#include "factorio/mods/lua/sandbox.hpp"

namespace urtext::factorio::lua {

/// Comes before any other use of tables.
void prepare_tables(lua_State* state);
/// Replaces the functions of Lua's libraries that traverse, measure or change a table.
void open_table_functions(lua_State* state);

/// These are lua_rawset, lua_setfield without metamethods, and lua_next.
void set_raw(lua_State* state, int table);
void set_field(lua_State* state, int table, std::string_view name);
bool next_in_order(lua_State* state, int table);

/// Sets fields of the table on top of the stack. What a function replaces becomes its upvalue.
void set_functions(lua_State* state, std::initializer_list<luaL_Reg> functions);

/// For such a function: runs the library's function that it replaced.
int call_original(lua_State* state);

/// Ends the watch on traversals that were left unfinished, which slows all reading.
void forget_traversals(lua_State* state);

/// The hooks. `before_set(table, key, value)` and `before_get(table, key)` precede the program's own access.
int before_set(lua_State* state);
int before_get(lua_State* state);
/// `(table, room, first, last)`: a constructor has stored these items. `last` is 0 if they end in a call.
int after_list(lua_State* state);
/// The operator #.
int length_operator(lua_State* state);

}  // namespace urtext::factorio::lua
