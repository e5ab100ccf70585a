#pragma once

#include <deque>

#include "factorio/surface/boxes.hpp"

namespace urtext::factorio {

/// What lies in the way of cliffs in one chunk.
struct Ground {
    TileSet blocking;
    std::vector<TileSpan> deposits;  ///< The tiles of each resource that removes cliffs.
};

struct ChunkState {
    ChunkCliffs cliffs;
    bool may_have_cliffs = false;
    bool is_applied = false;         ///< Its cliffs and resources stand on the surface.
    std::unique_ptr<Ground> ground;  ///< Worked out only near cliffs.
};

/// The rows of chunks that are being worked on, as they move down an area.
class Window {
public:
    Window(Chunk first, std::int32_t columns) : first_(first), columns_(columns) {}

    /// Keeps the rows from `top` to before `end`, and adds those that are missing.
    void move_to(std::int32_t top, std::int32_t end) {
        while (first_.y + std::ssize(rows_) < end) rows_.emplace_back(columns_);
        for (; first_.y < top; ++first_.y) rows_.pop_front();
    }

    /// Null outside the window.
    ChunkState* find(Chunk chunk) {
        const auto column = static_cast<std::size_t>(chunk.x - first_.x);
        const auto row = static_cast<std::size_t>(chunk.y - first_.y);
        return column < columns_ && row < rows_.size() ? &rows_[row][column] : nullptr;
    }

    bool is_blocking(std::int32_t tile_x, std::int32_t tile_y) {
        const ChunkState* const state = find(Chunk::of_tile(tile_x, tile_y));
        return state != nullptr && state->ground &&
               state->ground->blocking[Chunk::index_of_tile(tile_x, tile_y)];
    }

private:
    Chunk first_;
    std::size_t columns_;
    std::deque<std::vector<ChunkState>> rows_;
};

}  // namespace urtext::factorio
