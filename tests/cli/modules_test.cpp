// urtext qvm and urtext play, with modules of our own and with OpenArena's native one.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/folders.hpp"
#include "support/modules.hpp"
#include "support/process.hpp"
#include "support/table.hpp"

namespace urtext::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

class QvmVerbs : public ::testing::Test {
protected:
    void SetUp() override {
        const char* text = R"(vmMain: ENTER 8; a: CONST a; JUMP
            # float scale(char *name, float x) { total += CvarInteger(name); name[0] = 'X'; return sqrt(x); }
            scale: ENTER 12; LOCAL 20; LOAD4; ARG 8; CONST total; CONST -7; CALL; CONST total; LOAD4; ADD; STORE4
            LOCAL 20; LOAD4; CONST 88; STORE1; LOCAL 24; LOAD4; ARG 8; CONST -107; CALL; LEAVE 12
            .data; .word 0; total: .word 1)";
        ASSERT_EQ(run_urtext({"qvm", "asm", "-", "-o", module, "--map", folder / "t.map"}, text).err, "");
    }

    ScratchFolder folder;
    std::string module = folder / "t.qvm";
};

TEST_F(QvmVerbs, DisassemblyHasNamesAndAssemblesToTheSameBytes) {
    const std::string text = run_urtext({"qvm", "disasm", module}).out;
    EXPECT_THAT(text, HasSubstr("# scale\n3 ENTER 12\n"));
    EXPECT_EQ(assembled(text), read_text(module));
    EXPECT_EQ(split(run_urtext({"qvm", "disasm", "--json", module}).out, '\n').at(3),
              R"({"number":3,"name":"ENTER","operand":12})");
    EXPECT_THAT(run_urtext({"qvm", "disasm", "--plain", module}).out,
                ::testing::StartsWith("0 ENTER 8\n1 CONST 1\n2 JUMP\n3 ENTER 12\n"));
    EXPECT_EQ(json::parse(run_urtext({"info", "--json", module}).out).at("procedures"), 2);
}

TEST_F(QvmVerbs, ACallShowsResultChangesAndSystemCalls) {
    for (const char* vm : {"jit", "interpreter"}) {
        const json outcome =
            json::parse(run_urtext({"qvm", "call", module, "scale", "abc", "6.25", "--word", "total=10",
                                    "--returns", "CvarInteger=5", "--json", "--vm", vm})
                            .out);
        EXPECT_EQ(outcome.at("float"), 2.5);
        EXPECT_EQ(
            outcome.at("changes").front(),
            json::parse(R"({"address":4,"name":"total+0","before":["0000000a"],"after":["0000000f"]})"));
        EXPECT_EQ(outcome.at("changes").back().at("name"), "argument 1+0");
        EXPECT_EQ(outcome.at("system_calls").at(0),
                  json::parse(R"({"number":6,"name":"CvarInteger","arguments":["abc"],"result":5})"));
    }
    EXPECT_THAT(run_urtext({"qvm", "call", module, "3", "s:12", "f:4"}).out,
                HasSubstr("called   CvarInteger(\"12\") = 0\n"));
}

TEST_F(QvmVerbs, AFaultExitsWith1AMistakeWith2AndABadFileWith3) {
    const Outcome endless = run_urtext({"qvm", "call", module, "vmMain", "--budget", "100000"});
    EXPECT_EQ(endless.status, 1);
    EXPECT_THAT(endless.err,
                HasSubstr("budget is exhausted, perhaps by an endless loop, at instruction 1 (vmMain+1)"));
    for (const char* procedure : {"absent", "4"})
        EXPECT_EQ(run_urtext({"qvm", "call", module, procedure}).status, 2);
    EXPECT_EQ(run_urtext({"qvm", "call", module, "3", "4294967296"}).status, 2);
    EXPECT_EQ(run_urtext({"qvm"}).status, 2);
    EXPECT_EQ(
        run_urtext({"qvm", "call", folder.write("cut.qvm", read_text(module).substr(0, 50)), "0"}).status, 3);
}

class Play : public ::testing::Test {
protected:
    static Outcome play(const std::string& scenario, std::vector<std::string> more = {}) {
        more.insert(more.begin(), {"play", "-", "--game", baseoa(), "--module", openarena_native_module()});
        return run_urtext(more, scenario);
    }

    ScratchFolder folder;
};

TEST_F(Play, ARealGameGoesTheSameWayTwiceAndWritesOnlyAtHome) {
    const std::string scenario =
        "set fraglimit 0\nmap aggressor\njoin 8\nframes 600\nrestart\nframes 20\nmap oa_dm3\nframes 20\ndrop "
        "all\nexpect log Kill:";
    for (const std::string run : {"a", "b", "c"}) {
        const Outcome outcome = play(scenario, {"--home", folder / run, "--states", folder / (run + ".tsv"),
                                                "--seed", run == "c" ? "1" : "12345"});
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_THAT(outcome.out, HasSubstr("ClientDisconnect: 7\n"));
    }
    EXPECT_EQ(read_table(folder / "a.tsv").size(), 20U + 62);
    EXPECT_EQ(read_text(folder / "a.tsv"), read_text(folder / "b.tsv"));
    EXPECT_NE(read_text(folder / "a.tsv"), read_text(folder / "c.tsv"));
    EXPECT_EQ(read_text(folder / "a/games.log"), read_text(folder / "b/games.log"));
}

TEST_F(Play, TheExampleScenarioHolds) {
    const Outcome outcome =
        play(read_text(source_folder() / "examples/match.scenario"), {"--json", "--quiet"});
    EXPECT_EQ(json::parse(outcome.out), json::parse(R"({"frames":2400,"expectations":3,"failures":0})"))
        << outcome.err;
}

TEST_F(Play, AScenarioSteersAPlayer) {
    const Outcome outcome = play(
        "\xef\xbb\xbf"
        R"(console devmap oa_dm1
        connect 0
        userinfo 0 name "Two Words"   # a comment
        expect log n\Two Words\t
        command 0 setviewpos 0 800 40 0
        frames 60
        command 0 noclip
        expect message 0 noclip ON
        command 0 setviewpos 0 800 3000 0
        frames 60
        expect position 0 0 800 3001 80
        input 0 up=127
        frames 20
        expect position 0 0 800 3300 100
        set g_motd "# not a comment"
        expect cvar g_motd "# not a comment"
        expect no-log Kill:
    )");
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(outcome.status, 0);
}

TEST_F(Play, EachFailedExpectationIsReportedAndExitsWith1) {
    const Outcome outcome = play(
        "map oa_dm1\r\njoin 1\r\nexpect cvar mapname other\r\nexpect log absent\r\nexpect no-log InitGame\r\n"
        "expect position 0 1 2 3\r\nexpect position 1 0 0 0\r\nexpect message 0 absent\r\n");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(split(outcome.err, '\n'),
                ::testing::ElementsAre(HasSubstr(R"(line 3: cvar mapname: found "oa_dm1", expected "other")"),
                                       HasSubstr("line 4: no line"), HasSubstr("line 5: a line"),
                                       HasSubstr("expected 1 2 3 within 0.125"), HasSubstr("found no player"),
                                       HasSubstr("line 8: no message")));
}

TEST_F(Play, TheModulesQueuedCommandsRunUnlessSkipped) {
    const std::string game =
        "set timelimit 1\nmap oa_dm1\nset nextmap map oa_dm3\njoin 2\nframes 1900\nexpect cvar mapname "
        "oa_dm3";
    const Outcome skipped = play("queued skip\n" + game);
    EXPECT_EQ(skipped.status, 1);
    EXPECT_THAT(skipped.err, HasSubstr(R"(cvar mapname: found "oa_dm1")"));
    EXPECT_EQ(play(game).err, "");
    EXPECT_EQ(play("queued run\n" + game).err, "");
}

TEST_F(Play, ABadLineStopsEverythingBeforeItStarts) {
    for (const char* line :
         {"jion 4", "join", "join 65", "frames -1", "frames 1 2", "input 0 forward=200", "input 0 sideways=1",
          "set a \"b", "expect position 0 1 2", "expect nothing", "userinfo 0 name a;b", "queued maybe"}) {
        const Outcome outcome = play(fmt::format("map oa_dm1\n\n{}", line));
        EXPECT_EQ(outcome.status, 3) << line;
        EXPECT_EQ(outcome.out, "");
        EXPECT_THAT(outcome.err, HasSubstr("line 3: "));
    }
    EXPECT_THAT(play("frames 1").err, HasSubstr("line 1: no map is running"));
    EXPECT_THAT(play("map oa_dm1\njoin 9").err, HasSubstr("line 2: there is no slot 8: sv_maxclients is 8"));
}

TEST_F(Play, ANativeModulesErrorEndsTheGameAndKeepsTheTrace) {
    // A map without a spawn point.
    run_urtext({"extract", "--game", baseoa(), "maps/oa_dm1.bsp", "-o", folder / "mod"});
    std::string map = read_text(folder / "mod/maps/oa_dm1.bsp");
    for (std::size_t at = 0; (at = map.find("info_player", at)) != std::string::npos;) map[at] = 'x';
    folder.write("mod/maps/oa_dm1.bsp", map);
    const Outcome outcome =
        play("map oa_dm1\njoin 1", {"--game", folder / "mod", "--system-calls", folder / "calls"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("the module reports: Couldn't find a spawn point"));
    EXPECT_THAT(read_text(folder / "calls"), HasSubstr("0\t6\tCvarInteger(\"disable_item_health\") = 0\n"));
}

TEST_F(Play, ANativeLibraryRunsOnlyWhenItIsNamed) {
    folder.write("mod/vm/qagame.qvm", read_text(openarena_native_module()));
    const Outcome disguised =
        run_urtext({"play", "-", "--game", baseoa(), "--game", folder / "mod"}, "map oa_dm1");
    EXPECT_EQ(disguised.status, 3);
    EXPECT_THAT(disguised.err, HasSubstr("mod/vm/qagame.qvm: byte 0: magic"));
    EXPECT_THAT(run_urtext({"play", "-", "--game", baseoa()}, "map oa_dm1").err, HasSubstr("NTVE stub"));
}

}  // namespace
}  // namespace urtext::testing
