#include "factorio/surface/cliff_field.hpp"

namespace urtext::factorio {

void CliffField::start(Chunk middle, const CliffPrototype* prototype) {
    middle_ = middle;
    parts_ = {};
    is_empty_ = true;
    if (prototype == nullptr || prototype == prototype_) return;
    prototype_ = prototype;
    for (std::size_t i = 0; i < orientation_count; ++i) {
        const Box box = bounds_of(box_at(*prototype, {0, 0}, static_cast<Orientation>(i)));
        // The slack covers touching, and how the rounding of a box's centre depends on where it is.
        reach_ = joined(reach_, tiles_under({box.left - 4, box.top - 4, box.right + 4, box.bottom + 4}));
    }
}

std::optional<std::size_t> CliffField::index_of(Chunk chunk) const {
    const auto column = static_cast<std::uint32_t>(chunk.x - middle_.x + 1);
    const auto row = static_cast<std::uint32_t>(chunk.y - middle_.y + 1);
    return column < 3 && row < 3 ? std::optional<std::size_t>(column * 3 + row) : std::nullopt;
}

bool CliffField::is_added(Chunk chunk) const {
    const std::optional<std::size_t> index = index_of(chunk);
    return index && parts_[*index].is_added;
}

std::optional<Orientation> CliffField::at(Cell cell) const {
    const std::optional<std::size_t> index = index_of(cell.chunk());
    return index ? parts_[*index].cliffs[cell.index()] : std::nullopt;
}

void CliffField::set(Cell cell, std::optional<Orientation> cliff, const Cause& cause) {
    parts_[*index_of(cell.chunk())].cliffs[cell.index()] = cliff;
    if (log_ != nullptr) log_->push_back({cell, cause, cliff});
}

bool CliffField::is_connected(Cell cell, Side side) const {
    const std::optional<Orientation> other = at(cell.beyond(side));
    if (!other) return false;
    const Ends ends = ends_of(*other);
    return (ends_of(*at(cell)).to == side ? ends.from : ends.to) == opposite(side);
}

void CliffField::trim(Cell cell, Side side, CliffStep step) {
    Ends ends = ends_of(*at(cell));
    (ends.from == side ? ends.from : ends.to) = Side::none;
    set(cell, orientation_with(ends), {.step = step, .side = side});
}

void CliffField::destroy(Cell cell, const Cause& cause) {
    const std::optional<Orientation> cliff = at(cell);
    if (!cliff) return;
    const auto [from, to] = ends_of(*cliff);
    const bool is_from_connected = from != Side::none && is_connected(cell, from);
    const bool is_to_connected = to != Side::none && is_connected(cell, to);
    set(cell, std::nullopt, cause);
    if (is_from_connected && at(cell.beyond(from)))
        trim(cell.beyond(from), opposite(from), CliffStep::neighbour);
    if (is_to_connected && at(cell.beyond(to))) trim(cell.beyond(to), opposite(to), CliffStep::neighbour);
}

void CliffField::trim_loose_ends(Cell cell) {
    const auto [from, to] = ends_of(*at(cell));
    for (const Side side : {from, to}) {
        if (side != Side::none && at(cell) && is_added(cell.beyond(side).chunk()) &&
            !is_connected(cell, side))
            trim(cell, side, CliffStep::loose_end);
    }
}

void CliffField::add(Chunk chunk, const ChunkCliffs& cliffs, std::span<const std::pair<Cell, Cause>> hit) {
    Part& part = parts_[*index_of(chunk)] = {cliffs, true};
    for (const auto& [cell, cause] : hit) destroy(cell, cause);
    for (std::size_t i = 0; i < part.cliffs.size(); ++i) {
        if (!part.cliffs[i]) continue;
        is_empty_ = false;
        const bool is_in_outer_ring = i % 8 == 0 || i % 8 == 7 || i / 8 == 0 || i / 8 == 7;
        if (is_in_outer_ring) trim_loose_ends(Cell::in(chunk, i));
    }
}

bool CliffField::any_touching(const Box& box, const auto& counts) const {
    if (is_empty_) return false;
    const TileSpan tiles = tiles_under(bounds_of(box));
    for (std::int32_t y = (tiles.top - reach_.bottom + 3) >> 2; y <= (tiles.bottom - reach_.top) >> 2; ++y) {
        for (std::int32_t x = (tiles.left - reach_.right + 3) >> 2; x <= (tiles.right - reach_.left) >> 2;
             ++x) {
            const std::optional<Orientation> cliff = at({x, y});
            if (cliff && overlaps(box_at(*prototype_, {x, y}, *cliff), box) && counts(Cell{x, y}))
                return true;
        }
    }
    return false;
}

bool CliffField::touches(const Box& box) const {
    return any_touching(box, [](Cell /*cell*/) { return true; });
}

void CliffField::clear(const Box& box, const Cause& cause) {
    std::vector<Cell> hit;
    any_touching(box, [&](Cell cell) {
        hit.push_back(cell);
        return false;
    });
    // Destroy only after all are tested, since destroying one cliff changes its neighbours' boxes.
    for (const Cell cell : hit) destroy(cell, cause);
}

}  // namespace urtext::factorio
