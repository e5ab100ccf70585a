#pragma once

#include "urtext/image/image.hpp"

namespace urtext {

struct DecodedJpeg {
    Image image;
    Warnings warnings;  ///< The first fault that libjpeg got past, if any.
};

/// Throws a Failure. `name` is for the warning.
DecodedJpeg read_jpeg(Bytes bytes, std::string_view name);

/// The same data in the form that glTF asks for, which every reader shows alike: JFIF, without Exif or a
/// colour profile. Empty if it has arithmetic codes or another colour space, or decodes only with a warning.
std::optional<Blob> portable_jpeg(Bytes bytes);

}  // namespace urtext
