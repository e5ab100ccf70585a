#include "core/byte_order.hpp"
#include "image/texel_formats.hpp"
#include "xna/readers/built_in.hpp"

namespace urtext::xna {
namespace {

using Numbered = std::pair<std::int32_t, TexelFormat>;

// From 20 on FNA numbers them otherwise, but it has no pipeline to write them. sRGB only changes the meaning.
constexpr auto monogame_formats = std::to_array<Numbered>({{20, TexelFormat::bgr32},
                                                           {21, TexelFormat::bgra32},
                                                           {30, TexelFormat::color},
                                                           {31, TexelFormat::bgr32},
                                                           {32, TexelFormat::bgra32},
                                                           {33, TexelFormat::dxt1},
                                                           {34, TexelFormat::dxt3},
                                                           {35, TexelFormat::dxt5},
                                                           {50, TexelFormat::pvrtc2},
                                                           {51, TexelFormat::pvrtc4},
                                                           {52, TexelFormat::pvrtc2},
                                                           {53, TexelFormat::pvrtc4},
                                                           {60, TexelFormat::etc1},
                                                           {70, TexelFormat::dxt1}});

constexpr auto formats_before_xna_4 = std::to_array<Numbered>({{1, TexelFormat::bgra32},
                                                               {2, TexelFormat::bgr32},
                                                               {4, TexelFormat::color},
                                                               {5, TexelFormat::rgb32},
                                                               {6, TexelFormat::rgba1010102},
                                                               {7, TexelFormat::rg32},
                                                               {8, TexelFormat::rgba64},
                                                               {9, TexelFormat::bgr565},
                                                               {10, TexelFormat::bgra5551},
                                                               {12, TexelFormat::bgra4444},
                                                               {15, TexelFormat::alpha8},
                                                               {17, TexelFormat::bgr24},
                                                               {18, TexelFormat::normalized_byte2},
                                                               {19, TexelFormat::normalized_byte4},
                                                               {22, TexelFormat::single},
                                                               {23, TexelFormat::vector2},
                                                               {24, TexelFormat::vector4},
                                                               {25, TexelFormat::half_single},
                                                               {26, TexelFormat::half_vector2},
                                                               {27, TexelFormat::half_vector4},
                                                               {28, TexelFormat::dxt1},
                                                               {30, TexelFormat::dxt3},
                                                               {32, TexelFormat::dxt5},
                                                               {33, TexelFormat::luminance8}});

TexelFormat format_of_size(Texture texture, std::size_t first_level_bytes) {
    const TexelFormat named = texture.format;
    if (first_level_bytes >= level_bytes(texture, 0)) return named;
    texture.format = pvrtc_under(named);
    return first_level_bytes == level_bytes(texture, 0) ? texture.format : named;
}

}  // namespace

TexelFormat format_numbered(std::int32_t code, int version) {
    if (version == 5 && code >= 0 && code <= static_cast<std::int32_t>(TexelFormat::hdr_blendable))
        return static_cast<TexelFormat>(code);
    for (const auto& [number, format] :
         version == 5 ? std::span<const Numbered>(monogame_formats) : formats_before_xna_4) {
        if (number == code) return format;
    }
    return TexelFormat::other;
}

TexelFormat pvrtc_under(TexelFormat named) {
    if (named == TexelFormat::dxt3) return TexelFormat::pvrtc2;
    return named == TexelFormat::dxt5 ? TexelFormat::pvrtc4 : named;
}

Texture read_texture(Reader& in, const Container& container, TextureKind kind) {
    const Place start = at_byte(in.offset());
    const auto read = [&](std::string_view field) { return in.read<std::int32_t>(field); };
    Texture texture{.kind = kind, .format_code = read("surface format")};
    texture.format = format_numbered(texture.format_code, container.header.version);
    if (container.header.version == 5) texture.alpha = AlphaUse::maybe_premultiplied;
    texture.width = read("width");
    texture.height = kind == TextureKind::cube ? texture.width : read("height");
    texture.depth = kind == TextureKind::volume ? read("depth") : 1;
    texture.level_count = read("number of levels");
    check_dimensions(texture, start);
    for (std::int32_t i = 0; i < (kind == TextureKind::cube ? 6 : 1) * texture.level_count; ++i) {
        const Place place = at_byte(in.offset());
        const Bytes data = read_block(in, "size of a level").rest();
        if (i == 0) texture.format = format_of_size(texture, data.size());
        if (const std::uint64_t size = level_bytes(texture, i % texture.level_count); data.size() < size)
            malformed(place, "size of level {}: found {}, expected {} for {}", i % texture.level_count,
                      data.size(), size, name_of(texture.format));
        texture.levels.push_back(container.header.platform == 'x'
                                     ? with_words_reversed(data, layout_of(texture.format).word_bytes)
                                     : container.payload.share(data));
    }
    return texture;
}

}  // namespace urtext::xna
