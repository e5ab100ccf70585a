#include "factorio/surface/autoplace.hpp"

#include "core/failure.hpp"

namespace urtext::factorio {
namespace {

constexpr std::int32_t no_candidate = -1;
constexpr std::size_t most_in_a_chunk = 16 * chunk_tiles;

}  // namespace

Autoplace::Autoplace(const Generator& generator) : generator_(generator), roster_(generator.roster()) {}

TileSet Autoplace::possible_resources(Chunk chunk) {
    TileSet possible;
    if (!roster_.draws_resources || !generator_.has(chunk)) return possible;
    const Program& program = generator_.program(Fields::resources);
    if (!resources_) resources_.emplace(program, generator_.kernels());
    resources_->run(Batch(chunk.tiles()));
    const auto is_possible = [](float probability) { return probability > 0; };
    for (std::size_t output = 0; output < program.outputs.size(); ++output) {
        const float* const values = resources_->output(output);
        if (std::count_if(values, values + chunk_tiles, is_possible) == 0) continue;
        for (std::size_t tile = 0; tile < chunk_tiles; ++tile) {
            if (is_possible(values[tile])) possible.set(tile);
        }
    }
    return possible;
}

// The greatest probability wins, then the greatest richness, then the first name. NaN and -inf never do.
void Autoplace::choose_candidates(Group group, const ChunkTiles& tiles) {
    candidates_.fill(no_candidate);
    probabilities_.fill(-HUGE_VALF);
    richnesses_.fill(HUGE_VALF);
    for (std::size_t entity = group.first; entity < group.end; ++entity) {
        const std::uint8_t* const may_stand = roster_.entities[entity].may_stand.data();
        std::array<std::int32_t, chunk_tiles> is_allowed;
        for (std::size_t tile = 0; tile < chunk_tiles; ++tile) is_allowed[tile] = may_stand[tiles[tile]];
        const float* const probabilities = entities_->output(2 * entity);
        const float* const richnesses = entities_->output(2 * entity + 1);
        for (std::size_t tile = 0; tile < chunk_tiles; ++tile) {
            const float probability = probabilities[tile];
            const float richness = richnesses[tile];
            const auto bit = [](bool holds) { return static_cast<std::int32_t>(holds); };
            const bool wins =
                (is_allowed[tile] &
                 (bit(probability > probabilities_[tile]) |
                  (bit(probability == probabilities_[tile]) & bit(richness > richnesses_[tile])))) != 0;
            candidates_[tile] = wins ? static_cast<std::int32_t>(entity) : candidates_[tile];
            probabilities_[tile] = wins ? probability : probabilities_[tile];
            richnesses_[tile] = wins ? richness : richnesses_[tile];
        }
    }
}

void Autoplace::draw_group(Chunk chunk, Random& shared, PlacedEntities& placed) const {
    Random random = shared;  // A local one stays in registers.
    for (std::size_t tile = chunk_tiles; tile-- > 0;) {
        if (candidates_[tile] == no_candidate) continue;
        const RosterEntity& entity = roster_.entities[candidates_[tile]];
        for (std::int32_t left = entity.tries; left > 0; --left) {
            if (!(f64(probabilities_[tile]) > random.fraction())) continue;
            const bool is_resource = entity.kind == EntityKind::resource;
            if (is_resource && !(richnesses_[tile] > 0)) continue;
            const auto sixteenths = [&] { return static_cast<std::int32_t>(random.draw() >> 28) * 16; };
            const auto [x, y] =
                entity.place_on_tile ? *entity.place_on_tile : std::array{sixteenths(), sixteenths()};
            placed.push_back({&entity, chunk.tile_x(tile) * units_per_tile + x,
                              chunk.tile_y(tile) * units_per_tile + y,
                              is_resource ? amount_of(richnesses_[tile]) : 0});
        }
    }
    shared = random;
}

PlacedEntities Autoplace::draw(Chunk chunk, const ChunkTiles& tiles) {
    const std::vector<RosterEntity>& all = roster_.entities;
    PlacedEntities placed;
    if (!generator_.has(chunk)) return placed;
    if (!entities_) entities_.emplace(generator_.program(Fields::entities), generator_.kernels());
    entities_->run(Batch(chunk.tiles()));
    Random random(Random::word_at(chunk.x, chunk.y));
    for (Group group{0, 0}; group.first < all.size(); group.first = group.end) {
        while (group.end < all.size() && all[group.end].order == all[group.first].order) ++group.end;
        choose_candidates(group, tiles);
        draw_group(chunk, random, placed);
        if (placed.size() > most_in_a_chunk)
            fail(ErrorCode::limit, {}, "the chunk at {},{} has more than {} entities", chunk.left(),
                 chunk.top(), most_in_a_chunk);
    }
    return placed;
}

}  // namespace urtext::factorio
