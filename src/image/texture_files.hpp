// A texture as a file. An .exr or a PNG has its largest level, laid out as by decode_texture(). These throw a
// Failure.
#pragma once

#include "urtext/image/texture.hpp"

namespace urtext {

/// Uncompressed OpenEXR with the very bits of its texels, which must be floats or halves.
Blob exr_of(const Texture& texture);

/// With all its levels, as they are. Its format must be one that exceeds 8 bits.
Blob dds_of(const Texture& texture);

/// What such a texture is in a .dds, which has no name of its own for HdrBlendable.
constexpr TexelFormat format_in_dds(TexelFormat format) {
    return format == TexelFormat::hdr_blendable ? TexelFormat::half_vector4 : format;
}

/// With 16 bits a channel if its integers need them. With `unpremultiply`, alpha is made straight if it is
/// not.
Blob png_of(const Texture& texture, bool unpremultiply);

}  // namespace urtext
