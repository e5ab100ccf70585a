// From a chunk's queue to the cliffs that stand.
//
// In the game a cliff's fate depends on the order in which chunks appear, and by way of its neighbours' boxes
// on all of its line. So that it depends on the surface alone, each chunk is settled by itself: the chunks
// around it appear column by column, with a fixed length of each line that leaves it.
#pragma once

#include "factorio/surface/generator.hpp"
#include "factorio/surface/window.hpp"
#include "urtext/factorio/trace.hpp"

namespace urtext::factorio {

/// The queued cliffs that decide what stands in a chunk at a stage: its own, and on the map those that
/// continue its lines.
std::vector<Cell> deciding_cells(const Window& window, Chunk chunk, Stage stage);

/// Why a cliff is destroyed or trimmed.
struct Cause {
    CliffStep step;
    std::int32_t x = 0, y = 0;  ///< Of the tile, or in 1/256 of a tile of the resource.
    const EntityPrototype* resource = nullptr;
    Side side = Side::none;  ///< The end that is trimmed.
};

struct PlacementEvent {
    Cell cell;
    Cause cause;
    std::optional<Orientation> after;
};

/// What became of the cliffs in and around a chunk, in order, at `options.stage`. Throws a Failure.
std::vector<PlacementEvent> placement_events(const Generator& generator, Chunk chunk, const Area& generated,
                                             const CliffOptions& options);

/// For one thread.
class Placement {
public:
    /// Fails if the cliff's boxes are too large for the window's margin of one chunk.
    explicit Placement(const Generator& generator);

    /// The tiles on which something may touch the cliff of a cell, however that is trimmed.
    TileSpan surroundings(Cell cell) const;

    /// From now on each change is added to `log`.
    void log_to(std::vector<PlacementEvent>& log) { log_ = &log; }

    /// These need the ground around the deciding cells. A chunk that is not queued has not been generated.
    ChunkCliffs on_map(const Window& window, Chunk chunk);
    ChunkCliffs on_preview(const Window& window, Chunk chunk);

private:
    /// One of the chunks around the one that is being settled.
    struct Part {
        const Ground* ground = nullptr;
        ChunkCliffs cliffs;
        bool is_applied = false;  ///< Its cliffs and resources stand on the surface.
    };

    void start(const Window& window, Chunk middle);
    /// Null for a chunk outside the 3 by 3 around the middle one.
    Part* find(Chunk chunk);
    /// Null unless a cliff stands there.
    std::optional<Orientation>* standing(Cell cell);
    bool is_connected(Cell cell, Side side);
    std::optional<Cause> blocking_tile_in(const Box& box);
    std::optional<Cause> hit_of(Cell cell, Orientation orientation);
    void trim(Cell cell, Side side, CliffStep step);
    void destroy(Cell cell, const Cause& cause);
    void trim_loose_ends(Cell cell);
    void clear_for(const Deposit& deposit);
    /// Adds a chunk to the surface as the game does. That may change cliffs of the chunks around it.
    void apply(Chunk chunk);

    const CliffPrototype& prototype_;
    TileSpan reach_{};  // From a cell's first tile.
    std::vector<PlacementEvent>* log_ = nullptr;
    Chunk middle_;
    std::array<Part, 9> parts_;  // As chunks_around() has them.
    TileSpan extent_{};          // The surroundings of all their cliffs.
};

/// A resource is assumed to reach at most this many tiles from its own.
constexpr std::int32_t deposit_reach = 4;

}  // namespace urtext::factorio
