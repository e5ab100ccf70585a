#include "quake3/scene/lights.hpp"

#include "core/portable_math.hpp"
#include "quake3/level/targets.hpp"
#include "scene/building.hpp"

namespace urtext::quake3 {
namespace {

// q3map stores 7500 * light / distance², and the renderer shows four times that. A linear light cannot
// fall off so, and is made to agree where that gives half of full brightness.
scene::Light light_of(const Entity& entity) {
    const float strength = std::max(number_under(entity, "light", number_under(entity, "_light", 300)), 0.0f);
    const float squared_units = 4 * 7500 * strength / 127.5f;
    Vec3 color = entity.find_vector("_color").value_or(Vec3{1, 1, 1});
    color = std::ranges::max(color) > 0 ? color * (1 / std::ranges::max(color)) : Vec3{1, 1, 1};
    scene::Light light;
    set_brightness(light, scene::to_linear(color * 0.5f) *
                              (squared_units * scene::metres_per_inch * scene::metres_per_inch));
    return light;
}

}  // namespace

void add_lights(scene::Scene& made, const Level& level) {
    const Targets targets(level.entities);
    for (std::size_t i = 1; i < level.entities.size(); ++i) {
        const Entity& entity = level.entities[i];
        if (entity.find("classname") != "light") continue;
        scene::Light light = light_of(entity);
        const Entity* const target = targets.of(entity);
        if (const Vec3 way = target != nullptr ? origin_of(*target) - origin_of(entity) : Vec3{};
            std::isnormal(length(way))) {
            light.kind = scene::Light::Kind::spot;
            light.cone = math::atan2(number_under(entity, "radius", 64) + 16, length(way));
            made.nodes[i].transform = scene::aimed_from_z_up(origin_of(entity), way);
        }
        made.nodes[i].light = light;
    }
}

}  // namespace urtext::quake3
