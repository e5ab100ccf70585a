// What differs between the engines. The answers are worked from their sources.
#include "checked_game.hpp"
#include "idtech4/audit/images.hpp"
#include "support/tga_builder.hpp"
#include "urtext/formats/level.hpp"

namespace urtext::testing {
namespace {

using ::testing::Contains;
using ::testing::IsSupersetOf;

/// The names of the dialects for which `holds` is true.
std::string dialects_where(const auto& holds) {
    std::string names;
    for (const DialectRules& rules : all_dialects()) {
        if (holds(rules.dialect)) names.append(names.empty() ? "" : " ").append(rules.name);
    }
    return names;
}

constexpr const char* every_dialect = "doom3 quake4 dhewm3 prey rbdoom darkmod";

class Dialects : public GameFolder {
protected:
    std::vector<std::string> needs_of(const std::string& keys, const std::string& dialect) {
        write("maps/a.map", R"(Version 2 { "classname" "worldspawn" )" + keys + " }");
        return files_needed(game_at(folder.path(), dialect), "a");
    }
};

TEST(Detection, OneClearClueTellsTheDialect) {
    const std::vector<std::array<std::string, 3>> clues{
        {"materials/a.mtr", "a { materialType metal }", "quake4"},
        {"materials/a.mtr", "guide a lit( \"b\" )", "quake4"},
        {"sound/a.sndshd", "a { volumeDb -3 }", "quake4"},
        {"maps/a.map", "Version 3 { }", "quake4"},
        {"maps/a.proc", "PROC \"4\" 1", "quake4"},
        {"effects/a.fx", "", "quake4"},
        {"def/a.def", R"(entityDef a { "spawnclass" "hhMonsterAI" })", "prey"},
        {"materials/a.mtr", "a { noShadows wallwalk }", "prey"},
        {"materials/a.mtr", "a { { ignoreDepth } }", "dhewm3"},
        {"materials/a.mtr", "a { { blend baseColorMap } }", "rbdoom"},
        {"maps/a_extra_ents.map", "Version 3", "rbdoom"},
        {"maps/a.map", R"(Version 2 { "classname" "atdm:door" })", "darkmod"},
        {"darkmod.txt", "", "darkmod"},
        {"materials/a.mtr",
         "unlit { description wallwalk\nsurfaceparm bounce\n{ alphaFunc GE128\nmap nomips } }", "doom3"}};
    for (const auto& [file, content, dialect] : clues) {
        const ScratchFolder folder;
        folder.write(file, content);
        EXPECT_EQ(game_at(folder.path()).dialect(), dialect) << file << ' ' << content;
    }
}

TEST_F(Dialects, AStrayKeywordDoesNotOutweighTheBaseGameOrItsMaps) {
    write("materials/a.mtr", "a { materialType metal }");
    write("maps/a.map", "Version 2");
    EXPECT_EQ(declared().dialect(), Dialect::doom3);
    write("materials/tdm_borrowed.mtr", "b { frobstage_none }");
    EXPECT_EQ(declared().dialect(), Dialect::darkmod);
    write("script/doom_main.script");
    EXPECT_EQ(declared().dialect(), Dialect::doom3);
}

TEST_F(Dialects, EachTakesItsOwnMaterials) {
    const std::map<std::string, std::string> takers{
        {"{ map a privatePolygonOffset -1 }", every_dialect},
        {"ricochet", "doom3 quake4 dhewm3 rbdoom darkmod"},
        {"{ map a uncompressed }", "doom3 quake4 dhewm3 prey darkmod"},
        {"{ map a ignoreDepth }", "dhewm3"},
        {"{ program a vertexParm 7 1, 2\n}", "quake4 prey"},
        {"{ blend gl_src_color, gl_one map a }", "quake4"},
        {"{ glslProgram a\nshaderParm b lightOrigin\n}", "quake4"},
        {"deform beam 1 2\n{ blend shader map a }", "prey"},
        {"bumpmap heightmap( a )", "prey"},
        {"{ map a stencil { ref 1 } }\nrmaomap combineRgba( a, b, c )", "rbdoom"},
        {"frobstage_texture a ( 1 1 1 ) 0.5 { map a rgb min( 1, time, 3 ) }", "darkmod"},
        {"{ cubeMap bakeAmbientDiffuse( cameraLayout( a ), 2 ) }", "darkmod"},
        {"{ fragmentMap 8 a }", ""},
        {"{ map a rotate time }", ""},
        {"transluscent", ""}};
    for (const auto& [body, expected] : takers) {
        write("materials/a.mtr", "m {\n" + body + "\n}");
        const auto takes = [&](Dialect dialect) {
            Warnings warnings;
            declared(dialect).material("m", warnings);
            return warnings.empty();
        };
        EXPECT_EQ(dialects_where(takes), expected) << body;
    }
}

TEST_F(Dialects, EachTakesItsOwnSounds) {
    const std::map<std::string, std::string> takers{
        {"shakes looping reverb 1, 2 volume -3 a.wav", every_dialect},
        {"onDemand", "doom3 quake4 dhewm3 prey rbdoom"},
        {"frequencyShift 1, 2 sound/a", "quake4"},
        {"soundClass 4", "prey"},
        {"volume loud", ""}};
    for (const auto& [body, expected] : takers) {
        write("sound/a.sndshd", "s {\n" + body + "\n}");
        EXPECT_EQ(
            dialects_where([&](Dialect one) { return value_of(declared(one).sound("s")).warnings.empty(); }),
            expected)
            << body;
    }
}

TEST_F(Dialects, EachTakesItsOwnModels) {
    const std::map<std::string, std::string> takers{
        {"anim idle a.md5anim { frame 1 footstep\nanim_turn }", every_dialect},
        {"anim idle a.md5anim { rate 2 frame 1, 2 ai_attack a b }", "quake4"},
        {"anim idle a.md5anim { frame 1 mood a }", "prey"},
        {"anim idle [ -a ] a.idle.glb", "rbdoom"},
        {"anim idle a.md5anim { frame 1 melee_hold }", "darkmod"},
        {"anim idle a.md5anim { frame 0 footstep }", ""},
        {"anim idle a.md5anim anim idle b.md5anim", ""},
        {"anim idle a.md5anim remove idle", ""},
        {"anim a1 a.md5anim", ""},
        {"anim idle a.md5anim, a.md5anim, a.md5anim, a.md5anim", ""},
        {"channel tail ( a )", ""}};
    for (const auto& [body, expected] : takers) {
        write("def/a.def", "model m { mesh a.md5mesh\n" + body + "\n}");
        EXPECT_EQ(dialects_where([&](Dialect one) { return !value_of(declared(one).model("m")).is_refused; }),
                  expected)
            << body;
    }
}

std::string dds_header(const std::string& code, std::uint32_t dxgi_format = 0) {
    std::string file = "DDS " + std::string(76, '\0');
    append(file, std::uint32_t{4});
    file += code + std::string(40, '\0');
    append(file, dxgi_format);
    return file;
}

TEST(Images, EachLoaderHasItsOwnLimits) {
    std::string packed_bmp = "BM" + std::string(52, '\0');
    packed_bmp[2] = 54;
    packed_bmp[28] = 8;
    packed_bmp[30] = 1;
    const std::string pixels(4, '\0');
    const std::vector<std::tuple<std::string, std::string, Code, std::string>> refusers{
        {"a.tga", tga_header(3, 1, 1, 8) + pixels, Code::refused_image, ""},
        {"a.tga", tga_header(11, 1, 1, 8) + pixels, Code::refused_image, "doom3 quake4 dhewm3 prey rbdoom"},
        {"a.tga", tga_header(2, 2, 1, 24) + pixels, Code::refused_image, every_dialect},
        {"a.tga", tga_header(2, 1, 1, 12) + pixels, Code::ignored_image, "darkmod"},
        {"a.jpg", read_text(own_data("cases/values/arithmetic.jpg")), Code::ignored_image, every_dialect},
        {"a.bmp", packed_bmp, Code::refused_image, "doom3 dhewm3 prey"},
        {"a.pcx", std::string(128, '\n'), Code::ignored_image, "doom3 dhewm3 prey"},
        {"a.dds", dds_header("RXGB"), Code::ignored_image, ""},
        {"a.dds", dds_header("DX10", 98), Code::ignored_image, "doom3 quake4 darkmod"},
        {"a.dds", dds_header("ATI2"), Code::ignored_image, "doom3 quake4 dhewm3 prey"}};
    for (const auto& row : refusers) {
        const auto refuses = [&](Dialect dialect) {
            return fault_of_image(as_bytes(std::get<1>(row)), std::get<0>(row), dialect)
                       .value_or(Warning())
                       .code == std::get<2>(row);
        };
        EXPECT_EQ(dialects_where(refuses), std::get<3>(row)) << &row - refusers.data();
    }
}

TEST_F(Dialects, WhatOnlyDhewm3ReadsIsANoteUnlessDoom3IsAskedFor) {
    write("dds/a.dds", dds_header("DX10", 98));
    EXPECT_THAT(findings_in(game_at(folder.path())), Contains(is_finding("not_portable dds/a.dds")));
    EXPECT_THAT(findings_in(game_at(folder.path(), "doom3")),
                ElementsAre(is_finding("ignored_image dds/a.dds")));
}

TEST_F(Dialects, AnImageIsFoundWhereItsEngineLooks) {
    write("materials/a.mtr",
          "m { bumpmap addnormals( t/a.tga, heightmap( t/b, 4 ) )\ndiffusemap a/b/c/d/e/f\nspecularmap t/c_s "
          "}");
    const std::map<std::string, std::vector<std::string>> files{
        {"doom3", {"dds/addnormals/t/a heightmap/t/b 4.dds", "dds/a/b/c/d/e f.dds", "t/c_s.jpg"}},
        {"darkmod", {"dds/addnormals/t/a heightmap/t/b 4.dds", "dds/a/b/c/d/e/f.dds", "t/c_s.jpg"}},
        {"rbdoom",
         {"generated/images/addnormals/t/a/heightmap/t/b/4#__0300.bimage", "a/b/c/d/e/f.exr",
          "t/c_rmao.png"}}};
    for (const auto& [dialect, names] : files) {
        for (const std::string& name : names) write(name);
    }
    for (const auto& [dialect, names] : files)
        EXPECT_THAT(needs_of(R"("mtr_a" "m")", dialect), IsSupersetOf(names)) << dialect;
}

TEST_F(Dialects, OnlyQuake4TakesItsWorlds) {
    write("maps/a.proc", "PROC \"4\" 1");
    EXPECT_THAT(findings_in(game_at(folder.path(), "prey")),
                Contains(is_finding("other_version maps/a.proc")));
    EXPECT_THAT(findings_in(game_at(folder.path(), "quake4")),
                ::testing::Not(Contains(is_finding("other_version"))));
}

TEST_F(Dialects, PreysKeysNameListsAndBeams) {
    write("beams/a.beam", "beam ray { }");
    write("a.pcx");
    write("b.bmp");
    EXPECT_THAT(needs_of(R"("mtr_a" "a, b" "model" "ray.beam")", "prey"),
                IsSupersetOf({"a.pcx", "b.bmp", "beams/a.beam"}));
}

TEST_F(Dialects, AnOverlayChangesItsLevelAndIsNoLevelItself) {
    write("maps/a.map",
          R"(Version 2 { "classname" "worldspawn" } { "name" "x" "skin" "gone" "mtr_a" "old" })");
    write(
        "maps/a_extra_ents.map",
        R"(Version 3 { "classname" "worldspawn" } { "name" "X" "skin" "" "mtr_a" "new" } { "classname" "light" })");
    const Game game = game_at(folder.path());
    EXPECT_EQ(value_of(check::check_game(game)).levels, 1U);
    EXPECT_THAT(files_needed(game, "a"), Contains("maps/a_extra_ents.map"));
    const auto entities = [&](const std::string& dialect) {
        const LoadedLevel loaded = value_of(load_level(game_at(folder.path(), dialect), "a",
                                                       {.cache = level::CacheOptions{.enabled = false}}));
        return std::get<idtech4::Level>(loaded.content).map->entities;
    };
    ASSERT_EQ(entities("rbdoom").size(), 3U);
    EXPECT_THAT(entities("rbdoom")[1].keys.pairs,
                ElementsAre(KeyValue{"name", "x"}, KeyValue{"mtr_a", "new"}));
    EXPECT_EQ(entities("dhewm3").size(), 2U);
}

TEST_F(Dialects, ACachedLoadOfOneDialectDoesNotServeAnother) {
    write("maps/a.map", R"(Version 2 { "classname" "worldspawn" } { "classname" "func_group" })");
    write("def/a.def", "beam b { }");
    const ScratchFolder cache;
    for (const std::string dialect : {"doom3", "quake4", "prey", "doom3"}) {
        level::Options options;
        options.cache.enabled = true;
        options.cache.folder = cache.path();
        LoadedLevel loaded = value_of(load_level(game_at(folder.path(), dialect), "a", options));
        const auto& level = std::get<idtech4::Level>(loaded.content);
        EXPECT_EQ(level.map->entities.size(), dialect == "quake4" ? 1U : 2U) << dialect;
        EXPECT_EQ(level.declarations.find(DeclarationType::beam, "b") != nullptr, dialect == "prey")
            << dialect;
        loaded.generation.close();
    }
    EXPECT_FALSE(std::filesystem::is_empty(cache.path()));
}

TEST(Meshes, CountInTheCrcAndNameTheirMaterials) {
    const Map map = value_of(parse_map(as_bytes(std::string_view(
        R"(Version 3 { { meshDef { ( 2 1 0 0 0 ) ( ( 0 0 0 0 0 0 0 1 ) ( 1 0 0 0 0 0 0 1 ) ) ( "a" 3 = 0 1 0 ) } } })"))));
    EXPECT_EQ(map.materials[0], "a");
    // The second vertex counts twice, and the material as "a0".
    EXPECT_EQ(map.geometry_crc, 0x40000000U ^ 'a' ^ ('0' << 1));
}

}  // namespace
}  // namespace urtext::testing
