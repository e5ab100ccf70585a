#include "factorio/support.hpp"
#include "urtext/factorio/trace.hpp"

namespace urtext::testing {
namespace {

using ::testing::Field;
using ::testing::FieldsAre;

auto step(CliffStep which) {
    return Field(&CliffEvent::step, which);
}

TEST(CliffTraces, ShowACellsCornersEdgesAndCode) {
    const CliffTrace trace = value_of(trace_cliff(wall("nauvis"), 19.9, -0.1));
    EXPECT_EQ(trace.x, 18);
    EXPECT_EQ(trace.y, -1.5);
    EXPECT_THAT(trace.corners, ElementsAre(FieldsAre(16, -4, 16, 16, 1), FieldsAre(20, -4, 20, 20, 1),
                                           FieldsAre(16, 0, 16, 16, 1), FieldsAre(20, 0, 20, 20, 1)));
    const auto fate = [](EdgeFate which) { return Field(&TracedEdge::fate, which); };
    EXPECT_THAT(trace.edges, ElementsAre(fate(EdgeFate::below_first_level), fate(EdgeFate::crossed),
                                         fate(EdgeFate::between_levels), fate(EdgeFate::crossed)));
    EXPECT_EQ(trace.edges[1].level, 18);
    EXPECT_EQ(trace.edges[1].direction, 1);
    EXPECT_EQ(trace.code, 5);
    EXPECT_EQ(trace.cliff, Orientation::north_to_south);
    EXPECT_EQ(trace.decided_by, CliffStep::queue);
    EXPECT_EQ(value_of(trace_cliff(wall("nauvis"), 30, 0)).decided_by, CliffStep::elevation);
}

TEST(CliffTraces, NameTheGateThatClosedAnEdge) {
    const CliffTrace trace =
        value_of(trace_cliff(wall("nauvis", "property:cliffiness=min(1, 9 - y)"), 18, 18));
    EXPECT_EQ(trace.decided_by, CliffStep::cliffiness);
    EXPECT_THAT(trace.edges[1].gates, ElementsAre(FieldsAre("1", 1, true), FieldsAre("9 - y", -7, false)));
}

TEST(CliffTraces, NameWhatDestroyedOrTrimmedACliff) {
    const Surface pond = wall("nauvis", "property:elevation=if((x == 18) * (y == 18), -1, 50)");
    const CliffTrace drowned = value_of(trace_cliff(pond, 18, 18));
    EXPECT_EQ(drowned.queued, Orientation::north_to_south);
    ASSERT_THAT(drowned.events, ElementsAre(step(CliffStep::tile)));
    EXPECT_EQ(drowned.events[0].name, "water");
    EXPECT_EQ(drowned.cliff, std::nullopt);

    const CliffTrace above = value_of(trace_cliff(pond, 18, 14));
    ASSERT_THAT(above.events, ElementsAre(step(CliffStep::neighbour)));
    EXPECT_EQ(above.events[0].side, "south");
    EXPECT_EQ(above.events[0].y, 18.5);
    EXPECT_EQ(above.cliff, Orientation::north_to_none);
    EXPECT_EQ(value_of(trace_cliff(pond, 18, 18, {Stage::queue})).decided_by, CliffStep::queue);

    const CliffOptions coal{.resources = std::vector<Entity>{{18.5, 18.5, "coal"}}};
    EXPECT_THAT(value_of(trace_cliff(wall("vulcanus"), 18, 18, coal)).events,
                ElementsAre(::testing::AllOf(step(CliffStep::resource), Field(&CliffEvent::name, "coal"))));
    EXPECT_EQ(value_of(trace_cliff(wall("nauvis", "height=24"), 18, 30)).decided_by, CliffStep::map_edge);
}

TEST(CliffTraces, EndInTheCliffsThatAreListed) {
    const Surface surface = surface_of("vulcanus", 123456);
    constexpr Area area{1504, 1568, 1536, 1600};
    for (const bool isolated : {false, true}) {
        std::vector<Cliff> traced;
        std::set<CliffStep> steps;
        for (std::int32_t y = area.y0; y < area.y1; y += 4) {
            for (std::int32_t x = area.x0; x < area.x1; x += 4) {
                const CliffTrace trace = value_of(trace_cliff(surface, x, y, {.isolated = isolated}));
                if (trace.cliff) traced.push_back({trace.x, trace.y, *trace.cliff});
                steps.insert(trace.decided_by);
            }
        }
        EXPECT_EQ(traced, value_of(find_cliffs(surface, area, {.isolated = isolated})));
        EXPECT_GE(steps.size(), 3);
    }
}

TEST(CliffTraces, TellOfEachEdgeThatTheRepairCleared) {
    // A saddle in every cell: each has four crossed edges, which no cliff fits.
    const Surface saddles = wall("nauvis", "property:cliff_elevation=if((x + y) % 8 == 0, 20, 10)");
    const CliffTrace trace = value_of(trace_cliff(saddles, 10, 10, {Stage::queue}));
    EXPECT_NE(trace.repaired_code, trace.code);
    EXPECT_EQ(trace.decided_by, CliffStep::repair);
    EXPECT_THAT(trace.events, ::testing::Each(step(CliffStep::repair)));
    EXPECT_EQ(std::ssize(trace.events),
              std::ranges::count(trace.edges, EdgeFate::cleared_by_repair, &TracedEdge::fate));
}

TEST(CliffTraces, AreRefusedWhereThereIsNoCell) {
    EXPECT_FALSE(trace_cliff(wall("nauvis"), std::nan(""), 0).has_value());
    EXPECT_THAT(error_of(trace_cliff(wall("nauvis"), 1e12, 0)), HasSubstr("world's edge"));
    EXPECT_FALSE(trace_cliff(wall("nauvis"), 99, 0, {.isolated = true}, Area{0, 0, 32, 32}).has_value());
}

TEST(Lattice, GivesAnExpressionTheValuesThatCliffsSee) {
    const Surface surface = surface_of("vulcanus", 123456);
    const TracedCorner corner = value_of(trace_cliff(surface, 1746, 1542)).corners[0];
    const Expression elevation = value_of(surface.compile("cliff_elevation"));
    const std::vector<Point> at{{1744, 1540}};
    EXPECT_THAT(value_of(elevation.on_lattice(at)), ElementsAre(corner.elevation));
    const Expression shifted = value_of(surface.compile("multisample(x, 1, 0)"));
    EXPECT_THAT(value_of(shifted.on_lattice(at)), ElementsAre(1748));
    EXPECT_FALSE(shifted.on_lattice(std::vector<Point>{{1, 0}}).has_value());
}

}  // namespace
}  // namespace urtext::testing
