// From the queues of a chunk and its neighbours to what stands in it.
#pragma once

#include "factorio/surface/cliff_field.hpp"
#include "factorio/surface/standing.hpp"
#include "factorio/surface/world.hpp"

namespace urtext::factorio {

/// For one thread. Faults are thrown as Failures.
class Placement {
public:
    explicit Placement(const World& world);

    Surveyor& surveyor() { return surveyor_; }
    /// From now on each change to a cliff is added to `log`.
    void log_to(std::vector<PlacementEvent>& log);

    /// All that stands in a chunk.
    struct Settled {
        ChunkCliffs cliffs;
        PlacedEntities entities;
    };
    Settled everything(Chunk chunk);

    /// These are parts of everything(), and cheaper.
    ChunkCliffs cliffs(Chunk chunk, Stage stage);
    PlacedEntities resources(Chunk middle);

private:
    void settle(Chunk middle);
    void add_cliffs(Chunk chunk);
    void add_entity(const PlacedEntity& entity, Chunk source);
    void add_crater(const PlacedEntity& centre, Chunk source);
    void clear_for(const PlacedEntity& resource);
    bool is_free(const Box& box, const Layers& layers);
    std::optional<Cause> hit_of(const Box& cliff);
    std::optional<Cause> blocking_tile_in(const Box& box, Stage stage);
    ChunkCliffs cliffs_on_preview(Chunk chunk);
    void take_standing(Chunk source, Chunk home, PlacedEntities& entities) const;

    Surveyor surveyor_;
    const Generator& generator_;
    const Roster& roster_;
    std::vector<PlacementEvent>* log_ = nullptr;
    CliffField cliffs_;
    Standing standing_;
};

}  // namespace urtext::factorio
