#include "factorio/surface/canvas.hpp"

#include "core/failure.hpp"
#include "core/limits.hpp"

namespace urtext::factorio {

Area preview_part(const Area& area, const Area& bounds) {
    if (const std::uint64_t chunks = ChunkRange(area).count(); chunks > limits::preview_chunks)
        fail(ErrorCode::limit, {}, "the area has {} chunks, the limit is {}", chunks, limits::preview_chunks);
    return common_part(area, bounds);
}

Canvas::Canvas(const Area& area, const Area& bounds, const PreviewOptions& options)
    : area_(area),
      shown_(preview_part(area, bounds)),
      step_(options.tiles_per_pixel),
      magnification_(options.pixels_per_tile) {
    constexpr std::int32_t greatest_scale = 64;
    if (std::min(step_, magnification_) < 1 || std::max(step_, magnification_) > greatest_scale)
        fail(ErrorCode::invalid_argument, {},
             "the scale: found {} tiles to {} pixels, expected 1 to {} of each", step_, magnification_,
             greatest_scale);
    columns_ = count(area.x1 - area.x0);
    rows_ = count(area.y1 - area.y0);
    const std::uint64_t samples = std::uint64_t{1} * columns_ * rows_;
    if (const std::uint64_t pixels = samples * magnification_ * magnification_; pixels > limits::image_pixels)
        fail(ErrorCode::limit, {}, "the image has {} pixels, the limit is {}", pixels, limits::image_pixels);
    samples_.assign(to_size(samples), Rgba{0, 0, 0, 255});
}

Batch Canvas::batch_for(Chunk chunk) const {
    Batch batch(chunk.tiles());
    if (step_ == 1) return batch;
    batch.start(Batch::Shape::sites, chunk.tiles());
    for_each_sample(chunk, area_, [&](std::int32_t x, std::int32_t y, std::size_t /*sample*/) {
        batch.add(static_cast<float>(x - chunk.left()), static_cast<float>(y - chunk.top()));
    });
    batch.finish();
    return batch;
}

void Canvas::paint_box(Chunk chunk, const Box& box, Rgba colour) {
    const std::int32_t weight = colour[3] + (colour[3] >> 7);
    for_each_sample(chunk, {box.left >> 8, box.top >> 8, (box.right + 255) >> 8, (box.bottom + 255) >> 8},
                    [&](std::int32_t /*x*/, std::int32_t /*y*/, std::size_t sample) {
                        for (std::size_t i = 0; i < 3; ++i)
                            samples_[sample][i] = static_cast<std::uint8_t>(
                                (samples_[sample][i] * (256 - weight) + colour[i] * weight) >> 8);
                    });
}

Image Canvas::finish() {
    if (magnification_ == 1) return {columns_, rows_, std::move(samples_)};
    const std::int32_t width = columns_ * magnification_;
    const std::int32_t height = rows_ * magnification_;
    std::vector<Rgba> pixels(std::size_t{1} * width * height);
    for (std::size_t i = 0; i < pixels.size(); ++i)
        pixels[i] = samples_[i / width / magnification_ * columns_ + i % width / magnification_];
    return {width, height, std::move(pixels)};
}

}  // namespace urtext::factorio
