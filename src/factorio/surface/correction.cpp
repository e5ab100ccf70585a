#include "factorio/surface/correction.hpp"

namespace urtext::factorio {
namespace {

constexpr std::int16_t outside_level = -1;

}  // namespace

Corrector::Corrector(const Roster& roster) : roster_(roster) {
    for (const RosterTile& tile : roster.tiles) level_of_.push_back(static_cast<std::int16_t>(tile.prototype->level));
    level_of_[roster.out_of_map()] = outside_level;
    kinds_.fill(roster.out_of_map());
    levels_.fill(outside_level);
}

void Corrector::load(const std::array<ChunkTiles*, 9>& around) {
    for (Spot i = 0; i < 9; ++i) {
        for (Spot row = 0; row < chunk_side; ++row) {
            const Spot start = (rim + i % 3 * chunk_side + row) * side + rim + i / 3 * chunk_side;
            if (around[i] == nullptr) {
                std::fill_n(&kinds_[start], chunk_side, roster_.out_of_map());
                std::fill_n(&levels_[start], chunk_side, outside_level);
                continue;
            }
            std::copy_n(&(*around[i])[std::size_t{chunk_side} * row], chunk_side, &kinds_[start]);
            for (Spot spot = start; spot < start + chunk_side; ++spot) levels_[spot] = level_of_[kinds_[spot]];
        }
    }
}

void Corrector::set_all(State state) {
    std::ranges::transform(levels_, states_.begin(),
                           [=](std::int16_t level) { return level == outside_level ? State::outside : state; });
}

std::int32_t Corrector::count_around(Spot spot, TileKind kind) const {
    std::int32_t count = 0;
    for (const Spot step : {-side - 1, -side, -side + 1, -1, 1, side - 1, side, side + 1})
        count += kinds_[spot + step] == kind ? 1 : 0;
    return count;
}

// Whether tiles above `level` join the two ends of the diagonal through `spot`, on one side of it or the other.
bool Corrector::is_flanked(Spot spot, std::int32_t level, Step step, bool trusts_loose) const {
    const auto is_high = [&](Spot other) {
        if (states_[other] == State::loose) return trusts_loose;
        return states_[other] == State::outside || levels_[other] > level;
    };
    return (is_high(spot - step.x) && is_high(spot + step.y)) || (is_high(spot + step.x) && is_high(spot - step.y));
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
    constexpr std::array<Step, 8> steps{
        {{-1, -side}, {-1, 0}, {-1, side}, {0, -side}, {0, side}, {1, -side}, {1, 0}, {1, side}}};
    const std::int32_t level = level_of_[kind];
    Verdict verdict;
    for (const Step step : steps) {
        const Spot neighbour = spot + step.x + step.y;
        if (kinds_[neighbour] == kind || !is_fixed(neighbour)) continue;
        const TileKind link = roster_.link(kind, kinds_[neighbour]);
        verdict.fails = link != Roster::may_touch ||
                        (levels_[neighbour] < level && clashes_with_lower(spot, step, verdict)) ||
                        (levels_[neighbour] > level && clashes_with_higher(spot, level, step, verdict));
        verdict.proposal = link == Roster::may_touch ? kinds_[neighbour] : link;
        if (verdict.fails) break;
    }
    return verdict;
}

void Corrector::settle(Spot spot) {
    const TileKind before = kinds_[spot];
    TileKind kind = before;
    Verdict verdict = test(spot, kind);
    for (tried_.clear(); verdict.fails; verdict = test(spot, kind)) {
        tried_.push_back(kind);
        kind = verdict.proposal == Roster::no_link ? before : verdict.proposal;
        if (std::ranges::count(tried_, kind) > 0) break;
    }
    if (kind != before) {
        kinds_[spot] = kind;
        levels_[spot] = level_of_[kind];
        changes_.push_back(spot);
    }
    if (kind != before || verdict.asks_again) queue_.push_back(spot);
    states_[spot] = State::fixed;
}

void Corrector::walk_from(Spot start) {
    states_[start] = State::fixed;
    queue_.assign(1, start);
    for (std::size_t next = 0; next < queue_.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
        for (const Spot step : {-side, -side + 1, 1, side + 1, side, side - 1, -1, -side - 1}) {
            if (const Spot spot = queue_[next] + step; states_[spot] == State::loose) settle(spot);
        }
    }
}

void Corrector::correct(const std::array<ChunkTiles*, 9>& around, const Area& part) {
    load(around);
    set_all(State::loose);
    changes_.clear();
    constexpr Spot corner = (rim + chunk_side) * (side + 1);
    for (Spot x = part.x0; x < part.x1; ++x) {
        for (Spot y = part.y0; y < part.y1; ++y) {
            if (const Spot spot = corner + y * side + x; states_[spot] != State::outside) walk_from(spot);
        }
    }

    std::vector<Spot> written = changes_;
    queue_.clear();
    set_all(State::fixed);
    for (const Spot spot : written) {
        if (!test(spot, kinds_[spot]).fails) continue;
        set_all(State::loose);
        walk_from(spot);
        set_all(State::fixed);
    }
    // The game forgets what any but the last of those walks has changed.
    written.insert(written.end(), queue_.begin(), queue_.end());
    for (const Spot spot : written) {
        const Spot x = spot % side - rim;
        const Spot y = spot / side - rim;
        (*around[x / chunk_side * 3 + y / chunk_side])[Chunk::index_of_tile(x, y)] = kinds_[spot];
    }
}

}  // namespace urtext::factorio
