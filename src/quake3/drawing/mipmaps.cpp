#include <algorithm>
#include <bit>

#include "quake3/drawing/shading.hpp"

namespace urtext::quake3 {
namespace {

using Sides = std::array<std::size_t, 2>;

/// Each new texel is the mean of four samples, taken at 1/4 and 3/4 of its width and height.
Blob resampled(Bytes source, const Sides& from, const Sides& to) {
    const auto taken = [&](std::size_t axis, std::size_t place) {
        return std::array{(4 * place + 1) * from[axis] / (4 * to[axis]),
                          (4 * place + 3) * from[axis] / (4 * to[axis])};
    };
    std::vector<Sides> columns(to[0]);
    for (std::size_t x = 0; x < to[0]; ++x) columns[x] = taken(0, x);
    std::vector<std::uint8_t> made(4 * to[0] * to[1]);
    for (std::size_t y = 0; y < to[1]; ++y) {
        const Bytes upper = source.subspan(4 * from[0] * taken(1, y)[0]);
        const Bytes lower = source.subspan(4 * from[0] * taken(1, y)[1]);
        for (std::size_t i = 0; i < 4 * to[0]; ++i) {
            const std::size_t left = 4 * columns[i / 4][0] + i % 4;
            const std::size_t right = 4 * columns[i / 4][1] + i % 4;
            made[4 * to[0] * y + i] =
                static_cast<std::uint8_t>((upper[left] + upper[right] + lower[left] + lower[right]) / 4);
        }
    }
    return Blob(std::move(made));
}

}  // namespace

Texture with_mipmaps(const Texture& image) {
    const Sides given{static_cast<std::size_t>(image.width), static_cast<std::size_t>(image.height)};
    if (image.format != TexelFormat::color || image.levels.size() != 1 ||
        image.levels[0].size() != 4 * given[0] * given[1])
        return image;
    Sides sides{std::bit_floor(given[0]), std::bit_floor(given[1])};
    Texture made{.width = static_cast<std::int32_t>(sides[0]), .height = static_cast<std::int32_t>(sides[1])};
    made.levels.push_back(sides == given ? image.levels[0]
                                         : resampled(image.levels[0].bytes(), given, sides));
    for (; sides[0] * sides[1] > 1; ++made.level_count) {
        const Sides halved{std::max<std::size_t>(sides[0] / 2, 1), std::max<std::size_t>(sides[1] / 2, 1)};
        made.levels.push_back(resampled(made.levels.back().bytes(), std::exchange(sides, halved), halved));
    }
    return made;
}

}  // namespace urtext::quake3
