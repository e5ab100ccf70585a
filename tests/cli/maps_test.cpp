// urtext info and urtext query.
#include <fcntl.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include "support/bsp_builder.hpp"
#include "support/folders.hpp"
#include "support/openarena.hpp"
#include "support/process.hpp"

namespace urtext::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

void expect_columns(const std::string& line, TableRow row) {
    const json found = json::parse(line);
    for (const char* no_measure : {"package", "version", "pk3", "map", "wins_search"}) row.erase(no_measure);
    for (const auto& [column, value] : row) {
        EXPECT_EQ(found.at(column), column == "sha256" ? json(value) : json::parse(value))
            << column << " in " << line;
    }
}

TEST(Info, GivesEveryColumnOfAll100Maps) {
    const std::vector<TableRow> rows = map_table("maps.tsv");
    ASSERT_EQ(rows.size(), 100U);
    for (const TableRow& row : rows) {
        const Outcome outcome =
            run_urtext({"info", "--json", "--game", packaged(row.at("pk3")), row.at("map")});
        ASSERT_EQ(outcome.err, "");
        expect_columns(outcome.out, row);
    }
}

TEST(Info, GivesEveryColumnOfAll10Pk3s) {
    const std::vector<TableRow> rows = map_table("pk3s.tsv");
    std::vector<std::string> arguments{"info", "--json"};
    for (const TableRow& row : rows) arguments.push_back(packaged(row.at("pk3")));
    const std::vector<std::string> lines = split(run_urtext(arguments).out, '\n');
    ASSERT_EQ(lines.size(), 10U);
    for (std::size_t i = 0; i < rows.size(); ++i) expect_columns(lines[i], rows[i]);
}

TEST(Info, SummarisesAGameFolder) {
    const json game = json::parse(run_urtext({"info", "--json", baseoa()}).out);
    EXPECT_EQ(game.at("archives"), 9);
    EXPECT_THAT(game.at("sv_pakNames").get<std::string>(),
                ::testing::StartsWith("pak6-patch088 pak6-patch085 pak6-misc"));
}

TEST(Info, ABatchGoesOnPastBadFiles) {
    const ScratchFolder folder;
    const Outcome outcome =
        run_urtext({"info", "--json", folder.write("junk", "hello"), folder / "absent",
                    folder.write("empty.bsp", ""), folder.write("map.txt", sample_map().file())});
    EXPECT_EQ(outcome.status, 3);
    EXPECT_EQ(json::parse(outcome.out).at("format"), "quake3-map");
    for (const char* message :
         {"3 of 4 failed", "junk: unknown format", "absent: cannot open", "empty.bsp: byte 0: magic"}) {
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
}

TEST(Info, AMapWithBrokenEntitiesLoadsWithAWarning) {
    const ScratchFolder folder;
    BspBuilder map = sample_map();
    map.bsp.entity_text = "{ key";
    const Outcome outcome = run_urtext({"info", folder.write("t.bsp", map.file())});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("EOF without closing brace"));
}

TEST(Query, AnswersOnABareLevelName) {
    const Outcome outcome = run_urtext({"query", "--game", baseoa(), "delta"}, recorded_queries("delta"));
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(outcome.out == recorded_answers("delta"));
}

TEST(Query, TakesTextAsWindowsSavesIt) {
    const ScratchFolder folder;
    const Outcome outcome = run_urtext({"query", "--json", folder.write("t.bsp", sample_map().file())},
                                       "\xef\xbb\xbfleaf\t+1  0 0\r\n\r\n  contents 0 0 -1 0");
    EXPECT_EQ(outcome.out, "{\"leaf\":0,\"cluster\":0,\"area\":0}\n{\"contents\":1}\n");
}

TEST(Query, ABadLineEndsTheRunAndLeavesNoOutputFile) {
    const ScratchFolder folder;
    const std::string map = folder.write("t.bsp", sample_map().file());
    const Outcome outcome = run_urtext({"query", map}, "leaf 1 0 0\n\nleaf x 0 0\n");
    EXPECT_EQ(outcome.status, 3);
    EXPECT_EQ(outcome.out, "0 0 0\n");
    EXPECT_THAT(outcome.err, HasSubstr("standard input: line 3: leaf x: found \"x\""));
    EXPECT_EQ(run_urtext({"query", map, "-o", folder / "out"}, "leaf 1 0 0\nleaf\n").status, 3);
    EXPECT_FALSE(std::filesystem::exists(folder / "out"));
    EXPECT_EQ(run_urtext({"query", map, "-o", map}, "leaf 1 0 0\n").status, 2);
    EXPECT_EQ(read_text(map), sample_map().file());
}

TEST(Query, AnswersEachLineBeforeTheNextArrives) {
    const ScratchFolder folder;
    std::array<int, 2> in{};
    std::array<int, 2> out{};
    ASSERT_EQ(pipe2(in.data(), O_CLOEXEC) | pipe2(out.data(), O_CLOEXEC), 0);
    const pid_t process =
        spawn({command_path(), "query", folder.write("t.bsp", sample_map().file())}, {in[0], out[1], out[1]});
    close(in[0]);
    close(out[1]);
    const auto ask = [&](std::string_view text) {
        std::string answer(200, '\0');
        EXPECT_EQ(write(in[1], text.data(), text.size()), std::ssize(text));
        answer.resize(read(out[0], answer.data(), answer.size()));
        return answer;
    };
    EXPECT_EQ(ask("leaf 1 0 0\r"), "0 0 0\n");
    EXPECT_THAT(ask("\nbad\r\n"), HasSubstr("line 2:"));
    close(in[1]);
    close(out[0]);
    EXPECT_EQ(wait_for(process), 3);
}

}  // namespace
}  // namespace urtext::testing
