// The entities of a Quake 3 map. Parsing is a pure function, and the result owns its text. A missing brace or
// value is an error with its line.
#pragma once

#include <string_view>
#include <vector>

#include "urtext/core/error.hpp"
#include "urtext/core/keys.hpp"

namespace urtext::quake3 {

/// In the map's order. A key may be repeated.
using Entity = Keys;

/// Reads Bsp::entity_text as the game does. The first entity is the world. `name` is for messages, whose
/// lines count from the start of the text.
[[nodiscard]] Result<std::vector<Entity>> parse_entities(std::string_view text, std::string_view name = {});

}  // namespace urtext::quake3
