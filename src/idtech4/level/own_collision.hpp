#pragma once

#include "urtext/idtech4/level.hpp"

namespace urtext::idtech4 {

/// A level with only its map, its areas and its own collision, loaded without the cache. With `rebuilds`, its
/// .cm is not looked at. Throws a Failure.
Level load_own_collision(const Declarations& declarations, std::string_view name, bool rebuilds,
                         unsigned jobs);

}  // namespace urtext::idtech4
