#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/desk.hpp"
#include "support/quake3_models.hpp"
#include "support/table.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class DemoVerbs : public ::testing::Test, protected Desk {
protected:
    DemoVerbs() { write("a.dm_68", sample_demo()); }

    std::vector<TableRow> table(const std::string& command) {
        const Outcome outcome = run(command + " > table.tsv");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return read_table(path() / "table.tsv");
    }
};

TEST_F(DemoVerbs, StatesAreARowForEachSnapshotOrEntity) {
    const std::vector<TableRow> rows = table("urtext demo states a.dm_68");
    ASSERT_EQ(rows.size(), 21U);
    EXPECT_EQ(cells(rows[4], "snapshot demo_time server_time commands entities origin[0] origin[1] stats[0]"),
              "4 200 5200 1 3 40 0.5 96");
    EXPECT_EQ(table("cat a.dm_68 | urtext demo states - --protocol 68"), rows);
    const std::vector<TableRow> entities = table("urtext demo states a.dm_68 --entities");
    ASSERT_EQ(entities.size(), 48U);
    EXPECT_EQ(cells(entities[3], "snapshot number eType pos.trBase[1]"), "1 70 2 -200");
}

TEST_F(DemoVerbs, StatesAreJsonEvenIfTheyAreNoNumbers) {
    std::vector<DemoFrame> frames = sample_frames(1);
    frames[0].snapshot.player.velocity = {NAN, -INFINITY, 0.1f};
    write("nan.dm_68", demo_file(sample_gamestate(), frames));
    const auto row = nlohmann::json::parse(run("urtext demo states nan.dm_68 --json").out);
    EXPECT_EQ(nlohmann::json({row["velocity[0]"], row["velocity[1]"], row["velocity[2]"], row["stats[0]"]}),
              nlohmann::json({"NaN", "-Infinity", 0.1, 100}));
    EXPECT_EQ(row["player_crc"],
              nlohmann::json::parse(run("urtext info nan.dm_68 --json").out)["player_crc"]);
}

TEST_F(DemoVerbs, CutTakesBothEndsAndRefusesWhatWouldNotPlay) {
    const std::vector<TableRow> rows =
        table("urtext demo cut a.dm_68 --from 0.1 --to 0:00.2 -o b.dm_71 && urtext demo states b.dm_71");
    ASSERT_EQ(rows.size(), 3U);
    EXPECT_EQ(cells(rows[0], "demo_time server_time origin[0]"), "0 5100 20");
    for (const auto& [arguments, message] : {std::pair("a.dm_68 -o c.dm_91", "must end in .dm_68"),
                                             {"a.dm_68 -o c", "must end in .dm_68"},
                                             {"a.dm_68 --from 2 -o c.dm_68", "the demo ends after 1 s"},
                                             {"a.dm_68 --from 1 --to 0 -o c.dm_68", "before --from"},
                                             {"a.dm_68 --to soon -o c.dm_68", "as in 1:30"},
                                             {"- -o c.dm_68", "--protocol is required"}}) {
        const Outcome outcome = run(std::string("urtext demo cut ") + arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
    EXPECT_FALSE(has("c.dm_68") || has("c.dm_91") || has("c"));
}

TEST_F(DemoVerbs, ADamagedDemoGivesWhatCameBeforeAndCutMendsIt) {
    const std::string good = demo_file(sample_gamestate(), sample_frames(5));
    write("bad.dm_68", good.substr(0, good.size() - 8) + std::string(100, 'x'));
    const std::string place = "bad.dm_68: byte " + std::to_string(good.size() - 8);
    EXPECT_EQ(table("urtext demo states bad.dm_68").size(), 5U);
    EXPECT_THAT(run("urtext demo states bad.dm_68").err, HasSubstr(place));
    const Outcome checked = run("urtext check bad.dm_68");
    EXPECT_EQ(checked.status, 1);
    EXPECT_THAT(checked.out, HasSubstr(place));
    EXPECT_EQ(run("urtext demo cut bad.dm_68 -o mended.dm_68 && urtext check mended.dm_68").status, 0);
    EXPECT_EQ(read("mended.dm_68"), good);
}

TEST_F(DemoVerbs, ALongDemoTakesNoMoreMemoryThanAShortOne) {
    std::vector<DemoFrame> frames = sample_frames(200);
    for (DemoFrame& frame : frames) frame.commands = {std::string(1000, 'x')};
    const std::string demo = demo_file(sample_gamestate(), frames);
    write("part", demo.substr(0, demo.size() - 8));
    const auto kibibytes = [&](int copies) {
        // The process says how much it has had at most, while it waits to write its last rows. A sanitizer
        // would hold on to freed memory.
        const Outcome outcome = run(fmt::format(R"(for i in $(seq {0}); do cat part; done > long.dm_68
export ASAN_OPTIONS=$ASAN_OPTIONS:quarantine_size_mb=0
mkfifo rows; urtext demo states long.dm_68 > rows & {{ head -n $(({0} * 200 - 1000)) >/dev/null; grep VmHWM /proc/$!/status; cat >/dev/null; }} < rows; rm rows)",
                                                copies));
        return std::stoi(outcome.out.substr(outcome.out.find(':') + 1));
    };
    EXPECT_LT(kibibytes(160) - kibibytes(10), 8 * 1024);
}

TEST_F(DemoVerbs, PlayRecordsOnlyAPlayerWhoCameUnderANameThatTheGameTakes) {
    write("s.scenario", "map oa_dm1\njoin 2\nframes 10\n");
    const std::string play = "urtext play s.scenario -q --module $MODULE --game " + baseoa().string();
    EXPECT_THAT(run(play + " --demo g.dm_71 --demo-slot 1 && urtext info g.dm_71 --json").out,
                HasSubstr(R"("map":"oa_dm1","mod":"baseoa","client_slot":1,"duration":450)"));
    EXPECT_THAT(run(play + " --demo h.dm_71 --demo-slot 2").err,
                HasSubstr("no frame was played with a player in slot 2"));
    EXPECT_EQ(run(play + " --demo h.dm_91").status, 2);
    EXPECT_EQ(run(play + " --demo-slot 1").status, 2);
    EXPECT_FALSE(has("h.dm_71") || has("h.dm_91"));
    EXPECT_THAT(run(play).err, Not(HasSubstr("NaN")));
}

}  // namespace
}  // namespace urtext::testing
