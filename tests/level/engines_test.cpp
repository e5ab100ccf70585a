// What each engine's level holds.
#include "level/samples.hpp"
#include "support/bsp_builder.hpp"
#include "support/tga_builder.hpp"
#include "urtext/xna/model.hpp"

namespace urtext::testing {
namespace {

using ::testing::Key;
using Origin = quake3::Material::Origin;

template <class Level>
Level warm_level(const SampleGame& game) {
    game.visit();
    return std::get<Level>(value_of(game.load()).content);
}

Rgba first_pixel(const Texture& texture) {
    return value_of(decode_texture(texture)).pixels[0];
}

TEST(Quake3Level, HasItsCollisionMaterialsAndImages) {
    SampleGame game("quake3", true);
    const auto level = warm_level<quake3::Level>(game);
    EXPECT_EQ(text_of(level.warnings), "");
    EXPECT_EQ(level.collision.world().trace({{-99, -99, 9}, {-99, -99, -9}}).end[2], 0.125f);
    EXPECT_EQ(level.entities.at(0).find("classname"), "worldspawn");
    EXPECT_THAT(level.images, ElementsAre(Key("textures/fire.png"), Key("wall.tga")));
    EXPECT_EQ(first_pixel(level.images.at("textures/fire.png")), (Rgba{255, 128, 0, 255}));
    EXPECT_EQ(level.materials.at(0).origin, Origin::image);
    EXPECT_EQ(level.materials.at(1).origin, Origin::placeholder);
    EXPECT_THAT(level.materials.back().stages.at(1).images, ElementsAre("textures/fire.png"));
    EXPECT_EQ(level.fog_materials.at(0).fog->opaque_depth, 64);
    EXPECT_EQ(level.bsp.lightmaps.size(), 1U);

    game.options.role = level::Role::dedicated;
    EXPECT_THAT(game.visit().kinds, ElementsAre(Key("collision"), Key("world")));
    EXPECT_TRUE(warm_level<quake3::Level>(game).bsp.lightmaps.empty());
}

TEST(Quake3Level, FindsImagesAndScriptsAsTheEngineDoes) {
    SampleGame game("quake3", true);
    BspBuilder map;
    for (const char* name :
         {"written.png", "fallback.jpg", "flipped", "twice", "lacking", "broken", "nothing"})
        map.add_triangle(name);
    const std::string png = game.files["textures/fire.png"];
    game.files = {
        {"maps/arena.bsp", map.file()},
        {"written.png", png},
        {"written.tga", plain_tga({})},
        {"fallback.png", png},
        {"fallback.tga", plain_tga({})},
        {"flipped.tga", tga_header(3, 1, 2, 8, 0x20) + "\1\2"},
        {"broken.jpg", "no picture"},
        {"scripts/a.shader", "twice { sort 11\n{ map $whiteimage\n} }"},
        {"scripts/b.shader", "twice { sort 12\n{ map $whiteimage\n} }\nlacking\n{ { map absent\n} }"},
        {"scripts/c.shader", "twice { sort 13"}};
    game.store();
    const auto level = warm_level<quake3::Level>(game);
    EXPECT_THAT(level.images, ElementsAre(Key("fallback.png"), Key("flipped.tga"), Key("written.png")));
    EXPECT_EQ(first_pixel(level.images.at("flipped.tga"))[0], 2);
    EXPECT_EQ(level.materials.at(4).sort, 12);
    for (const int placeholder : {5, 6, 7})
        EXPECT_EQ(level.materials.at(placeholder).origin, Origin::placeholder);
    for (const char* message : {"c.shader): line 1: material \"twice\" is missing its closing brace",
                                R"(b.shader): line 5: material "lacking": the game has no image "absent")",
                                "(broken.jpg): JPEG: ", "\"nothing\" has neither a script nor an image"})
        EXPECT_THAT(text_of(level.warnings), HasSubstr(message));
}

TEST(IdTech4Level, HasOneOfEachKind) {
    SampleGame game("idtech4", true);
    const auto level = warm_level<idtech4::Level>(game);
    EXPECT_EQ(text_of(level.warnings), "");
    // Quake 4 merges the func_group before it into the world.
    EXPECT_EQ(level.map->entities.at(2).keys.find("snd_hum"), "hum");
    EXPECT_EQ(point_in_area(level.world->areas, {9, 0, 1}), 2);
    EXPECT_EQ(level.collision->brushes.size(), 3U);
    const auto posed =
        skin_at(*level.meshes.at("models/arm.md5mesh"), *level.animations.at("models/wave.md5anim"), 100);
    EXPECT_EQ(value_of(posed).vertices[1].position, (Vec3{4, 0, 0}));
    EXPECT_THAT(level.static_models, ElementsAre(Key("models/crate.ase")));
    EXPECT_THAT(level.packed_models, ElementsAre(Key("models/arm.md5r")));
    EXPECT_THAT(level.images, ElementsAre(Key("gfx/fade.tga"), Key("lights/round.tga"), Key("models/arm.tga"),
                                          Key("textures/stone.tga"), Key("textures/wood.tga")));
    EXPECT_EQ(first_pixel(*level.images.at("textures/stone.tga")), (Rgba{90, 80, 70, 255}));
    EXPECT_EQ(level.sounds.at("sound/hum.wav")->text(), game.files["sound/hum.wav"]);
    EXPECT_THAT(level.texts, ElementsAre(Key("guis/panel.gui")));

    game.options.role = level::Role::dedicated;
    EXPECT_THAT(game.visit().kinds, ElementsAre(Key("animation"), Key("collision"), Key("declaration"),
                                                Key("guide"), Key("map"), Key("world")));
    const auto served = warm_level<idtech4::Level>(game);
    EXPECT_TRUE(served.world->geometry.vertices.empty() && served.world->areas.count() == 3);
}

TEST(IdTech4Level, LoadsWithAWarningWithoutItsMapOrAGoodCm) {
    const std::vector<std::array<std::string, 3>> cases{
        {"maps/one.map", "", "maps/one.map: the game lacks this map"},
        {"maps/one.cm", "CM \"3\" 5", "maps/one.cm: stale"},
        {"maps/one.cm", "CM", "maps/one.cm: line 1"},
        {"maps/one.MD5RProc", "MD5RProcVersion 3", "version: found 3"},
        {"models/wave.md5anim", "MD5Version", "wave.md5anim: line 1"}};
    for (const auto& [name, content, message] : cases) {
        SampleGame game("idtech4", false);
        game.files[name] = content;
        if (content.empty()) game.files.erase(name);
        game.store();
        const auto level = warm_level<idtech4::Level>(game);
        EXPECT_THAT(text_of(level.warnings), HasSubstr(message));
        EXPECT_EQ(level.world->models.size(), 2U);
    }
}

TEST(XnaLevel, IsAModelWithAllThatItRefersTo) {
    SampleGame game("xna", false);
    const auto level = warm_level<xna::Level>(game);
    EXPECT_EQ(text_of(level.warnings), "");
    ASSERT_EQ(level.asset->references.size(), 2U);
    EXPECT_NE(
        level.asset->root.get<xna::Model>()->meshes[0].parts[0].material->effect->target.get<xna::Effect>(),
        nullptr);
    EXPECT_EQ(first_pixel(*level.asset->references[1]->target.get<Texture>()), (Rgba{255, 128, 0, 255}));

    fs::remove(game.folder / "Skin.png");
    EXPECT_THAT(game.visit().warnings, HasSubstr("goes without Skin"));
    game.options.role = level::Role::dedicated;
    EXPECT_THAT(game.visit().kinds, ElementsAre(Key("xnb")));
}

}  // namespace
}  // namespace urtext::testing
