#include "urtext/idtech4/walker.hpp"

#include "core/failure.hpp"
#include "idtech4/level/entity_collision.hpp"
#include "urtext/idtech4/collision.hpp"

namespace urtext::idtech4 {
namespace {

struct Obstacle {
    CollisionModel model;
    Placement placement;
};

bool stops_player(const Keys& keys) {
    const std::string kind = lower_case(keys.find("classname").value_or(""));
    return kind.starts_with("func_") && kind.find("door") == std::string::npos && !keys.is_set("hide") &&
           (!keys.find("solid") || keys.is_set("solid"));
}

std::vector<Obstacle> obstacles_in(const Level& level, std::string_view entity_filter) {
    std::map<const Cm*, CollisionMap> maps;
    const auto map_of = [&](const Cm& cm) -> const CollisionMap& {
        if (!maps.contains(&cm)) maps.emplace(&cm, unwrap(CollisionMap::create(cm, level.declarations)));
        return maps.at(&cm);
    };
    std::vector<Obstacle> obstacles{{map_of(required_collision(level)).world(), {}}};
    for (const auto& [instance, cm, model] : entities_with_collision(level, entity_filter)) {
        if (cm != nullptr && stops_player(instance.keys))
            obstacles.push_back(
                {unwrap(map_of(*cm).model(model)), {instance.transform.origin, instance.transform.axes}});
    }
    return obstacles;
}

}  // namespace

Result<BoxWalker> walker_in(const Level& level, std::string_view entity_filter) {
    return guarded({}, [&] {
        const auto obstacles =
            std::make_shared<const std::vector<Obstacle>>(obstacles_in(level, entity_filter));
        const auto trace = [obstacles, player = TraceModel::box(player_box)](const Vec3& from,
                                                                             const Vec3& to) {
            BoxWalker::Stop nearest{1, to};
            for (const auto& [model, placement] : *obstacles) {
                const Trace made =
                    model.trace({from, to, {.shape = &player, .mask = contents::mask_player}, placement});
                if (made.fraction < nearest.fraction) nearest = {made.fraction, made.end, made.hit.normal};
            }
            return nearest;
        };
        return BoxWalker(
            {.trace = trace,
             .has_room = [trace](const Vec3& origin) { return trace(origin, origin).fraction == 1; },
             .bottom = obstacles->front().model.bounds().mins[2],
             .eye_height = 68,
             .step_height = 16,
             .gravity = 1066,
             .jump_speed = 320});
    });
}

}  // namespace urtext::idtech4
