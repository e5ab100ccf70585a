#pragma once

#include "urtext/image/texture.hpp"

namespace urtext::quake3 {

/// As the engine sends an image: with sides rounded down to powers of two, and with mipmaps that round down,
/// which darkens what is far. Anything but one level of pixels is returned as it is.
Texture with_mipmaps(const Texture& image);

}  // namespace urtext::quake3
