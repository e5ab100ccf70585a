#include "core/vector_math.hpp"
#include "scene/read_back.hpp"
#include "support/bsp_builder.hpp"
#include "support/idtech4_samples.hpp"
#include "support/process.hpp"
#include "support/sample_games.hpp"
#include "support/table.hpp"
#include "support/tga_builder.hpp"

namespace urtext::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

class Exporting : public ::testing::Test {
protected:
    /// All that a test has exported is validated at its end.
    fs::path exported(std::vector<std::string> arguments) {
        files_.push_back(folder / (std::to_string(files_.size()) + ".glb"));
        arguments.insert(arguments.begin(), {"export", "-o", files_.back()});
        const Outcome outcome = run_urtext(arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return files_.back();
    }

    void TearDown() override {
        if (!files_.empty()) {
            EXPECT_EQ(validator_findings(files_), "");
        }
    }

    ScratchFolder folder;

private:
    std::vector<fs::path> files_;
};

Bounds bounds_in(const std::string& cell) {
    const std::vector<std::string> words = split(cell, ' ');
    const auto at = [&](std::size_t i) { return std::stof(words.at(i)); };
    return {{at(0), at(1), at(2)}, {at(3), at(4), at(5)}};
}

nlohmann::json item_named(const fs::path& file, const char* list, const std::string& name) {
    for (const nlohmann::json document = json_of_glb(read_text(file));
         const nlohmann::json& item : document[list]) {
        if (item["name"] == name) return item;
    }
    return {};
}

TEST_F(Exporting, AQuake3MapHasItsSurfacesEntitiesAndMaterials) {
    BspBuilder map = sample_map();
    for (const char* material : {"fence", "glass", "flame", "heaven", "mist", "door"})
        map.add_triangle(material);
    for (quake3::Bsp::Surface& surface : map.bsp.surfaces) surface.vectors[2] = {0, 0, 1};
    map.bsp.lightmaps.resize(2);
    map.bsp.models[0].surfaces = {0, 7};
    map.bsp.models[0].brushes = {0, 1};
    map.bsp.models.push_back({.surfaces = {7, 1}});
    map.bsp.entity_text += R"({ "classname" "func_door" "model" "*1" "origin" "100 200 300" "angle" "90" })";
    folder.write("game/maps/a.bsp", map.file());
    folder.write("game/wall.tga", plain_tga({1, 2, 3, 4}));
    folder.write("game/scripts/a.shader",
                 "fence {\ncull none\n{\nmap wall\nalphaFunc GE128\n}\n}\nglass {\n{\nmap wall\nblendFunc "
                 "blend\n}\n}\n"
                 "flame {\n{\nmap wall\nblendFunc add\n}\n}\nheaven {\nskyparms - 512 -\n{\nmap wall\n}\n}\n"
                 "mist {\nsurfaceparm fog\n}\n");
    const fs::path file = exported({"--game", folder / "game", "a", "--no-bake"});

    // The patch is halved twice across, and is straight along. The fog has no surface.
    const ReadBack read = read_back(file);
    EXPECT_EQ(read.triangles, 8 * 2 + 6);
    EXPECT_EQ(read.against_their_normals, 0);
    expect_bounds_in_inches(read.bounds, {{0, 0, 0}, {164, 264, 300}});
    EXPECT_EQ(item_named(file, "nodes", "func_door.1")["extras"]["angle"], "90");
    EXPECT_TRUE(item_named(file, "nodes", "sky").contains("mesh"));
    EXPECT_EQ(item_named(file, "materials", "wall")["occlusionTexture"]["texCoord"], 1);
    EXPECT_FALSE(item_named(file, "materials", "wall").contains("alphaMode"));
    EXPECT_EQ(item_named(file, "materials", "fence")["alphaMode"], "MASK");
    EXPECT_EQ(item_named(file, "materials", "fence")["doubleSided"], true);
    EXPECT_EQ(item_named(file, "materials", "glass")["alphaMode"], "BLEND");
    EXPECT_EQ(item_named(file, "materials", "flame")["extras"]["mixing"], "added");

    const fs::path solid = exported({folder / "game/maps/a.bsp", "--collision"});
    const quake3::CollisionMap collision = value_of(quake3::CollisionMap::load(as_bytes(map.file())));
    EXPECT_EQ(read_back(solid).triangles, 12 + 2 * collision.patch_counts().facets);
    EXPECT_EQ(read_back(solid).against_their_normals, 0);
    expect_bounds_in_inches(read_back(solid).bounds, {{-512, -512, -64}, {512, 512, 150}});
}

TEST_F(Exporting, ARealMapKeepsItsBoundsItsFacingAndItsJpegs) {
    const Game game = value_of(Game::mount(std::array{baseoa()}));
    const quake3::Bsp bsp = value_of(quake3::parse_bsp(value_of(game.open("oa_dm1")).content.bytes()));
    const fs::path file = exported({"--game", baseoa(), "oa_dm1"});
    const ReadBack read = read_back(file);
    EXPECT_LT(read.against_their_normals, read.triangles / 50);
    EXPECT_THAT(json_of_glb(read_text(file))["images"].dump(), HasSubstr("image/jpeg"));
    expect_bounds_in_inches(read_back(exported({"--game", baseoa(), "oa_dm1", "--collision"})).bounds,
                            bsp.models[0].bounds, 0.1f);
    EXPECT_EQ(read_text(file), read_text(exported({"--game", baseoa(), "oa_dm1", "--jobs", "1"})));
}

TEST_F(Exporting, AnIdTech4LevelPlacesItsModelsWithTheirSkins) {
    SampleGame game("idtech4", true);
    game.files["maps/one.map"] +=
        R"({ "classname" "light" "name" "turned" "model" "limb" "skin" "bare" "origin" "100 0 50" "angle" "90" })";
    game.files["skins/all.skin"] = "skin bare { models/arm textures/floor }";
    game.store();
    const fs::path file = exported({"--game", game.folder, "one"});
    EXPECT_EQ(read_back(file).triangles, 1 + 4 + 1);
    expect_bounds_in_inches(read_back(file).bounds, {{0, 0, -0.25f}, {100, 4, 50}});
    EXPECT_EQ(item_named(file, "nodes", "turned")["extras"]["skin"], "bare");
    EXPECT_TRUE(item_named(file, "materials", "models/arm").is_null());
    EXPECT_TRUE(item_named(file, "images", "textures/stone.tga").is_object());
    EXPECT_EQ(read_back(exported({"--game", game.folder, "packed"})).triangles, 2);

    const ReadBack solid = read_back(exported({"--game", game.folder, "one", "--collision"}));
    EXPECT_EQ(solid.triangles, 1 + 4);  // The world's, and the crate's, which is built.
    EXPECT_EQ(solid.against_their_normals, 0);
    for (const auto& [model, triangles] : {std::pair("models/crate.ase", 4), {"models/arm.md5r", 1}})
        EXPECT_EQ(read_back(exported({"--game", game.folder, model})).triangles, triangles);
    EXPECT_EQ(read_back(exported({folder.write("a.lwo", samples::lwo())})).triangles, 2);
}

TEST_F(Exporting, AnMd5MeshMovesAsItsAnimationSays) {
    const fs::path mesh = folder.write("models/arm.md5mesh", samples::md5mesh);
    folder.write("models/wave.md5anim", samples::md5anim);
    folder.write("models/another.md5anim", replaced(samples::md5anim, "\"arm\"", "\"leg\""));
    const fs::path file = exported({mesh});
    EXPECT_EQ(json_of_glb(read_text(file))["animations"].size(), 1);
    expect_bounds_in_inches(read_back(file).bounds, {{0, 0, 0}, {3, 2, 0}});
    // The root has moved by 4, and the arm's (1, 0) and (0, 2) have become (0, 1) and (-2, 0).
    expect_bounds_in_inches(read_back(file, 2).bounds, {{4, 0, 0}, {6, 1, 0}});
    const Outcome wrong = run_urtext(
        {"export", mesh, "--animation", folder / "models/another.md5anim", "-o", folder / "a.glb"});
    EXPECT_NE(wrong.status, 0);
    EXPECT_THAT(wrong.err, HasSubstr("\"leg\""));
}

TEST_F(Exporting, AnMd5rModelMovesAsItsAnimationSays) {
    folder.write("models/wave.md5anim", samples::md5anim);
    const fs::path file = exported({folder.write("models/arm.md5r", samples::md5r)});
    expect_bounds_in_inches(read_back(file).bounds, {{0, 0, 0}, {1, 2, 0}});
    // The root has moved by 4. The arm takes the origin to (6, -2), and has half of that vertex.
    expect_bounds_in_inches(read_back(file, 2).bounds, {{4, -1, 0}, {5, 2, 0}});
}

TEST_F(Exporting, AnXnaModelKeepsItsBonesAndItsTexture) {
    const SampleGame game("xna", false);
    const fs::path file = exported({"--game", game.folder, "Models/Thing"});
    EXPECT_EQ(read_back(file).triangles, 1);
    EXPECT_EQ(json_of_glb(read_text(file))["nodes"].size(), 3);
    EXPECT_TRUE(item_named(file, "images", "Skin").is_object());
}

TEST_F(Exporting, TheCorpussFilesHaveTheEnginesTrianglesAndBounds) {
    if (!corpus()) GTEST_SKIP();
    std::size_t checked = 0;
    for (const auto& [table, count, bounds] : {std::tuple("static", "indices", "bounds"),
                                               {"md5mesh", "triangles", "bind_pose_bounds"},
                                               {"proc", "indices", "bounds"}}) {
        for (const TableRow& row :
             read_table(*corpus() / "idtech4/expected" / (std::string(table) + ".tsv"))) {
            const fs::path source = *corpus() / "idtech4" / row.at("file");
            if (!fs::exists(source) || row.at(bounds) == "-") continue;
            SCOPED_TRACE(source);
            // On its own, so that no material hides a surface and no entity moves one.
            const ReadBack read = read_back(exported(
                {folder.write((source.extension() == ".gz" ? source.stem() : source.filename()).string(),
                              read_text(source))}));
            EXPECT_EQ(read.triangles, std::stoul(row.at(count)) / (count[0] == 'i' ? 3 : 1));
            expect_bounds_in_inches(read.bounds, bounds_in(row.at(bounds)), 0.05f);
            ++checked;
        }
    }
    EXPECT_GT(checked, 35);
    EXPECT_LT(read_back(exported({*corpus() / "idtech4/darkradiant/maps/altar.map"})).against_their_normals,
              20);
}

TEST_F(Exporting, TheCorpussSkinnedModelStandsUprightAndWalks) {
    if (!corpus()) GTEST_SKIP();
    const fs::path file = exported({*corpus() / "xna/reach/dude.xnb"});
    const nlohmann::json document = json_of_glb(read_text(file));
    EXPECT_EQ(document["skins"][0]["joints"].size(), 58);
    EXPECT_EQ(document["animations"][0]["name"], "Take 001");
    EXPECT_TRUE(item_named(file, "nodes", "Head").is_object());
    const ReadBack resting = read_back(file);
    EXPECT_EQ(resting.triangles, 22507);
    EXPECT_LT(resting.against_their_normals, resting.triangles / 50);
    const Vec3 at_rest = resting.bounds.maxs - resting.bounds.mins;
    const Vec3 walking = read_back(file, 0).bounds.maxs - read_back(file, 0).bounds.mins;
    EXPECT_NEAR(walking[1], at_rest[1], at_rest[1] / 20);
    EXPECT_GT(walking[2], 2 * at_rest[2]);
    for (const char* model : {"racing/Models/Car.xnb", "reach/tank.xnb"})
        exported({*corpus() / "xna" / model});
}

TEST_F(Exporting, XnaModelsHaveTheirEffectsTexturesAndAethersAnimations) {
    if (!corpus()) GTEST_SKIP();
    for (const char* model : {"dude.xnb", "dude_GPU.xnb"}) {
        const fs::path file = exported({*corpus() / "xna/lzx/aether" / model});
        EXPECT_EQ(json_of_glb(read_text(file))["animations"][0]["name"], "Take 001");
        const ReadBack walking = read_back(file, 0);
        EXPECT_EQ(walking.triangles, 22507);
        EXPECT_NE(walking.bounds.maxs, read_back(file).bounds.maxs);
    }
    const Rgba flat{128, 128, 255, 255};
    for (const char* name : {"game/textures/RacerCar_0.png", "game/textures/RacerCarNormal_0.png"})
        folder.write(name, value_of(encode_png(Image{1, 1, std::vector{flat}})).text());
    const fs::path car =
        folder.write("game/Models/Car.xnb", read_text(*corpus() / "xna/racing/Models/Car.xnb"));
    const nlohmann::json paint = item_named(exported({car}), "materials", "textures/RacerCar_0");
    EXPECT_NE(paint.at("normalTexture"), paint.at("pbrMetallicRoughness").at("baseColorTexture"));
    EXPECT_EQ(run_urtext({"export", car, "-o", folder / "car.gltf"}).status, 0);
    EXPECT_THAT(read_text(folder / "car.gltf"), HasSubstr("car.racercarnormal_0.png"));
}

TEST_F(Exporting, ABatchFinishesPastABadFileAndCountsALevelOnce) {
    SampleGame game("idtech4", false);
    game.files["models/broken.ase"] = replaced(samples::ase, "B: 1", "B: 99");
    game.store();
    const Outcome outcome = run_urtext({"export", game.folder, "-o", folder.path()});
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err, ::testing::AllOf(HasSubstr("1 of 11 failed"), HasSubstr("broken.ase")));
    for (const char* name : {"maps/one.glb", "maps/packed.glb", "models/crate.glb", "models/arm.md5mesh.glb"})
        EXPECT_GT(read_back(folder / name).triangles, 0) << name;
}

}  // namespace
}  // namespace urtext::testing
