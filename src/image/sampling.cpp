#include "image/sampling.hpp"

#include <cmath>
#include <cstring>

#include "core/reader.hpp"

namespace urtext {
namespace {

/// In 2^-32 of a side, so that its low half repeats as the image does.
std::int64_t fixed(float place, bool clamps) {
    const float bounded = std::abs(place) < 0x1p24f ? place : 0;
    return static_cast<std::int64_t>((clamps ? std::clamp(bounded, 0.0f, 1 - 0x1p-24f) : bounded) * 0x1p32f);
}

struct TexelPair {
    TexelPair(std::uint32_t place, std::uint32_t side, bool clamps) {
        const std::uint64_t steps = (std::uint64_t{place} * side >> 24) + 128;
        const auto next = static_cast<std::uint32_t>(steps >> 8);
        const std::uint32_t before_first = clamps ? 0 : side - 1;
        first = next == 0 ? before_first : next - 1;
        second = next == side ? side - 1 - before_first : next;
        share = steps & 255;
    }

    std::uint32_t first, second;
    std::uint64_t share;  ///< Of the second, in 256ths.
};

// With a channel in each 16 bits of a word, one multiplication serves all four.
[[gnu::always_inline]] inline std::uint32_t filtered(const Rgba* pixels, std::size_t width,
                                                     const TexelPair& x, const TexelPair& y) {
    constexpr std::uint64_t low_bytes = 0x00ff00ff00ff00ff;
    const auto between = [](std::uint64_t from, std::uint64_t to, std::uint64_t share) {
        return (from * (256 - share) + to * share + 0x0080008000800080) >> 8 & low_bytes;
    };
    const auto spread = [&](std::uint32_t column, std::uint32_t row) {
        const std::uint64_t texel = load_unaligned<std::uint32_t>(&pixels[row * width + column]);
        return (texel | texel << 24) & low_bytes;
    };
    const std::uint64_t mixed =
        between(between(spread(x.first, y.first), spread(x.second, y.first), x.share),
                between(spread(x.first, y.second), spread(x.second, y.second), x.share), y.share);
    return static_cast<std::uint32_t>(mixed | mixed >> 24);
}

}  // namespace

void sample_line(const Image& image, const Vec2& from, const Vec2& to, bool clamps, std::span<Rgba> texels) {
    const Rgba* const pixels = image.pixels.data();
    const auto width = static_cast<std::uint32_t>(image.width);
    const auto height = static_cast<std::uint32_t>(image.height);
    const auto step = [&](std::size_t axis) {
        return static_cast<std::uint32_t>((fixed(to[axis], clamps) - fixed(from[axis], clamps)) /
                                          std::max<std::int64_t>(std::ssize(texels), 1));
    };
    const std::uint32_t across = step(0);
    const std::uint32_t down = step(1);
    auto x = static_cast<std::uint32_t>(fixed(from[0], clamps));
    auto y = static_cast<std::uint32_t>(fixed(from[1], clamps));
    for (Rgba& texel : texels) {
        const std::uint32_t word = filtered(pixels, width, {x, width, clamps}, {y, height, clamps});
        std::memcpy(texel.data(), &word, sizeof word);
        x += across;
        y += down;
    }
}

Color sample_of(const Image& image, const Vec2& place) {
    const auto pair = [&](std::size_t axis, std::int32_t side) {
        return TexelPair(static_cast<std::uint32_t>(fixed(place[axis], true)), side, true);
    };
    const std::uint32_t word =
        filtered(image.pixels.data(), image.width, pair(0, image.width), pair(1, image.height));
    const auto part = [word](std::uint32_t shift) {
        return static_cast<float>(word >> shift & 255) * (1.0f / 255);
    };
    return {{part(0), part(8), part(16), part(24)}};
}

}  // namespace urtext
