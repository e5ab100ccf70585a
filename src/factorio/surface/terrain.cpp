#include "factorio/surface/terrain.hpp"

#include <utility>

#include "core/failure.hpp"

namespace urtext::factorio {

Terrain::Terrain(const Generator& generator) : generator_(generator), roster_(generator.roster()) {}

Evaluator& Terrain::run(Fields fields, const Batch& batch) {
    auto found = evaluators_.find(fields);
    if (found == evaluators_.end())
        found = evaluators_.try_emplace(fields, generator_.program(fields), generator_.kernels()).first;
    found->second.run(batch);
    return found->second;
}

const ChunkTiles& Terrain::choose_tiles(const Batch& batch) {
    if (roster_.chosen_tiles == 0)
        fail(ErrorCode::invalid_argument, {}, "{} has no tile to choose", generator_.settings().planet);
    const Evaluator& probabilities = run(Fields::tiles, batch);
    const std::size_t count = batch.count;
    std::array<float, chunk_tiles> best;
    best.fill(-HUGE_VALF);
    // As wide as the probabilities, so that the loop is done on whole vectors.
    std::array<std::int32_t, chunk_tiles> chosen{};
    for (std::int32_t tile = 0; std::cmp_less(tile, roster_.chosen_tiles); ++tile) {
        const float* const values = probabilities.output(tile);
        for (std::size_t i = 0; i < count; ++i) {
            const std::int32_t wins = -static_cast<std::int32_t>(values[i] > best[i]);
            chosen[i] = (tile & wins) | (chosen[i] & ~wins);
            best[i] = values[i] > best[i] ? values[i] : best[i];
        }
    }
    for (std::size_t i = 0; i < count; ++i) chosen_[i] = static_cast<TileKind>(chosen[i]);
    // A probability of NaN loses, as Fulgora's do. Which tile the game takes if none wins is not known.
    if (std::count(best.begin(), best.begin() + count, -HUGE_VALF) > 0) {
        for (std::size_t i = 0; i < count; ++i) {
            if (best[i] == -HUGE_VALF)
                generator_.refuse_value("every tile's probability is -inf or NaN", position_of(batch, i));
        }
    }
    return chosen_;
}

ChunkTiles Terrain::tiles_of(Chunk chunk) {
    ChunkTiles tiles;
    tiles.fill(roster_.out_of_map());
    if (!generator_.has(chunk)) return tiles;
    const ChunkTiles& chosen = choose_tiles(Batch(chunk.tiles()));
    for_each_tile(chunk, chunk.area(), generator_.bounds(),
                  [&](std::size_t tile, std::size_t /*place*/) { tiles[tile] = chosen[tile]; });
    return tiles;
}

// Water has no probability at all on dry land, and costs a fraction of the other tiles. Lava always has some,
// so the shortcut is dropped once it keeps failing to rule anything out.
bool Terrain::may_have_blocking_tiles(const Batch& batch) {
    const std::size_t count = std::ranges::count(std::span(roster_.tiles).first(roster_.chosen_tiles), true,
                                                 &RosterTile::blocks_cliffs);
    if (count == 0) return false;
    if (count == roster_.chosen_tiles || shortcut_credit_ <= 0) return true;
    const Evaluator& probabilities = run(Fields::blocking_tiles, batch);
    std::size_t possible = 0;
    for (std::size_t tile = 0; tile < count; ++tile)
        possible += std::count_if(probabilities.output(tile), probabilities.output(tile) + batch.count,
                                  [](float value) { return value > -HUGE_VALF; });
    shortcut_credit_ = possible == count * batch.count ? shortcut_credit_ - 1 : 1 << 12;
    return possible > 0;
}

TileSet Terrain::find_blocking_tiles(const Batch& batch) {
    TileSet blocking;
    if (!may_have_blocking_tiles(batch)) return blocking;
    const ChunkTiles& chosen = choose_tiles(batch);
    for (std::size_t i = 0; i < batch.count; ++i) {
        if (roster_.tiles[chosen[i]].blocks_cliffs) blocking.set(i);
    }
    return blocking;
}

}  // namespace urtext::factorio
