// What each load setting does. The values are worked out from the rules of dhewm3 and openQ4.
#include "level/samples.hpp"
#include "level/settings_game.hpp"
#include "support/tga_builder.hpp"

namespace urtext::testing {
namespace {

using idtech4::Dialect;
using ::testing::Contains;
using ::testing::Key;
using ::testing::Not;

class LoadSettings : public ::testing::Test {
protected:
    LoadSettings() { game.files = game_for_settings(); }

    idtech4::Level loaded(Dialect dialect, const std::string& settings) {
        game.game_options.dialect = idtech4::rules_of(dialect).name;
        game.store();
        game.options.settings = settings_in(settings);
        idtech4::Level level = std::get<idtech4::Level>(value_of(game.load()).content);
        EXPECT_EQ(level.declarations.dialect(), dialect);
        return level;
    }

    /// Of an image of 512 by 256, in a material with this body.
    int width_in(Dialect dialect, const std::string& body, const std::string& settings) {
        game.files["materials/all.mtr"] = "big { " + body + " }";
        game.files["textures/a.tga"] = tga_header(2, 512, 256, 32) + std::string(4 * 512 * 256, 'x');
        const Texture image = *loaded(dialect, settings).images.at("textures/a.tga");
        EXPECT_EQ(image.width, 2 * image.height);
        return image.width;
    }

    SampleGame game{"idtech4", true};
};

TEST_F(LoadSettings, LimitAnImageByItsUse) {
    struct Row {
        std::string body, settings;
        int in_doom3, in_quake4;
    };
    const std::string all =
        "image_downSize=1 image_downSizeLimit=32 image_downSizeBump=1 image_downSizeSpecular=1";
    for (const auto& [body, settings, in_doom3, in_quake4] : std::vector<Row>{
             {"diffusemap textures/a", "image_downSizeLimit=32", 512, 512},
             {"diffusemap textures/a", "image_downSize=1", 256, 512},
             {"diffusemap textures/a", "image_downSize=1 image_downSizeLimit=0", 256, 512},
             {"diffusemap textures/a", "image_downSize=1 image_downSizeLimit=100", 64, 64},
             {"bumpmap textures/a", "image_downSize=1 image_downSizeLimit=32", 32, 32},
             {"bumpmap textures/a", all, 128, 256},
             {"bumpmap textures/a", all + " image_downSizeBumpLimit=0", 64, 512},
             {"specularmap textures/a", all, 64, 64},
             {"specularmap textures/a bumpmap textures/a", all, 128, 256},
             {"{ map textures/a nopicmip }", all, 512, 512},
             {"{ nopicmip blend specularmap map textures/a }", all, 64, 512},
             {"{ blend specularmap map textures/a highquality }", all, 32, 32},
             {"{ fragmentMap 1 textures/a }", all, 128, 256},
             {"lightFalloffImage textures/a", all, 512, 512},
             {"bumpmap heightmap(textures/a, 4)", all, 512, 512},
             {"diffusemap textures/a", "image_picmip=2", 128, 128},
             {"diffusemap textures/a", "image_picmip=9", 32, 32},
             {"diffusemap textures/a", "image_picmip=1 image_downSize=1 image_downSizeLimit=128", 64, 64},
             {"diffusemap textures/a", "image_picmip=2 image_picmipFilter=6", 512, 512},
             {"{ map textures/a }", "image_picmip=2", 512, 512}})
        EXPECT_THAT(
            (std::array{width_in(Dialect::doom3, body, settings), width_in(Dialect::quake4, body, settings)}),
            ElementsAre(in_doom3, in_quake4))
            << body << " with " << settings;
}

TEST_F(LoadSettings, ShrinkWithTheEnginesFilters) {
    const auto greys = [&](Dialect dialect, const std::vector<std::uint8_t>& row, const std::string& limit) {
        std::string& file = game.files["textures/big.tga"] =
            tga_header(2, static_cast<std::uint16_t>(row.size()), 1, 32);
        for (const std::uint8_t grey : row) file.append(4, static_cast<char>(grey));
        const idtech4::Level level = loaded(dialect, "image_downSize=1 image_downSizeLimit=" + limit);
        std::vector<int> found;
        for (const Rgba& pixel : value_of(decode_texture(*level.images.at("textures/big.tga"))).pixels)
            found.push_back(pixel[0]);
        return found;
    };
    // Each halving rounds down: 0 and 3 give 1, and 2 and 3 give 2.
    EXPECT_THAT(greys(Dialect::doom3, {0, 3, 2, 3}, "1"), ElementsAre(1));
    EXPECT_THAT(greys(Dialect::quake4, {0, 3, 2, 3}, "1"), ElementsAre(1));
    // Doom 3 first makes four of five, from the texels 0 0, 1 2, 2 3 and 4 4. openQ4 takes 0 1 and 3 4.
    EXPECT_THAT(greys(Dialect::doom3, {0, 20, 40, 80, 160}, "4"), ElementsAre(0, 30, 60, 160));
    EXPECT_THAT(greys(Dialect::doom3, {0, 20, 40, 80, 160}, "2"), ElementsAre(15, 110));
    EXPECT_THAT(greys(Dialect::quake4, {0, 20, 40, 80, 160}, "2"), ElementsAre(10, 120));
}

TEST_F(LoadSettings, ChooseBetweenAnImageAndItsPrecompressedCopy) {
    const auto file_of = [&](Dialect dialect, const std::string& value) -> std::string {
        const idtech4::Level level =
            loaded(dialect, value.empty() ? "" : "image_usePrecompressedTextures=" + value);
        const idtech4::Need& need =
            *std::ranges::find(level.needs, "textures/packed.tga", &idtech4::Need::name);
        EXPECT_EQ(
            std::ranges::count_if(
                level.images, [](const auto& one) { return one.first.find("packed") != std::string::npos; }),
            need.file ? 1 : 0);
        return need.file ? need.file->name : "";
    };
    for (const Dialect dialect : {Dialect::doom3, Dialect::quake4}) {
        EXPECT_EQ(file_of(dialect, ""), "dds/textures/packed.dds");
        for (const char* value : {"0", "2", "fallback"})
            EXPECT_EQ(file_of(dialect, value), "textures/packed.tga");
    }
    const auto small =
        loaded(Dialect::doom3, "image_downSize=1 image_downSizeLimit=2").images.at("dds/textures/packed.dds");
    EXPECT_TRUE(small->width == 2 && small->level_count == 2 && small->levels.size() == 2);

    game.files["dds/textures/packed.dds"] = "broken";
    EXPECT_EQ(file_of(Dialect::doom3, "1"), "textures/packed.tga");
    game.files["dds/textures/packed.dds"] = game.files["textures/packed.dds"] = dxt1_file(8);
    game.files.erase("textures/packed.tga");
    EXPECT_EQ(file_of(Dialect::doom3, "0"), "");
    EXPECT_EQ(file_of(Dialect::doom3, "2"), "");
    EXPECT_EQ(file_of(Dialect::doom3, "fallback"), "dds/textures/packed.dds");
    EXPECT_EQ(file_of(Dialect::quake4, "0"), "textures/packed.dds");
}

TEST_F(LoadSettings, MergeAndWeldModels) {
    const auto counts = [&](const std::string& settings) {
        const idtech4::Geometry seams =
            loaded(Dialect::doom3, settings).static_models.at("models/seams.ase")->geometry;
        return std::array{seams.surfaces.size(), seams.vertices.size()};
    };
    EXPECT_THAT(counts(""), ElementsAre(1, 12));
    EXPECT_THAT(counts("r_mergeModelSurfaces=0"), ElementsAre(2, 12));
    for (const char* setting : {"r_slopVertex=0.25", "r_slopTexCoord=0.25", "r_slopNormal=0.21"})
        EXPECT_THAT(counts(setting), ElementsAre(1, 10)) << setting;
    EXPECT_THAT(counts("r_slopVertex=0.24 r_slopTexCoord=0 r_slopNormal=0.19"), ElementsAre(1, 12));
    EXPECT_THAT(counts("r_slopVertex=-1"), ElementsAre(1, 12));
    // No dot product exceeds 1, so no corner is shared.
    EXPECT_THAT(counts("r_slopNormal=0"), ElementsAre(1, 24));
}

TEST_F(LoadSettings, ChooseCompiledText) {
    EXPECT_THAT(loaded(Dialect::quake4, "").animations, Contains(Key("models/still.md5animc")));
    EXPECT_THAT(loaded(Dialect::quake4, "com_binaryRead=0").animations,
                Contains(Key("models/still.md5anim")));
    EXPECT_THAT(loaded(Dialect::doom3, "").animations, Not(Contains(Key("models/still.md5animc"))));
}

TEST_F(LoadSettings, ChooseTheVoicesOfALanguage) {
    const auto voices = [&](Dialect dialect, const std::string& settings) {
        std::vector<std::string> names;
        for (const auto& [name, sound] : loaded(dialect, settings).sounds) {
            if (name.starts_with("sound/vo")) names.push_back(name.substr(6));
        }
        return names;
    };
    game.files["sound/vo_english/hello.ogg"] = "";
    EXPECT_THAT(voices(Dialect::doom3, ""), ElementsAre("vo/hello.wav", "vo/well.wav"));
    EXPECT_THAT(voices(Dialect::doom3, "sys_lang=German"), ElementsAre("vo/german/hello.wav", "vo/well.wav"));
    EXPECT_THAT(voices(Dialect::doom3, "sys_lang=french"), ElementsAre("vo/hello.wav", "vo/well.wav"));
    EXPECT_THAT(voices(Dialect::quake4, ""), ElementsAre("vo/well.wav", "vo_english/hello.ogg"));
    EXPECT_THAT(voices(Dialect::quake4, "sys_lang=german"),
                ElementsAre("vo/german/hello.wav", "vo/german/well.wav"));
}

TEST_F(LoadSettings, OfTheWrongKindAreRefused) {
    for (const char* wrong : {"image_picmip=1.5", "r_slopVertex=nan", "image_usePrecompressedTextures=3"}) {
        game.options.settings = settings_in(wrong);
        EXPECT_EQ(game.load().error().code, ErrorCode::invalid_argument) << wrong;
    }
}

}  // namespace
}  // namespace urtext::testing
