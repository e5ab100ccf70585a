// Images as a level of id's engines shows them. A file that their loaders take is read as they read it, even
// against its specification, and any other as it was meant. These throw a Failure.
#pragma once

#include "urtext/image/texture.hpp"

namespace urtext {

/// The extension of `name` tells the format.
Texture decode_by_extension(const Blob& content, std::string_view name, const TgaOptions& tga = {});

/// No row runs from the right.
Image tga_as_in_engines(Bytes bytes, const TgaOptions& options);
/// Rows have no padding, and the image starts at 0, 0.
Image pcx_as_in_engines(Bytes bytes);
/// Rows have no padding and run upwards, the palette follows a header of 40 bytes, and a fourth byte is
/// alpha.
Image bmp_as_in_engines(Bytes bytes);

}  // namespace urtext
