// The standard library as a mod sees it. Nothing in it reaches outside the state, loads compiled code, or
// works without spending steps.
#pragma once

#include "factorio/mods/lua/sandbox.hpp"

namespace urtext::factorio::lua {

/// What math.random draws. The game's own numbers are not known, so a stage is tried with each of these.
enum class Draws { even, low, high };

/// The first thing to do with a new state.
void open_library(lua_State* state, Draws draws);

// Its parts, which change the table on top of the stack.
void open_patterns(lua_State* state);
void open_packing(lua_State* state);
void open_mathematics(lua_State* state, Draws draws);

/// The operator ^.
int power_operator(lua_State* state);

}  // namespace urtext::factorio::lua
