// The tiles and entities that one surface has, and the rules between them as tables.
#pragma once

#include <bitset>

#include "core/limits.hpp"
#include "factorio/data/catalog.hpp"

namespace urtext::factorio {

/// An index into a Roster's tiles.
using TileKind = std::uint16_t;

/// A CollisionMask that is quick to test.
struct Layers {
    bool meets_tile(const Layers& tile) const { return (bits & tile.bits).any(); }
    bool meets_entity(const Layers& other) const {
        return !is_for_tiles_only && !other.is_for_tiles_only && meets_tile(other) &&
               !(spares_its_like && other.spares_its_like && bits == other.bits);
    }

    std::bitset<limits::collision_layers> bits;
    bool is_for_tiles_only = false, spares_its_like = false;
};

struct RosterTile {
    const TilePrototype* prototype;
    Layers layers;
    bool blocks_cliffs;
};

struct RosterEntity : EntityPrototype {
    Layers layers;
    /// By TileKind: whether it may be placed there, and whether its room may cover such a tile.
    std::vector<std::uint8_t> may_stand, may_cover;
};

/// Faults are thrown as Failures.
struct Roster {
    /// `cliff` is null if the surface has none.
    Roster(const Catalog& catalog, const Planet& planet, const Settings& settings,
           const CliffPrototype* cliff);

    TileKind out_of_map() const { return static_cast<TileKind>(tiles.size() - 1); }

    /// Those that are chosen by their probability, of which the earlier wins a tie. Then those that only
    /// link two others, and last the one beyond a finite map.
    std::vector<RosterTile> tiles;
    std::size_t chosen_tiles = 0;
    /// In the order of their groups.
    std::vector<RosterEntity> entities;
    Layers cliff_layers;
    /// Without the first, `entities` has only the resources, which a caller may still give.
    bool draws_entities = false, draws_resources = false;
    /// No resource collides with anything but tiles and resources.
    bool are_resources_apart = true;
    /// One of the tiles that do not block cliffs, if no entity tells them apart and none needs a link.
    std::optional<TileKind> any_land;

    /// What the correction proposes for a tile of kind `a` beside one of kind `b`.
    static constexpr TileKind may_touch = UINT16_MAX, no_link = UINT16_MAX - 1;
    TileKind link(TileKind a, TileKind b) const { return links[a * tiles.size() + b]; }
    std::vector<TileKind> links;
};

}  // namespace urtext::factorio
