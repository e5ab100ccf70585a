// `xnb unpack` and `xnb pack` on folders, beside other programs, and on real files.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/desk.hpp"
#include "support/npm_xnb.hpp"
#include "support/results.hpp"
#include "support/table.hpp"
#include "support/xna_samples.hpp"
#include "urtext/audio/sound.hpp"
#include "urtext/formats/export.hpp"
#include "urtext/formats/packing.hpp"
#include "urtext/xna/content_manager.hpp"
#include "urtext/xna/model.hpp"
#include "urtext/xna/monogame_effect.hpp"

namespace urtext::testing {
namespace {

using namespace std::string_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;

class Xnb : public ::testing::Test, protected Desk {
protected:
    static std::string flat_png(std::int32_t side, const Rgba& color) {
        return std::string(
            value_of(
                encode_png({side, side, std::vector<Rgba>(static_cast<std::size_t>(side) * side, color)}))
                .text());
    }

    void edit_json(const std::string& name, const auto& change) const {
        auto asset = nlohmann::ordered_json::parse(read(name));
        change(asset["content"]);
        write(name, asset.dump());
    }

    const std::string red = texture_xnb(0, 1, 1, "\xff\0\0\xff"s);
};

TEST_F(Xnb, AFolderComesBackWithItsNewFilesAndWithoutItsStrays) {
    XnbBuilder two;
    const std::string head =
        two.id("ListReader`1[[Microsoft.Xna.Framework.Graphics.Texture2D]]") + bytes_of(2);
    const std::string texture = two.id("Texture2DReader") + bytes_of(0, 1, 1, 1) + sized("rgba");
    GameFiles content{{"Tiles.xnb", two.file(head + texture + texture)},
                      {"Tiles.1.xnb", red},
                      {"Sounds/Beep.xnb", sound_xnb(1, 1, 8, "abcd", 4)}};
    write_all("Content", content);
    write("Content/readme.txt", "");
    ASSERT_EQ(run("urtext xnb unpack Content -o u").err, "");
    EXPECT_THAT(files_in("u"), ElementsAre(Key("Sounds/Beep.json"), Key("Sounds/Beep.wav"),
                                           Key("Tiles.1.json"), Key("Tiles.1.png"), Key("Tiles.json"),
                                           Key("Tiles.xnb.1.png"), Key("Tiles.xnb.png")));
    write_all("u", {{"manifest.json", "{}"},
                    {"__MACOSX/._Tiles.json", "\0\5"s},
                    {"New/Red.png", flat_png(1, {255, 0, 0, 255})}});
    const Outcome outcome = run("urtext xnb pack u -o p");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("manifest.json: this JSON is no unpacked asset"));
    EXPECT_TRUE(read("p/New/Red.xnb").ends_with(red.substr(red.size() - 26)));
    content["New/Red.xnb"] = read("p/New/Red.xnb");
    EXPECT_EQ(files_in("p"), content);
    EXPECT_EQ(run("urtext xnb pack u/Tiles.1.json u/Tiles.1.png -o q").out, "q/Tiles.1.xnb\n");
}

TEST_F(Xnb, EditsAndOriginalsAreReplacedOnlyOnRequest) {
    write("Content/Red.xnb", red);
    const std::string green = flat_png(1, {0, 255, 0, 255});
    ASSERT_EQ(run("urtext xnb unpack Content -o u").status, 0);
    write("u/Red.png", green);
    for (const std::string command : {"unpack Content -o u", "pack u -o Content"})
        EXPECT_THAT(run("urtext xnb " + command).err,
                    HasSubstr("not replaced: it has other content; --overwrite replaces it"));
    EXPECT_TRUE(read("u/Red.png") == green && read("Content/Red.xnb") == red);
    EXPECT_EQ(run("urtext xnb pack u -o Content --overwrite").status, 0);
    EXPECT_EQ(read("Content/Red.xnb"), texture_xnb(0, 1, 1, "\0\xff\0\xff"s));
}

TEST_F(Xnb, ThePictureOfABrokenJsonIsNotPackedAlone) {
    write_all("Content", {{"A.xnb", red}, {"B.xnb", red}});
    const Outcome outcome =
        run("urtext xnb unpack Content -o u >/dev/null && sed -i s/Color/Colour/ u/A.json && urtext xnb pack "
            "u -o p");
    EXPECT_EQ(std::pair(outcome.status, outcome.out), std::pair(3, "p/B.xnb\n"s));
    EXPECT_THAT(outcome.err, HasSubstr("u/A.json: line 16: content.format: found \"Colour\""));
}

TEST_F(Xnb, NoLinkBringsInAFileFromElsewhere) {
    write("secret", "KNIF secret");
    write("u/a.json", xnbcli_json("EffectReader", R"({"export": "a.cso"})"));
    ASSERT_EQ(run("ln -s ../secret u/a.cso").status, 0);
    for (const std::string source : {"u", "u/a.json"})
        EXPECT_THAT(run("urtext xnb pack " + source + " -o p").err,
                    HasSubstr("it leads through a symbolic link"));
    write("private.png", flat_png(1, {}));
    EXPECT_THAT(run("rm u/* && ln -s ../private.png u/a.png && urtext xnb pack u -o p").err,
                HasSubstr("it leads through a symbolic link"));
    EXPECT_FALSE(has("p/a.xnb"));
}

TEST_F(Xnb, MemoryFollowsTheLargestFileAndNotTheFolder) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "AddressSanitizer needs terabytes of addresses";
#endif
    for (int i = 0; i < 40; ++i)
        write("Content/" + std::to_string(i) + ".xnb",
              sound_xnb(1, 2, 16, std::string(4 << 20, 'a'), 2 << 20));
    const std::string capped = "prlimit --as=100000000 urtext xnb ";
    EXPECT_EQ(run(capped + "unpack Content -o u --jobs 1 && " + capped +
                  "pack u -o p --jobs 1 && diff -r Content p")
                  .status,
              0);
}

TEST_F(Xnb, NpmsXnbFindsOurEditsAndWeTakeItsFolders) {
    XnbBuilder texts;
    const std::string head =
        texts.id("DictionaryReader`2[[System.Int32, mscorlib],[System.String, mscorlib]]");
    texts.id("Int32Reader");
    write_all("Content", {{"Texts.xnb", texts.file(head + bytes_of(1, 2) + texts.text("two"))},
                          {"Tile.xnb", texture_xnb(6, 4, 4, std::string(16, '\0'))}});
    if (corpus()) write("Content/Font.xnb", read_text(*corpus() / "xna/lzx/FontCalibri14.xnb"));
    ASSERT_EQ(run("urtext xnb unpack Content -o u").err, "");
    edit_json("u/Texts.json", [](auto& content) { content["3"] = "drei, 三"; });
    write("u/Tile.png", flat_png(8, {255, 0, 255, 255}));
    if (corpus())
        edit_json("u/Font.json", [](auto& content) {
            content["kerning"][1]["y"] = 12.5, content["verticalLineSpacing"] = 99;
        });
    for (const std::string compression : {"none", "lz4"}) {
        ASSERT_EQ(run("rm -rf p n q && urtext xnb pack u -o p --compression " + compression).err, "");
        ASSERT_EQ(run_program(npm_unpack_command(path() / "p", path() / "n")).err, "");
        EXPECT_EQ(nlohmann::json::parse(read("n/Texts.json"))["content"],
                  R"({"2": "two", "3": "drei, 三"})"_json);
        EXPECT_THAT(value_of(decode_png(as_bytes(read("n/Tile.png")))).pixels,
                    AllOf(::testing::SizeIs(64), ::testing::Each(Rgba{255, 0, 255, 255})));
        ASSERT_EQ(run("urtext xnb pack n -o q --compression " + compression).err, "");
        for (const std::string name : {"Texts.xnb", "Tile.xnb"})
            EXPECT_EQ(read("q/" + name), read("p/" + name));
        if (!corpus()) continue;
        const nlohmann::json font = nlohmann::json::parse(read("n/Font.json"))["content"];
        EXPECT_TRUE(font["kerning"][1]["y"] == 12.5 && font["verticalLineSpacing"] == 99);
        EXPECT_THAT(run("urtext info q/Font.xnb").out, HasSubstr("line_spacing 99"));
    }
}

TEST_F(Xnb, WavesGetTheirCuesNamesAndCheckFindsWhatABankLacks) {
    write("Content/Audio/Sounds.xsb", sound_bank());
    EXPECT_THAT(run("urtext check Content/Audio/Sounds.xsb").out,
                HasSubstr("the game lacks the wave bank \"Bank\""));
    write("Content/Waves/Renamed.xwb", wave_bank(7));
    EXPECT_EQ(run("urtext check Content").status, 0);
    EXPECT_THAT(run("urtext export Content/Waves/Renamed.xwb -o out").out,
                AllOf(HasSubstr("Renamed.0-many.wav\nout/Renamed.1-one.wav"), HasSubstr("Renamed.6.wav")));
    write("Content/Waves/Renamed.xwb", wave_bank(5, 3));
    EXPECT_THAT(run("urtext check Content/Audio/Sounds.xsb").out,
                HasSubstr("the cue \"many\" plays wave 5 of the bank \"Bank\", which has only 5"));
    EXPECT_THAT(run("urtext export Content/Waves/Renamed.xwb -o wma").out, HasSubstr("Renamed.1-one.xwma"));
}

std::string payload_of(const Blob& file) {
    return std::string(value_of(xna::parse_container(file)).payload.text());
}

void expect_round_trip(const Target& target) {
    const xna::Unpacked unpacked = value_of(unpack_target(target, "a"));
    std::map<std::string, Blob> files{{"a.json", unpacked.json}};
    for (const auto& [name, content] : unpacked.files) files[name] = content;
    const Game folder = value_of(Game::from_sources({memory_source(files)}));
    EXPECT_TRUE(payload_of(value_of(pack_target(value_of(folder.open("a.json")))).file) ==
                payload_of(target.content))
        << target.name;
}

TEST(RealXnbs, OfTheCorpusHaveTheSamePayloadAfterUnpackingAndPacking) {
    if (!corpus()) GTEST_SKIP();
    GameOptions options;
    for (const char* schema : {"samples.schema", "aether.schema"})
        value_of(options.types.add_schema(read_text(source_folder() / "examples/xna" / schema)));
    const Game game = value_of(Game::mount(std::array{external().value_or(*corpus()) / "xna"}, options));
    const Listing files = game.files().list("*.xnb");
    EXPECT_EQ(files.size(), external() ? 76U : 61U);
    for (const FoundFile& file : files) expect_round_trip(value_of(game.open(file)));
}

std::filesystem::path wild_path(const TableRow& row) {
    return *external() / "wild/xna" / replaced(row.at("repo"), "/", "+") / row.at("path");
}

TEST(RealXnbs, OfPublicGamesExportAndComeBackUnlessTheirReaderIsHandWritten) {
    if (!corpus() || !external()) GTEST_SKIP() << "needs the corpus and the external tier";
    std::map<std::string, int> counts;
    for (const TableRow& row : read_table(*corpus() / "wild/xna.tsv")) {
        const Target target = value_of(Game().open_file(wild_path(row)));
        const auto exported = export_target(target);
        if (row.at("at_6b1dca4").starts_with("refused: own reader")) {
            EXPECT_THAT(error_of(exported), HasSubstr(row.at("kind").substr(0, row.at("kind").find(',')) +
                                                      " is a hand-written reader"));
            ++counts["hand-written"];
        } else if (!exported) {
            ++counts[row.at("kind")];
        } else {
            EXPECT_TRUE(exported->failures.empty()) << target.name;
            ++counts["exported"];
            if (target.content.text().starts_with("XNB")) expect_round_trip(target);
        }
    }
    EXPECT_EQ(counts, (std::map<std::string, int>{
                          {"exported", 1257}, {"hand-written", 439}, {"text named .xnb", 1}}));
}

TEST(RealXnbs, OldModelsLieWithinTheirStoredSpheres) {
    if (!corpus() || !external()) GTEST_SKIP() << "needs the corpus and the external tier";
    int count = 0;
    for (const TableRow& row : read_table(*corpus() / "wild/xna.tsv")) {
        if (!row.at("kind").starts_with("ModelReader, XNB version 4")) continue;
        const xna::Asset asset = value_of(xna::parse_content_file(exact_copy(read_text(wild_path(row)))));
        EXPECT_EQ(text_of(asset.warnings), "");
        for (const xna::Mesh& mesh : asset.root.get<xna::Model>()->meshes) {
            float farthest = 0;
            for (const xna::MeshPart& part : mesh.parts) {
                const std::vector<Vec4> positions = attribute_of(*part.vertices, xna::VertexUsage::position);
                for (std::int32_t i = 0; i < 3 * part.triangle_count; ++i) {
                    const Vec4& at = positions[(*part.indices)[part.start_index + i] + part.vertex_offset];
                    farthest = std::max(farthest, std::hypot(at[0] - mesh.sphere[0], at[1] - mesh.sphere[1],
                                                             at[2] - mesh.sphere[2]));
                }
            }
            EXPECT_NEAR(farthest / mesh.sphere[3], 0.9, 0.101) << row.at("path");
        }
        ++count;
    }
    EXPECT_EQ(count, 16);
}

TEST(RealXnbs, MonoGameEffectsHaveTheTechniquesAndParametersOfTheirDirect3dTwins) {
    if (!corpus() || !external()) GTEST_SKIP() << "needs the corpus and the external tier";
    std::map<std::string, std::filesystem::path> twins;
    std::vector<std::filesystem::path> effects;
    for (const TableRow& row : read_table(*corpus() / "wild/xna.tsv")) {
        if (row.at("repo") == "prime31/Nez" && row.at("kind") == "effect, no XNB")
            twins[wild_path(row).stem()] = wild_path(row);
        if (row.at("repo") == "prime31/Nez" && row.at("kind").starts_with("MGFX version 10"))
            effects.push_back(wild_path(row));
    }
    int compared = 0;
    for (const std::filesystem::path& path : effects) {
        if (!twins.contains(path.stem())) continue;
        const xna::MonoGameEffect ours = value_of(xna::parse_monogame_effect(exact_copy(read_text(path))));
        const xna::Effect twin = value_of(xna::parse_effect(exact_copy(read_text(twins.at(path.stem())))));
        EXPECT_TRUE(std::ranges::equal(ours.techniques, twin.techniques, {},
                                       &xna::MonoGameEffect::Technique::name, &xna::EffectTechnique::name))
            << path;
        for (const xna::EffectParameter& parameter : ours.parameters) {
            const auto same = std::ranges::find(twin.parameters, parameter.name, &xna::EffectParameter::name);
            if (same == twin.parameters.end() || parameter.numbers.empty()) continue;
            // The compiler drops the columns of a matrix that no shader reads.
            EXPECT_TRUE(parameter.elements == same->elements &&
                        (parameter.rows > 1 || parameter.numbers == same->numbers))
                << path << parameter.name;
            ++compared;
        }
    }
    EXPECT_GT(compared, 80);
}

TEST_F(Xnb, FfmpegDecodesXboxSoundsToTheLengthOfTheirWindowsTwins) {
    if (!external()) GTEST_SKIP() << "needs the external tier";
    const auto seconds_of = [&](const std::filesystem::path& asset, const std::string& extension) {
        const Outcome outcome = run("rm -rf out && urtext export '" + asset.string() +
                                    "' -o out >/dev/null && ffmpeg -v error -i out/*" + extension +
                                    " -ar 44100 -ac 1 -f s16le - | wc -c");
        EXPECT_EQ(outcome.err, "");
        return std::stod(outcome.out) / 88200;
    };
    const std::filesystem::path builds = *external() / "wild/xna/JustinLogic+Aero/bin";
    std::map<std::string, std::filesystem::path> twins;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(builds / "x86")) {
        if (entry.path().parent_path().filename() == "Sounds")
            twins.emplace(entry.path().filename(), entry.path());
    }
    int count = 0;
    for (const auto& entry :
         std::filesystem::directory_iterator(builds / "Xbox 360/Release/Content/Sounds")) {
        EXPECT_NEAR(seconds_of(entry.path(), ".xma"), seconds_of(twins.at(entry.path().filename()), ".wav"),
                    0.001)
            << entry;
        ++count;
    }
    EXPECT_EQ(count, 8);
}

TEST_F(Xnb, FfmpegDecodesOurAdpcm) {
    if (!external()) GTEST_SKIP() << "needs the external tier";
    ASSERT_EQ(run("ffmpeg -v error -f lavfi -i 'aevalsrc=sin(2000*t)/2|sin(900*t)/3:d=0.5' a.wav").err, "");
    const Sound wanted = value_of(parse_wav(exact_copy(read("a.wav"))));
    for (const std::string encoding : {"MS-ADPCM", "IMA-ADPCM"}) {
        write("a.json",
              xnbcli_json("SoundEffectReader", R"({"export": "a.wav", "encoding": ")" + encoding + "\"}"));
        const std::string file = run("urtext xnb pack a.json -o -").out;
        const std::size_t format = file.find("SoundEffectReader") + 23;
        const std::size_t samples = format + 4 + file.at(format);
        write("b.wav", "RIFF" + sized("WAVEfmt " + file.substr(format, samples - format) + "data" +
                                      file.substr(samples, file.size() - samples - 12)));
        const std::string decoded = run("ffmpeg -v error -i b.wav -f s16le -").out;
        ASSERT_GE(decoded.size(), wanted.samples.size());
        for (std::size_t high = 1; high < wanted.samples.size(); high += 2)
            ASSERT_NEAR(decoded[high], wanted.samples.text()[high], 2) << encoding << high;
    }
}

}  // namespace
}  // namespace urtext::testing
