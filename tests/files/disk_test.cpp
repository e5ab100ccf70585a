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

}  // namespace
}  // namespace urtext::testing
