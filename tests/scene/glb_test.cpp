#include "scene/read_back.hpp"
#include "urtext/scene/scene.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;

scene::Scene one_triangle() {
    scene::Scene made;
    made.nodes.push_back({.name = "thing", .mesh = 0});
    made.meshes.push_back({"mesh"});
    made.meshes[0].primitives.push_back(
        {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .indices = {0, 1, 2}});
    return made;
}

TEST(Glb, IsValidWhateverNumbersAndBytesAGameHolds) {
    scene::Scene odd = one_triangle();
    odd.nodes[0].keys.pairs = {{"caf\xe9", "\"\\\n"}, {"caf\xe9", "second"}};
    odd.nodes[0].skin = 0;
    odd.nodes.push_back({.name = "\xff", .transform = {{NAN, 1, 2}, {0, 0, 0, 0}, {1, INFINITY, 1}}});
    odd.nodes.push_back({.name = "", .parent = 1, .mesh = 1});
    odd.meshes.push_back({"without triangles", {scene::Primitive()}});
    odd.skins.push_back({{1, 2}, {scene::Matrix{NAN}, scene::Matrix()}});
    odd.pictures.push_back({"dot", Image{1, 1, std::vector<Rgba>(1)}});
    odd.materials.push_back({.name = "m", .color = {2, -1, NAN, 1}, .color_picture = 0, .lightmap = 0});
    scene::Primitive& primitive = odd.meshes[0].primitives[0];
    primitive.material = 0;
    primitive.normals = {{0, 0, 0}, {NAN, 0, 0}, {0, 1e30f, 1e30f}};
    primitive.coordinates = {{NAN, 0}, {INFINITY, 0}, {0, 0}};
    primitive.influences = {{}, {{1, 3}, {1, 4}, {0, -1}}, {{0, 0.2f}, {1, NAN}}};
    odd.animations.push_back({"still"});
    odd.animations.push_back(
        {"moving", {scene::Animation::Track{1, {0, 1}, {scene::Transform(), odd.nodes[1].transform}}}});

    const ScratchFolder folder;
    const Blob file = value_of(encode_glb(odd));
    EXPECT_EQ(validator_findings({folder.write("odd.glb", file.text()),
                                  folder.write("empty.glb", value_of(scene::encode_glb({})).text())}),
              "");
    const nlohmann::json written = json_of_glb(file.text());
    EXPECT_EQ(written["nodes"][0]["extras"], nlohmann::json({{"caf\xc3\xa9", "\"\\\n"}}));
    EXPECT_EQ(written["meshes"].size(), 1);
    EXPECT_EQ(written["animations"].size(), 1);
    EXPECT_NE(validator_findings({folder.write("cut.glb", file.text().substr(0, file.size() - 4))}), "");
}

TEST(Glb, KeepsEveryJointOfAVertex) {
    scene::Scene skinned = one_triangle();
    skinned.nodes[0].skin = 0;
    skinned.nodes.push_back({.name = "root"});
    scene::Skin& skin = skinned.skins.emplace_back();
    auto& influences = skinned.meshes[0].primitives[0].influences;
    influences.resize(3);
    for (std::int32_t joint = 0; joint < 9; ++joint) {
        skinned.nodes.push_back({.name = "joint", .parent = 1});
        skin.joints.push_back(2 + joint);
        skin.inverse_binds.push_back({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
        influences[0].push_back({joint, 1});
    }
    const ScratchFolder folder;
    const Blob file = value_of(encode_glb(skinned));
    EXPECT_EQ(validator_findings({folder.write("skinned.glb", file.text())}), "");
    EXPECT_TRUE(json_of_glb(file.text())["meshes"][0]["primitives"][0]["attributes"].contains("WEIGHTS_2"));
}

TEST(Glb, TakesLongIndicesWhereShortOnesRunOut) {
    scene::Scene large = one_triangle();
    scene::Primitive& primitive = large.meshes[0].primitives[0];
    primitive.positions.resize(65536, {0, 0, 7});
    primitive.indices = {0, 1, 65535};
    const ScratchFolder folder;
    const auto file = folder.write("large.glb", value_of(encode_glb(large)).text());
    EXPECT_EQ(validator_findings({file}), "");
    EXPECT_EQ(read_back(file).bounds.maxs, (Vec3{1, 0, 7}));
}

TEST(Glb, RefusesASceneThatBreaksARule) {
    const auto refusal = [](const std::function<void(scene::Scene&)>& spoil) {
        scene::Scene spoiled = one_triangle();
        spoil(spoiled);
        return error_of(encode_glb(spoiled));
    };
    EXPECT_THAT(refusal([](scene::Scene& s) { s.nodes[0].parent = 0; }), HasSubstr("parent comes before"));
    EXPECT_THAT(refusal([](scene::Scene& s) { s.nodes[0].mesh = 1; }), HasSubstr("mesh and skin exist"));
    EXPECT_THAT(refusal([](scene::Scene& s) { s.meshes[0].primitives[0].indices[2] = 3; }),
                HasSubstr("vertices that exist"));
    EXPECT_THAT(refusal([](scene::Scene& s) { s.meshes[0].primitives[0].normals.resize(1); }),
                HasSubstr("one length"));
    EXPECT_THAT(refusal([](scene::Scene& s) { s.pictures.emplace_back(); }), HasSubstr("has pixels"));
    EXPECT_THAT(refusal([](scene::Scene& s) { s.materials.emplace_back().lightmap = 0; }),
                HasSubstr("pictures exist"));
    EXPECT_THAT(refusal([](scene::Scene& s) { s.skins.push_back({{4}, {scene::Matrix()}}); }),
                HasSubstr("joints are nodes"));
    EXPECT_THAT(
        refusal([](scene::Scene& s) { s.animations.emplace_back().tracks.push_back({0, {1, 1}, {{}, {}}}); }),
        HasSubstr("rising times"));
}

}  // namespace
}  // namespace urtext::testing
