#include "urtext/core/walker.hpp"

#include "core/vector_math.hpp"

namespace urtext {
namespace {

bool is_floor(const BoxWalker::Stop& hit) {
    return hit.fraction < 1 && hit.normal[2] >= 0.7f;
}

}  // namespace

bool BoxWalker::stand_at(const Vec3& eye) {
    origin_ = eye - Vec3{0, 0, world_.eye_height};
    // A spawn point may lie a little in the floor, and the game lifts the player.
    if (!world_.has_room(origin_)) origin_[2] += 9;
    start_ = origin_;
    rising_ = 0;
    return world_.has_room(origin_);
}

Vec3 BoxWalker::slide(Vec3 from, Vec3 move) const {
    const Vec3 wanted = move;
    for (int bump = 0; bump < 4 && dot(move, wanted) > 0; ++bump) {
        const Stop hit = world_.trace(from, from + move);
        from = hit.end;
        move = move * (1 - hit.fraction);
        move = move - hit.normal * (1.001f * dot(move, hit.normal));
    }
    return from;
}

Vec3 BoxWalker::walk(const Vec3& velocity, bool jumps, float seconds) {
    const Vec3 eye_height{0, 0, world_.eye_height};
    const Vec3 step_height{0, 0, world_.step_height};
    const bool stands = rising_ <= 0 && is_floor(world_.trace(origin_, origin_ - Vec3{0, 0, 0.25f}));
    rising_ = stands ? world_.jump_speed * static_cast<float>(jumps) : rising_ - world_.gravity * seconds;

    Vec3 reached = slide(origin_, velocity * seconds);
    // Over a step, or down one, if there is a floor on the other side.
    const Vec3 over = slide(world_.trace(origin_, origin_ + step_height).end, velocity * seconds);
    const Stop down =
        world_.trace(over, Vec3{over[0], over[1], origin_[2]} - (stands ? step_height : Vec3{}));
    const auto progress = [&](const Vec3& end) { return dot(end - origin_, velocity); };
    if (rising_ <= 0 && is_floor(down) && progress(over) >= progress(reached)) reached = down.end;

    const Vec3 lift{0, 0, rising_ * seconds};
    const Stop vertical = world_.trace(reached, reached + lift);
    const bool is_stopped = is_floor(vertical) || (vertical.fraction < 1 && rising_ > 0);
    origin_ = is_stopped ? vertical.end : slide(reached, lift);
    if (is_stopped) rising_ = 0;
    if (origin_[2] < world_.bottom - 512) stand_at(start_ + eye_height);
    return origin_ + eye_height;
}

}  // namespace urtext
