// Rules that the recorded answers do not pin down, worked out on small maps.
#include <gmock/gmock.h>

#include "quake3/map/collision_support.hpp"
#include "support/bsp_builder.hpp"
#include "support/results.hpp"
#include "urtext/quake3/area_portals.hpp"
#include "urtext/quake3/query_text.hpp"

namespace urtext::testing {
namespace {

using namespace quake3;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

CollisionMap load(const BspBuilder& map, bool plain = false) {
    return value_of(CollisionMap::load(as_bytes(map.file()), "t.bsp", {plain}));
}

Trace trace_both_ways(const BspBuilder& map, const TraceQuery& query) {
    const Trace plain = load(map, true).world().trace(query);
    const CollisionMap tuned = load(map);
    on_every_simd_target([&] { EXPECT_EQ(bits_of(tuned.world().trace(query)), bits_of(plain)); });
    return plain;
}

TEST(Collision, AMoveStopsAnEighthShort) {
    const Trace trace = trace_both_ways(sample_map(), {{-100, 0, 56}, {-100, 0, -8}, player_box});
    EXPECT_EQ(trace.fraction, (32 - 0.125f) / 64);
    EXPECT_EQ(trace.end, (Vec3{-100, 0, 24.125f}));
    EXPECT_EQ(trace.plane.normal, (Vec3{0, 0, 1}));
    EXPECT_EQ(trace.plane.type, 2);
}

TEST(Collision, AModelKeepsItsMapAlive) {
    const CollisionModel world = load(sample_map()).world();
    const CollisionModel same = value_of(load(sample_map()).model(0));
    const Warnings& warnings = load(sample_map()).warnings();
    const TraceQuery fall{{-100, 0, 56}, {-100, 0, -8}, player_box};
    EXPECT_EQ(world.trace(fall).end, (Vec3{-100, 0, 24.125f}));
    EXPECT_EQ(same.trace(fall).end, (Vec3{-100, 0, 24.125f}));
    EXPECT_TRUE(warnings.empty());
}

TEST(Collision, ATieGoesToTheFirstBrushListed) {
    BspBuilder map;
    for (int flags = 1; flags <= 20; ++flags)
        map.add_box({{-64, -64, -64}, {64, 64, 0}}, contents::solid, flags);
    EXPECT_EQ(trace_both_ways(map, {{9, 0, 9}, {9, 0, -9}}).surface_flags, 1);
    std::ranges::reverse(map.bsp.leaf_brushes);
    EXPECT_EQ(trace_both_ways(map, {{9, 0, 9}, {9, 0, -9}}).surface_flags, 20);
}

TEST(Collision, AllSolidKeepsThePlaneOfAnEarlierHit) {
    BspBuilder map;
    map.add_box({{-64, -64, -64}, {64, 64, 0}}, contents::solid, 7);
    map.add_box({{-64, -64, -64}, {64, 64, 64}}, contents::water);
    const Trace trace = trace_both_ways(map, {{9, 0, 9}, {9, 0, -9}, {}, contents::mask_all});
    EXPECT_TRUE(trace.all_solid);
    EXPECT_EQ(trace.contents, contents::water);
    EXPECT_EQ(trace.surface_flags, 7);
    EXPECT_EQ(trace.plane.normal[2], 1);
}

TEST(Collision, ARayThatStartsOnAFacetsBorderIsNotHeldInByIt) {
    BspBuilder map;
    map.add_patch(3, height_field(3, 3, 64, [](int, int) { return 0; }));
    int hits_far_outside = 0;
    for (const float z : {50.0f, -50.0f}) {
        // From above one edge, away from the patch: the surface's plane is crossed 200 units beyond it.
        hits_far_outside += trace_both_ways(map, {{128, 64, z}, {528, 64, -z}}).fraction < 1 ? 1 : 0;
        hits_far_outside += trace_both_ways(map, {{0, 64, z}, {-400, 64, -z}}).fraction < 1 ? 1 : 0;
        EXPECT_EQ(trace_both_ways(map, {{127.5f, 64, z}, {528, 64, -z}}).fraction, 1);
    }
    EXPECT_GT(hits_far_outside, 0);
}

TEST(Collision, APositionTestLooksAt1024Leafs) {
    for (const int empty_leafs : {1023, 1024}) {
        BspBuilder map;
        map.add_box({{-8, -8, -8}, {8, 8, 8}});
        map.bsp.leafs[0].leaf_brushes = {};
        for (int i = 1; i < empty_leafs; ++i) {
            map.bsp.nodes.back().children[1] = i;
            map.bsp.nodes.push_back({0, {-1, -2}});
        }
        EXPECT_EQ(trace_both_ways(map, {{}, {}, player_box}).all_solid, empty_leafs < 1024);
    }
}

TEST(Collision, ABrushWithoutSidesStopsNothing) {
    BspBuilder map = sample_map();
    map.bsp.brushes[0].sides = {1'000'000, 0};
    EXPECT_EQ(trace_both_ways(map, {{-9, 0, 9}, {-9, 0, -9}}).fraction, 1);
    EXPECT_EQ(load(map).world().contents({0, 0, -9}), 0);
}

TEST(Collision, ContentsFollowAPlacedModel) {
    BspBuilder builder;
    builder.add_box({{0, -4, -4}, {100, 4, 4}}, contents::lava);
    builder.bsp.models.push_back({{{0, -4, -4}, {100, 4, 4}}, {}, {0, 1}});
    const CollisionMap map = load(builder);
    const CollisionModel arm = value_of(map.model(1));
    EXPECT_EQ(arm.bounds(), (Bounds{{-1, -5, -5}, {101, 5, 5}}));
    EXPECT_EQ(arm.contents({100, 4, 4}), contents::lava);
    const Placement turned_left{{1000, 0, 0}, {0, 90, 0}};
    EXPECT_EQ(arm.contents({1000, 90, 0}, turned_left), contents::lava);
    EXPECT_EQ(arm.contents({1090, 0, 0}, turned_left), 0);
    EXPECT_THAT(error_of(map.model(2)), HasSubstr("CM_ClipHandleToModel: bad handle 2"));
    const EntityBox player{player_box, {0, 0, 100}};
    EXPECT_EQ(player.contents({15, 0, 132}), contents::body);
    EXPECT_EQ(player.contents({15, 0, 132.01f}), 0);
}

TEST(Collision, APatchBeyondTheEnginesLimitsLoadsWithAWarning) {
    BspBuilder map;
    map.add_patch(31, height_field(31, 31, 64, [](int column, int row) {
                      return (column * column * 7 + row * row * 13 + column * row) % 150;
                  }));
    const std::string warnings = text_of(load(map).warnings());
    EXPECT_THAT(warnings, HasSubstr("ioquake3 would refuse this map with MAX_FACETS"));
    EXPECT_THAT(warnings, HasSubstr("ioquake3 would refuse this map with MAX_PATCH_PLANES"));
    const auto stops = [&](float z) {
        return trace_both_ways(map, {{900, 700, z}, {900, 700, -z}, player_box}).fraction < 1;
    };
    EXPECT_TRUE(stops(400) || stops(-400));  // A patch has one solid side.
}

TEST(Collision, VisibilityOfClustersThatDoNotExist) {
    BspBuilder builder = sample_map();
    const CollisionMap map = load(builder);
    EXPECT_TRUE(map.cluster_visible(1, 1));
    for (const std::int32_t as_row_0 : {0, -1, 2}) EXPECT_FALSE(map.cluster_visible(as_row_0, 1));
    for (const std::int32_t absent : {-1, 2}) EXPECT_FALSE(map.cluster_visible(1, absent));
    builder.bsp.visibility = {};
    EXPECT_TRUE(load(builder).cluster_visible(0, 1));
}

TEST(Collision, ABatchOnThreadsEqualsSingleCalls) {
    const BspBuilder builder = sample_map();
    const CollisionMap map = load(builder);
    RandomMoves moves(value_of(parse_bsp(as_bytes(builder.file()))), 1);
    std::vector<TraceQuery> queries(3001);
    std::ranges::generate(queries, [&] { return moves.next(); });
    std::vector<Trace> traces(queries.size());
    map.world().trace(queries, traces, 4);
    for (std::size_t i = 0; i < queries.size(); ++i)
        ASSERT_EQ(bits_of(traces[i]), bits_of(map.world().trace(queries[i])));
}

TEST(AreaPortals, AreCountedAndFlooded) {
    AreaPortals portals(10);
    for (const auto& [a, b] : {std::pair{9, 3}, {3, 9}, {3, 1}, {-1, 99}})
        value_of(portals.adjust(a, b, true));
    EXPECT_THAT(value_of(portals.area_bits(1)), ElementsAre(0b1010, 0b10));
    EXPECT_THAT(value_of(portals.area_bits(-1)), ElementsAre(0xff, 0xff));
    for (const bool still_open : {true, false}) {
        value_of(portals.adjust(3, 9, false));
        EXPECT_EQ(value_of(portals.connected(1, 9)), still_open);
    }
    EXPECT_THAT(error_of(portals.adjust(3, 9, false)),
                HasSubstr("CM_AdjustAreaPortalState: negative reference count"));
    EXPECT_THAT(error_of(portals.adjust(0, 10, true)),
                HasSubstr("CM_ChangeAreaPortalState: bad area number"));
    EXPECT_THAT(error_of(portals.connected(10, 0)), HasSubstr("area >= cm.numAreas"));
    EXPECT_FALSE(value_of(portals.connected(-1, 10)));
    EXPECT_TRUE(value_of(portals.connected(3, 1)));
}

TEST(QueryText, ABadLineGetsItsNumberAndKeepsTheAnswersBeforeIt) {
    const std::vector<std::pair<const char*, const char*>> faults{
        {"trcae 1", R"(found "trcae", expected one of: trace, )"},
        {"leaf 1 2", "leaf: found 2 fields, expected 3: x y z"},
        {"leaf 1 2 3 4", "leaf: found 4 fields"},
        {"leaf 1 2,5 3", R"(leaf y: found "2,5", expected a finite number)"},
        {"leaf 1 2 nan", "leaf z: found"},
        {"contents 0 0 0 1", "CM_ClipHandleToModel: bad handle 1"},
        {"trace 0 0 0 0 0 0 0 0 0 0 0 0 0 1 2", R"(trace capsule: found "2", expected 0 or 1)"},
        {"portal 0 1 0", "CM_AdjustAreaPortalState"},
        {"connected 0 2", "area >= cm.numAreas"},
    };
    for (const auto& [line, message] : faults) {
        QuerySession session(load(sample_map()));
        std::string answers;
        value_of(session.answer("# comment\n\n", answers));
        EXPECT_THAT(
            error_of(session.answer(fmt::format("leaf -1 0 0 # back\n{}\nleaf 1 0 0\n", line), answers)),
            ::testing::StartsWith(fmt::format("line 4: {}", message)));
        EXPECT_EQ(answers, "1 1 1\n");
    }
}

}  // namespace
}  // namespace urtext::testing
