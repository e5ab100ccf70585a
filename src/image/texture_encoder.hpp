#pragma once

#include "urtext/image/texture.hpp"

namespace urtext {

/// `shape` with all its levels, made from `pixels`, which are laid out as by decode_texture(). Where the
/// largest level of `earlier` has a block with the very same texels, that block is kept, so an edit costs the
/// rest of the picture nothing. `earlier` may be null. Throws a Failure.
Texture encoded_texture(Texture shape, const Image& pixels, const Texture* earlier);

}  // namespace urtext
