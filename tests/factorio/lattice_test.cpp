#include "factorio/support.hpp"
#include "factorio/surface/boxes.hpp"
#include "factorio/surface/lattice.hpp"

namespace urtext::testing {
namespace {

Crossing crossing_between(float west, float east) {
    CornerValues elevation{};
    elevation.fill(east);
    elevation[0] = west;
    Crossings crossings;
    find_crossings({10, 40, 0}, elevation, crossings);
    return crossings[0];
}

TEST(CliffLattice, AnEdgeCrossesOnlyTheHighestLevelStrictlyBetweenItsEnds) {
    EXPECT_EQ(crossing_between(9, 11), Crossing::rising);
    EXPECT_EQ(crossing_between(51, 49), Crossing::falling);
    EXPECT_EQ(crossing_between(0, 200), Crossing::rising);
    for (const auto& [west, east] :
         {std::pair(10.0f, 11.0f), {9, 10}, {-0.1f, 11}, {1, 9}, {11, 49}, {9, 50}, {NAN, 11}, {9, INFINITY}})
        EXPECT_EQ(crossing_between(west, east), Crossing::none) << west << ' ' << east;
}

TEST(CliffLattice, SmoothingReadsOnlyTheKnots) {
    const auto first_row = [](std::size_t raised_column, float strength) {
        CornerValues elevation{};
        for (std::size_t row = 0; row < 9; ++row) elevation[row * 9 + raised_column] = 12;
        const CornerValues result = smoothed(elevation, strength);
        std::vector<long> row;
        for (const float value : std::span(result).first(9)) row.push_back(std::lround(value));
        return row;
    };
    EXPECT_THAT(first_row(4, 1), ElementsAre(0, 3, 6, 9, 12, 8, 4, 0, 0));
    EXPECT_THAT(first_row(7, 1), ElementsAre(0, 0, 0, 0, 0, 4, 8, 12, 0));
    EXPECT_THAT(first_row(8, 1), ElementsAre(0, 0, 0, 0, 0, 0, 0, 0, 12));
    EXPECT_THAT(first_row(3, 1), ::testing::Each(0));
    EXPECT_THAT(first_row(3, 0.5), ElementsAre(0, 0, 0, 6, 0, 0, 0, 0, 0));
}

TEST(CliffLattice, EachOrientationHasOneCodeAndIsNamedForItsEnds) {
    const std::array<std::string, 5> sides{"west", "north", "east", "south", "none"};
    int legal = 0;
    for (int code = 0; code < 256; ++code) {
        const std::optional<Orientation> orientation = orientation_of_code(static_cast<std::uint8_t>(code));
        if (!orientation) continue;
        ++legal;
        const Ends ends = ends_of(*orientation);
        EXPECT_EQ(name_of(*orientation),
                  sides[static_cast<int>(ends.from)] + "-to-" + sides[static_cast<int>(ends.to)]);
        for (const auto& [side, shift] :
             {std::pair(Side::west, 6), {Side::east, 4}, {Side::north, 2}, {Side::south, 0}})
            EXPECT_EQ((code >> shift & 3) != 0, ends.from == side || ends.to == side) << code;
    }
    EXPECT_EQ(legal, 20);
}

TEST(CliffLattice, RepairClearsLeftThenTopAndKeepsTheBorder) {
    constexpr std::size_t vertical = 72;
    Crossings crossings{};
    // Cell (2, 2) is a saddle. Cell (0, 4) has an illegal pair, one of them on the border.
    crossings[vertical + 2 + 18] = crossings[2 + 16] = Crossing::rising;
    crossings[vertical + 3 + 18] = crossings[2 + 24] = Crossing::falling;
    crossings[vertical + 36] = Crossing::rising;
    crossings[vertical + 37] = Crossing::falling;
    repair(crossings);
    const ChunkCliffs cliffs = cliffs_of(crossings);
    EXPECT_EQ(cliffs[2 * 8 + 2], Orientation::south_to_east);
    EXPECT_EQ(cliffs[4 * 8], Orientation::none_to_west);
}

TEST(CliffLattice, ACornerThatCannotBeRepairedClearsAllFourCorners) {
    Crossings crossings{};
    crossings[72] = Crossing::rising;
    crossings[0] = Crossing::rising;
    crossings[71] = Crossing::rising;
    repair(crossings);
    EXPECT_EQ(cliffs_of(crossings)[0], Orientation::north_to_west);
    EXPECT_EQ(cliffs_of(crossings)[63], Orientation::none_to_south);
    crossings[72] = Crossing::falling;
    crossings[72 + 9] = Crossing::none;
    crossings[0] = Crossing::rising;
    repair(crossings);
    EXPECT_THAT(crossings, ::testing::Each(Crossing::none));
}

TEST(CliffBoxes, ATurnedBoxMissesTheCornersOfItsBounds) {
    const Box turned{-256, -256, 256, 256, Turn::of(0.125)};
    const Box bounds = bounds_of(turned);
    EXPECT_THAT((std::array{bounds.left, bounds.top, bounds.right, bounds.bottom}),
                ElementsAre(-362, -362, 362, 362));
    EXPECT_TRUE(overlaps(turned, {360, -10, 600, 10}));
    EXPECT_FALSE(overlaps(turned, {200, 200, 600, 600}));
    // Two that are turned alike lie side by side.
    EXPECT_TRUE(overlaps(turned, moved(turned, 360, 360)));
    EXPECT_FALSE(overlaps(turned, moved(turned, 364, 364)));
    EXPECT_TRUE(overlaps({0, 0, 256, 256}, {256, 256, 512, 512}));
}

}  // namespace
}  // namespace urtext::testing
