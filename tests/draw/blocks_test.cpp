// Compressed textures, against the decoders of the graphics driver.
#include <epoxy/gl.h>

#include "draw/support.hpp"
#include "support/image_builder.hpp"

namespace urtext::testing {
namespace {

class CompressedBlocks : public Drawing {
protected:
    static constexpr std::int32_t side = 512;

    /// Of any channel of a texture of random blocks, in levels of 8 bits.
    static float greatest_difference(std::string_view code, GLenum format, std::size_t block_bytes,
                                     bool is_signed) {
        std::mt19937 random(1);
        std::string blocks(block_bytes * side * side / 16, '\0');
        for (char& byte : blocks) byte = static_cast<char>(random());
        // BC7's mode is the lowest bit that is set. Each gets its share, with every partition.
        for (std::size_t i = 0; code == "BC70" && i < blocks.size() / 16; ++i)
            blocks[16 * i] = static_cast<char>((blocks[16 * i] | 1) << i % 8);
        // ETC2 gives a meaning to the differences that overflow in ETC1, so the colours stay in the middle.
        for (std::size_t i = 0; code == "ETC1" && i < blocks.size(); ++i) {
            if (i % 8 < 3 && (blocks[i / 8 * 8 + 3] & 2) != 0)
                blocks[i] = static_cast<char>(32 + static_cast<std::uint8_t>(blocks[i]) % 192);
        }
        const Image ours = value_of(decode_texture(
            code == "ETC1" ? Texture{.format = TexelFormat::etc1,
                                     .width = side,
                                     .height = side,
                                     .levels = {exact_copy(blocks)}}
                           : value_of(parse_dds(exact_copy(dds_with_code(code, side, side, blocks))))));

        GLuint texture = 0;
        glGenTextures(1, &texture);
        glBindTexture(GL_TEXTURE_2D, texture);
        glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, side, side, 0, static_cast<GLsizei>(blocks.size()),
                               blocks.data());
        std::vector<std::array<float, 4>> theirs(ours.pixels.size());
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, theirs.data());
        glDeleteTextures(1, &texture);
        float greatest = 0;
        for (std::size_t i = 0; i < theirs.size(); ++i) {
            for (std::size_t channel = 0; channel < 4; ++channel) {
                const bool is_raised = is_signed && channel < block_bytes / 8;
                const float level = is_raised ? theirs[i][channel] * 127 + 128 : theirs[i][channel] * 255;
                greatest = std::max(
                    greatest, std::abs(std::round(level) - static_cast<float>(ours.pixels[i][channel])));
            }
        }
        return greatest;
    }
};

TEST_F(CompressedBlocks, Bc7IsExact) {
    EXPECT_EQ(greatest_difference("BC70", GL_COMPRESSED_RGBA_BPTC_UNORM, 16, false), 0);
}

TEST_F(CompressedBlocks, Etc1IsExact) {
    EXPECT_EQ(greatest_difference("ETC1", GL_COMPRESSED_RGB8_ETC2, 8, false), 0);
}

// Drivers only approximate the values between the ends. The tests of `image` have exact ones.
TEST_F(CompressedBlocks, Bc4AndBc5AreWithinTwoLevels) {
    for (const char* code : {"ATI1", "BC4U"})
        EXPECT_LE(greatest_difference(code, GL_COMPRESSED_RED_RGTC1, 8, false), 2);
    for (const char* code : {"ATI2", "BC5U"})
        EXPECT_LE(greatest_difference(code, GL_COMPRESSED_RG_RGTC2, 16, false), 2);
    EXPECT_LE(greatest_difference("BC4S", GL_COMPRESSED_SIGNED_RED_RGTC1, 8, true), 2);
    EXPECT_LE(greatest_difference("BC5S", GL_COMPRESSED_SIGNED_RG_RGTC2, 16, true), 2);
}

}  // namespace
}  // namespace urtext::testing
