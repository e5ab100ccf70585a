// The order in which the server calls a module. An event is "command a b c".
#include <gmock/gmock.h>

#include "support/puppet.hpp"

namespace urtext::testing {
namespace {

using namespace quake3;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Events : public ::testing::Test {
protected:
    std::vector<std::string> take() { return std::exchange(puppet.events, {}); }

    Server& start_with_two_players() {
        EXPECT_EQ(puppet.start(), "");
        for (const std::int32_t slot : {0, 2}) {
            value_of(puppet.server->connect(slot, fmt::format(R"(\name\P{})", slot)));
            value_of(puppet.server->input(slot, {400}));
        }
        take();
        return *puppet.server;
    }

    Puppet puppet;
};

TEST_F(Events, LoadConnectThinkDropAndQuit) {
    puppet.call("CvarInteger", {"sv_cheats"});
    ASSERT_EQ(puppet.start(), "");
    Server& server = *puppet.server;
    EXPECT_THAT(take(), ElementsAre("0 0 12345 0", "8 0 0 0", "8 100 0 0", "8 200 0 0", "8 300 0 0"));
    EXPECT_THAT(puppet.calls, ElementsAre("CvarInteger(\"sv_cheats\") = 1"));
    EXPECT_EQ(server.cvar("sv_cheats"), "0");
    EXPECT_THAT(server.configstring(0), HasSubstr(R"(\mapname\t\)"));

    value_of(server.connect(3, R"(\name\Bob)"));
    EXPECT_EQ(server.userinfo(3), R"(\name\Bob\ip\localhost)");
    for (const std::int32_t time : {400, 425, 425, 410}) value_of(server.input(3, {time}));
    value_of(server.run_frame());
    value_of(server.set_userinfo(3, R"(\name\Al)"));
    value_of(server.drop(3, "left"));
    value_of(server.shut_down());
    EXPECT_THAT(take(),
                ElementsAre("2 3 1 0", "3 3 0 0", "7 3 0 0", "8 450 0 0", "4 3 0 0", "5 3 0 0", "1 0 0 0"));
    EXPECT_EQ(puppet.console, "broadcast: print \"Al^7 left\\n\"\n");
}

TEST_F(Events, ARestartKeepsTheTimeAndAMapChangeDoesNot) {
    Server& server = start_with_two_players();
    value_of(server.restart());
    EXPECT_THAT(take(), ElementsAre("1 1 0 0", "0 400 12345 1", "8 400 0 0", "8 500 0 0", "8 600 0 0",
                                    "2 0 0 0", "3 0 0 0", "2 2 0 0", "3 2 0 0", "8 700 0 0"));
    value_of(server.load_map("t"));
    const std::vector<std::string> change = take();
    EXPECT_THAT(change, ElementsAre("1 0 0 0", "0 0 12345 0", "8 0 0 0", "8 100 0 0", "8 200 0 0", "2 0 0 0",
                                    "2 2 0 0", "8 300 0 0"));
    EXPECT_EQ(server.client_state(2), Server::ClientState::connected);

    value_of(server.set_cvar("g_gametype", "4"));
    EXPECT_EQ(server.cvar("g_gametype"), "0");
    value_of(server.restart());
    EXPECT_EQ(take(), change);
    EXPECT_EQ(server.cvar("g_gametype"), "4");
}

TEST_F(Events, AMapThatCannotBeLoadedLeavesTheOldOneRunning) {
    Server& server = start_with_two_players();
    EXPECT_THAT(error_of(server.load_map("absent")), HasSubstr("maps/absent.bsp: not found"));
    value_of(server.run_frame());
    EXPECT_THAT(take(), ElementsAre("8 450 0 0"));
    EXPECT_THAT(error_of(server.connect(2, "")), HasSubstr("slot 2 is taken"));
    EXPECT_THAT(error_of(server.connect(8, "")), HasSubstr("sv_maxclients is 8"));
    EXPECT_THAT(error_of(server.input(1, {})), HasSubstr("slot 1 has no client"));
}

TEST_F(Events, DroppingAClientEntersTheModuleAgain) {
    puppet.call("DropClient", {2, "kicked"}, 6);
    puppet.call("DropClient", {2, "again"}, 5);
    puppet.call("Argv", {1, Puppet::buffer, 100}, 6);
    Server& server = start_with_two_players();
    value_of(server.client_command(0, "say \"a;b\" c"));
    EXPECT_THAT(take(), ElementsAre("6 0 0 0", "5 2 0 0"));
    EXPECT_EQ(puppet.calls.back(), "Argv(1, \"a b\", 100) = 0");
    EXPECT_EQ(server.client_state(2), Server::ClientState::free);
}

TEST_F(Events, QueuedCommandsRunBeforeTheNextFrame) {
    puppet.call("ConsoleCommand", {2, "echo second; vstr nextmap; map_restart 0\n"}, 6);
    puppet.call("ConsoleCommand", {1, "echo first"}, 6);
    puppet.call("ConsoleCommand", {0, "echo now"}, 6);
    Server& server = start_with_two_players();
    value_of(server.client_command(0, "vote"));
    value_of(server.console("sv_hostname \"a;b\" // a comment; echo no\nmodcommand"));
    EXPECT_EQ(server.cvar("sv_hostname"), "a;b");
    EXPECT_THAT(take(), ElementsAre("6 0 0 0", "9 0 0 0"));
    value_of(server.run_frame());
    EXPECT_EQ(puppet.console,
              "now\nUnknown command \"modcommand\"\nfirst\nsecond\n"
              "^3Can't use keys or values with a ';': sv_hostname = a;b\n");
    EXPECT_EQ(std::ranges::count(take(), "1 1 0 0"), 1) << "a second restart in the same frame is ignored";
}

TEST_F(Events, ARestartWithoutADelayWaitsFiveSeconds) {
    Server& server = start_with_two_players();
    value_of(server.console("map_restart"));
    EXPECT_EQ(server.configstring(5), "5400");
    while (server.time() < 5400) value_of(server.run_frame());
    take();
    value_of(server.run_frame());
    EXPECT_EQ(take().at(0), "1 1 0 0");
}

TEST_F(Events, AScriptThatRunsItselfIsStopped) {
    puppet.folder.write("game/loop.cfg", "set a 1\nexecq loop");
    Server& server = start_with_two_players();
    EXPECT_THAT(error_of(server.console("exec loop")), HasSubstr("go on queueing one another"));
    EXPECT_THAT(server.take_queued_commands(), IsEmpty());
}

TEST_F(Events, ABotGetsTheFirstFreeSlot) {
    puppet.call("BotAllocateClient", {}, 9);
    Server& server = start_with_two_players();
    value_of(server.console("addbot"));
    EXPECT_EQ(puppet.calls.back(), "BotAllocateClient() = 1");
    value_of(server.load_map("t"));
    EXPECT_THAT(take(), ::testing::IsSupersetOf({"2 1 0 1", "3 1 0 0"}));
}

}  // namespace
}  // namespace urtext::testing
