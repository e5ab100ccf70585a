// From a chunk's queue to the cliffs that stand.
#pragma once

#include "factorio/surface/window.hpp"

namespace urtext::factorio {

class Placement {
public:
    /// Fails if the prototype's boxes are too large for the window's margin of one chunk.
    Placement(const CliffPrototype& prototype, Window& window);

    /// The tiles on which something may touch the cliff of a cell, however that is trimmed.
    TileSpan surroundings(Cell cell) const;

    /// As the game adds a chunk to its surface. That may change cliffs of the chunks around it.
    void apply(Chunk chunk);
    void apply_for_preview(Chunk chunk);

private:
    /// Null unless a cliff stands there.
    std::optional<Orientation>* standing(Cell cell);
    bool is_connected(Cell cell, Side side);
    bool is_hit(Cell cell, Orientation orientation);
    void trim(Cell cell, Side side);
    void destroy(Cell cell);
    void trim_loose_ends(Cell cell);
    void clear_for(const TileSpan& deposit);

    const CliffPrototype& prototype_;
    Window& window_;
    TileSpan reach_{};  // From a cell's first tile.
};

/// A resource reaches no farther than this from its own tile, or is taken to.
constexpr std::int32_t deposit_reach = 4;

}  // namespace urtext::factorio
