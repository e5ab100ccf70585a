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
                                                           {70, TexelFormat::dxt1}});

constexpr auto formats_before_xna_4 = std::to_array<Numbered>(
    {{1, TexelFormat::bgra32}, {28, TexelFormat::dxt1}, {30, TexelFormat::dxt3}, {32, TexelFormat::dxt5}});

TexelFormat format_numbered(std::int32_t code, int version) {
    if (version == 5 && code >= 0 && code <= static_cast<std::int32_t>(TexelFormat::hdr_blendable))
        return static_cast<TexelFormat>(code);
    for (const auto& [number, format] :
         version == 5 ? std::span<const Numbered>(monogame_formats) : formats_before_xna_4) {
        if (number == code) return format;
    }
    return TexelFormat::other;
}

}  // namespace

Object read_texture(Decoder& decoder, TextureKind kind) {
    const Place start = decoder.place();
    const auto read = [&](std::string_view field) { return decoder.in.read<std::int32_t>(field); };
    Texture texture{.kind = kind, .format_code = read("surface format")};
    texture.format = format_numbered(texture.format_code, decoder.header().version);
    if (decoder.header().version == 5) texture.alpha = AlphaUse::maybe_premultiplied;
    texture.width = read("width");
    texture.height = kind == TextureKind::cube ? texture.width : read("height");
    texture.depth = kind == TextureKind::volume ? read("depth") : 1;
    texture.level_count = read("number of levels");
    check_dimensions(texture, start);
    for (std::int32_t i = 0; i < (kind == TextureKind::cube ? 6 : 1) * texture.level_count; ++i) {
        const Place place = decoder.place();
        const Bytes data = decoder.read_block("size of a level").rest();
        if (const std::uint64_t size = level_bytes(texture, i % texture.level_count); data.size() < size)
            malformed(place, "size of level {}: found {}, expected {} for {}", i % texture.level_count,
                      data.size(), size, name_of(texture.format));
        texture.levels.push_back(decoder.is_for_xbox()
                                     ? with_words_reversed(data, layout_of(texture.format).word_bytes)
                                     : decoder.share(data));
    }
    return Object::of(std::move(texture));
}

}  // namespace urtext::xna
