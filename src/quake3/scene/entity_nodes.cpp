#include "quake3/scene/entity_nodes.hpp"

#include <fmt/core.h>

#include "quake3/drawing/world.hpp"
#include "quake3/frame.hpp"
#include "scene/building.hpp"
#include "urtext/core/text.hpp"

namespace urtext::quake3 {

scene::Scene scene_of_entities(const Level& level) {
    const std::filesystem::path file(level.bsp.name);
    scene::Scene made{.name = file.stem().string(), .warnings = level.warnings};
    for (std::size_t i = 0; i < level.bsp.models.size(); ++i)
        made.meshes.push_back({i == 0 ? "world" : fmt::format("*{}", i)});
    made.nodes.push_back({.name = "worldspawn", .mesh = 0});
    if (!level.entities.empty()) made.nodes[0].keys = level.entities[0];
    for (std::size_t i = 1; i < level.entities.size(); ++i) {
        const Entity& entity = level.entities[i];
        const std::int32_t model = submodel_of(level.bsp, entity);
        // A door's angle is where it goes, and does not turn it.
        const float yaw = parse_float(entity.find("angle").value_or("")).value_or(0);
        const Vec3 angles = model != 0 ? Vec3{} : entity.find_vector("angles").value_or(Vec3{0, yaw, 0});
        made.nodes.push_back({.name = fmt::format("{}.{}", entity.find("classname").value_or("entity"), i),
                              .transform = scene::placement_from_z_up(
                                  entity.find_vector("origin").value_or(Vec3{}), Frame(angles).rows),
                              .mesh = model != 0 ? model : scene::none,
                              .keys = entity});
    }
    return made;
}

}  // namespace urtext::quake3
