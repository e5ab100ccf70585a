// The game's map preview, a chunk at a time.
#pragma once

#include "factorio/surface/canvas.hpp"
#include "factorio/surface/placement.hpp"

namespace urtext::factorio {

/// Any number of threads may use it, each with its own Placement.
class Chart {
public:
    /// `area` is the part of the picture that lies on the map.
    Chart(const Generator& generator, const Area& area, const PreviewOptions& options);

    /// The chunk's entities of the layers that are drawn, in the order in which the game makes them.
    PlacedEntities entities_of(Surveyor& surveyor, Chunk chunk) const;
    void paint(Placement& placement, Chunk chunk, Canvas& canvas) const;

private:
    bool shows(EntityKind kind) const;
    bool is_cut_off(const Box& box) const;
    void paint_tiles(Surveyor& surveyor, Chunk chunk, Canvas& canvas) const;
    void paint_cliffs(Placement& placement, Chunk chunk, Canvas& canvas) const;

    const Generator& generator_;
    const PreviewOptions& options_;
    ChunkRange chunks_;
    bool shows_scenery_;
};

}  // namespace urtext::factorio
