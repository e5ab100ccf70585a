// urtext ls, which and extract, and what all verbs share.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/folders.hpp"
#include "support/process.hpp"
#include "support/table.hpp"
#include "support/zip_builder.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;

class SearchVerbs : public ::testing::Test {
protected:
    Outcome run(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin() + 1, {"--game", folder / "base", "--game", folder / "mod"});
        return run_urtext(arguments);
    }

    ScratchFolder folder;
    std::string base =
        folder.write("base/a.pk3", build_zip({{"maps/x.bsp", "base"}, {"scripts/a.shader", "wall { }"}}));
    std::string mod =
        folder.write("mod/b.pk3", build_zip({{"Maps/X.bsp", "mod"}, {"scripts/b.shader", "\nwall { }"}}));
};

TEST_F(SearchVerbs, LsGivesEachNameOnce) {
    EXPECT_EQ(run({"ls"}).out, "Maps/X.bsp\nscripts/a.shader\nscripts/b.shader\n");
    EXPECT_EQ(run({"ls", "*.bsp", "--json"}).out,
              fmt::format("{{\"name\":\"Maps/X.bsp\",\"size\":3,\"source\":\"{}\"}}\n", mod));
    EXPECT_EQ(run({"ls", "*.wav"}).status, 1);
}

TEST_F(SearchVerbs, WhichGivesTheSupplierAndThenWhatItHides) {
    EXPECT_EQ(run({"which", "x"}).out,
              fmt::format(
                  "{}\tMaps/X.bsp\tfile\n{}\tmaps/x.bsp\tfile\thidden: it comes later in the search order\n",
                  mod, base));
    const std::vector<std::string> material = split(run({"which", "wall"}).out, '\n');
    ASSERT_EQ(material.size(), 2U);
    EXPECT_EQ(material[0], base + "\tscripts/a.shader:1\tmaterial");
    EXPECT_THAT(material[1], HasSubstr("b.shader:2\tmaterial\thidden: "));
    EXPECT_EQ(run({"which", "absent"}).status, 1);
}

TEST_F(SearchVerbs, ExtractStaysInsideItsFolderAndGoesOnPastBadNames) {
    folder.write("mod/c.pk3",
                 build_zip({{"../escaped", "x"}, {folder / "absolute", "x"}, {"esc\x1b[2J", "x"}}));
    const Outcome outcome = run({"extract", "*", "-o", folder / "out"});
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err, HasSubstr("2 of 6 failed"));
    EXPECT_THAT(outcome.out, HasSubstr("esc\\x1b[2J"));
    EXPECT_EQ(read_text(folder / "out/Maps/X.bsp"), "mod");
    EXPECT_FALSE(std::filesystem::exists(folder / "escaped") || std::filesystem::exists(folder / "absolute"));
}

TEST_F(SearchVerbs, TheGamesOwnFilesAreNeverReplaced) {
    const std::string loose = folder.write("base/Maps/X.bsp", "original");
    EXPECT_EQ(run({"extract", "maps", "-o", folder / "base"}).status, 3);
    EXPECT_EQ(read_text(loose), "original");
    EXPECT_EQ(run({"ls", "-o", base}).status, 2);
}

TEST(Usage, AMistakeExitsWith2AndSaysWhat) {
    const std::vector<std::pair<std::vector<std::string>, const char*>> mistakes{
        {{}, "no verb"},
        {{"inof"}, "unknown verb \"inof\""},
        {{"info"}, "TARGET is required"},
        {{"query"}, "MAP is required"},
        {{"ls"}, "--game is required"},
        {{"info", "x", "--bogus"}, "--bogus"},
        {{"info", "x", "--jobs", "-1"}, "--jobs"},
        {{"info", "x", "--engine", "quake9"}, "quake9"},
        {{"info", "x", "--pure", "abc"}, "expected a 32-bit integer"},
    };
    for (const auto& [arguments, message] : mistakes) {
        const Outcome outcome = run_urtext(arguments);
        EXPECT_EQ(outcome.status, 2) << message;
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
    EXPECT_EQ(run_urtext({"ls", "--game", "/no/such/game"}).status, 3);
}

TEST(Usage, EveryVerbsHelpHasAnExample) {
    for (const std::string verb : {"info",
                                   "ls",
                                   "which",
                                   "extract",
                                   "report",
                                   "compare",
                                   "export",
                                   "load",
                                   "cache list",
                                   "cache clear",
                                   "query",
                                   "qvm disasm",
                                   "qvm asm",
                                   "qvm call",
                                   "play",
                                   "urt userinfo",
                                   "urt scan",
                                   "urt position",
                                   "urt session",
                                   "render",
                                   "check",
                                   "view",
                                   "factorio decode",
                                   "factorio encode",
                                   "factorio settings",
                                   "factorio eval",
                                   "factorio cliffs",
                                   "factorio preview",
                                   "factorio search"}) {
        const Outcome outcome = run_urtext(split(verb + " --help", ' '));
        EXPECT_EQ(outcome.status, 0);
        EXPECT_THAT(outcome.out, ::testing::ContainsRegex("Example:\n.*urtext " + verb));
    }
}

TEST(Floors, TheCheckRefusesAnIncludeFromAbove) {
    const std::vector<std::pair<const char*, const char*>> breaches{
        {"src/core/a.cpp", "#include \"urtext/files/disk.hpp\"\n"},
        {"src/files/a.cpp", "#include \"urtext/report/record.hpp\"\n"},
        {"src/cli/a.cpp", "#include \"level/prefetch.hpp\"\n"},
        {"include/urtext/files/a.hpp", "#include \"core/reader.hpp\"\n"}};
    for (const auto& [file, text] : breaches) {
        const ScratchFolder tree;
        tree.write("include/urtext/files/good.hpp", "#include \"urtext/core/error.hpp\"\n");
        tree.write("src/files/good.cpp", "#include \"core/reader.hpp\"\n");
        const std::vector<std::string> check{source_folder() / "scripts/check-floors.sh", tree.path()};
        EXPECT_EQ(run_program(check).status, 0);
        tree.write(file, text);
        EXPECT_THAT(run_program(check).err, HasSubstr(file));
    }
}

}  // namespace
}  // namespace urtext::testing
