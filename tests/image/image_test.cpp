#include <cmath>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "image/halve.hpp"
#include "support/image_builder.hpp"
#include "support/results.hpp"
#include "support/xnb_builder.hpp"
#include "urtext/image/texture.hpp"

namespace urtext::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using u16 = std::uint16_t;

std::vector<Rgba> pixels_of(TexelFormat format, const std::string& texels, std::int32_t width = 1,
                            std::int32_t height = 1) {
    const Image image = value_of(
        decode_texture({.format = format, .width = width, .height = height, .levels = {exact_copy(texels)}}));
    return {image.pixels.begin(), image.pixels.end()};
}

TEST(Texels, EveryFormatHasItsChannelsWhereXnaPutsThem) {
    using enum TexelFormat;
    const std::string halves = bytes_of(u16{0x3c00}, u16{0x3800}, u16{0xbc00}, u16{0x3400});
    const std::vector<std::tuple<TexelFormat, std::string, Rgba>> cases{
        {color, "\1\2\3\4", {1, 2, 3, 4}},
        {bgr565, bytes_of(u16{31 << 11 | 21 << 5 | 1}), {255, 85, 8, 255}},
        {bgra5551, bytes_of(u16{31 << 10 | 16 << 5 | 1}), {255, 132, 8, 0}},
        {bgra4444, bytes_of(u16{0x4123}), {17, 34, 51, 68}},
        {normalized_byte2, "\x7f\x81", {255, 1, 0, 255}},
        {normalized_byte4, bytes_of(0xff01817fU), {255, 1, 129, 127}},
        {rgba1010102, bytes_of(1023U | 341 << 10 | 2U << 30), {255, 85, 0, 170}},
        {rg32, bytes_of(u16{65535}, u16{257}), {255, 1, 0, 255}},
        {rgba64, bytes_of(u16{0}, u16{257}, u16{514}, u16{65535}), {0, 1, 2, 255}},
        {alpha8, "\7", {0, 0, 0, 7}},
        {single, bytes_of(0.2f), {51, 0, 0, 255}},
        {vector2, bytes_of(9.f, NAN), {255, 0, 0, 255}},
        {vector4, bytes_of(0.2f, 0.4f, -1.f, 0.8f), {51, 102, 0, 204}},
        {half_single, halves, {255, 0, 0, 255}},
        {half_vector2, halves, {255, 128, 0, 255}},
        {half_vector4, halves, {255, 128, 0, 64}},
        {hdr_blendable, halves, {255, 128, 0, 64}},
        {bgra32, "\1\2\3\4", {3, 2, 1, 4}},
        {bgr32, "\1\2\3\4", {3, 2, 1, 255}},
        {rgb32, "\1\2\3\4", {1, 2, 3, 255}},
        {bgr24, "\1\2\3", {3, 2, 1, 255}},
        {rgb24, "\1\2\3", {1, 2, 3, 255}},
        {luminance_alpha8, "\7\1", {7, 7, 7, 1}},
        {luminance8, "\7", {7, 7, 7, 255}}};
    for (const auto& [format, texel, expected] : cases)
        EXPECT_THAT(pixels_of(format, texel), ElementsAre(expected)) << name_of(format);
    EXPECT_THAT(error_of(decode_texture({.format = other, .format_code = 60, .width = 1, .height = 1})),
                HasSubstr("surface format 60"));
    EXPECT_THAT(error_of(decode_texture({.width = 2, .height = 1, .levels = {exact_copy("1234")}})),
                HasSubstr("too short"));
}

TEST(Dxt, BlocksGiveThirdsHalvesAndBothKindsOfAlpha) {
    const std::string red_to_blue = bytes_of(u16{0xf800}, u16{0x001f}, 0b11'10'01'00);
    const std::string blue_to_red = bytes_of(u16{0x001f}, u16{0xf800}, 0b11'10'01'00);
    EXPECT_THAT(pixels_of(TexelFormat::dxt1, red_to_blue, 4),
                ElementsAre(Rgba{255, 0, 0, 255}, Rgba{0, 0, 255, 255}, Rgba{170, 0, 85, 255},
                            Rgba{85, 0, 170, 255}));
    EXPECT_THAT(pixels_of(TexelFormat::dxt1, blue_to_red, 4),
                ElementsAre(Rgba{0, 0, 255, 255}, Rgba{255, 0, 0, 255}, Rgba{128, 0, 128, 255}, Rgba{}));
    EXPECT_THAT(
        pixels_of(TexelFormat::dxt3, bytes_of(0x2f10, 0) + blue_to_red, 4),
        ElementsAre(Rgba{0, 0, 255, 0}, Rgba{255, 0, 0, 17}, Rgba{85, 0, 170, 255}, Rgba{170, 0, 85, 34}));
    const auto alphas = [&](char from, char to) {
        std::vector<int> values;
        for (const Rgba& pixel :
             pixels_of(TexelFormat::dxt5, bytes_of(from, to, 076543210, u16{0}) + red_to_blue, 4, 2))
            values.push_back(pixel[3]);
        return values;
    };
    EXPECT_THAT(alphas(70, 0), ElementsAre(70, 0, 60, 50, 40, 30, 20, 10));
    EXPECT_THAT(alphas(0, 50), ElementsAre(0, 50, 10, 20, 30, 40, 0, 255));
    EXPECT_EQ(pixels_of(TexelFormat::dxt1, red_to_blue + blue_to_red, 5, 2)[9], (Rgba{0, 0, 255, 255}));
}

TEST(Bc4, GivesSeventhsAndFifthsWithOrWithoutASign) {
    const auto reds = [](TexelFormat format, int from, int to) {
        std::vector<int> values;
        for (const Rgba& pixel : pixels_of(
                 format, bytes_of(static_cast<char>(from), static_cast<char>(to), 076543210, u16{0}), 4, 2))
            values.push_back(pixel[0]);
        return values;
    };
    EXPECT_THAT(reds(TexelFormat::bc4, 10, 0), ElementsAre(10, 0, 9, 7, 6, 4, 3, 1));
    EXPECT_THAT(reds(TexelFormat::bc4_signed, 35, -35), ElementsAre(163, 93, 153, 143, 133, 123, 113, 103));
    EXPECT_THAT(reds(TexelFormat::bc4_signed, -128, -77), ElementsAre(1, 51, 11, 21, 31, 41, 1, 255));
}

TEST(Png, KeepsColourUnderAlphaZeroUnlessItIsUnpremultiplied) {
    const Image image{2, 1, std::vector<Rgba>{{9, 8, 7, 0}, {10, 51, 200, 51}}};
    const Blob file = value_of(encode_png(image));
    const Image read = value_of(decode_png(file.bytes()));
    EXPECT_THAT(std::span(read.pixels), ElementsAre(image.pixels[0], image.pixels[1]));
    const Image straight = unpremultiplied(image);
    EXPECT_THAT(std::span(straight.pixels), ElementsAre(Rgba{}, Rgba{50, 255, 255, 51}));
    for (std::size_t size = 0; size < file.size() - 16; ++size)
        EXPECT_FALSE(decode_png(exact_copy(file.text().substr(0, size)).bytes()));
}

TEST(Dds, HasFacesLevelsAndSlices) {
    const auto dds = [](std::int32_t depth, std::int32_t shape, const std::string& texels) {
        return "DDS " +
               bytes_of(124, 0, 2, 2, 0, depth, 2, std::array<int, 12>{}, 0x20000, 0, 8, 0xff, 0, 0, 0, 0,
                        shape, 0, 0, 0) +
               texels;
    };
    const std::string cube = dds(0, 0xfe00, "aaaaAbbbbBccccCddddDeeeeEffffF");
    const Image faces = value_of(decode_texture(value_of(parse_dds(exact_copy(cube))), 1));
    EXPECT_EQ(faces.height, 6);
    EXPECT_EQ(faces.pixels[5][0], 'F');
    EXPECT_EQ(
        value_of(decode_texture(value_of(parse_dds(exact_copy(dds(2, 0x200000, "aaaabbbbA")))))).pixels[4][0],
        'b');
    EXPECT_THAT(error_of(parse_dds(exact_copy(cube.substr(0, cube.size() - 1)))),
                HasSubstr("byte 157: level"));
    EXPECT_THAT(error_of(parse_dds(exact_copy(with_value_at(cube, 28, 3)))),
                HasSubstr("number of levels: found 3, expected 1 to 2"));
    EXPECT_THAT(error_of(parse_dds(exact_copy(with_value_at(dds(0, 0, ""), 12, 1 << 30)))),
                HasSubstr("the limit is"));
}

TEST(Dds, MasksCountOnlyWhereTheFlagsSaySo) {
    const auto pixel = [](std::uint32_t flags, std::uint32_t code, std::array<std::uint32_t, 5> masks,
                          const std::string& texels, const DdsOptions& options = {}) {
        const std::string file =
            "DDS " +
            bytes_of(124, 0, 1, 1, 0, 0, 0, std::array<int, 12>{}, flags, code, masks, std::array<int, 5>{}) +
            texels;
        return value_of(decode_texture(value_of(parse_dds(exact_copy(file), {}, options)))).pixels[0];
    };
    EXPECT_EQ(pixel(0x40, 0, {24, 0xff0000, 0xff00, 0xff, 0xff000000}, "\1\2\3"), (Rgba{3, 2, 1, 255}));
    EXPECT_EQ(pixel(0x40, 0, {16, 0xf00, 0xf0, 0xf, 0xf000}, "\x23\x41"), (Rgba{17, 34, 51, 255}));
    EXPECT_EQ(pixel(0x41, 0, {16, 0xf00, 0xf0, 0xf, 0xf000}, "\x23\x41"), (Rgba{17, 34, 51, 68}));
    EXPECT_EQ(pixel(0x20000, 0, {8, 0xff, 0xff, 0xff, 0xff}, "\7"), (Rgba{7, 7, 7, 255}));
    EXPECT_EQ(pixel(2, 0, {8, 0, 0, 0, 0xff}, "\7"), (Rgba{0, 0, 0, 7}));
    EXPECT_EQ(pixel(0x20001, 0, {16, 0xff, 0, 0, 0xff00}, "\7\1"), (Rgba{7, 7, 7, 1}));

    constexpr std::uint32_t dxt1 = 0x31545844;
    const std::string fourth_colour = bytes_of(0, -1);
    EXPECT_EQ(pixel(4, dxt1, {}, fourth_colour), Rgba{});
    EXPECT_EQ(pixel(4, dxt1, {}, fourth_colour, {.dxt1_alpha_needs_flag = true}), (Rgba{0, 0, 0, 255}));
    EXPECT_EQ(pixel(5, dxt1, {}, fourth_colour, {.dxt1_alpha_needs_flag = true}), Rgba{});
}

TEST(Dds, MayHaveDirect3D10sHeader) {
    const auto parsed = [](std::array<int, 5> header) {
        return parse_dds(
            exact_copy(dds_with_code("DX10", 1, 1, bytes_of(header) + "abcdefghijklmnopqrstuvwx")));
    };
    const auto last_pixel = [&](std::array<int, 5> header) {
        const Image image = value_of(decode_texture(value_of(parsed(header))));
        return image.pixels[image.pixels.size() - 1];
    };
    EXPECT_EQ(last_pixel({29, 3, 0, 1, 0}), (Rgba{'a', 'b', 'c', 'd'}));
    EXPECT_EQ(last_pixel({87, 3, 0, 1, 3}), (Rgba{'c', 'b', 'a', 255}));
    EXPECT_EQ(last_pixel({28, 3, 4, 1, 0}), (Rgba{'u', 'v', 'w', 'x'}));
    EXPECT_THAT(error_of(parsed({95, 3, 0, 1, 0})), HasSubstr("byte 128: DXGI format: found 95 (BC6H)"));
    EXPECT_THAT(error_of(parsed({28, 3, 0, 2, 0})), HasSubstr("byte 140: number of textures: found 2"));
}

TEST(Halving, DecodesSignedBlocks) {
    const Texture tens{
        .format = TexelFormat::bc4_signed, .width = 4, .height = 4, .levels = {exact_copy(bytes_of(10, 0))}};
    EXPECT_EQ(halved_to_fit(tens, 1).levels[0].text(), bytes_of(Rgba{138, 0, 0, 255}));
}

TEST(Halving, TakesMipmapsOrMeansAndKeepsFloats) {
    const Blob row = exact_copy("\2\4\6\x0a");
    const Texture grey{.format = TexelFormat::luminance8, .width = 4, .height = 1, .levels = {row}};
    EXPECT_EQ(halved_to_fit(grey, 4).width, 4);
    EXPECT_EQ(halved_to_fit(grey, 3).levels[0].text(), "\3\3\3\xff\x08\x08\x08\xff");
    Texture with_mipmap = grey;
    with_mipmap.level_count = 2;
    with_mipmap.levels.push_back(exact_copy("ab"));
    EXPECT_EQ(halved_to_fit(with_mipmap, 2).levels.at(0).text(), "ab");
    const Texture floats{.kind = TextureKind::volume,
                         .format = TexelFormat::single,
                         .width = 1,
                         .height = 1,
                         .depth = 4,
                         .levels = {exact_copy(bytes_of(9.f, 9.f, -3.f, -3.f))}};
    EXPECT_EQ(halved_to_fit(floats, 2).levels[0].text(), bytes_of(9.f, -3.f));
}

}  // namespace
}  // namespace urtext::testing
