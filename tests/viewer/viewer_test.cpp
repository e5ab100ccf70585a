#include <set>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/bsp_builder.hpp"
#include "support/folders.hpp"
#include "support/idtech4_samples.hpp"
#include "support/process.hpp"
#include "support/quake3_models.hpp"
#include "support/results.hpp"
#include "support/sample_games.hpp"
#include "support/table.hpp"
#include "urtext/image/image.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;

class Viewer : public ::testing::Test {
protected:
    /// Gives what each P printed.
    std::vector<nlohmann::json> view(const std::string& keys, const std::vector<std::string>& arguments) {
        std::vector<std::string> command{"env",
                                         "SDL_VIDEODRIVER=offscreen",
                                         command_path(),
                                         "view",
                                         "--json",
                                         "--size",
                                         "64x48",
                                         "--cache",
                                         folder / "cache",
                                         "-o",
                                         folder / "shot.png",
                                         "--keys",
                                         keys};
        command.insert(command.end(), arguments.begin(), arguments.end());
        outcome = run_program(command);
        std::vector<nlohmann::json> printed;
        for (const std::string& line : split(outcome.out, '\n'))
            printed.push_back(nlohmann::json::parse(line));
        return printed;
    }

    std::size_t colors_in_screenshot() const {
        const Image image = value_of(decode_png(as_bytes(read_text(folder / "shot.png"))));
        return std::set(image.pixels.begin(), image.pixels.end()).size();
    }

    ScratchFolder folder;
    Outcome outcome;
};

TEST_F(Viewer, WalksUpAStepIntoAWallAndStopsThereButFliesThrough) {
    BspBuilder map;
    map.add_box({{-512, -512, -64}, {512, 512, 0}});
    map.add_box({{100, -512, 0}, {512, 512, 16}});
    map.add_box({{200, -512, 0}, {232, 512, 200}});
    map.bsp.models[0].brushes = {0, 3};
    map.bsp.entity_text += R"({ "classname" "info_player_deathmatch" "origin" "0 0 60" })";
    const auto printed =
        view(":40,P,W:60,P,Space,:20,P,:30,F,W:30,P", {folder.write("maps/a.bsp", map.file())});
    ASSERT_EQ(printed.size(), 4) << outcome.err;
    // The box reaches 24 down and 15 ahead, the eye is 26 up, and a trace stops 1/8 short.
    EXPECT_EQ(printed[0]["eye"], nlohmann::json({0, 0, 50.125}));
    EXPECT_EQ(printed[1]["eye"], nlohmann::json({184.875, 0, 66.125}));
    EXPECT_NEAR(printed[2]["eye"][2], 66.125 + 270.0 * 270 / 1600, 4);
    EXPECT_NEAR(printed[3]["eye"][0], 184.875 + 160, 0.01);
    EXPECT_EQ(printed[3]["travel"], "fly");
}

TEST_F(Viewer, FollowsADemosPlayerPausesLeapsAndFlies) {
    for (const auto& [name, content] : armory_game()) folder.write("g/" + name, content);
    folder.write("g/a.dm_68", demo_file(sample_gamestate(), sample_frames(200)));
    const auto printed = view(":29,P,Space,:10,P,X,P,F,W:30,P", {"--game", folder / "g", "a.dm_68"});
    ASSERT_EQ(printed.size(), 4) << outcome.err;
    // The player walks 200 a second.
    EXPECT_NEAR(printed[0]["eye"][0], 100, 0.01);
    EXPECT_NEAR(printed[1]["eye"][0], 103.33, 0.03);
    EXPECT_NEAR(printed[2]["eye"][0], 1103.33, 0.03);
    EXPECT_EQ(printed[2]["travel"], "follow");
    EXPECT_NEAR(printed[3]["eye"][0], 1103.33 + 160, 0.02);
    EXPECT_EQ(printed[3]["time"], printed[2]["time"]);
}

TEST_F(Viewer, WalksInAnIdTech4LevelThatHasNoCmAndIsStoppedByItsEntities) {
    for (const auto& [name, content] : hall_game()) folder.write("base/" + name, content);
    const auto printed = view(":40,P,A:60,P,D:60,W:60,P", {"--game", folder / "base", "hall"});
    ASSERT_EQ(printed.size(), 3) << outcome.err;
    // The box reaches 16 to each side, the eye is 68 up, and a trace stops 1/4 short.
    EXPECT_NEAR(printed[0]["eye"][2], 68.25, 0.001);
    EXPECT_NEAR(printed[1]["eye"][1], 200 - 32 - 16.25, 0.001);
    EXPECT_NEAR(printed[2]["eye"][0], 200 - 16.25, 0.001);
    EXPECT_NEAR(printed[2]["eye"][2], 16 + 68.25, 0.001);
}

TEST_F(Viewer, ShowsARealMapAndItsCollisionAndLoadsThroughTheCache) {
    const auto printed = view("W:110,P,W:5,P,Left:120,F12", {"--game", baseoa(), "oa_dm1"});
    ASSERT_EQ(printed.size(), 2) << outcome.err;
    EXPECT_LT(printed[0]["eye"][0], 0);
    EXPECT_EQ(printed[0]["eye"], printed[1]["eye"]);
    const std::size_t colors = colors_in_screenshot();
    EXPECT_GT(colors, 300);
    EXPECT_FALSE(std::filesystem::is_empty(folder / "cache"));
    view("C,F12", {"--game", baseoa(), "oa_dm1"});
    EXPECT_THAT(colors_in_screenshot(), ::testing::AllOf(::testing::Gt(10), ::testing::Lt(colors)));
}

TEST_F(Viewer, OrbitsAModelAndPlaysItsAnimation) {
    folder.write("wave.md5anim", samples::md5anim);
    const auto printed = view("P,Left:60,Tab,C,P,F12", {folder.write("arm.md5mesh", samples::md5mesh),
                                                        "--eye", "0,-9,9", "--at", "0,0,0"});
    ASSERT_EQ(printed.size(), 2) << outcome.err;
    EXPECT_EQ(printed[0]["animation"], "wave");
    EXPECT_EQ(printed[1]["animation"], "");
    EXPECT_NEAR(printed[1]["eye"][0], 9, 0.01);
    EXPECT_GT(colors_in_screenshot(), 1);
    EXPECT_THAT(outcome.err, HasSubstr("has no .cm"));
    EXPECT_EQ(outcome.status, 0);
}

TEST_F(Viewer, SaysWhatIsWrong) {
    const std::string model = folder.write("arm.md5mesh", samples::md5mesh);
    view("Nonsense", {model});
    EXPECT_EQ(outcome.status, 2);
    view("P", {folder.write("bad.bsp", "IBSP")});
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(run_program({"env", "SDL_VIDEODRIVER=offscreen", command_path(), "view", model}).err,
                HasSubstr("use urtext render"));
    std::filesystem::copy(command_path(), folder / "urtext");
    EXPECT_THAT(run_program({folder / "urtext", "view", model}).err,
                HasSubstr("the viewer cannot be started"));
}

}  // namespace
}  // namespace urtext::testing
