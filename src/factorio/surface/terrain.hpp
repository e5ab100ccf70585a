#pragma once

#include "factorio/noise/evaluator.hpp"
#include "factorio/surface/generator.hpp"

namespace urtext::factorio {

/// Row by row.
using ChunkTiles = std::array<TileKind, chunk_tiles>;

/// Chooses the most probable tiles, a batch at a time, on one thread.
class Terrain {
public:
    explicit Terrain(const Generator& generator);

    /// For a chunk's grid or some of its sites: the kind in each lane, until the next call.
    const ChunkTiles& choose_tiles(const Batch& batch);
    /// With Roster::out_of_map() beyond a finite map.
    ChunkTiles tiles_of(Chunk chunk);

    /// False only if no tile that blocks cliffs has any probability in the batch. It is much faster than
    /// choosing.
    bool may_have_blocking_tiles(const Batch& batch);
    /// The batch's lanes whose tile blocks cliffs.
    TileSet find_blocking_tiles(const Batch& batch);

private:
    Evaluator& run(Fields fields, const Batch& batch);

    const Generator& generator_;
    const Roster& roster_;
    std::map<Fields, Evaluator> evaluators_;
    std::int32_t shortcut_credit_ = 8;
    ChunkTiles chosen_{};
};

}  // namespace urtext::factorio
