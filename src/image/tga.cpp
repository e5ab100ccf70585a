#include "core/reader.hpp"
#include "image/by_extension.hpp"
#include "image/stored_pixels.hpp"

namespace urtext {
namespace {

enum class TgaKind { indexed = 1, true_color = 2, grey = 3 };

struct TgaHeader {
    explicit TgaHeader(Reader in) : bytes(in.read<std::array<std::uint8_t, 18>>("header")) {}

    std::size_t word_at(std::size_t offset) const { return load_unaligned<std::uint16_t>(&bytes[offset]); }

    std::array<std::uint8_t, 18> bytes;
    bool has_palette = bytes[1] != 0;
    TgaKind kind = static_cast<TgaKind>(bytes[2] & ~8);
    bool has_packets = (bytes[2] & 8) != 0;
    unsigned palette_bits = bytes[7];
    std::size_t width = word_at(12);
    std::size_t height = word_at(14);
    unsigned bits = bytes[16];
    bool declares_alpha = (bytes[17] & 0x0f) != 0;
    bool is_right_to_left = (bytes[17] & 0x10) != 0;
    bool is_top_down = (bytes[17] & 0x20) != 0;
};

/// Calls `use` with the function that makes a colour of `bits` from its bytes.
void with_tga_colors(unsigned bits, bool has_alpha_bit, const Place& place, const auto& use) {
    using Stored = const std::uint8_t*;
    if (bits == 8) return use([](Stored at) { return Rgba{at[0], at[0], at[0], 255}; });
    if (bits == 24) return use([](Stored at) { return Rgba{at[2], at[1], at[0], 255}; });
    if (bits == 32) return use([](Stored at) { return Rgba{at[2], at[1], at[0], at[3]}; });
    if (bits != 15 && bits != 16)
        malformed(place, "bits of a colour: found {}, expected 8, 15, 16, 24 or 32", bits);
    use([&](Stored at) {
        const unsigned word = load_unaligned<std::uint16_t>(at);
        return Rgba{scaled_to_byte(word >> 10 & 31, 31), scaled_to_byte(word >> 5 & 31, 31),
                    scaled_to_byte(word & 31, 31), scaled_to_byte(has_alpha_bit ? word >> 15 : 1, 1)};
    });
}

// A packet may run on into the next row.
void read_tga_rows(Reader& in, const TgaHeader& header, std::span<Rgba> pixels, const auto& color_at) {
    const std::size_t size = (header.bits + 7) / 8;
    std::size_t left_in_packet = header.has_packets ? 0 : pixels.size();
    std::optional<Rgba> repeated;
    for (std::size_t y = 0; y < header.height; ++y) {
        const std::span<Rgba> row =
            pixels.subspan((header.is_top_down ? y : header.height - 1 - y) * header.width, header.width);
        for (std::span<Rgba> rest = row; !rest.empty();) {
            if (left_in_packet == 0) {
                const auto packet = in.read<std::uint8_t>("packet");
                left_in_packet = 1 + (packet & 0x7fU);
                repeated.reset();
                if (packet >= 0x80) repeated = color_at(in.take(size, "pixel").data());
            }
            const std::span<Rgba> part = rest.first(std::min(left_in_packet, rest.size()));
            if (repeated) {
                std::ranges::fill(part, *repeated);
            } else {
                const std::uint8_t* const from = in.take(part.size() * size, "pixels").data();
                for (std::size_t x = 0; x < part.size(); ++x) part[x] = color_at(from + x * size);
            }
            left_in_packet -= part.size();
            rest = rest.subspan(part.size());
        }
        if (header.is_right_to_left) std::ranges::reverse(row);
    }
}

void read_indexed_tga(Reader& in, const TgaHeader& header, Bytes colors, std::span<Rgba> pixels,
                      bool has_alpha_bit) {
    if (colors.empty())
        malformed(at_byte(1), "palette: found none, expected one for type {}", header.bytes[2]);
    if (header.bits != 8 && header.bits != 16)
        malformed(at_byte(16), "bits of a pixel: found {}, expected 8 or 16 with a palette", header.bits);
    Palette palette{.first = header.word_at(3)};
    with_tga_colors(header.palette_bits, has_alpha_bit, at_byte(7), [&](const auto& color_at) {
        for (std::size_t at = 0; at < colors.size(); at += (header.palette_bits + 7) / 8)
            palette.colors.push_back(color_at(&colors[at]));
    });
    read_tga_rows(in, header, pixels, [&](const std::uint8_t* at) {
        return palette[header.bits == 8 ? *at : load_unaligned<std::uint16_t>(at)];
    });
}

Image read_tga(Bytes bytes, const TgaHeader& header) {
    if (header.kind < TgaKind::indexed || header.kind > TgaKind::grey)
        malformed(at_byte(2), "type: found {}, expected 1, 2, 3, 9, 10 or 11", header.bytes[2]);
    if (header.bytes[1] > 1)
        malformed(at_byte(1), "type of palette: found {}, expected 0 or 1", header.bytes[1]);
    Reader in(bytes);
    in.take(header.bytes.size(), "header");
    in.take(header.bytes[0], "comment");
    const Bytes colors =
        in.take(header.has_palette ? header.word_at(5) * ((header.palette_bits + 7) / 8) : 0, "palette");
    check_image_fits(header.width, header.height, in.remaining(), header.has_packets ? 128 : 1, at_byte(12));

    ArrayBuilder<Rgba> builder;
    const std::span<Rgba> pixels = builder.extend(header.width * header.height);
    const bool has_alpha_bit = header.declares_alpha && header.kind != TgaKind::grey &&
                               (header.kind == TgaKind::indexed ? header.palette_bits : header.bits) == 16;
    if (header.kind == TgaKind::indexed) {
        read_indexed_tga(in, header, colors, pixels, has_alpha_bit);
    } else if (header.kind == TgaKind::grey && header.bits == 16) {
        read_tga_rows(in, header, pixels,
                      [](const std::uint8_t* at) { return Rgba{at[0], at[0], at[0], at[1]}; });
    } else {
        with_tga_colors(header.bits, has_alpha_bit, at_byte(16),
                        [&](const auto& color_at) { read_tga_rows(in, header, pixels, color_at); });
    }
    if (has_alpha_bit) make_opaque_if_invisible(pixels);
    return image_of(header.width, header.height, builder);
}

}  // namespace

Result<Image> decode_tga(Bytes bytes, std::string_view name, const TgaOptions& options) {
    return guarded(name, [&] {
        TgaHeader header{Reader(bytes)};
        if (options.always_bottom_up) header.is_top_down = false;
        return read_tga(bytes, header);
    });
}

Image tga_as_in_engines(Bytes bytes, const TgaOptions& options) {
    TgaHeader header{Reader(bytes)};
    const bool is_whole_bytes = header.bits == 24 || header.bits == 32;
    const bool is_taken = header.kind == TgaKind::grey
                              ? !header.has_packets && (is_whole_bytes || header.bits == 8)
                              : is_whole_bytes;
    if (is_taken && !header.has_palette) {
        header.is_right_to_left = false;
        if (options.always_bottom_up) header.is_top_down = false;
    }
    return read_tga(bytes, header);
}

}  // namespace urtext
