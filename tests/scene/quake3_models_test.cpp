#include <fmt/format.h>

#include "scene/read_back.hpp"
#include "support/desk.hpp"
#include "support/quake3_models.hpp"
#include "urtext/formats/export.hpp"

namespace urtext::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class ExportingModels : public ::testing::Test, protected Desk {
protected:
    ExportingModels() { write_all("g", armory_game()); }

    /// It must pass the validator.
    nlohmann::json exported(const std::string& arguments) {
        outcome = run("urtext export --game g -o a.glb " + arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_EQ(validator_findings({path() / "a.glb"}), "");
        return json_of_glb(read("a.glb"));
    }

    scene::Scene scene_named(const std::string& name) const {
        return value_of(scene_of(value_of(value_of(Game::mount(std::array{path() / "g"})).open(name))));
    }

    static std::vector<std::string> names_in(const nlohmann::json& list) {
        std::vector<std::string> names;
        for (const nlohmann::json& item : list) names.push_back(item["name"]);
        return names;
    }

    Outcome outcome;
};

TEST_F(ExportingModels, FramesAreMorphTargetsAndTagsAreNodes) {
    const nlohmann::json file = exported("models/players/doll/lower.md3");
    EXPECT_THAT(names_in(file["nodes"]), ElementsAre("lower", "tag_torso"));
    EXPECT_EQ(file["meshes"][0]["extras"]["targetNames"],
              nlohmann::json({"frame_0", "frame_1", "frame_2", "frame_3"}));
    const std::size_t last = file["meshes"][0]["primitives"][0]["targets"][3]["POSITION"];
    EXPECT_NEAR(file["accessors"][last]["max"][1], 3 * 0.0254, 1e-6);
    EXPECT_THAT(names_in(file["animations"]), ElementsAre("frames"));
    EXPECT_THAT(names_in(file["materials"]), ElementsAre("models/green.tga"));
    EXPECT_EQ(read_back(path() / "a.glb").against_their_normals, 0U);
}

TEST_F(ExportingModels, APlayerStandsAssembledWithItsAnimationsByName) {
    const nlohmann::json file = exported("doll/blue");
    EXPECT_THAT(names_in(file["nodes"]),
                ElementsAre("lower", "tag_torso", "upper", "tag_head", "tag_weapon", "head"));
    EXPECT_THAT(names_in(file["materials"]), ElementsAre("models/blue.tga"));
    // Legs and torso stand on their frame 1, and so each tag is 11 high.
    expect_bounds_in_inches(read_back(path() / "a.glb").bounds, {{-8, -8, 1}, {8, 8, 22}});

    const scene::Scene player = scene_named("doll");
    ASSERT_EQ(player.animations.size(), 31U);
    const scene::Animation& running = player.animations[15];
    EXPECT_EQ(running.name, "LEGS_RUN");
    ASSERT_EQ(running.tracks.size(), 2U);
    EXPECT_THAT(running.tracks[1].seconds, ElementsAre(0, 0.1f, 0.2f));
    EXPECT_THAT(running.tracks[1].weights, ElementsAre(0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0));
    EXPECT_NEAR(running.tracks[0].poses[1].translation[1], 13 * 0.0254, 1e-6);
    EXPECT_EQ(player.animations[0].tracks.size(), 5U);
}

TEST_F(ExportingModels, APlayerThatLacksAPartOrAsksForEndlessFramesIsRefused) {
    write("g/models/players/doll/animation.cfg", "0 2000000000 0 10\n" + sample_animations().substr(6));
    EXPECT_THAT(run("urtext export --game g doll -o a.glb").err,
                HasSubstr("frames of its animations: more than"));
    remove(path() / "g/models/players/doll/head.md3");
    EXPECT_THAT(run("urtext export --game g doll -o a.glb").err, HasSubstr("models/players/doll/head.md3"));
    EXPECT_FALSE(has("a.glb"));
}

TEST_F(ExportingModels, ItemsAndSecondModelsStandUnderTheirEntities) {
    const nlohmann::json file = exported("armory");
    EXPECT_EQ(outcome.err, "");
    std::vector<std::string> children;
    for (const nlohmann::json& node : file["nodes"]) {
        for (const std::size_t child : node.value("children", nlohmann::json::array()))
            children.push_back(file["nodes"][child]["name"]);
    }
    EXPECT_THAT(children,
                ElementsAre("gun.1", "gun_barrel.1", "cross.2", "ball.2", "cross.3", "ball.3", "statue.4"));
    EXPECT_THAT(names_in(file["meshes"]), ElementsAre("gun", "gun_barrel", "cross", "ball", "statue"));
    // The gun has fallen to 15.125, bobs by 4 + 4 cos(5.01), is raised by 8, and is half as large again.
    const float gun = 27.125f + 4 * std::cos(5.01f);
    const auto is_at = [](float x, float z) {
        return ::testing::Pointwise(::testing::FloatNear(1e-3f),
                                    Vec3{x * 0.0254f, z * 0.0254f, -12 * 0.0254f});
    };
    EXPECT_THAT(read_back(path() / "a.glb").corners,
                ::testing::IsSupersetOf({is_at(88, gun), is_at(142, gun)}));
}

TEST_F(ExportingModels, WithoutAListOfItemsALevelSaysHowToGetOne) {
    rename(path() / "g/vm/qagame.qvm", path() / "m.qvm");
    write("g/maps/stock.bsp", map_with({}, "", "{ classname item_health }"));
    exported("stock");
    EXPECT_THAT(outcome.err, HasSubstr("name one with --module"));
    EXPECT_THAT(names_in(exported("armory")["meshes"]), ElementsAre("statue"));
    EXPECT_EQ(exported("armory --module m.qvm")["meshes"].size(), 5U);
    EXPECT_THAT(run("urtext export --game g armory --module g/models/gun.md3 -o b.glb").err,
                HasSubstr("g/models/gun.md3"));
}

TEST(OpenArenasModelsAndPlayers, PassTheValidator) {
    const Game game = value_of(Game::mount(std::array{baseoa()}));
    Listing files = game.files().list("*.md3");
    std::ranges::copy(game.files().list("models/players/*/lower_default.skin"), std::back_inserter(files));
    EXPECT_GT(files.size(), 200U);
    const ScratchFolder folder;
    std::vector<std::filesystem::path> exported;
    for (const FoundFile& file : files)
        exported.push_back(
            folder.write(fmt::format("{}.glb", exported.size()),
                         value_of(export_target(value_of(game.open(file)))).files.at(0).content.text()));
    EXPECT_EQ(validator_findings(exported), "");
}

}  // namespace
}  // namespace urtext::testing
