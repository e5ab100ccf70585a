// From what a player chooses to a planet's settings. This is a pure function.
#pragma once

#include <optional>

#include "urtext/factorio/definitions.hpp"

namespace urtext::factorio {

/// They act in this order.
struct Choices {
    std::string planet = "nauvis";
    std::uint32_t map_seed = 0;
    std::optional<Exchange> exchange = {};  ///< Its seed takes the place of `map_seed`.
    std::string preset = {};
    /// For Settings::set(). The keys "seed" and "surface_seed" change the map's seed and the planet's own.
    std::vector<std::pair<std::string, std::string>> changes = {};
};

[[nodiscard]] Result<Settings> settings_for(const Definitions& definitions, const Choices& choices);

/// `role` is for the message.
[[nodiscard]] Result<std::uint32_t> parse_seed(std::string_view role, std::string_view text);

}  // namespace urtext::factorio
