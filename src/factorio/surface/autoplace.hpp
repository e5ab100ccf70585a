// The game's autoplace: which entities a chunk's fields and random numbers ask for.
#pragma once

#include "factorio/surface/boxes.hpp"
#include "factorio/surface/terrain.hpp"

namespace urtext::factorio {

struct PlacedEntity {
    Box box() const { return moved(piece != nullptr ? piece->box : prototype->box, x, y); }
    Box room() const { return moved(prototype->room, x, y); }
    Chunk chunk() const { return Chunk::of_tile(x >> 8, y >> 8); }

    const RosterEntity* prototype;
    std::int32_t x, y;                   ///< In 1/256 of a tile.
    std::uint32_t amount = 0;            ///< Of a resource.
    const CraterPiece* piece = nullptr;  ///< Once a crater has become its pieces.
};

using PlacedEntities = std::vector<PlacedEntity>;

/// Of a resource whose richness is above 0.
inline std::uint32_t amount_of(float richness) {
    return static_cast<std::uint32_t>(std::clamp(f64(richness), 1.0, double{UINT32_MAX}));
}

/// For one thread.
class Autoplace {
public:
    explicit Autoplace(const Generator& generator);

    /// In the order in which the game makes them, and whether or not they have room.
    PlacedEntities draw(Chunk chunk, const ChunkTiles& tiles);
    /// The tiles on which a resource has any probability. It is much faster than drawing.
    TileSet possible_resources(Chunk chunk);

private:
    /// The entities from `first` to before `end`, which have one order.
    struct Group {
        std::size_t first, end;
    };

    void choose_candidates(Group group, const ChunkTiles& tiles);
    void draw_group(Chunk chunk, Random& shared, PlacedEntities& placed) const;

    const Generator& generator_;
    const Roster& roster_;
    std::optional<Evaluator> entities_, resources_;
    // Of each tile's candidate in the present group.
    std::array<std::int32_t, chunk_tiles> candidates_{};
    std::array<float, chunk_tiles> probabilities_{}, richnesses_{};
};

}  // namespace urtext::factorio
