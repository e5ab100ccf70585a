// Images as a graphics card takes them: in any texel format, with mipmaps, faces or slices. Sizes are in
// texels. Copies share the levels, and any thread may use them. A level that is absent or too short for its
// size is an error.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "urtext/image/image.hpp"

namespace urtext {

/// The first twenty are XNA 4's, in its order and with its layouts. Later releases may add more.
enum class TexelFormat {
    color,  ///< The bytes R, G, B, A.
    bgr565,
    bgra5551,
    bgra4444,
    dxt1,
    dxt3,
    dxt5,
    normalized_byte2,
    normalized_byte4,
    rgba1010102,
    rg32,
    rgba64,
    alpha8,
    single,
    vector2,
    vector4,
    half_single,
    half_vector2,
    half_vector4,
    hdr_blendable,
    bgra32,
    bgr32,
    rgb32,
    bgr24,
    luminance8,
    luminance_alpha8,  ///< A byte of each.
    rgb24,
    bc4,  ///< Red alone.
    bc4_signed,
    bc5,  ///< Red and green.
    bc5_signed,
    bc7,
    etc1,
    pvrtc2,  ///< Of 2 bits a texel.
    pvrtc4,
    other,  ///< One that is not decoded, such as ASTC.
};

/// As XNA spells it: "Dxt1".
std::string_view name_of(TexelFormat format);

enum class TextureKind { flat, cube, volume };

/// What a texture's alpha means.
enum class AlphaUse {
    straight,
    /// XNA 4's pipeline multiplies colours by it unless it is told not to, and the file does not say which.
    maybe_premultiplied,
    ignored,    ///< The texture is opaque, whatever its texels hold.
    holds_red,  ///< RXGB, in which id Tech 4 keeps normal maps. It is decoded as an opaque image.
};

struct Texture {
    TextureKind kind = TextureKind::flat;
    TexelFormat format = TexelFormat::color;
    /// As its XNB file numbers it, or else XNA 4; -1 if that has no number for it.
    std::int32_t format_code = 0;
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::int32_t depth = 1;
    std::int32_t level_count = 1;
    /// Little-endian. For a cube, all levels of +X, then of -X, +Y, -Y, +Z and -Z. Each level halves the
    /// last.
    std::vector<Blob> levels = {};
    AlphaUse alpha = AlphaUse::straight;
};

/// One level with 8 bits a channel, a cube's faces or a volume's slices one below the other. Floats are
/// clamped to 0..1 and signed bytes raised by 128. A colour that the format lacks is 0, and a missing alpha
/// 255.
[[nodiscard]] Result<Image> decode_texture(const Texture& texture, std::int32_t level = 0);

/// As decode_texture(), but texels that are already RGBA are shared.
[[nodiscard]] Result<Image> first_level_of(const Texture& texture);

struct DdsOptions {
    /// DXT1 is opaque unless the header says that it has alpha, as in id Tech 4. Direct3D does not ask.
    bool dxt1_alpha_needs_flag = false;
};

/// A .dds of Direct3D 9, or of Direct3D 10 with one texture. The levels share `content`. `name` is for
/// messages.
[[nodiscard]] Result<Texture> parse_dds(const Blob& content, std::string_view name = {},
                                        const DdsOptions& options = {});

Texture to_texture(const Image& image);

}  // namespace urtext
