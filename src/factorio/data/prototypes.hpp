// What the map generator reads of the game's tiles, cliffs and entities.
#pragma once

#include <optional>

#include "urtext/factorio/map.hpp"
#include "urtext/image/image.hpp"

namespace urtext::factorio {

constexpr std::int32_t units_per_tile = 256;
constexpr std::size_t orientation_count = 20;

constexpr double in_tiles(std::int32_t units) {
    return 1.0 * units / units_per_tile;
}

/// Two prototypes collide if they share a layer.
using CollisionLayers = std::vector<std::string>;

struct CollisionMask {
    CollisionLayers layers;
    bool is_for_tiles_only = false;
    bool spares_its_like = false;  ///< It does not collide with an equal mask.
};

/// The game keeps a box's cosine and sine in 16 bits.
struct Turn {
    static constexpr std::int16_t one = INT16_MAX;

    /// `turns` is 1 for a whole turn, clockwise.
    static Turn of(double turns);

    bool operator==(const Turn&) const = default;

    std::int16_t cosine = one, sine = 0;
};

/// In 1/256 of a tile.
struct Box {
    bool is_turned() const { return turn != Turn(); }

    std::int32_t left = 0, top = 0, right = 0, bottom = 0;
    Turn turn = {};  ///< About its own centre.
};

struct TilePrototype {
    std::string probability_name() const { return "tile:" + name + ":probability"; }

    std::string name;
    Rgba colour{};
    CollisionLayers layers;
    std::int32_t level = 0;  ///< Its layer, counted from the first of all layer groups.
    /// The only other tiles that it may touch.
    std::optional<std::vector<std::string>> neighbours = {};
    std::string order = {}, control = {};
    bool has_autoplace = true;
};

/// The level at which each of the game's layer groups starts.
namespace layer_group {
constexpr std::int32_t water = 64, water_overlay = 80, ground_natural = 144, ground_artificial = 400,
                       top = 528;
}

struct CliffPrototype {
    std::array<Box, orientation_count> boxes;
    Rgba colour{};
    CollisionMask mask;
    std::string unsupported;  ///< Why it cannot be placed, if so.
};

struct CraterPiece {
    std::int32_t x = 0, y = 0;  ///< From the crater's centre, in 1/256 of a tile.
    Orientation orientation{};
    Box box;
};

struct CraterRule {
    std::vector<CraterPiece> pieces;
    float piece_probability = 1;
    std::size_t least_pieces = 0;
};

/// What a resource does to that which stands on its tiles.
struct Clearing {
    bool removes_cliffs = true;
    double tree_probability = 0, tree_distance = 0;
};

struct EntityPrototype {
    std::string probability_name() const { return "entity:" + name + ":probability"; }
    /// That expression need not be defined.
    std::string richness_name() const { return "entity:" + name + ":richness"; }

    std::string name;
    EntityKind kind = EntityKind::other;
    std::string order;  ///< Entities with the same order compete for each tile.
    std::string control;
    Box box;
    Box room;  ///< What must be free for it to be placed.
    CollisionMask mask;
    /// From its tile's corner, in 1/256 of a tile. Without one it stands at a random place on the tile.
    std::optional<std::array<std::int32_t, 2>> place_on_tile;
    std::vector<std::string> only_on;  ///< Tiles. Empty for any.
    std::int32_t tries = 1;            ///< For each tile.
    Rgba colour{};                     ///< Transparent for one that the map does not show.
    bool is_chequered = false;
    Clearing clearing;        ///< Of a resource.
    CraterRule crater;        ///< Of a crater.
    std::string unsupported;  ///< What its autoplace has that is not modelled, if anything.
};

/// How far a box may reach from its entity's position, so that no chunk touches any but the next.
constexpr std::int32_t longest_reach = 15 * units_per_tile;

/// The boxes, colour and layers that the game's own cliffs share.
CliffPrototype stock_cliff();
/// The ring of Vulcanus's craters.
CraterRule stock_crater();

/// The colours that the game's charts give to prototypes without one of their own.
constexpr Rgba tree_colour{48, 99, 48, 102}, enemy_colour{255, 25, 25, 255}, friendly_colour{0, 96, 145, 255};

}  // namespace urtext::factorio
