// `urtext play` does what a server does, and loses nothing. The module is OpenArena's native one.
#include <gmock/gmock.h>

#include "support/desk.hpp"
#include "support/modules.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;

class PlayAsAServer : public ::testing::Test, protected Desk {
protected:
    PlayAsAServer() { write("g/maps/m.bsp", map_with({})); }

    Outcome play(const std::string& scenario, const std::string& options = {}) const {
        write("s.scenario", scenario);
        return run("urtext play s.scenario --game g --module $MODULE -q " + options);
    }

    const std::string short_game = "map m\nconnect 0\nframes 2\n";
};

TEST_F(PlayAsAServer, CommandsThatTheModuleQueuesRunUnlessTheyAreSkipped) {
    const std::string vote =
        "map m\nconnect 0\ncommand 0 callvote timelimit 7\nframes 200\nexpect cvar timelimit 7\n";
    const std::string restart =
        "map m\nconnect 0\ncommand 0 callvote map_restart\nframes 400\nexpect no-log ShutdownGame\n";
    EXPECT_EQ(play(vote).status, 0);
    EXPECT_EQ(play(restart).status, 1);
    EXPECT_EQ(play("queued skip\n" + vote).status, 1);
    EXPECT_EQ(play("queued skip\n" + restart).status, 0);
}

TEST_F(PlayAsAServer, TheConsoleAndTheServerinfoAreThoseOfIoquake3) {
    write("g/long.cfg", read_text(own_data("cases/q3-server/long.cfg")));
    for (const std::string name : {"overflow", "dlurl", "kick", "toggle", "single", "say"}) {
        const Outcome outcome = play(read_text(own_data("cases/q3-server/" + name + ".scenario")));
        EXPECT_EQ(outcome.status, 0) << name << ": " << outcome.err;
    }
}

TEST_F(PlayAsAServer, TheMapsArchiveIsReferenced) {
    const std::string cases = own_data("cases/q3-server");
    write("empty.qvm", assembled(read_text(cases + "/empty.qasm")));
    const Outcome outcome = run_urtext({"play", cases + "/referenced.scenario", "--game",
                                        cases + "/plain.pk3", "--module", path() / "empty.qvm"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(PlayAsAServer, BotsAreRefusedByName) {
    write("g/maps/aggressor.bsp", map_with({}));
    const Outcome outcome = play(read_text(own_data("cases/q3-server/bots.scenario")));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("BotLibVarSet"));
    EXPECT_THAT(outcome.err, HasSubstr("belongs to the bot library"));
}

TEST_F(PlayAsAServer, TheScenariosOwnCommandsAfterAWaitAlwaysRun) {
    for (const std::string first : {"", "queued skip\n"}) {
        const Outcome outcome =
            play(first +
                 "map m\nconsole set a 1; wait; set a 2; wait 3; set a 3\nexpect cvar a 1\n"
                 "frames 1\nexpect cvar a 2\nframes 5\nexpect cvar a 3\n");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
    }
}

TEST_F(PlayAsAServer, AMessageCountsOnlyForAClientThatGotIt) {
    EXPECT_EQ(play(short_game + "expect message 0 entered the game\n").status, 0);
    for (const std::string ending :
         {"expect message 40 entered the game", "expect message 1 entered the game",
          "expect position 1 0 0 0 9999", "drop 0\nexpect message 0 entered the game",
          "console say early\nconnect 1\nexpect message 1 early",
          "console say early\ndrop 0\nconnect 0\nexpect message 0 early"})
        EXPECT_EQ(play(short_game + ending).status, 1) << ending;
}

TEST_F(PlayAsAServer, ALogThatCannotBeWrittenIsAnErrorThatNamesIt) {
    ASSERT_EQ(
        run("mkdir -p link folder/games.log && touch real.log && ln -s ../real.log link/games.log").status,
        0);
    for (const std::string home : {"link", "folder"}) {
        const Outcome outcome = play(short_game, "--home " + home);
        EXPECT_EQ(outcome.status, 3) << home;
        EXPECT_THAT(outcome.err, HasSubstr("games.log"));
    }
    // As on a full disk, a write fails. The limit would also stop messages to a file, so they go through a
    // pipe.
    EXPECT_THAT(run("(trap '' XFSZ; ulimit -f 8192; truncate -s 8M games.log; urtext play "
                    "s.scenario --game g --module $MODULE -q --home .; echo status $?) 2>&1 | cat")
                    .out,
                ::testing::AllOf(HasSubstr("games.log: cannot write"), HasSubstr("status 3")));
    EXPECT_THAT(play("set g_log ../out.log\n" + short_game, "--home out").err,
                HasSubstr(R"(the module cannot write "../out.log")"));
}

TEST_F(PlayAsAServer, WhatWasPrintedBeforeAnErrorIsKept) {
    write("s.scenario", short_game + "map absent\n");
    EXPECT_EQ(run("urtext play s.scenario --game g --module $MODULE -o console --states states").status, 3);
    EXPECT_THAT(read("console"), HasSubstr("ClientBegin: 0"));
    EXPECT_THAT(read("states"), HasSubstr("\n1\t"));
}

TEST_F(PlayAsAServer, TheModuleWritesOverNoInputAndNoOutput) {
    const std::string map = read("g/maps/m.bsp");
    for (const auto& [log, options] : {std::pair("s.scenario", "--home ."),
                                       {"g/maps/m.bsp", "--home ."},
                                       {"maps/m.bsp", "--home g"},
                                       {"states", "--home . --states states"}}) {
        const std::string scenario = "set g_log " + std::string(log) + '\n' + short_game;
        EXPECT_EQ(play(scenario, options).status, 3) << log;
        EXPECT_EQ(read("s.scenario") + read("g/maps/m.bsp"), scenario + map);
    }
    for (int again = 0; again < 2; ++again) {
        EXPECT_EQ(play(short_game, "--home g").status, 0);
        EXPECT_EQ(play("set g_log log.txt\n" + short_game, "--home g/out").status, 0);
    }
}

}  // namespace
}  // namespace urtext::testing
