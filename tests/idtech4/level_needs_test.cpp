#include "game_folder.hpp"
#include "urtext/idtech4/level.hpp"

namespace urtext::testing {
namespace {

using ::testing::UnorderedElementsAre;

class Level : public GameFolder {
protected:
    std::vector<std::string> needs(const LevelOptions& options = {}) {
        LevelNeeds found = value_of(level_needs(declared(), "one", options));
        warnings = text_of(found.warnings);
        std::vector<std::string> lines;
        lines.reserve(found.needs.size());
        for (const Need& need : found.needs)
            lines.push_back(
                fmt::format("{} {}", name_of(need.kind),
                            need.file ? need.file->name : need.name + " MISSING for " + need.needed_by));
        return lines;
    }

    std::string warnings;
};

TEST_F(Level, NeedsWhatItsWorldEntitiesAndModelsLeadTo) {
    write("maps/one.map", R"(Version 2 { "classname" "worldspawn" }
{ "classname" "imp" "skin" "red" "gui" "guis/a.gui" "gui_parm1" "text" "default_time" "3" }
{ "classname" "thing" "name" "door" "model" "door" "texture" "lights/lamp" }
{ "classname" "thing" "model" "models/crate.ase" "s_shader" "sound/plain" "fx" "boom" "smoke_trail" "trail-joint" }
{ "classname" "unknown" "name" "stranger" })");
    write("maps/one.proc", samples::proc);
    write("def/world.def",
          R"(entityDef worldspawn { } entityDef thing { } entityDef unused { "model" "unused.lwo" })");
    write(
        "def/imp.def",
        R"(entityDef imp { "inherit" "demon" "model" "imp" "def_ball" "ball" } entityDef ball { "snd_fly" "hiss" "def_owner" "imp" }
model imp { mesh models/imp.md5mesh anim walk models/walk.md5anim })");
    write("def/demon.def", R"(entityDef demon { "mtr_blood" "decals/blood" })");
    write("materials/all.mtr",
          "textures/floor { bumpmap heightmap( textures/bump, 2 )\ndiffusemap textures/floor_d.tga }");
    write("skins/all.skin", "red { models/arm models/red }");
    write("sound/all.sndshd", "hiss { sound/hiss.wav }");
    write("fx/all.fx", "fx boom { { delay 0\nlight \"lights/flash\", 1, 1, 1, 9 } }");
    write("particles/all.prt", "particle trail { { count 3\nmaterial gfx/puff } }");
    write("models/imp.md5mesh", samples::md5mesh);
    write("models/crate.ase", samples::ase);
    write("models/crate.cm", samples::cm);
    for (const char* name :
         {"models/walk.md5anim", "models/arm.tga", "models/red.jpg", "dds/models/crate.dds",
          "textures/bump.tga", "textures/floor_d.jpg", "Gfx/Fade.tga", "Gfx/puff.tga", "lights/lamp.tga",
          "lights/flash.tga", "sound/hiss.ogg", "sound/plain.wav", "guis/a.gui"})
        write(name);

    EXPECT_THAT(
        needs(),
        UnorderedElementsAre(
            "map maps/one.map", "world maps/one.proc", "collision maps/one.cm MISSING for level maps/one",
            "declaration def/world.def", "declaration def/imp.def", "declaration def/demon.def",
            "declaration materials/all.mtr", "declaration skins/all.skin", "declaration sound/all.sndshd",
            "declaration fx/all.fx", "declaration particles/all.prt",
            "declaration entityDef unknown MISSING for entity stranger", "model models/imp.md5mesh",
            "model models/crate.ase", "collision models/crate.cm", "animation models/walk.md5anim",
            "image models/arm.tga", "image models/red.jpg", "image dds/models/crate.dds",
            "image textures/bump.tga", "image textures/floor_d.jpg", "image Gfx/Fade.tga",
            "image Gfx/puff.tga", "image lights/lamp.tga", "image lights/flash.tga",
            "image decals/blood.tga MISSING for entityDef imp", "sound sound/hiss.ogg",
            "sound sound/plain.wav", "gui guis/a.gui"));
    EXPECT_THAT(warnings, HasSubstr("Gfx/Fade.tga: on Linux the engine misses this file"));
}

TEST_F(Level, WarnsOfAStaleCmAndABrokenModelAndHeedsTheFilter) {
    write("maps/one.map", samples::map + R"({ "classname" "light" "filter_b" "1" "model" "b.lwo" })");
    write("maps/one.cm", samples::cm);
    write("b.lwo", "FORM");
    EXPECT_THAT(needs(), ::testing::Contains("model b.lwo"));
    EXPECT_THAT(warnings, HasSubstr("one.cm: stale: it was made for a map whose CRC is 1234"));
    EXPECT_THAT(warnings, HasSubstr("b.lwo: byte 4: "));
    EXPECT_THAT(needs({.entity_filter = "a"}), ::testing::Not(::testing::Contains("model b.lwo")));
    EXPECT_THAT(error_of(level_needs(declared(), "two")),
                HasSubstr("two: the game has no .map or .proc of that name"));
}

TEST_F(Level, TakesTheSourcesThatTheEngineWould) {
    write("maps/one.map", "not read");
    write("maps/one.reg", "{ }");
    write("maps/one.proc", "mapProcFile003");
    write("maps/one.procc", compile_tokens("PROC \"4\" 1", syntax::proc_and_cm));
    write("maps/one.MD5RProc", "MD5RProcVersion 4 1");
    const auto world = [&](const DialectRules& rules) { return needs({.rules = rules}).at(1); };
    EXPECT_EQ(needs().at(0), "map maps/one.reg");
    EXPECT_EQ(value_of(find_level(declared().files(), "maps/one.proc", {.regions = false})).map->name,
              "maps/one.map");
    EXPECT_EQ(world(rules_of(Dialect::doom3)), "world maps/one.proc");
    EXPECT_EQ(world({.compiled_text = true}), "world maps/one.procc");
    EXPECT_EQ(world(rules_of(Dialect::quake4)), "world maps/one.MD5RProc");
    write("maps/one.MD5RProc", "MD5RProcVersion 5 1");
    EXPECT_EQ(world(rules_of(Dialect::quake4)), "world maps/one.procc");
    EXPECT_THAT(warnings, HasSubstr("one.MD5RProc: line 1: version: found 5"));
}

}  // namespace
}  // namespace urtext::testing
