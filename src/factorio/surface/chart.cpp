#include "factorio/surface/chart.hpp"

#include <ranges>

namespace urtext::factorio {
namespace {

bool is_enemy(EntityKind kind) {
    return kind == EntityKind::nest || kind == EntityKind::worm;
}

void paint_entities(const PlacedEntities& queue, Chunk chunk, Canvas& canvas) {
    PlacedEntities enemies;
    for (const PlacedEntity& entity : queue | std::views::reverse) {
        const RosterEntity& prototype = *entity.prototype;
        if (is_enemy(prototype.kind)) {
            const auto is_in_the_way = [&](const PlacedEntity& other) {
                return overlaps(entity.room(), other.room());
            };
            if (std::ranges::none_of(enemies, is_in_the_way)) enemies.push_back(entity);
        } else if (!prototype.is_chequered || canvas.is_coarse() ||
                   (((entity.x >> 9) ^ (entity.y >> 9)) & 1) == 1) {
            canvas.paint_box(chunk, bounds_of(entity.box()), prototype.colour);
        }
    }
    for (const PlacedEntity& enemy : enemies)
        canvas.paint_box(chunk, bounds_of(enemy.box()), enemy.prototype->colour);
}

}  // namespace

Chart::Chart(const Generator& generator, const Area& area, const PreviewOptions& options)
    : generator_(generator),
      options_(options),
      chunks_(area),
      shows_scenery_(options.trees || options.rocks || options.enemies) {}

bool Chart::shows(EntityKind kind) const {
    if (kind == EntityKind::resource) return options_.resources.value_or(true);
    if (kind == EntityKind::tree) return options_.trees;
    return is_enemy(kind) ? options_.enemies : options_.rocks;
}

// The game has no tiles beyond the image's chunks, and takes that for a collision.
bool Chart::is_cut_off(const Box& box) const {
    const TileSpan tiles = tiles_under(box);
    return options_.isolated && !(chunks_.has(Chunk::of_tile(tiles.left, tiles.top)) &&
                                  chunks_.has(Chunk::of_tile(tiles.right, tiles.bottom)));
}

PlacedEntities Chart::entities_of(Surveyor& surveyor, Chunk chunk) const {
    if (!shows_scenery_ && (!shows(EntityKind::resource) || surveyor.possible_resources(chunk).none()))
        return {};
    PlacedEntities queue = surveyor.preview_queue(chunk);
    std::erase_if(queue, [&](const PlacedEntity& entity) {
        return !shows(entity.prototype->kind) || is_cut_off(entity.room());
    });
    return queue;
}

void Chart::paint_tiles(Surveyor& surveyor, Chunk chunk, Canvas& canvas) const {
    // Entities need every tile. Without them, a coarse picture needs only its own.
    const bool is_whole = shows_scenery_ || !canvas.is_coarse();
    const Batch batch = is_whole ? Batch(chunk.tiles()) : canvas.batch_for(chunk);
    if (batch.count == 0) return;
    const ChunkTiles& kinds = is_whole ? surveyor.raw_tiles(chunk) : surveyor.terrain().choose_tiles(batch);
    const std::vector<RosterTile>& tiles = generator_.roster().tiles;
    canvas.for_each_lane(chunk, batch, [&](std::size_t lane, std::size_t sample) {
        canvas[sample] = tiles[kinds[lane]].prototype->colour;
    });
}

void Chart::paint_cliffs(Placement& placement, Chunk chunk, Canvas& canvas) const {
    const CliffPrototype* const prototype = generator_.cliff();
    if (prototype == nullptr) return;
    const ChunkCliffs cliffs = placement.cliffs(chunk, Stage::preview);
    for (std::size_t i = 0; i < cliffs.size(); ++i) {
        if (!cliffs[i]) continue;
        const Cell cell = Cell::in(chunk, i);
        const Box box = box_at(*prototype, cell, *cliffs[i]);
        const Cliff cliff = cell.cliff(*cliffs[i]);
        if (!is_cut_off(box) && contains(generator_.bounds(), cliff.x, cliff.y))
            canvas.paint_box(chunk, bounds_of(box), prototype->colour);
    }
}

void Chart::paint(Placement& placement, Chunk chunk, Canvas& canvas) const {
    if (options_.terrain) paint_tiles(placement.surveyor(), chunk, canvas);
    if (options_.cliffs) paint_cliffs(placement, chunk, canvas);
    paint_entities(entities_of(placement.surveyor(), chunk), chunk, canvas);
}

}  // namespace urtext::factorio
