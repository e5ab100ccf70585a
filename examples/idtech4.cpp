// Loads a level of Doom 3 or Quake 4, and tells which area each entity is in: example_idtech4 base
// game/mars_city1
#include <cstdio>
#include <sstream>

#include "urtext/formats/level.hpp"

int main(int count, char** words) {
    using namespace urtext;
    if (count != 3) return std::puts("usage: example_idtech4 GAME_FOLDER LEVEL"), 2;

    const auto loaded = Game::mount(std::array{std::filesystem::path(words[1])}, {.engine = "idtech4"})
                            .and_then([&](const Game& game) { return load_level(game, words[2]); });
    if (!loaded) return std::puts(describe(loaded.error()).c_str()), 1;
    const auto* const level = std::get_if<idtech4::Level>(&loaded->content);
    if (level == nullptr || !level->map || !level->world) return std::puts("it needs a .map and a .proc"), 1;

    for (const idtech4::Entity& entity : level->map->entities) {
        Vec3 origin{};
        std::istringstream(std::string(entity.keys.find("origin").value_or(""))) >> origin[0] >> origin[1] >>
            origin[2];
        std::printf("%s is in area %d\n", std::string(entity.keys.find("name").value_or("the world")).c_str(),
                    point_in_area(level->world->areas, origin));
    }
}
