#pragma once

#include "image/texel_formats.hpp"

namespace urtext {

/// Whether its pipeline premultiplies by default, and no texel proves that this one was left as it was.
/// `pixels` are its largest level's.
bool is_premultiplied(const Texture& texture, std::span<const Rgba> pixels);
bool is_premultiplied(const Texture& texture, std::span<const WideRgba> pixels);

void divide_by_alpha(std::span<WideRgba> pixels);

}  // namespace urtext
