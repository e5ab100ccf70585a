// Where the game's Lua differs from the usual one inside the interpreter, a compiled program is made to call
// out.
#pragma once

#include "factorio/mods/lua/bytecode.hpp"

namespace urtext::factorio::lua {

/// Each is an upvalue, in this order, after a function's own. `before_get` is called only while it is not
/// nil.
enum class Hook { before_set, before_get, after_list, length, power };
constexpr int hook_count = 5;

/// Lua's compiler would compute 2 ^ 0.5 itself, with the C library. So each exponent gets the operator # as a
/// mark, which add_hooks() takes away again.
std::string with_marked_exponents(std::string_view text);

/// For a chunk of such a text. False if a function would become too large for Lua's instructions.
[[nodiscard]] bool add_hooks(Chunk& chunk);

}  // namespace urtext::factorio::lua
