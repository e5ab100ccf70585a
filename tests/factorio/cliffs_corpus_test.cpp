#include "factorio/captures.hpp"
#include "urtext/factorio/trace.hpp"

namespace urtext::testing {
namespace {

TEST_F(FactorioCaptures, NauvisHasEveryCliffAndNoOther) {
    Score score;
    for (const TableRow& row : cases()) {
        if (row.at("planet") == "nauvis")
            add_score(value_of(find_cliffs(surface_for(row), area_of(row))), captured(row.at("name")), score);
    }
    add_score(value_of(find_cliffs(surface_of("nauvis", 123456), {-1024, -1024, 1024, 1024}, {Stage::queue})),
              captured("peer-nauvis-2048"), score);
    EXPECT_EQ(score.captured, 615 + 4699);
    EXPECT_EQ(score.same, score.captured);
    EXPECT_EQ(score.extra, 0);
}

TEST_F(FactorioCaptures, WithTheGamesResourcesEveryFifteenthCaseReachesItsFloor) {
    const std::vector<TableRow> rows = cases();
    ASSERT_EQ(rows.size(), 105);
    for (std::size_t i = 0; i < rows.size(); i += 15) expect_floor(rows[i]);
}

TEST_F(FactorioCaptures, ACraterLiesOnTheRingOfACandidate) {
    std::vector<Cliff> pieces;
    for (const Entity& centre :
         value_of(find_crater_candidates(surface_of("vulcanus", 123456), {-1200, 800, -1160, 840})))
        std::ranges::copy(crater_ring(centre.x, centre.y), std::back_inserter(pieces));
    Score score;
    add_score(pieces, captured("vulcanus-entities-02.craters"), score);
    EXPECT_EQ(score.same, 8);
}

TEST_F(FactorioCaptures, EachCliffThatDiffersAt1500HasATraceThatEndsInIt) {
    const Surface surface = surface_of("vulcanus", 123456);
    constexpr Area area{1500, 1500, 1756, 1756};
    const CliffComparison comparison =
        compare_cliffs(value_of(parse_cliffs(read_text(file("cliffs/vulcanus-entities-01.tsv")))),
                       value_of(find_cliffs(surface, area, {.isolated = true})));
    EXPECT_THAT(comparison, ::testing::FieldsAre(857, 4, 0, 6, ::testing::SizeIs(10)));
    for (const CliffDifference& difference : comparison.differences) {
        const CliffTrace trace =
            value_of(trace_cliff(surface, difference.x, difference.y, {.isolated = true}, area));
        EXPECT_EQ(trace.cliff, difference.second);
        EXPECT_EQ(trace.decided_by, CliffStep::queue);
    }
}

}  // namespace
}  // namespace urtext::testing
