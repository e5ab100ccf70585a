#pragma once

#include "factorio/surface/chunk.hpp"
#include "urtext/factorio/preview.hpp"

namespace urtext::factorio {

/// The part of a picture's area that lies on the map. Fails if the area is too large.
Area preview_part(const Area& area, const Area& bounds);

/// A sample for every so many tiles of an area. The game draws each chunk by itself, so nothing shows outside
/// its own. Threads may paint different chunks at once.
class Canvas {
public:
    /// Fails if the scale is out of range, or the image or the area too large.
    Canvas(const Area& area, const Area& bounds, const PreviewOptions& options);

    const Area& shown() const { return shown_; }
    /// Whether some tiles have no sample.
    bool is_coarse() const { return step_ > 1; }
    std::size_t size() const { return samples_.size(); }
    Rgba& operator[](std::size_t sample) { return samples_[sample]; }

    /// Calls `visit(x, y, sample)` for each of the chunk's tiles within `tiles` that is shown, row by row.
    void for_each_sample(Chunk chunk, const Area& tiles, const auto& visit) const {
        const Area part = common_part(common_part(tiles, shown_), chunk.area());
        for (std::int32_t row = count(part.y0 - area_.y0); row < count(part.y1 - area_.y0); ++row) {
            for (std::int32_t column = count(part.x0 - area_.x0); column < count(part.x1 - area_.x0);
                 ++column)
                visit(area_.x0 + column * step_, area_.y0 + row * step_,
                      std::size_t{1} * row * columns_ + column);
        }
    }

    /// What to compute for a chunk's samples: its grid, or just their sites in the order of
    /// for_each_sample().
    Batch batch_for(Chunk chunk) const;
    /// Calls `visit(lane, sample)` for each of a chunk's samples, in its grid or in a batch from batch_for().
    void for_each_lane(Chunk chunk, const Batch& batch, const auto& visit) const {
        std::size_t site = 0;
        for_each_sample(chunk, chunk.area(), [&](std::int32_t x, std::int32_t y, std::size_t sample) {
            visit(batch.shape == Batch::Shape::grid ? Chunk::index_of_tile(x, y) : site++, sample);
        });
    }

    /// The colour is blended in by its alpha.
    void paint_box(Chunk chunk, const Box& box, Rgba colour);
    Image finish();

private:
    /// The samples in so many tiles.
    std::int32_t count(std::int32_t tiles) const { return (tiles + step_ - 1) / step_; }

    Area area_, shown_;
    std::int32_t step_, magnification_;
    std::int32_t columns_ = 0, rows_ = 0;
    std::vector<Rgba> samples_;
};

/// From dark blue at the range's start, through green, to yellow at its end.
Rgba colour_of_value(float value, const std::array<float, 2>& range);
/// With rows added below, which hold a bar of those colours and their values.
Image with_legend(const Image& image, const std::array<float, 2>& range);

}  // namespace urtext::factorio
