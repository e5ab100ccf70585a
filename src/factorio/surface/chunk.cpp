#include "factorio/surface/chunk.hpp"

#include <cmath>

#include "core/failure.hpp"
#include "core/limits.hpp"

namespace urtext::factorio {

ChunkRange::ChunkRange(const Area& area) : first(Chunk::of_tile(area.x0, area.y0)) {
    if (area.x0 > area.x1 || area.y0 > area.y1)
        fail(ErrorCode::invalid_argument, {},
             "the area {},{},{},{} is inside out: expected left, top, right, bottom", area.x0, area.y0,
             area.x1, area.y1);
    constexpr auto farthest = static_cast<std::int32_t>(limits::farthest_tile);
    if (std::min(area.x0, area.y0) < -farthest || std::max(area.x1, area.y1) > farthest)
        fail(ErrorCode::invalid_argument, {},
             "the area {},{},{},{} reaches beyond the world's edge, {} tiles from its middle", area.x0,
             area.y0, area.x1, area.y1, farthest);
    if (area.x0 == area.x1 || area.y0 == area.y1) return;
    const Chunk last = Chunk::of_tile(area.x1 - 1, area.y1 - 1);
    columns = last.x - first.x + 1;
    rows = last.y - first.y + 1;
}

Area common_part(const Area& a, const Area& b) {
    const std::int32_t x0 = std::max(a.x0, b.x0);
    const std::int32_t y0 = std::max(a.y0, b.y0);
    return {x0, y0, std::max(x0, std::min(a.x1, b.x1)), std::max(y0, std::min(a.y1, b.y1))};
}

void check_position(Point position) {
    constexpr auto farthest = static_cast<float>(limits::farthest_tile);
    if (!(std::abs(position.x) <= farthest && std::abs(position.y) <= farthest))
        fail(ErrorCode::invalid_argument, {},
             "the position {},{} is beyond the world's edge, {} tiles from its middle", position.x,
             position.y, limits::farthest_tile);
}

Point position_of(const Batch& batch, std::size_t lane) {
    const GridFrame& frame = batch.frame;
    const std::size_t place = batch.shape == Batch::Shape::grid ? lane : batch.place_in_grid(lane);
    const std::size_t row = place / frame.stride();
    return {frame.x + static_cast<float>(place % frame.stride()) * frame.step,
            frame.y + static_cast<float>(row) * frame.step};
}

std::size_t tile_count(const Area& area) {
    if (ChunkRange(area).count() == 0) return 0;
    const std::uint64_t count = std::uint64_t{1} * (area.x1 - area.x0) * (area.y1 - area.y0);
    if (count > limits::image_pixels)
        fail(ErrorCode::limit, {}, "the area has {} tiles, the limit is {}", count, limits::image_pixels);
    return to_size(count);
}

}  // namespace urtext::factorio
