#include <cmath>

#include "core/reader.hpp"
#include "loading.hpp"
#include "urtext/xna/media.hpp"
#include "urtext/xna/xact.hpp"

namespace urtext::testing {
namespace {

std::vector<std::int16_t> samples_of(const Sound& sound) {
    const Blob samples = value_of(decode_sound(sound)).samples;
    return Reader(samples.bytes()).read_array<std::int16_t>(samples.size() / 2, "samples");
}

TEST(RealSounds, AdpcmGivesTheToneThatItWasMadeFrom) {
    if (!corpus()) GTEST_SKIP();
    ContentManager content = content_in(*corpus() / "xna/monogame/Audio");
    for (const auto& [name, source] :
         std::map<std::string, std::string>{{"mono_44khz_imaadpcm", "mono_44khz_16bit"},
                                            {"mono_44khz_msadpcm", "mono_44khz_16bit"},
                                            {"stereo_44khz_msadpcm", "stereo_44khz_16bit"}}) {
        const Sound sound = value_of(content.load<SoundEffect>("tone_" + name))->sound;
        const std::vector<std::int16_t> decoded = samples_of(sound);
        const std::vector<std::int16_t> tone =
            samples_of(value_of(content.load<SoundEffect>("tone_" + source))->sound);
        ASSERT_EQ(decoded.size(), sound.loop_length * sound.channels) << name;
        double signal = 0;
        double noise = 0;
        for (std::size_t i = 0; i < tone.size(); ++i) {
            signal += std::pow(tone[i], 2);
            noise += std::pow(tone[i] - decoded[i], 2);
        }
        EXPECT_GT(signal, 1000 * noise) << name;
    }
}

TEST(Xact, RealBanksHaveTheirCuesAndWaves) {
    if (!corpus()) GTEST_SKIP();
    const auto file = [](const char* name) { return exact_copy(read_text(*corpus() / "xna" / name)); };
    EXPECT_THAT(value_of(parse_sound_bank(file("monogame/Audio/Tests.xsb").bytes())).cues,
                ElementsAre("blast_mono", "rock_loop_stereo", "bark_mono"));
    const SoundBank racing = value_of(parse_sound_bank(file("racing/Audio/SoundBank.xsb").bytes()));
    EXPECT_EQ(std::tuple(racing.simple_cues, racing.complex_cues, racing.cues.size()),
              std::tuple(16, 11, 27));
    EXPECT_THAT(racing.wave_banks, ElementsAre("Wave Bank"));
    EXPECT_THAT(value_of(parse_audio_settings(file("racing/Audio/RacingGameManager.xgs").bytes())).categories,
                ::testing::Contains("Music"));

    std::vector<std::array<std::size_t, 4>> waves;
    for (const auto& [name, frames, sound] :
         value_of(parse_wave_bank(file("monogame/Audio/Tests.xwb"))).waves) {
        waves.push_back({static_cast<std::size_t>(sound.encoding), sound.channels, sound.rate, frames});
        EXPECT_EQ(samples_of(sound).size(), frames * sound.channels);
    }
    EXPECT_THAT(waves, ElementsAre(ElementsAre(1, 1, 44100, 315970), ElementsAre(1, 2, 44100, 350154),
                                   ElementsAre(2, 1, 44077, 71040)));
}

TEST(Xact, ABankMayBeCompactNamedAndBigEndian) {
    const auto words = [](std::initializer_list<std::uint32_t> numbers) {
        std::string bytes;
        for (const std::uint32_t number : numbers) append(bytes, __builtin_bswap32(number));
        return bytes;
    };
    const std::string file = "DNBW" + words({46, 44, 52, 96, 148, 8, 0, 0, 156, 8, 164, 6}) +
                             words({0x30000, 2}) + "Bank" + std::string(60, '\0') +
                             words({4, 4, 4, 1U << 31 | 8000 << 5 | 1 << 2, 0, 0}) + words({2U << 21, 1}) +
                             "one\0two\0"s + "\0\1--\0\2"s;
    const WaveBank bank = value_of(parse_wave_bank(exact_copy(file)));
    ASSERT_EQ(bank.waves.size(), 2U);
    EXPECT_EQ(std::tuple(bank.name, bank.waves[1].name, bank.waves[1].frames, bank.waves[1].sound.rate),
              std::tuple("Bank", "two", 1, 8000));
    EXPECT_THAT(samples_of(bank.waves[0].sound), ElementsAre(1));
    EXPECT_THAT(samples_of(bank.waves[1].sound), ElementsAre(2));
    for (std::size_t size = 0; size < file.size(); ++size)
        EXPECT_FALSE(parse_wave_bank(exact_copy(file.substr(0, size))));
}

}  // namespace
}  // namespace urtext::testing
