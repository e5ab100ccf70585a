// What ends a level as it starts: its models, entities and scripts.
#include "checked_game.hpp"
#include "support/tga_builder.hpp"

namespace urtext::testing {
namespace {

class Audit : public GameFolder {
protected:
    // The mesh has the joints "origin" and "hip", and the animation two frames.
    Audit() {
        std::filesystem::copy(own_data("cases/idtech4/forgotten/base/pak000.pk4"), folder.path());
        write("textures/own/floor.tga", plain_tga({}));
        write("def/classes.def", R"(entityDef worldspawn { "spawnclass" "idWorldspawn" }
entityDef thing { "spawnclass" "idStaticEntity" }
entityDef walker { "spawnclass" "idAI" "model" "walker" }
model walker { mesh models/walker.md5mesh anim ik_pose models/idle.md5anim })");
    }

    std::vector<std::string> with_entities(const std::string& entities, const std::string& dialect = {}) {
        write("maps/a.map", R"(Version 2 { "classname" "worldspawn" })" + entities);
        return findings_in(game_at(folder.path(), dialect), "maps/a.map");
    }

    std::vector<std::string> with_script(const std::string& script, const std::string& dialect = {}) {
        write("maps/a.script", script);
        return with_entities("", dialect);
    }

    std::vector<std::string> with_model(const std::string& body) {
        write("def/m.def", "model m { " + body + " }");
        return findings_in(game_at(folder.path()));
    }
};

TEST_F(Audit, AnAnimationMustFitItsMeshAndItsCommands) {
    const std::string idle(value_of(game_at(folder.path()).files().read("models/idle.md5anim")).text());
    write("models/renamed.md5anim", replaced(idle, "hip", "Hip"));
    write("models/slow.md5anim", replaced(idle, "frameRate 24", "frameRate 12"));
    EXPECT_THAT(with_model("inherit walker anim go models/idle.md5anim { frame 2 launch_missile HIP }"),
                IsEmpty());
    for (const auto& [body, start, part] : std::vector<std::array<std::string, 3>>{
             {"anim go models/renamed.md5anim", "mismatched_animation models/renamed.md5anim", "joint 1"},
             {"anim go models/idle.md5anim, models/slow.md5anim", "broken_definition m", "84 ms"},
             {"anim go models/idle.md5anim { frame 3 footstep }", "broken_definition m", "frame 3"},
             {"anim go models/idle.md5anim { frame 1 launch_missile arm }", "broken_definition m", "\"arm\""},
             {"channel legs ( *hip -*knee )", "flawed_definition m", "\"knee\""}})
        EXPECT_THAT(with_model("inherit walker " + body), ElementsAre(is_finding(start, part)));
}

TEST_F(Audit, AnInheritedAnimationIsNotComparedWithANewMesh) {
    write("models/other.md5mesh", samples::md5mesh);
    EXPECT_THAT(with_model("inherit walker mesh models/other.md5mesh"), IsEmpty());
    with_model("mesh models/other.md5mesh anim go models/idle.md5anim");
    EXPECT_THAT(with_entities(R"({ "classname" "thing" "model" "m" })"),
                ::testing::Contains(is_finding("mismatched_animation")));
}

TEST_F(Audit, TheJointsThatEntitiesNameMustExist) {
    const std::string leg =
        R"({ "classname" "walker" "name" "w" "ik_numLegs" "1" "ik_foot1" "hip" "ik_ankle1" "hip"
"ik_knee1" "hip" "ik_hip1" "HIP" "ik_waist" "origin" })";
    EXPECT_THAT(with_entities(leg), IsEmpty());
    EXPECT_THAT(with_entities(replaced(leg, "origin", "belt")),
                ElementsAre(is_finding("missing_joint w", "ik_waist")));
    EXPECT_THAT(with_entities(leg + R"({ "classname" "thing" "name" "t" "bind" "w" "bindToJoint" "arm" })"),
                ElementsAre(is_finding("missing_joint t", "\"arm\"")));
    const std::string headed = R"({ "classname" "walker" "def_head" "thing" "joint_head" "hip" })";
    EXPECT_THAT(with_entities(headed), ElementsAre(is_finding("missing_joint walker", "head_joint")));
    EXPECT_THAT(with_entities(headed, "quake4"), IsEmpty());
}

TEST_F(Audit, EntitiesMustBeFewEnoughAndDifferInName) {
    const std::string one = R"({ "classname" "thing" "name" "t" })";
    EXPECT_THAT(with_entities(one + one), ElementsAre(is_finding("refused_entity t", "same name")));
    EXPECT_THAT(with_entities(one + replaced(one, "}", R"("not_easy" "1" })")), IsEmpty());
    std::string many;
    for (int i = 0; i < 4094; ++i) many += R"({ "classname" "thing" })";
    EXPECT_THAT(with_entities(many), ElementsAre(is_finding("too_many_entities", "4095")));
    EXPECT_THAT(with_entities(many, "darkmod"), IsEmpty());
    write("maps/a.map", one);
    EXPECT_THAT(findings_in(game_at(folder.path())), ElementsAre(is_finding("refused_entity", "worldspawn")));
}

TEST_F(Audit, AKeyThatIsSetTwiceLosesAValue) {
    write("def/a.def",
          R"(entityDef e { "a" "1" "A" "2" "b" "1" "b" "1" "editor_usage" "1" "editor_usage" "2" })");
    EXPECT_THAT(findings_in(game_at(folder.path())), ElementsAre(is_finding("flawed_definition e", "\"A\"")));
}

TEST_F(Audit, AScriptNeedsTheIncludesThatThePreprocessorReaches) {
    write("maps/near.script", "#include \"script/far.script\"");
    write("script/far.script", "#include \"maps/a.script\"\n#define FAR");
    write("secret.cfg");
    EXPECT_THAT(with_script(R"(#include "near.script"
#include "secret.cfg"
// #include "a"
#ifndef FAR
#include "b"
#elif 0
#include "c"
#endif
#if FAR > 1
#include "d"
#endif)"),
                IsEmpty());
    EXPECT_THAT(files_needed(game_at(folder.path()), "a"),
                ElementsAre("maps/a.map", "def/classes.def", "maps/a.script", "maps/near.script",
                            "script/far.script"));
    EXPECT_THAT(with_script("#ifdef A\n#else\n#include \"e\"\n#endif"),
                ElementsAre(is_finding("broken_script e:")));
    EXPECT_THAT(with_script("#inclde \"e\""),
                ElementsAre(is_finding("broken_script maps/a.script", "inclde")));
    EXPECT_THAT(with_script("#include \"script/f*.script\"", "darkmod"), IsEmpty());
    EXPECT_THAT(with_script("#include \"script/f*.script\"", "doom3"),
                ElementsAre(is_finding("broken_script")));
}

TEST_F(Audit, AScriptOfAnUnmountedBaseGameIsOnlyMissing) {
    const std::string script = R"(#include "script/doom_util.script")";
    EXPECT_THAT(with_script(script), ElementsAre(is_finding("missing_dependency script/doom_util.script")));
    write("script/doom_main.script");
    EXPECT_THAT(with_script(script), ElementsAre(is_finding("broken_script script/doom_util.script")));
}

TEST_F(Audit, TheGamesOwnScriptNeedsItsIncludesToo) {
    write("script/doom_main.script", "#include \"script/weapon.script\"");
    EXPECT_THAT(findings_in(game_at(folder.path())),
                ElementsAre(is_finding("broken_script script/weapon.script")));
}

TEST_F(Audit, NavigationMustBeOfThisMapAndVersion) {
    // One side with a zero plane and the material "a" has the CRC 97.
    const std::string walker = R"({ "classname" "walker" "name" "w" "use_aas" "aas48"
{ brushDef3 { ( 0 0 0 0 ) ( ( 0 0 0 ) ( 0 0 0 ) ) "a"
} } "model" "" })";
    write("maps/a.proc", "mapProcFile003");
    EXPECT_THAT(with_entities(walker), ElementsAre(is_finding("not_compiled w", ".aas48")));
    write("maps/a.aas48", "DewmAAS \"1.07\" 97");
    EXPECT_THAT(with_entities(walker), IsEmpty());
    EXPECT_THAT(with_entities(walker, "quake4"), ElementsAre(is_finding("stale_navigation", "1.08")));
    write("maps/a.aas48", "DewmAAS \"1.07\" 98");
    EXPECT_THAT(with_entities(walker),
                ElementsAre(is_finding("stale_navigation maps/a.aas48", "98, not 97")));
}

}  // namespace
}  // namespace urtext::testing
