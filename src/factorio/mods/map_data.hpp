// What the map generator needs of data.raw.
#pragma once

#include "factorio/mods/lua/properties.hpp"

namespace urtext::factorio {

/// A lua::MemberFilter for data.raw.
bool concerns_the_map(lua_State* state, std::span<const std::string> path);

/// `other` is what another trial gave. A decorative that differs is removed from `data`, since none is ever
/// placed. Any other difference throws a Failure.
void require_same_map(Property& data, Property other);

}  // namespace urtext::factorio
