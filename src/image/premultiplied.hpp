#pragma once

#include "image/texel_formats.hpp"

namespace urtext {

/// Whether its pipeline premultiplies by default, and no texel proves that this one was left as it was.
/// `pixels` are its largest level's.
bool is_premultiplied(const Texture& texture, std::span<const Rgba> pixels);
bool is_premultiplied(const Texture& texture, std::span<const WideRgba> pixels);

void divide_by_alpha(std::span<WideRgba> pixels);

/// As XNA's pipeline does it, rounding down.
Rgba multiplied_by_alpha(Rgba pixel);
/// The least colours from which multiplied_by_alpha() gives these again, if none exceeds its alpha.
Image reversibly_unpremultiplied(const Image& image);

}  // namespace urtext
