// Which model an entity collides with.
#pragma once

#include "core/ascii.hpp"
#include "idtech4/drawing/layout.hpp"

namespace urtext::idtech4 {

/// The names that the engine tries in turn, folded: an entity's "clipmodel", and then its "model" unless it
/// asks for a box or for nothing. `of_class` are the keys of its entityDef.
std::vector<std::string> collision_names(const Keys& own, const Keys& of_class = {});

struct CollidingEntity {
    Instance instance;
    const Cm* cm = nullptr;  ///< One of the level's. Null if the entity has no model to collide with.
    std::int32_t model = 0;
};

/// The entities that pass the filter, the world first. These throw a Failure if the level has no collision.
std::vector<CollidingEntity> entities_with_collision(const Level& level, std::string_view entity_filter);
const Cm& required_collision(const Level& level);

}  // namespace urtext::idtech4
