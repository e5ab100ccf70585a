#include "core/reader.hpp"
#include "core/sizes.hpp"
#include "core/typed_text.hpp"
#include "image/by_extension.hpp"
#include "image/stored_pixels.hpp"

namespace urtext {
namespace {

enum class BmpCompression : std::uint32_t { none, runs8, runs4, masks, jpeg, png, masks_with_alpha };

constexpr std::size_t bmp_file_header = 14;
constexpr std::size_t bmp_core_header = 12;  // OS/2's first, with sizes of 16 bits.
constexpr std::size_t bmp_info_header = 40;

/// Of red, green, blue and alpha.
using BmpMasks = std::array<std::uint32_t, 4>;
constexpr BmpMasks bmp_bytes{0xff0000, 0xff00, 0xff, 0xff000000};

/// As the header of 40 bytes has them, after its size.
struct BmpFields {
    std::int32_t width;
    std::int32_t height;  ///< Below 0 if rows run from the top.
    std::uint16_t planes;
    std::uint16_t bits;
    BmpCompression compression;
};

struct BmpLayout {
    BmpFields fields{};
    std::uint32_t pixel_offset = 0;
    Palette palette = {};
    BmpMasks masks{};
    bool alpha_may_be_unused = false;
    bool has_padding = true;
    bool is_top_down = false;
};

Palette read_bmp_palette(Reader in, std::size_t count, std::size_t entry_bytes) {
    Palette palette;
    for (std::size_t i = 0; i < count; ++i) {
        const Bytes entry = in.take(entry_bytes, "palette");
        palette.colors.push_back({entry[2], entry[1], entry[0], 255});
    }
    return palette;
}

BmpFields read_bmp_fields(Reader header) {
    BmpFields fields{};
    if (header.remaining() + 4 == bmp_core_header) {
        const auto [width, height, planes, bits] = header.read<std::array<std::uint16_t, 4>>("header");
        return {width, height, planes, bits};
    }
    // OS/2's second header may end after any field.
    std::memcpy(&fields, header.rest().data(), std::min(header.remaining(), sizeof fields));
    return fields;
}

void check_bmp_fields(const BmpFields& fields, std::size_t header_bytes) {
    using enum BmpCompression;
    const unsigned bits = fields.bits;
    if (bits != 24 && (!std::has_single_bit(bits) || bits > 32))
        malformed(at_byte(header_bytes == bmp_core_header ? 24 : 28),
                  "bits of a pixel: found {}, expected 1, 2, 4, 8, 16, 24 or 32", bits);
    const BmpCompression kind = fields.compression;
    const bool fits = kind == none || (kind == runs8 && bits == 8) || (kind == runs4 && bits == 4) ||
                      ((kind == masks || kind == masks_with_alpha) && bits >= 16);
    if (!fits)
        fail(kind > runs4 ? ErrorCode::unsupported : ErrorCode::malformed, at_byte(30),
             "compression: found {} with {} bits, expected 0, 1 with 8 bits, 2 with 4, or 3 or 6 with 16 or "
             "more",
             static_cast<std::uint32_t>(kind), bits);
}

BmpLayout read_bmp_layout(Bytes bytes) {
    Reader in(bytes);
    const std::string_view signature = as_text(in.take(2, "signature"));
    if (signature != "BM") malformed(at_byte(0), "signature: found {}, expected \"BM\"", quote(signature));
    BmpLayout layout{.pixel_offset = in.read<std::array<std::uint32_t, 3>>("header")[2]};
    const auto header_bytes = in.read<std::uint32_t>("header");
    if (header_bytes != bmp_core_header && header_bytes < 16)
        malformed(at_byte(14), "size of the header: found {}, expected 12, or at least 16", header_bytes);
    const BmpFields fields = layout.fields = read_bmp_fields(in.section(header_bytes - 4, "header"));
    check_bmp_fields(fields, header_bytes);
    layout.is_top_down = fields.height < 0;
    if (layout.pixel_offset < in.offset())
        malformed(at_byte(10), "start of the pixels: found {}, expected at least {}", layout.pixel_offset,
                  in.offset());

    if (fields.bits <= 8) {
        // Files that declare a full palette often have only what fits before the pixels.
        const std::size_t entry_bytes = header_bytes == bmp_core_header ? 3 : 4;
        const std::size_t room = to_size((layout.pixel_offset - in.offset()) / entry_bytes);
        layout.palette = read_bmp_palette(in, std::min(std::size_t{1} << fields.bits, room), entry_bytes);
    } else if (fields.compression == BmpCompression::none) {
        layout.masks = fields.bits == 16 ? BmpMasks{0x7c00, 0x3e0, 0x1f} : bmp_bytes;
        layout.alpha_may_be_unused = true;
    } else {
        // They stand at the same place whether the header takes them in or not.
        Reader masks = Reader(bytes).from(bmp_file_header + bmp_info_header, "masks");
        const bool has_alpha = header_bytes >= 56 || fields.compression == BmpCompression::masks_with_alpha;
        for (std::size_t i = 0; i < (has_alpha ? 4U : 3U); ++i)
            layout.masks[i] = masks.read<std::uint32_t>("masks");
    }
    return layout;
}

/// Empty if their loaders refuse the file. With 16 bits they read the wrong buffer, and overrun it.
std::optional<BmpLayout> bmp_layout_in_engines(Bytes bytes) {
    constexpr std::size_t palette_start = bmp_file_header + bmp_info_header;
    if (bytes.size() < palette_start || (bytes[0] != 'B' && bytes[1] != 'M') ||
        load_unaligned<std::uint32_t>(&bytes[2]) != bytes.size())
        return std::nullopt;
    BmpLayout layout{.fields = load_unaligned<BmpFields>(&bytes[18]),
                     .pixel_offset = load_unaligned<std::uint32_t>(&bytes[10]),
                     .masks = bmp_bytes,
                     .has_padding = false};
    if (layout.fields.compression != BmpCompression::none) return std::nullopt;
    if (layout.fields.bits == 24 || layout.fields.bits == 32) return layout;
    if (layout.fields.bits != 8 || bytes.size() < palette_start + 1024) return std::nullopt;
    layout.palette = read_bmp_palette(Reader(bytes.subspan(palette_start)), 256, 4);
    return layout;
}

void read_bmp_row(Bytes stored, const BmpLayout& layout, std::span<Rgba> row) {
    const unsigned bits = layout.fields.bits;
    for (std::size_t x = 0; x < row.size(); ++x) {
        if (bits <= 8) {
            row[x] = layout.palette[packed_number(stored, x, bits)];
            continue;
        }
        std::uint32_t word = 0;
        std::memcpy(&word, &stored[x * bits / 8], bits / 8);
        row[x] = {0, 0, 0, 255};
        for (std::size_t i = 0; i < 4; ++i) {
            const std::uint32_t mask = layout.masks[i] & ~0U >> (32 - bits);
            if (mask != 0) row[x][i] = scaled_to_byte(word & mask, mask);
        }
    }
}

/// Rows come out in the order of the file. What the codes skip has the palette's first colour.
void read_bmp_runs(Reader in, const BmpLayout& layout, std::span<Rgba> pixels) {
    const std::size_t width = layout.fields.width;
    const std::size_t height = pixels.size() / width;
    const unsigned bits = layout.fields.bits;
    std::ranges::fill(pixels, layout.palette[0]);
    std::size_t x = 0;
    std::size_t y = 0;
    // Some writers encode a row's padding too.
    const auto put = [&](unsigned index) {
        if (x < width) pixels[y * width + x] = layout.palette[index];
        ++x;
    };
    while (y < height && (y + 1 < height || x < width)) {
        const Bytes code = in.take(2, "run");
        if (code[0] != 0) {
            for (std::size_t i = 0; i < code[0]; ++i) put(packed_number(code.last(1), i % (8 / bits), bits));
        } else if (code[1] == 0) {
            x = 0;
            ++y;
        } else if (code[1] == 1) {
            return;
        } else if (code[1] == 2) {
            x += in.read<std::uint8_t>("move");
            y += in.read<std::uint8_t>("move");
        } else {
            const Bytes stored = in.take(std::size_t{2} * ((code[1] * bits + 15) / 16), "pixels");
            for (std::size_t i = 0; i < code[1]; ++i) put(packed_number(stored, i, bits));
        }
    }
}

Image read_bmp(Bytes bytes, const BmpLayout& layout) {
    const BmpFields& fields = layout.fields;
    const bool has_runs =
        fields.compression == BmpCompression::runs8 || fields.compression == BmpCompression::runs4;
    Reader in = Reader(bytes).from(layout.pixel_offset, "start of the pixels");
    const std::int64_t height = std::abs(std::int64_t{fields.height});
    // A run gives at most 128 for each byte. The rest is for codes that skip.
    const std::size_t most_per_byte = has_runs ? 1024 : std::max(8 / fields.bits, 1);
    check_image_fits(fields.width, height, in.remaining(), most_per_byte, at_byte(18));

    const std::size_t width = fields.width;
    ArrayBuilder<Rgba> builder;
    const std::span<Rgba> pixels = builder.extend(to_size(width * height));
    const auto row = [&](std::int64_t y) { return pixels.subspan(to_size(y * width), width); };
    if (has_runs) read_bmp_runs(in, layout, pixels);
    const std::size_t row_bytes = to_size((std::uint64_t{width} * fields.bits + 7) / 8);
    for (std::int64_t y = 0; !has_runs && y < height; ++y) {
        if (y > 0 && layout.has_padding) in.take((4 - row_bytes % 4) % 4, "padding");
        read_bmp_row(in.take(row_bytes, "pixels"), layout, row(y));
    }
    for (std::int64_t y = 0; !layout.is_top_down && y < height / 2; ++y)
        std::ranges::swap_ranges(row(y), row(height - 1 - y));
    if (layout.alpha_may_be_unused) make_opaque_if_invisible(pixels);
    return image_of(width, to_size(height), builder);
}

}  // namespace

Result<Image> decode_bmp(Bytes bytes, std::string_view name) {
    return guarded(name, [&] { return read_bmp(bytes, read_bmp_layout(bytes)); });
}

Image bmp_as_in_engines(Bytes bytes) {
    const std::optional<BmpLayout> layout = bmp_layout_in_engines(bytes);
    return read_bmp(bytes, layout ? *layout : read_bmp_layout(bytes));
}

}  // namespace urtext
