// The choices that a Factorio 2.x surface is made from. Lengths are in tiles; x grows east and y south. These
// are plain values, which own all that they hold.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "urtext/core/error.hpp"
#include "urtext/report/record.hpp"

namespace urtext::factorio {

struct Point {
    float x = 0, y = 0;

    bool operator==(const Point&) const = default;
};

/// The sliders of one thing on the map. They run from 1/6 to 6, and a size of 0 switches the thing off.
struct Control {
    float frequency = 1, size = 1, richness = 1;
};

/// As they are before the sliders of `control` act: its frequency divides the interval, and its size
/// multiplies the richness.
struct CliffSettings {
    std::string name;  ///< Of the cliff prototype. Empty for no cliffs.
    std::string control;
    float elevation_0 = 10;
    float elevation_interval = 40;
    float smoothing = 1;
    float richness = 1;
};

/// One kind's part of the game's autoplace_settings.
struct AutoplaceList {
    bool treat_missing_as_default = true;  ///< Without it, only the listed prototypes are placed.
    std::map<std::string, Control> prototypes;
};

/// Start from Definitions::settings(), which gives a planet's own.
struct Settings {
    std::string planet;
    std::uint32_t surface_seed = 0;  ///< What expressions see as map_seed.
    std::uint32_t width = 2'000'000, height = 2'000'000;
    float starting_area = 1;
    bool peaceful_mode = false, no_enemies_mode = false;
    std::vector<Point> starting_points{Point{}};
    std::map<std::string, Control> controls;        ///< One that is absent has all its sliders at 1.
    std::map<std::string, std::string> properties;  ///< property_expression_names; any expression will do.
    CliffSettings cliffs;
    std::vector<std::string> without_tiles;  ///< Tiles that are never chosen.
    bool no_entities = false;
    /// From an exchange string, by "tile", "entity" or "decorative". A list adds prototypes to the planet's,
    /// and takes away those that it gives a slider of 0.
    std::map<std::string, AutoplaceList> autoplace;
    /// The keys that set() has taken. Each must name something that is defined, unlike those of an exchange
    /// string, which may come from absent mods.
    std::vector<std::string> changed_keys;
    /// The game's, as 2.0 or 2.1. It chooses between the built-in definitions; others have their own.
    std::array<std::uint16_t, 2> version{2, 1};
    /// The properties that came from the game, which ignores one that names no definition.
    std::set<std::string> routes;

    /// Changes one setting, by the keys in docs/factorio.md. A wrong key or value is an invalid_argument, and
    /// changes nothing. So is, at Surface::create(), a control or property that the definitions do not have.
    [[nodiscard]] Result<void> set(std::string_view key, std::string_view value);

    /// Takes the player's choices from an exchange string or a preset. Sliders and modes count on every
    /// planet. All else is Nauvis's alone. Cliff settings that name their control are a surface's own, and
    /// count whole; of others, one at its default leaves the planet's in force.
    void choose(const Settings& chosen);
};

/// The choices of one of the game's presets, such as "rail-world", for Settings::choose(). An unknown name is
/// an invalid_argument that lists them.
[[nodiscard]] Result<Settings> preset(std::string_view name);

/// The settings, under the keys that Settings::set() takes.
Record to_record(const Settings& settings);

}  // namespace urtext::factorio
