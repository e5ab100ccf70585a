#include <thread>

#include <fcntl.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include "platform/platform.hpp"
#include "support/folders.hpp"
#include "support/process.hpp"
#include "support/results.hpp"
#include "urtext/files/disk.hpp"

namespace urtext::testing {
namespace {

TEST(Platform, ANonBlockingPipeIsWaitedFor) {
    // Whichever side starts first finds the pipe empty, or fills it.
    for (const bool reader_is_late : {false, true}) {
        std::array<int, 2> ends{};
        ASSERT_EQ(pipe2(ends.data(), O_NONBLOCK | O_CLOEXEC), 0);
        const platform::File read_end(ends[0]);
        const std::string content(1 << 20, 'x');
        const auto delay = [](bool is_late) {
            std::this_thread::sleep_for(std::chrono::milliseconds(is_late ? 50 : 0));
        };
        const std::jthread writer([&] {
            const platform::File write_end(ends[1]);
            delay(!reader_is_late);
            EXPECT_TRUE(write_file("/dev/fd/" + std::to_string(ends[1]), as_bytes(content)));
        });
        delay(reader_is_late);
        EXPECT_EQ(read_file("/dev/fd/" + std::to_string(ends[0])).value_or(Blob()).size(), content.size());
    }
}

TEST(Platform, OnlyADescriptorsNameStandsForOne) {
    EXPECT_EQ(platform::descriptor_named(platform::standard_input_path), 0);
    EXPECT_EQ(platform::descriptor_named("/proc/self/fd/12"), 12);
    for (const char* name : {"/dev/null", "/dev/fd/", "/dev/fd/3x", "dev/fd/3"})
        EXPECT_FALSE(platform::descriptor_named(name)) << name;
}

/// What scripts/check-floors.sh says of a tree with this one line.
std::string floor_complaints(const std::string& file, const std::string& line) {
    const ScratchFolder tree;
    tree.write("include/urtext/core/good.hpp", "#include <vector>\n");
    tree.write(file, line + '\n');
    const Outcome outcome = run_program({source_folder() / "scripts/check-floors.sh", tree.path()});
    EXPECT_EQ(outcome.status, outcome.err.empty() ? 0 : 1);
    return outcome.err;
}

TEST(Floors, OnlyThePlatformLayerKnowsTheSystem) {
    for (const char* line : {"#include <unistd.h>", "#include <sys/mman.h>", " #  include <windows.h>",
                             "#include <csignal>", "std::getenv(name);", "read_file(\"/dev/stdin\");"}) {
        EXPECT_THAT(floor_complaints("src/level/a.cpp", line), ::testing::HasSubstr("only src/platform"));
        EXPECT_EQ(floor_complaints("src/platform/a.cpp", line), "");
    }
    for (const char* line : {"#include <csetjmp>", "#include <emmintrin.h>", "#include <fmt/core.h>"})
        EXPECT_EQ(floor_complaints("src/level/a.cpp", line), "");
}

TEST(Floors, TheCommandSeesFewPrivateHeaders) {
    for (const std::string header : {"core/jobs", "files/names", "platform/platform", "level/cache/folder"})
        EXPECT_EQ(floor_complaints("src/cli/a.cpp", "#include \"" + header + ".hpp\""), "");
    for (const std::string header : {"image/by_extension", "level/cache/format", "quake3/vm/machine"})
        EXPECT_NE(floor_complaints("src/cli/a.cpp", "#include \"" + header + ".hpp\""), "");
}

}  // namespace
}  // namespace urtext::testing
