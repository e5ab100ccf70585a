// What the command may write and replace, by each system's rules for names and open files.
#include <gmock/gmock.h>

#include "portable/workplace.hpp"
#include "support/results.hpp"
#include "support/zip_builder.hpp"
#include "urtext/files/disk.hpp"
#include "urtext/files/source.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;
using Safety = Workplace;

// Plain names elsewhere. On Windows each is another drive, a stream, a device, or the name of another file.
const std::vector<std::string> odd_on_windows{
    "C:x",   "C:/x",     "a:b",       "a/b.txt:hidden", "nul", "NUL.tga", "maps/con .bsp",
    "aux/x", "com1.x.y", "lpt\u00b2", "CONOUT$",        "x.",  "x ",      ".. /x",
    "a*b",   "tab\t",    "caf\xe9"};

TEST_F(Safety, ANameStaysInItsFolder) {
    for (const char* const name :
         {"/x", "\\x", "//host/share/x", R"(\\?\C:\x)", R"(\\.\nul)", "../x", R"(a\..\..\x)", "a/", "."})
        EXPECT_FALSE(path_inside(folder, name)) << name;
    for (const std::string& name : odd_on_windows) EXPECT_EQ(!path_inside(folder, name), is_windows) << name;
    for (const char* const name : {"null.tga", "console/com10", "a.nul", ".x", "a/./b", "ä/日"})
        EXPECT_EQ(platform::to_utf8(value_of(path_inside(folder, name))), path_of(name));
}

TEST_F(Safety, AnArchiveIsExtractedOnlyIntoTheFolder) {
    std::vector<ZipMember> members{
        {"good.txt", "good"}, {"../up.txt", "x"}, {"..\\up.txt", "x"}, {path_of("whole.txt"), "x"}};
    for (const std::string& name : odd_on_windows) members.push_back({name, "x"});
    write("game/odd.pk3", build_zip(members));
    const Outcome outcome = run_urtext({"extract", "*", "--game", path_of("game"), "-o", path_of("out")});
    EXPECT_EQ(read("out/good.txt"), "good");
    std::error_code error;
    EXPECT_THAT(platform::list_folder(folder, error), ::testing::UnorderedElementsAre("game", "out"));
    if (!is_windows) return;
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(
        outcome.err,
        HasSubstr(R"("NUL.tga" is no name for a file in this folder: Windows takes it for a device)"));
    EXPECT_THAT(platform::list_folder(folder / "out", error), ::testing::ElementsAre("good.txt"));
}

TEST_F(Safety, AGameFindsNoDeviceOrStreamInItsFolder) {
    write("game/x", "x");
    const SourcePtr game = folder_source(folder / "game");
    for (const char* const name : {"nul", "con.tga", "x.", "x ", "x::$DATA"})
        EXPECT_FALSE(value_of(game->stat(name))) << name;
    EXPECT_TRUE(value_of(game->stat("x")));
}

TEST_F(Safety, AnInputIsKnownUnderAnotherSpelling) {
    const std::string map = sample_quake3_game().at("maps/arena.bsp");
    write("ä.bsp", map);
    std::string other = path_of("./ä.bsp");
    if (is_windows) std::ranges::replace(other.replace(other.size() - 3, 3, "BSP"), '/', '\\');
    const Outcome refused = run_urtext({"report", path_of("ä.bsp"), "-o", other});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("not replaced: it is an input"));
    EXPECT_EQ(read("ä.bsp"), map);
}

TEST_F(Safety, AnOutputReplacesAFileAndLeavesNothingElse) {
    write("out/ä.txt", "old");
    succeed({"urt", "scan", "%d", "42", "-o", path_of("out/ä.txt")});
    EXPECT_THAT(read("out/ä.txt"), HasSubstr("42"));
    std::error_code error;
    EXPECT_THAT(platform::list_folder(folder / "out", error), ::testing::ElementsAre("ä.txt"));
    EXPECT_EQ(succeed({"urt", "scan", "%d", "42", "-o", is_windows ? "NUL" : "/dev/null"}), "");
}

// The load that mends a pack has it mapped, and Windows replaces no such file.
TEST_F(Safety, ADamagedCacheIsMended) {
    const SampleGame sample("quake3", true);
    const SampleGame::Outcome cold = sample.visit();
    const std::filesystem::path pack = sample.cache_file("pack");
    std::string content = read_text(pack);
    const std::size_t name = content.rfind("textures/Glow");
    ASSERT_NE(name, std::string::npos);
    content[name] = 'T';
    value_of(write_file(pack, as_bytes(content)));

    const SampleGame::Outcome mending = sample.visit();
    EXPECT_GT(mending.corrupt, 0U);
    EXPECT_EQ(mending.digest, cold.digest);
    const SampleGame::Outcome mended = sample.visit();
    EXPECT_EQ(mended.corrupt, 0U);
    EXPECT_EQ(mended.hits, cold.writes);
}

}  // namespace
}  // namespace urtext::testing
