// Values into Lua and out of it.
#pragma once

#include <span>

#include "factorio/mods/lua/sandbox.hpp"
#include "factorio/mods/property.hpp"

namespace urtext::factorio::lua {

/// Is asked whether to take the member that is on top of the stack. `path` ends in its name.
using MemberFilter = std::function<bool(lua_State* state, std::span<const std::string> path)>;

/// Of the value on top of the stack, which `name` stands for in errors. Metatables are ignored, and functions
/// left out. A table whose keys are all positive numbers is a list, without its holes.
Property to_property(lua_State* state, std::string_view name, const MemberFilter& wanted = {});

void push_property(lua_State* state, const Property& property);

/// helpers.table_to_json and helpers.json_to_table.
int table_to_json(lua_State* state);
int json_to_table(lua_State* state);

}  // namespace urtext::factorio::lua
