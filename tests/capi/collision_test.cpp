#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "capi/support.hpp"
#include "support/openarena.hpp"

namespace urtext::testing {
namespace {

/// A query and its answer side by side, so that all inputs and outputs have a stride.
struct TraceRow {
    Vec3 start, end, mins, maxs, origin, angles;
    std::int32_t mask;
    std::uint8_t capsule, start_solid, all_solid;
    float fraction, dist;
    Vec3 stop, normal;
    std::int32_t surface_flags, contents;
};

struct RecordedBatch {
    std::vector<TraceRow> rows;
    std::vector<std::string> answers;
};

/// By their kind and their model.
std::map<std::pair<std::string, std::int32_t>, RecordedBatch> recorded_batches(std::string_view map) {
    std::map<std::pair<std::string, std::int32_t>, RecordedBatch> batches;
    const std::vector<std::string> answers = split(recorded_answers(map), '\n');
    for (std::size_t answered = 0; const std::string& line : split(recorded_queries(map), '\n')) {
        if (line.starts_with('#')) continue;
        std::istringstream words(line);
        std::string kind;
        words >> kind;
        const auto read = [&](auto&... vectors) { ((words >> vectors[0] >> vectors[1] >> vectors[2]), ...); };
        TraceRow row{};
        std::int32_t model = 0;
        std::int32_t capsule = 0;
        kind == "contents" ? read(row.start) : read(row.start, row.end, row.mins, row.maxs);
        words >> model >> row.mask >> capsule;
        row.capsule = capsule == 1 ? 1 : 0;
        if (kind == "xtrace") read(row.origin, row.angles);
        RecordedBatch& batch = batches[{kind, model}];
        batch.rows.push_back(row);
        batch.answers.push_back(answers.at(answered++));
    }
    return batches;
}

std::vector<std::string> answers_to(std::vector<TraceRow>& rows, const std::string& kind,
                                    const urtext_collision* model) {
    const auto in = [&](auto member) {
        return urtext_input{&(rows[0].*member), rows.size(), sizeof(TraceRow)};
    };
    const auto out = [&](auto member) {
        return urtext_output{&(rows[0].*member), rows.size(), sizeof(TraceRow)};
    };
    using R = TraceRow;
    urtext_traces traces{sizeof traces, rows.size(),  in(&R::start), in(&R::end),
                         in(&R::mins),  in(&R::maxs), in(&R::mask),  in(&R::capsule)};
    if (kind == "xtrace") std::tie(traces.origins, traces.angles) = std::pair(in(&R::origin), in(&R::angles));
    const urtext_hits hits{sizeof hits,       out(&R::fraction),    out(&R::stop),
                           out(&R::normal),   out(&R::dist),        out(&R::surface_flags),
                           out(&R::contents), out(&R::start_solid), out(&R::all_solid)};
    const urtext_points points{sizeof points, rows.size(), in(&R::start)};
    EXPECT_EQ(kind == "contents" ? urtext_collision_contents(model, &points, &hits.contents, nullptr, nullptr)
                                 : urtext_collision_trace(model, &traces, &hits, nullptr, nullptr),
              URTEXT_OK);
    std::vector<std::string> answers;
    answers.reserve(rows.size());
    for (const TraceRow& row : rows)
        answers.push_back(kind == "contents"
                              ? std::to_string(row.contents)
                              : fmt::format("{} {} {:.9g} {:.9g} {:.9g} {:.9g} {} {}", row.all_solid,
                                            row.start_solid, row.fraction, fmt::join(row.stop, " "),
                                            fmt::join(row.normal, " "), row.dist, row.surface_flags,
                                            row.contents));
    return answers;
}

TEST(CCollision, GivesTheEnginesAnswers) {
    const Made<urtext_collision> world =
        made_by(urtext_game_collision, mounted(baseoa() / "pak1-maps.pk3").get(), "oa_dm5", to_nul);
    std::map<std::string, std::size_t> counts;
    for (auto& [key, batch] : recorded_batches("oa_dm5")) {
        const auto& [kind, model] = key;
        if (kind != "trace" && kind != "xtrace" && kind != "contents") continue;
        EXPECT_EQ(answers_to(batch.rows, kind, made_by(urtext_collision_model, world.get(), model).get()),
                  batch.answers)
            << kind << ' ' << model;
        counts[kind] += batch.rows.size();
    }
    EXPECT_EQ(counts.size(), 3);
    EXPECT_GT(counts["trace"], 2000);
}

class CFloor : public ::testing::Test {
protected:
    urtext_status trace(urtext_monitor* monitor = nullptr) const {
        return urtext_collision_trace(world.get(), &traces, &hits, monitor, nullptr);
    }

    const Made<urtext_collision> world =
        made_by(urtext_game_collision, game_of(source_of(small_game())).get(), "room", 4U);
    const Vec3 start{-400, -400, 64.125f};
    const Vec3 end{-400, -400, -63.875f};
    std::vector<float> fractions = std::vector(5000, -1.f);
    urtext_traces traces{sizeof traces, fractions.size(), {&start, 1}, {&end, 1}};
    urtext_hits hits{sizeof hits, {fractions.data(), fractions.size()}};
};

TEST_F(CFloor, TakesOneValueForAllAndCountsEachTrace) {
    Watcher watcher;
    ASSERT_EQ(trace(watcher.monitor.get()), URTEXT_OK);
    EXPECT_THAT(fractions, ::testing::Each(0.5f));
    std::uint64_t done = 0;
    std::uint64_t total = 0;
    ASSERT_EQ(urtext_monitor_read(watcher.monitor.get(), &done, &total, nullptr), URTEXT_OK);
    EXPECT_EQ(done, 5000);
    EXPECT_EQ(total, 5000);
}

TEST_F(CFloor, StopsWhenCancelled) {
    Watcher watcher(1);
    traces.jobs = 2;
    EXPECT_EQ(trace(watcher.monitor.get()), URTEXT_CANCELLED);
    EXPECT_EQ(fractions.back(), -1);
}

TEST_F(CFloor, RefusesBadRowsBeforeItWritesAny) {
    for (const urtext_input& input :
         {urtext_input{}, {nullptr, 1}, {&start, 2}, {&start, 1, 11}, {&start, 5000, SIZE_MAX / 1000}}) {
        traces.starts = input;
        EXPECT_EQ(trace(), URTEXT_INVALID_ARGUMENT);
    }
    traces.starts = {&start, 1};
    for (const urtext_output& output : {urtext_output{nullptr, 5000},
                                        {fractions.data(), 4999},
                                        {fractions.data(), 5000, 3},
                                        {fractions.data(), 5000, SIZE_MAX}}) {
        hits.dist = output;
        EXPECT_EQ(trace(), URTEXT_INVALID_ARGUMENT);
    }
    EXPECT_THAT(fractions, ::testing::Each(-1));
    hits = {sizeof hits};
    traces.count = SIZE_MAX;
    EXPECT_EQ(trace(), URTEXT_LIMIT);
    traces = {sizeof traces};
    EXPECT_EQ(trace(), URTEXT_OK);
    EXPECT_NE(made_by(urtext_collision_model, world.get(), 7).status, URTEXT_OK);
}

}  // namespace
}  // namespace urtext::testing
