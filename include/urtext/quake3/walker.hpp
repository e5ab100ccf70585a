// Walking in a Quake 3 map, for a first-person camera. Lengths are in game units, with z up. A Walker keeps
// its map alive, and is for one thread at a time.
#pragma once

#include "urtext/quake3/collision.hpp"
#include "urtext/quake3/entities.hpp"

namespace urtext::quake3 {

/// A player's box. Its traces are the engine's; its movement is simpler than a game's. Doors do not stop it,
/// because nothing opens them.
class Walker {
public:
    /// The brush models of the "func_" `entities` are obstacles too. Call stand_at() before walk().
    Walker(const CollisionMap& map, std::span<const Entity> entities);

    /// Places the player, and returns false if there is no room. A fall out of the map ends here.
    bool stand_at(const Vec3& eye);
    /// `velocity` is horizontal, in units a second. Returns the eye's new position.
    Vec3 walk(const Vec3& velocity, bool jumps, float seconds);

private:
    Trace trace(const Vec3& from, const Vec3& to) const;
    /// Where the box ends up after `move`, sliding along what it hits.
    Vec3 slide(Vec3 from, Vec3 move) const;

    CollisionModel world_;
    std::vector<std::pair<CollisionModel, Placement>> obstacles_;
    Vec3 start_{}, origin_{};
    float rising_ = 0;
};

}  // namespace urtext::quake3
