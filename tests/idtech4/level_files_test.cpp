// .proc and .cm.
#include "parsing.hpp"
#include "urtext/idtech4/cm.hpp"
#include "urtext/idtech4/map.hpp"
#include "urtext/idtech4/proc.hpp"

namespace urtext::testing {
namespace {

TEST(Proc, KeepsWhatQuake4Adds) {
    const Proc proc = value_of(parse_proc(as_bytes(samples::proc)));
    EXPECT_EQ(proc.dialect, Dialect::quake4);
    EXPECT_EQ(proc.map_crc, 4'000'000'000U);
    ASSERT_EQ(proc.models.size(), 2U);
    EXPECT_EQ(proc.models[0].sky, 1);
    EXPECT_EQ(proc.names[proc.models[1].name], "door");
    EXPECT_THAT(proc.geometry.vertices[1].color, ElementsAre(10, 20, 30, 40));
    EXPECT_THAT(proc.geometry.vertices[2].color, ElementsAre(0, 0, 0, 255));
    EXPECT_EQ(proc.shadow_models[0].indices_without_front_caps, 3);
    EXPECT_EQ(proc.shadow_models[0].cap_plane_bits, 5);

    const Areas& areas = proc.areas;
    EXPECT_EQ(areas.portals[0].fade_image, -1);
    EXPECT_EQ(areas.portals[0].fade_far, 262144);
    EXPECT_EQ(areas.fade_images[areas.portals[1].fade_image], "gfx/fade");
    EXPECT_EQ(areas.portals[1].fade_far, 200.5f);
}

TEST(Proc, AnAreasNewestPortalComesFirst) {
    const Areas areas = value_of(parse_proc(as_bytes(samples::proc))).areas;
    std::vector<std::pair<int, int>> exits;
    for (const Exit& exit : areas.exits_of_area[1].of(areas.exits))
        exits.emplace_back(exit.portal, exit.side);
    EXPECT_THAT(exits, ElementsAre(std::pair(1, 0), std::pair(0, 1)));
}

TEST(Proc, APointOnAPlaneIsBehindIt) {
    const Areas areas = value_of(parse_proc(as_bytes(samples::proc))).areas;
    EXPECT_EQ(point_in_area(areas, {0, 0, 0}), 0);
    EXPECT_EQ(point_in_area(areas, {8, 0, 0}), 1);
    EXPECT_EQ(point_in_area(areas, {9, 0, 1}), 2);
    EXPECT_EQ(point_in_area(areas, {9, 0, 0}), -1);
    const Areas one = value_of(parse_proc(as_bytes("MAPPROCFILE003"))).areas;
    EXPECT_EQ(one.count(), 1U);
    EXPECT_EQ(point_in_area(one, {9, 0, 0}), 0);
}

TEST(Proc, PointsAreInTheEnginesAreas) {
    if (!corpus()) GTEST_SKIP();
    const auto rows = idtech4_table("point_in_area");
    EXPECT_EQ(rows.size(), 120U);
    for (const TableRow& row : rows) {
        const std::vector<std::string> point = split(row.at("point"), ' ');
        const Proc proc = value_of(parse_proc(as_bytes(idtech4_file(row.at("file")))));
        EXPECT_EQ(point_in_area(proc.areas, {std::stof(point[0]), std::stof(point[1]), std::stof(point[2])}),
                  std::stoi(row.at("area")))
            << cells(row, "file point");
    }
}

TEST(Proc, ChecksEveryIndex) {
    expect_errors(
        parse_proc, samples::proc,
        {{"\"4\"", "\"5\"", R"(line 1: version: found "5", expected "4")"},
         {"0 1 2 }", "0 1 3 }", "line 5: vertex index: found 3, expected 0 to 2"},
         {"floor\" 3 3", "floor\" 3 2", "line 3: number of indices: found 2, expected a multiple of 3"},
         {"floor\" 3 3", "floor\" 2000000000 3", "line 3: number of vertices: found 2000000000, but only"},
         {"10 20 30 40", "10 20 30", R"x(line 4: vertex's colour: found ")")x"},
         {"2 1 0 }", "2 -1 0 }", "line 8: shadow vertex index: found -1"},
         {"3 0 3 3 5", "3 6 3 3 5", "line 8: indices without caps: found 6, expected 0 to 3"},
         {"{ 3 2", "{ 2000000000 2", "line 9: number of areas: found 2000000000, and the limit is"},
         {"3 1 2 (", "3 1 3 (", "line 11: portal's area: found 3, expected 0 to 2"},
         {"2 -2", "3 -2", "line 15: node's child: found 3"},
         {"-3 0", "-4 0", "line 16: node's child: found area 3, expected 0 to 2"},
         {"-3 0", "-3 1", "line 15: node 1 is among its own descendants"},
         {samples::areas.substr(samples::areas.find("nodes")), "",
          "line 13: the file ends with 3 areas, but no nodes"}});
}

TEST(Cm, KeepsWhatQuake4Adds) {
    const Cm cm = value_of(parse_cm(as_bytes(samples::cm)));
    EXPECT_EQ(cm.models[0].primitive_count, 2);
    EXPECT_EQ(cm.models[0].bounds, (Bounds{{-4, -4, -8}, {4, 4, 9}}));
    EXPECT_THAT(listed(cm.polygon_edges), ElementsAre(1, 2, -3));
    EXPECT_THAT(cm.polygons[0].texture[2], ElementsAre(0, -0.5f));
    EXPECT_EQ(cm.polygons[0].primitive, 7);
    ASSERT_EQ(cm.brushes.size(), 3U);
    EXPECT_EQ(cm.brushes[0].contents, contents::solid | contents::projectile);
    EXPECT_EQ(cm.brushes[0].primitive, 6);
    EXPECT_EQ(cm.brushes[1].contents, contents::vehicle_clip);
    EXPECT_EQ(cm.brushes[2].contents, contents::player_clip | contents::monster_clip);

    const std::string second =
        replaced(replaced(replaced(samples::cm, "\"3\"", "\"2\""), ") 7", ")"), "\" 6", "\"");
    EXPECT_EQ(value_of(parse_cm(as_bytes(second))).brushes.size(), 3U);
}

TEST(Cm, AnItemStaysAtANodeOnlyIfItStraddlesAllBelow) {
    const Cm cm = value_of(parse_cm(as_bytes(samples::cm)));
    const auto brushes_at = [&](int node) { return listed(cm.nodes[node].brushes.of(cm.node_members)); };
    EXPECT_EQ(cm.nodes[0].back, 4);
    EXPECT_THAT(brushes_at(0), ElementsAre(0));
    EXPECT_THAT(brushes_at(2), IsEmpty());
    EXPECT_THAT(brushes_at(3), ElementsAre(1));
    EXPECT_THAT(brushes_at(4), ElementsAre(2, 1));
    EXPECT_THAT(listed(cm.nodes[1].polygons.of(cm.node_members)), ElementsAre(0));
}

TEST(Cm, IsStaleAgainstAnotherCrcButNotAgainstZero) {
    const Cm cm = value_of(parse_cm(as_bytes(samples::cm)));
    EXPECT_FALSE(is_stale(cm, 1234));
    EXPECT_FALSE(is_stale(cm, 0));
    EXPECT_TRUE(is_stale(cm, 1235));
    if (!corpus()) GTEST_SKIP();
    for (const std::string level : {"drap/maps/dm1", "q4dialect/maps/dm1"}) {
        const Cm real = value_of(parse_cm(as_bytes(idtech4_file(level + ".cm"))));
        EXPECT_EQ(real.map_crc, value_of(parse_map(as_bytes(idtech4_file(level + ".map")))).geometry_crc)
            << level;
    }
}

TEST(Cm, ChecksEveryIndex) {
    expect_errors(parse_cm, samples::cm,
                  {{"( 1 2 ) 0 2", "( 1 3 ) 0 2", "line 4: edge's vertex: found 3, expected 0 to 2"},
                   {"1 2 -3", "1 2 -4", "line 7: polygon's edge: found -4, expected -3 to 3"},
                   {"( 1 2 ) ( -1", "( 3 2 ) ( -1", "line 5: node's axis: found 3, expected -1 to 2"},
                   {"( -1 0 ) }", "}", R"(line 5: node: found "}")"},
                   {"nodes { ( 0 0 ) ( 1 2 ) ( -1 0 ) ( -1 0 ) ( -1 0 ) }", "",
                    "line 6: polygons and brushes must follow"},
                   {"brushes 3 3 {", "vertices { 0 } brushes {",
                    R"(line 9: part of a collision model: found "vertices")"}});
}

TEST(Cm, ASmallFileCannotAskForQuadraticWork) {
    std::string text = R"(CM "1.00" 0 collisionModel "m" { nodes { )";
    for (int i = 0; i < 6000; ++i) text += "( 0 0 ) ( -1 0 ) ";
    text += "( 1 9 ) ( -1 0 ) ( -1 0 ) } brushes { ";
    for (int i = 0; i < 2000; ++i) text += "0 { } ( -1 0 0 ) ( 1 0 0 ) 1 ";
    EXPECT_EQ(parse_cm(as_bytes(text + "} }")).error().code, ErrorCode::limit);
}

}  // namespace
}  // namespace urtext::testing
