// Walking in a level, for a first-person camera. Lengths are in game units, with z up. Each engine has a
// Walker that makes one. It keeps its level's collision alive, and is for one thread at a time.
#pragma once

#include <functional>

#include "urtext/core/geometry.hpp"

namespace urtext {

/// A player's box. Its traces are the engine's; its movement is simpler than a game's. Doors do not stop it,
/// because nothing opens them. Call stand_at() before walk().
class BoxWalker {
public:
    struct Stop {
        float fraction = 1;
        Vec3 end{};
        Vec3 normal{};
    };

    struct World {
        std::function<Stop(const Vec3& from, const Vec3& to)> trace;
        std::function<bool(const Vec3& origin)> has_room;
        float bottom = 0;
        float eye_height = 0, step_height = 0, gravity = 0, jump_speed = 0;
    };

    explicit BoxWalker(World world) : world_(std::move(world)) {}

    /// Places the player, and returns false if there is no room. A fall out of the map ends here.
    bool stand_at(const Vec3& eye);
    /// `velocity` is horizontal, in units a second. Returns the eye's new position.
    Vec3 walk(const Vec3& velocity, bool jumps, float seconds);

private:
    /// Where the box ends up after `move`, sliding along what it hits.
    Vec3 slide(Vec3 from, Vec3 move) const;

    World world_;
    Vec3 start_{}, origin_{};
    float rising_ = 0;
};

}  // namespace urtext
