#include "core/array_builder.hpp"
#include "core/reader.hpp"
#include "image/texel_formats.hpp"

namespace urtext {
namespace {

constexpr std::uint8_t true_color = 2;
constexpr std::uint8_t grey = 3;
constexpr std::uint8_t run_length = 10;

template <std::size_t Size>
Rgba tga_pixel(const std::uint8_t* bytes) {
    if constexpr (Size == 1) return {bytes[0], bytes[0], bytes[0], 255};
    return {bytes[2 % Size], bytes[1 % Size], bytes[0], Size == 4 ? bytes[3 % Size] : std::uint8_t{255}};
}

template <std::size_t Size>
void copy_tga_pixels(Reader& in, std::span<Rgba> pixels) {
    const std::uint8_t* from = in.take(pixels.size() * Size, "pixels").data();
    for (Rgba& pixel : pixels) {
        pixel = tga_pixel<Size>(from);
        from += Size;
    }
}

// A packet may run on into the next row.
template <std::size_t Size>
void read_tga_rows(Reader& in, bool has_packets, std::span<Rgba> pixels, std::size_t width,
                   bool is_top_down) {
    std::size_t left_in_packet = has_packets ? 0 : pixels.size();
    std::optional<Rgba> repeated;
    for (std::size_t done = 0; done < pixels.size(); done += width) {
        for (auto row = pixels.subspan(is_top_down ? done : pixels.size() - done - width, width);
             !row.empty();) {
            if (left_in_packet == 0) {
                const auto packet = in.read<std::uint8_t>("packet");
                left_in_packet = 1 + (packet & 0x7fU);
                repeated.reset();
                if (packet >= 0x80) repeated = tga_pixel<Size>(in.take(Size, "pixel").data());
            }
            const std::span<Rgba> part = row.first(std::min(left_in_packet, row.size()));
            if (repeated) std::ranges::fill(part, *repeated);
            if (!repeated) copy_tga_pixels<Size>(in, part);
            left_in_packet -= part.size();
            row = row.subspan(part.size());
        }
    }
}

}  // namespace

Result<Image> decode_tga(Bytes bytes, std::string_view name, const TgaOptions& options) {
    return guarded(name, [&] {
        Reader in(bytes);
        const auto header = in.read<std::array<std::uint8_t, 18>>("header");
        const std::uint8_t type = header[2];
        const std::uint8_t bits = header[16];
        if (header[1] != 0 || (type != true_color && type != grey && type != run_length))
            fail(ErrorCode::unsupported, at_byte(1),
                 "type: found {}{}, expected 2, 3 or 10 without a palette", type,
                 header[1] != 0 ? " with a palette" : "");
        if (bits != 24 && bits != 32 && (bits != 8 || type != grey))
            fail(ErrorCode::unsupported, at_byte(16),
                 "bits of a pixel: found {}, expected 24, 32 or for grey 8", bits);
        const std::size_t width = load_unaligned<std::uint16_t>(&header[12]);
        const std::size_t height = load_unaligned<std::uint16_t>(&header[14]);
        check_image_size(width, height, 1, at_byte(12));
        in.take(header[0], "comment");
        if (width * height / (type == run_length ? 128 : 1) > in.remaining())
            malformed(at_byte(12), "size: {} bytes cannot hold {} by {} pixels", bytes.size(), width, height);

        const bool is_top_down = !options.always_bottom_up && (header[17] & 0x20) != 0;
        const auto read_rows = bits == 32 ? read_tga_rows<4> : read_tga_rows<3>;
        ArrayBuilder<Rgba> pixels;
        (bits == 8 ? read_tga_rows<1> : read_rows)(in, type == run_length, pixels.extend(width * height),
                                                   width, is_top_down);
        return Image{static_cast<std::int32_t>(width), static_cast<std::int32_t>(height), pixels.finish()};
    });
}

}  // namespace urtext
