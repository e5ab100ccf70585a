#include "core/failure.hpp"
#include "core/reader.hpp"
#include "core/sizes.hpp"
#include "core/typed_text.hpp"
#include "image/texel_formats.hpp"
#include "image/texture_files.hpp"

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

/// Follows the other one if that has the code "DX10".
struct Dx10Header {
    std::uint32_t format;
    std::uint32_t dimension;
    std::uint32_t flags;
    std::uint32_t texture_count;
    std::uint32_t alpha_mode;
};

constexpr std::uint32_t dds_has_code = 4;
constexpr std::uint32_t dds_cube = 0x200;
constexpr std::uint32_t dds_all_faces = 0xfc00;
constexpr std::uint32_t dds_volume = 0x200000;
constexpr std::uint32_t dx10_flat = 3;
constexpr std::uint32_t dx10_volume = 4;
constexpr std::uint32_t dx10_is_cube = 4;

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
    {four_letters("RXGB"), TexelFormat::dxt5},
    {four_letters("ATI1"), TexelFormat::bc4},
    {four_letters("BC4U"), TexelFormat::bc4},
    {four_letters("BC4S"), TexelFormat::bc4_signed},
    {four_letters("ATI2"), TexelFormat::bc5},
    {four_letters("BC5U"), TexelFormat::bc5},
    {four_letters("BC5S"), TexelFormat::bc5_signed},
    {four_letters("BC70"), TexelFormat::bc7},  // dhewm3 reads these two.
    {four_letters("BC7L"), TexelFormat::bc7},
    {36, TexelFormat::rgba64},
    {111, TexelFormat::half_single},
    {112, TexelFormat::half_vector2},
    {113, TexelFormat::half_vector4},
    {114, TexelFormat::single},
    {115, TexelFormat::vector2},
    {116, TexelFormat::vector4},
});

struct DxgiFormats {
    std::uint32_t first;
    std::uint32_t last;  ///< The kinds without a type, and those in sRGB, have the same bytes.
    TexelFormat format;
};

constexpr auto formats_by_dxgi_number = std::to_array<DxgiFormats>({
    {2, 2, TexelFormat::vector4},
    {10, 10, TexelFormat::half_vector4},
    {11, 11, TexelFormat::rgba64},
    {16, 16, TexelFormat::vector2},
    {24, 24, TexelFormat::rgba1010102},
    {27, 29, TexelFormat::color},
    {31, 31, TexelFormat::normalized_byte4},
    {34, 34, TexelFormat::half_vector2},
    {35, 35, TexelFormat::rg32},
    {41, 41, TexelFormat::single},
    {51, 51, TexelFormat::normalized_byte2},
    {54, 54, TexelFormat::half_single},
    {61, 61, TexelFormat::luminance8},
    {65, 65, TexelFormat::alpha8},
    {70, 72, TexelFormat::dxt1},
    {73, 75, TexelFormat::dxt3},
    {76, 78, TexelFormat::dxt5},
    {79, 80, TexelFormat::bc4},
    {81, 81, TexelFormat::bc4_signed},
    {82, 83, TexelFormat::bc5},
    {84, 84, TexelFormat::bc5_signed},
    {85, 85, TexelFormat::bgr565},
    {86, 86, TexelFormat::bgra5551},
    {87, 87, TexelFormat::bgra32},
    {88, 88, TexelFormat::bgr32},
    {90, 91, TexelFormat::bgra32},
    {92, 93, TexelFormat::bgr32},
    {97, 99, TexelFormat::bc7},
    {115, 115, TexelFormat::bgra4444},
});

constexpr auto formats_by_masks = std::to_array<std::pair<std::array<std::uint32_t, 5>, TexelFormat>>({
    {{32, 0xff, 0xff00, 0xff0000, 0xff000000}, TexelFormat::color},
    {{32, 0xff, 0xff00, 0xff0000, 0}, TexelFormat::rgb32},
    {{32, 0xff0000, 0xff00, 0xff, 0xff000000}, TexelFormat::bgra32},
    {{32, 0xff0000, 0xff00, 0xff, 0}, TexelFormat::bgr32},
    {{32, 0xffff, 0xffff0000, 0, 0}, TexelFormat::rg32},
    {{24, 0xff0000, 0xff00, 0xff, 0}, TexelFormat::bgr24},
    {{24, 0xff, 0xff00, 0xff0000, 0}, TexelFormat::rgb24},
    {{16, 0xf800, 0x7e0, 0x1f, 0}, TexelFormat::bgr565},
    {{16, 0x7c00, 0x3e0, 0x1f, 0x8000}, TexelFormat::bgra5551},
    {{16, 0xf00, 0xf0, 0xf, 0xf000}, TexelFormat::bgra4444},
    {{16, 0xff, 0, 0, 0xff00}, TexelFormat::luminance_alpha8},
    {{8, 0, 0, 0, 0xff}, TexelFormat::alpha8},
    {{8, 0, 0, 0, 0xff000000}, TexelFormat::alpha8},  // As Doom 3 writes it.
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
    if ((header.format_flags & dds_has_code) != 0 && header.format_code == four_letters("RXGB"))
        return AlphaUse::holds_red;
    const bool needs_flag = format == TexelFormat::bgra5551 || format == TexelFormat::bgra4444 ||
                            (format == TexelFormat::dxt1 && options.dxt1_alpha_needs_flag);
    return needs_flag && !declares_alpha(header) ? AlphaUse::ignored : AlphaUse::straight;
}

TexelFormat format_of(const DdsHeader& header) {
    constexpr std::uint32_t has_signed_channels = 0x80000;
    if ((header.format_flags & dds_has_code) != 0) {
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
    const std::uint32_t shape = header.capabilities[1];
    if ((shape & dds_cube) == 0) return (shape & dds_volume) != 0 ? TextureKind::volume : TextureKind::flat;
    if ((shape & dds_all_faces) != dds_all_faces || header.width != header.height)
        malformed(at_byte(112), "a cube map needs six square faces");
    return TextureKind::cube;
}

Texture dx9_texture(const DdsHeader& header, const DdsOptions& options) {
    Texture texture{kind_of(header), format_of(header)};
    texture.alpha = alpha_use_of(header, texture.format, options);
    return texture;
}

Texture dx10_texture(const DdsHeader& header, const Dx10Header& more) {
    constexpr std::uint32_t premultiplied = 2;
    constexpr std::uint32_t opaque = 3;
    const auto known = std::ranges::find_if(formats_by_dxgi_number, [&](const DxgiFormats& row) {
        return row.first <= more.format && more.format <= row.last;
    });
    if (known == formats_by_dxgi_number.end())
        fail(ErrorCode::unsupported, at_byte(128), "DXGI format: found {}{}, which Urtext does not read",
             more.format, more.format >= 94 && more.format <= 96 ? " (BC6H)" : "");
    if (more.texture_count > 1)
        fail(ErrorCode::unsupported, at_byte(140), "number of textures: found {}, expected 1",
             more.texture_count);
    Texture texture{more.dimension == dx10_volume ? TextureKind::volume : TextureKind::flat, known->format};
    if (more.dimension != dx10_volume && (more.flags & dx10_is_cube) != 0) {
        if (header.width != header.height) malformed(at_byte(136), "a cube map needs six square faces");
        texture.kind = TextureKind::cube;
    }
    if ((more.alpha_mode & 7) == premultiplied) texture.alpha = AlphaUse::maybe_premultiplied;
    if ((more.alpha_mode & 7) == opaque) texture.alpha = AlphaUse::ignored;
    return texture;
}

}  // namespace

Result<Texture> parse_dds(const Blob& content, std::string_view name, const DdsOptions& options) {
    return guarded(name, [&] {
        Reader reader(content.bytes());
        const auto header = reader.read<DdsHeader>("header");
        const std::string_view magic(header.magic.data(), 4);
        if (magic != "DDS ") malformed(at_byte(0), "signature: found {}, expected \"DDS \"", quote(magic));
        const bool is_dx10 =
            (header.format_flags & dds_has_code) != 0 && header.format_code == four_letters("DX10");
        Texture texture = is_dx10 ? dx10_texture(header, reader.read<Dx10Header>("DX10 header"))
                                  : dx9_texture(header, options);
        texture.format_code =
            texture.format <= TexelFormat::hdr_blendable ? static_cast<std::int32_t>(texture.format) : -1;
        texture.width = header.width;
        texture.height = header.height;
        if (texture.kind == TextureKind::volume) texture.depth = header.depth;
        if (header.level_count != 0) texture.level_count = header.level_count;
        check_dimensions(texture, at_byte(12));
        for (int face = 0; face < (texture.kind == TextureKind::cube ? 6 : 1); ++face) {
            for (std::int32_t level = 0; level < texture.level_count; ++level)
                texture.levels.push_back(content.share(reader.take(level_bytes(texture, level), "level")));
        }
        return texture;
    });
}

Blob dds_of(const Texture& texture) {
    const TexelFormat format = format_in_dds(texture.format);
    const auto row = std::ranges::find(formats_by_dxgi_number, format, &DxgiFormats::format);
    if (row == formats_by_dxgi_number.end())
        fail(ErrorCode::unsupported, {}, "a .dds cannot hold texels of {}", name_of(format));
    const bool is_cube = texture.kind == TextureKind::cube;
    const bool is_volume = texture.kind == TextureKind::volume;
    constexpr std::uint32_t has_size_format_and_levels = 0x21007;
    constexpr std::uint32_t has_depth = 0x800000;
    constexpr std::uint32_t is_complex_texture = 0x401008;
    constexpr std::uint32_t format_block_bytes = 32;
    DdsHeader header{
        {'D', 'D', 'S', ' '},
        sizeof(DdsHeader) - 4,
        has_size_format_and_levels | (is_volume ? has_depth : 0),
        texture.height,
        texture.width,
        0,
        texture.depth,
        texture.level_count,
        {},
        dds_has_code,
        four_letters("DX10"),
        {},
        {is_complex_texture, (is_cube ? dds_cube | dds_all_faces : 0) | (is_volume ? dds_volume : 0)}};
    header.unused.back() = format_block_bytes;
    const Dx10Header more{row->first, is_volume ? dx10_volume : dx10_flat, is_cube ? dx10_is_cube : 0, 1, 0};
    Writer file;
    file.write(std::span(&header, 1), std::span(&more, 1));
    for (std::int32_t i = 0; const Blob& level : texture.levels)
        file.write(level.bytes().first(to_size(level_bytes(texture, i++ % texture.level_count))));
    return Blob(std::move(file).finish());
}

}  // namespace urtext
