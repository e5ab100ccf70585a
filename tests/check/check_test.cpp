// Each kind of finding, on a fault planted in a game that has none.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/binary.hpp"
#include "support/bsp_builder.hpp"
#include "support/idtech4_samples.hpp"
#include "support/process.hpp"
#include "support/results.hpp"
#include "support/sample_games.hpp"
#include "support/table.hpp"
#include "support/tga_builder.hpp"
#include "urtext/check/check.hpp"

namespace urtext::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

auto finding(const char* start, const char* part) {
    return AllOf(::testing::StartsWith(start), HasSubstr(part));
}

std::vector<std::string> lines_of(const check::Outcome& outcome) {
    std::vector<std::string> lines;
    for (const check::Finding& found : outcome.findings) {
        EXPECT_FALSE(found.advice.empty());
        lines.push_back(fmt::format("{} {}: {}", name_of(found.severity), name_of(found.kind),
                                    describe(Warning{found.place, found.message})));
    }
    return lines;
}

std::vector<std::string> findings_in(const SampleGame& game) {
    std::vector<std::string> lines = lines_of(value_of(check::check_game(game.mount(), {.jobs = 1})));
    EXPECT_EQ(lines, lines_of(value_of(check::check_game(game.mount(), {.jobs = 4}))));
    return lines;
}

std::vector<std::string> findings_with(const char* engine, const GameFiles& planted,
                                       const std::string& removed = {}) {
    SampleGame game(engine, false);
    const std::vector<std::string> before = findings_in(game);
    game.files.erase(removed);
    for (const auto& [name, content] : planted) game.files[name] = content;
    game.store();
    std::vector<std::string> added = findings_in(game);
    std::erase_if(added, [&](const std::string& line) { return std::ranges::count(before, line) > 0; });
    return added;
}

TEST(Check, FindsNothingInASoundGame) {
    for (const char* engine : {"quake3", "xna"})
        EXPECT_THAT(findings_in(SampleGame(engine, false)), IsEmpty());
    EXPECT_THAT(findings_in(SampleGame("quake3", true)), IsEmpty());
}

TEST(Check, FindsBrokenFiles) {
    EXPECT_THAT(findings_with(
                    "quake3",
                    {{"a.tga", "no"}, {"scripts/b.shader", "a {"}, {"bad.pk3", "PK"}, {"notes.txt", "\xff"}}),
                ElementsAre(finding("error broken", "bad.pk3"), finding("error broken", "a.tga"),
                            finding("warning broken", "b.shader")));
    std::string damaged = zip_of({{"sound/a.wav", std::string(64, 'a')}});
    damaged[44] ^= 1;
    EXPECT_THAT(findings_with("quake3", {{"c.pk3", damaged}}), ElementsAre(finding("error broken", "a.wav")));
    EXPECT_THAT(findings_with("quake3", {{"scripts/z.shader", "wall\n{\nshiny\n}\n"}}),
                ElementsAre(finding("warning broken", "unknown keyword")));
    EXPECT_THAT(findings_with("quake3", {{"up.tga", tga_header(3, 1, 1, 8, 0x20) + 'a'}}),
                ElementsAre(finding("note broken", "upside down")));
    EXPECT_THAT(findings_with("quake3", {{"vm/qagame.qvm", "NTVE and so on, for a while"}}),
                ElementsAre(finding("note unread", "NTVE")));
    EXPECT_THAT(
        findings_with("idtech4", {{"def/b.def", "model m { anim }"}, {"models/b.md5mesh", "MD5Version 11"}}),
        ElementsAre(finding("error broken", "b.md5mesh"), finding("warning broken", "b.def")));
    EXPECT_THAT(findings_with("xna", {{"a.xnb", "XNBw"}}), ElementsAre(finding("error broken", "a.xnb")));
}

TEST(Check, JudgesAFaultByItsKindAndNotByItsWords) {
    EXPECT_THAT(findings_with("idtech4", {{"models/b.md5mesh", "MD5Version MAX_JOINTS"}}),
                ElementsAre(finding("error broken", "MAX_JOINTS")));
    EXPECT_THAT(findings_with("idtech4", {{"models/b.md5mesh", "MD5Version 6"}}),
                ElementsAre(finding("error broken", "version: found 6")));
    EXPECT_THAT(findings_with("idtech4", {{"b.pk4", zip_of({{"addon.conf", "addons"}})}}),
                ElementsAre(finding("error broken", "addon.conf"),
                            finding("note unread", "only when it is asked for")));
}

TEST(Check, FindsWhatALevelLacks) {
    EXPECT_THAT(findings_with("quake3", {}, "textures/fire.png"),
                ElementsAre(finding("warning missing", "\"textures/fire.tga\", for material textures/Glow")));
    EXPECT_THAT(findings_with("idtech4", {}, "textures/stone.tga"),
                ElementsAre(finding("warning missing", "textures/stone")));
    EXPECT_THAT(findings_with("xna", {}, "Skin.png"), ElementsAre(finding("warning missing", "\"Skin\"")));
}

TEST(Check, FindsWhatIsHiddenAndByWhich) {
    EXPECT_THAT(
        findings_with(
            "quake3",
            {{"a.pk3", zip_of({{"wall.tga", "other"},
                               {"textures/fire.png", sample_quake3_game().at("textures/fire.png")}})}}),
        ElementsAre(AllOf(finding("note hidden", "a.pk3(wall.tga)"), ::testing::EndsWith("base/wall.tga"))));
    EXPECT_THAT(findings_with("quake3",
                              {{"a.pk3", zip_of({{"scripts/mod.shader", "mist\n{\nsurfaceparm fog\n}\n"}})}}),
                ElementsAre(AllOf(finding("note hidden", "all.shader"),
                                  HasSubstr("material \"mist\" is hidden by"), HasSubstr("mod.shader"))));
    EXPECT_THAT(findings_with("idtech4", {{"def/mod.def", R"(entityDef light { "a" "b" })"}}),
                ElementsAre(finding("note hidden", "entityDef \"light\" is hidden by")));
}

TEST(Check, FindsNamesThatWorkOnlyOnWindows) {
    const std::string image = plain_tga({});
    EXPECT_THAT(findings_with("quake3", {{"Wall.tga", image}}, "wall.tga"),
                ElementsAre(finding("warning letter-case", "\"wall\" is found on Windows only")));
    EXPECT_THAT(findings_with("quake3", {{"Wall.tga", image}}),
                ElementsAre(finding("warning letter-case", "only in case")));
    EXPECT_THAT(findings_with("idtech4", {{"gfx/Old/a.tga", image}, {"gfx/Old/b.tga", image}}),
                ElementsAre(finding("warning letter-case", "gfx/Old: ")));
    EXPECT_THAT(findings_with("xna", {{"skin.png", sample_xna_game().at("Skin.png")}}, "Skin.png"),
                ElementsAre(finding("warning letter-case", "\"skin.png\"")));
}

TEST(Check, FindsAStaleCollisionFile) {
    EXPECT_THAT(findings_with("idtech4", {{"maps/one.cm", samples::cm}}),
                ElementsAre(finding("warning stale", "one.cm")));
}

TEST(Check, FindsMapsOverAnEnginesLimits) {
    BspBuilder map = sample_map();
    map.add_patch(31, height_field(31, 31, 256, [](int column, int row) {
                      return (column * column * 37 + row * row * 91) % 200;
                  }));
    map.bsp.fogs.clear();
    map.bsp.entity_text += '{';
    for (int i = 0; i < 65; ++i) map.bsp.entity_text += fmt::format(" key{} value ", i);
    map.bsp.entity_text += '}';
    EXPECT_THAT(
        findings_with("quake3", {{"maps/dense.bsp", map.file()}}),
        AllOf(Contains(finding("error limit", "65 keys")), Contains(finding("error limit", "facets"))));
    map.bsp.models.resize(257);
    EXPECT_THAT(findings_with("quake3", {{"maps/many.bsp", map.file()}}),
                ElementsAre(finding("error limit", "MAX_SUBMODELS")));
}

TEST(Check, FindsPureListsTooLongToSend) {
    GameFiles pk3s;
    GameFiles pk4s;
    for (int i = 0; i < 128; ++i) {
        const std::string archive = zip_of({{std::to_string(i), std::to_string(i)}});
        pk3s[fmt::format("{:a<60}.pk3", i)] = archive;
        pk4s[fmt::format("pak{}.pk4", i)] = archive;
    }
    EXPECT_THAT(findings_with("quake3", pk3s), ElementsAre(finding("error pure-list", "8192")));
    EXPECT_THAT(findings_with("idtech4", pk4s), ElementsAre(finding("error pure-list", "127")));
}

TEST(Check, FindsPositionsThatTheGameRefuses) {
    EXPECT_THAT(findings_with("quake3",
                              {{"positions/a/1.pos", "1,2,3\n"}, {"positions/a/2.pos", "1,2,3,4,5,6\nname"}}),
                ElementsAre(finding("warning position", "1.pos")));
}

TEST(CheckVerb, TellsOfAModOrAFileOnly) {
    SampleGame game("quake3", true);
    game.files["broken.tga"] = "no";
    game.store();
    BspBuilder map;
    map.add_triangle("wall");
    map.add_triangle("absent");
    map.bsp.entity_text += "{ classname info_player_start }";
    const std::string mod = game.scratch.write("mod.pk3", zip_of({{"maps/new.bsp", map.file()}}));
    const std::string loose = game.scratch.write("loose/maps/new.bsp", map.file());
    for (const std::string& target : {mod, loose}) {
        const Outcome outcome = run_urtext({"check", "--game", game.folder, target, "--json"});
        EXPECT_EQ(outcome.status, 1);
        ASSERT_EQ(split(outcome.out, '\n').size(), 1) << outcome.out;
        EXPECT_EQ(nlohmann::json::parse(outcome.out)["message"], "the game lacks the material \"absent\"");
    }
    EXPECT_THAT(run_urtext({"check", game.folder}).out,
                AllOf(HasSubstr("error: broken: "), HasSubstr("\n    To do: ")));
    EXPECT_EQ(run_urtext({"check", "--game", game.folder, "arena", "textures/*"}).status, 0);
    EXPECT_EQ(run_urtext({"check", "--game", game.folder, "absent"}).status, 3);
    EXPECT_EQ(run_urtext({"check"}).status, 2);
    EXPECT_THAT(run_urtext({"check", game.scratch.write("other/a.ase", "").parent_path()}).err,
                HasSubstr("--engine"));
}

TEST(CheckVerb, PacksJustWhatALevelNeeds) {
    for (const auto& [engine, name] :
         {std::pair("quake3", "a.pk3"), {"idtech4", "a.pk4"}, {"xna", "a.xap"}}) {
        SampleGame game(engine, false);
        game.files["unused.tga"] = plain_tga({});
        if (game.level == "one") {
            game.files["materials/tables.mtr"] = "table pulse { { 0, 1 } }";
            game.files["materials/more.mtr"] = "lights/round { { map lights/round rgb 2*pulse [ time ] } }";
        }
        game.store();
        const std::string digest = game.visit_without_cache().digest;
        const Outcome outcome =
            run_urtext({"check", "--game", game.folder, game.level, "--pack", game.scratch / name});
        game.mounted = {game.scratch / name};
        EXPECT_EQ(game.mount().files().list().size(), split(outcome.out, '\n').size()) << outcome.err;
        EXPECT_FALSE(game.mount().find("unused.tga"));
        EXPECT_EQ(game.visit_without_cache().digest, digest) << engine;
    }
}

TEST(CheckVerb, ARealMapExportsFromItsPackAsFromTheGame) {
    const ScratchFolder folder;
    run_urtext({"check", "--game", baseoa(), "oa_dm4", "--pack", folder / "dm4.pk3"});
    run_urtext({"export", "--game", baseoa(), "oa_dm4", "-o", folder / "game.glb"});
    run_urtext({"export", "--game", folder / "dm4.pk3", "oa_dm4", "-o", folder / "pack.glb"});
    EXPECT_TRUE(read_text(folder / "game.glb") == read_text(folder / "pack.glb"));
}

}  // namespace
}  // namespace urtext::testing
