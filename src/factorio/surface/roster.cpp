#include "factorio/surface/roster.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "core/typed_text.hpp"

namespace urtext::factorio {
namespace {

class LayerNumbers {
public:
    Layers of(const CollisionMask& mask) {
        Layers made{{}, mask.is_for_tiles_only, mask.spares_its_like};
        for (const std::string& name : mask.layers) {
            const std::size_t number = numbers_.try_emplace(name, numbers_.size()).first->second;
            if (number >= limits::collision_layers)
                fail(ErrorCode::limit, {}, "the surface has more than {} collision layers",
                     limits::collision_layers);
            made.bits.set(number);
        }
        return made;
    }

private:
    std::map<std::string, std::size_t> numbers_;
};

/// The player's list decides, then the planet's, and last the prototype's control.
template <class Prototype>
std::vector<const Prototype*> placed_on(const Planet& planet, const Settings& settings,
                                        const std::string& kind, const std::set<std::string>& listed,
                                        const std::vector<Prototype>& all) {
    const auto found = settings.autoplace.find(kind);
    const AutoplaceList none;
    const AutoplaceList& list = found == settings.autoplace.end() ? none : found->second;
    const auto is_placed = [&](const Prototype& prototype) {
        if (const auto own = list.prototypes.find(prototype.name); own != list.prototypes.end())
            return !is_off(own->second);
        if (!list.treat_missing_as_default) return false;
        if (listed.contains(prototype.name)) return true;
        const auto sliders = settings.controls.find(prototype.control);
        return planet.controls.contains(prototype.control) &&
               (sliders == settings.controls.end() || !is_off(sliders->second));
    };
    std::vector<const Prototype*> placed;
    for (const Prototype& prototype : all) {
        if (is_placed(prototype)) placed.push_back(&prototype);
    }
    return placed;
}

/// The game drops what it does not know from a list, but the built-in definitions may just lack it.
template <class Prototype>
void check_list_is_known(const Settings& settings, const std::string& kind,
                         const std::vector<Prototype>& all) {
    const auto list = settings.autoplace.find(kind);
    if (list == settings.autoplace.end()) return;
    for (const auto& [name, sliders] : list->second.prototypes) {
        if (!is_off(sliders) && std::ranges::count(all, name, &Prototype::name) == 0)
            fail(ErrorCode::not_found, {},
                 "autoplace_settings list the {} {}, which the built-in definitions lack; give --game", kind,
                 quote(name));
    }
}

std::vector<const TilePrototype*> tiles_to_choose(const Catalog& catalog, const Planet& planet,
                                                  const Settings& settings) {
    std::vector<const TilePrototype*> tiles =
        placed_on(planet, settings, "tile", planet.tiles, catalog.tiles);
    for (const std::string& name : settings.without_tiles) {
        if (!planet.tiles.contains(name) && std::ranges::count(tiles, name, &TilePrototype::name) == 0)
            fail(ErrorCode::invalid_argument, {}, "without_tiles: {} has no tile {}", settings.planet,
                 quote(name));
    }
    std::erase_if(tiles, [&](const TilePrototype* tile) {
        return !tile->has_autoplace || std::ranges::count(settings.without_tiles, tile->name) > 0;
    });
    return tiles;
}

void add_allowed_neighbours(const Catalog& catalog, std::vector<const TilePrototype*>& tiles) {
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        if (tiles.size() > limits::surface_tiles)
            fail(ErrorCode::limit, {}, "the surface has more than {} kinds of tile", limits::surface_tiles);
        for (const std::string& name : tiles[i]->neighbours.value_or(std::vector<std::string>())) {
            const auto neighbour = std::ranges::find(catalog.tiles, name, &TilePrototype::name);
            if (neighbour != catalog.tiles.end() && std::ranges::count(tiles, &*neighbour) == 0)
                tiles.push_back(&*neighbour);
        }
    }
}

std::vector<TileKind> links_between(const std::vector<RosterTile>& tiles) {
    const std::size_t count = tiles.size();
    std::vector<TileKind> links(count * count, Roster::may_touch);
    std::vector<std::vector<TileKind>> allowed(count);
    for (std::size_t a = 0; a < count; ++a) {
        const auto& names = tiles[a].prototype->neighbours;
        for (std::size_t b = 0; names && b < count; ++b) {
            if (std::ranges::count(*names, tiles[b].prototype->name) > 0) {
                allowed[a].push_back(static_cast<TileKind>(b));
            } else if (a != b) {
                links[a * count + b] = links[b * count + a] = Roster::no_link;
            }
        }
    }
    for (std::size_t a = 0; a < count; ++a) {
        for (std::size_t b = 0; !allowed[a].empty() && b < count; ++b) {
            if (links[a * count + b] != Roster::no_link) continue;
            const auto between = std::ranges::find_if(allowed[a], [&](TileKind kind) {
                return links[a * count + kind] == Roster::may_touch &&
                       links[b * count + kind] == Roster::may_touch;
            });
            if (between != allowed[a].end()) links[a * count + b] = links[b * count + a] = *between;
        }
    }
    return links;
}

RosterEntity entity_among(const std::vector<RosterTile>& tiles, const EntityPrototype& prototype,
                          Layers layers) {
    RosterEntity entity{prototype, layers};
    for (const RosterTile& tile : tiles) {
        const bool is_free = !layers.meets_tile(tile.layers);
        const bool is_allowed =
            prototype.only_on.empty() || std::ranges::count(prototype.only_on, tile.prototype->name) > 0;
        entity.may_cover.push_back(is_free ? 1 : 0);
        entity.may_stand.push_back(is_free && is_allowed ? 1 : 0);
    }
    return entity;
}

std::optional<TileKind> land_that_stands_for_all(const Roster& roster) {
    std::optional<TileKind> first;
    for (std::size_t kind = 0; kind < roster.chosen_tiles; ++kind) {
        if (roster.tiles[kind].blocks_cliffs) continue;
        if (!first) first = static_cast<TileKind>(kind);
        const auto tells_apart = [&](const RosterEntity& entity) {
            return entity.may_stand[kind] != entity.may_stand[*first] ||
                   entity.may_cover[kind] != entity.may_cover[*first];
        };
        if (roster.tiles[kind].prototype->neighbours || std::ranges::any_of(roster.entities, tells_apart))
            return std::nullopt;
    }
    return first;
}

}  // namespace

Roster::Roster(const Catalog& catalog, const Planet& planet, const Settings& settings,
               const CliffPrototype* cliff) {
    if (catalog.is_stock) {
        check_list_is_known(settings, "tile", catalog.tiles);
        check_list_is_known(settings, "entity", catalog.entities);
    }
    LayerNumbers numbers;
    cliff_layers = numbers.of(cliff != nullptr ? cliff->mask : stock_cliff().mask);
    std::vector<const TilePrototype*> kinds = tiles_to_choose(catalog, planet, settings);
    chosen_tiles = kinds.size();
    add_allowed_neighbours(catalog, kinds);
    for (const TilePrototype* tile : kinds) {
        const Layers layers = numbers.of({tile->layers});
        tiles.push_back({tile, layers, cliff_layers.meets_tile(layers)});
    }
    static const TilePrototype beyond{"out-of-map", {0, 0, 0, 255}};
    tiles.push_back({&beyond, {std::bitset<limits::collision_layers>().set()}, false});
    links = links_between(tiles);

    auto placed = placed_on(planet, settings, "entity", planet.entities, catalog.entities);
    draws_entities = !settings.no_entities && !placed.empty();
    if (!draws_entities)
        std::erase_if(placed,
                      [](const EntityPrototype* entity) { return entity->kind != EntityKind::resource; });
    if (placed.size() > limits::surface_entities)
        fail(ErrorCode::limit, {}, "the surface has more than {} kinds of entity", limits::surface_entities);
    for (const EntityPrototype* entity : placed)
        entities.push_back(entity_among(tiles, *entity, numbers.of(entity->mask)));
    any_land = land_that_stands_for_all(*this);
    for (const RosterEntity& resource : entities) {
        if (resource.kind != EntityKind::resource) continue;
        draws_resources = draws_entities;
        const auto is_in_its_way = [&](const RosterEntity& other) {
            return other.kind != EntityKind::resource && resource.layers.meets_entity(other.layers);
        };
        if (resource.layers.meets_entity(cliff_layers) || std::ranges::any_of(entities, is_in_its_way))
            are_resources_apart = false;
    }
}

}  // namespace urtext::factorio
