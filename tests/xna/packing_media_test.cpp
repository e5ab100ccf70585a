#include <cmath>
#include <random>

#include "core/reader.hpp"
#include "packing.hpp"
#include "urtext/xna/media.hpp"

namespace urtext::testing {
namespace {

Image picture_of(std::int32_t width, std::int32_t height, const auto& pixel_at) {
    std::vector<Rgba> pixels(static_cast<std::size_t>(width) * height);
    for (std::int32_t i = 0; i < width * height; ++i) pixels[i] = pixel_at(i % width, i / width);
    return {width, height, std::move(pixels)};
}

std::string png_file(const Image& image) {
    return std::string(value_of(encode_png(image)).text());
}

/// It changes smoothly, also across its edges, which PVRTC joins.
Image waves(std::int32_t width, std::int32_t height) {
    return picture_of(width, height, [&](int x, int y) {
        const auto level =
            static_cast<std::uint8_t>(40 + 2 * std::abs(2 * x - width) + std::abs(2 * y - height));
        return Rgba{level, static_cast<std::uint8_t>(level / 2 + 60), 90, 255};
    });
}

Editable texture_json(const std::string& fields, const Image& picture,
                      const std::string& reader = "Texture2DReader") {
    Editable made;
    made.json = xnbcli_json(reader, '{' + fields + R"(, "export": "a.png"})");
    made.files["a.png"] = png_file(picture);
    return made;
}

double mean_difference(const Image& first, const Image& second) {
    double sum = 0;
    for (std::size_t i = 0; i < 4 * first.pixels.size(); ++i)
        sum += std::abs(first.pixels[i / 4][i % 4] - second.pixels[i / 4][i % 4]);
    return sum / static_cast<double>(4 * first.pixels.size());
}

std::string noise(std::size_t size) {
    std::mt19937 random(1);
    std::string bytes(size, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random());
    return bytes;
}

TEST(PackedTextures, EveryPremultipliedColourComesBackFromThePngAlone) {
    const Image all = picture_of(256, 256, [](int x, int y) {
        const auto level = static_cast<std::uint8_t>(std::min(x, y));
        return Rgba{level, 0, level, static_cast<std::uint8_t>(y)};
    });
    const std::string file = texture_xnb(0, 256, 256, std::string(to_texture(all).levels[0].text()));
    const Editable unpacked(file);
    EXPECT_EQ(unpacked.files.size(), 1U);
    EXPECT_EQ(value_of(decode_png(as_bytes(unpacked.files.at("a.png")))).pixels[128 * 256 + 128],
              (Rgba{255, 0, 255, 128}));
    EXPECT_EQ(unpacked.file(), file);
}

TEST(PackedTextures, APngThatWasOnlySavedAgainKeepsTheCompressedTexels) {
    for (const auto& [format, size] :
         {std::pair(4, 128), {5, 256}, {6, 256}, {52, 64}, {53, 128}, {60, 128}, {6, 128}}) {
        const std::string file = texture_xnb(format, 16, 16, noise(size));
        Editable unpacked(file);
        unpacked.files["a.png"] = png_file(value_of(decode_png(as_bytes(unpacked.files.at("a.png")))));
        EXPECT_EQ(unpacked.file(), file) << format;
    }
}

TEST(PackedTextures, AnEditLeavesTheOtherBlocksAsTheyWere) {
    const std::string blocks = noise(256);
    Editable unpacked(texture_xnb(6, 16, 16, blocks));
    const Image shown = value_of(decode_png(as_bytes(unpacked.files.at("a.png"))));
    unpacked.files["a.png"] = png_file(picture_of(16, 16, [&](int x, int y) {
        return x < 4 && y < 4 ? Rgba{255, 0, 0, 255} : shown.pixels[y * 16 + x];
    }));
    const auto texture = root_of<Texture>(unpacked.file());
    EXPECT_EQ(texture.levels[0].text().substr(16), blocks.substr(16));
    EXPECT_EQ(value_of(decode_texture(texture)).pixels[17], (Rgba{255, 0, 0, 255}));
}

TEST(PackedTextures, AnEditIsEncodedInItsOwnFormatWithItsLevels) {
    const Image picture = waves(32, 32);
    const Image half = picture_of(16, 16, [&](int x, int y) {
        Rgba mean{};
        for (std::size_t i = 0; i < 4; ++i) {
            const auto at = [&](int offset) { return picture.pixels[y * 64 + x * 2 + offset][i]; };
            mean[i] = static_cast<std::uint8_t>((at(0) + at(1) + at(32) + at(33) + 2) / 4);
        }
        return mean;
    });
    const std::map<std::string, double> allowed{
        {"Color", 0},           {"Bgra32", 0},      {"Rgba64", 0}, {"Vector4", 0},  {"HalfVector4", 0},
        {"NormalizedByte4", 0}, {"Rgba1010102", 0}, {"Bgr565", 2}, {"Bgra5551", 2}, {"Bgra4444", 5},
        {"Dxt1", 2.5},          {"Dxt3", 2.5},      {"Dxt5", 2.5}, {"Etc1", 4},     {"Pvrtc4", 3},
        {"Pvrtc2", 10}};
    for (const auto& [format, most] : allowed) {
        const auto texture =
            root_of<Texture>(texture_json(R"("levels": "all", "format": ")" + format + '"', picture).file());
        EXPECT_EQ(std::pair(name_of(texture.format), texture.level_count),
                  std::pair(std::string_view(format), 6));
        EXPECT_LE(mean_difference(value_of(decode_texture(texture)), picture), most) << format;
        EXPECT_LE(mean_difference(value_of(decode_texture(texture, 1)), half), 2 * most) << format;
    }
}

TEST(PackedTextures, AlphaIsMultipliedInAndKeptByEachCompression) {
    const Image picture = picture_of(8, 8, [](int x, int y) {
        return Rgba{255, 255, 255, static_cast<std::uint8_t>(x % 2 == 0 ? 0 : 255 - y / 4 * 119)};
    });
    const auto texel = [&](const std::string& fields, std::size_t i) {
        return value_of(decode_texture(root_of<Texture>(texture_json(fields, picture).file()))).pixels[i];
    };
    EXPECT_EQ(texel(R"("format": 0)", 33), (Rgba{136, 136, 136, 136}));
    EXPECT_EQ(texel(R"("format": 0, "premultiplied": false)", 33), (Rgba{255, 255, 255, 136}));
    for (const std::string format : {"4", "5", "6"}) {
        EXPECT_EQ(texel(R"("format": )" + format, 0), (Rgba{0, 0, 0, 0}));
        EXPECT_EQ(texel(R"("format": )" + format, 1), (Rgba{255, 255, 255, 255}));
        EXPECT_EQ(texel(R"("format": )" + format, 33)[3], format == "4" ? 255 : 136);
    }
}

TEST(PackedTextures, FacesAndSlicesLieOneBelowTheOther) {
    const Image strip = picture_of(
        2, 12, [](int /*x*/, int y) { return Rgba{static_cast<std::uint8_t>(y / 2 * 10), 0, 0, 255}; });
    const auto cube =
        root_of<Texture>(texture_json(R"("format": 0, "levels": 2)", strip, "TextureCubeReader").file());
    EXPECT_EQ(cube.levels.at(2 * 5 + 1).text(), "\x32\0\0\xff"s);
    const auto volume = root_of<Texture>(
        texture_json(R"("format": 0, "levels": 2, "depth": 6)", strip, "Texture3DReader").file());
    EXPECT_EQ(volume.levels.at(1).text(), "\5\0\0\xff\x19\0\0\xff\x2d\0\0\xff"s);
}

TEST(PackedTextures, TheXboxAndXna3GetTheirOwnByteOrders) {
    const Blob png = exact_copy(png_file(picture_of(1, 1, [](int, int) { return Rgba{200, 100, 50, 128}; })));
    const auto new_file = [&](char platform, std::uint8_t version) {
        return std::string(value_of(pack(png, "a.png", {}, {.header = {platform, version}})).file.text());
    };
    EXPECT_THAT(new_file('w', 5), HasSubstr(bytes_of(0, 1, 1, 1) + sized("\x64\x32\x19\x80")));
    EXPECT_THAT(new_file('w', 5),
                HasSubstr("Texture2DReader, Microsoft.Xna.Framework.Graphics, Version=4.0.0.0"));
    EXPECT_THAT(new_file('x', 5), HasSubstr(sized("\x80\x19\x32\x64")));
    EXPECT_THAT(new_file('w', 4), HasSubstr("Texture2DReader" + bytes_of(0, '\0', '\1', 1, 1, 1, 1) +
                                            sized("\x32\x64\xc8\x80")));
}

TEST(PackedTextures, FloatsTravelAsDds) {
    Editable unpacked(texture_xnb(15, 1, 1, bytes_of(4.f, 2.f, -1.f, 1.f)));
    std::string& dds = unpacked.files.at("a.dds");
    dds = with_value_at(dds, dds.size() - 16, 9.f);
    EXPECT_EQ(unpacked.file(), texture_xnb(15, 1, 1, bytes_of(9.f, 2.f, -1.f, 1.f)));
    EXPECT_THAT(error_of(unpacked.edit("Vector4\"", "Single\"").packed()),
                HasSubstr("the file has texels of Vector4"));
}

TEST(PackedTextures, ACubeOrAVolumeOfFloatsKeepsItsShapeAsDds) {
    const auto of_singles = [](const std::string& reader, const std::string& shape,
                               const std::vector<int>& levels) {
        XnbBuilder builder;
        std::string root = builder.id(reader) + bytes_of(13) + shape;
        for (const int texels : levels) root += sized(std::string(std::size_t{4} * texels, '\x3f'));
        return builder.file(root);
    };
    const std::string cube = of_singles("TextureCubeReader", bytes_of(1, 1), {1, 1, 1, 1, 1, 1});
    const std::string volume = of_singles("Texture3DReader", bytes_of(2, 2, 2, 1), {8});
    const std::string flat = of_singles("Texture2DReader", bytes_of(4, 4, 2), {16, 4});
    for (const std::string& file : {cube, volume, flat}) EXPECT_EQ(Editable(file).file(), file);

    EXPECT_EQ(Editable(flat).edit(R"("levels": 2)", R"("levels": 1)").file(),
              of_singles("Texture2DReader", bytes_of(4, 4, 1), {16}));
    EXPECT_THAT(error_of(Editable(flat).edit(R"("levels": 2)", R"("levels": "all")").packed()),
                HasSubstr("has 2 of the 3 levels"));
    EXPECT_THAT(error_of(Editable(flat).edit(R"("levels": 2)", R"("levels": "some")").packed()),
                HasSubstr(R"(a number, or "all")"));
    EXPECT_THAT(error_of(Editable(volume).edit(R"("depth": 2)", R"("depth": 3)").packed()),
                HasSubstr("another shape"));
    Editable mixed(flat);
    mixed.files = Editable(cube).files;
    EXPECT_THAT(error_of(mixed.packed()), HasSubstr("another shape"));
}

TEST(PackedTextures, WhatAGameWouldRefuseIsAnError) {
    const auto error = [](const std::string& fields, const Image& picture,
                          const std::string& reader = "Texture2DReader") {
        return error_of(texture_json(fields, picture, reader).packed());
    };
    EXPECT_THAT(error(R"("format": "Dxt5")", waves(6, 8)),
                HasSubstr("content.export: a.png: size: found 6 by 8, but Dxt5 needs multiples of 4"));
    EXPECT_THAT(error(R"("format": "Dxt5")", waves(8, 6)), HasSubstr("multiples of 4"));
    EXPECT_THAT(error(R"("format": 0)", waves(2, 6), "TextureCubeReader"), HasSubstr("6 square faces"));
    EXPECT_THAT(error(R"("format": 0, "depth": 4)", waves(2, 6), "Texture3DReader"),
                HasSubstr("4 slices of one height"));
    EXPECT_THAT(error(R"("format": true)", waves(2, 2)), HasSubstr("found true, expected one of: Color"));
    EXPECT_THAT(error(R"("format": "Pvrtc4")", waves(16, 8)),
                HasSubstr("a square whose side is a power of 2"));
    EXPECT_THAT(error(R"("format": "DXT9")", waves(8, 8)),
                HasSubstr("content.format: found \"DXT9\", expected one of: Color, Bgr565"));
    EXPECT_THAT(error(R"("format": 96)", waves(8, 8)),
                HasSubstr("surface format 96 is not one that Urtext encodes"));
    EXPECT_THAT(error(R"("format": 0, "levels": 5)", waves(8, 8)),
                HasSubstr("content.levels: found 5, expected a whole number from 1 to 4"));
    EXPECT_THAT(error(R"("format": "Color", "formatNumber": 35)", waves(8, 8)), HasSubstr("remove this key"));
    EXPECT_THAT(error(R"("format": 0)", waves(8, 8), "TextureCubeReader"),
                HasSubstr("expected 6 square faces"));
    Editable lacking(texture_xnb(4, 4, 4, "12345678"));
    lacking.files.erase("a.original");
    EXPECT_THAT(error_of(lacking.packed()), HasSubstr("content.original: a.original: no such file"));
}

std::vector<std::int16_t> tone(std::size_t frames, std::size_t channels) {
    std::vector<std::int16_t> samples;
    for (std::size_t i = 0; i < frames * channels; ++i) {
        const std::size_t frame = i / channels;
        samples.push_back(static_cast<std::int16_t>(
            12000 * std::sin(static_cast<double>(frame) / (i % channels == 0 ? 9 : 14))));
    }
    return samples;
}

std::string wav_file(const std::vector<std::int16_t>& samples, std::uint16_t channels = 1,
                     std::uint32_t rate = 8000) {
    const Blob bytes = exact_copy({reinterpret_cast<const char*>(samples.data()), 2 * samples.size()});
    return std::string(value_of(encode_wav({SoundEncoding::pcm, channels, rate, 0, 16, {}, bytes})).text());
}

TEST(PackedSounds, AnEditIsEncodedAsTheOriginalWas) {
    for (const std::uint16_t encoding : std::array<std::uint16_t, 2>{2, 0x11}) {
        for (const std::uint16_t channels : std::array<std::uint16_t, 2>{1, 2}) {
            Editable unpacked(sound_xnb(encoding, 36, 4, std::string(36, '\0'), encoding == 2 ? 60 : 65));
            const std::vector<std::int16_t> wanted = tone(3900, channels);
            unpacked.files["a.wav"] = wav_file(wanted, channels);
            const auto effect = root_of<SoundEffect>(unpacked.file());
            EXPECT_EQ(std::tuple(static_cast<int>(effect.sound.encoding), effect.sound.block_bytes,
                                 effect.format_bytes),
                      std::tuple(encoding, 36 * channels, 18));
            EXPECT_EQ(std::pair(effect.sound.loop_length, effect.milliseconds), std::pair(3900U, 487));
            const Blob decoded = value_of(decode_sound(effect.sound)).samples;
            ASSERT_EQ(decoded.size(), 2 * wanted.size());
            double noise_power = 0;
            for (std::size_t i = 0; i < wanted.size(); ++i)
                noise_power += std::pow(load_unaligned<std::int16_t>(&decoded.bytes()[2 * i]) - wanted[i], 2);
            EXPECT_LT(std::sqrt(noise_power / static_cast<double>(wanted.size())), 120) << encoding;
        }
    }
}

TEST(PackedSounds, AnotherEncodingCanBeNamed) {
    Editable unpacked(sound_xnb(2, 36, 4, std::string(36, '\0'), 60));
    const auto as = [&](const std::string& name) { return Editable(unpacked).edit(R"("MS-ADPCM")", name); };
    EXPECT_EQ(root_of<SoundEffect>(as(R"("ima-adpcm")").file()).sound.encoding, SoundEncoding::ima_adpcm);
    for (const char* wrong : {R"("MP3")", "2"})
        EXPECT_THAT(error_of(as(wrong).packed()), HasSubstr("MS-ADPCM, IMA-ADPCM")) << wrong;
}

TEST(PackedSounds, AnUnknownEncodingIsKeptAsItIs) {
    const std::string file = sound_xnb(0x55, 1, 0, "frames", 6);
    EXPECT_EQ(Editable(file).files.begin()->first, "a.original");
    EXPECT_EQ(Editable(file).file(), file);
}

TEST(PackedSounds, AnyWavBecomesPcmThatXnaPlays) {
    const auto samples_from = [](std::uint16_t encoding, std::uint16_t bits, const std::string& samples,
                                 const std::string& extension = {}) {
        const std::string format =
            bytes_of(encoding, std::uint16_t{1}, 8000, 0, static_cast<std::uint16_t>(bits / 8), bits) +
            extension;
        const std::string wav = "RIFF" + bytes_of(-1) + "WAVELIST" + sized("odd") + "\0fmt "s +
                                sized(format) + "data" + bytes_of(-1) + samples;
        const auto effect =
            root_of<SoundEffect>(std::string(value_of(pack(exact_copy(wav), "a.WAV", {})).file.text()));
        EXPECT_EQ(std::tuple(effect.sound.encoding, effect.sound.loop_length, effect.format_bytes),
                  std::tuple(SoundEncoding::pcm, 2, 18));
        return std::string(effect.sound.samples.text());
    };
    EXPECT_EQ(samples_from(1, 8, "\x80\xff"), "\x80\xff");
    EXPECT_EQ(samples_from(1, 24, "\x80\1\2\0\0\x80"s), "\2\2\0\x80"s);
    EXPECT_EQ(samples_from(3, 32, bytes_of(0.5f, 2.f)), "\0\x40\xff\x7f"s);
    EXPECT_EQ(
        samples_from(0xfffe, 64, bytes_of(-0.5, 0.0), "\x16\0\x40\0\4\0\0\0\3\0"s + std::string(14, 'g')),
        "\0\xc0\0\0"s);
}

TEST(PackedSounds, ALoopFollowsTheEndOrMustFit) {
    Editable unpacked(sound_xnb(1, 2, 16, std::string(200, '\0'), 100));
    EXPECT_EQ(unpacked.files.size(), 1U);
    unpacked.edit(R"("loopStart": 0)", R"("loopStart": 40)")
        .edit(R"("loopLength": 100)", R"("loopLength": 60)");
    unpacked.files["a.wav"] = wav_file(tone(50, 1));
    EXPECT_EQ(root_of<SoundEffect>(unpacked.file()).sound.loop_length, 10U);
    EXPECT_THAT(error_of(unpacked.edit(R"("loopLength": 60)", R"("loopLength": 20)").packed()),
                HasSubstr("content.loopLength: the loop runs from frame 40 to 60, but the sound has 50"));
}

TEST(PackedSounds, WhatXnaCannotPlayIsAnError) {
    const auto error = [](const std::string& wav, char platform = 'w') {
        return error_of(pack(exact_copy(wav), "a.wav", {}, {.header = {platform}}));
    };
    EXPECT_THAT(error(wav_file(tone(4, 1), 1, 96000)), HasSubstr("a.wav: found 1 channels at 96000 Hz"));
    EXPECT_THAT(error(wav_file(tone(4, 1)), 'x'), HasSubstr("packs no other sound for the Xbox"));
    EXPECT_THAT(error(wav_file(tone(4, 1)).substr(0, 47)),
                HasSubstr("chunk \"data\": expected 8 bytes, found only 3"));
    EXPECT_THAT(error("OggS"), HasSubstr("expected a RIFF file"));
}

}  // namespace
}  // namespace urtext::testing
