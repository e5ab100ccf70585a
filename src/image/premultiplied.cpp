#include "image/premultiplied.hpp"

#include <algorithm>
#include <limits>

namespace urtext {
namespace {

template <class Channel>
void divide_all(std::span<std::array<Channel, 4>> pixels) {
    constexpr std::uint64_t most = std::numeric_limits<Channel>::max();
    for (std::array<Channel, 4>& pixel : pixels) {
        const std::uint64_t alpha = pixel[3];
        for (std::size_t i = 0; i < 3 && alpha < most; ++i)
            pixel[i] =
                static_cast<Channel>(alpha == 0 ? 0 : std::min((pixel[i] * most + alpha / 2) / alpha, most));
    }
}

/// By how much its brightest colour exceeds its alpha.
constexpr auto excess_of = [](const auto& pixel) {
    return std::max({pixel[0], pixel[1], pixel[2]}) - pixel[3];
};

bool may_be_premultiplied(const Texture& texture) {
    return texture.alpha == AlphaUse::maybe_premultiplied &&
           encoding_of(texture.format) != TexelEncoding::signed_byte;
}

// DXT's 16 texels of a block share four colours, so at an edge a faint one may get a bright neighbour's. In
// Microsoft's premultiplied samples one texel is up to 93 levels above its alpha, but a block's mean only 10.
bool has_block_above_alpha(std::span<const Rgba> pixels, std::size_t width) {
    constexpr int allowance = 24;
    const std::size_t height = pixels.size() / width;
    for (std::size_t top = 0; top < height; top += 4) {
        for (std::size_t left = 0; left < width; left += 4) {
            int sum = 0;
            for (std::size_t y = top; y < std::min(top + 4, height); ++y) {
                for (const Rgba& pixel :
                     pixels.subspan(y * width + left, std::min<std::size_t>(4, width - left)))
                    sum += std::max(excess_of(pixel), 0) - allowance;
            }
            if (sum > 0) return true;
        }
    }
    return false;
}

}  // namespace

bool is_premultiplied(const Texture& texture, std::span<const Rgba> pixels) {
    if (!may_be_premultiplied(texture)) return false;
    if (layout_of(texture.format).has_blocks) return !has_block_above_alpha(pixels, texture.width);
    return std::ranges::none_of(pixels, [](const Rgba& pixel) { return excess_of(pixel) > 0; });
}

bool is_premultiplied(const Texture& texture, std::span<const WideRgba> pixels) {
    return may_be_premultiplied(texture) &&
           std::ranges::none_of(pixels, [](const WideRgba& pixel) { return excess_of(pixel) > 0; });
}

void divide_by_alpha(std::span<WideRgba> pixels) {
    divide_all(pixels);
}

Rgba multiplied_by_alpha(Rgba pixel) {
    for (std::size_t i = 0; i < 3; ++i) pixel[i] = static_cast<std::uint8_t>(pixel[i] * pixel[3] / 255);
    return pixel;
}

Image reversibly_unpremultiplied(const Image& image) {
    std::vector<Rgba> pixels(image.pixels.begin(), image.pixels.end());
    for (Rgba& pixel : pixels) {
        const int alpha = pixel[3];
        for (std::size_t i = 0; i < 3 && alpha > 0 && alpha < 255; ++i)
            pixel[i] = static_cast<std::uint8_t>(std::min((pixel[i] * 255 + alpha - 1) / alpha, 255));
    }
    return {image.width, image.height, std::move(pixels)};
}

Image unpremultiplied(const Image& image) {
    std::vector<Rgba> pixels(image.pixels.begin(), image.pixels.end());
    divide_all(std::span(pixels));
    return {image.width, image.height, std::move(pixels)};
}

}  // namespace urtext
