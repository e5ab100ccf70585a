#pragma once

#include <span>

#include "urtext/idtech4/material.hpp"
#include "urtext/image/image.hpp"

namespace urtext::idtech4 {

/// One function of an image program, on at least one operand. The result has the size of the first. A
/// function that changes no texel of a still picture gives that operand.
Image result_of(const ImageStep& step, std::span<const Image> operands);

/// With the outermost texels that the wrapping gives it.
Image with_border(const Image& image, Wrapping wrapping);

}  // namespace urtext::idtech4
