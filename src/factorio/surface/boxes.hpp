// The game's tests between collision boxes, in which touching counts as overlap.
#pragma once

#include "factorio/surface/orientation.hpp"

namespace urtext::factorio {

/// Tiles, with both ends included.
struct TileSpan {
    std::int32_t left, top, right, bottom;
};

inline Box moved(const Box& box, std::int32_t dx, std::int32_t dy) {
    return {box.left + dx, box.top + dy, box.right + dx, box.bottom + dy, box.turn};
}

/// Where the cliff of a cell has its box.
Box box_at(const CliffPrototype& prototype, Cell cell, Orientation orientation);

Box bounds_of_turned(const Box& box);
bool overlaps_turned(const Box& a, const Box& b);

/// The upright box around one that may be turned.
inline Box bounds_of(const Box& box) {
    return box.is_turned() ? bounds_of_turned(box) : box;
}

inline bool overlaps(const Box& a, const Box& b) {
    if (a.is_turned() || b.is_turned()) return overlaps_turned(a, b);
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

/// The tiles that a box covers, ignoring its rotation.
inline TileSpan tiles_under(const Box& box) {
    return {box.left >> 8, box.top >> 8, box.right >> 8, box.bottom >> 8};
}

/// The least span that holds both.
inline TileSpan joined(const TileSpan& a, const TileSpan& b) {
    return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
            std::max(a.bottom, b.bottom)};
}

inline Box box_of(const TileSpan& tiles) {
    return {tiles.left * units_per_tile, tiles.top * units_per_tile, (tiles.right + 1) * units_per_tile,
            (tiles.bottom + 1) * units_per_tile};
}

/// Whether the box touches a tile for which `is_blocked(x, y)` is true.
bool meets_blocked_tile(const Box& box, const auto& is_blocked) {
    const TileSpan tiles = tiles_under(bounds_of(box));
    for (std::int32_t y = tiles.top; y <= tiles.bottom; ++y) {
        for (std::int32_t x = tiles.left; x <= tiles.right; ++x) {
            if (is_blocked(x, y) && (!box.is_turned() || overlaps(box, box_of({x, y, x, y})))) return true;
        }
    }
    return false;
}

}  // namespace urtext::factorio
