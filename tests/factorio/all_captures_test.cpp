// The comparisons that take minutes under an emulator.
#include <set>

#include "factorio/captures.hpp"

namespace urtext::testing {
namespace {

TEST_F(FactorioCaptures, WithTheGamesResourcesEveryCaseReachesItsFloor) {
    ASSERT_EQ(cases().size(), 105);
    for (const TableRow& row : cases()) expect_floor(row);
}

TEST_F(FactorioCaptures, EveryOreTileAndGeyserIsPlacedAndNoOther) {
    std::size_t compared = 0;
    for (const TableRow& row : cases()) {
        if (!row.at("name").starts_with("vulcanus-entities") || row.at("resources") == "-") continue;
        const Area area = area_of(row);
        std::set<std::tuple<double, double, std::string>> game;
        decltype(game) ours;
        for (const auto& [x, y, name] : captured_resources(row)) {
            if (x >= area.x0 && x < area.x1 && y >= area.y0 && y < area.y1) game.emplace(x, y, name);
        }
        for (const auto& [x, y, name] : value_of(find_resources(surface_for(row), area)))
            ours.emplace(x, y, name);
        EXPECT_EQ(ours, game) << row.at("name");
        compared += game.size();
    }
    EXPECT_EQ(compared, 15'444 + 110);
}

}  // namespace
}  // namespace urtext::testing
