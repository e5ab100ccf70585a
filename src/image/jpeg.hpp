#pragma once

#include "image/decoded_image.hpp"

namespace urtext {

/// The same data in the form that glTF asks for, which every reader shows alike: JFIF, without Exif or a
/// colour profile. Empty if it has arithmetic codes or another colour space, or decodes only with a warning.
std::optional<Blob> portable_jpeg(Bytes bytes);

/// At a high quality, without alpha. Its sides must be from 1 to 65,500.
Blob jpeg_of(const Image& image);

}  // namespace urtext
