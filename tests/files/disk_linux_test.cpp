// What needs descriptors, devices, symbolic links, or names that differ in case.
#include <fcntl.h>
#include <gmock/gmock.h>

#include "files/output_file.hpp"
#include "support/folders.hpp"
#include "support/results.hpp"
#include "urtext/files/disk.hpp"
#include "urtext/files/search_path.hpp"

namespace urtext::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

TEST(Disk, AnOpenDescriptorIsAppendedToAndNotReplaced) {
    const ScratchFolder folder;
    const platform::File log(open(folder.write("log", "old ").c_str(), O_WRONLY | O_APPEND));
    value_of(write_file("/dev/fd/" + std::to_string(log.descriptor()), as_bytes("new")));
    EXPECT_EQ(read_text(folder / "log"), "old new");
}

TEST(Disk, AFullDiskIsAnError) {
    EXPECT_THAT(error_of(write_file("/dev/full", as_bytes("x"))), HasSubstr("No space left"));
}

TEST(Disk, ANameNeverLeadsOutsideItsFolder) {
    const ScratchFolder folder;
    const ScratchFolder elsewhere;
    fs::create_directory_symlink(elsewhere.path(), folder / "link");
    EXPECT_EQ(value_of(path_inside(folder.path(), "a\\b/c..d")), folder / "a/b/c..d");
    using namespace std::string_view_literals;
    for (const std::string_view name : {""sv, "."sv, ".."sv, "a/"sv, "/etc/x"sv, R"(\x)"sv, "../x"sv,
                                        "a/../../x"sv, R"(a\..\..\x)"sv, "link/x"sv, "a\0b"sv}) {
        EXPECT_FALSE(path_inside(folder.path(), name)) << name;
    }
}

TEST(SearchPath, LooseFilesAreFoundAsTheyAreNowAndInTheirOwnCase) {
    const ScratchFolder folder;
    const SearchPath files({{folder_source(folder.path())}});
    EXPECT_FALSE(files.find("Maps/One"));
    folder.write("Maps/One", "1");
    EXPECT_EQ(value_of(files.read("Maps\\One")).text(), "1");
    EXPECT_THAT(error_of(files.find("maps/one")), HasSubstr("Maps/One differs in case"));
}

TEST(SearchPath, ALoopOfLinksIsListedOnce) {
    const ScratchFolder folder;
    folder.write("a/file", "1");
    std::filesystem::create_directory_symlink(folder.path(), folder / "a/loop");
    EXPECT_THAT(contents_of(SearchPath({{folder_source(folder.path())}}).list()), ElementsAre("1"));
}

}  // namespace
}  // namespace urtext::testing
