#pragma once

#include "factorio/surface/autoplace.hpp"
#include "urtext/factorio/trace.hpp"

namespace urtext::factorio {

/// Why a cliff is destroyed or trimmed.
struct Cause {
    CliffStep step;
    double x = 0, y = 0;         ///< Of the tile or the entity.
    std::string_view name = {};  ///< Of its prototype.
    Side side = Side::none;      ///< The end that is trimmed.
};

struct PlacementEvent {
    Cell cell;
    Cause cause;
    std::optional<Orientation> after;
};

/// The cliffs that stand in and around a chunk, and how the fate of one acts on those that it joins.
class CliffField {
public:
    /// From now on each change is added to `log`.
    void log_to(std::vector<PlacementEvent>& log) { log_ = &log; }

    /// `prototype` is null if there will be no cliffs.
    void start(Chunk middle, const CliffPrototype* prototype);
    /// Adds a chunk's cliffs and destroys those that were `hit`. Ends that join nothing are then trimmed.
    void add(Chunk chunk, const ChunkCliffs& cliffs, std::span<const std::pair<Cell, Cause>> hit);
    /// Destroys those that touch a box.
    void clear(const Box& box, const Cause& cause);

    bool touches(const Box& box) const;
    const ChunkCliffs& middle() const { return parts_[4].cliffs; }

private:
    struct Part {
        ChunkCliffs cliffs;
        bool is_added = false;
    };

    /// Empty for a chunk outside the 3 by 3 around the middle one.
    std::optional<std::size_t> index_of(Chunk chunk) const;
    bool is_added(Chunk chunk) const;
    std::optional<Orientation> at(Cell cell) const;
    void set(Cell cell, std::optional<Orientation> cliff, const Cause& cause);
    bool is_connected(Cell cell, Side side) const;
    bool any_touching(const Box& box, const auto& counts) const;
    void trim(Cell cell, Side side, CliffStep step);
    void destroy(Cell cell, const Cause& cause);
    void trim_loose_ends(Cell cell);

    const CliffPrototype* prototype_ = nullptr;
    TileSpan reach_{};  // From a cell's first tile, however its cliff is trimmed.
    std::vector<PlacementEvent>* log_ = nullptr;
    Chunk middle_;
    std::array<Part, 9> parts_;  // As chunks_around() has them.
    bool is_empty_ = true;
};

}  // namespace urtext::factorio
