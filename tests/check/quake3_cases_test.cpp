// The inputs of tests/data/cases/check, whose verdicts come from running or reading the engines.
#include "check/support.hpp"
#include "support/process.hpp"

namespace urtext::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::UnorderedElementsAre;

std::filesystem::path case_path(const std::string& name) {
    return own_data("cases/check/" + name);
}

Game case_game(const std::string& name, const std::string& dialect = {}) {
    return value_of(Game::mount(std::array{case_path(name)}, {.dialect = dialect}));
}

Lines told_of(const std::string& name, const std::string& dialect = {}) {
    return told(value_of(check::check_game(case_game(name, dialect))));
}

TEST(Quake3Cases, WhatStopsTheGameIsAnError) {
    for (const auto& [name, code, part] : std::vector<std::array<std::string, 3>>{
             {"q3-tga-palette", "refused_image", "type: found 1"},
             {"palettetga.pk3", "refused_image", "ioquake3, ioquake3-opengl1 and quake3e refuse it"},
             {"q3-tga-16", "refused_image", "found 16"},
             {"shortbmp.pk3", "refused_image", "other.bmp"},
             {"q3-five-tcmods", "refused_definition", "line 9"},
             {"q3-no-spawn-point", "no_spawn_point", "info_player_deathmatch"},
             {"q3-speaker-no-noise", "refused_entity", "noise"},
             {"q3-worldspawn-second", "refused_entity", "worldspawn"},
             {"q3-1000-entities", "too_many_entities", "1001"},
             {"q3-spawn-chars", "too_many_keys", "4096"},
             {"q3-zip64", "refused_archive", "zip64"},
             {"topfolder.pk3", "misplaced_files", "mymap/maps/mymap.bsp"},
             {"download.pk3", "nested_archive", "mymap.pk3"}}) {
        EXPECT_THAT(told_of(name), ElementsAre(coded(code, part))) << name;
        const Outcome outcome = run_urtext({"check", case_path(name)});
        EXPECT_EQ(outcome.status, 1) << name;
        EXPECT_THAT(outcome.err, HasSubstr("errors: 1; warnings: 0")) << name;
    }
    for (const char* name : {"q3-zip-lzma", "tex-deflate64.pk3"})
        EXPECT_THAT(told_of(name),
                    ElementsAre(coded("broken_file", "method"), coded("broken_file", "method")));
}

TEST(Quake3Cases, WhatTheGameGoesOnPastIsAWarning) {
    EXPECT_THAT(told_of("q3-unused-bad-shader"), ElementsAre(coded("broken_definition", "\"mpa\"")));
    const Outcome script = run_urtext({"check", case_path("q3-unused-bad-shader/scripts/t.shader")});
    EXPECT_THAT(script.out, HasSubstr("line 4"));
    EXPECT_THAT(told_of("q3-bad-blendfunc"),
                ElementsAre(coded("flawed_definition", "cull"), coded("flawed_definition", "blendFunc"),
                            coded("flawed_definition", "rgbGen")));
    EXPECT_THAT(told_of("q3-long-image-name"),
                ElementsAre(coded("name_too_long", "m.bsp"), coded("name_too_long", "63")));
    EXPECT_THAT(told_of("q3-face-65"), ElementsAre(coded("face_too_large", "65 vertices")));
    EXPECT_THAT(told_of("q3-png-crc"), ElementsAre(coded("flawed_file", "checksum")));
    EXPECT_THAT(told_of("u16"), ElementsAre(coded("broken_definition", "UTF-16")));
    EXPECT_THAT(told_of("unreachable.pk3"),
                UnorderedElementsAre(coded("unreachable_file", "wait...tga"),
                                     coded("unreachable_file", "abs.tga"), coded("name_too_long", "xxx")));
    EXPECT_THAT(run_urtext({"check", case_path("damaged.zip")}).out,
                HasSubstr("(maps/mymap.bsp): byte 95: CRC-32"));
    EXPECT_THAT(run_urtext({"check", case_path("install")}).out, HasSubstr("install/baseoa"));
}

TEST(Quake3Cases, WhatTheGamePlaysPasses) {
    for (const char* name :
         {"plain.pk3", "q3-glued-comment", "q3-jpeg-410", "q3-gl2-mtr", "q3-png-before-tga"})
        EXPECT_THAT(told_of(name), IsEmpty()) << name;
}

TEST(Quake3Cases, WhatOnlySomeProgramsTakeNamesTheOthers) {
    for (const char* name : {"q3-gl2-stage", "q3-gl2-dds"}) {
        EXPECT_THAT(told_of(name),
                    ElementsAre(coded("not_portable", "ioquake3-opengl1 and quake3e refuse it")));
        EXPECT_THAT(told_of(name, "ioquake3"), IsEmpty());
    }
    EXPECT_THAT(told_of("q3-gl2-stage", "ioquake3-opengl1"),
                ElementsAre(coded("broken_definition", "\"stage\"")));
    EXPECT_THAT(told_of("q3-gl2-dds", "quake3e"), ElementsAre(coded("missing_dependency", "textures/t/a")));
    EXPECT_THAT(told_of("q3-tga-palette", "darkplaces"), IsEmpty());
}

TEST(Quake3Cases, ALevelNeedsWhatEachRendererWouldTake) {
    EXPECT_THAT(needed_by_room(case_game("q3-gl2-mtr")),
                UnorderedElementsAre("maps/m.bsp", "scripts/t.mtr", "scripts/t.shader", "textures/t/a.tga",
                                     "textures/t/b.tga"));
    EXPECT_THAT(needed_by_room(case_game("q3-gl2-mtr", "ioquake3-opengl1")),
                ElementsAre("maps/m.bsp", "scripts/t.shader", "textures/t/a.tga"));
    EXPECT_THAT(needed_by_room(case_game("q3-png-before-tga")),
                ElementsAre("maps/m.bsp", "textures/t/a.png", "textures/t/a.tga"));
    for (const auto& [dialect, image] :
         {std::pair("", "png"), {"quake3e", "png"}, {"ioquake3-opengl1", "tga"}}) {
        const LoadedLevel level =
            value_of(load_level(case_game("q3-png-before-tga", dialect), "m", {.cache = {.enabled = false}}));
        EXPECT_THAT(std::get<quake3::Level>(level.content).images,
                    ElementsAre(::testing::Key(fmt::format("textures/t/a.{}", image))));
    }
}

TEST(Quake3Cases, LightmapsBesideAMapArePackedAndExplained) {
    EXPECT_THAT(run_urtext({"check", "--game", case_path("extlm2.pk3"), "extlm2", "--needs"}).out,
                HasSubstr("maps/extlm2/lm_0000.tga"));
    EXPECT_THAT(told_of("extlm2.pk3"), ElementsAre(coded("external_lightmaps", "lm_0000")));
    EXPECT_THAT(told_of("extlm2.pk3", "darkplaces"), IsEmpty());
}

TEST(Quake3Cases, AGlobalFogStopsOnlyAClient) {
    const std::string game = case_path("globalfog.pk3");
    EXPECT_EQ(
        run_urtext({"query", "--game", game, "globalfog"}, "trace 0 0 50 0 0 -50 0 0 0 0 0 0 0 1 0\n").out,
        "0 0 0.498750001 0 0 0.125 0 0 1 0 0 1\n");
    EXPECT_EQ(run_urtext({"load", "--game", game, "globalfog", "--role", "dedicated", "--no-cache"}).status,
              0);
    EXPECT_THAT(told_of("globalfog.pk3"), ::testing::Contains(coded("broken_file", "fog without a brush")));
    EXPECT_THAT(told_of("globalfog.pk3", "darkplaces"),
                ElementsAre(coded("missing_dependency", "textures/t/fog")));
}

TEST(Quake3Cases, AMapOfVersion47IsQuakeLives) {
    const auto figures = [](const char* name) {
        const std::string out =
            run_urtext({"info", "--game", case_path(name + std::string(".pk3")), name}).out;
        return out.substr(out.find("entity_bytes"), out.find("checksum") - out.find("entity_bytes"));
    };
    EXPECT_EQ(figures("v47"), figures("plain"));
    EXPECT_THAT(run_urtext({"info", "--game", case_path("v47.pk3"), "v47"}).out, HasSubstr("quakelive"));
    EXPECT_EQ(case_game("v47.pk3").dialect(), "quakelive");
    EXPECT_THAT(told_of("v47.pk3"), IsEmpty());
    EXPECT_THAT(told_of("v47.pk3", "ioquake3"), ElementsAre(coded("other_version", "quake3e refuse it")));
    const Outcome among_others =
        run_urtext({"check", "--game", case_path("plain.pk3"), case_path("v47.pk3")});
    EXPECT_THAT(among_others.out, HasSubstr("[other_version]"));
    EXPECT_THAT(among_others.err, HasSubstr("judged as ioquake3"));
}

TEST(Quake3Cases, AWrongCrcIsToldAndTheMapStaysUsable) {
    const std::string game = case_path("q3-zip-crc");
    EXPECT_THAT(told_of("q3-zip-crc"), ElementsAre(coded("flawed_file", "CRC-32")));
    const ScratchFolder scratch;
    for (const Lines& words : {Lines{"info"},
                               {"query"},
                               {"load", "--cache", scratch / "cache"},
                               {"load", "--cache", scratch / "cache"},
                               {"export", "-o", scratch / "m.glb"}}) {
        Lines command = words;
        command.insert(command.end(), {"--game", game, "m"});
        const Outcome outcome = run_urtext(command);
        EXPECT_EQ(outcome.status, 0) << words[0];
        EXPECT_THAT(outcome.err, HasSubstr("CRC-32")) << words[0];
    }
    // A copy would hide the damage.
    EXPECT_EQ(run_urtext({"extract", "--game", game, "maps", "-o", scratch / "out"}).status, 3);
    EXPECT_EQ(run_urtext({"check", "--game", game, "m", "--pack", scratch / "m.pk3"}).status, 3);
}

TEST(Quake3Cases, AFileOfAnotherKindIsNamedWhereverItIsMet) {
    const ScratchFolder scratch;
    const std::string quake1 = std::string("\x1d\0\0\0", 4) + std::string(200, '\0');
    const std::string pointer = "version https://git-lfs.github.com/spec/v1\n";
    const std::string map = scratch.write("game/maps/q1.bsp", quake1);
    const std::string archive = scratch.write("game/a.pk3", "Rar!\x1a\7" + std::string(40, '\0'));
    scratch.write("game/textures/a.tga", pointer);
    scratch.write("doom/maps/m.map", pointer);
    const std::string game = scratch / "game";
    EXPECT_THAT(told(value_of(check::check_game(value_of(Game::mount(std::array{scratch / "game"}))))),
                ElementsAre(coded("foreign_file", "RAR"), coded("foreign_file", "Quake 1"),
                            coded("foreign_file", "LFS")));
    for (const std::string& target : {map, archive})
        EXPECT_THAT(run_urtext({"check", target}).out, HasSubstr("[foreign_file]"));
    EXPECT_THAT(run_urtext({"ls", "--game", archive}).err, HasSubstr("RAR"));
    EXPECT_THAT(run_urtext({"query", map}).err, HasSubstr("a Quake 1 map"));
    EXPECT_THAT(run_urtext({"load", "--no-cache", "--game", game, "q1"}).err, HasSubstr("a Quake 1 map"));
    EXPECT_THAT(run_urtext({"load", "--no-cache", "--dialect", "doom3", "--game", scratch / "doom", "m"}).err,
                HasSubstr("LFS"));
}

TEST(Quake3Cases, MacOssLitterIsOneNoteAndIsNotExported) {
    EXPECT_THAT(told_of("macos.pk3"), ElementsAre(coded("litter", "3 files")));
    const ScratchFolder scratch;
    const Outcome outcome =
        run_urtext({"export", "--game", case_path("macos.pk3"), "*", "-o", scratch / "out"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, ::testing::AllOf(HasSubstr("mymap.glb"), Not(HasSubstr("MACOSX"))));
}

}  // namespace
}  // namespace urtext::testing
