#pragma once

#include <map>

#include "urtext/xna/game_types.hpp"
#include "xna/content/type_name.hpp"

namespace urtext::xna {

struct SchemaMember {
    TypeName type;
    std::string name;
    bool is_shared = false;
};

struct GameType {
    bool is_value = false;
    std::vector<SchemaMember> members = {};  ///< Those of its base class first.
    std::string integer_type = {};           ///< Of an enum.
    TypeReader read = {};                    ///< If it is written in C++.
    bool is_assumed = false;                 ///< It is ours, and not from the game's user.
};

struct GameTypes::Known {
    std::map<std::string, GameType, std::less<>> types;
    /// The type that each of a game's own readers reads.
    std::map<std::string, std::string, std::less<>> readers;
};

// Both throw a Failure.
void read_schema(std::string_view text, GameTypes::Known& known);
TypeName read_schema_type(std::string_view text, const GameTypes::Known& known);

}  // namespace urtext::xna
