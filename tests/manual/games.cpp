#include "manual/games.hpp"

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

}  // namespace

void add_example_games(const Desk& desk) {
    std::filesystem::create_directory_symlink(baseoa(), desk / "baseoa");
    std::filesystem::create_symlink(openarena_native_module(), desk / "qagamex86_64.so");
    desk.write("base/pak000.pk4", zip_of(sample_idtech4_game()));
    XnbBuilder model;
    desk.write("Content/Models/Triangle.xnb", model_xnb(model));
    desk.write("Content/Levels/Docks.xnb", game_level_xnb());
}

}  // namespace urtext::testing
