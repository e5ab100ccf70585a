#include "factorio/surface/correction.hpp"

#include <bit>
#include <ranges>
#include <utility>

namespace urtext::factorio {

Corrector::Corrector(const Roster& roster, bool is_plain) : roster_(roster), is_plain_(is_plain) {
    for (const RosterTile& tile : roster.tiles) {
        level_of_.push_back(static_cast<std::int16_t>(tile.prototype->level));
        is_choosy_.push_back(tile.prototype->neighbours ? 1 : 0);
    }
    level_of_[roster.out_of_map()] = -1;
    kinds_.fill(roster.out_of_map());
}

Corrector::Spot Corrector::corner_of(std::size_t chunk) {
    return (rim + static_cast<Spot>(chunk % 3) * chunk_side) * side + rim +
           static_cast<Spot>(chunk / 3) * chunk_side;
}

void Corrector::load(const std::array<const ChunkTiles*, 9>& around) {
    for (std::size_t chunk = 0; chunk < around.size(); ++chunk) {
        for (std::size_t row = 0; row < chunk_side; ++row)
            std::copy_n(&(*around[chunk])[row * chunk_side], chunk_side,
                        &kinds_[corner_of(chunk) + row * side]);
    }
    std::ranges::transform(kinds_, levels_.begin(), [&](TileKind kind) { return level_of_[kind]; });
    walks_.fill(0);
    walk_ = 0;
    doubts_.fill(is_plain_ ? all_steps : 0);
    if (!is_plain_) find_doubts();
}

ChunkTiles Corrector::middle() const {
    ChunkTiles tiles;
    for (std::size_t row = 0; row < chunk_side; ++row)
        std::copy_n(&kinds_[corner_of(4) + row * side], chunk_side, &tiles[row * chunk_side]);
    return tiles;
}

// These are the conditions of test(), less all that they ask about being fixed, in a form that is done on
// whole vectors. Most tiles meet none.
void Corrector::find_doubts() {
    Sheet<std::int16_t> is_choosy;
    std::ranges::transform(kinds_, is_choosy.begin(), [&](TileKind kind) { return is_choosy_[kind]; });
    const auto bit = [](bool holds) { return static_cast<std::int16_t>(holds); };
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const Step step = steps[i];
        const Spot along = step.x + step.y;
        // For a straight step, these look at tiles that cannot be higher.
        const Step aside = step.x != 0 && step.y != 0 ? step : Step{0, 0};
        const Step back = step.x != 0 && step.y != 0 ? Step{-step.y, -step.x} : Step{0, 0};
        for (Spot spot = rim * (side + 1); spot < side * side - rim * (side + 1); ++spot) {
            const std::int16_t own = levels_[spot];
            const std::int16_t other = levels_[spot + along];
            const std::int16_t past = std::max({levels_[spot + 2 * along], levels_[spot + along + aside.x],
                                                levels_[spot + along + aside.y]});
            const std::int16_t behind =
                std::max({levels_[spot - along], levels_[spot + back.x], levels_[spot + back.y]});
            const int may_clash =
                (bit(other < own) & bit(past > other)) | (bit(other > own) & bit(behind > own)) |
                (bit(kinds_[spot] != kinds_[spot + along]) & (is_choosy[spot] | is_choosy[spot + along]));
            doubts_[spot] = static_cast<std::int16_t>(doubts_[spot] | (-may_clash & (1 << i)));
        }
    }
}

void Corrector::put(Spot spot, TileKind kind) {
    kinds_[spot] = kind;
    levels_[spot] = level_of_[kind];
    for (Spot row = -rim; row <= rim; ++row)
        std::fill_n(&doubts_[spot + row * side - rim], 2 * rim + 1, all_steps);
}

std::int32_t Corrector::count_around(Spot spot, TileKind kind) const {
    std::int32_t count = 0;
    for (const Spot step : clockwise) count += kinds_[spot + step] == kind ? 1 : 0;
    return count;
}

// Whether tiles above `level` join the two ends of the diagonal through `spot`, on one side of it or the
// other.
bool Corrector::is_flanked(Spot spot, std::int32_t level, Step step, bool trusts_loose) const {
    const auto is_high = [&](Spot other) {
        return is_outside(other) || (is_fixed(other) ? levels_[other] > level : trusts_loose);
    };
    return (is_high(spot - step.x) && is_high(spot + step.y)) ||
           (is_high(spot + step.x) && is_high(spot - step.y));
}

// The neighbour, which is lower, must not be left as a sliver between higher tiles.
bool Corrector::clashes_with_lower(Spot spot, Step step, Verdict& verdict) const {
    const Spot neighbour = spot + step.x + step.y;
    const Spot beyond = neighbour + step.x + step.y;
    const std::int32_t level = levels_[neighbour];
    if (step.x == 0 || step.y == 0)
        return levels_[beyond] > level && (is_fixed(beyond) || count_around(beyond, kinds_[neighbour]) <
                                                                   count_around(spot, kinds_[neighbour]));
    if (levels_[beyond] > level && is_fixed(beyond) && !is_flanked(neighbour, level, step, true)) return true;
    for (const Spot aside : {step.y, step.x}) {
        if (!is_fixed(neighbour + aside) || levels_[neighbour + aside] <= level) continue;
        if (!is_fixed(spot + aside)) {
            verdict.asks_again = true;
        } else if (levels_[spot + aside] <= level) {
            return true;
        }
    }
    return false;
}

// The tile itself must not be such a sliver.
bool Corrector::clashes_with_higher(Spot spot, std::int32_t level, Step step, Verdict& verdict) const {
    const Spot behind = spot - step.x - step.y;
    const bool is_diagonal = step.x != 0 && step.y != 0;
    if (levels_[behind] > level) {
        if (is_diagonal && is_flanked(spot, level, step, true)) {
            verdict.asks_again |= !is_flanked(spot, level, step, false);
        } else if (is_fixed(behind)) {
            return true;
        } else {
            verdict.asks_again = true;
        }
    }
    if (!is_diagonal) return false;
    for (const Spot aside : {step.y, step.x}) {
        if (levels_[behind + aside] <= level) continue;
        if (is_fixed(spot + aside) && levels_[spot + aside] > level) continue;
        if (is_fixed(spot + aside) && is_fixed(behind + aside)) return true;
        verdict.asks_again = true;
    }
    return false;
}

Corrector::Verdict Corrector::test(Spot spot, TileKind kind) const {
    // Which neighbours count is found without a branch, since none could be predicted.
    unsigned counting = 0;
    for (std::size_t i = 0; i < steps.size(); ++i)
        counting |= static_cast<unsigned>(is_fixed(spot + steps[i].x + steps[i].y)) << i;
    if (kind == kinds_[spot]) counting &= doubts_[spot];
    const std::int32_t level = level_of_[kind];
    Verdict verdict;
    for (; counting != 0; counting &= counting - 1) {
        const Step step = steps[std::countr_zero(counting)];
        const Spot neighbour = spot + step.x + step.y;
        if (const TileKind link = roster_.link(kind, kinds_[neighbour]); link != Roster::may_touch) {
            verdict.proposal = link;
        } else if ((levels_[neighbour] < level && clashes_with_lower(spot, step, verdict)) ||
                   (levels_[neighbour] > level && clashes_with_higher(spot, level, step, verdict))) {
            verdict.proposal = kinds_[neighbour];
        }
        if (verdict.proposal) break;
    }
    return verdict;
}

void Corrector::settle(Spot spot) {
    const TileKind before = kinds_[spot];
    TileKind kind = before;
    Verdict verdict = test(spot, kind);
    for (tried_.clear(); verdict.proposal; verdict = test(spot, kind)) {
        tried_.push_back(kind);
        kind = verdict.proposal == Roster::no_link ? before : *verdict.proposal;
        if (std::ranges::count(tried_, kind) > 0) break;
    }
    if (kind != before) {
        put(spot, kind);
        changes_.push_back({spot, before});
    }
    if (kind != before || verdict.asks_again) queue_.push_back(spot);
}

// Each walk starts with nothing fixed but its first tile.
void Corrector::walk_from(Spot start) {
    walks_[start] = ++walk_;
    queue_.assign(1, start);
    for (std::size_t next = 0; next < queue_.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
        for (const Spot step : clockwise) {
            const Spot spot = queue_[next] + step;
            if (walks_[spot] == walk_ || is_outside(spot)) continue;
            if (doubts_[spot] != 0) settle(spot);
            walks_[spot] = walk_;
        }
    }
}

void Corrector::walk_again_where_needed() {
    const std::vector<Change> first = std::exchange(changes_, {});
    queue_.clear();
    for (const Change& change : first) {
        is_all_fixed_ = true;
        const bool fails = test(change.spot, kinds_[change.spot]).proposal.has_value();
        is_all_fixed_ = false;
        if (fails) walk_from(change.spot);
    }
    // The game keeps what these walks did only where the first pass changed a tile, and along the last of
    // them.
    ++walk_;
    for (const Change& change : first) walks_[change.spot] = walk_;
    for (const Spot spot : queue_) walks_[spot] = walk_;
    for (const Change& change : changes_ | std::views::reverse) {
        if (walks_[change.spot] != walk_) put(change.spot, change.before);
    }
}

void Corrector::correct(std::size_t chunk) {
    changes_.clear();
    for (Spot x = 0; x < chunk_side; ++x) {
        for (Spot y = 0; y < chunk_side; ++y) {
            const Spot spot = corner_of(chunk) + y * side + x;
            std::int32_t doubts = 0;
            for (const Spot step : clockwise) doubts |= doubts_[spot + step];
            if (doubts != 0 && !is_outside(spot)) walk_from(spot);
        }
    }
    walk_again_where_needed();
}

}  // namespace urtext::factorio
