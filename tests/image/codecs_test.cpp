#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "image/stb.hpp"
#include "support/folders.hpp"
#include "support/results.hpp"
#include "support/tga_builder.hpp"
#include "urtext/quake3/pk3.hpp"

namespace urtext::testing {
namespace {

using namespace std::string_literals;

std::vector<Rgba> tga_pixels(const std::string& file, const TgaOptions& options = {}) {
    const Image image = value_of(decode_tga(exact_copy(file).bytes(), {}, options));
    return {image.pixels.begin(), image.pixels.end()};
}

TEST(Tga, RunsCrossRowsAndRowsRunUpwardsUnlessFlagged) {
    const Rgba a{3, 2, 1, 255};
    const Rgba b{6, 5, 4, 255};
    const std::string packets = "\x82\1\2\3\0\4\5\6"s;
    EXPECT_THAT(tga_pixels(tga_header(10, 2, 2, 24) + packets), ::testing::ElementsAre(a, b, a, a));
    EXPECT_THAT(tga_pixels(tga_header(10, 2, 2, 24, 0x20) + packets), ::testing::ElementsAre(a, a, a, b));
    EXPECT_THAT(tga_pixels(tga_header(10, 2, 2, 24, 0x20) + packets, {true}),
                ::testing::ElementsAre(a, b, a, a));
    EXPECT_THAT(tga_pixels(tga_header(10, 1, 1, 24) + packets), ::testing::ElementsAre(a));
}

TEST(Tga, FaultsAreNamed) {
    const auto error = [](const std::string& file) { return error_of(decode_tga(exact_copy(file).bytes())); };
    EXPECT_THAT(error(tga_header(4, 1, 1, 8) + "x"), ::testing::HasSubstr("type: found 4"));
    EXPECT_THAT(error(tga_header(1, 1, 1, 8) + "x"), ::testing::HasSubstr("palette: found none"));
    EXPECT_THAT(error(tga_header(2, 1, 1, 12) + "xx"), ::testing::HasSubstr("bits of a colour: found 12"));
    EXPECT_THAT(error(tga_header(10, 9999, 9999, 32) + "xx"),
                ::testing::HasSubstr("cannot hold 9999 by 9999"));
    EXPECT_THAT(error(plain_tga({}).substr(0, 81)), ::testing::HasSubstr("pixels: expected 16 bytes"));
}

TEST(RealImages, DecodeAsInStbAndSurviveDamage) {
    const SearchPath files = value_of(quake3::mount(std::array{baseoa()}));
    std::mt19937 random(1);
    for (const bool is_jpeg : {false, true}) {
        const auto decode = [&](Bytes bytes) { return is_jpeg ? decode_jpeg(bytes) : decode_tga(bytes); };
        std::vector<FoundFile> found = files.list(is_jpeg ? "textures/*.jpg" : "*.tga");
        std::erase_if(found, [&](const FoundFile& file) { return file.size > 70'000; });
        ASSERT_GT(found.size(), 400U);
        for (std::size_t i = 0; i < found.size(); i += found.size() / 40) {
            std::string file(value_of(read_file(found[i])).text());
            EXPECT_LE(mean_difference_from_stb(value_of(decode(as_bytes(file))), as_bytes(file)),
                      is_jpeg ? 0.5 : 0)
                << found[i].name;
            damage(std::span(file).first(std::min<std::size_t>(file.size(), is_jpeg ? 700 : 24)), random);
            file.resize(file.size() - random() % file.size() * (i % 2));
            if (const Result<Image> image = decode(exact_copy(file).bytes())) {
                EXPECT_EQ(std::ssize(image->pixels), std::int64_t{image->width} * image->height);
            }
        }
    }
}

}  // namespace
}  // namespace urtext::testing
