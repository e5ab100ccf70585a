#pragma once

#include "urtext/image/image.hpp"

namespace urtext {

struct DecodedJpeg {
    Image image;
    Warnings warnings;  ///< The first fault that libjpeg got past, if any.
};

/// Throws a Failure. `name` is for the warning.
DecodedJpeg read_jpeg(Bytes bytes, std::string_view name);

/// Whether every reader shows it alike, as glTF asks: it is JFIF with Huffman codes, has no Exif, and decodes
/// without a warning.
bool is_portable_jpeg(Bytes bytes);

}  // namespace urtext
