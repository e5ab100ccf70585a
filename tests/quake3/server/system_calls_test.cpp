#include <gmock/gmock.h>

#include "support/puppet.hpp"
#include "support/zip_builder.hpp"

namespace urtext::testing {
namespace {

using namespace quake3;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::StartsWith;
using Floats = std::vector<float>;
constexpr std::int32_t buffer = Puppet::buffer;

std::string shown(std::int32_t word) {
    return fmt::format("DebugPolygonDelete({}) = 0", word);
}

TEST(SystemCalls, CvarsAreRegisteredMirroredAndForced) {
    Puppet puppet;
    puppet.call("CvarRegister", {buffer, "Speed", "2.5x", 0x44});
    puppet.show(buffer + 8);
    puppet.show(buffer + 12);
    puppet.call("CvarSet", {"speed", "7"});
    puppet.call("CvarRegister", {0, "SPEED", "9", 0});
    puppet.call("CvarUpdate", {buffer});
    puppet.show(buffer + 12);
    puppet.call("CvarInteger", {"absent"});
    puppet.call("GetServerinfo", {buffer, 1024});
    ASSERT_EQ(puppet.start(), "");
    EXPECT_THAT(std::vector({puppet.calls[1], puppet.calls[2], puppet.calls[6], puppet.calls[7]}),
                ElementsAre(shown(0x40200000), shown(2), shown(7), "CvarInteger(\"absent\") = 0"));
    EXPECT_THAT(puppet.calls[8], HasSubstr(R"(\g_gametype\0\mapname\t\sv_privateClients\0)"));
    EXPECT_THAT(puppet.calls[8], HasSubstr(R"(\sv_allowDownload\0\Speed\7")"));
    value_of(puppet.server->set_cvar("speed", "1"));
    EXPECT_THAT(puppet.console, EndsWith("speed is read only.\n"));
}

TEST(SystemCalls, TextIsCutToItsBufferAndPaddedWithZeros) {
    Puppet puppet;
    puppet.store(buffer, {-1, -1, -1, -1, -1, -1});
    puppet.call("SetConfigstring", {9, "abcdef"});
    puppet.call("GetConfigstring", {9, buffer, 4});
    puppet.call("GetConfigstring", {10, buffer + 8, 8});
    puppet.call("CvarString", {"absent", buffer + 20, 4});
    for (int i = 0; i < 6; ++i) puppet.show(buffer + 4 * i);
    ASSERT_EQ(puppet.start(), "");
    EXPECT_THAT(std::vector(puppet.calls.begin() + 4, puppet.calls.end()),
                ElementsAre(shown(0x636261), shown(-1), shown(0), shown(0), shown(-1), shown(-256)));
}

TEST(SystemCalls, TheLibraryFollowsTheEngine) {
    Puppet puppet;
    puppet.call("SnapVector", {Floats{0.5f, 1.5f, -0.25f}});
    puppet.call("memset", {buffer, 'x', 8});
    puppet.call("strncpy", {buffer, "ab", 3});
    puppet.show(buffer);
    puppet.call("atan2", {1.0f, 0.0f});
    puppet.call("floor", {-1.5f});
    puppet.call("ceil", {-1.5f});
    puppet.call("AngleVectors", {Floats{0, 0, 0}, buffer, buffer + 12, 0});
    puppet.call("PerpendicularVector", {buffer, Floats{1, 0, 0}});
    puppet.call("MatrixMultiply",
                {Floats{1, 2, 3, 0, 0, 0, 0, 0, 0}, Floats{0, 1, 0, 0, 10, 0, 0, 100, 0}, buffer});
    puppet.show(buffer + 4);
    puppet.call("RealTime", {0});
    ASSERT_EQ(puppet.start(), "");
    EXPECT_THAT(puppet.calls,
                ElementsAre("SnapVector((0, 2, 0)) = 0", EndsWith("= 0"), EndsWith("= 32768"),
                            shown(0x78006261), "atan2(1, 0) = 1.5707964", "floor(-1.5) = -2",
                            "ceil(-1.5) = -1", "AngleVectors((0, 0, 0), (1, 0, -0), (0, -1, -0), -) = 0",
                            "PerpendicularVector((0, 1, 0), (1, 0, 0)) = 0", StartsWith("MatrixMultiply"),
                            shown(std::bit_cast<std::int32_t>(321.0f)), "RealTime(0) = 946684800"));
}

TEST(SystemCalls, EntitiesAreFoundInTheEnginesOrder) {
    Puppet puppet;
    puppet.link_cube(1, {-100, 0, 50});  // In the list of the root, which splits along y.
    puppet.link_cube(2, {-100, -200, 50});
    puppet.link_cube(3, {-100, 200, 50});
    puppet.link_cube(4, {-100, 0, 50});
    puppet.link_cube(5, {-100, 0, 50});
    puppet.call("UnlinkEntity", {Puppet::entity(5)});
    puppet.call("EntitiesInBox", {Floats{-500, -500, 0}, Floats{500, 500, 41}, buffer, 10});
    for (int i = 0; i < 4; ++i) puppet.show(buffer + 4 * i);
    puppet.call("EntitiesInBox", {Floats{-500, -500, 0}, Floats{500, 500, 40.9f}, buffer, 10});
    puppet.show(Puppet::entity(1) + 176);
    ASSERT_EQ(puppet.start(), "");
    EXPECT_THAT(puppet.calls, ElementsAre(StartsWith("Unlink"), EndsWith("= 4"), shown(4), shown(1), shown(3),
                                          shown(2), EndsWith("= 0"), shown(0x280808)));
}

TEST(SystemCalls, ATraceSkipsAnEntityWhatItOwnsAndItsSiblings) {
    Puppet puppet;
    puppet.link_cube(1, {-100, 0, 400}, 9);
    puppet.link_cube(2, {-100, 0, 300}, 1);
    puppet.link_cube(3, {-100, 0, 200}, 9);
    puppet.link_cube(4, {-100, 0, 100});
    const auto drop = [&](std::int32_t skip, std::int32_t mask) {
        puppet.call("Trace", {buffer, Floats{-100, 0, 512}, 0, 0, Floats{-100, 0, -512}, skip, mask});
    };
    drop(1023, -1);
    drop(1, -1);
    drop(1023, contents::solid);
    drop(1023, contents::water);
    puppet.call("PointContents", {Floats{-100, 0, 100}, 1023});
    puppet.call("PointContents", {Floats{-100, 0, 100}, 4});
    puppet.call("EntityContact", {Floats{-93, 0, 100}, Floats{-80, 1, 101}, Puppet::entity(4)});
    puppet.call("EntityContact", {Floats{-91, 0, 100}, Floats{-80, 1, 101}, Puppet::entity(4)});
    ASSERT_EQ(puppet.start(), "");
    EXPECT_THAT(puppet.calls,
                ElementsAre(HasSubstr("408.125), entity 1)"), HasSubstr("108.125), entity 4)"),
                            HasSubstr("0.125), entity 1022)"), HasSubstr("-512), entity 1023)"),
                            EndsWith("= 33554432"), EndsWith("= 0"), EndsWith("= 1"), EndsWith("= 0")));
}

TEST(SystemCalls, ADoorOpensThePortalBetweenItsAreas) {
    Puppet puppet;
    puppet.map.bsp.models.push_back({{{-4, -32, 0}, {4, 32, 64}}});
    const auto look = [&](const char* name) { puppet.call(name, {Floats{-50, 0, 9}, Floats{50, 0, 9}}); };
    puppet.call("SetBrushModel", {Puppet::entity(0), "*1"});
    look("InPVS");
    look("InPVSIgnorePortals");
    puppet.call("AdjustAreaPortalState", {Puppet::entity(0), 1});
    look("InPVS");
    puppet.call("AreasConnected", {0, 1});
    ASSERT_EQ(puppet.start(), "");
    EXPECT_THAT(puppet.calls, ElementsAre(StartsWith("SetBrushModel"), EndsWith("= 0"), EndsWith("= 1"),
                                          StartsWith("Adjust"), EndsWith("= 1"), EndsWith("= 1")));
}

TEST(SystemCalls, FilesAreReadFromTheGameAndWrittenAtHome) {
    Puppet puppet;
    puppet.folder.write(
        "game/a.pk3",
        build_zip({{"data/one.txt", "0123456789"}, {"data/two.txt", ""}, {"data/other.dat", ""}}));
    puppet.call("FileOpen", {"DATA/one.txt", buffer, 0});
    puppet.call("FileSeek", {1, -4, 1});
    puppet.call("FileRead", {buffer, 100, 1});
    puppet.call("FileOpen", {"logs/new.txt", buffer + 8, 2});
    puppet.call("FileWrite", {buffer, 4, 2});
    puppet.call("FileClose", {2});
    puppet.call("FileOpen", {"logs/new.txt", buffer + 8, 0});
    puppet.call("FileOpen", {"absent", buffer + 8, 0});
    puppet.call("FileOpen", {"../escaped", buffer + 8, 1});
    puppet.call("FileList", {"data", ".txt", buffer, 100});
    puppet.show(buffer + 8);
    ASSERT_EQ(puppet.start(), "");
    EXPECT_THAT(std::vector({puppet.calls[0], puppet.calls[6], puppet.calls[7], puppet.calls[8],
                             puppet.calls[9], puppet.calls[10]}),
                ElementsAre(EndsWith("1, 0) = 10"), EndsWith("2, 0) = 4"), EndsWith("0, 0) = -1"),
                            EndsWith("0, 1) = -1"), EndsWith("= 2"), shown(0x2e6f7774)));
    EXPECT_EQ(read_text(puppet.folder / "home/logs/new.txt"), "6789");
    EXPECT_FALSE(std::filesystem::exists(puppet.folder / "escaped"));
}

TEST(SystemCalls, ABadRequestEndsTheMapWithItsReason) {
    constexpr std::int32_t last_word = 0xffffc;
    const std::vector<std::tuple<std::int32_t, std::vector<Puppet::Argument>, const char*>> requests{
        {1, {"out of luck"}, "the module reports: out of luck; in system call 1 at instruction"},
        {0, {0}, "a pointer is null"},
        {100, {last_word, 0, 5}, "a buffer of 5 bytes at address 1048572 does not end inside memory"},
        {101, {buffer, last_word, 5}, "does not end inside memory"},
        {101, {buffer, buffer, -1}, "a buffer of -1 bytes"},
        {24, {last_word, buffer, 0, 0, buffer, 0, 0}, "a buffer of 56 bytes"},
        {30, {last_word}, "a buffer of 516 bytes"},
        {19, {0, last_word, 1024}, "a buffer of 1024 bytes"},
        {19, {0, buffer, 0}, "expected at least 1"},
        {18, {1024, "x"}, "bad configstring index 1024"},
        {20, {8, buffer, 10}, "bad client index 8"},
        {4, {Floats{1e9f}}, "handle out of range"},
        {3, {buffer, "long", std::string(256, 'x'), 0}, "MAX_CVAR_VALUE_STRING"},
        {30, {Floats{1e9f}}, "bad gEnt"},
        {23, {Puppet::entity(0), "*7"}, "bad handle 7"},
        {10, {"vm/qagame.QVM", buffer, 1}, "Not allowed to manipulate"},
        {12, {buffer, 1, 5}, "5 is not open"},
        {14, {0, "map t"}, "it must queue that command"},
        {46, {}, "Bad game system trap: 46"},
        {305, {}, "call 305 belongs to the bot library (navigation)"},
        {600, {}, "UrtResolveAddress would reach outside the server, and is never carried out"},
        {601, {}, "never carried out"},
        {602, {}, "never carried out"},
    };
    for (const VmKind kind : both_vms) {
        for (const auto& [number, arguments, message] : requests) {
            Puppet puppet;
            puppet.call(number, arguments);
            EXPECT_THAT(puppet.start(kind), HasSubstr(message));
            EXPECT_EQ(error_of(puppet.server->run_frame()), "no map is running");
        }
    }
}

TEST(SystemCalls, ThereAre63FileHandles) {
    Puppet puppet;
    for (int i = 0; i < 64; ++i) puppet.call("FileOpen", {"maps/t.bsp", buffer, 0});
    EXPECT_THAT(puppet.start(), HasSubstr("FS_HandleForFile: none free"));
    EXPECT_EQ(puppet.calls.size(), 63U);
}

}  // namespace
}  // namespace urtext::testing
