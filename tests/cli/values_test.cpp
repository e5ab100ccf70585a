// Values survive exports, reports and pictures, in memory that follows the input.
#include <cmath>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "support/bsp_builder.hpp"
#include "support/folders.hpp"
#include "support/process.hpp"
#include "support/results.hpp"
#include "support/xnb_builder.hpp"
#include "support/zip_builder.hpp"
#include "urtext/formats/export.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Values : public ::testing::Test {
protected:
    static std::string sample(const std::string& name) { return read_text(own_data("cases/values/" + name)); }

    static Rgba first_pixel(std::string_view png) { return value_of(decode_png(as_bytes(png))).pixels[0]; }

    /// The one file of that kind, by the library's defaults.
    static std::string exported(const std::filesystem::path& path, const ExportOptions& options = {}) {
        const Target target{path, exact_copy(read_text(path))};
        return std::string(value_of(export_target(target, options)).files.at(0).content.text());
    }

    /// An archive with the map "m", which has that image on a triangle.
    std::string game_with(const std::string& extension, const std::string& image) const {
        BspBuilder map;
        map.add_triangle("textures/wall");
        map.bsp.surfaces[0].vectors[2] = {0, 0, 1};
        map.bsp.models[0].surfaces = {0, 1};
        for (quake3::Bsp::Leaf& leaf : map.bsp.leafs) leaf.maxs = {64, 64, 0};
        for (quake3::Bsp::Vertex& vertex : map.bsp.vertices) vertex.rgba = {255, 255, 255, 255};
        return folder.write("game.pk3",
                            build_zip({{"maps/m.bsp", map.file()}, {"textures/wall" + extension, image}}));
    }

    ScratchFolder folder;
    std::string out = folder / "out";
};

TEST_F(Values, InfinitiesAndNanStayApartInJson) {
    const std::string floats =
        folder.write("a.xnb", array_xnb("Single", 4, bytes_of(1.5f, INFINITY, -INFINITY, NAN)));
    EXPECT_THAT(exported(floats), HasSubstr(R"([1.5,"Infinity","-Infinity","NaN"])"));
    EXPECT_THAT(run_urtext({"report", "--json", floats}).out,
                HasSubstr(R"([1.5,"Infinity","-Infinity","NaN"])"));
    EXPECT_THAT(exported(folder.write("b.xnb", array_xnb("Double", 2, bytes_of(-HUGE_VAL, 1e-320)))),
                HasSubstr(R"(["-Infinity",1e-320])"));
    EXPECT_THAT(run_urtext({"factorio", "eval", "--seed", "1", "--json", "--", "-inf"}, "1 2\n").out,
                HasSubstr(R"("value":"-Infinity")"));
}

TEST_F(Values, DoublesThatRoundToOneFloatDiffer) {
    const auto report = [&](double number) {
        return run_urtext({"report", folder.write("a.xnb", array_xnb("Double", 1, bytes_of(number)))}).out;
    };
    for (const auto& [a, b] : {std::pair(1234567.01, 1234567.05), {0.1, static_cast<double>(0.1f)}}) {
        const std::string first = folder.write("a.txt", report(a));
        EXPECT_EQ(run_urtext({"compare", first, "-"}, report(b)).status, 1);
        EXPECT_EQ(run_urtext({"compare", first, "-"}, replaced(report(a), " precision=double", "")).status,
                  0);
    }
}

TEST_F(Values, AFloatTextureIsAnExrUnlessAPngIsNamed) {
    const std::string hdr = folder.write("hdr.xnb", texture_xnb(15, 1, 1, bytes_of(4.f, 2.f, -1.f, 1.f)));
    const Outcome whole = run_urtext({"export", hdr, "-o", out});
    EXPECT_EQ(whole.out + whole.err, out + "/hdr.exr\n");
    // Its channels are in the order of the alphabet.
    EXPECT_TRUE(read_text(out + "/hdr.exr").ends_with(bytes_of(1.f, -1.f, 2.f, 4.f)));
    EXPECT_EQ(run_urtext({"export", hdr, "-o", out + ".exr"}).out, out + ".exr\n");
    EXPECT_THAT(run_urtext({"export", hdr, "-o", out + ".png"}).err, HasSubstr("rounded to 8 bits"));
    EXPECT_EQ(first_pixel(read_text(out + ".png")), (Rgba{255, 255, 0, 255}));
}

TEST_F(Values, OnlyXna4IsTakenForPremultiplied) {
    const std::string grey = "\x80\x80\x80\x80";
    const auto file = folder.write("half-white.xnb", texture_xnb(0, 1, 1, grey));
    EXPECT_EQ(first_pixel(exported(file)), (Rgba{255, 255, 255, 128}));
    EXPECT_EQ(first_pixel(exported(file, {.unpremultiply = false})), (Rgba{128, 128, 128, 128}));
    const std::string of_xna_3 = with_value_at(texture_xnb(1, 1, 1, grey), 4, '\4');
    EXPECT_EQ(first_pixel(exported(folder.write("old.xnb", of_xna_3))), (Rgba{128, 128, 128, 128}));
    const std::string dds =
        with_value_at(sample("no-alpha-flag.dds"), 80, 0x41).substr(0, 128) + std::string(64, '\x80');
    EXPECT_EQ(first_pixel(exported(folder.write("a.dds", dds))), (Rgba{128, 128, 128, 128}));
}

TEST_F(Values, AModelsTextureHasStraightAlphaToo) {
    XnbBuilder builder;
    const std::string material =
        builder.id("BasicEffectReader") + counted("skin") + bytes_of(std::array<float, 11>{}, false);
    const auto model = folder.write("model.xnb", model_xnb(builder, {.material = material}));
    folder.write("skin.xnb", texture_xnb(0, 1, 1, "\x10\x20\x30\x80"));
    for (const bool divides : {true, false}) {
        const std::string glb = exported(model, {.extension = ".glb", .unpremultiply = divides});
        EXPECT_EQ(first_pixel(glb.substr(glb.find("\x89PNG"))),
                  divides ? (Rgba{32, 64, 96, 128}) : (Rgba{16, 32, 48, 128}));
    }
}

TEST_F(Values, DdsFlagsDecideWhatMasksMean) {
    EXPECT_EQ(first_pixel(exported(own_data("cases/values/no-alpha-flag.dds"))), (Rgba{200, 40, 40, 255}));
    EXPECT_EQ(first_pixel(exported(own_data("cases/values/grey-three-masks.dds"))),
              (Rgba{128, 128, 128, 255}));
    folder.write("base/dds/black.dds", sample("black.dds"));
    run_urtext(
        {"export", "--engine", "idtech4", "--game", folder / "base", "dds/black.dds", "-o", out + ".png"});
    EXPECT_EQ(first_pixel(read_text(out + ".png")), (Rgba{0, 0, 0, 255}));
}

TEST_F(Values, AFloatSoundHasAFactChunk) {
    XnbBuilder builder;
    const std::string format =
        sized(bytes_of(std::int16_t{3}, std::int16_t{1}, 8000, 32000, 4 | 32 << 16, std::int16_t{0}));
    const std::string sound =
        builder.id("SoundEffectReader") + format + sized(bytes_of(0.5f)) + bytes_of(0, 0, 1);
    EXPECT_THAT(exported(folder.write("a.xnb", builder.file(sound))),
                HasSubstr("fmt " + format + "fact" + bytes_of(4, 1)));
}

TEST_F(Values, AJpegIsJudgedAsLibjpegJudgesIt) {
    // Its second start of an image is an error, and comes after the warning for its stray bytes.
    const std::string starts_twice = replaced(sample("stray.jpg"), "\xff\xd9", "\xff\xd8");
    for (const auto& [jpeg, finding] : std::vector<std::pair<std::string, std::string>>{
             {sample("cut-progressive.jpg"), "error.*Bogus Huffman table definition"},
             {sample("cmyk-stray.jpg"), "error.*Unsupported color conversion request"},
             {starts_twice, "error.*two SOI markers"},
             {sample("cut-baseline.jpg"), "warning.*Premature end of JPEG file"},
             {sample("stray.jpg"), "warning.*extraneous bytes"}}) {
        const Outcome checked = run_urtext({"check", game_with(".jpg", jpeg)});
        EXPECT_EQ(checked.status, 1);
        EXPECT_THAT(checked.out, ::testing::ContainsRegex(finding));
    }
    const Outcome info = run_urtext({"info", own_data("cases/values/cut-baseline.jpg")});
    EXPECT_EQ(info.status, 0);
    EXPECT_THAT(info.err, HasSubstr("Premature end of JPEG file"));
}

TEST_F(Values, AJpegGoesIntoAGlbOnlyInAFormThatGltfAllows) {
    const auto glb_with = [&](const std::string& jpeg) {
        EXPECT_EQ(run_urtext({"export", "--game", game_with(".jpg", jpeg), "m", "-o", out + ".glb"}).status,
                  0);
        return read_text(out + ".glb");
    };
    const std::string stray = sample("stray.jpg");
    const std::string sound = stray.substr(0, 20) + stray.substr(22);
    EXPECT_THAT(glb_with(sound), HasSubstr(sound));
    const std::string exif_after_jfif = stray.substr(0, 20) + sample("exif.jpg").substr(2);
    for (const std::string& jpeg : {sample("exif.jpg"), exif_after_jfif}) {
        const std::string glb = glb_with(jpeg);
        EXPECT_THAT(glb, Not(HasSubstr("Exif")));
        const std::string embedded = glb.substr(glb.find("\xff\xd8\xff\xe0"));
        EXPECT_EQ(embedded.substr(6, 4), "JFIF");
        EXPECT_TRUE(std::ranges::equal(value_of(decode_jpeg(as_bytes(embedded))).pixels,
                                       value_of(decode_jpeg(as_bytes(jpeg))).pixels));
    }
    for (const std::string& jpeg : {stray, sample("arithmetic.jpg"), sample("cut-baseline.jpg")}) {
        const std::string glb = glb_with(jpeg);
        EXPECT_THAT(glb, Not(HasSubstr("image/jpeg")));
        EXPECT_EQ(first_pixel(glb.substr(glb.find("\x89PNG"))),
                  value_of(decode_jpeg(as_bytes(jpeg))).pixels[0]);
    }
}

#ifdef URTEXT_OPENGL
TEST_F(Values, ATextureTooLargeForTheDriverIsReduced) {
    const auto picture_with = [&](std::int32_t width, std::int32_t height) {
        const Image red{width, height, std::vector(std::size_t{1} * width * height, Rgba{200, 0, 0, 255})};
        const std::string game = game_with(".png", std::string(value_of(encode_png(red)).text()));
        const Outcome drawn = run_urtext({"render", "--game", game, "m", "--size", "32x32", "--eye",
                                          "16,8,64", "--at", "16,16,0", "-o", out + ".png"});
        EXPECT_EQ(drawn.err, "");
        EXPECT_THAT(drawn.out, HasSubstr("triangles"));
        return read_text(out + ".png");
    };
    const std::string expected = picture_with(1, 1);
    EXPECT_EQ(value_of(decode_png(as_bytes(expected))).pixels[16 * 32 + 16], (Rgba{200, 0, 0, 255}));
    EXPECT_EQ(picture_with(32768, 1), expected);
    EXPECT_EQ(picture_with(2, 65536), expected);
}

TEST_F(Values, FilteringIsExactByDefault) {
    if (!corpus()) GTEST_SKIP();
    const std::string tank = *corpus() / "xna/reach/tank.xnb";
    run_urtext({"render", tank, "--size", "160x90", "-o", folder / "a.png"});
    run_urtext({"render", tank, "--size", "160x90", "--exact-filtering", "-o", folder / "b.png"});
    EXPECT_EQ(run_urtext({"compare", folder / "a.png", folder / "b.png"}).status, 0);
}
#endif

class CappedValues : public Values {
protected:
    void SetUp() override {
        if (capped(100, {"--version"}).status != 0) GTEST_SKIP() << "a sanitizer needs all the address space";
    }

    static Outcome capped(int megabytes, std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(),
                         {"prlimit", fmt::format("--as={}000000", megabytes), "--cpu=30", command_path()});
        return run_program(arguments);
    }

    Outcome export_map(int megabytes, const BspBuilder& map) const {
        return capped(megabytes,
                      {"export", "--jobs", "1", folder.write("m.bsp", map.file()), "-o", out + ".glb"});
    }

    static std::string repeated(const std::string& part, std::size_t count) {
        std::string text;
        while (count-- > 0) text += part;
        return text;
    }
};

TEST_F(CappedValues, LargeArraysTakeAFewTimesTheirSize) {
    constexpr std::size_t bytes = 2'000'000;
    const std::string file = folder.write("bytes.xnb", array_xnb("Byte", bytes, std::string(bytes, '\7')));
    EXPECT_EQ(capped(60, {"export", "--jobs", "1", file, "-o", out}).status, 0);
    EXPECT_TRUE(read_text(out + "/bytes.json") == "{\n \"root\": [7" + repeated(",7", bytes - 1) + "]\n}\n");
    EXPECT_TRUE(
        capped(60, {"report", "--jobs", "1", file}).out.ends_with("=7" + repeated(",7", bytes - 1) + '\n'));

    constexpr std::size_t words = 200'000;
    folder.write("bytes.xnb",
                 array_xnb("String", words, repeated('\2' + counted("a word or two, or more"), words)));
    EXPECT_EQ(capped(80, {"export", "--jobs", "1", file, "-o", out + ".json"}).status, 0);
    EXPECT_EQ(nlohmann::json::parse(read_text(out + ".json"))["root"].size(), words);
}

TEST_F(CappedValues, ManyEntitiesGiveTheWholeFileOrAnError) {
    BspBuilder map = sample_map();
    map.bsp.entity_text = repeated("{ classname light origin \"1 2 3\" } ", 30'000);
    ASSERT_EQ(export_map(100, map).status, 0);
    const std::string whole = read_text(out + ".glb");
    EXPECT_NE(whole.find("light.29999"), std::string::npos);
    for (const int megabytes : {32, 40, 48}) {
        std::filesystem::remove(out + ".glb");
        const Outcome outcome = export_map(megabytes, map);
        EXPECT_TRUE(outcome.status == 0 ? read_text(out + ".glb") == whole
                                        : outcome.status == 3 && outcome.err.ends_with("out of memory\n"))
            << megabytes << outcome.err;
    }
}

// Searching the earlier keys for each would take longer than the cap allows.
TEST_F(CappedValues, AnEntitysKeysTakeLinearTime) {
    BspBuilder map = sample_map();
    map.bsp.entity_text = "{ classname worldspawn ";
    for (int i = 0; i < 200'000; ++i) map.bsp.entity_text += fmt::format("k{:06} v ", i);
    map.bsp.entity_text += '}';
    EXPECT_EQ(export_map(200, map).status, 0);
    EXPECT_NE(read_text(out + ".glb").find(R"("k199999":"v")"), std::string::npos);
}

TEST_F(CappedValues, TooManyVerticesAreRefusedBeforeTheyAreMade) {
    BspBuilder map;
    map.add_triangle("textures/wall");
    map.bsp.vertices.resize(4096);
    map.bsp.surfaces[0].vertices.count = 4096;
    map.bsp.surfaces.resize(4096, map.bsp.surfaces[0]);
    EXPECT_THAT(export_map(100, map).err, HasSubstr("vertices to show: more than 16777216"));

    map.bsp.surfaces.resize(32);
    map.bsp.models[0].surfaces = {0, 32};
    map.bsp.models.resize(200, map.bsp.models[0]);
    EXPECT_THAT(export_map(100, map).err, HasSubstr("vertices to show: more than 16777216"));
}

#ifdef URTEXT_OPENGL
TEST_F(CappedValues, ADriverWithoutMemoryIsNotCalledMissing) {
    const std::string map = folder.write("m.bsp", sample_map().file());
    for (const int megabytes : {100, 250, 270, 350}) {
        const Outcome outcome = capped(megabytes, {"render", map, "--size", "2048x2048", "-o", out + ".ppm"});
        EXPECT_EQ(outcome.status, 3);
        EXPECT_THAT(outcome.err, HasSubstr("out of memory"));
    }
}
#endif

}  // namespace
}  // namespace urtext::testing
