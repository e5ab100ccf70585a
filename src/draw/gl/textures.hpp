#pragma once

#include "draw/gl/objects.hpp"

namespace urtext::draw {

/// How OpenGL takes texels of more than 8 bits, or with a sign, as they lie.
struct NativeFormat {
    TexelFormat format;
    GLenum internal, channels, type;
};

/// Null for a format that is decoded first.
const NativeFormat* native_format(TexelFormat format);

GLenum slot_of(TextureKind kind);

/// Of the bound texture: as in Direct3D 9, channels that the format lacks read as 1.
void fill_missing_channels(GLenum slot, const NativeFormat& format);

/// All its levels and faces, halved as by the engines if it is too large for the driver. It is left bound.
/// Throws a Failure.
GlObject upload_texture(const Texture& original, bool as_floats = false);

/// One texel on each face.
Texture plain_texture(Rgba color, TextureKind kind = TextureKind::flat);

}  // namespace urtext::draw
