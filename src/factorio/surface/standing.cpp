#include "factorio/surface/standing.hpp"

#include "core/failure.hpp"

namespace urtext::factorio {

void Standing::start(Chunk middle) {
    first_ = {middle.x - 1, middle.y - 1};
    entries_.clear();
    links_.clear();
    heads_.fill(-1);
}

TileSpan Standing::cells_under(const Box& box) const {
    const TileSpan tiles = tiles_under(bounds_of(box));
    const auto cell = [](std::int32_t offset) { return std::clamp(offset >> 1, 0, side - 1); };
    return {cell(tiles.left - first_.left()), cell(tiles.top - first_.top()),
            cell(tiles.right - first_.left()), cell(tiles.bottom - first_.top())};
}

void Standing::add(const PlacedEntity& entity, Chunk source) {
    // Entities that do not collide can lie in heaps, and each new one is compared with all below it.
    constexpr std::size_t most_links = std::size_t{256} * side * side;
    if (links_.size() > most_links)
        fail(ErrorCode::limit, {}, "near {},{} the entities lie more than 256 deep", source.left(),
             source.top());
    const auto index = static_cast<std::int32_t>(entries_.size());
    entries_.push_back({entity, entity.box(), source});
    const TileSpan cells = cells_under(entries_.back().box);
    for (std::int32_t y = cells.top; y <= cells.bottom; ++y) {
        for (std::int32_t x = cells.left; x <= cells.right; ++x) {
            links_.push_back({index, heads_[y * side + x]});
            heads_[y * side + x] = static_cast<std::int32_t>(links_.size() - 1);
        }
    }
}

}  // namespace urtext::factorio
