#include <set>

#include "factorio/data/table_text.hpp"
#include "factorio/support.hpp"
#include "urtext/factorio/trace.hpp"

namespace urtext::testing {
namespace {

using CliffsByPlace = std::map<std::pair<double, double>, std::string>;

struct Score {
    int captured = 0, same = 0, missing = 0, extra = 0;
};

class FactorioCaptures : public FactorioCorpus {
protected:
    static std::vector<TableRow> cases() { return read_table(file("cliffs/index.tsv")); }

    static Area area_of(const TableRow& row) {
        return {std::stoi(row.at("x0")), std::stoi(row.at("y0")), std::stoi(row.at("x1")),
                std::stoi(row.at("y1"))};
    }

    static Surface surface_for(const TableRow& row) {
        return surface_of(row.at("planet"), seed_of(row), row.at("settings"));
    }

    static bool has_stock_vulcanus_cliffs(const TableRow& row) {
        return row.at("settings")
            .starts_with("cliff_elevation_0=70;cliff_elevation_interval=120;cliff_smoothing=1;richness=1");
    }

    static CliffsByPlace captured(const std::string& name) {
        CliffsByPlace cliffs;
        for (const TableRow& row : read_table(file("cliffs/" + name + ".tsv")))
            cliffs[{std::stod(row.at("x")), std::stod(row.at("y"))}] = row.at("orientation");
        return cliffs;
    }

    static std::vector<Entity> captured_resources(const TableRow& row) {
        if (row.at("resources") == "-") return {};
        return value_of(parse_entities(read_text(file("cliffs/" + row.at("resources")))));
    }

    static void add_score(const std::vector<Cliff>& ours, const CliffsByPlace& game, Score& score) {
        score.captured += static_cast<int>(game.size());
        score.missing += static_cast<int>(game.size());
        for (const Cliff& cliff : ours) {
            const auto found = game.find({cliff.x, cliff.y});
            if (found == game.end()) {
                ++score.extra;
                continue;
            }
            --score.missing;
            if (found->second == name_of(cliff.orientation)) ++score.same;
        }
    }
};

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

TEST_F(FactorioCaptures, WithTheGamesResourcesEveryCaseReachesItsFloor) {
    ASSERT_EQ(cases().size(), 105);
    for (const TableRow& row : cases()) {
        SCOPED_TRACE(row.at("name"));
        Score score;
        // The game had generated only the chunks that touch the area.
        add_score(value_of(find_cliffs(surface_for(row), area_of(row),
                                       {.resources = captured_resources(row), .isolated = true})),
                  captured(row.at("name")), score);
        EXPECT_GE(score.same, std::stoi(row.at("ref_same")));
        EXPECT_LE(score.missing, std::stoi(row.at("ref_missing")));
        EXPECT_LE(score.extra, std::stoi(row.at("ref_extra")));
    }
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
