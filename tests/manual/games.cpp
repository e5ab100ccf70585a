#include "manual/games.hpp"

#include "support/effect_builder.hpp"
#include "support/xnb_builder.hpp"

namespace urtext::testing {
namespace {

/// An object of the class Game.Level that docs/xna.md declares.
std::string game_level_xnb() {
    XnbBuilder builder;
    builder.id("ReflectiveReader`1[[Game.Spawn, Game]]");
    std::string root = builder.id("ReflectiveReader`1[[Game.Level, Game]]");
    root += builder.text("The Docks") + bytes_of('\2');
    root += builder.id("ListReader`1[[Game.Spawn, Game]]") + bytes_of(1, 8.f, 0.f, -4.f, 90.f);
    return builder.file(root + bytes_of(true, 300));
}

/// Each of its two passes halves the colour of its one texture.
std::string fade_effect() {
    const std::string shader = bytes_of(
        0xffff0200, 0x05000051, 0xa00f0000, 0.5f, 0.5f, 0.5f, 1.f, 0x0200001f, 0x80000000, 0xb00f0000,
        0x0200001f, 0x90000000, 0xa00f0800, 0x03000042, 0x800f0000, 0xb0e40000, 0xa0e40800, 0x03000005,
        0x800f0000, 0x80e40000, 0xa0e40000, 0x02000001, 0x800f0800, 0x80e40000, 0xffff);
    const BuiltState pixel_shader{147, object_value(xna::ParameterType::pixel_shader), {{0, shader}}};
    BuiltEffect effect;
    effect.techniques = {{"Twice", {{"First", {pixel_shader}}, {"Second", {pixel_shader}}}}};
    return build_effect(effect);
}

}  // namespace

void add_example_games(const Desk& desk) {
    std::filesystem::create_directory_symlink(baseoa(), desk / "baseoa");
    std::filesystem::create_symlink(openarena_native_module(), desk / "qagamex86_64.so");
    desk.write("base/pak000.pk4", zip_of(sample_idtech4_game()));
    XnbBuilder model;
    desk.write("Content/Models/Triangle.xnb", model_xnb(model));
    desk.write("Content/Effects/Fade.fxb", fade_effect());
    desk.write("Game.dll", read_text(own_data("xna/Game.dll")));
    desk.write("Content/Tile.xnb", texture_xnb(4, 4, 4, bytes_of(0xf800, 0)));
    desk.write("Content/Levels/Docks.xnb", game_level_xnb());
}

}  // namespace urtext::testing
