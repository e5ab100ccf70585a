#pragma once

#include "factorio/noise/evaluator.hpp"
#include "factorio/surface/boxes.hpp"
#include "factorio/surface/generator.hpp"

namespace urtext::factorio {

struct PlacedEntity {
    const EntityPrototype* prototype;
    std::int32_t x, y;  ///< In 1/256 of a tile.

    Box box() const { return moved(prototype->box, x, y); }
};

/// Chooses tiles and places entities, a chunk at a time, on one thread.
class Terrain {
public:
    explicit Terrain(const Generator& generator);

    void choose_tiles(Chunk chunk, Fields fields = Fields::tiles);
    /// For some sites of a chunk. tile() then takes a site's number.
    void choose_tiles(const Batch& batch, Fields fields = Fields::tiles);
    /// Chooses the tiles too. Gives the resources and craters, in the order in which the game makes them.
    std::vector<PlacedEntity> place_entities(Chunk chunk);

    /// These two describe the chunk whose tiles were chosen last.
    const TilePrototype& tile(std::size_t index) const { return *generator_.tiles()[chosen_[index]]; }
    TileSet blocking_tiles(std::size_t count = chunk_tiles) const;

    /// The batch's lanes whose tile blocks cliffs. It is faster where there is no water or lava.
    TileSet find_blocking_tiles(const Batch& batch);

private:
    /// The entities from `first` to before `end`, which have one order.
    struct Group {
        std::size_t first, end;
    };

    Evaluator& run(Fields fields, const Batch& batch);
    void choose_among(const Evaluator& probabilities, const Batch& batch);
    void refuse_undecided(const Evaluator& probabilities, const Batch& batch) const;
    bool may_have_blocking_tiles(const Batch& batch);
    bool has_room(const PlacedEntity& resource, Chunk chunk, std::span<const PlacedEntity> earlier) const;
    void place_group(Group group, Chunk chunk, Random& random, std::vector<PlacedEntity>& placed) const;

    const Generator& generator_;
    std::map<Fields, Evaluator> evaluators_;
    std::vector<std::uint8_t> blocks_;     // By tile prototype.
    std::vector<std::uint8_t> may_stand_;  // By entity prototype, then by tile prototype.
    std::int32_t shortcut_credit_ = 8;
    std::array<std::int32_t, chunk_tiles> chosen_{};
};

}  // namespace urtext::factorio
