#include <gmock/gmock.h>

#include "platform/platform.hpp"
#include "support/binary.hpp"
#include "support/folders.hpp"
#include "support/results.hpp"
#include "support/zip_builder.hpp"
#include "urtext/files/search_path.hpp"

namespace urtext::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Mount zip_with(const std::vector<ZipMember>& members) {
    return {value_of(zip_source(exact_copy(build_zip(members)), "t.zip"))};
}

std::vector<std::string> contents_of(const std::vector<FoundFile>& files) {
    std::vector<std::string> contents;
    contents.reserve(files.size());
    for (const FoundFile& file : files) contents.emplace_back(value_of(read_file(file)).text());
    return contents;
}

TEST(SearchPath, CopiesComeInTheOrderOfSourcesAndTheLaterMemberWins) {
    const ScratchFolder folder;
    folder.write("a/b", "loose");
    const SearchPath files({zip_with({{"a/b", "earlier"}, {"A\\B", "later"}}),
                            {folder_source(folder.path())},
                            zip_with({{"a:b", "last"}})});
    EXPECT_THAT(contents_of(files.find_all("a/b")), ElementsAre("later", "earlier", "loose", "last"));
    EXPECT_THAT(contents_of(files.list()), ElementsAre("later"));
}

TEST(SearchPath, ARequestLosesOneSlashAndMayNotClimb) {
    const ScratchFolder folder;
    const std::string secret = platform::to_utf8(folder.write("secret", "outside"));
    folder.write("game/loose", "inside");
    const SearchPath files({{folder_source(folder / "game")}, zip_with({{"a", "1"}, {"../b", "2"}})});
    EXPECT_TRUE(files.find("/a"));
    EXPECT_FALSE(files.find("//a"));
    EXPECT_THAT(error_of(files.find("../b")), HasSubstr("may not contain"));
    for (const std::string& name : {std::string("../secret"), secret, '/' + secret, std::string()})
        EXPECT_FALSE(files.find(name)) << name;
}

TEST(SearchPath, ListsByGlob) {
    const SearchPath files({zip_with({{"maps/", ""},
                                      {"maps/B.bsp", "B"},
                                      {"maps/a.bsp", "a"},
                                      {"maps/old/c.bsp", "c"},
                                      {"mapsx", "x"},
                                      {"[tag].cfg", "tag"}})});
    EXPECT_THAT(contents_of(files.list("*.BSP")), ElementsAre("a", "B", "c"));
    EXPECT_THAT(contents_of(files.list("maps")), ElementsAre("a", "B", "c"));
    EXPECT_THAT(contents_of(files.list("maps/?.bsp")), ElementsAre("a", "B"));
    EXPECT_THAT(contents_of(files.list("maps/[!a].*")), ElementsAre("B"));
    EXPECT_THAT(contents_of(files.list("*/[b-c].bsp")), ElementsAre("B", "c"));
    EXPECT_THAT(contents_of(files.list("[tag].cfg")), ElementsAre("tag"));
    EXPECT_THAT(files.list("map"), IsEmpty());
}

}  // namespace
}  // namespace urtext::testing
