#include "game_folder.hpp"
#include "support/zip_builder.hpp"

namespace urtext::testing {
namespace {

std::string stage_images(const Material& material) {
    std::string images;
    for (const MaterialStage& stage : material.stages) {
        const std::string& name = stage.image.text;
        if (!name.empty()) images += name.substr(0, name.size() - (name.ends_with(".tga") ? 4 : 0)) + '|';
    }
    return images.substr(0, images.size() - 1);
}

class Declared : public GameFolder {
protected:
    Material material_of(const std::string& body, std::optional<Dialect> dialect = {}) {
        write("materials/a.mtr", "table wave { { 0, 1 } }\nm {" + body + "\n}");
        warnings.clear();
        return declared(dialect).material("m", warnings);
    }

    Warnings warnings;
};

TEST_F(Declared, ExpressionsHaveTheirValuesAtRest) {
    const MaterialStage stage = material_of(
                                    "{ map a color 1 + 2 * 3, ( 1 + 2 ) * parm0, 8 - 2 - 1, wave[ time ] % 2 "
                                    "if time > 0 || parm7 alphaTest .25 }")
                                    .stages.at(0);
    EXPECT_EQ(stage.color, (std::array<float, 4>{7, 3, 7, 1}));
    EXPECT_FALSE(stage.is_active);
    EXPECT_EQ(stage.alpha_threshold, 0.25f);
}

TEST(Materials, HaveTheEnginesContentsAndImages) {
    if (!corpus()) GTEST_SKIP();
    const auto rows = idtech4_table("materials");
    EXPECT_EQ(rows.size(), 224U);
    std::map<std::string, Declarations> games;
    for (TableRow row : rows) {
        const std::string game = split(row.at("file"), '/')[0];
        if (!games.contains(game))
            games.emplace(game, value_of(mount(std::array{*corpus() / "idtech4" / game})));
        const Declaration* declaration = games.at(game).find(DeclarationType::material, row.at("material"));
        ASSERT_NE(declaration, nullptr) << row.at("material");
        Warnings warnings;
        const Material material = games.at(game).material(row.at("material"), warnings);
        EXPECT_EQ(fmt::format("{}/{} {} {:x} {}", game, declaration->file->name,
                              warnings.empty() ? "ok" : text_of(warnings), material.contents,
                              stage_images(material)),
                  cells(row, "file state contents_hex") + ' ' + row["images"])
            << row.at("material");
    }
}

TEST_F(Declared, TheFirstDefinitionWinsWhicheverArchiveItIsIn) {
    write("pak0.pk4",
          build_zip({{"materials/a.mtr", "Textures\\Wall.tga { first }\ntextures/wall { second }"},
                     {"materials/b.mtr", "textures/wall { replaced }"}}));
    write("pak1.pk4", build_zip({{"materials/B.mtr", "\n\nMATERIAL textures/wall { mod }"},
                                 {"materials/deep/c.mtr", "deep { }"}}));
    write("skins/s.skin", "textures/wall { }");
    const Declarations declarations = declared();
    EXPECT_EQ(declarations.find(DeclarationType::material, "TEXTURES/wall.jpg")->body.text(), "{ first }");
    EXPECT_EQ(declarations.find(DeclarationType::material, "deep"), nullptr);
    EXPECT_NE(declared(Dialect::quake4).find(DeclarationType::material, "deep"), nullptr);

    std::string found;
    for (const auto& [type, file, line, wins, file_is_hidden] : declarations.definitions_of("textures/wall"))
        found += fmt::format("{} {}:{} {:d}{:d}, ", name_of(type), file.name, line, wins, file_is_hidden);
    EXPECT_EQ(found,
              "material materials/a.mtr:1 10, material materials/a.mtr:2 00, material materials/B.mtr:3 00, "
              "skin skins/s.skin:1 10, material materials/b.mtr:1 01, ");
}

TEST_F(Declared, AFaultCostsNoMoreThanItDoesInTheEngine) {
    write("def/a.def",
          "{ nameless }\nexport x { y }\nentityDef no body\nentityDef kept { }\nentityDef cut { @ "
          "}\nentityDef lost { }");
    const Declarations declarations = declared();
    std::vector<std::string> names;
    for (const Declaration& declaration : declarations.all()) names.push_back(declaration.name);
    EXPECT_THAT(names, ElementsAre("kept", "cut"));
    EXPECT_THAT(text_of(declarations.warnings()), HasSubstr("a.def: line 1: a declaration has no name"));
    EXPECT_THAT(text_of(declarations.warnings()),
                HasSubstr(R"(line 5: found "@", which starts no token; the rest of the file is ignored)"));
}

TEST_F(Declared, AnEntityInheritsWhatItLacksFromTheEarlierParentFirst) {
    write("def/a.def",
          R"(entityDef Imp { "inherit" "demon" "inherit2" "thing" "inherit3" "absent" "health" "130" }
entityDef demon { "inherit" "imp" "health" "1" "team" "hell" }
entityDef thing { "team" "none" "mass" "5" }
entityDef broken {
health 5 })");
    const Declarations declarations = declared();
    EXPECT_THAT(value_of(declarations.spawn_keys({{{"MASS", "9"}, {"classname", "imp"}}})).pairs,
                ElementsAre(KeyValue{"MASS", "9"}, KeyValue{"classname", "imp"}, KeyValue{"health", "130"},
                            KeyValue{"team", "hell"}));
    EXPECT_THAT(error_of(declarations.entity_def("broken")),
                HasSubstr(R"(a.def: line 5: key: found "health")"));
    EXPECT_EQ(error_of(declarations.entity_def("none")), R"(no entityDef is named "none")");
}

TEST_F(Declared, AModelInheritsReplacesAndRemovesAnimations) {
    write("def/a.def", R"(model base { mesh a.md5mesh offset ( 0 0 -1 ) channel torso ( *hips -*legs )
anim walk w.md5anim { frame 1 sound snd_step } anim idle1 i1.md5anim anim run r.md5anim }
model child { inherit base skin skins/red remove idle anim run r1.md5anim, r2.md5anim }
model loop { inherit loop })");
    const Declarations declarations = declared();
    const ModelDeclaration model = value_of(declarations.model("child"));
    EXPECT_EQ(model.mesh, "a.md5mesh");
    EXPECT_EQ(model.skin, "skins/red");
    EXPECT_EQ(model.offset[2], -1);
    ASSERT_EQ(model.animations.size(), 2U);
    EXPECT_THAT(model.animations[1].files, ElementsAre("r1.md5anim", "r2.md5anim"));
    EXPECT_THAT(error_of(declarations.model("loop")), HasSubstr("line 4: a model inherits from itself"));
}

TEST_F(Declared, SkinsAndSoundsListWhatTheyUse) {
    write("skins/a.skin", "skin red { model a.lwo blue red * grey }");
    write(
        "sound/a.sndshd",
        "hum { description \"not.wav\" volume -3 looping leadin sound/in.wav\nsound/A.ogg altSound other }");
    const Declarations declarations = declared();
    const Skin skin = value_of(declarations.skin("red"));
    EXPECT_THAT(skin.models, ElementsAre("a.lwo"));
    EXPECT_THAT(skin.replacements, ElementsAre(ElementsAre("blue", "red"), ElementsAre("*", "grey")));
    const SoundShader sound = value_of(declarations.sound("hum"));
    EXPECT_THAT(sound.samples, ElementsAre("sound/in.wav", "sound/A.ogg"));
    EXPECT_EQ(sound.alternative, "other");
}

TEST_F(Declared, AMaterialListsTheImagesOfItsPrograms) {
    const Material material = material_of(R"(qer_editorimage editor.tga
lightFalloffImage makeIntensity( falloff )
{ if ( parm0 > 0 && wave[ time * -0.5 ] ) blend add cameraCubeMap env/sky scroll time , 1 texGen wobbleSky 1 2 3 }
{ program haze.vfp vertexParm 0 time, 1
fragmentMap 0 _currentRender fragmentMap 1 nearest cubeMap env/cube }
{ videoMap loop intro.roq }
bumpmap addnormals( a, heightmap( scale( b, 1, 1, 1, 1 ), 4 ) ))");
    EXPECT_EQ(text_of(warnings), "");
    EXPECT_EQ(stage_images(material), "env/sky|addnormals( a, heightmap( scale( b, 1, 1, 1, 1), 4))|_white");
    EXPECT_THAT(material.light_falloff.sources, ElementsAre("falloff"));
    EXPECT_EQ(material.stages[0].image.sources.at(1), "env/sky_back");
    EXPECT_THAT(material.stages[1].program_images.at(0).sources, IsEmpty());
    EXPECT_EQ(material.stages[1].program_images.at(1).sources.at(5), "env/cube_nz");
    EXPECT_EQ(material.stages[2].video, "intro.roq");
    EXPECT_THAT(material.stages[3].image.sources, ElementsAre("a", "b"));
}

TEST_F(Declared, AMaterialTellsAModelWhatToMerge) {
    for (const char* body : {"discrete", "DECAL_MACRO", "mirror", "sort subview", "guiSurf entity",
                             "deform sprite", "deform flare 4"})
        EXPECT_EQ(material_of(body).facts, MaterialFacts{.discrete = true}) << body;
    EXPECT_EQ(material_of("renderbump -size 256 256 a.tga b.lwo").facts, MaterialFacts{.render_bump = true});
    EXPECT_EQ(material_of("sort decal\n{ map a alphaTest 0.5 }").facts, MaterialFacts{});
    EXPECT_EQ(material_of("{ map a alphaTest 0.5 }").coverage, Coverage::perforated);
}

TEST_F(Declared, ABrokenMaterialIsTheDefaultAndAnUndeclaredOneItsImage) {
    for (const std::string& body :
         {std::string("materialType metal"), std::string("{ rgb ripple[ time ] }"),
          std::string("{ blend gl_one, gl_dst_color }"), "{ rgb " + std::string(300, '(')}) {
        EXPECT_EQ(stage_images(material_of(body, Dialect::doom3)), "_default") << body;
        EXPECT_THAT(text_of(warnings), HasSubstr("a.mtr: line 2: "));
    }
    EXPECT_EQ(stage_images(declared().material("Gfx/Logo.tga", warnings)), "gfx/logo");
}

TEST_F(Declared, Quake4HasGuidesAndFurtherKeywords) {
    write("guides/a.guide",
          "guide lit( Name ) { diffusemap textures/Name_d\ninlineGuide glow( Name ) }\ninlineGuide glow( "
          "Glow ) { { map Glow } }");
    write("materials/b.mtr",
          "guide wall lit( \"base/w\" )\nguide bad lit( a, b )\nguide none absent( a )\nlast { }");
    const Declarations declarations = declared();
    EXPECT_EQ(declarations.dialect(), Dialect::quake4);
    EXPECT_EQ(stage_images(declarations.material("wall", warnings)), "base/w|_flat|textures/base/w_d");
    EXPECT_NE(declarations.find(DeclarationType::material, "last"), nullptr);
    EXPECT_THAT(text_of(declarations.warnings()),
                HasSubstr("line 2: guide \"lit\": found 2 arguments, expected 1"));
    EXPECT_THAT(text_of(declarations.warnings()), HasSubstr("line 3: no guide is named \"absent\""));

    const Material material =
        material_of("materialType metal\nflyclip\n{ nomips\nmap downsize( a, 2 ) rgb DecalLife }");
    EXPECT_EQ(material.contents, contents::solid | contents::opaque | contents::fly_clip);
    EXPECT_THAT(material.stages.at(0).image.sources, ElementsAre("a"));
}

}  // namespace
}  // namespace urtext::testing
