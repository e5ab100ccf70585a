#include "factorio/surface/terrain.hpp"

#include <utility>

#include "core/failure.hpp"
#include "core/typed_text.hpp"

namespace urtext::factorio {

Terrain::Terrain(const Generator& generator) : generator_(generator) {
    for (const TilePrototype* tile : generator.tiles())
        blocks_.push_back(generator.blocks_cliffs(*tile) ? 1 : 0);
    for (const EntityPrototype* entity : generator.entities()) {
        for (const TilePrototype* tile : generator.tiles())
            may_stand_.push_back(collide(entity->layers, tile->layers) ? 0 : 1);
    }
}

Evaluator& Terrain::run(Fields fields, const Batch& batch) {
    auto found = evaluators_.find(fields);
    if (found == evaluators_.end())
        found = evaluators_.try_emplace(fields, generator_.program(fields), generator_.kernels()).first;
    found->second.run(batch);
    return found->second;
}

void Terrain::choose_tiles(Chunk chunk, Fields fields) {
    choose_tiles(Batch(chunk.tiles()), fields);
}

void Terrain::choose_tiles(const Batch& batch, Fields fields) {
    if (blocks_.empty())
        fail(ErrorCode::invalid_argument, {}, "{} has no tile to choose", generator_.settings().planet);
    choose_among(run(fields, batch), batch);
}

void Terrain::choose_among(const Evaluator& probabilities, const Batch& batch) {
    const std::size_t count = batch.count;
    std::array<float, chunk_tiles> best;
    best.fill(-HUGE_VALF);
    chosen_.fill(0);
    std::int32_t is_undecided = 0;
    for (std::int32_t tile = 0; std::cmp_less(tile, blocks_.size()); ++tile) {
        const float* const values = probabilities.output(tile);
        for (std::size_t i = 0; i < count; ++i) {
            const std::int32_t wins = -static_cast<std::int32_t>(values[i] > best[i]);
            is_undecided |= -static_cast<std::int32_t>(std::isnan(values[i]));
            chosen_[i] = (tile & wins) | (chosen_[i] & ~wins);
            best[i] = values[i] > best[i] ? values[i] : best[i];
        }
    }
    for (std::size_t i = 0; i < count; ++i) is_undecided |= -static_cast<std::int32_t>(best[i] == -HUGE_VALF);
    if (is_undecided != 0) refuse_undecided(probabilities, batch);
}

// Which tile the game takes is not known if a probability is NaN, or all are -inf.
void Terrain::refuse_undecided(const Evaluator& probabilities, const Batch& batch) const {
    for (std::size_t i = 0; i < batch.count; ++i) {
        for (std::size_t tile = 0; tile < blocks_.size(); ++tile) {
            if (std::isnan(probabilities.output(tile)[i]))
                generator_.refuse_value(
                    "the probability of the tile " + quote(generator_.tiles()[tile]->name) + " is NaN",
                    position_of(batch, i));
        }
        if (probabilities.output(chosen_[i])[i] == -HUGE_VALF)
            generator_.refuse_value("every tile's probability is -inf", position_of(batch, i));
    }
}

TileSet Terrain::blocking_tiles(std::size_t count) const {
    TileSet blocking;
    for (std::size_t i = 0; i < count; ++i) {
        if (blocks_[chosen_[i]] != 0) blocking.set(i);
    }
    return blocking;
}

// Water has no probability at all on dry land, and costs a fraction of the other tiles. Lava always has some,
// so the shortcut is dropped once it keeps failing to rule anything out.
bool Terrain::may_have_blocking_tiles(const Batch& batch) {
    const std::size_t count = std::ranges::count(blocks_, 1);
    if (count == 0) return false;
    if (count == blocks_.size() || shortcut_credit_ <= 0) return true;
    const Evaluator& probabilities = run(Fields::blocking_tiles, batch);
    std::size_t possible = 0;
    for (std::size_t tile = 0; tile < count; ++tile)
        possible += std::count_if(probabilities.output(tile), probabilities.output(tile) + batch.count,
                                  [](float value) { return value != -HUGE_VALF; });
    shortcut_credit_ = possible == count * batch.count ? shortcut_credit_ - 1 : 1 << 12;
    return possible > 0;
}

TileSet Terrain::find_blocking_tiles(const Batch& batch) {
    if (!may_have_blocking_tiles(batch)) return {};
    choose_among(run(Fields::tiles, batch), batch);
    return blocking_tiles(batch.count);
}

}  // namespace urtext::factorio
