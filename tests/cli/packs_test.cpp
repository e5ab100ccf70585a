// What `check --pack` and `extract --level` take along.
#include <gmock/gmock.h>

#include "core/hash.hpp"
#include "support/desk.hpp"
#include "support/idtech4_samples.hpp"
#include "support/tga_builder.hpp"
#include "support/xnb_builder.hpp"
#include "support/zip_builder.hpp"

namespace urtext::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;
using ::testing::Not;

class Packs : public ::testing::Test, protected Desk {
protected:
    void expect_same_after_extraction(const std::string& game, const std::string& level) const {
        const Outcome outcome =
            run("rm -rf out; urtext extract --game " + game + " --level " + level + " '*' -o out");
        EXPECT_LE(outcome.status, 1) << outcome.err;
        EXPECT_EQ(run("urtext export --game " + game + ' ' + level +
                      " -o a.glb && urtext export --game out " + level + " -o b.glb && cmp a.glb b.glb")
                      .status,
                  0)
            << level;
    }

    static std::string script(const std::string& material, const std::string& image) {
        return material + "\n{\n{\nmap " + image + "\n}\n}\n";
    }

    const std::string red = plain_tga({255, 0, 0, 255});
    const std::string green = plain_tga({0, 255, 0, 255});
};

TEST_F(Packs, NeverHoldAConfigurationThatAQuake3MapNames) {
    write_all(
        "g",
        {{"q3config.cfg", "seta password x"},
         {"server.cfg", "seta rconPassword x"},
         {"q3key", "x"},
         {"video/a.cfg", "x"},
         {"wall.tga", red},
         {"music/a.ogg", "a"},
         {"scripts/a.shader", "film\n{\n{\nvideoMap a.cfg\n}\n}\n"},
         {"maps/m.bsp",
          map_with(
              {"film", "q3key"}, R"("music" "q3config.cfg music/a.wav")",
              R"({ "classname" "target_speaker" "noise" "server.cfg" } { "classname" "func_door" "model2" "q3key" })")}});
    const auto expected =
        ElementsAre(Key("maps/m.bsp"), Key("music/a.ogg"), Key("scripts/a.shader"), Key("wall.tga"));
    const Outcome outcome = run("urtext check --game g m --pack m.pk3");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("q3config.cfg: not found; entity worldspawn needs this music"));
    EXPECT_THAT(members_of(read("m.pk3")), expected);
    EXPECT_EQ(run("urtext extract --game g --level m '*' -o out").status, 1);
    EXPECT_THAT(files_in("out"), expected);
    EXPECT_THAT(run("urtext ls --game g --level m").out, Not(HasSubstr(".cfg")));
}

TEST_F(Packs, NeverHoldAConfigurationThatADoom3MapNames) {
    write_all(
        "base",
        {{"maps/m.map",
          samples::map +
              R"({ "classname" "light" "model" "a.cfg" "snd_a" "b.cfg" "gui" "c.cfg" "texture" "t" "model2" "limb" })"},
         {"materials/a.mtr", "t { { map d.cfg } { videoMap e.cfg } }"},
         {"def/a.def", "model limb { mesh f.cfg anim wave g.cfg }"}});
    for (const char letter : std::string("abcdefg"))
        write(std::string("base/") + letter + ".cfg", "seta net_serverRemoteConsolePassword x");
    const Outcome outcome = run("urtext check --game base m --pack m.pk4");
    for (const char letter : std::string("abcdefg"))
        EXPECT_THAT(outcome.err, HasSubstr(letter + std::string(".cfg: not found")));
    EXPECT_THAT(members_of(read("m.pk4")),
                ElementsAre(Key("def/a.def"), Key("maps/m.map"), Key("materials/a.mtr")));
}

TEST_F(Packs, HoldOnlyWhatTheBaseGameLacks) {
    write(
        "base/pak0.pk3",
        zip_of(
            {{"wall.tga", red}, {"copied.tga", red}, {"changed.tga", red}, {"maps/old.bsp", map_with({})}}));
    write_all("mod", {{"maps/m.bsp", map_with({"own", "copied", "changed"})},
                      {"own.tga", red},
                      {"copied.tga", red},
                      {"changed.tga", green}});
    const Outcome outcome = run("urtext check --game base --game mod m --pack m.pk3");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "maps/m.bsp\nown.tga\nchanged.tga\n");
    EXPECT_THAT(members_of(read("m.pk3")),
                ElementsAre(Key("changed.tga"), Key("maps/m.bsp"), Key("own.tga")));
    EXPECT_EQ(run("urtext check --game base --game m.pk3 m --needs").status, 0);

    EXPECT_EQ(run("urtext check --game base --game mod m --pack all.pk3 --pack-all").status, 0);
    EXPECT_EQ(members_of(read("all.pk3")).size(), 5U);
    EXPECT_EQ(run("urtext check --game base --game mod old --pack none.pk3").status, 1);
    EXPECT_FALSE(has("none.pk3"));
    EXPECT_EQ(run("urtext check --game base old --pack-all").status, 2);
}

TEST_F(Packs, OneThatMayBeIncompleteFails) {
    write_all("xna", sample_xna_game());
    EXPECT_EQ(run("urtext check --game xna Models/Thing --pack whole.zip").status, 0);
    XnbBuilder builder;
    const std::string unknown = builder.id("Game.OwnReader");
    write("xna/Skin.xnb", builder.file(unknown));
    write_all("q3", {{"wall.tga", red},
                     {"door.md3", "IDP3"},
                     {"maps/m.bsp", map_with({}, "", R"({ "classname" "func_door" "model2" "door.md3" })")},
                     {"maps/cut.bsp", map_with({}, "", R"({ "classname" )")}});
    write_all("d3", sample_idtech4_game());
    write("d3/models/arm.md5mesh", "MD5Version 10 numJoints");
    for (const auto& [level, file] : {std::pair("xna Models/Thing", "Skin.xnb"),
                                      {"q3 m", "door.md3"},
                                      {"q3 cut", "cut.bsp"},
                                      {"d3 one", "arm.md5mesh"},
                                      {"d3 one", "panel.gui"}}) {
        const Outcome outcome = run(std::string("urtext check --pack a.zip --game ") + level);
        EXPECT_EQ(outcome.status, 1) << level;
        EXPECT_THAT(outcome.err, HasSubstr(file + std::string(": it is not known what this")));
    }
}

TEST_F(Packs, OneThatHidesAFileOfTheSameSizeAndCrcIsNoticed) {
    // Any content that ends in its own CRC-32 has one and the same CRC-32.
    const auto padded = [](const std::string& content) {
        return content + bytes_of(crc32(as_bytes(content)));
    };
    write_all("g", {{"pak0.pk3", zip_of({{"a.txt", padded("one")}})},
                    {"pak1.pk3", zip_of({{"a.txt", padded("two")}})}});
    EXPECT_THAT(run("urtext check g").out, HasSubstr("g/pak1.pk3 hides 1"));
    write("g/pak1.pk3", build_zip({{"a.txt", padded("one"), false}}));
    EXPECT_EQ(run("urtext check g").out, "");
}

TEST_F(Packs, MarkANameThatIsUtf8) {
    write_all("g", {{"maps/m.bsp", map_with({"w\xc3\xa4ll", "w\xe4nd"})},
                    {"wall.tga", red},
                    {"w\xc3\xa4ll.tga", red},
                    {"w\xe4nd.tga", red}});
    ASSERT_EQ(run("urtext check --game g m --pack m.pk3").status, 0);
    const std::string zip = read("m.pk3");
    // APPNOTE 4.4.4: bit 11 of the flags, which lie 6 bytes into the header of 30 bytes before a name.
    const auto is_marked = [&](const char* name) { return (zip.at(zip.find(name) - 30 + 7) & 8) != 0; };
    EXPECT_TRUE(is_marked("w\xc3\xa4ll.tga"));
    EXPECT_FALSE(is_marked("w\xe4nd.tga") || is_marked("wall.tga"));
}

TEST_F(Packs, ExtractSpellsFilesAsTheLevelAsksForThem) {
    write("p.pk3", zip_of({{"Maps/m.BSP", map_with({"textures/t/Stone", "glow"})},
                           {"WALL.TGA", red},
                           {"TEXTURES/T/stone.tga", green},
                           {"Scripts/A.SHADER", script("glow", "Fire\\Hot.tga")},
                           {"fire/hot.tga", red}}));
    expect_same_after_extraction("p.pk3", "m");
    EXPECT_THAT(files_in("out"), ElementsAre(Key("Fire/Hot.tga"), Key("maps/m.bsp"), Key("scripts/A.shader"),
                                             Key("textures/t/Stone.tga"), Key("wall.tga")));
    EXPECT_EQ(run("urtext check out").status, 0);
    EXPECT_THAT(run("urtext extract --game p.pk3 --level M maps -o other").out, "other/maps/M.bsp\n");
}

TEST_F(Packs, ExtractArchivesAFileThatIsSpelledInTwoWays) {
    write("p.pk3", zip_of({{"maps/m.bsp", map_with({"glow"})},
                           {"wall.tga", red},
                           {"scripts/a.shader", script("glow", "Wall.tga")}}));
    expect_same_after_extraction("p.pk3", "m");
    EXPECT_THAT(members_of(read("out/m.pk3")), ElementsAre(Key("wall.tga")));
    EXPECT_EQ(run("urtext check out").status, 0);
}

TEST_F(Packs, ExtractKeepsWhichScriptWins) {
    for (const auto& [lowest, other] :
         {std::pair("scripts/a.shader", "scripts/z.shader"), {"scripts/z.shader", "scripts/a.shader"}}) {
        write("g/pak0.pk3", zip_of({{"maps/m.bsp", map_with({"one", "two"})},
                                    {"wall.tga", red},
                                    {"red.tga", red},
                                    {lowest, script("one", "red.tga")}}));
        write("g/pak1.pk3",
              zip_of({{"green.tga", green}, {other, script("one", "green.tga") + script("two", "red.tga")}}));
        expect_same_after_extraction("g", "m");
        EXPECT_THAT(run("urtext which --game out one | head -n 1").out, HasSubstr(lowest));
        EXPECT_EQ(run("urtext check out").status, 0);
    }
}

TEST_F(Packs, ExtractPutsDoom3sFilesWhereTheEngineFindsThemOnLinux) {
    GameFiles files = sample_idtech4_game();
    files["Textures/wood.tga"] = files.extract("textures/wood.tga").mapped();
    write("base/pak0.pk4", zip_of(files));
    run("urtext extract --game base --level one '*' -o out");
    EXPECT_EQ(run("urtext ls --game out --level one").out,
              run("urtext ls --game base --level one | sed s/Textures/textures/").out);
    EXPECT_THAT(files_in("out"), Contains(Key("textures/wood.tga")));
}

TEST_F(Packs, OpenArenasLevelsThatDependOnCaseOrOrderLookTheSameAfterExtraction) {
    for (const char* level : {"oa_dm3", "oa_ctf2", "oa_reptctf11"})
        expect_same_after_extraction(baseoa(), level);
}

}  // namespace
}  // namespace urtext::testing
