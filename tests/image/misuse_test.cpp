// What the headers promise of values that a program has put together itself.
#include <gtest/gtest.h>

#include "urtext/image/compare.hpp"
#include "urtext/image/texture.hpp"

namespace urtext::testing {
namespace {

TEST(Misuse, OfAnImageWhoseSizeAndPixelsDisagreeIsAnError) {
    const std::vector<Rgba> three(3);
    for (const Image& image : {Image{2, 2, three}, Image{-1, -3, three}, Image{1, 1, {}}}) {
        EXPECT_FALSE(encode_png(image));
        EXPECT_FALSE(encode_ppm(image));
        EXPECT_FALSE(compare_pictures(image, image));
        EXPECT_FALSE(decode_texture(to_texture(image)));
    }
}

TEST(Misuse, OfATexturesLevelsIsAnError) {
    Texture texture = to_texture(Image{1, 1, std::vector<Rgba>(1)});
    EXPECT_TRUE(decode_texture(texture));
    for (const std::int32_t level : {-1, 1}) EXPECT_FALSE(decode_texture(texture, level));
    texture.kind = TextureKind::cube;
    EXPECT_FALSE(decode_texture(texture));
}

}  // namespace
}  // namespace urtext::testing
