// The files of tests/data/cases/xna.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/desk.hpp"
#include "support/results.hpp"
#include "urtext/image/image.hpp"

namespace urtext::testing {
namespace {

using ::testing::Each;
using ::testing::HasSubstr;

class XnaCases : public ::testing::Test, protected Desk {
protected:
    void SetUp() override { copy(own_data("cases/xna"), path()); }

    /// Gives its warnings.
    std::string export_case(const std::string& stem) const {
        const Outcome outcome = run("urtext export " + stem + ".xnb -o out/");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome.err;
    }

    std::vector<Rgba> pixels_of_case(const std::string& stem) const {
        EXPECT_EQ(export_case(stem), "");
        const Image image = value_of(decode_png(as_bytes(read("out/" + stem + ".png"))));
        return {image.pixels.begin(), image.pixels.end()};
    }

    nlohmann::json root_of_case(const std::string& stem) const {
        EXPECT_EQ(export_case(stem), "");
        return nlohmann::json::parse(read("out/" + stem + ".json"))["root"];
    }

    nlohmann::json scene_of_case(const std::string& stem) const {
        const std::string glb = read("out/" + stem + ".glb");
        std::uint32_t size = 0;
        std::memcpy(&size, &glb.at(12), sizeof size);
        return nlohmann::json::parse(glb.substr(20, size));
    }

    const std::vector<Rgba> four_colours{
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {10, 20, 30, 0}};
};

TEST_F(XnaCases, AnEmptyPreshaderIsNone) {
    nlohmann::json effect = root_of_case("empty_preshader");
    nlohmann::json& bytes = effect["techniques"][0]["passes"][0]["states"][0]["shader"]["bytes"];
    bytes = bytes.get<int>() - 8;
    EXPECT_EQ(effect, root_of_case("empty_preshader.control"));
    EXPECT_EQ(read("out/empty_preshader.fxb").size(), read("out/empty_preshader.control.fxb").size() + 8);
}

TEST_F(XnaCases, ASongNeedsItsFile) {
    const Outcome outcome = run("urtext check song_without_its_file.xnb --json");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, AllOf(HasSubstr(R"("kind":"missing")"), HasSubstr(R"("name":"absent.wma")")));
    for (const std::string name : {"absent.wma", "absent.ogg"}) {
        const Outcome found =
            run("rm -f absent.* && touch " + name + " && urtext check song_without_its_file.xnb");
        EXPECT_EQ(found.status, 0) << found.out;
    }
}

TEST_F(XnaCases, AModelOfXna31HasItsRedTriangle) {
    EXPECT_EQ(export_case("model_xna31"), "");
    const nlohmann::json scene = scene_of_case("model_xna31");
    EXPECT_EQ(scene["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"], nlohmann::json({1, 0, 0, 1}));
    EXPECT_EQ(scene["accessors"][scene["meshes"][0]["primitives"][0]["indices"].get<int>()]["count"], 3);
}

TEST_F(XnaCases, AModelGoesWithoutATagOfItsGamesOwn) {
    EXPECT_THAT(export_case("model_with_own_tag"),
                HasSubstr("the model's tag is left out: the file does not say how the type Own.Tag"));
    EXPECT_EQ(export_case("model_with_own_tag.control"), "");
    EXPECT_EQ(scene_of_case("model_with_own_tag")["accessors"],
              scene_of_case("model_with_own_tag.control")["accessors"]);
    EXPECT_EQ(run("urtext check --game . model_with_own_tag --pack out/a.zip").status, 3)
        << "the tag may name other assets";
}

TEST_F(XnaCases, AMonoGameEffectHasItsBytesAndItsTechniques) {
    const nlohmann::json technique = root_of_case("mgfx_effect")["techniques"][0];
    EXPECT_TRUE(technique["name"] == "Own" && technique["passes"][0]["name"] == "P0") << technique;
    EXPECT_EQ(read("out/mgfx_effect.mgfxo"), read("mgfx_effect.xnb").substr(66));
}

TEST_F(XnaCases, LibrariesFilesComeOutAsTheyAre) {
    EXPECT_EQ(export_case("tide_map") + export_case("bmfont"), "");
    EXPECT_EQ(read("out/tide_map.tbin"), read("tide_map.right.tbin"));
    EXPECT_EQ(read("out/bmfont.xml"), read("bmfont.xnb").substr(107));
}

TEST_F(XnaCases, TerrariasFontNeedsNoSchema) {
    EXPECT_EQ(root_of_case("terraria_font")["Pages"][0]["Characters"], nlohmann::json({'A'}));
    EXPECT_EQ(pixels_of_case("terraria_font"), four_colours);
}

TEST_F(XnaCases, AReflectiveTypeComesFromTheGamesAssembly) {
    write("Own.cs", "namespace Own { public class Item { public string Name; public int Price; } }");
    const Outcome outcome =
        run("mkdir -p g/Content && mv reflective.xnb g/Content && mcs -t:library Own.cs -out:g/Own.dll && "
            "urtext export --game g/Content reflective -o a.json");
    ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    EXPECT_EQ(nlohmann::json::parse(read("a.json"))["root"],
              R"({"k": {"$type": "Own.Item", "Name": "name", "Price": 7}})"_json);
}

TEST_F(XnaCases, PhonesTexturesAreDecoded) {
    EXPECT_THAT(pixels_of_case("etc1_texture"), AllOf(::testing::SizeIs(16), Each(Rgba{206, 70, 36, 255})));
    EXPECT_THAT(pixels_of_case("pvrtc_as_dxt5"), AllOf(::testing::SizeIs(64), Each(Rgba{255, 0, 0, 255})));
}

TEST_F(XnaCases, AGzippedFileIsNamed) {
    for (const std::string verb : {"export", "xnb unpack"})
        EXPECT_THAT(run("urtext " + verb + " gzipped.xnb -o out/").err, HasSubstr("unpack it with gunzip"));
}

TEST_F(XnaCases, ATextureOfXna1IsRead) {
    EXPECT_EQ(pixels_of_case("version1_texture"), four_colours);
}

TEST_F(XnaCases, AnExportedDictionaryIsPacked) {
    ASSERT_EQ(run("urtext xnb pack edited_dictionary.json -o dictionary.xnb").err, "");
    EXPECT_EQ(root_of_case("dictionary"), nlohmann::json::parse(read("edited_dictionary.json"))["root"]);
    EXPECT_THAT(read("dictionary.xnb"),
                HasSubstr("DictionaryReader`2[[System.Int32, mscorlib, Version=4.0.0.0"));
}

TEST_F(XnaCases, ArraysOfTwoDimensionsAndEnumsOfOneByteAreRead) {
    EXPECT_EQ(root_of_case("xna-multiarray"), R"({"lengths": [2, 2], "elements": [1, 2, 3, 4]})"_json);
    EXPECT_EQ(root_of_case("xna-byte-enum"), nlohmann::json({1, 2, 3}));
}

}  // namespace
}  // namespace urtext::testing
