#include "urtext/quake3/walker.hpp"

#include "urtext/core/text.hpp"

namespace urtext::quake3 {
namespace {

BoxWalker::World world_of(const CollisionMap& map, std::span<const Entity> entities) {
    std::vector<std::pair<CollisionModel, Placement>> obstacles;
    for (const Entity& entity : entities) {
        const std::string_view kind = entity.find("classname").value_or("");
        const std::string_view name = entity.find("model").value_or("");
        if (!kind.starts_with("func_") || kind.find("door") != std::string_view::npos ||
            !name.starts_with('*'))
            continue;
        if (const Result<CollisionModel> model = map.model(parse_word(name.substr(1)).value_or(-1)))
            obstacles.emplace_back(*model, Placement{entity.find_vector("origin").value_or(Vec3{})});
    }
    const auto nearest_hit = [world = map.world(), obstacles](const Vec3& from, const Vec3& to) {
        const TraceQuery query{from, to, player_box, contents::mask_player};
        Trace nearest = world.trace(query);
        for (const auto& [model, placement] : obstacles) {
            const Trace hit = model.trace(query, placement);
            if (hit.fraction < nearest.fraction) nearest = hit;
        }
        return nearest;
    };
    return {
        .trace =
            [nearest_hit](const Vec3& from, const Vec3& to) {
                const Trace hit = nearest_hit(from, to);
                return BoxWalker::Stop{hit.fraction, hit.end, hit.plane.normal};
            },
        .has_room = [nearest_hit](const Vec3& origin) { return !nearest_hit(origin, origin).start_solid; },
        .bottom = map.world().bounds().mins[2],
        .eye_height = 26,
        .step_height = 18,
        .gravity = 800,
        .jump_speed = 270};
}

}  // namespace

Walker::Walker(const CollisionMap& map, std::span<const Entity> entities)
    : BoxWalker(world_of(map, entities)) {}

}  // namespace urtext::quake3
