// What the effect language calls states and their values.
#pragma once

#include <span>

#include "urtext/xna/effect.hpp"

namespace urtext::xna {

/// States whose values are limited. Any value will do for the others.
struct StateRange {
    std::uint32_t first_id, last_id, least, most;
    std::string_view names = {};  ///< Of the values from the least on, between spaces.
};

std::span<const StateRange> state_ranges();

/// Such as "SrcBlend" and "InvSrcAlpha". These are empty for what has no name.
std::string_view name_of(StateId id);
std::string_view name_of_value(StateId id, std::uint32_t value);

}  // namespace urtext::xna
