#include "parsing.hpp"
#include "urtext/idtech4/map.hpp"

namespace urtext::testing {
namespace {

Map map_of(const std::string& text, const MapOptions& options = {}) {
    return value_of(parse_map(as_bytes(text), "sample", options));
}

Map map_with_world_key(const std::string& line) {
    return map_of(replaced(samples::map, "\"worldspawn\"\n", "\"worldspawn\"\n" + line + '\n'));
}

TEST(Map, KeepsBrushesPatchesAndKeys) {
    const Map map = map_of(samples::map);
    ASSERT_EQ(map.entities.size(), 3U);
    const Primitive& floor = map.entities[0].primitives.at(0);
    EXPECT_EQ(floor.keys.find("NOTE"), "floor");
    EXPECT_EQ(floor.sides, (Range{0, 2}));
    EXPECT_THAT(map.sides[0].plane, ElementsAre(0, 0, 1, -8));
    EXPECT_EQ(map.materials[map.sides[1].material], "textures/caulk");

    const Patch pipe = map.entities[1].primitives.at(0).patch.value();
    EXPECT_THAT(pipe.subdivisions.value(), ElementsAre(4, 5));
    EXPECT_THAT(pipe.points.of(map.points)[1].position, ElementsAre(4, 1, 0));
}

TEST(Map, PatchPointsLoseOnlyTheOriginSeenSoFarAndNoneInTheWorld) {
    const std::string patch = "{ patchDef2 { m ( 1 2 0 0 0 ) ( ( ( 1 1 1 0 0 ) ( 2 2 2 0 0 ) ) ) } }\n";
    const Map map = map_of("{ origin \"1 0 0\"\nclassname worldspawn\n" + patch + "}{" + patch +
                           "origin \"1 +2\"\n" + patch + "}");
    EXPECT_THAT(map.points[0].position, ElementsAre(1, 1, 1));
    EXPECT_THAT(map.points[2].position, ElementsAre(1, 1, 1));
    EXPECT_THAT(map.points[5].position, ElementsAre(1, 0, 2));
    EXPECT_EQ(map.materials[0], "textures/m");
}

TEST(Map, KeysIgnoreCaseAndLoseTrailingSpace) {
    const Map map = map_of("{ \"Name \" \"a\"\n\"\" \"lost\"\n\"lonely\"\n\"name\" \"b \t\"\n}");
    EXPECT_THAT(map.entities[0].keys.pairs, ElementsAre(KeyValue{"Name", "b"}, KeyValue{"lonely", ""}));
}

TEST(Map, WorldKeysActAfterTheCrc) {
    const std::uint32_t crc = map_of(samples::map).geometry_crc;
    const Map removed = map_with_world_key(R"("removeEntities2" "FUNC_GROUP")");
    EXPECT_EQ(removed.entities.size(), 2U);
    EXPECT_EQ(removed.geometry_crc, crc);
    EXPECT_EQ(map_with_world_key(R"("removeEntities" "worldspawn")").entities.size(), 3U);

    const Map overridden = map_with_world_key(R"("overrideMaterial" "grey")");
    EXPECT_EQ(overridden.materials[overridden.sides[1].material], "grey");
    EXPECT_EQ(overridden.materials[overridden.entities[1].primitives[0].patch->material], "grey");
    EXPECT_EQ(overridden.geometry_crc, crc);

    EXPECT_EQ(map_with_world_key(R"("forceEntityNames" "1")").entities[2].keys.find("name"), "light2");
    EXPECT_EQ(map_with_world_key(R"("forceEntityNames" "0")").entities[2].keys.find("name"), std::nullopt);

    const Map moved = map_with_world_key(R"("moveFuncGroups" "1")");
    EXPECT_EQ(moved.entities.size(), 3U);
    EXPECT_EQ(moved.entities[0].primitives.size(), 3U);
    EXPECT_EQ(moved.sides[2].plane[3], -1);
}

TEST(Map, Quake4MergesGroupsWhereTheyStand) {
    const Map map = map_of(samples::map, {.dialect = Dialect::quake4});
    EXPECT_EQ(map.entities.size(), 2U);
    EXPECT_EQ(map.entities[0].primitives.size(), 3U);
    EXPECT_THAT(map.points[1].position, ElementsAre(20, 1, 2));
    EXPECT_EQ(map.sides[2].plane[3], -3);
    // On a floor t runs along x, so 16 units at a quarter each.
    EXPECT_THAT(map.sides[2].texture_matrix[1], is_near({0, 0.25f, -1}));
}

TEST(Map, Quake4CountsAnEntitysModelOncePerPrimitive) {
    const std::string brush = "{ brushDef3 { } }";
    const auto crc = [](const std::string& primitives) {
        return map_of("Version 3 {} { model \"ab\"\n" + primitives + "}").geometry_crc;
    };
    EXPECT_EQ(crc(brush), std::uint32_t{'a' ^ 'b' << 1});
    EXPECT_EQ(crc(brush + brush), 0U);
}

TEST(Map, TheEntityFilterHidesOnlyEntitiesThatNameOthers) {
    const Keys first{{{"filter_first", "1"}, {"filter_second", "0"}}};
    EXPECT_TRUE(passes_filter(first, ""));
    EXPECT_TRUE(passes_filter(first, "FIRST"));
    EXPECT_FALSE(passes_filter(first, "second"));
    EXPECT_FALSE(passes_filter(first, "third"));
    EXPECT_TRUE(passes_filter({{{"name", "any"}}}, "third"));
}

TEST(Map, ErrorsGiveLineAndReason) {
    expect_errors(parse_map, samples::map,
                  {{"0 0 1 -8", "0 0 1 +8", R"(line 5: brush side's plane: found "+", expected a number)"},
                   {") \"textures/caulk", ")\n\"textures/caulk",
                    "line 6: brush side: the line ends before its material"},
                   {"( 2 1 4", "( 2000 1000 4", "line 12: patch's size: found 2000 by 1000"},
                   {"( 2 1 4", "( -2 1 4", "line 12: patch's size: found -2 by 1"},
                   {"\"light\"\n}", "\"light\"", "line 22: entity: found the end of the file"}});
}

TEST(Map, RefusesWhatTheEngineRefusesOnTheSameLineAndToken) {
    if (!corpus()) GTEST_SKIP();
    const auto rows = idtech4_table("map_errors");
    EXPECT_EQ(rows.size(), 4U);
    for (const TableRow& row : rows) {
        const std::string& message = row.at("message");
        const std::size_t token = message.rfind(" '") + 2;
        const std::string error = error_of(parse_map(as_bytes(idtech4_file(row.at("file"))), "it.map"));
        EXPECT_THAT(error, HasSubstr(fmt::format("it.map: line {}: ", row.at("line"))));
        EXPECT_THAT(
            error, HasSubstr(fmt::format("found \"{}\"", message.substr(token, message.size() - 1 - token))));
        const std::string wanted = message.substr(0, message.find(" but"));
        const std::map<std::string, std::string> wording{{"expected a number", "expected a number"},
                                                         {"expected integer", "expected an integer"},
                                                         {"expected '('", "expected \"(\""}};
        EXPECT_THAT(error, HasSubstr(wording.at(wanted)));
    }
}

}  // namespace
}  // namespace urtext::testing
