#include "factorio/surface/placement.hpp"

#include "core/failure.hpp"

namespace urtext::factorio {

Placement::Placement(const CliffPrototype& prototype, Window& window)
    : prototype_(prototype), window_(window) {
    for (std::size_t i = 0; i < orientation_count; ++i) {
        const Box box = box_at(prototype, {0, 0}, static_cast<Orientation>(i));
        for (const Box& form : {box, bounds_of(box)}) {
            // The slack covers touching, and how the rounding of a box's centre depends on where it is.
            const TileSpan tiles =
                tiles_under({form.left - 4, form.top - 4, form.right + 4, form.bottom + 4});
            reach_ = {std::min(reach_.left, tiles.left), std::min(reach_.top, tiles.top),
                      std::max(reach_.right, tiles.right), std::max(reach_.bottom, tiles.bottom)};
        }
    }
    if (std::max({-reach_.left, -reach_.top, reach_.right, reach_.bottom}) > chunk_side / 2)
        fail(ErrorCode::unsupported, {}, "a cliff's collision box reaches more than {} tiles from its cell",
             chunk_side / 2);
}

TileSpan Placement::surroundings(Cell cell) const {
    const std::int32_t x = cell.x * Cell::side;
    const std::int32_t y = cell.y * Cell::side;
    return {x + reach_.left, y + reach_.top, x + reach_.right, y + reach_.bottom};
}

std::optional<Orientation>* Placement::standing(Cell cell) {
    ChunkState* const state = window_.find(cell.chunk());
    return state != nullptr && state->is_applied && state->cliffs[cell.index()] ? &state->cliffs[cell.index()]
                                                                                : nullptr;
}

bool Placement::is_connected(Cell cell, Side side) {
    const std::optional<Orientation>* const other = standing(cell.beyond(side));
    if (!other) return false;
    const Ends ends = ends_of(**other);
    return (ends_of(**standing(cell)).to == side ? ends.from : ends.to) == opposite(side);
}

bool Placement::is_hit(Cell cell, Orientation orientation) {
    const Box box = box_at(prototype_, cell, orientation);
    if (meets_blocked_tile(box, [&](std::int32_t x, std::int32_t y) { return window_.is_blocking(x, y); }))
        return true;
    const TileSpan near = surroundings(cell);
    const Chunk first = Chunk::of_tile(near.left - deposit_reach, near.top - deposit_reach);
    const Chunk last = Chunk::of_tile(near.right + deposit_reach, near.bottom + deposit_reach);
    const auto is_under = [&](const TileSpan& deposit) { return overlaps(box, box_of(deposit)); };
    for (std::int32_t y = first.y; y <= last.y; ++y) {
        for (std::int32_t x = first.x; x <= last.x; ++x) {
            const ChunkState* const state = window_.find({x, y});
            if (state != nullptr && state->is_applied && state->ground &&
                std::ranges::any_of(state->ground->deposits, is_under))
                return true;
        }
    }
    return false;
}

void Placement::trim(Cell cell, Side side) {
    std::optional<Orientation>& cliff = *standing(cell);
    Ends ends = ends_of(*cliff);
    (ends.from == side ? ends.from : ends.to) = Side::none;
    cliff = orientation_with(ends);
}

void Placement::destroy(Cell cell) {
    std::optional<Orientation>* const cliff = standing(cell);
    if (!cliff) return;
    const auto [from, to] = ends_of(**cliff);
    const bool is_from_connected = from != Side::none && is_connected(cell, from);
    const bool is_to_connected = to != Side::none && is_connected(cell, to);
    cliff->reset();
    if (is_from_connected && standing(cell.beyond(from))) trim(cell.beyond(from), opposite(from));
    if (is_to_connected && standing(cell.beyond(to))) trim(cell.beyond(to), opposite(to));
}

void Placement::trim_loose_ends(Cell cell) {
    const auto [from, to] = ends_of(**standing(cell));
    for (const Side side : {from, to}) {
        if (side == Side::none || !standing(cell)) continue;
        const ChunkState* const beyond = window_.find(cell.beyond(side).chunk());
        if (beyond != nullptr && beyond->is_applied && !is_connected(cell, side)) trim(cell, side);
    }
}

void Placement::clear_for(const TileSpan& deposit) {
    std::vector<Cell> hit;
    for (std::int32_t y = (deposit.top - reach_.bottom + 3) >> 2; y <= (deposit.bottom - reach_.top) >> 2;
         ++y) {
        for (std::int32_t x = (deposit.left - reach_.right + 3) >> 2; x <= (deposit.right - reach_.left) >> 2;
             ++x) {
            const std::optional<Orientation>* const cliff = standing({x, y});
            if (cliff != nullptr && overlaps(box_at(prototype_, {x, y}, **cliff), box_of(deposit)))
                hit.push_back({x, y});
        }
    }
    // Only now, since destroying one cliff changes its neighbours' boxes.
    for (const Cell cell : hit) destroy(cell);
}

void Placement::apply(Chunk chunk) {
    ChunkState& state = *window_.find(chunk);
    std::vector<Cell> hit;
    for (std::size_t i = 0; state.may_have_cliffs && i < state.cliffs.size(); ++i) {
        if (state.cliffs[i] && is_hit(Cell::in(chunk, i), *state.cliffs[i]))
            hit.push_back(Cell::in(chunk, i));
    }
    state.is_applied = true;
    for (const Cell cell : hit) destroy(cell);
    for (std::size_t i = 0; state.may_have_cliffs && i < state.cliffs.size(); ++i) {
        const bool is_in_outer_ring = i % 8 == 0 || i % 8 == 7 || i / 8 == 0 || i / 8 == 7;
        if (state.cliffs[i] && is_in_outer_ring) trim_loose_ends(Cell::in(chunk, i));
    }
    if (!state.ground) return;
    for (const TileSpan& deposit : state.ground->deposits) clear_for(deposit);
}

void Placement::apply_for_preview(Chunk chunk) {
    ChunkState& state = *window_.find(chunk);
    for (std::size_t i = 0; state.may_have_cliffs && i < state.cliffs.size(); ++i) {
        if (!state.cliffs[i]) continue;
        Box box = box_at(prototype_, Cell::in(chunk, i), *state.cliffs[i]);
        box.is_turned = false;
        if (meets_blocked_tile(box,
                               [&](std::int32_t x, std::int32_t y) { return window_.is_blocking(x, y); }))
            state.cliffs[i].reset();
    }
}

}  // namespace urtext::factorio
