// Images of 8 bits a channel, and their files. Sizes are in pixels. Copies of an Image share its pixels,
// and the bytes that it came from may go. Any thread may call these. A broken or oversized file is an error,
// and so is encoding an Image whose size and pixels disagree.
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

/// Takes any kind of PNG, and ignores gamma. What ioquake3 gets past, such as a wrong checksum, is no error.
/// `name` is for messages.
[[nodiscard]] Result<Image> decode_png(Bytes bytes, std::string_view name = {});
struct PngOptions {
    bool quick = false;  ///< Compress less, to save time.
};

[[nodiscard]] Result<Blob> encode_png(const Image& image, const PngOptions& options = {});
/// Binary PPM of 255 levels, which has no alpha.
[[nodiscard]] Result<Image> decode_ppm(Bytes bytes, std::string_view name = {});
[[nodiscard]] Result<Blob> encode_ppm(const Image& image);

/// What libjpeg gets past with a warning, such as a missing end, is no error.
[[nodiscard]] Result<Image> decode_jpeg(Bytes bytes, std::string_view name = {});

struct TgaOptions {
    bool always_bottom_up = false;  ///< Ignore the flag that says otherwise, as Quake 3 does.
};

/// Colours of 15 to 32 bits, grey with or without alpha, or a palette; with or without runs.
[[nodiscard]] Result<Image> decode_tga(Bytes bytes, std::string_view name = {},
                                       const TgaOptions& options = {});
/// Up to 256 colours, or three or four planes of 8 bits.
[[nodiscard]] Result<Image> decode_pcx(Bytes bytes, std::string_view name = {});
/// Windows' and OS/2's, of 1 to 32 bits, with bit fields or runs.
[[nodiscard]] Result<Image> decode_bmp(Bytes bytes, std::string_view name = {});

/// With each colour divided by its alpha. Colour under alpha 0 is lost.
Image unpremultiplied(const Image& image);

}  // namespace urtext
