// Walking in a Quake 3 map, for a first-person camera.
#pragma once

#include "urtext/core/walker.hpp"
#include "urtext/quake3/collision.hpp"
#include "urtext/quake3/entities.hpp"

namespace urtext::quake3 {

class Walker : public BoxWalker {
public:
    /// The brush models of the "func_" `entities` are obstacles too.
    Walker(const CollisionMap& map, std::span<const Entity> entities);
};

}  // namespace urtext::quake3
