#pragma once

#include <algorithm>
#include <bitset>

#include "core/sizes.hpp"
#include "factorio/data/catalog.hpp"
#include "factorio/noise/batch.hpp"
#include "urtext/factorio/surface.hpp"

namespace urtext::factorio {

constexpr std::int32_t chunk_side = 32;
constexpr std::size_t chunk_tiles = 1024;

/// A bit for each of a chunk's tiles, row by row.
using TileSet = std::bitset<chunk_tiles>;

struct Chunk {
    std::int32_t x = 0, y = 0;

    static Chunk of_tile(std::int32_t tile_x, std::int32_t tile_y) { return {tile_x >> 5, tile_y >> 5}; }
    static std::size_t index_of_tile(std::int32_t tile_x, std::int32_t tile_y) {
        return (tile_y & 31) * chunk_side + (tile_x & 31);
    }

    std::int32_t left() const { return x * chunk_side; }
    std::int32_t top() const { return y * chunk_side; }
    std::int32_t tile_x(std::size_t index) const {
        return left() + static_cast<std::int32_t>(index % chunk_side);
    }
    std::int32_t tile_y(std::size_t index) const {
        return top() + static_cast<std::int32_t>(index / chunk_side);
    }

    GridFrame grid(float step, std::int32_t count) const {
        return {static_cast<float>(left()), static_cast<float>(top()), step, count, count};
    }
    GridFrame tiles() const { return grid(1, chunk_side); }
    Area area() const { return {left(), top(), left() + chunk_side, top() + chunk_side}; }

    auto operator<=>(const Chunk&) const = default;
};

/// A chunk and the eight that touch it, column by column.
inline std::array<Chunk, 9> chunks_around(Chunk middle) {
    std::array<Chunk, 9> chunks;
    for (std::int32_t i = 0; i < 9; ++i) chunks[i] = {middle.x + i / 3 - 1, middle.y + i % 3 - 1};
    return chunks;
}

/// The chunks that touch an area.
struct ChunkRange {
    /// Fails if the area is inside out or too far away.
    explicit ChunkRange(const Area& area);

    std::uint64_t count() const { return std::uint64_t{1} * columns * rows; }
    std::size_t size() const { return to_size(count()); }
    /// Row by row.
    Chunk operator[](std::size_t index) const {
        return {first.x + static_cast<std::int32_t>(index % columns),
                first.y + static_cast<std::int32_t>(index / columns)};
    }

    bool has(Chunk chunk) const {
        return chunk.x >= first.x && chunk.x < first.x + columns && chunk.y >= first.y &&
               chunk.y < first.y + rows;
    }

    Chunk first;
    std::int32_t columns = 0, rows = 0;
};

inline bool contains(const Area& area, double x, double y) {
    return x >= area.x0 && x < area.x1 && y >= area.y0 && y < area.y1;
}

/// The intersection of two areas: empty, and never inside out, if they do not meet.
Area common_part(const Area& a, const Area& b);

/// Fails if it is beyond the world's edge.
void check_position(Point position);

/// The position of one lane in a batch that is a grid or sites.
Point position_of(const Batch& batch, std::size_t lane);

/// For an array with an entry for each tile. Fails if that would be too large.
std::size_t tile_count(const Area& area);

/// Calls `visit(index in the chunk, index in the area)` for each of the chunk's tiles that lies in both
/// `area` and `clip`.
void for_each_tile(Chunk chunk, const Area& area, const Area& clip, const auto& visit) {
    const Area part = common_part(common_part(area, clip), chunk.area());
    for (std::int32_t y = part.y0; y < part.y1; ++y) {
        for (std::int32_t x = part.x0; x < part.x1; ++x)
            visit(Chunk::index_of_tile(x, y),
                  std::size_t{1} * (y - area.y0) * (area.x1 - area.x0) + (x - area.x0));
    }
}

}  // namespace urtext::factorio
