#include "core/failure.hpp"
#include "core/reader.hpp"
#include "core/typed_text.hpp"
#include "image/texel_formats.hpp"

namespace urtext {
namespace {

struct DdsHeader {
    std::array<char, 4> magic;
    std::uint32_t size;
    std::uint32_t flags;
    std::int32_t height;
    std::int32_t width;
    std::uint32_t pitch;
    std::int32_t depth;
    std::int32_t level_count;
    std::array<std::uint32_t, 12> unused;
    std::uint32_t format_flags;
    std::uint32_t format_code;
    std::array<std::uint32_t, 5> bits_and_masks;
    std::array<std::uint32_t, 5> capabilities;
};
static_assert(sizeof(DdsHeader) == 128);

constexpr std::uint32_t four_letters(std::string_view code) {
    return code[0] | code[1] << 8 | code[2] << 16 | code[3] << 24;
}

// By FourCC, or by Direct3D's number of the format.
constexpr auto formats_by_code = std::to_array<std::pair<std::uint32_t, TexelFormat>>({
    {four_letters("DXT1"), TexelFormat::dxt1},
    {four_letters("DXT2"), TexelFormat::dxt3},
    {four_letters("DXT3"), TexelFormat::dxt3},
    {four_letters("DXT4"), TexelFormat::dxt5},
    {four_letters("DXT5"), TexelFormat::dxt5},
    {four_letters("RXGB"), TexelFormat::dxt5},  // Doom 3's normal maps, with red in alpha.
    {36, TexelFormat::rgba64},
    {111, TexelFormat::half_single},
    {112, TexelFormat::half_vector2},
    {113, TexelFormat::half_vector4},
    {114, TexelFormat::single},
    {115, TexelFormat::vector2},
    {116, TexelFormat::vector4},
});

constexpr auto formats_by_masks = std::to_array<std::pair<std::array<std::uint32_t, 5>, TexelFormat>>({
    {{32, 0xff, 0xff00, 0xff0000, 0xff000000}, TexelFormat::color},
    {{32, 0xff, 0xff00, 0xff0000, 0}, TexelFormat::rgb32},
    {{32, 0xff0000, 0xff00, 0xff, 0xff000000}, TexelFormat::bgra32},
    {{32, 0xff0000, 0xff00, 0xff, 0}, TexelFormat::bgr32},
    {{32, 0xffff, 0xffff0000, 0, 0}, TexelFormat::rg32},
    {{24, 0xff0000, 0xff00, 0xff, 0}, TexelFormat::bgr24},
    {{16, 0xf800, 0x7e0, 0x1f, 0}, TexelFormat::bgr565},
    {{16, 0x7c00, 0x3e0, 0x1f, 0x8000}, TexelFormat::bgra5551},
    {{16, 0xf00, 0xf0, 0xf, 0xf000}, TexelFormat::bgra4444},
    {{8, 0, 0, 0, 0xff}, TexelFormat::alpha8},
    {{8, 0xff, 0, 0, 0}, TexelFormat::luminance8},
});

bool declares_alpha(const DdsHeader& header) {
    constexpr std::uint32_t alpha_pixels = 1;
    constexpr std::uint32_t alpha_only = 2;
    return (header.format_flags & (alpha_pixels | alpha_only)) != 0;
}

std::optional<TexelFormat> format_by_masks(const DdsHeader& header) {
    constexpr std::uint32_t is_luminance = 0x20000;
    std::array<std::uint32_t, 5> found = header.bits_and_masks;
    // Writers leave anything in the masks that the flags give no meaning.
    if ((header.format_flags & is_luminance) != 0) found[2] = found[3] = 0;
    if (!declares_alpha(header)) found[4] = 0;
    for (const auto& [masks, format] : formats_by_masks) {
        if (masks == found) return format;
    }
    // The 16-bit formats have no variant without alpha, so match on the colour masks alone.
    for (const auto& [masks, format] : formats_by_masks) {
        if (!declares_alpha(header) && found[1] != 0 &&
            std::equal(masks.begin(), masks.end() - 1, found.begin()))
            return format;
    }
    return std::nullopt;
}

AlphaUse alpha_use_of(const DdsHeader& header, TexelFormat format, const DdsOptions& options) {
    const bool needs_flag = format == TexelFormat::bgra5551 || format == TexelFormat::bgra4444 ||
                            (format == TexelFormat::dxt1 && options.dxt1_alpha_needs_flag);
    return needs_flag && !declares_alpha(header) ? AlphaUse::ignored : AlphaUse::straight;
}

TexelFormat format_of(const DdsHeader& header) {
    constexpr std::uint32_t has_code = 4;
    constexpr std::uint32_t has_signed_channels = 0x80000;
    if ((header.format_flags & has_code) != 0) {
        for (const auto& [code, format] : formats_by_code) {
            if (code == header.format_code) return format;
        }
        const auto letters = std::bit_cast<std::array<char, 4>>(header.format_code);
        fail(ErrorCode::unsupported, at_byte(84), "format: found {}, which Urtext does not read",
             quote({letters.data(), 4}));
    }
    if (const auto format = format_by_masks(header);
        format && (header.format_flags & has_signed_channels) == 0)
        return *format;
    fail(ErrorCode::unsupported, at_byte(88), "format: found {} bits with masks that Urtext does not read",
         header.bits_and_masks[0]);
}

TextureKind kind_of(const DdsHeader& header) {
    constexpr std::uint32_t cube = 0x200;
    constexpr std::uint32_t all_faces = 0xfc00;
    constexpr std::uint32_t volume = 0x200000;
    const std::uint32_t shape = header.capabilities[1];
    if ((shape & cube) == 0) return (shape & volume) != 0 ? TextureKind::volume : TextureKind::flat;
    if ((shape & all_faces) != all_faces || header.width != header.height)
        malformed(at_byte(112), "a cube map needs six square faces");
    return TextureKind::cube;
}

}  // namespace

Result<Texture> parse_dds(const Blob& content, std::string_view name, const DdsOptions& options) {
    return guarded(name, [&] {
        Reader reader(content.bytes());
        const auto header = reader.read<DdsHeader>("header");
        const std::string_view magic(header.magic.data(), 4);
        if (magic != "DDS ") malformed(at_byte(0), "signature: found {}, expected \"DDS \"", quote(magic));
        Texture texture{kind_of(header),
                        format_of(header),
                        -1,
                        header.width,
                        header.height,
                        1,
                        header.level_count == 0 ? 1 : header.level_count};
        if (texture.format <= TexelFormat::hdr_blendable)
            texture.format_code = static_cast<std::int32_t>(texture.format);
        if (texture.kind == TextureKind::volume) texture.depth = header.depth;
        texture.alpha = alpha_use_of(header, texture.format, options);
        check_dimensions(texture, at_byte(12));
        for (int face = 0; face < (texture.kind == TextureKind::cube ? 6 : 1); ++face) {
            for (std::int32_t level = 0; level < texture.level_count; ++level)
                texture.levels.push_back(content.share(reader.take(level_bytes(texture, level), "level")));
        }
        return texture;
    });
}

}  // namespace urtext
