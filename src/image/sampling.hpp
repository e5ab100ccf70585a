// Images filtered as a graphics card filters them. They must have pixels.
#pragma once

#include <span>

#include "image/color.hpp"
#include "urtext/core/geometry.hpp"

namespace urtext {

/// At even steps from `from` up to, but without, `to`.
void sample_line(const Image& image, const Vec2& from, const Vec2& to, bool clamps, std::span<Rgba> texels);

/// Beyond its edges the image is clamped.
Color sample_of(const Image& image, const Vec2& place);

}  // namespace urtext
