#include "factorio/search/prospector.hpp"

#include <numeric>

namespace urtext::factorio {

Prospector::Prospector(const Plan& plan, const Circle& circle, std::span<const std::size_t> entities,
                       bool weighs_amounts)
    : circle_(circle), weighs_amounts_(weighs_amounts) {
    for (const std::size_t entity : entities)
        entities_.push_back(&plan.generator().roster().entities[entity]);
    const auto count_of = [&](EntityKind kind) {
        return std::ranges::count(entities_, kind, &RosterEntity::kind);
    };
    // A crater's pieces lie far from its tile.
    if (!plan.search.fast_stages || count_of(EntityKind::crater) > 0) return;
    program_.emplace(plan, [this](Compiler& compiler) { return fields(compiler); });
    // What grows nearly anywhere, as trees do, has costly fields that rule out little.
    if (!program_->has_spots() && count_of(EntityKind::resource) < std::ssize(entities_)) program_.reset();
}

/// Each entity's probability and richness.
std::vector<NodeId> Prospector::fields(Compiler& compiler) const {
    std::vector<NodeId> outputs;
    for (const RosterEntity* entity : entities_) {
        outputs.push_back(compiler.field(entity->probability_name()));
        outputs.push_back(weighs_amounts_ ? richness_of(*entity, compiler) : compiler.graph().number(1));
    }
    return outputs;
}

double Prospector::most_on_tile(std::size_t entity, float probability, float richness) const {
    return probability > 0 && richness > 0 ? 1.0 * entities_[entity]->tries * amount_of(richness) : 0;
}

std::vector<Prospect> Prospector::survey(Trial& trial) {
    const ChunkRange all(circle_.around());
    std::optional<RangeFinder> ranges;
    if (program_) ranges.emplace(program_->of(trial).program());
    std::vector<Prospect> found;
    if (all.size() > 0)
        survey(trial, {all.first.x, all.first.y, all.first.x + all.columns, all.first.y + all.rows},
               ranges ? &*ranges : nullptr, found);
    return found;
}

// Halves a block of chunks until it is ruled out or is one chunk.
void Prospector::survey(Trial& trial, const Area& chunks, RangeFinder* ranges, std::vector<Prospect>& found) {
    const auto [x0, y0, x1, y1] = chunks;
    const Area tiles{x0 * chunk_side, y0 * chunk_side, x1 * chunk_side, y1 * chunk_side};
    const double nearest = circle_.distance_to(tiles);
    if (nearest > circle_.radius) return;
    double most = HUGE_VAL;
    if (ranges != nullptr) {
        const auto across = [](std::int32_t first, std::int32_t end) {
            return range_between(static_cast<float>(first), static_cast<float>(end - 1));
        };
        ranges->run(across(tiles.x0, tiles.x1), across(tiles.y0, tiles.y1), &program_->of(trial).evaluator());
        trial.pulse();
        most = 0;
        for (std::size_t i = 0; i < entities_.size(); ++i)
            most += most_on_tile(i, ranges->output(2 * i).high, ranges->output(2 * i + 1).high);
        if (most == 0) return;
    }
    if (x1 - x0 == 1 && y1 - y0 == 1)
        return found.push_back({{x0, y0}, most * chunk_tiles, nearest, ranges == nullptr});
    const bool is_wide = x1 - x0 > y1 - y0;
    const std::int32_t middle = is_wide ? std::midpoint(x0, x1) : std::midpoint(y0, y1);
    survey(trial, is_wide ? Area{x0, y0, middle, y1} : Area{x0, y0, x1, middle}, ranges, found);
    survey(trial, is_wide ? Area{middle, y0, x1, y1} : Area{x0, middle, x1, y1}, ranges, found);
}

void Prospector::sample(Trial& trial, Prospect& prospect) {
    if (prospect.is_sampled) return;
    const Chunk chunk = prospect.chunk;
    Evaluator& evaluator = program_->of(trial).evaluator();
    evaluator.run(Batch(chunk.tiles()));
    trial.pulse();
    prospect = {chunk, 0, HUGE_VAL, true};
    for (std::size_t i = 0; i < entities_.size(); ++i) {
        const float* const probabilities = evaluator.output(2 * i);
        const float* const richnesses = evaluator.output(2 * i + 1);
        for (std::size_t tile = 0; tile < chunk_tiles; ++tile) {
            if (!(probabilities[tile] > 0)) continue;
            const std::int32_t x = chunk.tile_x(tile);
            const std::int32_t y = chunk.tile_y(tile);
            const double distance = circle_.distance_to({x, y, x + 1, y + 1});
            if (distance > circle_.radius) continue;
            prospect.most += most_on_tile(i, probabilities[tile], richnesses[tile]);
            prospect.nearest = std::min(prospect.nearest, distance);
        }
    }
}

}  // namespace urtext::factorio
