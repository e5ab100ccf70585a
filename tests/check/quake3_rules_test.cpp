// Further samples of each of Quake 3's rules. tests/verdicts compares them with the engine itself.
#include "check/support.hpp"
#include "support/process.hpp"
#include "support/zip_builder.hpp"

namespace urtext::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;

GameFiles with_material(const std::string& text, const std::string& name = "textures/t/a") {
    return room_with({{"scripts/t.shader", fmt::format("{}\n{{\n{}\n}}\n", name, text)}});
}

GameFiles with_stage(const std::string& text, const std::string& name = "textures/t/a") {
    return with_material("{\nmap textures/t/a.tga\n" + text + "\n}", name);
}

Lines told_of_entities(const std::string& entities, GameFiles more = {}) {
    more["maps/m.bsp"] = room(entities).file();
    more["s.wav"] = "";
    return told(room_with(more));
}

std::string repeated(int count, const auto& text_of) {
    std::string text;
    for (int i = 0; i < count; ++i) text += text_of(i);
    return text;
}

Lines told_of_archive(const std::string& zip) {
    return told(GameFiles{{"m.pk3", zip}});
}

TEST(Quake3Rules, SomeMaterialsStopTheGameOnlyWhenTheyAreDrawn) {
    for (const char* line :
         {"blendFunc GL_ONE", "alphaGen wave noise 0 1 0 1", "tcMod stretch noise 0 1 0 1", "rgbGen wave"})
        EXPECT_THAT(told(with_stage(line)), Contains(coded("refused_definition", "line 5"))) << line;
    for (const char* lines : {"rgbGen wave noise 0 1 0 1", "alphaGen wave noise 0 1 0 1\nalphaGen vertex",
                              "tcMod scale 1 1 and more", "map *white"})
        EXPECT_THAT(told(with_stage(lines)), IsEmpty()) << lines;
    EXPECT_THAT(told(with_stage("alphaGen wave noise 0 1 0 1\nshiny")),
                ElementsAre(coded("broken_definition", "shiny")));
}

TEST(Quake3Rules, WhatNoLevelLoadsIsOnlyAWarning) {
    const std::string five = repeated(5, [](int) { return "tcMod rotate 1\n"; });
    EXPECT_THAT(told(with_stage(five, "textures/t/other")),
                ElementsAre(coded("broken_definition", "no level uses")));
    EXPECT_THAT(told(with_stage(five, "models/skin")), ElementsAre(coded("refused_definition")));
    EXPECT_THAT(told(with_stage("map textures/t/none\n" + five)),
                ElementsAre(coded("broken_definition"), coded("missing_dependency", "none")));
    EXPECT_THAT(told(room_with({{"textures/t/b.tga", "no"}})),
                ElementsAre(coded("ignored_image", "no level uses")));
    EXPECT_THAT(told(room_with({{"gfx/b.tga", "no"}})), ElementsAre(coded("refused_image")));
    EXPECT_THAT(told(GameFiles{{"textures/t/b.tga", "no"}}), ElementsAre(coded("refused_image")));
}

TEST(Quake3Rules, AMaterialForTheToolsNeedsNoStageUnlessItIsShown) {
    EXPECT_THAT(told(with_material("surfaceparm nodraw", "textures/common/clip")), IsEmpty());
    EXPECT_THAT(told(with_material("surfaceparm nodraw")),
                ElementsAre(coded("broken_definition", "no stage")));
}

TEST(Quake3Rules, EachDialectHasItsKeywords) {
    const std::string stage = "\n{\nmap textures/t/a.tga\n}";
    for (const auto& [files, dialect] :
         {std::pair(with_material("novlcollapse" + stage), "quakelive"),
          {with_material("q3gl2_tonemap -8 -2 0 -2 2" + stage), "ioquake3"},
          {with_stage("specularScale 1 1 1 1\ngloss 1\nrgbGen vertexLit"), "ioquake3"},
          {with_stage("tcGen environment firstPerson"), "quake3e"},
          {with_material("dpoffsetmapping - 0.2\n{map textures/t/a.tga}"), "darkplaces"}}) {
        EXPECT_THAT(told(files, dialect), IsEmpty()) << dialect;
        EXPECT_THAT(told(files, "ioquake3-opengl1"), Contains(coded("broken_definition"))) << dialect;
    }
    EXPECT_EQ(game_of(room_with({{"maps/m.mapinfo", ""}})).dialect(), "darkplaces");
    EXPECT_EQ(game_of(room_with({{"maps/m.mapinfo", ""}, {"maps/n.bsp", room().file()}})).dialect(),
              "ioquake3");
    EXPECT_EQ(game_of(room_with({{"progs.dat", ""}})).dialect(), "darkplaces");
}

TEST(Quake3Rules, ALevelByItselfIsJudgedWithItsImages) {
    const Game game = game_of(room_with({{"textures/t/a.tga", tga_header(2, 4, 4, 16)}}));
    EXPECT_THAT(told(value_of(check::check_target(value_of(game.open("m"))))),
                ElementsAre(coded("refused_image", "a.tga")));
}

TEST(Quake3Rules, AnImageIsJudgedByItsNameAndItsSize) {
    const std::string png(value_of(encode_png({1, 1, std::vector<Rgba>(1)})).text());
    EXPECT_THAT(told(room_with({{"textures/t/a.tga", png}})),
                ElementsAre(coded("refused_image", "format png")));
    EXPECT_THAT(told(room_with({{"textures/t/a.png", png.substr(0, png.size() - 12)}})),
                ElementsAre(coded("ignored_image", "last chunk")));
    const auto runs = [](std::uint16_t height) {
        return room_with({{"textures/t/a.tga", tga_header(10, 4096, height, 24) +
                                                   repeated(32 * height, [](int) { return "\xff..."; })}});
    };
    EXPECT_THAT(told(runs(4096)),
                ElementsAre(coded("image_too_large", "ioquake3 and ioquake3-opengl1 refuse")));
    EXPECT_THAT(told(runs(4096), "quake3e"), IsEmpty());
    EXPECT_THAT(told(runs(1024)), IsEmpty());
}

TEST(Quake3Rules, ALevelNeedsItsMinimapAndTheImagesThatGoWithOthers) {
    const std::string image = plain_tga({});
    EXPECT_THAT(needed_by_room(game_of(room_with({{"maps/m.tga", image}, {"textures/t/a_n.tga", image}}))),
                IsSupersetOf({"maps/m.tga", "textures/t/a_n.tga"}));
    GameFiles files = with_stage("}\n{\nstage normalMap\nmap textures/t/bumps");
    EXPECT_THAT(needed_by_room(game_of(files)), Contains("no textures/t/bumps"));
    files["textures/t/bumps.tga"] = image;
    const LoadedLevel level = value_of(load_level(game_of(files), "m", {.cache = {.enabled = false}}));
    EXPECT_EQ(std::get<quake3::Level>(level.content).materials.back().stages.size(), 1);
}

TEST(Quake3Rules, TheStockGameStopsAtSomeEntities) {
    const std::string corners =
        "{ classname path_corner targetname a target b } { classname path_corner targetname b target ";
    const std::string train = "{ classname func_train model *0 target a } " + corners;
    for (const auto& [entities, part] :
         {std::pair<std::string, std::string>("{ classname func_door }", "no brushes"),
          {"{ classname trigger_hurt model *1 }", "none of the map's 1"},
          {"{ classname func_static model a.md3 }", "a.md3"},
          {train + "b }", "hangs"}})
        EXPECT_THAT(told_of_entities(entities), ElementsAre(coded("refused_entity", part))) << entities;
    EXPECT_THAT(told_of_entities(train + "a }"), IsEmpty());
    EXPECT_THAT(told_of_entities("{ classname target_speaker notq3a 1 }"), IsEmpty());
    EXPECT_THAT(told_of_entities("{ classname target_speaker gametype ctf }"),
                ElementsAre(coded("flawed_entity", "type ctf")));
}

TEST(Quake3Rules, TheStockGameWarnsOfOthers) {
    for (const auto& [entities, part] :
         {std::pair("{ classname weapon_railgnu }", "weapon_railgnu"),
          {R"({ classname item_quad origin "0 0 8" })", "in a solid"},
          {"{ classname trigger_push model *0 target a } { classname info_null targetname a }",
           "target_position"},
          {"{ classname trigger_teleport model *0 }", "no target"},
          {"{ origin 1 }", "no classname"}})
        EXPECT_THAT(told_of_entities(entities), ElementsAre(coded("flawed_entity", part))) << entities;
    EXPECT_THAT(
        told_of_entities(
            R"({ classname item_quad origin "0 0 16" } { classname item_quad origin "0 0 8" spawnflags 1 })"),
        IsEmpty());
}

TEST(Quake3Rules, OnlyTheEntitiesThatStayAreCounted) {
    const auto many = [](int count, const char* entity) {
        return told_of_entities(repeated(count, [&](int) { return entity; }));
    };
    EXPECT_THAT(many(2000, "{ classname light } "), IsEmpty());
    EXPECT_THAT(many(948, "{ classname info_notnull } "), IsEmpty());
    EXPECT_THAT(many(949, "{ classname info_notnull } "), ElementsAre(coded("too_many_entities", "950")));
    EXPECT_THAT(many(475, "{ classname func_door model *0 } "),
                ElementsAre(coded("too_many_entities", "951")));
    EXPECT_THAT(many(475, "{ classname func_door model *0 team a } "), IsEmpty());
    EXPECT_THAT(many(300, "{ classname target_speaker noise s.wav } "), IsEmpty());
    EXPECT_THAT(told_of_entities(repeated(
                    255, [](int i) { return fmt::format("{{ classname target_speaker noise *{} }} ", i); })),
                ElementsAre(coded("too_many_entities", "256 different sounds")));
}

TEST(Quake3Rules, AModsEntitiesAreNoFault) {
    EXPECT_THAT(told_of_entities("{ classname domination_point } { classname weapon_nailgun }"), IsEmpty());
    using namespace std::string_literals;
    EXPECT_THAT(told_of_entities("{ classname func_portal }", {{"vm/qagame.qvm", "NTVE\0func_portal\0"s}}),
                ::testing::Not(Contains(coded("flawed_entity"))));
    BspBuilder map = room();
    map.bsp.entity_text = "{ classname worldspawn } { classname info_ut_spawn } { classname func_breakable }";
    EXPECT_THAT(told(room_with({{"maps/m.bsp", map.file()}})), IsEmpty());
    map.bsp.entity_text = "{ classname worldspawn } { classname ut_jumpstart }";
    EXPECT_THAT(told(room_with({{"maps/m.bsp", map.file()}})), ElementsAre(coded("no_spawn_point")));
}

TEST(Quake3Rules, OnlyOpenGl2StopsAtALongPatch) {
    BspBuilder map = room();
    map.add_patch(33, height_field(33, 3, 16, [](int, int) { return 8; }));
    map.bsp.shaders.back().name = map.bsp.shaders[map.bsp.surfaces[0].shader].name;
    const GameFiles files = room_with({{"maps/m.bsp", map.file()}});
    EXPECT_THAT(told(files), ElementsAre(coded("patch_too_large", "; ioquake3 refuses it")));
    EXPECT_THAT(told(files, "ioquake3-opengl1"), IsEmpty());
}

TEST(Quake3Rules, AnArchiveMustSuitTheEnginesUnzip) {
    const std::string zip = zip_of(room_with({}));
    EXPECT_THAT(told_of_archive(zip), IsEmpty());
    EXPECT_THAT(told_of_archive(zip.substr(0, zip.size() - 1)), IsEmpty());
    std::string other_count = zip;
    other_count[zip.size() - 14] ^= 1;
    EXPECT_THAT(told_of_archive(other_count), ElementsAre(coded("refused_archive", "finds 0")));
    std::string other_size = zip;
    other_size[22] ^= 1;
    EXPECT_THAT(told_of_archive(other_size), ElementsAre(coded("refused_archive", "its size")));
    for (const std::string& name : {std::string(256, 'a'), std::string("scripts_old/a.shader"),
                                    "scripts/" + std::string(49, 'a') + ".shader"})
        EXPECT_THAT(told_of_archive(zip_of(room_with({{name, " "}}))), ElementsAre(coded("refused_name")))
            << name;
}

TEST(Quake3Rules, OnlyWhatLeavesTheGameWithoutItsContentIsMisplaced) {
    EXPECT_THAT(told_of_archive(zip_of({{"m.bsp", room().file()}})),
                ElementsAre(coded("misplaced_files", "m.bsp")));
    EXPECT_THAT(told_of_archive(zip_of(room_with({{"a.shader", ""}}))),
                ElementsAre(coded("unreachable_file", "scripts/")));
    EXPECT_THAT(told_of_archive(zip_of(room_with({{"old.pk3", zip_of({})}}))),
                ElementsAre(coded("unreachable_file", "old.pk3")));
    EXPECT_THAT(told_of_archive(zip_of(room_with({{"models/a/a.shader", ""}, {"old/m.bsp", room().file()}}))),
                IsEmpty());
}

TEST(Quake3Rules, AMaterialsRarerWordsAreKnown) {
    const std::string stage = "\n{\nmap textures/t/a.tga\n}";
    for (const char* line : {"map *lightmap0", "map *default", "map *identityLight", "texGen environment"})
        EXPECT_THAT(told(with_stage(line)), IsEmpty()) << line;
    for (const char* line : {"clampTime 2", "light 1", "entityMergable", "deformVertexes text0"})
        EXPECT_THAT(told(with_material(line + stage)), IsEmpty()) << line;
    for (const GameFiles& files :
         {with_stage("map $deluxemap\nrgbGen exactVertexLit"), with_stage("normalScale 1\ndetail"),
          with_material("q3gl2_sun 1 1 1 100 0 90 0.5" + stage)})
        EXPECT_THAT(told(files), ElementsAre(coded("not_portable")));
}

TEST(Quake3Rules, AMaterialsSmallFaultsAreNamed) {
    for (const auto& [lines, part] : {std::pair("blendFunc GL_ONE_MINUS_SRC_COLOR GL_ONE", "first factor"),
                                      {"blendFunc GL_ONE GL_ONE_MINUS_DST_COLOR", "second factor"},
                                      {"blendFunc GL_ONE GL_SRC_ALPHA_SATURATE", "second factor"}}) {
        EXPECT_THAT(told(with_stage(lines)), ElementsAre(::testing::HasSubstr(part)));
        EXPECT_THAT(told(with_stage(lines), "darkplaces"), IsEmpty());
    }
    EXPECT_THAT(told(with_stage("map $deluxemap"), "ioquake3-opengl1"),
                Contains(coded("missing_dependency")));
    const std::string four = repeated(4, [](int) { return "deformVertexes autosprite\n"; });
    for (const auto& [lines, part] : std::vector<std::pair<std::string, const char*>>{
             {"skyParms", "no sky"},
             {"skyParms -", "lacks"},
             {"deformVertexes", "lacks"},
             {"deformVertexes wave 0 sin 0 1 0 1", "wave of length 0"},
             {four, "at most 3"}})
        EXPECT_THAT(told(with_material(lines + "\n{\nmap textures/t/a.tga\n}")),
                    Contains(::testing::HasSubstr(part)))
            << lines;
}

TEST(Quake3Rules, AnEntityThatCannotDoItsJobIsNamed) {
    const std::string train = R"({ classname func_train model "*0" target a } )";
    const std::vector<std::pair<std::string, const char*>> cases{
        {"{ classname path_corner }", "no targetname, so it is removed"},
        {"{ classname target_teleporter }", "nothing can use it"},
        {"{ classname target_push target nobody }", "no entity's targetname"},
        {"{ classname func_timer random 1 }", "not less than its wait"},
        {train, "no entity's targetname"},
        {train + train + "{ classname path_corner targetname a }", "leads to no path_corner"}};
    for (const auto& [entities, part] : cases)
        EXPECT_THAT(told_of_entities(entities), Contains(coded("flawed_entity", part))) << entities;
    for (const std::string& entities :
         Lines{"{ classname func_timer random 0.5 }", "{ classname func_timer wait -1 random 2 }",
               "{ classname target_push }", R"({ classname func_door model "*0" noise s.wav })",
               "{ classname target_teleporter targetname t target t }",
               repeated(70, [](int) { return "{ classname target_location message here } "; })})
        EXPECT_THAT(told_of_entities(entities), IsEmpty()) << entities;
}

}  // namespace
}  // namespace urtext::testing
