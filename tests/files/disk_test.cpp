#include <fcntl.h>
#include <gmock/gmock.h>

#include "files/output_file.hpp"
#include "support/folders.hpp"
#include "support/results.hpp"
#include "urtext/files/disk.hpp"

namespace urtext::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

TEST(Disk, ReadsEmptySmallAndMappedFiles) {
    const ScratchFolder folder;
    for (const std::size_t size : {0, 10, 1 << 20}) {
        const std::string content(size, 'x');
        EXPECT_EQ(value_of(read_file(folder.write("new/folder/file", content))).text(), content);
    }
    EXPECT_EQ(read_file(folder / "absent").error().code, ErrorCode::not_found);
    EXPECT_THAT(error_of(read_file(folder.path())), HasSubstr("Is a directory"));
}

TEST(Disk, AnOutputAppearsWholeOrNotAtAll) {
    const ScratchFolder folder;
    const fs::path path = folder.write("out", "old");
    for (const bool commit : {false, true}) {
        {
            OutputFile file(path);
            file.write(as_bytes("new"));
            EXPECT_EQ(read_text(path), "old");
            if (commit) file.commit();
        }
        EXPECT_EQ(read_text(path), commit ? "new" : "old");
        EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
    }
}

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

}  // namespace
}  // namespace urtext::testing
