#include <gtest/gtest.h>

#include "support/bsp_builder.hpp"
#include "support/results.hpp"
#include "urtext/quake3/walker.hpp"

namespace urtext::testing {
namespace {

using namespace quake3;

// The eye is 50 above the feet, and a trace stops an eighth short.
constexpr float standing_eye = 50.125f;

/// A floor at z = 0 that ends at x = -200, a step of 16 from x = 100, and a wall from x = 300.
Walker walker_on_a_floor() {
    BspBuilder map;
    map.add_box({{-200, -200, -64}, {400, 200, 0}}, contents::solid);
    map.add_box({{100, -200, 0}, {400, 200, 16}}, contents::solid);
    map.add_box({{300, -200, 0}, {400, 200, 200}}, contents::solid);
    Walker walker(value_of(CollisionMap::load(as_bytes(map.file()))), {});
    EXPECT_TRUE(walker.stand_at({0, 0, standing_eye}));
    return walker;
}

TEST(Walker, ClimbsAStepAndStopsAtAWall) {
    Walker walker = walker_on_a_floor();
    Vec3 eye{};
    for (int frame = 0; frame < 100; ++frame) eye = walker.walk({320, 0, 0}, false, 0.02f);
    EXPECT_NEAR(eye[0], 300 - 15, 0.25f);
    EXPECT_NEAR(eye[2], standing_eye + 16, 0.01f);
    EXPECT_FALSE(walker.stand_at({350, 0, 100}));
}

TEST(Walker, JumpsAndLands) {
    Walker walker = walker_on_a_floor();
    std::vector<float> heights(200);
    for (std::size_t i = 0; i < heights.size(); ++i)
        heights[i] = walker.walk({}, i == 0, 0.005f)[2] - standing_eye;
    EXPECT_NEAR(std::ranges::max(heights), 270.0f * 270 / (2 * 800), 1);
    EXPECT_NEAR(heights.back(), 0, 0.25f);
}

}  // namespace
}  // namespace urtext::testing
