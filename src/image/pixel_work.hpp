// Changing decoded images.
#pragma once

#include <algorithm>

#include "urtext/image/texture.hpp"

namespace urtext {

/// A normal map with x, y and z in red, green and blue, however it was compressed.
[[nodiscard]] Result<Texture> unpacked_normals(const Texture& texture);

Image with_each_pixel(const Image& image, const auto& change) {
    std::vector<Rgba> pixels(image.pixels.size());
    std::ranges::transform(image.pixels, pixels.begin(), change);
    return {image.width, image.height, std::move(pixels)};
}

constexpr Rgba with_red_from_alpha(Rgba pixel) {
    return {pixel[3], pixel[1], pixel[2], 255};
}

/// Clamped. NaN gives 0.
inline std::uint8_t nearest_level(float level) {
    return static_cast<std::uint8_t>(level > 0 ? std::min(level, 255.0f) + 0.5f
                                               : 0);  // NOLINT(bugprone-incorrect-roundings)
}

}  // namespace urtext
