// The comparisons that take minutes under an emulator.
#include <set>

#include "factorio/captures.hpp"

namespace urtext::testing {
namespace {

TEST_F(FactorioCaptures, WithTheGamesResourcesEveryCaseReachesItsFloor) {
    ASSERT_EQ(cases().size(), 105);
    for (const TableRow& row : cases()) expect_floor(row);
}

TEST_F(FactorioCaptures, WithOurOwnResourcesVulcanusIsNearlyAsGood) {
    Score score;
    for (const TableRow& row : cases()) {
        if (has_stock_vulcanus_cliffs(row))
            add_score(value_of(find_cliffs(surface_for(row), area_of(row))), captured(row.at("name")), score);
    }
    EXPECT_EQ(score.captured, 23'574);
    EXPECT_GE(score.same, 0.996 * score.captured);
    EXPECT_LT(score.extra, 0.006 * score.captured);
}

TEST_F(FactorioCaptures, EveryOreTileIsPlacedAndNoOther) {
    std::size_t compared = 0;
    for (const TableRow& row : cases()) {
        if (!row.at("name").starts_with("vulcanus-entities") || row.at("resources") == "-") continue;
        const Area area = area_of(row);
        const auto ores = [&](const std::vector<Entity>& resources) {
            std::set<std::tuple<double, double, std::string>> inside;
            for (const auto& [x, y, name] : resources) {
                if (name != "sulfuric-acid-geyser" && x >= area.x0 && x < area.x1 && y >= area.y0 &&
                    y < area.y1)
                    inside.emplace(x, y, name);
            }
            return inside;
        };
        const auto game = ores(captured_resources(row));
        EXPECT_EQ(ores(value_of(find_resources(surface_for(row), area))), game) << row.at("name");
        compared += game.size();
    }
    EXPECT_EQ(compared, 15'444);
}

TEST_F(FactorioCaptures, EveryCraterPieceIsOnTheRingOfACandidate) {
    std::size_t compared = 0;
    for (const TableRow& row : cases()) {
        if (!row.at("name").starts_with("vulcanus-entities") ||
            row.at("settings").find("control") != std::string::npos ||
            !std::filesystem::exists(file("cliffs/" + row.at("name") + ".craters.tsv")))
            continue;
        const Area area = area_of(row);
        std::vector<Cliff> pieces;
        for (const Entity& centre : value_of(find_crater_candidates(
                 surface_for(row), {area.x0 - 16, area.y0 - 16, area.x1 + 16, area.y1 + 16})))
            std::ranges::copy(crater_ring(centre.x, centre.y), std::back_inserter(pieces));
        Score score;
        add_score(pieces, captured(row.at("name") + ".craters"), score);
        EXPECT_EQ(score.same, score.captured) << row.at("name");
        compared += score.captured;
    }
    EXPECT_GT(compared, 100);
}

}  // namespace
}  // namespace urtext::testing
