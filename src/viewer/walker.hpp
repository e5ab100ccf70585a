#pragma once

#include "urtext/quake3/level.hpp"
#include "viewer/vectors.hpp"

namespace urtext::viewer {

/// A player's box in a Quake 3 map. Its traces are the engine's; its moves are simpler than a game's. Doors
/// do not stop it, because nothing opens them.
class Walker {
public:
    explicit Walker(const quake3::Level& level);

    /// False if there is no room.
    bool stand_at(const glm::vec3& eye);
    /// `wish` is level, in units a second. Gives the eye.
    glm::vec3 walk(const glm::vec3& wish, bool jumps, float seconds);

private:
    quake3::Trace trace(const glm::vec3& from, const glm::vec3& to) const;
    /// As far along `move` as it gets, gliding along what it meets.
    glm::vec3 slide(glm::vec3 from, glm::vec3 move) const;

    quake3::CollisionMap map_;
    std::vector<std::pair<quake3::CollisionModel, quake3::Placement>> obstacles_;
    float lowest_;
    glm::vec3 start_{}, origin_{};
    float rising_ = 0;
};

}  // namespace urtext::viewer
