// The game's autoplace, as far as resources and craters depend on it.
#include "core/failure.hpp"
#include "factorio/surface/terrain.hpp"
#include "factorio/surface/worker_pool.hpp"

namespace urtext::factorio {
namespace {

using Kind = EntityPrototype::Kind;

std::vector<Entity> find_entities(const Generator& generator, Kind kind, const Area& area, unsigned jobs,
                                  const ProgressSink& progress) {
    const ChunkRange chunks(area);
    if (kind == Kind::resource) generator.require_resources();
    std::vector<Entity> found;
    if (std::ranges::count(generator.entities(), kind, &EntityPrototype::kind) == 0) return found;
    std::mutex adding;
    Tally tally(progress, chunks.size());
    WorkerPool<Terrain>(generator, jobs).run(chunks.size(), [&](Terrain& terrain, std::size_t i) {
        const std::vector<PlacedEntity> placed = terrain.place_entities(chunks[i]);
        tally.add();
        const std::scoped_lock lock(adding);
        for (const PlacedEntity& entity : placed) {
            const double x = entity.x / 256.0;
            const double y = entity.y / 256.0;
            if (entity.prototype->kind == kind && contains(area, x, y) && contains(generator.bounds(), x, y))
                found.push_back({x, y, entity.prototype->name});
        }
    });
    std::ranges::sort(found, {},
                      [](const Entity& entity) { return std::tie(entity.y, entity.x, entity.name); });
    return found;
}

}  // namespace

std::vector<PlacedEntity> Terrain::place_entities(Chunk chunk) {
    choose_tiles(chunk, Fields::tiles_and_entities);
    const std::vector<const EntityPrototype*>& entities = generator_.entities();
    const Evaluator& fields = evaluators_.at(Fields::tiles_and_entities);

    // Stop after the last resource or crater that can appear. Other entities only use up random numbers.
    std::size_t wanted_end = 0;
    for (std::size_t entity = 0; entity < entities.size(); ++entity) {
        const float* const chances = fields.output(blocks_.size() + 2 * entity);
        if (entities[entity]->kind != Kind::other &&
            std::count_if(chances, chances + chunk_tiles, [](float chance) { return chance > 0; }) > 0)
            wanted_end = entity + 1;
    }
    std::vector<PlacedEntity> placed;
    Random random(Random::word_at(chunk.x, chunk.y));
    for (Group group{0, 0}; group.first < wanted_end; group.first = group.end) {
        while (group.end < entities.size() && entities[group.end]->order == entities[group.first]->order)
            ++group.end;
        place_group(group, chunk, random, placed);
    }
    std::vector<PlacedEntity> kept;
    for (const PlacedEntity& entity : placed) {
        if (entity.prototype->kind == Kind::crater ||
            (entity.prototype->kind == Kind::resource && has_room(entity, chunk, kept)))
            kept.push_back(entity);
    }
    return kept;
}

// Only this chunk is looked at, so that no chunk depends on another.
bool Terrain::has_room(const PlacedEntity& resource, Chunk chunk,
                       std::span<const PlacedEntity> earlier) const {
    const Box box = resource.box();
    const TileSpan tiles = tiles_under(box);
    if (tiles.left == tiles.right && tiles.top == tiles.bottom) return true;
    const CollisionLayers& layers = resource.prototype->layers;
    const auto is_blocked = [&](std::int32_t x, std::int32_t y) {
        return Chunk::of_tile(x, y) == chunk && collide(layers, tile(Chunk::index_of_tile(x, y)).layers);
    };
    const auto is_in_the_way = [&](const PlacedEntity& other) {
        return overlaps(other.box(), box) && collide(layers, other.prototype->layers);
    };
    return !meets_blocked_tile(box, is_blocked) && std::ranges::none_of(earlier, is_in_the_way);
}

void Terrain::place_group(Group group, Chunk chunk, Random& random, std::vector<PlacedEntity>& placed) const {
    const Evaluator& fields = evaluators_.at(Fields::tiles_and_entities);
    const std::size_t tile_kinds = blocks_.size();
    for (std::size_t tile = chunk_tiles; tile-- > 0;) {
        const EntityPrototype* candidate = nullptr;
        std::pair<float, float> best;  // Probability and richness.
        for (std::size_t entity = group.first; entity < group.end; ++entity) {
            if (may_stand_[entity * tile_kinds + chosen_[tile]] == 0) continue;
            const std::pair bid(fields.output(tile_kinds + 2 * entity)[tile],
                                fields.output(tile_kinds + 2 * entity + 1)[tile]);
            // An entity whose probability is NaN or -inf is no candidate, and uses no random number.
            if (!(bid.first > -HUGE_VALF) || (candidate != nullptr && !(bid > best))) continue;
            candidate = generator_.entities()[entity];
            best = bid;
        }
        if (candidate == nullptr || !(f64(best.first) > random.fraction())) continue;

        const bool is_resource = candidate->kind == Kind::resource;
        if (is_resource && !(best.second > 0)) continue;
        const auto offset = [&] {
            return is_resource ? units_per_tile / 2 : static_cast<std::int32_t>(random.draw() >> 28) * 16;
        };
        const std::int32_t x = chunk.tile_x(tile) * units_per_tile + offset();
        placed.push_back({candidate, x, chunk.tile_y(tile) * units_per_tile + offset()});
    }
}

Result<std::vector<Entity>> find_resources(const Surface& surface, const Area& area, unsigned jobs,
                                           const ProgressSink& progress) {
    return guarded(
        {}, [&] { return find_entities(generator_of(surface), Kind::resource, area, jobs, progress); });
}

Result<std::vector<Entity>> find_crater_candidates(const Surface& surface, const Area& area, unsigned jobs,
                                                   const ProgressSink& progress) {
    return guarded({},
                   [&] { return find_entities(generator_of(surface), Kind::crater, area, jobs, progress); });
}

std::array<Cliff, 8> crater_ring(double x, double y) {
    using enum Orientation;
    // A circle of 7 tiles, squashed to 0.7071 of its height, in the whole units that the game's craters have.
    constexpr double side = 7;
    constexpr double slant = 1267.0 / units_per_tile;
    constexpr double rise = 896.0 / units_per_tile;
    constexpr double fall = 895.0 / units_per_tile;
    return {{{x, y - slant, west_to_east},
             {x + slant, y - rise, west_to_south},
             {x + side, y, north_to_south},
             {x + slant, y + fall, north_to_west},
             {x, y + slant, east_to_west},
             {x - slant, y + fall, east_to_north},
             {x - side, y, south_to_north},
             {x - slant, y - rise, south_to_east}}};
}

}  // namespace urtext::factorio
