// Real QVMs from the external tier, against what the corpus has recorded of them in ioquake3.

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "cli/real_modules.hpp"
#include "support/binary.hpp"
#include "support/folders.hpp"
#include "support/modules.hpp"
#include "support/process.hpp"
#include "support/table.hpp"

namespace urtext::testing {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

TEST_F(RealModules, GiveTheirHeaderFieldsAndListingsAndComeBackWhole) {
    const std::vector<TableRow> rows = read_table(recorded("modules.tsv"));
    ASSERT_EQ(rows.size(), 7U);
    for (const TableRow& row : rows) {
        const std::string path = module(row.at("name"));
        const json info = json::parse(run_urtext({"info", "--json", path}).out);
        for (const std::string& column :
             split("sha256 bytes magic instructions code data lit bss jtrg memory procedures listing_sha256",
                   ' ')) {
            EXPECT_EQ(
                info.at(column).is_string() ? info.at(column).get<std::string>() : info.at(column).dump(),
                row.at(column))
                << column;
        }
        EXPECT_TRUE(assembled(run_urtext({"qvm", "disasm", path}).out) == read_text(path)) << path;
    }
}

// Stock sscanf steps past the end of a short session, into the rest of a buffer on the stack.
TEST_F(RealModules, AStockSessionDependsOnTheStackOnlyIfTheEngineLeavesItsBufferUnpadded) {
    // G_ReadSessionData, and the address of `level`, from the .map file beside the module in its repository.
    const std::string cases = R"({"name": "whole", "cvars": {"session0": "1 20 2 3 4 5 1"}}
        {"name": "partial", "cvars": {"session0": "1 20"}}
        {"name": "empty"})";
    const auto words = [&](const std::string& stack, std::vector<std::string> more = {}) {
        more.insert(more.begin(), {"qvm", "call", module("baseq3-v2"), "123920", "x:aa*776", "--word",
                                   "919248=a:arg1", "--cases", "-", "--stack", stack, "--json"});
        std::vector<std::string> sessions;
        for (const std::string& line : split(run_urtext(more, cases).out, '\n')) {
            const json stored = json::parse(line).at("changes").back();
            EXPECT_EQ(stored.at("name"), "argument 1+616");
            std::string& session = sessions.emplace_back();
            for (const std::string word : stored.at("after"))
                session += std::to_string(std::stoi(word, nullptr, 16)) + ' ';
        }
        return sessions;
    };
    const std::vector<std::string> padded{"1 20 2 3 4 5 1 ", "1 20 0 0 0 0 0 ", "0 0 0 0 0 0 0 "};
    EXPECT_EQ(words("00"), padded);
    EXPECT_EQ(words("3720"), padded);
    EXPECT_EQ(words("00", {"--no-padding"}), padded);
    EXPECT_EQ(words("3720", {"--no-padding"}),
              (std::vector<std::string>{padded[0], "1 20 7 7 7 7 7 ", padded[2]}));
}

TEST_F(RealModules, TheFirstSystemCallsAndTheirResultsAreTheEngines) {
    std::string scenario = scenario_of(read_table(recorded("runs.tsv")).at(0));
    scenario = scenario.substr(0, scenario.find("frames")) + "frames 4";
    run_urtext({"play", "-", "--game", baseoa(), "--module", module("baseq3-v1"), "--json", "--system-calls",
                folder / "calls"},
               scenario);
    const std::vector<std::string> ours = split(read_text(folder / "calls"), '\n');
    const std::vector<std::string> theirs =
        split(read_text(recorded("runs/baseq3-v1.oa_dm1.traps.tsv")), '\n');
    ASSERT_GT(theirs.size(), 2000U);
    for (std::size_t i = 0; i < theirs.size(); ++i) {
        const json call = json::parse(ours.at(i));
        const std::vector<std::string> expected = split(theirs[i], '\t');
        ASSERT_EQ(fmt::format("{} {} {}", call.at("time").dump(), call.at("number").dump(),
                              call.at("result").dump()),
                  fmt::format("{} {} {}", expected[0], expected[1], expected[2]))
            << "call " << i << ": " << ours[i];
    }
}

TEST_F(RealModules, TheLogWithItsServerinfoIsThatOfDebiansServer) {
    run_urtext({"play", "-", "--game", baseoa(), "--module", module("baseq3-v1"), "--home", folder.path()},
               "map oa_dm1\nrestart\nmap oa_dm3");
    const auto without_version = [](std::string log) {
        for (std::size_t at = 0; (at = log.find(R"(\version\)")) != std::string::npos;)
            log.erase(at, log.find(R"(\com_gamename)", at) - at);
        return log;
    };
    EXPECT_EQ(without_version(read_text(folder / "games.log")),
              without_version(read_text(recorded("debian-init.games.log"))));
}

TEST_F(RealModules, AnAlteredOneNeverHarmsTheServer) {
    const std::string original = read_text(module("baseq3-v1"));
    std::mt19937 random(1);
    std::map<int, int> statuses;
    for (int round = 0; round < 80; ++round) {
        std::string file = original;
        if (round % 4 == 0) damage(file, random);
        // Most other changes do not get past the verifier, so these alter the constant of a CONST, ADD.
        for (int i = 0; round % 4 != 0 && i < 60; ++i) {
            const std::size_t at = file.find('\x08', 32 + random() % 440'000);
            if (file[at + 4] == 0 && file[at + 5] == '\x26')
                file[at + 2 + random() % 2] = static_cast<char>(random());
        }
        const std::string path = folder.write("altered.qvm", file);
        const auto play = [&](const char* vm) {
            return run_urtext({"play", "-", "--game", baseoa(), "--module", path, "--vm", vm, "--budget",
                               "1000000000", "--states", "-"},
                              "map oa_dm1\njoin 2\nframes 20");
        };
        const Outcome jit = play("jit");
        const Outcome interpreter = play("interpreter");
        ASSERT_TRUE(jit.status == 0 || jit.status == 1 || jit.status == 3) << round << ": " << jit.err;
        ASSERT_EQ(jit.err + jit.out, interpreter.err + interpreter.out) << round;
        ++statuses[jit.status];
    }
    EXPECT_EQ(statuses.size(), 3U);
}

}  // namespace
}  // namespace urtext::testing
