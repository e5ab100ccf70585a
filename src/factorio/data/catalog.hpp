// What a game defines, whether it is the stock data or a dump.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "factorio/noise/syntax.hpp"
#include "urtext/factorio/settings.hpp"
#include "urtext/image/image.hpp"

namespace urtext::factorio {

/// Two prototypes collide if they share a layer.
using CollisionLayers = std::vector<std::string>;

/// In 1/256 of a tile.
struct Box {
    std::int32_t left = 0, top = 0, right = 0, bottom = 0;
    bool is_turned = false;  ///< By 45 degrees, about its own centre.
};

constexpr std::int32_t units_per_tile = 256;
constexpr std::size_t orientation_count = 20;

/// Its probability is the expression "tile:NAME:probability".
struct TilePrototype {
    std::string name;
    Rgba colour{};
    CollisionLayers layers;
};

struct CliffPrototype {
    std::array<Box, orientation_count> boxes;
    Rgba colour{};
    CollisionLayers layers;
    std::string unsupported;  ///< Why it cannot be placed, if so.
};

/// Its probability is the expression "entity:NAME:probability". "entity:NAME:richness" need not be defined.
struct EntityPrototype {
    enum class Kind { resource, crater, other };

    std::string name;
    Kind kind = Kind::other;
    std::string order;  ///< Entities with the same order compete for each tile.
    Box box;
    CollisionLayers layers;
    Rgba colour{};
    bool removes_cliffs = false;
    std::string unsupported;  ///< What its autoplace has that is not modelled, if anything.
};

struct Planet {
    Settings settings;                 ///< For map seed 0.
    std::vector<TilePrototype> tiles;  ///< The earlier one wins a tie.
    std::vector<EntityPrototype> entities;
    std::vector<std::string> controls;
    bool lacks_its_resources = false;  ///< The game has resources that `entities` omits.
};

struct Catalog {
    std::optional<std::array<std::uint16_t, 3>> version;  ///< Of the game, where it is known.
    Scope named;
    std::map<std::string, Planet, std::less<>> planets;
    std::map<std::string, CliffPrototype> cliffs;
    std::set<std::string> controls;                      ///< Whether or not a definition reads them.
    std::set<std::string, std::less<>> lacking_planets;  ///< In the game, but not modelled.
};

Catalog stock_catalog();
/// The boxes, colour and layers that the game's own cliffs share.
CliffPrototype stock_cliff();

/// These throw a Failure.
Catalog read_dump(std::string_view json, std::string_view file);
void read_definition_text(std::string_view text, std::string_view file, Scope& scope);

/// A route is a number or a prototype's name, which may be one that the language cannot spell. A blank one is
/// none.
void add_route(Settings& settings, const std::string& property, const std::string& route);
/// The reverse. Nothing for an expression that no route stands for.
std::optional<std::string> route_of(std::string_view expression);

/// What a planet adds to the map seed, unless it says otherwise.
std::uint32_t default_seed_offset(std::string_view planet);

}  // namespace urtext::factorio
