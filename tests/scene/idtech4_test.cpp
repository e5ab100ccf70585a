// What an id Tech 4 game becomes in a scene: images, materials, lights and characters.
#include "scene/read_back.hpp"
#include "support/image_builder.hpp"
#include "support/process.hpp"
#include "urtext/formats/export.hpp"

namespace urtext::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::FloatNear;
using ::testing::HasSubstr;

constexpr float inch = 0.0254f;

/// The case of a room with a floor, a light and a character, which a test changes.
class IdTech4Room : public ::testing::Test {
protected:
    IdTech4Room() {
        std::filesystem::copy(own_data("cases/idtech4/blender/base"), folder.path(),
                              std::filesystem::copy_options::recursive);
        folder.write("a.tga", plain_tga({200, 40, 10, 100}));
        folder.write("b.tga", plain_tga({100, 20, 30, 255}));
    }

    void add(std::string_view file, const std::string& text) const {
        folder.write(file, read_text(folder / file) + text);
    }

    Game game() const { return value_of(Game::mount(std::array{folder.path()})); }

    void convert(const std::string& target = "room", const SceneOptions& options = {}) {
        made = value_of(scene_of(value_of(game().open(target)), options));
    }

    scene::Material floor_of(const std::string& body) {
        folder.write("materials/own.mtr", "textures/own/floor { " + body + " }");
        convert();
        return made.materials.at(0);
    }

    Rgba pixel_of(std::int32_t picture) const { return made.pictures.at(picture).image.pixels[0]; }

    const scene::Node& node(const std::string& name) const {
        return made.nodes.at(std::ranges::find(made.nodes, name, &scene::Node::name) - made.nodes.begin());
    }

    /// Of the first mesh at or under the node.
    std::int32_t mesh_of(const scene::Node& holder) const {
        for (const scene::Node& one : made.nodes) {
            for (const scene::Node* above = &one; one.mesh != scene::none;
                 above = &made.nodes[above->parent]) {
                if (above == &holder) return one.mesh;
                if (above->parent == scene::none) break;
            }
        }
        return scene::none;
    }

    ScratchFolder folder;
    scene::Scene made;
};

TEST_F(IdTech4Room, HasALightANormalMapASkinAndAnAnimation) {
    const std::filesystem::path file = folder / "out/f.glb";
    ASSERT_EQ(run_urtext({"export", "--game", folder.path(), "room", "--animated", "-o", file}).status, 0);
    EXPECT_EQ(validator_findings({file}), "");
    nlohmann::json document = json_of_glb(read_text(file));
    EXPECT_EQ(document["extensions"]["KHR_lights_punctual"]["lights"].size(), 1);
    EXPECT_TRUE(document["materials"][0].contains("normalTexture"));
    EXPECT_EQ(document["skins"].size(), 1);
    ASSERT_EQ(document["animations"].size(), 1);
    EXPECT_EQ(document["animations"][0]["name"], "idle");
}

TEST_F(IdTech4Room, TheCasesImagesAreEvaluatedAndUnpacked) {
    const Game inverted = value_of(Game::mount(std::array{own_data("cases/idtech4/image-program/base")}));
    made = value_of(scene_of(value_of(inverted.open("room"))));
    EXPECT_EQ(pixel_of(0), (Rgba{55, 215, 215, 255}));

    ASSERT_EQ(run_urtext({"export", own_data("cases/idtech4/rxgb.dds"), "-o", folder / "f.png"}).status, 0);
    EXPECT_EQ(value_of(decode_png(as_bytes(read_text(folder / "f.png")))).pixels[0],
              (Rgba{128, 130, 255, 255}));
}

TEST_F(IdTech4Room, ImageProgramsFollowTheEngine) {
    for (const auto& [program, color] : {std::pair("add(a, b)", Rgba{255, 60, 40, 255}),
                                         {"scale(a, 0.5, 2, 0, 1)", {100, 80, 0, 100}},
                                         {"invertAlpha(a)", {200, 40, 10, 155}},
                                         {"invertColor(scale(b, 2, 1, 1, 1))", {55, 235, 225, 255}},
                                         {"makeIntensity(b)", {100, 100, 100, 100}},
                                         {"makeAlpha(b)", {255, 255, 255, 50}}}) {
        const scene::Material floor =
            floor_of(std::string("{ blend diffusemap alphaTest 0.25 map ") + program + " }");
        EXPECT_EQ(pixel_of(floor.color_picture), color) << program;
        EXPECT_EQ(floor.alpha, scene::AlphaMode::mask);
        EXPECT_NEAR(floor.alpha_cutoff, 0.25f, 0.01f);
    }
}

TEST_F(IdTech4Room, AMaterialHasItsNormalSpecularAndGlowMaps) {
    folder.write("n.tga", plain_tga({128, 218, 218, 255}));
    const scene::Material floor = floor_of("bumpmap n diffusemap a specularmap b { blend add map b }");
    // The engine's green points down the image, and glTF's up.
    EXPECT_NEAR(pixel_of(floor.normal_picture)[1], 37, 1);
    EXPECT_NEAR(pixel_of(floor.normal_picture)[2], 218, 1);
    EXPECT_EQ(pixel_of(floor.specular_picture)[0], 100);
    EXPECT_EQ(pixel_of(floor.emission_picture)[0], 100);
    EXPECT_NEAR(pixel_of(floor_of("bumpmap heightmap(b, 4) diffusemap a").normal_picture)[2], 255, 1);
}

TEST_F(IdTech4Room, APrecompressedCopyComesFirst) {
    const std::string green_block("\xe0\x07\0\0\0\0\0\0", 8);
    folder.write("dds/a.dds", dds_with_code("DXT1", 4, 4, green_block));
    EXPECT_EQ(pixel_of(floor_of("diffusemap a").color_picture), (Rgba{0, 255, 0, 255}));
}

TEST_F(IdTech4Room, AMissingTableCostsNoImage) {
    EXPECT_EQ(pixel_of(floor_of("diffusemap a { blend add map b rgb flicker[time] }").color_picture)[0], 200);
    EXPECT_THAT(text_of(made.warnings), HasSubstr("flicker"));
}

TEST_F(IdTech4Room, ACubeMapIsASky) {
    for (const char* face : {"px", "nx", "py", "ny", "pz", "nz"})
        folder.write(std::string("sky_") + face + ".tga", plain_tga({20, 90, 200, 255}));
    const scene::Material floor = floor_of("{ cubeMap sky texgen skybox }");
    EXPECT_EQ(floor.shading, scene::Shading::sky);
    const Image panorama = value_of(decode_jpeg(made.pictures.at(floor.color_picture).jpeg.bytes()));
    EXPECT_NEAR(panorama.pixels[0][2], 200, 3);
}

TEST_F(IdTech4Room, LightsAndTheCameraStandWhereTheirEntitiesDo) {
    add("maps/room.map", R"({ "classname" "info_player_start" "origin" "10 0 0" }
        { "classname" "light" "name" "spot" "origin" "0 0 50" "noshadows" "1"
          "light_target" "0 0 -60" "light_right" "20 0 0" "light_up" "0 20 0" })");
    convert();
    std::vector<scene::Light> lights;
    for (const scene::Node& one : made.nodes) {
        if (one.light) lights.push_back(*one.light);
    }
    ASSERT_EQ(lights.size(), 2);
    EXPECT_THAT(lights[0].color, ElementsAre(1, FloatNear(0.22f, 0.01f), 0));
    EXPECT_GT(lights[0].intensity, 0);
    EXPECT_TRUE(lights[0].casts_shadows);
    EXPECT_EQ(lights[1].kind, scene::Light::Kind::spot);
    EXPECT_FALSE(lights[1].casts_shadows);
    EXPECT_FLOAT_EQ(node("lamp").transform.translation[1], 64 * inch);
    const auto camera =
        std::ranges::find_if(made.nodes, [](const scene::Node& one) { return one.camera.has_value(); });
    ASSERT_NE(camera, made.nodes.end());
    EXPECT_FLOAT_EQ(camera->transform.translation[0], 10 * inch);
}

TEST_F(IdTech4Room, CharactersArePosedStoredOnceAndComeThoughHidden) {
    folder.write("models/idle.md5anim",
                 replaced(read_text(folder / "models/idle.md5anim"), "{ 8 }", "{ 20 }"));
    add("maps/room.map", R"({ "classname" "walker" "name" "lurker" "origin" "50 0 0" "hide" "1" })");
    convert();
    EXPECT_TRUE(made.skins.empty());
    EXPECT_EQ(made.nodes.at(node("lurker").parent).name, "hidden");
    EXPECT_EQ(mesh_of(node("lurker")), mesh_of(node("w")));
    EXPECT_FLOAT_EQ(made.meshes.at(mesh_of(node("w"))).primitives[0].positions[0][1], 20 * inch);
}

TEST_F(IdTech4Room, ADefinitionIsATargetWithItsSkinAndItsCommands) {
    add("def/own.def", R"(model strider { mesh models/walker.md5mesh
        anim stride models/idle.md5anim { frame 2 sound_body snd_step } }
        entityDef monster { "model" "strider" "skin" "pale" })");
    folder.write("skins/a.skin", "skin pale { textures/own/floor b }");
    convert("monster");
    EXPECT_EQ(made.materials.at(0).name, "b");
    ASSERT_EQ(made.animations.size(), 1);
    EXPECT_EQ(made.animations[0].name, "stride");
    ASSERT_EQ(made.animations[0].commands.size(), 1);
    EXPECT_EQ(made.animations[0].commands[0].text, "sound_body snd_step");
    EXPECT_FLOAT_EQ(made.animations[0].commands[0].seconds, 1 / 24.0f);
    convert("strider");
    EXPECT_EQ(made.materials.at(0).name, "textures/own/floor");
}

TEST_F(IdTech4Room, AGltfNamesItsLooseFilesAndReplacesNoneUnasked) {
    const ScratchFolder out;
    const std::vector<std::string> arguments{"export", "--game", folder.path(),
                                             "room",   "-o",     out / "a #1%.gltf"};
    ASSERT_EQ(run_urtext(arguments).status, 0);
    EXPECT_EQ(nlohmann::json::parse(read_text(out / "a #1%.gltf"))["buffers"][0]["uri"], "a%20%231%25.bin");
    ASSERT_EQ(run_urtext({"export", "--game", folder.path(), "room", "-o", out / "b", "--gltf"}).status, 0);
    EXPECT_EQ(read_back(out / "b/maps/room.gltf").triangles, 2);

    out.write("a #1%.bin", "mine");
    EXPECT_EQ(run_urtext(arguments).status, 3);
    EXPECT_EQ(read_text(out / "a #1%.bin"), "mine");
}

}  // namespace
}  // namespace urtext::testing
