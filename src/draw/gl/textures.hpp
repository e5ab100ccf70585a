#pragma once

#include "draw/gl/objects.hpp"

namespace urtext::draw {

/// How to upload signed texels, or those of more than 8 bits, without decoding them.
struct NativeFormat {
    TexelFormat format;
    GLenum internal, channels, type;
};

/// Null for a format that is decoded first.
const NativeFormat* native_format(TexelFormat format);

GLenum slot_of(TextureKind kind);

/// Uploads all levels and faces, and leaves the texture bound. One that is too large for the driver is
/// halved, as the engines do. Throws a Failure.
GlObject upload_texture(const Texture& original, bool as_floats = false);

/// One texel on each face.
Texture plain_texture(Rgba color, TextureKind kind = TextureKind::flat);

}  // namespace urtext::draw
