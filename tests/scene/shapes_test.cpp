#include <gmock/gmock.h>

#include "scene/curves.hpp"
#include "scene/solids.hpp"

namespace urtext::testing {
namespace {

/// Along x, 100 long. Each row bulges in z by half of its number.
scene::Grid arch(float y, const std::array<float, 3>& middles) {
    scene::Grid control;
    for (const float middle : middles) {
        control.push_back({{{0, y, 0}}, {{50, y, middle}}, {{100, y, 0}}});
        y += 10;
    }
    return scene::tessellate(control);
}

TEST(Curves, AreHalvedUntilWithinFourUnitsAndLoseStraightSpans) {
    EXPECT_EQ(arch(0, {0, 0, 0})[0].size(), 2);
    EXPECT_EQ(arch(0, {8, 8, 8})[0].size(), 3);
    const scene::Grid grid = arch(0, {20, 20, 20});
    ASSERT_EQ(grid.size(), 2);
    ASSERT_EQ(grid[0].size(), 5);
    EXPECT_EQ(grid[0][1].position, (Vec3{25, 0, 7.5f}));
    EXPECT_EQ(grid[0][2].position, (Vec3{50, 0, 10}));
    EXPECT_GT(grid[0][2].normal[2], 0.99f);
    EXPECT_EQ(scene::grid_indices(grid).size(), 4 * 6);
    EXPECT_LE(arch(0, {1e9f, 1e9f, 1e9f})[0].size(), 65);
}

TEST(Curves, ThatMeetGetTheSamePointsOnTheirEdge) {
    scene::Grid coarse = arch(0, {8, 8, 8});
    scene::Grid fine = arch(20, {8, 50, 90});
    ASSERT_LT(coarse[0].size(), fine[0].size());
    scene::stitch(std::array{&coarse, &fine});
    EXPECT_TRUE(std::ranges::equal(coarse.back(), fine.front(), {}, &scene::CurvePoint::position,
                                   &scene::CurvePoint::position));
}

TEST(Solids, HaveAFaceOnEachSideThatBoundsThem) {
    std::vector<scene::HalfSpace> sides{
        {{0, 0, 1}, 4}, {{0, 0, -1}, 0}, {{1, 0, 0}, 2}, {{-1, 0, 0}, 0}, {{0, 1, 0}, 3}};
    EXPECT_THAT(face_of(sides, 0), ::testing::IsEmpty());
    sides.insert(sides.end(), {{{0, -1, 0}, 0}, {{0, 0, 1}, 4}, {{0, 0, 1}, 9}, {{NAN, 0, 0}, 0}});
    EXPECT_THAT(face_of(std::span(sides).first(8), 0),
                ::testing::UnorderedElementsAre(Vec3{0, 0, 4}, Vec3{0, 3, 4}, Vec3{2, 3, 4}, Vec3{2, 0, 4}));
    for (const std::size_t needless : {6, 7, 8}) EXPECT_THAT(face_of(sides, needless), ::testing::IsEmpty());
}

}  // namespace
}  // namespace urtext::testing
