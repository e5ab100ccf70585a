#include "cli/real_modules.hpp"
#include "platform/platform.hpp"
#include "support/process.hpp"

namespace urtext::testing {
namespace {

TEST_F(RealModules, TheRecordedGamesMatchOnBothVms) {
    const std::vector<TableRow> runs = read_table(recorded("runs.tsv"));
    ASSERT_EQ(runs.size(), 5U);
    for (const TableRow& run : runs) {
        for (const std::string vm : {"jit", "interpreter"}) {
            SCOPED_TRACE(run.at("run") + ' ' + vm);
            const std::filesystem::path home = folder / (run.at("run") + vm);
            const Outcome outcome =
                run_urtext({"play", "-", "--game", platform::to_utf8(baseoa()), "--module",
                            platform::to_utf8(module(run.at("module"))), "--vm", vm, "--home",
                            platform::to_utf8(home), "--states", platform::to_utf8(folder / "states")},
                           scenario_of(run));
            ASSERT_EQ(outcome.status, 0) << outcome.err;
            EXPECT_EQ(read_text(folder / "states"), read_text(recorded("runs/" + run.at("run") + ".tsv")));
            EXPECT_EQ(lines_without_serverinfo(read_text(home / "games.log")),
                      split(read_text(recorded("runs/" + run.at("run") + ".log")), '\n'));
        }
    }
}

}  // namespace
}  // namespace urtext::testing
