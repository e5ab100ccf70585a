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
    bool is_assumed = false;                 ///< From the built-in skinning schema, not the user's.
};

struct GameTypes::Known {
    std::map<std::string, GameType, std::less<>> types;
    /// The type that each of a game's own readers reads.
    std::map<std::string, std::string, std::less<>> readers;
};

/// Throws a Failure.
TypeName read_schema_type(std::string_view text, const GameTypes::Known& known);

}  // namespace urtext::xna
