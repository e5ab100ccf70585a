#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "support/effect_builder.hpp"
#include "support/folders.hpp"
#include "support/process.hpp"
#include "support/results.hpp"
#include "support/table.hpp"
#include "support/xnb_builder.hpp"
#include "urtext/image/image.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;

class Export : public ::testing::Test {
protected:
    Export() {
        folder.write("Content/Art/Glow.xnb", texture_xnb(0, 1, 1, "\x10\x20\x30\x80"));
        XnbBuilder builder;
        folder.write("Content/Level.xnb",
                     builder.file(builder.id("ReflectiveReader`1[[Game.Level]]") + bytes_of(3)));
        folder.write("Content/Lit.fxb", build_effect(sample_effect()));
        folder.write("Content/readme.txt", "not content");
    }

    Rgba pixel_of(const std::string& name) const {
        return value_of(decode_png(as_bytes(read_text(folder / name)))).pixels[0];
    }

    ScratchFolder folder;
    std::string content = folder / "Content";
    std::string out = folder / "out";
    std::string schema = folder.write("game.schema", "class Game.Level { int Lives }");
};

TEST_F(Export, ANamedFileChoosesTheKind) {
    EXPECT_EQ(run_urtext({"export", "--game", content, "art/glow", "--unpremultiply", "-o", folder / "a.png"})
                  .status,
              0);
    EXPECT_EQ(pixel_of("a.png"), (Rgba{32, 64, 96, 128}));
    const Outcome sound = run_urtext({"export", content + "/Art/Glow.xnb", "-o", folder / "a.wav"});
    EXPECT_EQ(sound.status, 2);
    EXPECT_THAT(sound.err, HasSubstr("nothing that could be saved as .wav"));
}

std::string effect_files(const std::string& stem) {
    std::string lines = stem + ".fxb\n";
    for (const char* shader : {".Lit.First.vs", ".Lit.First.ps", ".shaders.0.vs", ".shaders.1.vs"}) {
        for (const char* kind : {".asm\n", ".glsl\n"}) lines.append(stem).append(shader).append(kind);
    }
    return lines + stem + ".json\n";
}

TEST_F(Export, AFolderGoesOnPastABadFile) {
    const Outcome outcome = run_urtext({"export", content, "-o", out});
    EXPECT_EQ(outcome.out, out + "/Art/Glow.png\n" + effect_files(out + "/Lit"));
    EXPECT_THAT(outcome.err, HasSubstr("Level.xnb: byte 82: the file does not say how the type Game.Level"));
    EXPECT_EQ(outcome.status, 3);
    EXPECT_EQ(nlohmann::json::parse(read_text(
                  out + "/Lit.json"))["root"]["techniques"][0]["passes"][0]["states"][2]["shader"]["model"],
              "ps_1_4");

    EXPECT_EQ(run_urtext({"export", "--game", content, "L*.xnb", "--schema", schema, "-o", out}).status, 0);
    EXPECT_EQ(nlohmann::json::parse(read_text(out + "/Level.json"))["root"]["Lives"], 3);
}

TEST_F(Export, NeverReplacesAnOriginalNorOneOutputWithAnother) {
    const Outcome in_place = run_urtext({"export", content, "--schema", schema, "-o", content});
    EXPECT_THAT(in_place.err, HasSubstr("Lit.fxb: not replaced"));
    EXPECT_NE(run_urtext({"report", content + "/Level.xnb", "--schema", schema, "-o", schema}).status, 0);
    EXPECT_EQ(read_text(schema), "class Game.Level { int Lives }");
    folder.write("Content/Art/Glow.fxb", build_effect(sample_effect()));
    EXPECT_EQ(run_urtext({"export", content + "/Art", "-o", out}).out,
              effect_files(out + "/Glow.fxb") + out + "/Glow.xnb.png\n");
    EXPECT_EQ(run_urtext({"export", content, "-o", folder / "all.png"}).status, 2);
    EXPECT_EQ(run_urtext({"export", content, content, "-o", out}).status, 2);
}

TEST_F(Export, RealFilesConvertTheSameOnAnyNumberOfThreads) {
    if (!corpus()) GTEST_SKIP();
    const auto files_with = [&](const std::string& jobs) {
        const Outcome outcome = run_urtext({"export", *corpus() / "xna/monogame", *corpus() / "xna/old",
                                            *corpus() / "xna/misc", "--jobs", jobs, "-o", out});
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        std::map<std::string, std::string> files;
        for (const std::string& path : split(outcome.out, '\n'))
            files[path.substr(out.size() + 1)] = read_text(path);
        return files;
    };
    const auto files = files_with("4");
    EXPECT_TRUE(files == files_with("1"));
    EXPECT_EQ(nlohmann::json::parse(files.at("Fonts/Default.json"))["root"]["glyphs"].size(), 95U);
    EXPECT_EQ(value_of(decode_png(as_bytes(files.at("Textures/SampleCube64DXT1Mips.png")))).height, 6 * 64);
    EXPECT_EQ(files.at("Audio/Tests.xwb.2-bark_mono.wav").size(), 44U + 2 * 71'040);
    // It shows XNA's logo, whose orange stroke is stored as the bytes 29, 94, 232, 255.
    EXPECT_EQ(value_of(decode_png(as_bytes(files.at("v2_purpleBall.png")))).pixels[48 * 64 + 22],
              (Rgba{232, 94, 29, 255}));
}

}  // namespace
}  // namespace urtext::testing
