#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "support/folders.hpp"
#include "support/table.hpp"

namespace urtext::testing {

/// Real QVMs from the external tier, and what the corpus has recorded of them in ioquake3.
class RealModules : public ::testing::Test {
protected:
    void SetUp() override {
        if (!corpus() || !external()) GTEST_SKIP() << "needs the corpus and the external tier";
    }

    static std::filesystem::path recorded(const std::string& name) { return *corpus() / "q3-vm" / name; }
    static std::filesystem::path module(const std::string& name) {
        return *external() / "qvm" / (name + ".qvm");
    }

    static std::string scenario_of(const TableRow& run) {
        const int frames = std::stoi(run.at("frames"));
        return fmt::format(
            "queued skip\nset fraglimit 0\nset sv_maxclients 16\nset g_teamAutoJoin 1\nset g_gametype "
            "{}\nmap {}\njoin "
            "{}\n"
            "frames {}\nrestart\nframes {}\nmap {}\nframes {}\ndrop all\n",
            run.at("g_gametype"), run.at("map"), run.at("players"), frames, frames / 4, run.at("second_map"),
            frames / 4);
    }

    // What follows names the engine's build.
    static std::vector<std::string> lines_without_serverinfo(const std::string& text) {
        std::vector<std::string> lines = split(text, '\n');
        for (std::string& line : lines) {
            if (const std::size_t at = line.find("InitGame:"); at != std::string::npos) line.resize(at + 9);
        }
        return lines;
    }

    ScratchFolder folder;
};

}  // namespace urtext::testing
