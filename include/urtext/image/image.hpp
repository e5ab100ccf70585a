#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "urtext/core/array.hpp"
#include "urtext/core/bytes.hpp"
#include "urtext/core/error.hpp"

namespace urtext {

/// Red, green, blue, alpha.
using Rgba = std::array<std::uint8_t, 4>;

struct Image {
    std::int32_t width = 0;
    std::int32_t height = 0;
    Array<Rgba> pixels;  ///< Row by row, from the top.
};

/// Takes any kind of PNG, and ignores gamma. `name` is for messages.
[[nodiscard]] Result<Image> decode_png(Bytes bytes, std::string_view name = {});
[[nodiscard]] Result<Blob> encode_png(const Image& image);

/// With each colour divided by its alpha. Colour under alpha 0 is lost.
Image unpremultiplied(const Image& image);

}  // namespace urtext
