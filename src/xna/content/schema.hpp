#pragma once

#include <map>
#include <optional>
#include <span>

#include "urtext/xna/game_types.hpp"
#include "xna/content/type_name.hpp"

namespace urtext::xna {

struct SchemaMember {
    TypeName type;
    std::string name;
    bool is_shared = false;
};

struct EnumConstant {
    std::string name;
    std::int64_t value = 0;
};

struct GameType {
    /// Of two declarations of one name, that with the earlier kind counts.
    enum class Origin {
        given,     ///< By a schema or in C++.
        assembly,  ///< It must fit a file to the last byte, and so must the next kind.
        assumed,   ///< The layout that types of this name usually have.
        external,  ///< Only its name is known.
    };

    bool is_value = false;
    Origin origin = Origin::given;
    std::vector<std::string> parameters = {};
    std::optional<TypeName> base = {};
    std::vector<SchemaMember> members = {};  ///< Without those of its base.
    std::string integer_type = {};           ///< Of an enum.
    std::vector<EnumConstant> constants = {};
    TypeReader read = {};   ///< If it is written in C++.
    std::string lack = {};  ///< Why an assembly gave no layout for it.
    /// It is external for its hand-written reader, but its members serve a file that does not use that.
    bool can_be_reflected = false;
};

struct GameTypes::Known {
    /// By key_of().
    std::map<std::string, GameType, std::less<>> types;
    /// The type that each of a game's own readers reads.
    std::map<std::string, std::string, std::less<>> readers;
};

using KnownTypes = GameTypes::Known;

/// Gives the types of a game's assemblies, for a file that names those and lacks a type.
using FurtherTypes =
    std::function<std::shared_ptr<const KnownTypes>(const std::vector<std::string>& assemblies)>;

struct GameTypes::Further {
    FurtherTypes find;
};

GameTypes with_further_types(GameTypes types, FurtherTypes find);

/// Types of one name may differ in their number of parameters.
std::string key_of(std::string_view name, std::size_t parameters);

/// Whether a schema can have it as one word.
bool is_schema_word(std::string_view word);
/// "Int32" for "int", and any other word as it is.
std::string_view from_csharp(std::string_view word);
std::string_view to_csharp(std::string_view name);

// These throw a Failure.

/// Without a generic type's number of parameters.
inline std::string_view name_in_key(std::string_view key) {
    return key.substr(0, key.find('`'));
}

/// Adds its types, which replace those of their names unless they are only `extern`.
void parse_schema(std::string_view text, KnownTypes& known,
                  GameType::Origin origin = GameType::Origin::given);
TypeName read_schema_type(std::string_view text, const KnownTypes& known);

/// A schema that declares them all, a base before what derives from it. Those written in C++ are `extern`.
std::string schema_text(const KnownTypes& known);
/// As a schema spells it.
std::string spelled(const TypeName& type);

}  // namespace urtext::xna
