#include "viewer/walker.hpp"

#include "urtext/core/text.hpp"

namespace urtext::viewer {
namespace {

constexpr glm::vec3 eye_height{0, 0, 26};
constexpr glm::vec3 step_height{0, 0, 18};
constexpr float gravity = 800;
constexpr float jump_speed = 270;

bool is_floor(const quake3::Trace& hit) {
    return hit.fraction < 1 && hit.plane.normal[2] >= 0.7f;
}

}  // namespace

Walker::Walker(const quake3::Level& level)
    : map_(level.collision), lowest_(map_.world().bounds().mins[2] - 512) {
    for (const quake3::Entity& entity : level.entities) {
        const std::string_view kind = entity.find("classname").value_or("");
        const std::string_view name = entity.find("model").value_or("");
        if (!kind.starts_with("func_") || kind.find("door") != std::string_view::npos ||
            !name.starts_with('*'))
            continue;
        if (const Result<quake3::CollisionModel> model = map_.model(parse_word(name.substr(1)).value_or(-1)))
            obstacles_.emplace_back(*model, quake3::Placement{entity.find_vector("origin").value_or(Vec3{})});
    }
}

quake3::Trace Walker::trace(const glm::vec3& from, const glm::vec3& to) const {
    const quake3::TraceQuery query{numbers_of(from), numbers_of(to), quake3::player_box,
                                   quake3::contents::mask_player};
    quake3::Trace nearest = map_.world().trace(query);
    for (const auto& [model, placement] : obstacles_) {
        const quake3::Trace hit = model.trace(query, placement);
        if (hit.fraction < nearest.fraction) nearest = hit;
    }
    return nearest;
}

bool Walker::stand_at(const glm::vec3& eye) {
    const auto has_room = [&] { return !trace(origin_, origin_).start_solid; };
    origin_ = eye - eye_height;
    // A spawn point may lie a little in the floor, and the game lifts the player.
    if (!has_room()) origin_.z += 9;
    start_ = origin_;
    rising_ = 0;
    return has_room();
}

glm::vec3 Walker::slide(glm::vec3 from, glm::vec3 move) const {
    const glm::vec3 wanted = move;
    for (int bump = 0; bump < 4 && glm::dot(move, wanted) > 0; ++bump) {
        const quake3::Trace hit = trace(from, from + move);
        from = vector_of(hit.end);
        const glm::vec3 normal = vector_of(hit.plane.normal);
        move *= 1 - hit.fraction;
        move -= normal * (1.001f * glm::dot(move, normal));
    }
    return from;
}

glm::vec3 Walker::walk(const glm::vec3& wish, bool jumps, float seconds) {
    const bool stands = rising_ <= 0 && is_floor(trace(origin_, origin_ - glm::vec3(0, 0, 0.25f)));
    rising_ = stands ? jump_speed * static_cast<float>(jumps) : rising_ - gravity * seconds;

    glm::vec3 reached = slide(origin_, wish * seconds);
    // Over a step, or down one, if there is a floor on the other side.
    const glm::vec3 over = slide(vector_of(trace(origin_, origin_ + step_height).end), wish * seconds);
    const quake3::Trace down =
        trace(over, glm::vec3(over.x, over.y, origin_.z) - (stands ? step_height : glm::vec3(0)));
    const auto progress = [&](const glm::vec3& end) { return glm::dot(end - origin_, wish); };
    if (rising_ <= 0 && is_floor(down) && progress(over) >= progress(reached)) reached = vector_of(down.end);

    const glm::vec3 lift(0, 0, rising_ * seconds);
    const quake3::Trace vertical = trace(reached, reached + lift);
    const bool is_stopped = is_floor(vertical) || (vertical.fraction < 1 && rising_ > 0);
    origin_ = is_stopped ? vector_of(vertical.end) : slide(reached, lift);
    if (is_stopped) rising_ = 0;
    if (origin_.z < lowest_) stand_at(start_ + eye_height);
    return origin_ + eye_height;
}

}  // namespace urtext::viewer
