// From what a player chooses to a planet's settings. These are pure functions.
#pragma once

#include <optional>

#include "urtext/factorio/definitions.hpp"

namespace urtext::factorio {

/// They act in this order.
struct Choices {
    std::string planet = "nauvis";
    std::optional<Exchange> exchange = {};
    std::optional<std::uint32_t> map_seed = {};
    std::string preset = {};
    /// For Settings::set(). The keys "seed" and "surface_seed" change the map's seed and the planet's own.
    std::vector<std::pair<std::string, std::string>> changes = {};

    /// Without one, the map's seed is 0.
    bool has_seed() const;
};

[[nodiscard]] Result<Settings> settings_for(const Definitions& definitions, const Choices& choices);

/// The map-gen-settings.json from which the game makes this map, for to_indented_json(). A choice that the
/// file cannot hold is an invalid_argument, and so is a planet other than Nauvis.
[[nodiscard]] Result<Record> map_gen_settings_for(const Definitions& definitions, const Choices& choices);

/// `role` is for the message.
[[nodiscard]] Result<std::uint32_t> parse_seed(std::string_view role, std::string_view text);

}  // namespace urtext::factorio
