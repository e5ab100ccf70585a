#pragma once

#include <cmath>
#include <optional>

#include "factorio/surface/chunk.hpp"
#include "urtext/factorio/cliffs.hpp"

namespace urtext::factorio {

enum class Side : std::uint8_t { west, north, east, south, none };

constexpr Side opposite(Side side) {
    return static_cast<Side>((static_cast<int>(side) + 2) % 4);
}

constexpr std::string_view name_of(Side side) {
    return std::array{"west", "north", "east", "south", "none"}[static_cast<std::size_t>(side)];
}

/// A cliff runs from one side of its cell to another.
struct Ends {
    Side from, to;

    bool operator==(const Ends&) const = default;
};

Ends ends_of(Orientation orientation);
/// Empty if both ends are Side::none.
std::optional<Orientation> orientation_with(Ends ends);
/// The cliff for a cell's four crossings, if that is one of the 20 legal codes.
std::optional<Orientation> orientation_of_code(std::uint8_t code);

/// A square of the cliff lattice, counted from the world's middle.
struct Cell {
    static constexpr std::int32_t side = 4, per_chunk = chunk_side / side;

    static Cell in(Chunk chunk, std::size_t index) {
        return {chunk.x * per_chunk + static_cast<std::int32_t>(index % per_chunk),
                chunk.y * per_chunk + static_cast<std::int32_t>(index / per_chunk)};
    }

    static Cell at(double tile_x, double tile_y) {
        return {static_cast<std::int32_t>(std::floor(tile_x / side)),
                static_cast<std::int32_t>(std::floor(tile_y / side))};
    }

    Chunk chunk() const { return {x >> 3, y >> 3}; }
    std::size_t index() const { return (y & 7) * per_chunk + (x & 7); }
    Cell beyond(Side edge) const {
        return {x + static_cast<int>(edge == Side::east) - static_cast<int>(edge == Side::west),
                y + static_cast<int>(edge == Side::south) - static_cast<int>(edge == Side::north)};
    }

    Cliff cliff(Orientation orientation) const { return {x * side + 2.0, y * side + 2.5, orientation}; }

    bool operator==(const Cell&) const = default;

    std::int32_t x, y;
};

/// Row by row.
using ChunkCliffs = std::array<std::optional<Orientation>, 64>;

}  // namespace urtext::factorio
