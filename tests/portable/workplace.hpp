#pragma once

#include <gtest/gtest.h>

#include "platform/platform.hpp"
#include "support/process.hpp"
#include "support/sample_games.hpp"

namespace urtext::testing {

#ifdef _WIN32
inline constexpr bool is_windows = true;
#else
inline constexpr bool is_windows = false;
#endif
inline constexpr bool is_cross_build = URTEXT_IS_CROSS_BUILD;

/// A folder whose name is in two scripts, and has a space.
class Workplace : public ::testing::Test {
protected:
    std::string path_of(std::string_view name) const {
        return platform::to_utf8(folder / platform::to_path(name));
    }
    std::string read(std::string_view name) const { return read_text(folder / platform::to_path(name)); }
    void write(std::string_view name, std::string_view content) const {
        scratch.write(path_of(name), content);
    }

    /// Gives what the command printed.
    static std::string succeed(const std::vector<std::string>& words, std::string_view input = {}) {
        const Outcome outcome = run_urtext(words, input);
        EXPECT_EQ(outcome.status, 0) << words[0] << ": " << outcome.err;
        return outcome.out;
    }

    ScratchFolder scratch;
    std::filesystem::path folder = scratch / "spiele ä日";
};

}  // namespace urtext::testing
