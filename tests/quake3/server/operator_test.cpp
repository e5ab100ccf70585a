// What needs clients or a module's calls, and so is worked out from ioquake3's rules.
#include <gmock/gmock.h>

#include "support/puppet.hpp"
#include "support/zip_builder.hpp"

namespace urtext::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;

class Operator : public ::testing::Test, protected Puppet {
protected:
    /// Slot 0 is a bot.
    void start_with(const std::vector<std::string>& names) {
        call("BotAllocateClient", {}, 9);
        ASSERT_EQ(start(), "");
        value_of(server->console("addbot"));
        for (std::int32_t i = 0; i < std::ssize(names); ++i)
            value_of(server->connect(i + 1, R"(\name\)" + names[i]));
    }

    std::string answer_to(std::string_view command) {
        console.clear();
        value_of(server->console(command));
        return console;
    }

    /// The slots that are taken afterwards.
    std::string after(std::string_view command) {
        answer_to(command);
        std::string taken;
        for (std::int32_t slot = 0; slot < server->client_slots(); ++slot) {
            if (server->client_state(slot) != quake3::Server::ClientState::free)
                taken += std::to_string(slot);
        }
        return taken;
    }

    std::string text_at(std::size_t address, std::size_t size) {
        return std::string(as_text(value_of(server->module()).memory.subspan(address, size)));
    }
};

TEST_F(Operator, KicksOneClientByNumberOrByName) {
    start_with({"^1Bob", "Bob", "1", "7", "All", "Eve"});
    EXPECT_EQ(after("kick bob"), "023456");
    EXPECT_EQ(after("kick 1"), "02456") << "slot 1 is free, so that is a name";
    EXPECT_EQ(after("kicknum 7"), "02456");
    EXPECT_EQ(after("kick 04"), "0256");
    EXPECT_EQ(after("kick all"), "026") << "a player of that name comes first";
    EXPECT_EQ(after("kick allbots"), "26");
    EXPECT_EQ(after("addbot; kickbots"), "26");
    EXPECT_EQ(after("addbot; kick ALL"), "");
}

TEST_F(Operator, OnlyAPlainMapChangeKeepsBots) {
    start_with({"Bob"});
    EXPECT_EQ(after("map t"), "01");
    EXPECT_EQ(after("devmap t"), "1");
}

TEST_F(Operator, TalksToOneClientAndSeesAll) {
    start_with({"^1Bob B"});
    EXPECT_EQ(answer_to(R"(tell 1 a b; sayto bob\0x20b c)"), "console_tell: a b\nconsole_sayto: c\n");
    EXPECT_EQ(answer_to("dumpuser 1"),
              "userinfo\n--------\nname                 ^1Bob B\nip                   localhost\n");
    EXPECT_THAT(
        answer_to("status"),
        EndsWith(" 0     0    0                 ^7bot                                     16384\n"
                 " 1     0 CON ^1Bob B           ^7localhost                               99999\n\n"));
}

TEST_F(Operator, TheEnginesOtherCommandsDoNotReachTheModule) {
    ASSERT_EQ(start(), "");
    events.clear();
    EXPECT_EQ(answer_to("listbans"), "listbans is a command of the engine that this server lacks.\n");
    EXPECT_THAT(events, ElementsAre());
    EXPECT_EQ(answer_to("cmdlist kick?[lu]"), "kicknum\nkickall\n2 commands\n");
}

TEST_F(Operator, ACvarEndsTheMapAndQuitEndsTheCommands) {
    ASSERT_EQ(start(), "");
    answer_to("set sv_killserver 1");
    value_of(server->run_frame());
    EXPECT_EQ(server->cvar("sv_running"), "0");
    EXPECT_EQ(server->cvar("sv_killserver"), "0");
    EXPECT_EQ(answer_to("echo a; quit; echo b"), "a\n");
}

TEST_F(Operator, WritesTheArchivedCvarsUnderTheHomeFolder) {
    ASSERT_EQ(start(), "");
    EXPECT_EQ(answer_to("seta a 1; set b 2; seta c 3; writeconfig mine"), "Writing mine.cfg.\n");
    EXPECT_THAT(read_text(folder / "home/mine.cfg"),
                HasSubstr("modify\nseta c \"3\"\nseta a \"1\"\nseta sv_banFile "));
    EXPECT_THAT(answer_to("writeconfig ../out"), EndsWith("Couldn't write ../out.cfg.\n"));
    EXPECT_THAT(answer_to("writeconfig a.qvm"), HasSubstr(R"(Only the ".cfg" extension)"));
}

TEST_F(Operator, APakIsReferencedWhenTheModuleOpensAFileOfIt) {
    for (const std::string name : {"opened.dat", "asked.dat", "exempt.txt"})
        folder.write("game/" + name + ".pk3", build_zip({{name, name}}));
    call("FileOpen", {"opened.dat", buffer, 0});
    call("FileOpen", {"asked.dat", 0, 0});
    call("FileOpen", {"exempt.txt", buffer, 0});
    ASSERT_EQ(start(), "");
    EXPECT_EQ(server->cvar("sv_referencedPakNames"), "game/opened.dat");
    EXPECT_THAT(server->configstring(1),
                HasSubstr(R"(\sv_referencedPakNames\game/opened.dat\sv_referencedPaks\)"));
}

TEST_F(Operator, TheModuleListsFoldersAndMods) {
    using namespace std::string_literals;
    call("FileList", {"textures", "/", buffer, 100});
    call("FileList", {"$modlist", "", buffer + 100, 100});
    folder.write("game/textures/t/a.tga", "");
    ASSERT_EQ(start(), "");
    EXPECT_THAT(calls, ElementsAre(EndsWith("= 3"), EndsWith("= 0")));
    EXPECT_EQ(text_at(buffer, 7), ".\0..\0t\0"s);

    for (const char* name : {"game/a.pk3", "one/a.pk3", "two/a.pk3"})
        folder.write(name, build_zip({{"a", "a"}}));
    folder.write("two/description.txt", "Second");
    folder.write("loose/a.txt", "");
    server = value_of(quake3::Server::create(value_of(
        quake3::mount(std::array{folder / "game", folder / "one", folder / "two", folder / "loose"}))));
    value_of(server->load_map("t"));
    EXPECT_EQ(text_at(buffer + 100, 20), "two\0Second\0one\0one\0\0"s);
}

}  // namespace
}  // namespace urtext::testing
