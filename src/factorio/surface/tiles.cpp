#include "core/failure.hpp"
#include "factorio/surface/bands.hpp"

namespace urtext::factorio {
namespace {

Array<std::string_view> tile_names(const Surface& surface, const Area& area, const MapOptions& options,
                                   const ChunkTiles& (Surveyor::*tiles_of)(Chunk)) {
    const Generator& generator = generator_of(surface);
    std::vector<std::string_view> names(tile_count(area));
    const ChunkRange chunks(area);
    World world(generator, options.generated);
    Tally tally(options.progress, chunks.size());
    const Roster& roster = generator.roster();
    for_each_chunk(world, chunks, options.jobs, tally, [&](Placement& placement, Chunk chunk) {
        const ChunkTiles& kinds = (placement.surveyor().*tiles_of)(chunk);
        for_each_tile(chunk, area, area, [&](std::size_t tile, std::size_t place) {
            names[place] = roster.tiles[kinds[tile]].prototype->name;
        });
    });
    const auto owner = std::make_shared<const std::pair<decltype(names), Surface>>(std::move(names), surface);
    return {owner->first, owner};
}

}  // namespace

Result<Array<std::string_view>> Surface::tiles(const Area& area, unsigned jobs,
                                               const ProgressSink& progress) const {
    return guarded({}, [&] {
        return tile_names(*this, area, {.jobs = jobs, .progress = progress}, &Surveyor::raw_tiles);
    });
}

Result<Array<std::string_view>> find_tiles(const Surface& surface, const Area& area,
                                           const MapOptions& options) {
    return guarded({}, [&] { return tile_names(surface, area, options, &Surveyor::tiles); });
}

}  // namespace urtext::factorio
