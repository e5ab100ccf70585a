// Each colour is worked out from the engine's rules. `./dev bench pictures` compares whole maps with
// ioquake3.
#include "draw/support.hpp"
#include "support/bsp_builder.hpp"
#include "support/tga_builder.hpp"
#include "urtext/draw/subject.hpp"

namespace urtext::testing {
namespace {

/// A triangle on the floor, seen from above. Its image is (100, 200, 50, 128), and its lightmap (32, 16, 8).
class Quake3Floor : public Drawing {
protected:
    Quake3Floor() {
        map.add_triangle("floor");
        map.bsp.surfaces[0].vectors[2] = {0, 0, 1};
        for (quake3::Bsp::Leaf& leaf : map.bsp.leafs) leaf.maxs = {64, 64, 0};
        for (quake3::Bsp::Vertex& vertex : map.bsp.vertices)
            vertex = {vertex.position, {0.25f, 0.25f}, {}, {}, {16, 128, 32, 64}};
        quake3::Bsp::Lightmap& lightmap = map.bsp.lightmaps.emplace_back();
        for (std::size_t i = 0; i < lightmap.size(); ++i) lightmap[i] = 32 >> i % 3;
        folder.write("floor.tga", plain_tga({100, 200, 50, 128}));
        folder.write("halves.tga", tga_header(2, 2, 1, 24) + std::string("\0\0\xff\xff\0\0", 6));
    }

    /// Lines of `script` end at a semicolon. The background is 40 in each channel.
    std::array<int, 3> seen(std::string script, double seconds = 0) {
        std::ranges::replace(script, ';', '\n');
        folder.write("scripts/a.shader", script.empty() ? "" : "floor\n{\n" + script + "\n}\n");
        map.bsp.models[0].surfaces = {0, static_cast<std::int32_t>(map.bsp.surfaces.size())};
        const Game game = value_of(Game::mount({}));
        const auto subject = value_of(
            Subject::load(context, value_of(game.open(folder.write("maps/a.bsp", map.file()).string()))));
        warnings = text_of(subject->warnings());
        const RenderTarget target = target_of(3);
        target.clear({40, 40, 40, 255});
        value_of(subject->draw(target, {{eye, {16, 16, 0}, {0, 0, 1}, 1, 4, 4096}, seconds}));
        const Rgba pixel = target.read().pixels[4];
        return {pixel[0], pixel[1], pixel[2]};
    }

    static auto about(int red, int green, int blue) {
        const auto near = [](int level) {
            return ::testing::AllOf(::testing::Ge(level - 2), ::testing::Le(level + 2));
        };
        return ElementsAre(near(red), near(green), near(blue));
    }

    BspBuilder map;
    ScratchFolder folder;
    Vec3 eye{16, 16, 100};
    std::string warnings;
};

TEST_F(Quake3Floor, IsLitByItsLightmapOrItsVerticesWithOverbright) {
    EXPECT_THAT(seen(""), about(50, 50, 6));
    // (64, 512, 128) keeps its hue as (31, 255, 63).
    map.bsp.surfaces[0].lightmap = -3;
    EXPECT_THAT(seen(""), about(12, 200, 12));
    map.bsp.surfaces[0].lightmap = 7;
    EXPECT_THAT(seen(""), about(12, 200, 12));
    map.bsp.surfaces[0].lightmap = -2;
    EXPECT_THAT(seen(""), about(100, 200, 50));
    // An image that stands for a lightmap gets no shift.
    folder.write("maps/a/lm_0000.tga", plain_tga({32, 16, 8, 255}));
    EXPECT_THAT(seen("{;map maps/a/lm_0000.tga;tcGen lightmap;};{;map floor;blendFunc filter;}"),
                about(13, 13, 2));
}

TEST_F(Quake3Floor, AMirrorOrAPortalShowsAnotherView) {
    // A ceiling above the eye, and a wall far off that faces along -x.
    const auto add = [&](const char* material, const Vec3& normal, const std::array<Vec3, 3>& corners) {
        map.add_triangle(material);
        map.bsp.surfaces.back().vectors[2] = normal;
        map.bsp.surfaces.back().lightmap = -2;
        for (std::size_t i = 0; i < 3; ++i)
            map.bsp.vertices[map.bsp.vertices.size() - 3 + i].position = corners[i];
    };
    add("ceiling", {0, 0, -1}, {{{0, 0, 200}, {64, 0, 200}, {0, 64, 200}}});
    add("wall", {-1, 0, 0}, {{{900, 99, 0}, {900, 0, 300}, {900, -99, 0}}});
    for (quake3::Bsp::Leaf& leaf : map.bsp.leafs) {
        leaf.mins = {-999, -999, -999};
        leaf.maxs = {999, 999, 999};
    }
    folder.write("ceiling.tga", plain_tga({10, 20, 30, 255}));
    folder.write("wall.tga", plain_tga({90, 10, 10, 255}));
    const std::string clear = "portal;{;map floor;blendFunc GL_ZERO GL_ONE;depthWrite;alphaGen portal 256;}";
    EXPECT_THAT(seen(clear), about(40, 40, 40));

    const std::string surface =
        map.bsp.entity_text + R"({ "classname" "misc_portal_surface" "origin" "16 16 8" )";
    map.bsp.entity_text = surface + "}";
    EXPECT_THAT(seen(clear), about(10, 20, 30));
    map.bsp.entity_text =
        surface +
        R"("target" "c" } { "classname" "misc_portal_camera" "targetname" "c" "origin" "700 0 100" })";
    EXPECT_THAT(seen(clear), about(90, 10, 10));
}

TEST_F(Quake3Floor, BlendsTestsAndCulls) {
    EXPECT_THAT(seen("{;map floor;blendFunc add;}"), about(140, 240, 90));
    EXPECT_THAT(seen("{;map floor;blendFunc blend;}"), about(70, 120, 45));
    EXPECT_THAT(seen("{;map floor;blendFunc blend;alphaGen vertex;}"), about(47, 60, 41));
    EXPECT_THAT(seen("{;map floor;alphaFunc GE128;}"), about(100, 200, 50));
    EXPECT_THAT(seen("{;map floor;alphaFunc LT128;}"), about(40, 40, 40));
    EXPECT_THAT(seen("{;map floor;};{;map floor;blendFunc GL_DST_COLOR GL_ONE_MINUS_DST_ALPHA;}"),
                about(39, 157, 10));
    EXPECT_THAT(seen("cull back;{;map floor;}"), about(40, 40, 40));
    eye[2] = -100;
    EXPECT_THAT(seen("{;map floor;}"), about(40, 40, 40));
    EXPECT_THAT(seen("cull none;{;map floor;}"), about(100, 200, 50));
}

TEST_F(Quake3Floor, MovesWithTheTime) {
    EXPECT_THAT(seen("{;map floor;rgbGen wave sawtooth 0 1 0 0.5;}", 1), about(50, 100, 25));
    EXPECT_THAT(seen("{;map floor;rgbGen wave triangle 0 1 0 1;}", 0.125), about(50, 100, 25));
    EXPECT_THAT(seen("{;map halves;}"), about(255, 0, 0));
    for (const char* modifier :
         {"scroll 0.25 0", "scale 3 1", "rotate 90", "transform 1 0 0 1 0.5 0", "turb 0 0.5 0.234375 0"})
        EXPECT_THAT(seen(std::string("{;map halves;tcMod ") + modifier + ";}", 2)[2], ::testing::Gt(240))
            << modifier;
    EXPECT_THAT(seen("{;animMap 2 floor halves;}", 0.75), about(255, 0, 0));
    EXPECT_THAT(seen("{;animMap 2 floor halves;}", 1.25), about(100, 200, 50));
    EXPECT_THAT(seen("deformVertexes move 0 0 400 sawtooth 0 1 0 1;{;map floor;}", 0.1), about(100, 200, 50));
    EXPECT_THAT(seen("deformVertexes move 0 0 400 sawtooth 0 1 0 1;{;map floor;}", 0.5), about(40, 40, 40));
}

TEST_F(Quake3Floor, DrawsWhatIsSortedLaterOnTopAndJoinsTwoStages) {
    map.add_triangle("floor");
    // Stage by stage, the image would multiply twice where two surfaces overlap.
    EXPECT_THAT(seen(""), about(50, 50, 6));
    map.bsp.shaders.back().name = {{'h', 'a', 'l', 'v', 'e', 's'}};
    map.bsp.surfaces[1].lightmap = -2;
    EXPECT_THAT(seen("{;map floor;}"), about(128, 0, 128));
    EXPECT_THAT(seen("sort nearest;{;map floor;}"), about(100, 200, 50));
}

TEST_F(Quake3Floor, ShowsSkyFogAndPlaceholders) {
    folder.write("box_dn.tga", plain_tga({9, 99, 199, 255}));
    EXPECT_THAT(seen("skyparms box 512 -"), about(9, 99, 199));
    EXPECT_THAT(seen("{;map absent;}"), about(32, 32, 32));
    EXPECT_THAT(warnings, HasSubstr("no image \"absent\""));

    // A quarter of the depth at which it is opaque hides half.
    map.add_box({{0, 0, 0}, {64, 64, 200}});
    map.bsp.fogs = {{{{'m', 'i', 's', 't'}}, 0, 5}};
    map.bsp.surfaces[0].fog = 0;
    folder.write("scripts/b.shader", "mist\n{\nsurfaceparm fog\nfogparms ( 0 0 1 ) 400\n}\n");
    EXPECT_THAT(seen("{;map floor;}"), about(50, 100, 152));
    EXPECT_THAT(seen("{;map floor;blendFunc add;}"), about(90, 140, 65));
}

TEST_F(Quake3Floor, IsCulledByTheVisibilityOfItsCluster) {
    map.bsp.leafs[0].leaf_surfaces = {};
    map.bsp.cluster_count = 2;
    map.bsp.visibility = {1, {0b11, 0b11}};
    EXPECT_THAT(seen("{;map floor;}"), about(100, 200, 50));
    map.bsp.visibility = {1, {0b01, 0b11}};
    EXPECT_THAT(seen("{;map floor;}"), about(40, 40, 40));
}

}  // namespace
}  // namespace urtext::testing
