// A Quake 3 level's light and sky, in the form that any viewer shows.
#include <set>

#include "core/vector_math.hpp"
#include "scene/read_back.hpp"
#include "support/bsp_builder.hpp"
#include "support/tga_builder.hpp"
#include "urtext/formats/export.hpp"

namespace urtext::testing {
namespace {

/// A square of two triangles, whose lightmap has a bright spot at one side of their common edge.
scene::Scene spotted_square() {
    constexpr int side = 32;
    std::vector<Rgba> texels(std::size_t{side} * side, Rgba{20, 20, 20, 255});
    for (int texel = 0; texel < 8 * 8; ++texel)
        texels[(12 + texel / 8) * side + 4 + texel % 8] = {255, 255, 255, 255};
    const Image lightmap{side, side, std::move(texels)};
    const scene::Primitive square{.material = 0,
                                  .positions = {{0, 0, 0}, {8, 0, 0}, {8, 8, 0}, {0, 8, 0}},
                                  .coordinates = {{0, 0}, {1, 0}, {1, 1}, {0, 1}},
                                  .second_coordinates = {{0, 0}, {1, 0}, {1, 1}, {0, 1}},
                                  .indices = {0, 1, 2, 0, 2, 3}};
    return {.name = "square",
            .nodes = {{.name = "square", .mesh = 0}},
            .meshes = {{"square", {square}}},
            .materials = {{.name = "floor", .lightmap = 0, .shading = scene::Shading::prelit}},
            .pictures = {{"lightmap", lightmap}}};
}

TEST(Baking, TrianglesAreDividedWhereTheLightChangesAndLeaveNoCrack) {
    const scene::Scene made = value_of(baked(spotted_square()));
    const scene::Primitive& square = made.meshes.at(0).primitives.at(0);
    EXPECT_EQ(made.materials.at(square.material).shading, scene::Shading::unlit);
    int in_the_spot = 0;
    for (std::size_t i = 0; i < square.positions.size(); ++i) {
        const float distance = length(square.positions[i] - Vec3{2, 4, 0});
        in_the_spot += distance < 0.8f ? 1 : 0;
        EXPECT_TRUE(distance >= 0.8f || square.colors.at(i)[0] > 250);
        EXPECT_TRUE(distance <= 1.8f || square.colors.at(i)[0] < 35);
    }
    EXPECT_GT(in_the_spot, 0);
    EXPECT_LT(square.indices.size() / 3, 16 * 16 * 2);

    // The edges that have no twin must be the square's border alone.
    std::set<std::pair<Vec3, Vec3>> edges;
    for (std::size_t i = 0; i < square.indices.size(); ++i)
        edges.emplace(square.positions[square.indices[i]],
                      square.positions[square.indices[i / 3 * 3 + (i + 1) % 3]]);
    float border = 0;
    for (const auto& [from, to] : edges) border += edges.contains({to, from}) ? 0 : length(to - from);
    EXPECT_FLOAT_EQ(border, 4 * 8);
}

TEST(Baking, ASceneThatBreaksARuleIsRefused) {
    scene::Scene broken = spotted_square();
    broken.meshes[0].primitives[0].indices[0] = 4;
    EXPECT_EQ(baked(broken).error().code, ErrorCode::invalid_argument);
}

class Quake3Triangle : public ::testing::Test {
protected:
    Quake3Triangle() {
        map.add_triangle("floor");
        map.bsp.models[0].surfaces = {0, 1};
        map.bsp.surfaces[0].vectors[2] = {0, 0, 1};
        map.bsp.lightmaps.emplace_back().fill(16);
        folder.write("floor.tga", plain_tga({100, 200, 50, 255}));
    }

    /// Lines of `script` end at a semicolon.
    scene::Scene scene_with(std::string script) {
        std::ranges::replace(script, ';', '\n');
        folder.write("scripts/a.shader", script.empty() ? "" : "floor\n{\n" + script + "\n}\n");
        const Game game = value_of(Game::mount({}));
        return value_of(scene_of(value_of(game.open(folder.write("maps/a.bsp", map.file()).string()))));
    }

    int baked_level(const std::string& script) {
        return value_of(baked(scene_with(script))).meshes.at(0).primitives.at(0).colors.at(0)[0];
    }

    BspBuilder map;
    ScratchFolder folder;
};

TEST_F(Quake3Triangle, IsLitByItsOwnLightmapOrAnExternalOne) {
    // Overbright makes 64 of the map's own, and a level of L is baked as 255 (L / 255)^0.85.
    EXPECT_NEAR(baked_level(""), 79, 3);
    folder.write("maps/a/lm_0000.tga", plain_tga({128, 128, 128, 255}));
    EXPECT_NEAR(baked_level("{;map maps/a/lm_0000.tga;tcGen lightmap;};{;map floor;blendFunc filter;}"), 142,
                3);
}

TEST_F(Quake3Triangle, StagesAreBlendedIntoOnePicture) {
    folder.write("half.tga", plain_tga({128, 128, 128, 255}));
    const scene::Scene made = scene_with("{;map floor;};{;map half;blendFunc filter;}");
    EXPECT_NEAR(made.pictures.at(made.materials.at(0).color_picture).image.pixels[0][1], 100, 1);
}

TEST_F(Quake3Triangle, ASkyBecomesAPanoramaOnASphere) {
    const scene::Scene made = value_of(baked(scene_with("skyparms - 512 -;{;map floor;}")));
    const auto sky = std::ranges::find(made.nodes, "sky", &scene::Node::name);
    ASSERT_NE(sky, made.nodes.end());
    const scene::Primitive& sphere = made.meshes.at(sky->mesh).primitives.at(0);
    EXPECT_GT(sphere.indices.size(), 100);
    const scene::Picture& picture = made.pictures.at(made.materials.at(sphere.material).color_picture);
    EXPECT_NEAR(value_of(decode_jpeg(picture.jpeg.bytes())).pixels[0][1], 200, 3);
}

}  // namespace
}  // namespace urtext::testing
