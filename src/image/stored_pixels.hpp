// What the decoders of image files share. These throw a Failure.
#pragma once

#include "core/array_builder.hpp"
#include "image/texel_formats.hpp"

namespace urtext {

/// Before pixels are reserved: a byte of the file gives no more than `most_per_byte` of them.
inline void check_image_fits(std::int64_t width, std::int64_t height, std::size_t bytes,
                             std::size_t most_per_byte, const Place& place) {
    check_image_size(width, height, 1, place);
    if (static_cast<std::size_t>(width * height) / most_per_byte > bytes)
        malformed(place, "size: {} bytes cannot hold {} by {} pixels", bytes, width, height);
}

inline Image image_of(std::size_t width, std::size_t height, ArrayBuilder<Rgba>& pixels) {
    return {static_cast<std::int32_t>(width), static_cast<std::int32_t>(height), pixels.finish()};
}

/// One of the numbers of 1, 2, 4 or 8 bits that fill `row`, from the high bits down. Unchecked.
inline unsigned packed_number(Bytes row, std::size_t index, unsigned bits) {
    const std::size_t bit = index * bits;
    return row[bit / 8] >> (8 - bits - bit % 8) & ((1U << bits) - 1);
}

/// From the range of 0 to `most`.
inline std::uint8_t scaled_to_byte(std::uint64_t value, std::uint64_t most) {
    return static_cast<std::uint8_t>((value * 255 + most / 2) / most);
}

struct Palette {
    std::vector<Rgba> colors;
    std::size_t first = 0;

    Rgba operator[](std::size_t index) const {
        if (index - first >= colors.size())
            malformed({}, "colour of a pixel: found {}, but the palette has {} colours from {}", index,
                      colors.size(), first);
        return colors[index - first];
    }
};

/// For bits that some programs use for alpha, and others leave at 0.
inline void make_opaque_if_invisible(std::span<Rgba> pixels) {
    if (std::ranges::any_of(pixels, [](const Rgba& pixel) { return pixel[3] != 0; })) return;
    for (Rgba& pixel : pixels) pixel[3] = 255;
}

}  // namespace urtext
