#pragma once

#include "factorio/noise/evaluator.hpp"
#include "factorio/surface/generator.hpp"

namespace urtext::factorio {

/// Works out which cliffs the fields ask for, a chunk at a time, on one thread.
class CliffQueue {
public:
    explicit CliffQueue(const Generator& generator);

    /// False, with `cliffs` untouched, if it is quickly seen that there are none.
    bool find(Chunk chunk, ChunkCliffs& cliffs);
    /// The cliff elevation at the chunk's corners, after smoothing.
    CornerValues elevation_of(Chunk chunk);

private:
    bool close_gated_edges(Chunk chunk, Crossings& crossings);

    const Generator& generator_;
    const CliffRule& rule_;
    Evaluator elevation_, cliffiness_;
    Batch knots_, gated_;
};

inline GridFrame lattice_of(Chunk chunk) {
    return chunk.grid(Cell::side, lattice_side);
}

/// Where a cell's north-west corner lies in the batch of its chunk's lattice.
inline std::size_t lane_of_corner(Cell cell) {
    return cell.index() / Cell::per_chunk * padded(lattice_side) + cell.index() % Cell::per_chunk;
}

/// Whether the cliffiness compares something with a constant that is NaN.
bool has_nan_threshold(const Generator& generator);

/// Drops the row padding from the output of a whole lattice's batch.
CornerValues corner_values(const float* padded_rows);

}  // namespace urtext::factorio
