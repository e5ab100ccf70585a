#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/results.hpp"
#include "support/xnb_builder.hpp"
#include "urtext/audio/sound.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;
using i16 = std::int16_t;

template <std::size_t Count>
std::string samples(const i16 (&values)[Count]) {  // NOLINT(modernize-avoid-c-arrays): deduces the count.
    return bytes_of(values);
}

std::string decoded(SoundEncoding encoding, std::uint16_t channels, const std::string& block,
                    const std::string& extension = {}) {
    const Sound sound{
        encoding,         channels, 8000, static_cast<std::uint16_t>(block.size()), 4, exact_copy(extension),
        exact_copy(block)};
    return std::string(value_of(decode_sound(sound)).samples.text());
}

TEST(Adpcm, MicrosoftsPredictsFromTwoSamples) {
    // 2*100 - 90 + 3*16; 2*158 - 100 - 1*16, the step staying at its least; then 7*16, which makes it 38.
    EXPECT_EQ(decoded(SoundEncoding::ms_adpcm, 1, '\1' + samples({16, 100, 90}) + "\x3f\x71"),
              samples({90, 100, 158, 200, 354, 546}));
    EXPECT_EQ(decoded(SoundEncoding::ms_adpcm, 2,
                      bytes_of('\0', '\2') + samples({16, 20, 32760, 2, 3, 4}) + "\x7f"),
              samples({3, 4, 32760, 2, 32767, -20}));
    EXPECT_EQ(
        decoded(SoundEncoding::ms_adpcm, 1, '\0' + samples({16, 100, 90}) + '\0', samples({4, 1, 0, 256})),
        samples({90, 100, 90, 100}));
}

TEST(Adpcm, ImasChannelsTakeTurnsOfEight) {
    // Steps of 7, 16, 14, 13 and so on: 7 gives 11, and the 8 that follows takes off 2.
    EXPECT_EQ(decoded(SoundEncoding::ima_adpcm, 2, samples({0, 0, 50, 0}) + bytes_of(0x87, 0)),
              samples({0, 50, 11, 50, 9, 50, 10, 50, 11, 50, 12, 50, 13, 50, 14, 50, 15, 50}));
}

TEST(Sound, WhatCannotBeDecodedSaysWhy) {
    EXPECT_THAT(error_of(decode_sound({SoundEncoding::xma2})), HasSubstr("not XMA"));
    EXPECT_THAT(error_of(decode_sound({SoundEncoding::pcm, 0})), HasSubstr("channels: found 0"));
    EXPECT_THAT(error_of(decode_sound({SoundEncoding::pcm, 1, 8000, 1, 3})),
                HasSubstr("bits in a sample: found 3"));
    EXPECT_THAT(error_of(decode_sound({SoundEncoding::ms_adpcm, 1, 8000, 0})),
                HasSubstr("block size: found 0"));
    EXPECT_THAT(error_of(decode_sound({SoundEncoding::ms_adpcm, 1, 8000, 7, 4, {}, exact_copy("\7bcdefg")})),
                HasSubstr("found 7, but there are 7"));
    EXPECT_THAT(error_of(decode_sound({SoundEncoding::ima_adpcm, 1, 8000, 4, 4, {}, exact_copy("abYd")})),
                HasSubstr("found 89"));
}

TEST(Wav, HasItsLoopAndAnEvenSize) {
    const Sound sound{SoundEncoding::pcm, 1, 8000, 1, 8, {}, exact_copy("abc"), 1, 5};
    EXPECT_EQ(value_of(encode_wav(sound)).text(),
              "RIFF" + bytes_of(108) + "WAVEfmt " + bytes_of(16, i16{1}, i16{1}, 8000, 8000, i16{1}, i16{8}) +
                  "data" + sized("abc") + '\0' + "smpl" +
                  bytes_of(60, 0, 0, 125'000, 60, 0, 0, 0, 1, 0, 0, 0, 1, 2, 0, 0));
}

TEST(Wav, OfFloatsHasAnExtensionSizeAndAFactChunk) {
    const std::string samples = bytes_of(0.5, -0.5, 2.0, -2.0);
    EXPECT_EQ(
        value_of(encode_wav({SoundEncoding::floating, 2, 8000, 16, 64, {}, exact_copy(samples)})).text(),
        "RIFF" + sized("WAVEfmt " + sized(bytes_of(i16{3}, i16{2}, 8000, 128'000, i16{16}, i16{64}, i16{0})) +
                       "fact" + sized(bytes_of(2)) + "data" + sized(samples)));
}

}  // namespace
}  // namespace urtext::testing
