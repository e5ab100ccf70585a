// The decoders that get past faults. They throw a Failure, and `name` is for the warning.
#pragma once

#include "urtext/image/image.hpp"

namespace urtext {

struct DecodedImage {
    Image image;
    Warnings warnings;  ///< The first fault that was got past, if any.
};

DecodedImage read_jpeg(Bytes bytes, std::string_view name);
DecodedImage read_png(Bytes bytes, std::string_view name);

}  // namespace urtext
