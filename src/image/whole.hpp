#pragma once

#include "core/failure.hpp"
#include "urtext/image/image.hpp"

namespace urtext {

/// For an Image that a caller has put together. Throws a Failure.
inline void check_is_whole(const Image& image) {
    if (image.width <= 0 || image.height <= 0 ||
        image.pixels.size() != std::size_t{1} * image.width * image.height)
        fail(ErrorCode::invalid_argument, {}, "an image of {} by {} has {} pixels", image.width, image.height,
             image.pixels.size());
}

}  // namespace urtext
