#include "core/failure.hpp"
#include "factorio/surface/bands.hpp"

namespace urtext::factorio {

Result<void> stream_cliffs(const Surface& surface, const Area& area, const CliffOptions& options,
                           const CliffSink& sink) {
    return guarded({}, [&] {
        const Generator& generator = generator_of(surface);
        const ChunkRange chunks(area);
        if (generator.cliff() == nullptr) return;
        World world(generator, options.isolated ? std::optional(area) : std::nullopt,
                    options.stage == Stage::map ? options.resources : std::nullopt);
        Tally tally(options.progress, chunks.size());
        const Area shown = common_part(area, generator.bounds());
        std::vector<Cliff> found;
        const auto give_row = [&](std::int32_t y, std::span<const ChunkCliffs> row) {
            found.clear();
            for (std::int32_t column = 0; column < chunks.columns; ++column) {
                for (std::size_t i = 0; i < row[column].size(); ++i) {
                    if (!row[column][i]) continue;
                    const Cliff cliff = Cell::in({chunks.first.x + column, y}, i).cliff(*row[column][i]);
                    if (contains(shown, cliff.x, cliff.y)) found.push_back(cliff);
                }
            }
            std::ranges::stable_sort(found, {}, &Cliff::y);
            return sink(found, std::min((y + 1) * chunk_side, area.y1));
        };
        for_each_row(
            world, chunks, options.jobs, tally,
            [&](Placement& placement, Chunk chunk) { return placement.cliffs(chunk, options.stage); },
            give_row);
    });
}

Result<std::vector<Cliff>> find_cliffs(const Surface& surface, const Area& area,
                                       const CliffOptions& options) {
    std::vector<Cliff> all;
    const auto keep = [&](std::span<const Cliff> cliffs, std::int32_t /*y_reached*/) {
        all.insert(all.end(), cliffs.begin(), cliffs.end());
        return true;
    };
    return stream_cliffs(surface, area, options, keep).map([&] { return std::move(all); });
}

}  // namespace urtext::factorio
