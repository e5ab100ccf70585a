#include <cmath>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <stb/stb_image.h>
#include <tinyexr.h>

#include "image/texture_files.hpp"
#include "support/results.hpp"
#include "support/xnb_builder.hpp"

namespace urtext::testing {
namespace {

using namespace std::string_literals;
using ::testing::ElementsAre;
using Shorts = std::array<std::uint16_t, 4>;

Texture xna_texture(TexelFormat format, const std::string& texels, std::int32_t width = 1,
                    std::int32_t height = 1) {
    return {.format = format,
            .width = width,
            .height = height,
            .levels = {exact_copy(texels)},
            .alpha = AlphaUse::maybe_premultiplied};
}

/// Red, green, blue and alpha of each pixel, as TinyEXR reads them.
std::string floats_in_exr(const Texture& texture, int expected_height) {
    const Blob file = exr_of(texture);
    float* floats = nullptr;
    int width = 0;
    int height = 0;
    const char* error = "";
    if (LoadEXRFromMemory(&floats, &width, &height, file.bytes().data(), file.size(), &error) != 0)
        throw std::runtime_error(error);
    const std::unique_ptr<float, decltype(&std::free)> owner(floats, std::free);
    EXPECT_EQ(height, expected_height);
    return {reinterpret_cast<const char*>(floats), sizeof(float) * 4 * width * height};
}

/// As stb_image reads it.
std::vector<Shorts> shorts_in_png(const Blob& file) {
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_us, decltype(&stbi_image_free)> numbers(
        stbi_load_16_from_memory(file.bytes().data(), static_cast<int>(file.size()), &width, &height, nullptr,
                                 4),
        stbi_image_free);
    std::vector<Shorts> pixels(std::size_t{1} * width * height);
    std::memcpy(pixels.data(), numbers.get(), pixels.size() * sizeof(Shorts));
    return pixels;
}

Rgba first_pixel_in_png(const Texture& texture, bool unpremultiply = true) {
    return value_of(decode_png(png_of(texture, unpremultiply).bytes())).pixels[0];
}

TEST(Exr, KeepsEveryBitOfFloatsAndHalves) {
    const std::string floats =
        bytes_of(4.f, 2.f, -1.f, 1.f, INFINITY, 1e-40f, -0.f, 0.25f, 1.f, 2.f, 3.f, 4.f, 5.f, 6.f, NAN, 8.f);
    EXPECT_EQ(floats_in_exr(xna_texture(TexelFormat::vector4, floats, 2, 2), 2), floats);
    EXPECT_EQ(floats_in_exr(
                  xna_texture(TexelFormat::half_vector2, bytes_of(Shorts{0x7bff, 0xc000, 0x3555, 0}), 2), 1),
              bytes_of(65504.f, -2.f, 0.f, 1.f, 0x1.554p-2f, 0.f, 0.f, 1.f));
    Texture volume = xna_texture(TexelFormat::single, bytes_of(7.f, -9.f));
    volume.kind = TextureKind::volume;
    volume.depth = 2;
    EXPECT_EQ(floats_in_exr(volume, 2), bytes_of(7.f, 0.f, 0.f, 1.f, -9.f, 0.f, 0.f, 1.f));
}

TEST(TexturePng, HasSixteenBitsWhereEightWouldRound) {
    const auto shorts = [](TexelFormat format, const std::string& texel) {
        return shorts_in_png(png_of(xna_texture(format, texel), true));
    };
    EXPECT_THAT(shorts(TexelFormat::rgba64, bytes_of(Shorts{1, 258, 65534, 65535})),
                ElementsAre(Shorts{1, 258, 65534, 65535}));
    EXPECT_THAT(shorts(TexelFormat::rgba64, bytes_of(Shorts{1, 100, 13107, 13107})),
                ElementsAre(Shorts{5, 500, 65535, 13107}));
    EXPECT_THAT(shorts(TexelFormat::rg32, bytes_of(0x01020304)), ElementsAre(Shorts{0x304, 0x102, 0, 65535}));
    EXPECT_THAT(shorts(TexelFormat::rgba1010102, bytes_of(1U | 1023 << 10 | 341 << 20 | 1U << 30)),
                ElementsAre(Shorts{64, 65535, 21845, 21845}));
}

TEST(TexturePng, DividesByAlphaOnlyWhatIsPremultiplied) {
    const Texture premultiplied = xna_texture(TexelFormat::color, "\x0a\x33\x00\x33\1\1\1\1"s, 2);
    EXPECT_EQ(first_pixel_in_png(premultiplied), (Rgba{50, 255, 0, 51}));
    EXPECT_EQ(first_pixel_in_png(premultiplied, false), (Rgba{10, 51, 0, 51}));
    Texture other = premultiplied;
    other.alpha = AlphaUse::straight;
    EXPECT_EQ(first_pixel_in_png(other), (Rgba{10, 51, 0, 51}));
    EXPECT_EQ(first_pixel_in_png(xna_texture(TexelFormat::color, "\x0a\x33\x00\x33\1\2\1\1"s, 2)),
              (Rgba{10, 51, 0, 51}));
    EXPECT_EQ(first_pixel_in_png(xna_texture(TexelFormat::normalized_byte4, "\x81\x82\x83\x01")),
              (Rgba{1, 2, 3, 129}));
}

TEST(TexturePng, AllowsForTheErrorOfDxt) {
    // Alpha 51, and one colour.
    const auto block = [](std::uint16_t colour) {
        return xna_texture(TexelFormat::dxt3, std::string(8, '\x33') + bytes_of(colour, colour, 0), 4, 4);
    };
    EXPECT_EQ(first_pixel_in_png(block(7 << 11 | 3)), (Rgba{255, 0, 120, 51}));
    EXPECT_EQ(first_pixel_in_png(block(16 << 11 | 3)), (Rgba{132, 0, 24, 51}));
}

}  // namespace
}  // namespace urtext::testing
