// Two images, pixel by pixel. A level is 1/255 of a channel. It is a pure function, and the result owns its
// image.
#pragma once

#include <optional>

#include "urtext/image/image.hpp"

namespace urtext {

struct PictureCompareOptions {
    int tolerance = 0;  ///< In levels of any one channel.
    /// Pixels that have this colour in both images are not counted.
    std::optional<Rgba> background = {};
};

struct PictureComparison {
    std::uint64_t counted = 0, differing = 0, beyond_tolerance = 0;
    int largest_difference = 0;
    /// The first image, dimmed, with yellow where they differ within the tolerance and red beyond it.
    Image difference;
};

/// Images of two sizes are an invalid_argument.
[[nodiscard]] Result<PictureComparison> compare_pictures(const Image& first, const Image& second,
                                                         const PictureCompareOptions& options = {});

}  // namespace urtext
