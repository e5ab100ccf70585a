// The sample hall, built.
#pragma once

#include "parsing.hpp"
#include "support/sample_games.hpp"
#include "urtext/formats/collision.hpp"
#include "urtext/idtech4/cm_building.hpp"

namespace urtext::testing {

inline Game game_in_memory(const GameFiles& files, const std::string& dialect = "doom3") {
    const Blob zip(exact_copy(zip_of(files)));
    return value_of(Game::from_sources({value_of(zip_source(zip, "pak0.pk4"))},
                                       {.engine = "idtech4", .dialect = dialect}));
}

inline Result<Cm> built_from(const GameFiles& files, const std::string& dialect = "doom3", unsigned jobs = 1,
                             const std::string& target = "maps/hall.map") {
    return build_cm(value_of(game_in_memory(files, dialect).open(target)), jobs).map([](BuiltCm built) {
        return std::move(built.cm);
    });
}

inline CollisionMap collision_in(const GameFiles& files, const std::string& dialect = "doom3",
                                 bool plain = false, const std::string& target = "hall") {
    return std::get<CollisionMap>(
        value_of(collision_of(value_of(game_in_memory(files, dialect).open(target)), {plain})).map);
}

/// The hall's game, with these brushes and patches in place of its map's.
inline GameFiles world_of(const std::string& primitives) {
    GameFiles files = hall_game();
    files["maps/hall.map"] = "Version 2 { \"classname\" \"worldspawn\"\n" + primitives + "}";
    return files;
}

}  // namespace urtext::testing
