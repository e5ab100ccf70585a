#include "draw/gl/textures.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "image/halve.hpp"

namespace urtext::draw {
namespace {

// WebGL has no names for these.
constexpr GLenum gl_rg16 = 0x822c;
constexpr GLenum gl_rgba16 = 0x805b;

constexpr std::array<NativeFormat, 12> native_formats{{
    {TexelFormat::normalized_byte2, GL_RG8_SNORM, GL_RG, GL_BYTE},
    {TexelFormat::normalized_byte4, GL_RGBA8_SNORM, GL_RGBA, GL_BYTE},
    {TexelFormat::rgba1010102, GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV},
    {TexelFormat::rg32, gl_rg16, GL_RG, GL_UNSIGNED_SHORT},
    {TexelFormat::rgba64, gl_rgba16, GL_RGBA, GL_UNSIGNED_SHORT},
    {TexelFormat::single, GL_R32F, GL_RED, GL_FLOAT},
    {TexelFormat::vector2, GL_RG32F, GL_RG, GL_FLOAT},
    {TexelFormat::vector4, GL_RGBA32F, GL_RGBA, GL_FLOAT},
    {TexelFormat::half_single, GL_R16F, GL_RED, GL_HALF_FLOAT},
    {TexelFormat::half_vector2, GL_RG16F, GL_RG, GL_HALF_FLOAT},
    {TexelFormat::half_vector4, GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
    {TexelFormat::hdr_blendable, GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
}};

/// OpenGL's S3TC format for a DXT texture, or 0 if the texture must be decoded first.
GLenum compressed_format(const Texture& texture) {
    const bool is_dxt = texture.format >= TexelFormat::dxt1 && texture.format <= TexelFormat::dxt5;
    if (!is_dxt || texture.kind == TextureKind::volume || texture.alpha >= AlphaUse::ignored ||
        first_dxt_format() == 0)
        return 0;
    return first_dxt_format() + static_cast<GLenum>(texture.format) - static_cast<GLenum>(TexelFormat::dxt1);
}

GLint longest_side(TextureKind kind) {
    const GLenum of_faces = kind == TextureKind::cube ? GL_MAX_CUBE_MAP_TEXTURE_SIZE : GL_MAX_TEXTURE_SIZE;
    GLint side = 0;
    glGetIntegerv(kind == TextureKind::volume ? GL_MAX_3D_TEXTURE_SIZE : of_faces, &side);
    return side;
}

}  // namespace

const NativeFormat* native_format(TexelFormat format) {
    const auto found = std::ranges::find(native_formats, format, &NativeFormat::format);
    return found != native_formats.end() && holds_texels(found->channels, found->type) ? &*found : nullptr;
}

GLenum slot_of(TextureKind kind) {
    if (kind == TextureKind::flat) return GL_TEXTURE_2D;
    return kind == TextureKind::cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_3D;
}

GlObject upload_texture(const Texture& original, bool as_floats) {
    const Texture texture = halved_to_fit(original, longest_side(original.kind));
    const NativeFormat* const native = native_format(texture.format);
    const NativeFormat format =
        native ? *native
               : NativeFormat{TexelFormat::color, as_floats ? GL_RGBA32F : GLenum{GL_RGBA8}, GL_RGBA,
                              GL_UNSIGNED_BYTE};
    const GLenum compressed = as_floats ? 0 : compressed_format(texture);
    const GLenum slot = slot_of(texture.kind);
    GlObject made(GlKind::texture);
    glBindTexture(slot, made);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    for (std::int32_t level = 0; level < texture.level_count; ++level) {
        // Decoding also checks the level's size, so it is done for every format.
        const Image decoded = unwrap(decode_texture(texture, level));
        const auto halved = [&](std::int32_t size) { return std::max(size >> std::min(level, 31), 1); };
        const GLsizei width = halved(texture.width);
        const GLsizei height = halved(texture.height);
        const auto internal = static_cast<GLint>(format.internal);
        for (std::size_t face = 0; face < (texture.kind == TextureKind::cube ? 6U : 1U); ++face) {
            const Bytes stored = texture.levels[face * texture.level_count + level].bytes();
            const void* const texels =
                native ? static_cast<const void*>(stored.data()) : &decoded.pixels[face * width * height];
            const GLenum side = texture.kind == TextureKind::cube
                                    ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + static_cast<GLenum>(face)
                                    : slot;
            if (texture.kind == TextureKind::volume) {
                glTexImage3D(slot, level, internal, width, height, halved(texture.depth), 0, format.channels,
                             format.type, texels);
            } else if (compressed != 0) {
                const GLsizei bytes =
                    (width + 3) / 4 * ((height + 3) / 4) * (texture.format == TexelFormat::dxt1 ? 8 : 16);
                glCompressedTexImage2D(side, level, compressed, width, height, 0, bytes, stored.data());
            } else {
                glTexImage2D(side, level, internal, width, height, 0, format.channels, format.type, texels);
            }
        }
    }
    glTexParameteri(slot, GL_TEXTURE_MAX_LEVEL, texture.level_count - 1);
    fill_missing_channels(slot, format.channels);
    check_gl(fmt::format("a texture of {} by {}", texture.width, texture.height));
    return made;
}

Texture plain_texture(Rgba color, TextureKind kind) {
    const Blob texel(std::vector(color.begin(), color.end()));
    return {.kind = kind,
            .width = 1,
            .height = 1,
            .levels = std::vector(kind == TextureKind::cube ? 6 : 1, texel)};
}

}  // namespace urtext::draw
