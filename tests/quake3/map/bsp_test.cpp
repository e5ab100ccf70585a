#include <functional>

#include <gmock/gmock.h>

#include "quake3/map/lumps.hpp"
#include "support/binary.hpp"
#include "support/bsp_builder.hpp"
#include "support/results.hpp"
#include "urtext/quake3/collision.hpp"
#include "urtext/quake3/entities.hpp"

namespace urtext::testing {
namespace {

using Lumps = BspBuilder::Lumps;
using namespace quake3;
using ::testing::HasSubstr;

std::string load_error(const std::string& file) {
    return error_of(CollisionMap::load(exact_copy(file).bytes(), "t.bsp"));
}

std::string changed(const std::function<void(Lumps&)>& change) {
    BspBuilder map = sample_map();
    change(map.bsp);
    return map.file();
}

std::string with_lump_length(Lump lump, std::int32_t length) {
    return with_value_at(sample_map().file(), 12 + 8 * static_cast<std::size_t>(lump), length);
}

std::string patch_error(int width, int height) {
    return load_error(changed([&](Lumps& bsp) {
        bsp.vertices.resize(2000);
        bsp.surfaces[0].patch_width = width;
        bsp.surfaces[0].patch_height = height;
    }));
}

TEST(Bsp, KeepsWhatCollisionDrops) {
    const Bsp bsp = value_of(parse_bsp(as_bytes(changed([](Lumps& made) {
        made.nodes[0].maxs = {1, 2, 3};
        made.leafs[1].mins = {-4, -5, -6};
        made.vertices[9].rgba = {7, 8, 9, 10};
        made.lightmaps.emplace_back().back() = 11;
        made.light_grid.push_back({.azimuth = 12});
    }))));
    EXPECT_EQ(bsp.nodes[0].maxs[2], 3);
    EXPECT_EQ(bsp.leafs[1].mins[0], -4);
    EXPECT_EQ(bsp.vertices[9].rgba[3], 10);
    EXPECT_EQ(bsp.lightmaps[0].back(), 11);
    EXPECT_EQ(bsp.light_grid[0].azimuth, 12);
    EXPECT_EQ(bsp.fogs[0].visible_side, 5);
    EXPECT_EQ(bsp.shaders[0].name.text(), "wall");
    EXPECT_EQ(text_of(bsp.warnings), "");
}

TEST(Bsp, PlaneTypeAndSignbitsFollowTheEngine) {
    const Bsp bsp = value_of(parse_bsp(as_bytes(changed([](Lumps& made) {
        made.planes[0].normal = {1, -2, 3};
        made.planes[1].normal = {-1, -0.0f, 0};
        made.planes[2].normal = {0.5f, 1, 1};
    }))));
    const auto derived = [&](int i) {
        return std::pair<int, int>(bsp.planes[i].type, bsp.planes[i].signbits);
    };
    EXPECT_EQ(derived(0), std::pair(0, 2));
    EXPECT_EQ(derived(1), std::pair(3, 1));
    EXPECT_EQ(derived(2), std::pair(1, 0));
    EXPECT_TRUE(std::signbit(bsp.planes[1].normal[1]));
}

TEST(Bsp, CountsComeFromTheLeafsUnlessThereIsVisibility) {
    BspBuilder map = sample_map();
    map.bsp.leafs[0].cluster = 6;
    map.bsp.leafs[0].area = -1;
    map.bsp.leafs[1].area = 4;
    EXPECT_EQ(value_of(parse_bsp(as_bytes(map.file()))).cluster_count, 2);
    map.bsp.visibility = {};
    const Bsp bsp = value_of(parse_bsp(as_bytes(map.file())));
    EXPECT_EQ(std::pair(bsp.cluster_count, bsp.area_count), std::pair(7, 5));
}

TEST(Bsp, TheEnginesChecksHaveItsWords) {
    EXPECT_EQ(load_error(with_value_at(sample_map().file(), 4, 48)),
              "t.bsp: byte 4: CM_LoadMap: t.bsp has wrong version number (48 should be 46)");
    EXPECT_THAT(load_error(with_lump_length(Lump::shaders, 71)),
                HasSubstr("CMod_LoadShaders: funny lump size"));
    EXPECT_THAT(load_error(with_lump_length(Lump::models, 39)),
                HasSubstr("CMod_LoadSubmodels: funny lump size"));
    for (const Lump lump : {Lump::planes, Lump::nodes, Lump::leafs, Lump::leaf_surfaces, Lump::leaf_brushes,
                            Lump::brushes, Lump::brush_sides, Lump::vertices, Lump::surfaces}) {
        EXPECT_THAT(load_error(with_lump_length(lump, 3)), HasSubstr("MOD_LoadBmodel: funny lump size"));
    }
    EXPECT_THAT(load_error(with_lump_length(Lump::shaders, 0)), HasSubstr("Map with no shaders"));
    EXPECT_THAT(load_error(with_lump_length(Lump::leafs, 0)), HasSubstr("Map with no leafs"));
    EXPECT_THAT(load_error(with_lump_length(Lump::planes, 0)), HasSubstr("Map with no planes"));
    EXPECT_THAT(load_error(with_lump_length(Lump::models, 0)), HasSubstr("Map with no models"));
    EXPECT_THAT(load_error(with_lump_length(Lump::nodes, 0)), HasSubstr("Map has no nodes"));
    EXPECT_EQ(load_error(changed([](Lumps& b) { b.models.resize(256); })), "(no error)");
    EXPECT_THAT(load_error(changed([](Lumps& b) { b.models.resize(257); })),
                HasSubstr("MAX_SUBMODELS exceeded"));
    EXPECT_THAT(load_error(changed([](Lumps& b) { b.brushes[0].shader = 9; })),
                HasSubstr("CMod_LoadBrushes: bad shaderNum: 9"));
    EXPECT_THAT(load_error(changed([](Lumps& b) { b.brush_sides[2].shader = -1; })),
                HasSubstr("CMod_LoadBrushSides: bad shaderNum: -1"));
    EXPECT_THAT(patch_error(33, 33), HasSubstr("ParseMesh: MAX_PATCH_VERTS"));
    EXPECT_THAT(patch_error(65537, 65537), HasSubstr("ParseMesh: MAX_PATCH_VERTS"));
    EXPECT_THAT(patch_error(1, 3), HasSubstr("CM_GeneratePatchFacets: bad parameters"));
    EXPECT_THAT(patch_error(4, 3), HasSubstr("CM_GeneratePatchFacets: even sizes are invalid"));
    EXPECT_THAT(patch_error(131, 3), HasSubstr("CM_GeneratePatchFacets: source is > MAX_GRID_SIZE"));
}

TEST(Bsp, TheHeaderIsChecked) {
    EXPECT_EQ(load_error("XBSP" + sample_map().file().substr(4)),
              R"(t.bsp: byte 0: magic: found "XBSP", expected "IBSP")");
    EXPECT_THAT(load_error(sample_map().file().substr(0, 100)),
                HasSubstr("table of lumps: expected 136 bytes"));
    for (const std::int32_t length : {-16, 0x7ffffff0}) {
        EXPECT_THAT(load_error(with_lump_length(Lump::planes, length)),
                    HasSubstr("byte 24: planes lump: found"));
    }
}

TEST(Bsp, WhatTheEngineLeavesUncheckedIsChecked) {
    const std::vector<std::pair<const char*, void (*)(Lumps&)>> faults{
        {"node 0: plane: found -1, but there are 7", [](Lumps& b) { b.nodes[0].plane = -1; }},
        {"node 0: child node: found 1, but there are 1", [](Lumps& b) { b.nodes[0].children[0] = 1; }},
        {"node 0: child leaf: found 2147483647", [](Lumps& b) { b.nodes[0].children[1] = INT32_MIN; }},
        {"node 1: child node: found 0, which makes a cycle",
         [](Lumps& b) { b.nodes = {{0, {1, -1}}, {0, {-1, 0}}}; }},
        {"leaf 1: leaf brushes: found 2147483647 starting at 1",
         [](Lumps& b) { b.leafs[1].leaf_brushes = {1, INT32_MAX}; }},
        {"leaf 0: leaf surfaces: found -1", [](Lumps& b) { b.leafs[0].leaf_surfaces.count = -1; }},
        {"leaf 0: area: found 65536", [](Lumps& b) { b.leafs[0].area = 65536; }},
        {"leaf 0: cluster: found 2147483647", [](Lumps& b) { b.leafs[0].cluster = INT32_MAX; }},
        {"leaf brush 0: brush: found 1", [](Lumps& b) { b.leaf_brushes[0] = 1; }},
        {"leaf surface 1: surface: found 2", [](Lumps& b) { b.leaf_surfaces[1] = 2; }},
        {"model 0: brushes: found 2", [](Lumps& b) { b.models[0].brushes.count = 2; }},
        {"model 0: surfaces: found 1 starting at -1", [](Lumps& b) { b.models[0].surfaces = {-1, 1}; }},
        {"brush 0: sides: found 5, expected at least the six",
         [](Lumps& b) { b.brushes[0].sides.count = 5; }},
        {"brush 0: sides: found 6 starting at 1", [](Lumps& b) { b.brushes[0].sides.first = 1; }},
        {"brush side 3: plane: found 7", [](Lumps& b) { b.brush_sides[3].plane = 7; }},
        {"surface 0: shader: found 3", [](Lumps& b) { b.surfaces[0].shader = 3; }},
        {"surface 0: vertices: found 9 starting at 4", [](Lumps& b) { b.surfaces[0].vertices.first = 4; }},
        {"surface 1: indexes: found 4", [](Lumps& b) { b.surfaces[1].indices.count = 4; }},
        {"surface 1: vertex of a triangle: found 3", [](Lumps& b) { b.indices[2] = 3; }},
        {"fog 0: brush: found 1", [](Lumps& b) { b.fogs[0].brush = 1; }},
        {"visibility: found 9 clusters in rows of 1 bytes", [](Lumps& b) { b.cluster_count = 9; }},
        {"visibility rows: expected 4294967294 bytes", [](Lumps& b) { b.visibility.row_bytes = INT32_MAX; }},
        {"grows past MAX_GRID_SIZE", [](Lumps& b) { b.vertices[1].position[2] = 1e7f; }},
    };
    for (const auto& [message, fault] : faults) EXPECT_THAT(load_error(changed(fault)), HasSubstr(message));
}

TEST(Bsp, WhatAServerSurvivesIsAWarning) {
    const auto warnings = [](const std::string& file) {
        return text_of(value_of(parse_bsp(as_bytes(file))).warnings);
    };
    EXPECT_THAT(warnings(changed([](Lumps& b) { b.surfaces[1].fog = 1; })),
                HasSubstr("surface 1: fog: found 1"));
    EXPECT_THAT(warnings(changed([](Lumps& b) { b.surfaces[1].type = {}; })), HasSubstr("Bad surfaceType"));
    EXPECT_THAT(warnings(changed([](Lumps& b) { b.leafs[0].cluster = 2; })),
                HasSubstr("the visibility lump has 2"));
    EXPECT_THAT(warnings(changed([](Lumps& b) { b.fogs[0].visible_side = 6; })),
                HasSubstr("visible side: found 6"));
    EXPECT_THAT(warnings(with_lump_length(Lump::light_grid, 3)), HasSubstr("light grid lump: found 3 bytes"));
    EXPECT_EQ(warnings(changed([](Lumps& b) { b.leafs[0].leaf_brushes = {-5, 0}; })), "");
}

TEST(Bsp, ASmallFileCannotAskForEndlessWork) {
    const auto chain = [](int length, bool both_children) {
        return changed([=](Lumps& bsp) {
            for (int i = 1; i < length; ++i) {
                bsp.nodes.back().children = {i, both_children ? i : -1};
                bsp.nodes.push_back({0, {-1, -2}});
            }
        });
    };
    EXPECT_EQ(load_error(chain(2048, false)), "(no error)");
    EXPECT_THAT(load_error(chain(2049, false)), HasSubstr("deeper than the limit"));
    EXPECT_EQ(load_error(chain(10, true)), "(no error)");
    EXPECT_THAT(load_error(chain(100, true)), HasSubstr("the nodes refer to the same items over and over"));
    EXPECT_THAT(load_error(changed([](Lumps& b) {
                    b.leaf_brushes.resize(3000);
                    b.leafs.resize(3000, {.leaf_brushes = {0, 3000}});
                })),
                HasSubstr("the leafs refer to the same items over and over"));
    EXPECT_THAT(load_error(changed([](Lumps& b) {
                    b.vertices[4].position[2] = 100'000;
                    b.surfaces.resize(200, b.surfaces[0]);
                })),
                HasSubstr("too dense"));
}

TEST(Entities, AreReadAsTheGameReadsThem) {
    const auto entities = value_of(
        parse_entities("// note\n{ \"A\" \"x { y\" /* b */ a second \"origin\" \"1 -2 3.5\" }\n{ }"));
    ASSERT_EQ(entities.size(), 2U);
    EXPECT_EQ(entities[0].pairs.size(), 3U);
    EXPECT_EQ(entities[0].find("a"), "x { y");
    EXPECT_EQ(entities[0].find_vector("origin"), (Vec3{1, -2, 3.5f}));
    EXPECT_FALSE(entities[0].find_vector("a"));
    EXPECT_FALSE(entities[1].find("a"));
}

TEST(Entities, AnErrorHasItsLine) {
    EXPECT_EQ(error_of(parse_entities("{ }\nx", "m")), "m: line 2: entities: found \"x\" when expecting {");
    EXPECT_THAT(error_of(parse_entities("\n{ a b\n")),
                HasSubstr("line 2: entities: EOF without closing brace"));
    EXPECT_THAT(error_of(parse_entities("{\n\na }")),
                HasSubstr("line 3: entities: closing brace without data"));
}

}  // namespace
}  // namespace urtext::testing
