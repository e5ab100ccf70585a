#pragma once

#include <deque>

#include "factorio/surface/boxes.hpp"

namespace urtext::factorio {

/// A resource that removes cliffs.
struct Deposit : TileSpan {
    const EntityPrototype* prototype;
    std::int32_t x, y;  ///< In 1/256 of a tile.
};

/// What lies in the way of cliffs in one chunk.
struct Ground {
    TileSet blocking;
    std::vector<Deposit> deposits;
};

struct ChunkState {
    ChunkCliffs queue;
    bool is_queued = false;
    bool may_have_cliffs = false;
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

    /// It must lie in the window.
    ChunkState& operator[](Chunk chunk) { return rows_[chunk.y - first_.y][chunk.x - first_.x]; }
    const ChunkState& operator[](Chunk chunk) const { return rows_[chunk.y - first_.y][chunk.x - first_.x]; }

private:
    Chunk first_;
    std::size_t columns_;
    std::deque<std::vector<ChunkState>> rows_;
};

}  // namespace urtext::factorio
