#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/binary.hpp"
#include "support/desk.hpp"
#include "support/quake3_models.hpp"
#include "support/results.hpp"
#include "support/table.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Not;

class Quake3Models : public ::testing::Test, protected Desk {
protected:
    Quake3Models() {
        copy(own_data("cases/q3-models"), path() / "cases", std::filesystem::copy_options::recursive);
        write_all("g", armory_game());
    }

    Outcome in_cases(const std::string& script) const { return run("cd cases && " + script); }
    std::vector<std::string> needs(const std::string& name) const {
        return split(run("urtext check --game g --needs " + name).out, '\n');
    }
};

TEST_F(Quake3Models, AModelAndASkinAreSummarised) {
    EXPECT_THAT(in_cases("urtext info --json triangle.md3").out,
                ::testing::AllOf(HasSubstr(R"("surfaces":1,"vertices":3,"triangles":1)"),
                                 HasSubstr(R"("materials":["models/t/skin.tga"])")));
    const Outcome skin = in_cases("urtext info --json player.skin");
    EXPECT_THAT(
        skin.out,
        HasSubstr(
            R"("format":"quake3-skin","bytes":33,"pairs":[{"surface":"body","material":"models/t/skin.tga"}])"));
    EXPECT_EQ(skin.err, "");
    EXPECT_THAT(run("urtext info --json g/models/statue.md3").out, HasSubstr(R"("levels_of_detail":2)"));
    EXPECT_THAT(run("urtext info --json g/models/players/doll/animation.cfg").out,
                HasSubstr(R"({"name":"LEGS_RUN","first":2,"count":2,"looping":2,"frame_time":100})"));
    EXPECT_THAT(run("urtext report g/models/players/doll/lower.md3").out,
                ::testing::AllOf(HasSubstr(R"(TAG name="tag_torso" origin=0,0,13 axes=1,0,0,0,1,0,0,0,1)"),
                                 HasSubstr("VERTEX index=2 frame=3 xyz=8,8,3 normal=")));
}

TEST_F(Quake3Models, ASkinIsOfTheEngineThatItsFormOrItsGameTells) {
    write("doom.skin", "skin a { b c }");
    write("g/models/empty.skin", "");
    EXPECT_THAT(run("urtext info doom.skin").out, HasSubstr("declarations"));
    EXPECT_THAT(run("urtext info --game g models/empty.skin").out, HasSubstr("quake3-skin"));
}

TEST_F(Quake3Models, ALevelNeedsTheImagesOfItsModelsAtEachDetailButNotItsItems) {
    EXPECT_THAT(in_cases("urtext check --game model2.pk3 model2 --needs").out,
                HasSubstr("models/t/skin.tga"));
    EXPECT_EQ(in_cases("urtext check --game model2.pk3 model2 --pack p.pk3 --pack-all").status, 0);
    EXPECT_TRUE(members_of(read("cases/p.pk3")).contains("models/t/skin.tga"));
    EXPECT_THAT(needs("armory"), ::testing::UnorderedElementsAre("maps/armory.bsp", "models/red.tga",
                                                                 "models/statue.md3", "models/green.tga",
                                                                 "models/statue_1.md3", "models/blue.tga"));
}

TEST_F(Quake3Models, APlayerNeedsAllItsPartsAndADemoItsMap) {
    write("g/sound/player/doll/jump1.wav", "");
    write("g/sound/player/doll/secret.cfg", "");
    write("g/demos/a.dm_68", sample_demo());
    const std::vector<std::string> files = needs("doll/blue");
    EXPECT_THAT(files, IsSupersetOf({"models/players/doll/head.md3", "models/players/doll/upper_blue.skin",
                                     "models/players/doll/animation.cfg", "models/blue.tga",
                                     "sound/player/doll/jump1.wav"}));
    EXPECT_THAT(files, Not(::testing::Contains(HasSubstr("secret"))));
    EXPECT_THAT(needs("demos/a.dm_68"), IsSupersetOf({"maps/armory.bsp", "models/statue.md3"}));
}

TEST_F(Quake3Models, CheckFindsWhatIsWrongWithEachOnce) {
    const auto findings = [&](const std::string& target) {
        std::multiset<std::string> found;
        for (const std::string& line : split(run("urtext check --json --all " + target).out, '\n')) {
            const auto finding = nlohmann::json::parse(line);
            if (finding["code"] != "flawed_entity")
                found.insert(fmt::format("{} {}", finding["code"].get<std::string>(),
                                         finding["name"].get<std::string>()));
        }
        return found;
    };
    EXPECT_THAT(findings("g"), ::testing::IsEmpty());
    write("g/models/statue.md3", md3_file({.vertices = 1000}));
    write("g/models/ball.md3", md3_file().substr(0, 300));
    write("g/models/cross.md3", md3_file({{{"face", "lost"}}}));
    write("g/models/players/doll/head_blue.skin", "head,gone");
    write("g/models/players/doll/animation.cfg", "0 1 0 10");
    write("g/models/weapons/animation.cfg", "0 1 0 10");
    EXPECT_THAT(findings("g"), ::testing::ElementsAre("broken_file models/ball.md3",
                                                      "flawed_file models/players/doll/animation.cfg",
                                                      "missing_dependency gone", "missing_dependency lost",
                                                      "refused_model models/statue.md3"));
    EXPECT_THAT(findings("--game g armory"), ::testing::ElementsAre("refused_model models/statue.md3"));
}

TEST_F(Quake3Models, AModuleReadsAScript) {
    const Outcome outcome = in_cases(
        "urtext qvm asm parser.qasm -o p.qvm && urtext play parser.scenario --game ../g --game parser "
        "--module p.qvm --game " +
        own_data("cases/q3-server/plain.pk3").string());
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("first_token"));
    EXPECT_THAT(in_cases("urtext qvm call p.qvm 0 0 --file scripts/t.txt=parser/scripts/t.txt").out,
                HasSubstr(R"(Print("first_token"))"));
}

TEST_F(Quake3Models, AJumpPadThatMakesNanIsFoundByCheckAndByPlay) {
    EXPECT_THAT(in_cases("urtext check nanpad.pk3").out,
                HasSubstr("108 units above its target, entity 3 (\"target_position\" at -200 0 -100), so it "
                          "makes a player's velocity NaN"));
    const Outcome played = in_cases("urtext play nanpad.scenario --game nanpad.pk3 -q --module " +
                                    packaged("usr/lib/ioquake3/baseq3/qagamex86_64.so").string());
    EXPECT_EQ(played.status, 0);
    EXPECT_EQ(played.err,
              "urtext: warning: nanpad.scenario: line 3: the position of the player in slot 0 has become NaN "
              "in frame 0, at 450 ms\n");

    for (const auto& [world, heights, message] : {std::tuple("", std::pair(10, 20), ""),
                                                  {"", {10, -20}, "NaN"},
                                                  {"", {0, 20}, "level with its target"},
                                                  {"gravity 0", {10, 20}, "without gravity"},
                                                  {"gravity -100", {-10, 20}, "below its target"},
                                                  {"gravity -100", {-10, -20}, ""}}) {
        write(
            "pad/maps/m.bsp",
            map_with(
                {}, world,
                fmt::format(
                    R"({{ classname target_push target t }} {{ classname target_position targetname t origin "9 0 {}" }}
{{ classname target_position targetname T origin "9 0 {}" }})",
                    heights.first, heights.second)));
        const std::string out = run("urtext check pad").out;
        EXPECT_EQ(out.find("target_push") != std::string::npos, *message != '\0') << out;
        EXPECT_THAT(out, HasSubstr(message));
    }
}

TEST(OpenArenasMaps, PackedAndMountedAloneLoadWithNoNewWarning) {
    const Game game = value_of(Game::mount(std::array{baseoa()}));
    const auto warnings_of = [](const Game& from, const std::string& name) {
        std::set<std::string> found;
        for (const Warning& warning :
             value_of(load_level(from, name, {.cache = {.enabled = false}})).warnings())
            found.insert(warning.message);
        return found;
    };
    const ScratchFolder folder;
    const Listing maps = game.files().list("maps/*.bsp");
    EXPECT_EQ(maps.size(), 72U);
    for (const FoundFile& map : maps) {
        Warnings ignored;
        std::vector<Dependency> needs = value_of(game.dependencies(map.name, ignored));
        const Game alone =
            value_of(Game::mount(std::array{folder.write("alone.pk3", value_of(game.pack(needs)).text())}));
        EXPECT_THAT(warnings_of(alone, map.name), ::testing::IsSubsetOf(warnings_of(game, map.name)))
            << map.name;
        for (const Dependency& need : needs)
            EXPECT_TRUE(need.is_followed || need.kind != "model") << need.name;
    }
}

}  // namespace
}  // namespace urtext::testing
