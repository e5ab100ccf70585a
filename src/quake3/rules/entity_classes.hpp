// What the stock game does with each class of entity, and which classes are those of well-known mods.
#pragma once

#include <string_view>

namespace urtext::quake3 {

struct EntityClass {
    enum class Role {
        point,
        removed,  ///< It serves the compiler, and gives up its slot at once.
        item,
        trigger,  ///< This and the next need a brush model.
        mover,
        of_mod,  ///< The stock game passes over it, as its maker knows.
    };
    enum class Aim {
        none,
        optional,  ///< A `target` must exist if it is given.
        required,
    };

    std::string_view names = {};  ///< Between spaces.
    Role role = Role::point;
    Aim aim = Aim::none;
    std::string_view sounds = {};  ///< That it takes slots for, by any names that tell them apart.
};

/// Null if no game is known to have it. Case counts.
const EntityClass* entity_class_named(std::string_view name);

/// By the name of a class or of a map. That game has replaced the stock one's classes, and its source is
/// closed.
bool is_urban_terrors(std::string_view name);

}  // namespace urtext::quake3
