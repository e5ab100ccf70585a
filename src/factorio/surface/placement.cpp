#include "factorio/surface/placement.hpp"

namespace urtext::factorio {
namespace {

/// A chunk and its neighbours in the order in which they appear: row by row.
std::array<Chunk, 9> in_order_around(Chunk middle) {
    std::array<Chunk, 9> chunks = chunks_around(middle);
    std::ranges::sort(chunks, {}, [](Chunk chunk) { return std::pair(chunk.y, chunk.x); });
    return chunks;
}

Cause cause_of(const PlacedEntity& entity) {
    return {entity.prototype->kind == EntityKind::resource ? CliffStep::resource : CliffStep::entity,
            in_tiles(entity.x), in_tiles(entity.y), entity.prototype->name};
}

/// What a resource clears.
Box tiles_box_of(const PlacedEntity& resource) {
    return box_of(tiles_under(resource.box()));
}

std::uint32_t crater_word(const PlacedEntity& centre, std::uint32_t surface_seed) {
    const auto wide = [](std::int32_t value) { return static_cast<std::uint64_t>(std::int64_t{value}); };
    const std::uint64_t hash = wide(centre.x) * 0x430A5D83 + wide(centre.y) * 0x36E998B7;
    return static_cast<std::uint32_t>(surface_seed ^ hash ^ (hash >> 19));
}

double chance_to_remove_a_tree(const PlacedEntity& resource, const std::vector<Point>& starts) {
    const Clearing& clearing = resource.prototype->clearing;
    double squared = HUGE_VAL;
    for (const Point& start : starts) {
        const double dx = in_tiles(resource.x) - f64(start.x);
        const double dy = in_tiles(resource.y) - f64(start.y);
        squared = std::min(squared, dx * dx + dy * dy);
    }
    const double reach = clearing.tree_distance * clearing.tree_distance;
    return squared < reach ? clearing.tree_probability * (1 - squared / reach) : 0;
}

}  // namespace

Placement::Placement(const World& world)
    : surveyor_(world), generator_(world.generator()), roster_(generator_.roster()) {}

void Placement::log_to(std::vector<PlacementEvent>& log) {
    log_ = &log;
    cliffs_.log_to(log);
}

std::optional<Cause> Placement::blocking_tile_in(const Box& box, Stage stage) {
    Cause last{CliffStep::tile};
    std::optional<Chunk> present;
    const ChunkTiles* tiles = nullptr;
    const bool is_met = meets_blocked_tile(box, [&](std::int32_t x, std::int32_t y) {
        if (const Chunk chunk = Chunk::of_tile(x, y); chunk != present) {
            present = chunk;
            if (stage == Stage::map) {
                tiles = surveyor_.may_have_tiles_that_block_cliffs(chunk) ? &surveyor_.tiles(chunk) : nullptr;
            } else {
                tiles = surveyor_.may_have_raw_tiles_that_block_cliffs(chunk) ? &surveyor_.raw_tiles(chunk)
                                                                              : nullptr;
            }
        }
        if (tiles == nullptr) return false;
        const RosterTile& tile = roster_.tiles[(*tiles)[Chunk::index_of_tile(x, y)]];
        last = {CliffStep::tile, 1.0 * x, 1.0 * y, tile.prototype->name};
        return tile.blocks_cliffs;
    });
    return is_met ? std::optional(last) : std::nullopt;
}

std::optional<Cause> Placement::hit_of(const Box& cliff) {
    if (std::optional<Cause> tile = blocking_tile_in(cliff, Stage::map)) return tile;
    // A resource's tiles reach at most one tile beyond its box.
    const Box bounds = bounds_of(cliff);
    const Box near{bounds.left - units_per_tile, bounds.top - units_per_tile, bounds.right + units_per_tile,
                   bounds.bottom + units_per_tile};
    const Standing::Entry* const other = standing_.find(near, [&](const Standing::Entry& entry) {
        const RosterEntity& prototype = *entry.entity.prototype;
        if (prototype.kind == EntityKind::resource && prototype.clearing.removes_cliffs)
            return overlaps(cliff, tiles_box_of(entry.entity));
        return roster_.cliff_layers.meets_entity(prototype.layers) && overlaps(cliff, entry.box);
    });
    return other != nullptr ? std::optional(cause_of(other->entity)) : std::nullopt;
}

void Placement::add_cliffs(Chunk chunk) {
    const ChunkCliffs& queue = surveyor_.cliff_queue(chunk);
    std::vector<std::pair<Cell, Cause>> hit;
    for (std::size_t i = 0; i < queue.size(); ++i) {
        if (!queue[i]) continue;
        const Cell cell = Cell::in(chunk, i);
        if (const std::optional<Cause> cause = hit_of(box_at(*generator_.cliff(), cell, *queue[i])))
            hit.emplace_back(cell, *cause);
    }
    cliffs_.add(chunk, queue, hit);
}

bool Placement::is_free(const Box& box, const Layers& layers) {
    if (layers.is_for_tiles_only) return true;
    if (layers.meets_entity(roster_.cliff_layers) && cliffs_.touches(box)) return false;
    return standing_.find(box, [&](const Standing::Entry& entry) {
        return layers.meets_entity(entry.entity.prototype->layers);
    }) == nullptr;
}

void Placement::clear_for(const PlacedEntity& resource) {
    if (resource.prototype->clearing.removes_cliffs)
        cliffs_.clear(tiles_box_of(resource), cause_of(resource));
    const double tree_chance = chance_to_remove_a_tree(resource, generator_.settings().starting_points);
    std::vector<Standing::Entry*> cleared;
    standing_.find(tiles_box_of(resource), [&](Standing::Entry& entry) {
        if (std::ranges::count(cleared, &entry) == 0) cleared.push_back(&entry);
        return false;
    });
    for (Standing::Entry* entry : cleared) {
        const EntityKind kind = entry->entity.prototype->kind;
        // The game draws from a generator that the whole map shares, so only a tree's likelier fate is known.
        if (kind == EntityKind::tree) entry->survival *= 1 - tree_chance;
        if (kind == EntityKind::crater && resource.prototype->clearing.removes_cliffs) entry->survival = 0;
    }
}

void Placement::add_crater(const PlacedEntity& centre, Chunk source) {
    const RosterEntity& prototype = *centre.prototype;
    Random random(crater_word(centre, generator_.settings().surface_seed));
    PlacedEntities kept;
    for (const CraterPiece& piece : prototype.crater.pieces) {
        if (!(random.fraction() < f64(prototype.crater.piece_probability))) continue;
        const PlacedEntity placed{&prototype, centre.x + piece.x, centre.y + piece.y, 0, &piece};
        const auto is_blocked = [&](std::int32_t x, std::int32_t y) {
            return prototype.may_cover[surveyor_.tiles(Chunk::of_tile(x, y))[Chunk::index_of_tile(x, y)]] ==
                   0;
        };
        if (is_free(placed.box(), prototype.layers) && !meets_blocked_tile(placed.box(), is_blocked))
            kept.push_back(placed);
    }
    if (kept.size() < prototype.crater.least_pieces) return;
    for (const PlacedEntity& piece : kept) standing_.add(piece, source);
}

void Placement::add_entity(const PlacedEntity& entity, Chunk source) {
    const RosterEntity& prototype = *entity.prototype;
    // A crater's centre needs no room, but each of its pieces does.
    if (prototype.kind == EntityKind::crater) return add_crater(entity, source);
    if (!is_free(entity.room(), prototype.layers)) return;
    if (prototype.kind == EntityKind::resource) clear_for(entity);
    standing_.add(entity, source);
}

void Placement::settle(Chunk middle) {
    cliffs_.start(middle, generator_.cliff());
    standing_.start(middle);
    for (const Chunk chunk : in_order_around(middle)) {
        if (!surveyor_.world().is_generated(chunk)) continue;
        add_cliffs(chunk);
        for (const PlacedEntity& entity : surveyor_.queue(chunk)) add_entity(entity, chunk);
    }
}

void Placement::take_standing(Chunk source, Chunk home, PlacedEntities& entities) const {
    for (const Standing::Entry& entry : standing_.entries()) {
        if (entry.source == source && entry.entity.chunk() == home && entry.stands())
            entities.push_back(entry.entity);
    }
}

Placement::Settled Placement::everything(Chunk chunk) {
    settle(chunk);
    Settled settled{cliffs_.middle()};
    take_standing(chunk, chunk, settled.entities);
    // A crater is settled with the chunk of its centre, so that all of its ring has one fate.
    const auto may_reach_here = [&](const PlacedEntity& entity) {
        return std::ranges::any_of(entity.prototype->crater.pieces, [&](const CraterPiece& piece) {
            return Chunk::of_tile((entity.x + piece.x) >> 8, (entity.y + piece.y) >> 8) == chunk;
        });
    };
    for (const Chunk other : chunks_around(chunk)) {
        if (other == chunk || !surveyor_.world().is_generated(other) ||
            std::ranges::none_of(surveyor_.queue(other), may_reach_here))
            continue;
        settle(other);
        take_standing(other, chunk, settled.entities);
    }
    return settled;
}

PlacedEntities Placement::resources(Chunk middle) {
    PlacedEntities found;
    if (surveyor_.possible_resources(middle).none()) return found;
    if (roster_.are_resources_apart) {
        cliffs_.start(middle, nullptr);
        standing_.start(middle);
        for (const Chunk chunk : in_order_around(middle)) {
            if (surveyor_.world().is_generated(chunk) && surveyor_.possible_resources(chunk).any()) {
                for (const PlacedEntity& entity : surveyor_.queue(chunk)) {
                    if (entity.prototype->kind == EntityKind::resource) add_entity(entity, chunk);
                }
            }
            if (chunk == middle) break;
        }
    } else {
        settle(middle);
    }
    take_standing(middle, middle, found);
    std::erase_if(found,
                  [](const PlacedEntity& entity) { return entity.prototype->kind != EntityKind::resource; });
    return found;
}

ChunkCliffs Placement::cliffs_on_preview(Chunk chunk) {
    ChunkCliffs cliffs = surveyor_.find_cliff_queue(chunk);
    for (std::size_t i = 0; i < cliffs.size(); ++i) {
        if (!cliffs[i]) continue;
        Box box = box_at(*generator_.cliff(), Cell::in(chunk, i), *cliffs[i]);
        box.turn = {};
        const std::optional<Cause> tile = blocking_tile_in(box, Stage::preview);
        if (tile) cliffs[i].reset();
        if (tile && log_ != nullptr) log_->push_back({Cell::in(chunk, i), *tile, std::nullopt});
    }
    return cliffs;
}

ChunkCliffs Placement::cliffs(Chunk chunk, Stage stage) {
    if (stage == Stage::queue) return surveyor_.find_cliff_queue(chunk);
    if (stage == Stage::preview) return cliffs_on_preview(chunk);
    if (surveyor_.cliff_queue(chunk) == ChunkCliffs()) return {};
    settle(chunk);
    return cliffs_.middle();
}

}  // namespace urtext::factorio
