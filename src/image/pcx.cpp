#include "core/reader.hpp"
#include "core/unless_broken.hpp"
#include "image/by_extension.hpp"
#include "image/stored_pixels.hpp"

namespace urtext {
namespace {

struct PcxHeader {
    std::uint8_t signature;
    std::uint8_t version;
    std::uint8_t encoding;
    std::uint8_t bits;
    std::uint16_t left, top, right, bottom;
    std::array<std::uint16_t, 2> resolution;
    std::array<std::uint8_t, 48> palette;
    std::uint8_t reserved;
    std::uint8_t planes;
    std::uint16_t plane_bytes;  ///< In one row.
    std::array<std::uint8_t, 60> unused;
};
static_assert(sizeof(PcxHeader) == 128);

/// A run may go on into the next row.
class PcxRuns {
public:
    PcxRuns(Reader in, bool is_encoded) : in_(in), is_encoded_(is_encoded) {}

    std::uint8_t next() {
        while (left_ == 0) {
            value_ = in_.read<std::uint8_t>("pixels");
            left_ = 1;
            if (!is_encoded_ || value_ < 0xc0) break;
            left_ = value_ & 0x3fU;
            value_ = in_.read<std::uint8_t>("pixels");
        }
        --left_;
        return value_;
    }

private:
    Reader in_;
    bool is_encoded_;
    std::uint8_t value_ = 0;
    unsigned left_ = 0;
};

/// The 256 colours at the end of the file, or none.
Bytes last_pcx_palette(const PcxHeader& header, Bytes bytes) {
    constexpr std::size_t size = 768;
    const bool has_one = header.bits == 8 && header.planes == 1 && bytes.size() > sizeof header + size &&
                         bytes[bytes.size() - size - 1] == 0x0c;
    return bytes.last(has_one ? size : 0);
}

Rgba ega_color(unsigned index) {
    constexpr unsigned brown = 6;
    const auto level = [&](unsigned bit) { return scaled_to_byte((index >> bit & 1) * 2 + (index >> 3), 3); };
    return {level(2), index == brown ? std::uint8_t{85} : level(1), level(0), 255};
}

Palette pcx_palette(const PcxHeader& header, Bytes last_palette) {
    const unsigned count = 1U << (header.bits * header.planes);
    const bool header_has_colors = header.version != 0 && header.version != 3;
    const Bytes stored = count == 256 ? last_palette : Bytes(header.palette);
    Palette palette;
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint8_t level = scaled_to_byte(i, count - 1);
        if (count == 2 || stored.empty()) {
            palette.colors.push_back({level, level, level, 255});
        } else if (count == 256 || header_has_colors) {
            palette.colors.push_back({stored[3 * i], stored[3 * i + 1], stored[3 * i + 2], 255});
        } else {
            palette.colors.push_back(ega_color(static_cast<unsigned>(i)));
        }
    }
    return palette;
}

void check_pcx_header(const PcxHeader& header) {
    if (header.signature != 10) malformed(at_byte(0), "signature: found {}, expected 10", header.signature);
    if (header.encoding > 1) malformed(at_byte(2), "encoding: found {}, expected 0 or 1", header.encoding);
    if (!std::has_single_bit(header.bits) || header.bits > 8)
        malformed(at_byte(3), "bits in a plane: found {}, expected 1, 2, 4 or 8", header.bits);
    const bool fits =
        header.bits == 8 ? header.planes <= 4 && header.planes != 2 : header.bits * header.planes <= 4;
    if (header.planes == 0 || !fits)
        malformed(at_byte(65),
                  "planes: found {} of {} bits, expected 1 to 4 bits in all, or 1, 3 or 4 planes of 8",
                  header.planes, header.bits);
}

Image read_pcx(Bytes bytes, const PcxHeader& header) {
    check_pcx_header(header);
    const Bytes last_palette = last_pcx_palette(header, bytes);
    const Reader in = Reader(bytes.first(bytes.size() - (last_palette.empty() ? 0 : last_palette.size() + 1)))
                          .from(sizeof header, "pixels");
    const int width = header.right - header.left + 1;
    const int height = header.bottom - header.top + 1;
    check_image_fits(width, height, in.remaining(), std::size_t{32} * 8 / header.bits, at_byte(4));
    if (header.plane_bytes * 8 < width * header.bits)
        malformed(at_byte(66), "bytes in a row: found {}, expected at least {}", header.plane_bytes,
                  (width * header.bits + 7) / 8);

    const bool is_indexed = header.bits * header.planes <= 8;
    const Palette palette = is_indexed ? pcx_palette(header, last_palette) : Palette();
    PcxRuns runs(in, header.encoding == 1);
    std::vector<std::uint8_t> row(std::size_t{header.plane_bytes} * header.planes);
    ArrayBuilder<Rgba> pixels;
    for (int y = 0; y < height; ++y) {
        for (std::uint8_t& byte : row) byte = runs.next();
        for (std::size_t x = 0; Rgba & pixel : pixels.extend(width)) {
            pixel = {0, 0, 0, 255};
            unsigned index = 0;
            for (std::size_t plane = 0; plane < header.planes; ++plane) {
                const unsigned value =
                    packed_number(Bytes(row).subspan(plane * header.plane_bytes), x, header.bits);
                pixel[plane] = static_cast<std::uint8_t>(value);
                index |= value << (plane * header.bits);
            }
            if (is_indexed) pixel = palette[index];
            ++x;
        }
    }
    return image_of(width, height, pixels);
}

}  // namespace

Result<Image> decode_pcx(Bytes bytes, std::string_view name) {
    return guarded(name, [&] { return read_pcx(bytes, Reader(bytes).read<PcxHeader>("header")); });
}

Image pcx_as_in_engines(Bytes bytes) {
    const auto header = Reader(bytes).read<PcxHeader>("header");
    if (header.version == 5 && header.encoding == 1 && !last_pcx_palette(header, bytes).empty() &&
        std::max(header.right, header.bottom) < 1023) {
        PcxHeader seen = header;
        seen.left = seen.top = 0;
        seen.plane_bytes = static_cast<std::uint16_t>(seen.right + 1);
        if (auto image = unless_broken(guarded({}, [&] { return read_pcx(bytes, seen); }))) return *image;
    }
    return read_pcx(bytes, header);
}

}  // namespace urtext
