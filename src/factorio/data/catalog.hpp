// What a game defines, whether it is the stock data or a dump.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "core/fast_hash.hpp"
#include "factorio/data/prototypes.hpp"
#include "factorio/noise/syntax.hpp"

namespace urtext::factorio {

struct Planet {
    Settings settings;  ///< For map seed 0.
    /// Those that it lists. It also places the prototypes whose control it has.
    std::set<std::string> tiles, entities;
    std::set<std::string> controls;
};

struct Catalog {
    std::optional<std::array<std::uint16_t, 3>> version;  ///< Of the game, where it is known.
    bool is_stock = false;                                ///< The game has names that it lacks.
    Hash128 origin{};  ///< Of the texts that it was read from, other than the built-in ones.
    Scope named;
    std::map<std::string, Planet, std::less<>> planets;
    /// By order and then by name, which decides ties and the sequence of the entities' groups.
    std::vector<TilePrototype> tiles;
    std::vector<EntityPrototype> entities;
    std::map<std::string, CliffPrototype> cliffs;
    std::map<std::string, Settings, std::less<>> presets;  ///< Empty for those of preset().
    std::set<std::string> controls;                        ///< Whether or not a definition reads them.
    std::set<std::string> terrain_controls;                ///< Those of them that switch no entity or cliff.
    std::set<std::string, std::less<>> lacking_planets;    ///< In the game, but not modelled.
};

/// Any slider at 0 switches a prototype off.
inline bool is_off(const Control& control) {
    return control.frequency == 0 || control.size == 0 || control.richness == 0;
}

void sort_prototypes(Catalog& catalog);

class Definitions;
const Catalog& catalog_of(const Definitions& definitions);

Catalog stock_catalog();
/// Whether the game itself may define an expression of this name, which the stock definitions lack.
bool may_be_the_games_name(std::string_view name);

/// These throw a Failure.
Catalog read_dump(std::string_view json, std::string_view file);
void read_definition_text(std::string_view text, std::string_view file, Scope& scope);

/// A route is a number or a prototype's name, which may be one that the language cannot spell. A blank one is
/// none.
void add_route(Settings& settings, const std::string& property, const std::string& route);
/// The reverse. Nothing for an expression that no route stands for.
std::optional<std::string> route_of(std::string_view expression);

/// The part of Settings::choose() that counts only for the surface on which the choices were made.
void choose_terrain(const Settings& chosen, Settings& settings);

/// What a planet adds to the map seed, unless it says otherwise.
std::uint32_t default_seed_offset(std::string_view planet);

}  // namespace urtext::factorio
