// The small games of tests/data/cases, and real repositories.
#include "checked_game.hpp"
#include "urtext/formats/summary.hpp"

namespace urtext::testing {
namespace {

Game case_game(const std::string& name, const std::string& dialect = {}) {
    return game_at(own_data("cases/" + name), dialect);
}

TEST(Cases, ContentOfEachDialectIsToldAndPasses) {
    for (const auto& [name, dialect] : {std::pair("idtech4/progimg/q4base", "quake4"),
                                        {"idtech4/ase-q4base/q4base", "quake4"},
                                        {"idtech4/fx-key/q4base", "quake4"},
                                        {"rules/q4-shadertexture/q4base", "quake4"},
                                        {"idtech4/prey/base", "prey"},
                                        {"idtech4/rbdoom/base", "rbdoom"}}) {
        EXPECT_EQ(case_game(name).dialect(), dialect) << name;
        EXPECT_THAT(findings_in(case_game(name)), IsEmpty()) << name;
    }
    EXPECT_THAT(findings_in(case_game("idtech4/prey/base", "dhewm3")),
                ElementsAre(is_finding("broken_definition textures/own/floor",
                                       "doom3, quake4, dhewm3, rbdoom and darkmod refuse it")));
}

TEST(Cases, FaultsAreFound) {
    const std::map<std::string, std::vector<std::pair<std::string, std::string>>> expected{
        {"rules/d3-sound-typo/base", {{"broken_definition s:", "maxDistnce"}}},
        {"rules/d3-model-rules/base",
         {{"broken_definition a:", "\"Mesh\""},
          {"broken_definition b:", "a mesh must come first"},
          {"broken_definition c:", "\"nothing\""},
          {"broken_definition d:", "\"a.lwo\""}}},
        {"rules/d3-def-unknown-parent/base", {{"missing_dependency gone:", "entityDef"}}},
        {"rules/d3-model-unknown-parent/base", {{"missing_dependency gone:", "model"}}},
        {"rules/q4-folders/q4base", {{"missing_dependency gone.wav:", "sound"}}},
        {"idtech4/forgotten/base",
         {{"mismatched_animation models/idle.md5anim:", "zz_old.pk4"},
          {"flawed_entity w:", "\"hip\" of ik_foot1"},
          {"hidden_file models/walker.md5mesh:", ""}}},
        {"idtech4/script-include/base", {{"broken_script script/own_missing.script:", ""}}},
        {"idtech4/tga16/base", {{"refused_image textures/own/floor_d.tga:", "found 16"}}},
        {"idtech4/long-name/base",
         {{"missing_dependency textures/own/a_folder_with_a_rather_long_name/", ".tga: "}}},
        {"command/in/u16d3", {{"broken_definition materials/a.mtr:", "the text is UTF-16"}}}};
    for (const auto& [name, findings] : expected) {
        std::vector<::testing::Matcher<std::string>> matchers;
        matchers.reserve(findings.size());
        for (const auto& [start, part] : findings) matchers.emplace_back(is_finding(start, part));
        EXPECT_THAT(findings_in(case_game(name)), ::testing::ElementsAreArray(matchers)) << name;
    }
}

TEST(Cases, ALevelNeedsItsScriptsNavigationAndProgramImages) {
    using ::testing::IsSupersetOf;
    EXPECT_THAT(files_needed(case_game("idtech4/pack-script/base"), "room"),
                IsSupersetOf({"maps/room.script", "maps/room.aas48"}));
    EXPECT_THAT(files_needed(case_game("rules/q4-folders/q4base"), "m"),
                IsSupersetOf({"lipsync/a.lipsync", "playbacks/p.playback"}));
    EXPECT_THAT(files_needed(case_game("idtech4/progimg/q4base"), "room"),
                ::testing::Contains(::testing::StartsWith("progimg/addnormals/")));
}

TEST(Cases, DeclarationsAreReadAsFarAsTheEngineReadsThem) {
    const auto declared = [](const std::string& name) { return Declarations(case_game(name).files()); };
    EXPECT_EQ(value_of(declared("rules/d3-model-unknown-parent/base").model("m")).offset[2], 1);
    EXPECT_THAT(declared("rules/q4-folders/q4base").definitions_of("l"), ::testing::SizeIs(1));
    EXPECT_THAT(declared("rules/q4-folders/q4base").definitions_of("s"), IsEmpty());
    const StaticModel model =
        value_of(parse_ase(as_bytes(read_text(own_data("cases/idtech4/ase-q4base/q4base/models/own.ase"))),
                           {}, declared("idtech4/ase-q4base/q4base").static_options()));
    EXPECT_EQ(model.geometry.materials[0], "textures/own/floor");
}

TEST(Cases, AValveMapIsReadAndOnlyRbdoomTakesIt) {
    const std::string text = read_text(own_data("cases/idtech4/valve220.map"));
    const Map map = value_of(parse_map(as_bytes(text)));
    EXPECT_EQ(map.dialect, Dialect::rbdoom);
    ASSERT_EQ(map.entities.size(), 1U);
    EXPECT_EQ(map.entities[0].primitives.size(), 1U);
    EXPECT_EQ(map.sides.size(), 6U);
    EXPECT_EQ(map.sides[0].plane, (Plane{-1, 0, 0, -64}));
    EXPECT_EQ(map.materials[0], "textures/own/floor");
    EXPECT_THAT(value_of(parse_map(as_bytes(text), {}, {.dialect = Dialect::rbdoom})).warnings, IsEmpty());
    EXPECT_THAT(text_of(value_of(parse_map(as_bytes(text), "a", {.dialect = Dialect::dhewm3})).warnings),
                HasSubstr("a: line 7: found a brush in Valve's format 220; doom3, quake4, dhewm3, prey and "
                          "darkmod refuse it"));
}

struct Repository {
    std::string folder, dialect;
    /// The errors, as "CODE NAME", and the number of declarations that the engine gives up or cannot find.
    std::vector<std::string> errors;
    std::size_t broken_definitions = 0;
};

// Each of these findings was compared with its file and with the engine's source.
TEST(Wild, NoErrorAndNoRefusedDeclarationIsFalse) {
    if (!external()) GTEST_SKIP();
    const std::vector<Repository> repositories{
        // Nine say "transluscent", and one sample lacks its extension.
        {"FrostSalamander+antr", "darkmod", {}, 10},
        {"FrostSalamander+tdm-test-maps", "darkmod", {}},
        {"OpenTechEngine+OpenTechBFG/base", "doom3", {}},
        // Most are words that no id Tech 4 knows, such as "nodrop" and "nomipmaps".
        {"RobertBeckebans+RBDOOM-3-BFG/base", "rbdoom", {}, 15},
        // The repository has that script, but the list of files leaves it out.
        {"Wintch+d3-base-assets/base", "doom3", {"broken_script script/ai_base.script"}},
        // An editor's test data, with faults on purpose.
        {"codereader+DarkRadiant/test/resources/tdm", "darkmod", {"refused_entity maps/splines.map"}, 21},
        {"thedarkmodcommunity+hits1", "darkmod", {}}};
    for (const Repository& repository : repositories) {
        SCOPED_TRACE(repository.folder);
        const Game game = game_at(*external() / "wild/idtech4" / repository.folder);
        EXPECT_EQ(game.dialect(), repository.dialect);
        const check::Outcome outcome = value_of(check::check_game(game));
        std::vector<std::string> errors;
        for (const check::Finding& one : outcome.findings) {
            if (one.severity == check::Severity::error)
                errors.push_back(fmt::format("{} {}", info_of(one.code).id, one.name));
        }
        EXPECT_EQ(errors, repository.errors);
        EXPECT_EQ(std::ranges::count(outcome.findings, Code::broken_definition, &check::Finding::code),
                  repository.broken_definitions);
    }
}

}  // namespace
}  // namespace urtext::testing
