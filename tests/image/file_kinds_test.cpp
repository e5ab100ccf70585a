// Every kind of TGA, BMP and PCX, and the faults of a PNG that ioquake3 gets past.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/hash.hpp"
#include "image/by_extension.hpp"
#include "image/decoded_image.hpp"
#include "image/stb.hpp"
#include "support/image_builder.hpp"
#include "support/results.hpp"
#include "support/xnb_builder.hpp"

namespace urtext::testing {
namespace {

using namespace std::string_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

Result<Image> decoded_tga(Bytes bytes, std::string_view name) {
    return decode_tga(bytes, name);
}

std::vector<Rgba> all_of(const Image& image) {
    return {image.pixels.begin(), image.pixels.end()};
}

std::vector<Rgba> colors_by(const auto& decode, const std::string& file) {
    return all_of(value_of(decode(exact_copy(file).bytes(), {})));
}

std::string error_by(const auto& decode, const std::string& file) {
    return error_of(decode(exact_copy(file).bytes(), {}));
}

std::vector<Rgba> in_quake3(const std::string& file, std::string_view name) {
    return all_of(
        value_of(decode_texture(decode_by_extension(exact_copy(file), name, {.always_bottom_up = true}))));
}

std::string channel_of(const std::vector<Rgba>& pixels, std::size_t channel) {
    std::string values;
    for (const Rgba& pixel : pixels) values += static_cast<char>(pixel[channel]);
    return values;
}

std::string noise(std::size_t size, std::mt19937& random) {
    std::string bytes(size, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random());
    return bytes;
}

std::string tga_packets(std::size_t pixels, std::size_t pixel_bytes, std::mt19937& random) {
    std::string packets;
    while (pixels > 0) {
        const std::size_t count = 1 + random() % std::min<std::size_t>(pixels, 20);
        const bool is_run = random() % 2 == 0;
        packets += static_cast<char>(count - 1 + (is_run ? 128 : 0));
        packets += noise(pixel_bytes * (is_run ? 1 : count), random);
        pixels -= count;
    }
    return packets;
}

// stb rounds 5 bits down, and so may be a level lower.
TEST(TgaKinds, DecodeAsInStb) {
    std::mt19937 random(1);
    const std::vector<std::array<std::uint8_t, 3>> kinds{
        {1, 8, 15}, {1, 8, 16}, {1, 8, 24}, {1, 8, 32}, {2, 15}, {2, 16}, {2, 24}, {2, 32}, {3, 8}, {3, 16}};
    for (const auto& [type, bits, color_bits] : kinds) {
        for (int variant = 0; variant < 4; ++variant) {
            const bool has_packets = variant % 2 == 1;
            const std::size_t size = (bits + 7) / 8;
            std::string file = tga_header(has_packets ? type | 8 : type, 13, 7, bits, variant < 2 ? 0 : 0x20);
            if (type == 1)
                file = with_tga_palette(file, color_bits, noise(256UL * ((color_bits + 7) / 8), random));
            file += has_packets ? tga_packets(91, size, random) : noise(91 * size, random);
            const bool has_5_bits = type != 3 && (std::max(bits, color_bits) + 1) / 2 == 8;
            EXPECT_LE(mean_difference_from_stb(value_of(decode_tga(as_bytes(file))), as_bytes(file)),
                      has_5_bits ? 0.5 : 0)
                << +type << ' ' << +bits << ' ' << +color_bits << ' ' << variant;
        }
    }
}

TEST(TgaKinds, HaveWhatStbLacks) {
    const std::string red_and_blue = "\0\xfc\x1f\0"s;
    EXPECT_THAT(colors_by(decoded_tga, tga_header(2, 2, 1, 16, 1) + red_and_blue),
                ElementsAre(Rgba{255, 0, 0, 255}, Rgba{0, 0, 255, 0}));
    EXPECT_THAT(colors_by(decoded_tga, tga_header(2, 1, 1, 16, 1) + "\x1f\0"s),
                ElementsAre(Rgba{0, 0, 255, 255}));
    EXPECT_EQ(channel_of(colors_by(decoded_tga, tga_header(3, 2, 2, 8, 0x10) + "abcd"), 0), "dcba");
    const std::string indexed = with_tga_palette(tga_header(1, 1, 1, 16), 24, "abcdef", 300);
    EXPECT_THAT(colors_by(decoded_tga, indexed + "\x2d\1"), ElementsAre(Rgba{'f', 'e', 'd', 255}));
    EXPECT_THAT(error_by(decoded_tga, indexed + "\x2b\1"),
                HasSubstr("found 299, but the palette has 2 colours from 300"));
    EXPECT_THAT(colors_by(decoded_tga, with_tga_palette(tga_header(2, 1, 1, 24), 24, "xyz") + "abc"),
                ElementsAre(Rgba{'c', 'b', 'a', 255}));
}

TEST(TgaKinds, ALevelIgnoresTheOriginOnlyInThoseThatTheEngineTakes) {
    EXPECT_EQ(channel_of(in_quake3(tga_header(3, 2, 2, 8, 0x30) + "abcd", "a.tga"), 0), "cdab");
    EXPECT_EQ(channel_of(in_quake3(tga_header(11, 2, 2, 8, 0x30) + "\3abcd", "a.tga"), 0), "badc");
}

TEST(BmpKinds, DecodeAsInStb) {
    std::mt19937 random(2);
    const std::vector<BmpBuilder> kinds{
        {.bits = 1},
        {.bits = 4},
        {.bits = 8},
        {.bits = 16},
        {.bits = 24},
        {.bits = 32},
        {.bits = 24, .header_bytes = 12},
        {.bits = 8, .header_bytes = 108},
        {.bits = 24, .header_bytes = 124},
        {.bits = 16, .compression = 3, .masks = {0xf800, 0x7e0, 0x1f}},
        {.bits = 32, .compression = 3, .masks = {0xff, 0xff00, 0xff0000}},
        {.bits = 16, .compression = 3, .masks = {0xf00, 0xf0, 0xf, 0xf000}, .header_bytes = 108},
        {.bits = 32, .compression = 3, .masks = {0xff000000, 0xff0000, 0xff00, 0xff}, .header_bytes = 124}};
    for (BmpBuilder bmp : kinds) {
        for (const int width : {5, 6, 7, 32}) {
            bmp.width = width;
            bmp.height = width == 6 && bmp.header_bytes != 12 ? -5 : 5;
            bmp.palette = noise(bmp.bits <= 8 ? 4U << bmp.bits : 0, random);
            bmp.pixels = noise(20UL * ((width * bmp.bits + 31) / 32), random);
            const std::string file = bmp.file();
            EXPECT_LE(mean_difference_from_stb(value_of(decode_bmp(as_bytes(file))), as_bytes(file)),
                      bmp.bits == 16 ? 0.25 : 0)
                << bmp.bits << ' ' << bmp.header_bytes << ' ' << width;
        }
    }
}

TEST(BmpKinds, HaveRunsAndRareHeaders) {
    const auto blues = [](const BmpBuilder& bmp) { return channel_of(colors_by(decode_bmp, bmp.file()), 2); };
    const std::string palette = counting_palette(4);
    // A run, three plain pixels and their padding, the end of a row, a move, a run, and the end.
    EXPECT_EQ(blues({5, 3, 8, "\2a\0\3bcd\0\0\0\0\2\1\1\2e\0\1"s, palette, 1}), "\0ee\0\0\0\0\0\0\0aabcd"s);
    EXPECT_EQ(blues({8, 1, 4, "\3\x12\0\5\x34\x56\x70\0"s, palette, 2}), "\1\2\1\3\4\5\6\7");
    EXPECT_EQ(blues({3, 2, 8, "\4a\0\0\4b"s, palette, 1}), "bbbaaa");
    EXPECT_EQ(blues({4, 1, 2, "\x1b", palette}), "\0\1\2\3"s);
    for (const std::uint32_t header : {12, 16, 52, 56, 64})
        EXPECT_EQ(blues({2, 1, 8, "ab", counting_palette(header == 12 ? 3 : 4), 0, {}, header}), "ab")
            << header;
    EXPECT_THAT(
        colors_by(decode_bmp,
                  BmpBuilder{1, 1, 32, bytes_of(0x800003ff), "", 6, {0x3ff, 0xffc00, 0x3ff00000, 0xc0000000}}
                      .file()),
        ElementsAre(Rgba{255, 0, 0, 170}));
}

TEST(BmpKinds, FaultsAreNamed) {
    const auto error = [](const BmpBuilder& bmp) { return error_by(decode_bmp, bmp.file()); };
    EXPECT_THAT(error({.bits = 7}), HasSubstr("byte 28: bits of a pixel: found 7"));
    EXPECT_THAT(error({.compression = 1}), HasSubstr("byte 30: compression: found 1 with 24 bits"));
    EXPECT_THAT(error({9999, 9999, 8, "\0\1"s, "abcd", 1}), HasSubstr("cannot hold 9999 by 9999"));
    EXPECT_THAT(error({1, INT32_MIN}), HasSubstr("the limit is"));
    EXPECT_THAT(error({1, 1, 8, "\1", "abcd"}), HasSubstr("found 1, but the palette has 1 colours"));
    EXPECT_THAT(error({2, 1, 24, "abcde"}), HasSubstr("byte 54: pixels"));
}

TEST(BmpKinds, ALevelShowsThemAsTheEngineDoes) {
    const std::string padded = BmpBuilder{1, -2, 24, "abc.def."}.file();
    EXPECT_EQ(channel_of(colors_by(decode_bmp, padded), 2), "ad");
    EXPECT_EQ(channel_of(in_quake3(padded, "a.bmp"), 2), ".a");
    // The engine refuses a file whose header gives another size.
    EXPECT_EQ(channel_of(in_quake3(padded + "x", "a.bmp"), 2), "ad");
    const std::string unused_alpha = BmpBuilder{1, 1, 32, "abc\0"s}.file();
    EXPECT_EQ(colors_by(decode_bmp, unused_alpha)[0][3], 255);
    EXPECT_EQ(in_quake3(unused_alpha, "a.bmp")[0][3], 0);
    // A header of 108 bytes takes the place of the first 17 colours.
    EXPECT_EQ(
        in_quake3(BmpBuilder{1, 1, 8, "\x14...", counting_palette(4), 0, {}, 108}.file(), "a.bmp")[0][2], 3);
}

TEST(PcxKinds, HavePlanesPalettesAndRuns) {
    const auto reds = [](const std::string& file) { return channel_of(colors_by(decode_pcx, file), 0); };
    const std::string colors = counting_palette(3);
    const std::string sixteen = colors.substr(0, 48);
    EXPECT_THAT(colors_by(decode_pcx, pcx_of(2, 1, 8, 1, 2, "a\xc1\xf0", colors)),
                ElementsAre(Rgba{'a', 1, 2, 255}, Rgba{0xf0, 1, 2, 255}));
    EXPECT_EQ(reds(pcx_of(3, 2, 8, 1, 4, "a\xc4x\xc0?yz.", colors)), "axxxyz");
    EXPECT_THAT(colors_by(decode_pcx, pcx_of(1, 1, 8, 1, 1, "\7")), ElementsAre(Rgba{7, 7, 7, 255}));
    EXPECT_EQ(reds(pcx_of(3, 1, 1, 1, 1, "\xa0")), "\xff\0\xff"s);
    EXPECT_EQ(reds(pcx_of(4, 1, 2, 1, 1, "\x1b", sixteen)), "\0\1\2\3"s);
    EXPECT_EQ(reds(pcx_of(2, 1, 4, 1, 1, "\x5e", sixteen)), "\5\x0e");
    EXPECT_EQ(reds(pcx_of(2, 1, 1, 4, 1, "\x80\x40\x80\x40", sixteen)), "\5\x0a");
    EXPECT_THAT(colors_by(decode_pcx, with_value_at(pcx_of(2, 1, 4, 1, 1, "\x69"), 1, '\3')),
                ElementsAre(Rgba{170, 85, 0, 255}, Rgba{85, 85, 255, 255}));
    EXPECT_THAT(colors_by(decode_pcx, pcx_of(1, 1, 8, 3, 2, "r.g.b.")),
                ElementsAre(Rgba{'r', 'g', 'b', 255}));
    EXPECT_THAT(colors_by(decode_pcx, with_value_at(pcx_of(1, 1, 8, 4, 1, "rgb\xf0"), 2, '\0')),
                ElementsAre(Rgba{'r', 'g', 'b', 0xf0}));
    EXPECT_THAT(error_by(decode_pcx, pcx_of(9, 1, 8, 1, 8, "ab")),
                HasSubstr("byte 66: bytes in a row: found 8"));
    EXPECT_THAT(error_by(decode_pcx, pcx_of(1, 1, 8, 2, 1, "ab")), HasSubstr("byte 65: planes: found 2"));
    EXPECT_THAT(error_by(decode_pcx, pcx_of(3, 1, 8, 1, 3, "ab", colors)), HasSubstr("byte 130: pixels"));
    EXPECT_THAT(error_by(decode_pcx, pcx_of(999, 999, 8, 1, 999, "ab")), HasSubstr("cannot hold"));
}

TEST(PcxKinds, ALevelShowsThePaddingAsTheEngineDoes) {
    const std::string file = pcx_of(3, 2, 8, 1, 4, "abc.def.", counting_palette(3));
    EXPECT_EQ(channel_of(in_quake3(file, "a.PCX"), 0), "abc.de");
    EXPECT_EQ(channel_of(in_quake3(with_value_at(file, 1, '\4'), "a.pcx"), 0), "abcdef");
}

std::string big_endian_word(std::size_t number) {
    std::string bytes = bytes_of(static_cast<std::uint32_t>(number));
    std::ranges::reverse(bytes);
    return bytes;
}

std::string png_chunk(const std::string& type, const std::string& content) {
    return big_endian_word(content.size()) + type + content +
           big_endian_word(crc32(as_bytes(type + content)));
}

TEST(PngFaults, ThatTheEngineGetsPastAreWarnings) {
    // Two pixels of one bit, 0 and 1, in a stored block.
    const std::string front = "\x89PNG\r\n\x1a\n" + png_chunk("IHDR", "\0\0\0\2\0\0\0\1\1\3\0\0\0"s);
    const std::string stream = "\x78\1\1\2\0\xfd\xff\0\x40\0\x42\0\x41"s;
    const std::string palette = png_chunk("PLTE", "abcdef");
    const std::string alpha = png_chunk("tRNS", "\7");
    const std::string data = png_chunk("IDAT", stream);
    const auto read = [&](const std::string& chunks) {
        return read_png(exact_copy(front + chunks + png_chunk("IEND", "")).bytes(), "a.png");
    };
    const auto wrong_sum = [](const std::string& chunk) { return with_value_at(chunk, chunk.size() - 4, 0); };
    const auto expected = ElementsAre(Rgba{'a', 'b', 'c', 7}, Rgba{'d', 'e', 'f', 255});
    EXPECT_THAT(all_of(read(palette + alpha + data).image), expected);
    EXPECT_EQ(text_of(read(palette + alpha + data).warnings), "");
    const std::vector<std::string> faults{
        wrong_sum(palette) + alpha + data,
        palette + wrong_sum(alpha) + data,
        palette + alpha + wrong_sum(data),
        palette + data + alpha,
        data + palette + alpha,
        palette + png_chunk("PLTE", "uvwxyz") + alpha + data,
        png_chunk("PLTE", "abcdefghi") + alpha + data,
        palette + png_chunk("tRNS", "\7\xff\1") + data,
        png_chunk("WHAT", "?") + palette + alpha + data,
        palette + alpha + png_chunk("IDAT", with_value_at(stream, 0, short{0})),
        palette + alpha + png_chunk("IDAT", with_value_at(stream, 9, 0))};
    for (std::size_t i = 0; i < faults.size(); ++i) {
        const DecodedImage decoded = read(faults[i]);
        EXPECT_THAT(all_of(decoded.image), expected) << i;
        EXPECT_THAT(decoded.warnings, ElementsAre(::testing::Field(&Warning::code, Code::flawed_file))) << i;
    }
    EXPECT_THAT(error_by(decode_png, front + data), HasSubstr("PLTE"));
    EXPECT_THAT(error_by(decode_png, front + palette + png_chunk("IDAT", stream.substr(0, 7))),
                HasSubstr("PNG: "));
}

}  // namespace
}  // namespace urtext::testing
