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

/// The map exchange string for this map, which is as for map_gen_settings_for(). What the choices leave alone
/// stays as in their string, or else has the defaults of Factorio 2.1.12. A preset is unsupported.
[[nodiscard]] Result<std::string> exchange_for(const Definitions& definitions, const Choices& choices);

/// One of the map generator's dialog. Its range is the dialog's, which a value need not keep to.
struct Slider {
    std::string key = {};  ///< For Settings::set().
    std::string control = {};
    std::string name = {};  ///< Such as "frequency".
    float value = 1, least = 1.0f / 6, most = 6;
};

/// Its members, by their names.
Record to_record(const Slider& slider);

/// Those that act on the settings' planet.
std::vector<Slider> sliders_of(const Definitions& definitions, const Settings& settings);
std::vector<std::string> planets_of(const Definitions& definitions);

/// `role` is for the message.
[[nodiscard]] Result<std::uint32_t> parse_seed(std::string_view role, std::string_view text);

}  // namespace urtext::factorio
