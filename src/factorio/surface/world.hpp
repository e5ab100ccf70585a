// The steps by which the game makes a chunk. Each is worked out when it is first needed, and then kept.
//
// In the game a chunk depends on the order in which those around it appear, and through them on all of the
// map. So that it depends on the surface alone, each chunk is settled by itself: the eight around it appear
// in the game's usual order, and nothing beyond them does.
#pragma once

#include <atomic>
#include <mutex>

#include "factorio/surface/autoplace.hpp"
#include "factorio/surface/correction.hpp"
#include "factorio/surface/queue.hpp"

namespace urtext::factorio {

/// What is kept about a surface's chunks, for the Surveyors of any number of threads.
class World {
public:
    /// `generated` is as in MapOptions, and `resources` as in CliffOptions.
    explicit World(const Generator& generator, const std::optional<Area>& generated = {},
                   const std::optional<std::vector<Entity>>& resources = {});

    const Generator& generator() const { return generator_; }
    /// Whether its cliffs and entities ever appear.
    bool is_generated(Chunk chunk) const {
        return generator_.has(chunk) && (!generated_ || generated_->has(chunk));
    }

    /// Frees all that the chunks from this row on do not need. No Surveyor may be at work.
    void keep_from(std::int32_t row);

private:
    friend class Surveyor;

    template <class T>
    struct Once {
        std::mutex making;
        std::atomic<bool> is_made = false;
        std::unique_ptr<const T> value;
    };

    struct Known {
        Once<ChunkTiles> raw_tiles, tiles;
        Once<ChunkCliffs> cliffs;
        Once<bool> raw_may_block_cliffs, may_block_cliffs;
        Once<TileSet> possible_resources;
        Once<PlacedEntities> queue;
    };

    Known& known(Chunk chunk) const;

    const Generator& generator_;
    std::optional<ChunkRange> generated_;
    std::optional<std::map<Chunk, PlacedEntities>> given_resources_;
    mutable std::mutex finding_;
    mutable std::map<std::pair<std::int32_t, std::int32_t>, Known> known_;  // By y, then x.
};

/// One thread's way to a World. A reference that it gives lasts until World::keep_from(). Faults are thrown
/// as Failures.
class Surveyor {
public:
    explicit Surveyor(const World& world);

    const World& world() const { return world_; }
    Terrain& terrain() { return terrain_; }

    /// The most probable tiles.
    const ChunkTiles& raw_tiles(Chunk chunk);
    /// As they are after the correction.
    const ChunkTiles& tiles(Chunk chunk);
    /// The cliffs that the fields ask for. The second does not keep them.
    const ChunkCliffs& cliff_queue(Chunk chunk);
    ChunkCliffs find_cliff_queue(Chunk chunk);
    /// The entities that have room among the tiles, in order, before they meet each other.
    const PlacedEntities& queue(Chunk chunk);
    /// The same among the raw tiles, as the game's preview has them. It is not kept.
    PlacedEntities preview_queue(Chunk chunk);

    /// These three are much cheaper than what they rule out.
    bool may_have_raw_tiles_that_block_cliffs(Chunk chunk);
    bool may_have_tiles_that_block_cliffs(Chunk chunk);
    const TileSet& possible_resources(Chunk chunk);

private:
    ChunkTiles corrected(Chunk middle);
    /// The tiles, or others that no entity can tell from them.
    const ChunkTiles& ground(Chunk chunk);
    PlacedEntities drawn(Chunk chunk, const ChunkTiles& (Surveyor::*tiles_of)(Chunk));
    void put_given_resources(Chunk chunk, PlacedEntities& queue) const;

    const World& world_;
    const Generator& generator_;
    Terrain terrain_;
    Autoplace autoplace_;
    std::unique_ptr<Corrector> corrector_;
    std::optional<CliffQueue> cliffs_;
    ChunkTiles dry_land_{};
};

}  // namespace urtext::factorio
