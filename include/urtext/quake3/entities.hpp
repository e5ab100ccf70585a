#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "urtext/core/error.hpp"
#include "urtext/core/geometry.hpp"

namespace urtext::quake3 {

struct Entity {
    /// Keys and values in the map's order. A key may be repeated.
    std::vector<std::pair<std::string, std::string>> pairs;

    /// The first value of `key`, compared without case.
    std::optional<std::string_view> find(std::string_view key) const;
    /// The same as three numbers, such as an "origin". Empty if it is anything else.
    std::optional<Vec3> find_vector(std::string_view key) const;
};

/// Reads Bsp::entity_text as the game does. The first entity is the world. `name` is for messages, whose
/// lines count from the start of the text.
[[nodiscard]] Result<std::vector<Entity>> parse_entities(std::string_view text, std::string_view name = {});

}  // namespace urtext::quake3
