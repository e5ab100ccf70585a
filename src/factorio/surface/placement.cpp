#include "factorio/surface/placement.hpp"

#include "core/failure.hpp"

namespace urtext::factorio {
namespace {

// A cliff's fate reaches one cell farther only where a resource touches just one of the next cliff's two
// boxes, the whole and the trimmed.
constexpr int followed_cells = 6;

void follow_line(const Window& window, Cell cell, Side side, std::vector<Cell>& cells) {
    const Chunk home = cell.chunk();
    for (int left = followed_cells; left > 0 && side != Side::none; --left) {
        cell = cell.beyond(side);
        if (cell.chunk() == home) return;
        const std::optional<Orientation> next = window[cell.chunk()].queue[cell.index()];
        if (!next) return;
        const auto [from, to] = ends_of(*next);
        if (from != opposite(side) && to != opposite(side)) return;
        cells.push_back(cell);
        side = from == opposite(side) ? to : from;
    }
}

Cause cause_of(const Deposit& deposit) {
    return {CliffStep::resource, deposit.x, deposit.y, deposit.prototype};
}

}  // namespace

std::vector<Cell> deciding_cells(const Window& window, Chunk chunk, Stage stage) {
    const ChunkCliffs& queue = window[chunk].queue;
    std::vector<Cell> cells;
    cells.reserve(queue.size());
    for (std::size_t i = 0; i < queue.size(); ++i) {
        if (!queue[i]) continue;
        cells.push_back(Cell::in(chunk, i));
        if (stage != Stage::map) continue;
        const auto [from, to] = ends_of(*queue[i]);
        for (const Side side : {from, to}) follow_line(window, Cell::in(chunk, i), side, cells);
    }
    return cells;
}

Placement::Placement(const Generator& generator) : prototype_(*generator.cliff()) {
    for (std::size_t i = 0; i < orientation_count; ++i) {
        const Box box = box_at(prototype_, {0, 0}, static_cast<Orientation>(i));
        for (const Box& form : {box, bounds_of(box)}) {
            // The slack covers touching, and how the rounding of a box's centre depends on where it is.
            reach_ =
                joined(reach_, tiles_under({form.left - 4, form.top - 4, form.right + 4, form.bottom + 4}));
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

void Placement::start(const Window& window, Chunk middle) {
    middle_ = middle;
    for (const Chunk chunk : chunks_around(middle)) *find(chunk) = {window[chunk].ground.get()};
}

Placement::Part* Placement::find(Chunk chunk) {
    const auto column = static_cast<std::uint32_t>(chunk.x - middle_.x + 1);
    const auto row = static_cast<std::uint32_t>(chunk.y - middle_.y + 1);
    return column < 3 && row < 3 ? &parts_[column * 3 + row] : nullptr;
}

std::optional<Orientation>* Placement::standing(Cell cell) {
    Part* const part = find(cell.chunk());
    return part != nullptr && part->is_applied && part->cliffs[cell.index()] ? &part->cliffs[cell.index()]
                                                                             : nullptr;
}

bool Placement::is_connected(Cell cell, Side side) {
    const std::optional<Orientation>* const other = standing(cell.beyond(side));
    if (!other) return false;
    const Ends ends = ends_of(**other);
    return (ends_of(**standing(cell)).to == side ? ends.from : ends.to) == opposite(side);
}

std::optional<Cause> Placement::blocking_tile_in(const Box& box) {
    Cause last{CliffStep::tile};
    const bool is_met = meets_blocked_tile(box, [&](std::int32_t x, std::int32_t y) {
        last.x = x;
        last.y = y;
        const Part* const part = find(Chunk::of_tile(x, y));
        return part != nullptr && part->ground != nullptr &&
               part->ground->blocking[Chunk::index_of_tile(x, y)];
    });
    return is_met ? std::optional(last) : std::nullopt;
}

std::optional<Cause> Placement::hit_of(Cell cell, Orientation orientation) {
    const Box box = box_at(prototype_, cell, orientation);
    if (std::optional<Cause> tile = blocking_tile_in(box)) return tile;
    const TileSpan near = surroundings(cell);
    const Chunk first = Chunk::of_tile(near.left - deposit_reach, near.top - deposit_reach);
    const Chunk last = Chunk::of_tile(near.right + deposit_reach, near.bottom + deposit_reach);
    const auto is_under = [&](const TileSpan& deposit) { return overlaps(box, box_of(deposit)); };
    for (std::int32_t y = first.y; y <= last.y; ++y) {
        for (std::int32_t x = first.x; x <= last.x; ++x) {
            const Part* const part = find({x, y});
            if (part == nullptr || !part->is_applied || part->ground == nullptr) continue;
            const auto deposit = std::ranges::find_if(part->ground->deposits, is_under);
            if (deposit != part->ground->deposits.end()) return cause_of(*deposit);
        }
    }
    return std::nullopt;
}

void Placement::trim(Cell cell, Side side, CliffStep step) {
    std::optional<Orientation>& cliff = *standing(cell);
    Ends ends = ends_of(*cliff);
    (ends.from == side ? ends.from : ends.to) = Side::none;
    cliff = orientation_with(ends);
    if (log_) log_->push_back({cell, {.step = step, .side = side}, cliff});
}

void Placement::destroy(Cell cell, const Cause& cause) {
    std::optional<Orientation>* const cliff = standing(cell);
    if (!cliff) return;
    const auto [from, to] = ends_of(**cliff);
    const bool is_from_connected = from != Side::none && is_connected(cell, from);
    const bool is_to_connected = to != Side::none && is_connected(cell, to);
    cliff->reset();
    if (log_) log_->push_back({cell, cause, std::nullopt});
    if (is_from_connected && standing(cell.beyond(from)))
        trim(cell.beyond(from), opposite(from), CliffStep::neighbour);
    if (is_to_connected && standing(cell.beyond(to)))
        trim(cell.beyond(to), opposite(to), CliffStep::neighbour);
}

void Placement::trim_loose_ends(Cell cell) {
    const auto [from, to] = ends_of(**standing(cell));
    for (const Side side : {from, to}) {
        if (side == Side::none || !standing(cell)) continue;
        const Part* const beyond = find(cell.beyond(side).chunk());
        if (beyond != nullptr && beyond->is_applied && !is_connected(cell, side))
            trim(cell, side, CliffStep::loose_end);
    }
}

void Placement::clear_for(const Deposit& deposit) {
    if (deposit.right < extent_.left || deposit.left > extent_.right || deposit.bottom < extent_.top ||
        deposit.top > extent_.bottom)
        return;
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
    // Destroy only after all are tested, since destroying one cliff changes its neighbours' boxes.
    for (const Cell cell : hit) destroy(cell, cause_of(deposit));
}

void Placement::apply(Chunk chunk) {
    Part& part = *find(chunk);
    // A chunk whose ground was not computed has no cliffs that matter.
    if (part.ground == nullptr) {
        part.is_applied = true;
        return;
    }
    std::vector<std::pair<Cell, Cause>> hit;
    for (std::size_t i = 0; i < part.cliffs.size(); ++i) {
        if (!part.cliffs[i]) continue;
        if (const std::optional<Cause> cause = hit_of(Cell::in(chunk, i), *part.cliffs[i]))
            hit.emplace_back(Cell::in(chunk, i), *cause);
    }
    part.is_applied = true;
    for (const auto& [cell, cause] : hit) destroy(cell, cause);
    for (std::size_t i = 0; i < part.cliffs.size(); ++i) {
        if (!part.cliffs[i]) continue;
        const bool is_in_outer_ring = i % 8 == 0 || i % 8 == 7 || i / 8 == 0 || i / 8 == 7;
        if (is_in_outer_ring) trim_loose_ends(Cell::in(chunk, i));
    }
    for (const Deposit& deposit : part.ground->deposits) clear_for(deposit);
}

ChunkCliffs Placement::on_map(const Window& window, Chunk chunk) {
    start(window, chunk);
    extent_ = surroundings(Cell::in(chunk, 0));
    for (const Cell cell : deciding_cells(window, chunk, Stage::map)) {
        find(cell.chunk())->cliffs[cell.index()] = window[cell.chunk()].queue[cell.index()];
        extent_ = joined(extent_, surroundings(cell));
    }
    for (const Chunk next : chunks_around(chunk)) {
        if (window[next].is_queued) apply(next);
    }
    return find(chunk)->cliffs;
}

ChunkCliffs Placement::on_preview(const Window& window, Chunk chunk) {
    start(window, chunk);
    ChunkCliffs cliffs = window[chunk].queue;
    for (std::size_t i = 0; i < cliffs.size(); ++i) {
        if (!cliffs[i]) continue;
        Box box = box_at(prototype_, Cell::in(chunk, i), *cliffs[i]);
        box.is_turned = false;
        const std::optional<Cause> tile = blocking_tile_in(box);
        if (tile) cliffs[i].reset();
        if (tile && log_ != nullptr) log_->push_back({Cell::in(chunk, i), *tile, std::nullopt});
    }
    return cliffs;
}

}  // namespace urtext::factorio
