#include "urtext/quake3/walker.hpp"

#include "core/vector_math.hpp"
#include "urtext/core/text.hpp"

namespace urtext::quake3 {
namespace {

constexpr Vec3 eye_height{0, 0, 26};
constexpr Vec3 step_height{0, 0, 18};
constexpr float gravity = 800;
constexpr float jump_speed = 270;

bool is_floor(const Trace& hit) {
    return hit.fraction < 1 && hit.plane.normal[2] >= 0.7f;
}

}  // namespace

Walker::Walker(const CollisionMap& map, std::span<const Entity> entities) : world_(map.world()) {
    for (const Entity& entity : entities) {
        const std::string_view kind = entity.find("classname").value_or("");
        const std::string_view name = entity.find("model").value_or("");
        if (!kind.starts_with("func_") || kind.find("door") != std::string_view::npos ||
            !name.starts_with('*'))
            continue;
        if (const Result<CollisionModel> model = map.model(parse_word(name.substr(1)).value_or(-1)))
            obstacles_.emplace_back(*model, Placement{entity.find_vector("origin").value_or(Vec3{})});
    }
}

Trace Walker::trace(const Vec3& from, const Vec3& to) const {
    const TraceQuery query{from, to, player_box, contents::mask_player};
    Trace nearest = world_.trace(query);
    for (const auto& [model, placement] : obstacles_) {
        const Trace hit = model.trace(query, placement);
        if (hit.fraction < nearest.fraction) nearest = hit;
    }
    return nearest;
}

bool Walker::stand_at(const Vec3& eye) {
    const auto has_room = [&] { return !trace(origin_, origin_).start_solid; };
    origin_ = eye - eye_height;
    // A spawn point may lie a little in the floor, and the game lifts the player.
    if (!has_room()) origin_[2] += 9;
    start_ = origin_;
    rising_ = 0;
    return has_room();
}

Vec3 Walker::slide(Vec3 from, Vec3 move) const {
    const Vec3 wanted = move;
    for (int bump = 0; bump < 4 && dot(move, wanted) > 0; ++bump) {
        const Trace hit = trace(from, from + move);
        from = hit.end;
        move = move * (1 - hit.fraction);
        move = move - hit.plane.normal * (1.001f * dot(move, hit.plane.normal));
    }
    return from;
}

Vec3 Walker::walk(const Vec3& velocity, bool jumps, float seconds) {
    const bool stands = rising_ <= 0 && is_floor(trace(origin_, origin_ - Vec3{0, 0, 0.25f}));
    rising_ = stands ? jump_speed * static_cast<float>(jumps) : rising_ - gravity * seconds;

    Vec3 reached = slide(origin_, velocity * seconds);
    // Over a step, or down one, if there is a floor on the other side.
    const Vec3 over = slide(trace(origin_, origin_ + step_height).end, velocity * seconds);
    const Trace down = trace(over, Vec3{over[0], over[1], origin_[2]} - (stands ? step_height : Vec3{}));
    const auto progress = [&](const Vec3& end) { return dot(end - origin_, velocity); };
    if (rising_ <= 0 && is_floor(down) && progress(over) >= progress(reached)) reached = down.end;

    const Vec3 lift{0, 0, rising_ * seconds};
    const Trace vertical = trace(reached, reached + lift);
    const bool is_stopped = is_floor(vertical) || (vertical.fraction < 1 && rising_ > 0);
    origin_ = is_stopped ? vertical.end : slide(reached, lift);
    if (is_stopped) rising_ = 0;
    if (origin_[2] < world_.bounds().mins[2] - 512) stand_at(start_ + eye_height);
    return origin_ + eye_height;
}

}  // namespace urtext::quake3
