// The collision of a target of any engine, in that engine's units. The results own all that they hold, and
// any number of threads may ask at once. Nothing is written anywhere.
#pragma once

#include <variant>

#include "urtext/formats/level.hpp"
#include "urtext/idtech4/collision.hpp"

namespace urtext {

/// Later releases may add engines.
using AnyCollision = std::variant<quake3::CollisionMap, idtech4::CollisionMap>;

struct CollisionRequest {
    bool plain = false;  ///< As in each engine's CollisionOptions.
    unsigned jobs = 0;   ///< Threads that build it; 0 for all processors.
};

struct TargetCollision {
    AnyCollision map;
    Warnings warnings;
};

/// For a Quake 3 map, or for an id Tech 4 level, .cm or static model. What the engine would build is built. A
/// .cm that is itself the target is taken even if it is stale.
[[nodiscard]] Result<TargetCollision> collision_of(const Target& target,
                                                   const CollisionRequest& request = {});
/// Its generation may be closed.
[[nodiscard]] Result<TargetCollision> collision_of(const LoadedLevel& level);

struct BuiltCm {
    idtech4::Cm cm;
    Warnings warnings;
};

/// For an id Tech 4 level or static model, by the rules of the game's dialect. Any .cm that it has is not
/// looked at.
[[nodiscard]] Result<BuiltCm> build_cm(const Target& target, unsigned jobs = 0);

}  // namespace urtext
