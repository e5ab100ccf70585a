// What is read is what was named.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/desk.hpp"
#include "support/idtech4_samples.hpp"
#include "support/results.hpp"
#include "urtext/formats/scene.hpp"
#include "urtext/quake3/pk3.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;

class Targets : public ::testing::Test, protected Desk {
protected:
    ~Targets() override { current_path(before_); }

private:
    std::filesystem::path before_ = std::filesystem::current_path();
};

TEST_F(Targets, TheLibraryNeverLooksForANameOnDisk) {
    write_all("g", sample_quake3_game());
    write_all("base", sample_idtech4_game());
    write_all(".", {{"secret.cfg", "password"},
                    {".secret", "password"},
                    {"maps/loose.bsp", map_with({})},
                    {"loose.md5anim", samples::md5anim}});
    current_path(path());
    const Game game = value_of(Game::mount(std::array{path() / "g"}));
    for (const char* name : {"secret.cfg", ".secret", "maps/loose.bsp", "g/../secret.cfg"})
        EXPECT_THAT(error_of(game.open(name)), HasSubstr("not found in the game")) << name;
    const level::Options uncached{.cache = level::CacheOptions{.enabled = false}};
    EXPECT_THAT(error_of(load_level(game, "maps/loose.bsp", uncached)), HasSubstr("not found in the game"));
    const Target mesh =
        value_of(value_of(Game::mount(std::array{path() / "base"})).open("models/arm.md5mesh"));
    EXPECT_THAT(error_of(scene_of(mesh, {.animations = {"loose.md5anim"}})),
                HasSubstr("not found in the game"));

    EXPECT_EQ(value_of(game.open("./secret.cfg")).content.text(), "password");
    EXPECT_EQ(value_of(game.open_file("secret.cfg")).content.text(), "password");
    EXPECT_TRUE(load_level(game, "./maps/loose.bsp", uncached));
    EXPECT_TRUE(scene_of(mesh, {.animations = {"./loose.md5anim"}}));
    EXPECT_EQ(run("urtext export --game base models/arm.md5mesh --animation loose.md5anim -o a.glb").status,
              0);
}

TEST_F(Targets, APureClientReadsNoLooseMapEvenFromWithinItsFolder) {
    write("g/maps/loose.bsp", map_with({}));
    write("elsewhere.bsp", map_with({}));
    const Archive pk3 = value_of(Archive::open(write("g/p.pk3", zip_of(sample_quake3_game()))));
    const std::string pure = " --pure=" + std::to_string(quake3::pk3_checksum(pk3));
    for (const std::string verb : {"check", "info", "load", "report", "export -o ../a.glb", "query"}) {
        const Outcome outcome = run(fmt::format("cd g && urtext {} --game . maps/loose.bsp{}", verb, pure));
        EXPECT_EQ(outcome.status, 3) << verb;
        EXPECT_THAT(outcome.err, HasSubstr("not found in the game"));
    }
    for (const std::string verb : {"info", "load", "report", "export -o a.glb", "query"})
        EXPECT_EQ(run(fmt::format("urtext {} --game g elsewhere.bsp{}", verb, pure)).status, 0) << verb;
}

TEST_F(Targets, AModulesSymbolsComeOnlyFromBesideIt) {
    write("old.s", "vmMain: ENTER 8; CONST 0; LEAVE 8\none: ENTER 8; CONST 1; LEAVE 8");
    write("new.s",
          "vmMain: ENTER 8; CONST 0; LEAVE 8\nother: ENTER 8; CONST 99; LEAVE 8\none: ENTER 8; CONST 1; "
          "LEAVE 8");
    ASSERT_EQ(run("urtext qvm asm old.s -o base/vm/qagame.qvm --map base/vm/qagame.map && urtext qvm asm "
                  "new.s -o mod/vm/qagame.qvm && "
                  "mkdir vm && cp base/vm/qagame.map vm && cp mod/vm/qagame.qvm vm/loose.qvm && cp "
                  "vm/qagame.map base/vm/loose.map")
                  .status,
              0);
    for (const std::string module :
         {"--game base --game mod vm/qagame.qvm", "--game mod vm/qagame.qvm", "--game base vm/loose.qvm"})
        EXPECT_EQ(run("urtext qvm call " + module + " one").status, 2) << module;
    EXPECT_THAT(run("urtext qvm asm new.s -o mod/vm/qagame.qvm --map mod/vm/qagame.map && "
                    "urtext qvm call --game base --game mod vm/qagame.qvm one --json")
                    .out,
                HasSubstr(R"("result":1,)"));
}

TEST_F(Targets, StaleCollisionIsNotTakenForTheLevels) {
    write_all("base", sample_idtech4_game());
    EXPECT_EQ(run("urtext export --game base one --collision -o a.glb").status, 0);
    write("base/maps/one.cm", samples::cm);
    // The stale file has a brush there, and the map has none.
    const std::string question = "echo contents -1 -1 -4 0 I 1 0 0 0 0 I | ";
    EXPECT_THAT(run(question + "urtext query --game base maps/one.cm").out,
                ::testing::MatchesRegex("[1-9][0-9]*\n"));
    const Outcome outcome = run(question + "urtext query --game base one");
    EXPECT_EQ(outcome.out, "0\n");
    EXPECT_THAT(outcome.err, HasSubstr("one.cm: stale"));
    EXPECT_EQ(run("urtext export --game base maps/one.cm -o b.glb").status, 0);
}

TEST_F(Targets, TheFormOfALevelThatIsNamedIsTheOneThatIsRead) {
    const auto map_naming = [](const std::string& name) {
        return samples::map + R"({ "classname" "light" "name" ")" + name + "\" }";
    };
    write_all("base", sample_idtech4_game());
    write_all("base", {{"maps/room.map", map_naming("whole")},
                       {"maps/room.reg", map_naming("region")},
                       {"maps/both.proc", samples::proc},
                       {"maps/both.MD5RProc", samples::md5r_proc}});
    for (const auto& [target, entity] : {std::pair("./base/maps/room.map", "whole"),
                                         {"--game base maps/room.map", "whole"},
                                         {"--game base room.map", "whole"},
                                         {"base/maps/room.reg", "region"},
                                         {"--game base room", "region"}}) {
        ASSERT_EQ(run(std::string("urtext export -o a.glb ") + target).status, 0);
        EXPECT_THAT(read("a.glb"), HasSubstr('"' + std::string(entity) + '"')) << target;
        const auto level = std::string("urtext load --brief ") + target + " | grep digest";
        EXPECT_EQ(run(level).out == run("urtext load --brief --game base room | grep digest").out,
                  entity == std::string("region"))
            << target;
    }
    EXPECT_THAT(run("urtext check --game base maps/room.map --needs").out, HasSubstr("maps/room.map\n"));
    EXPECT_THAT(run("urtext check --game base maps/both.proc --needs").out, HasSubstr("maps/both.proc\n"));
    EXPECT_THAT(run("urtext check --game base both --needs").out, HasSubstr("maps/both.MD5RProc\n"));
}

}  // namespace
}  // namespace urtext::testing
