#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/results.hpp"
#include "urtext/quake3/material.hpp"

namespace urtext::testing {
namespace {

using quake3::Material;
using quake3::Stage;

// A semicolon stands for a line break.
Result<Material> material_of(std::string text) {
    std::ranges::replace(text, ';', '\n');
    return quake3::parse_material("it", "{\n" + text + "\n}");
}

Stage stage_of(const std::string& text) {
    return value_of(material_of("{;map a;" + text + ";}")).stages.at(0);
}

TEST(Materials, BlendingSetsTheDefaults) {
    using enum BlendFactor;
    using enum Stage::Generator;
    const std::vector<std::tuple<std::string, BlendFactor, BlendFactor, bool, Stage::Generator>> cases{
        {"", one, zero, true, identity_lighting},
        {"blendFunc ADD", one, one, false, identity_lighting},
        {"blendfunc filter", destination_color, zero, false, identity},
        {"depthWrite;blendfunc blend", source_alpha, one_minus_source_alpha, true, identity_lighting},
        {"blendfunc GL_ONE GL_ZERO", one, zero, true, identity_lighting},
        {"blendfunc GL_SRC_COLOR GL_DST_COLOR", one, one, false, identity_lighting},
        {"blendfunc gl_zero gl_src_color;rgbGen entity", zero, source_color, false, entity}};
    for (const auto& [text, source, destination, writes_depth, color] : cases) {
        const Stage stage = stage_of(text);
        EXPECT_EQ(std::tie(stage.source_factor, stage.destination_factor, stage.writes_depth, stage.color),
                  std::tie(source, destination, writes_depth, color))
            << text;
    }
}

TEST(Materials, StagesKeepTheirArguments) {
    EXPECT_EQ(stage_of("rgbGen vertex").alpha, Stage::Generator::vertex);
    EXPECT_EQ(stage_of("map $lightmap").coordinates, Stage::Coordinates::lightmap);
    EXPECT_EQ(stage_of("rgbGen const ( 1 .5 0 );alphaGen const 0.25").constant,
              (std::array{1.f, .5f, 0.f, .25f}));
    EXPECT_EQ(stage_of("tcGen vector ( 1 2 3 ) ( 4 5 6 )").vectors[1], (Vec3{4, 5, 6}));
    EXPECT_EQ(stage_of("animMap 5 a b c d e f g h i j").images.size(), 8U);
    EXPECT_EQ(stage_of("alphaFunc GE128 // why").alpha_test, Stage::AlphaTest::from_128);
    const quake3::Wave wave = stage_of("rgbGen wave Triangle 1 2 3 4").color_wave;
    EXPECT_TRUE(wave.shape == quake3::Wave::Shape::triangle && wave.base == 1 && wave.frequency == 4);

    const auto modifiers =
        stage_of("tcMod scroll 1;tcMod scale 2 3 spare;tcMod turb 0 .5 0 9;tcMod stretch square 1 2 3 4")
            .modifiers;
    ASSERT_EQ(modifiers.size(), 3U);
    EXPECT_TRUE(modifiers[0].numbers[1] == 3 && modifiers[1].wave.frequency == 9 &&
                modifiers[2].wave.phase == 3);
}

TEST(Materials, TheSortIsWorkedOut) {
    const std::vector<std::pair<std::string, float>> cases{{"{ map a;}", 3},
                                                           {"polygonOffset { map a;}", 4},
                                                           {"{ map a;blendfunc add;}", 9},
                                                           {"{ map a;blendfunc add;depthWrite }", 5},
                                                           {"sort additive { map a;}", 10},
                                                           {"sort 6.5 { map a;}", 6.5f},
                                                           {"portal { map a;}", 1},
                                                           {"skyParms - - -", 2},
                                                           {"surfaceparm fog", 7}};
    for (const auto& [text, sort] : cases) EXPECT_EQ(value_of(material_of(text)).sort, sort) << text;
}

TEST(Materials, ASunWithANumberTooFewTakesTheNextLineWithIt) {
    EXPECT_EQ(value_of(material_of("q3map_sun 1 2 3 4 5;cull none;surfaceparm fog")).drawn_sides,
              Material::Sides::front);
}

TEST(Materials, SettingsOfTheWhole) {
    const Material material = value_of(
        material_of("qer_editorimage { x;q3map_sun 1 2 3 4 5 6;tessSize 64;cull disable;skyparms env/a 0 "
                    "-;deformVertexes wave 100 sin 0 3 0 .7"));
    EXPECT_EQ(material.drawn_sides, Material::Sides::both);
    EXPECT_TRUE(material.sky->outer_box[1] == "env/a_bk.tga" && material.sky->inner_box[0].empty() &&
                material.sky->cloud_height == 512);
    EXPECT_TRUE(material.deformations.at(0).numbers[0] == 100 &&
                material.deformations[0].wave.amplitude == 3);
}

// OpenArena's textures/cosmo_floor/sand01 has such lines, and ioquake3's pictures show them.
TEST(Materials, ALoneCarriageReturnEndsALine) {
    const Material material =
        value_of(material_of("q3map_nonplanar\rcull none;{;map a;tcMod scale 7 7\ralphaGen vertex;}"));
    EXPECT_EQ(material.drawn_sides, Material::Sides::both);
    EXPECT_EQ(material.stages.at(0).alpha, Stage::Generator::vertex);
}

TEST(Materials, FailWhereTheEngineDrawsItsPlaceholder) {
    std::string nine_stages;
    for (int i = 0; i < 9; ++i) nine_stages += "{ map a };";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"shiny", "line 2: unknown keyword \"shiny\""},
        {"{;map a;cull none;}", "line 4: unknown keyword \"cull\" in a stage"},
        {"{;map;a;}", "map lacks its argument"},
        {"surfaceparm nodraw", "there is no stage"},
        {nine_stages, "more than 8 stages"},
        {"{;map a;tcMod;tcMod;tcMod;tcMod;tcMod;}", "more than 4 tcMod"},
        {"fogparms (1 1 1) 9", "in brackets"}};
    for (const auto& [text, message] : cases)
        EXPECT_THAT(error_of(material_of(text)), ::testing::HasSubstr(message));
}

}  // namespace
}  // namespace urtext::testing
