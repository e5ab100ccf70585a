#include "core/failure.hpp"
#include "factorio/surface/bands.hpp"

namespace urtext::factorio {
namespace {

MapEntity listed(const PlacedEntity& entity) {
    return {in_tiles(entity.x),
            in_tiles(entity.y),
            entity.prototype->name,
            entity.prototype->kind,
            entity.amount,
            entity.piece != nullptr ? std::optional(entity.piece->orientation) : std::nullopt};
}

std::vector<MapEntity> entities_in(Placement& placement, Chunk chunk, const std::vector<EntityKind>& kinds) {
    const auto is_only = [&](EntityKind kind) {
        return !kinds.empty() && std::ranges::count(kinds, kind) == std::ssize(kinds);
    };
    Placement::Settled settled;
    if (is_only(EntityKind::resource)) {
        settled.entities = placement.resources(chunk);
    } else {
        settled = placement.everything(chunk);
    }
    std::vector<MapEntity> found;
    std::ranges::transform(settled.entities, std::back_inserter(found), listed);
    const std::string& cliff_name = placement.surveyor().world().generator().settings().cliffs.name;
    for (std::size_t i = 0; i < settled.cliffs.size(); ++i) {
        if (!settled.cliffs[i]) continue;
        const Cliff cliff = Cell::in(chunk, i).cliff(*settled.cliffs[i]);
        found.push_back({cliff.x, cliff.y, cliff_name, EntityKind::cliff, 0, cliff.orientation});
    }
    if (!kinds.empty())
        std::erase_if(found,
                      [&](const MapEntity& entity) { return std::ranges::count(kinds, entity.kind) == 0; });
    return found;
}

/// `in_chunk(placement, chunk)` gives those whose position is in the chunk.
void stream_rows(const Generator& generator, const Area& area, const MapOptions& options,
                 const auto& in_chunk, const EntitySink& sink) {
    const ChunkRange asked(area);
    const Area shown = asked.count() == 0 ? area : common_part(area, generator.bounds());
    const ChunkRange chunks(shown);
    World world(generator, options.generated);
    Tally tally(options.progress, chunks.size());
    std::vector<MapEntity> found;
    for_each_row(world, chunks, options.jobs, tally, in_chunk,
                 [&](std::int32_t /*y*/, std::span<std::vector<MapEntity>> row) {
                     found.clear();
                     for (std::vector<MapEntity>& part : row) {
                         for (MapEntity& entity : part) {
                             if (contains(shown, entity.x, entity.y)) found.push_back(std::move(entity));
                         }
                     }
                     std::ranges::stable_sort(
                         found, {}, [](const MapEntity& one) { return std::tie(one.y, one.x, one.name); });
                     return sink(found);
                 });
}

EntitySink keeping_positions(std::vector<Entity>& all) {
    return [&all](std::span<const MapEntity> entities) {
        for (const MapEntity& entity : entities) all.push_back({entity.x, entity.y, entity.name});
        return true;
    };
}

}  // namespace

Result<void> stream_entities(const Surface& surface, const Area& area, const MapOptions& options,
                             const EntitySink& sink) {
    return guarded({}, [&] {
        stream_rows(
            generator_of(surface), area, options,
            [&](Placement& placement, Chunk chunk) { return entities_in(placement, chunk, options.kinds); },
            sink);
    });
}

Result<std::vector<MapEntity>> find_entities(const Surface& surface, const Area& area,
                                             const MapOptions& options) {
    std::vector<MapEntity> all;
    const auto keep = [&](std::span<const MapEntity> entities) {
        all.insert(all.end(), entities.begin(), entities.end());
        return true;
    };
    return stream_entities(surface, area, options, keep).map([&] { return std::move(all); });
}

Result<std::vector<Entity>> find_resources(const Surface& surface, const Area& area, unsigned jobs,
                                           const ProgressSink& progress) {
    std::vector<Entity> all;
    const MapOptions options{jobs, {}, std::vector{EntityKind::resource}, progress};
    return stream_entities(surface, area, options, keeping_positions(all)).map([&] {
        return std::move(all);
    });
}

Result<std::vector<Entity>> find_crater_candidates(const Surface& surface, const Area& area, unsigned jobs,
                                                   const ProgressSink& progress) {
    return guarded({}, [&] {
        const Generator& generator = generator_of(surface);
        const bool has_craters =
            std::ranges::count(generator.roster().entities, EntityKind::crater, &RosterEntity::kind) > 0;
        const auto centres_in = [&](Placement& placement, Chunk chunk) {
            std::vector<MapEntity> centres;
            if (!has_craters) return centres;
            for (const PlacedEntity& entity : placement.surveyor().queue(chunk)) {
                if (entity.prototype->kind == EntityKind::crater) centres.push_back(listed(entity));
            }
            return centres;
        };
        std::vector<Entity> all;
        stream_rows(generator, area, {.jobs = jobs, .progress = progress}, centres_in,
                    keeping_positions(all));
        return all;
    });
}

std::array<Cliff, 8> crater_ring(double x, double y) {
    std::array<Cliff, 8> ring;
    std::ranges::transform(stock_crater().pieces, ring.begin(), [&](const CraterPiece& piece) {
        return Cliff{x + in_tiles(piece.x), y + in_tiles(piece.y), piece.orientation};
    });
    return ring;
}

}  // namespace urtext::factorio
