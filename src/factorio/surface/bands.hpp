#pragma once

#include "factorio/surface/placement.hpp"
#include "factorio/surface/worker_pool.hpp"

namespace urtext::factorio {

/// Takes an area in bands of chunk rows, so that memory does not grow with its height. Any thread calls
/// `work(placement, chunk)` for each chunk. The caller's then gives `take(y, results)` each row in turn,
/// until it returns false. `tally` counts the chunks.
void for_each_row(World& world, const ChunkRange& chunks, unsigned jobs, Tally& tally, const auto& work,
                  const auto& take) {
    if (chunks.size() == 0) return;
    // Enough work to be worth starting threads for. With one thread, `take` can stop soonest after a single
    // row.
    constexpr std::int32_t band_chunks = 2048;
    const std::int32_t band = jobs == 1 ? 1 : std::clamp(band_chunks / chunks.columns, 1, 32);
    const auto columns = static_cast<std::size_t>(chunks.columns);
    WorkerPool<Placement, World> pool(world, jobs);
    std::vector<std::invoke_result_t<decltype(work), Placement&, Chunk>> results;
    for (std::int32_t top = 0; top < chunks.rows; top += band) {
        const std::int32_t rows = std::min(band, chunks.rows - top);
        world.keep_from(chunks.first.y + top);
        results.resize(columns * rows);
        pool.run(results.size(), [&](Placement& placement, std::size_t i) {
            results[i] = work(placement, chunks[columns * top + i]);
            tally.add();
        });
        for (std::int32_t row = 0; row < rows; ++row) {
            if (!take(chunks.first.y + top + row, std::span(results).subspan(columns * row, columns))) return;
        }
    }
}

/// For `work` that leaves its result elsewhere.
void for_each_chunk(World& world, const ChunkRange& chunks, unsigned jobs, Tally& tally, const auto& work) {
    struct Nothing {};
    for_each_row(
        world, chunks, jobs, tally,
        [&](Placement& placement, Chunk chunk) {
            work(placement, chunk);
            return Nothing();
        },
        [](std::int32_t /*y*/, std::span<Nothing> /*row*/) { return true; });
}

}  // namespace urtext::factorio
