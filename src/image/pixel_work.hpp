// Reading and changing decoded images.
#pragma once

#include <algorithm>
#include <cmath>

#include "urtext/core/geometry.hpp"
#include "urtext/image/texture.hpp"

namespace urtext {

/// As decode_texture(), but texels that are already RGBA are shared.
[[nodiscard]] Result<Image> first_level_of(const Texture& texture);

/// A normal map with x, y and z in red, green and blue, however it was compressed.
[[nodiscard]] Result<Texture> unpacked_normals(const Texture& texture);

Image with_each_pixel(const Image& image, const auto& change) {
    std::vector<Rgba> pixels(image.pixels.size());
    std::ranges::transform(image.pixels, pixels.begin(), change);
    return {image.width, image.height, std::move(pixels)};
}

/// Clamped. NaN gives 0.
inline std::uint8_t nearest_level(float level) {
    return static_cast<std::uint8_t>(level > 0 ? std::min(level, 255.0f) + 0.5f : 0);  // NOLINT(bugprone-incorrect-roundings)
}

/// Filtered as a graphics card does, in levels from 0 to 255. The image must have pixels.
inline Vec4 sample_of(const Image& image, const Vec2& place, bool clamps) {
    struct Span {
        std::int32_t first, second;
        float share;
    };
    const auto span_at = [clamps](float at, std::int32_t side) -> Span {
        if (!(std::abs(at) < 0x1p23f)) at = 0;
        if (!clamps) at = at - static_cast<float>(static_cast<std::int32_t>(at)) + (at < 0 ? 1.0f : 0.0f);
        // Shifted by a texel, so that truncating rounds down.
        const float texels = std::clamp(at, 0.0f, 1.0f) * static_cast<float>(side) + 0.5f;
        const std::int32_t next = std::min(static_cast<std::int32_t>(texels), side);
        const float share = texels - static_cast<float>(next);
        if (next > 0 && next < side) return {next - 1, next, share};
        return clamps ? Span{std::max(next - 1, 0), std::min(next, side - 1), share} : Span{side - 1, 0, share};
    };
    const Span x = span_at(place[0], image.width);
    const Span y = span_at(place[1], image.height);
    const Rgba* const upper = &image.pixels[std::size_t{1} * y.first * image.width];
    const Rgba* const lower = &image.pixels[std::size_t{1} * y.second * image.width];
    Vec4 made;
    for (std::size_t i = 0; i < 4; ++i) {
        const auto across = [&](const Rgba* row) {
            return static_cast<float>(row[x.first][i]) * (1 - x.share) + static_cast<float>(row[x.second][i]) * x.share;
        };
        made[i] = across(upper) * (1 - y.share) + across(lower) * y.share;
    }
    return made;
}

}  // namespace urtext
