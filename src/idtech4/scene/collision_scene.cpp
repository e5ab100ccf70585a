#include "core/failure.hpp"
#include "idtech4/drawing/material_cache.hpp"
#include "idtech4/level/entity_collision.hpp"
#include "idtech4/scene/models.hpp"
#include "scene/solids.hpp"
#include "urtext/idtech4/scene.hpp"

namespace urtext::idtech4 {
namespace {

const char* kind_of_contents(std::uint32_t bits) {
    if ((bits & contents::solid) != 0) return "solid";
    if ((bits & contents::player_clip) != 0) return "playerclip";
    if ((bits & contents::water) != 0) return "water";
    return (bits & contents::trigger) != 0 ? "trigger" : "other";
}

class CmConverter {
public:
    CmConverter(scene::Scene& scene, const Declarations& declarations)
        : scene_(scene), builder_(scene), material_cache_(declarations) {}

    std::int32_t mesh_of(const Cm& cm, const CmModel& model) {
        const auto [entry, is_new] = meshes_.try_emplace(&model);
        if (!is_new) return entry->second;
        entry->second = scene::append(scene_.meshes, scene::Mesh{std::string(cm.names[model.name])});
        for (const CmPolygon& polygon : model.polygons.of(cm.polygons)) {
            std::vector<Vec3> corners;
            for (const std::int32_t edge : polygon.edges.of(cm.polygon_edges))
                corners.push_back(model.vertices.of(
                    cm.vertices)[model.edges.of(cm.edges)[std::abs(edge)].vertices[edge < 0 ? 1 : 0]]);
            std::ranges::reverse(corners);  // Unlike what is drawn, they run counter-clockwise.
            const Material& material = material_cache_.material(std::string(cm.materials[polygon.material]));
            builder_.add(entry->second, kind_of_contents(material.contents), corners, polygon.plane.normal);
        }
        return entry->second;
    }

private:
    scene::Scene& scene_;
    scene::CollisionMeshBuilder builder_;
    MaterialCache material_cache_;
    std::map<const CmModel*, std::int32_t> meshes_;
};

}  // namespace

scene::Scene collision_scene(const Cm& cm, const Declarations& declarations) {
    scene::Scene made;
    CmConverter converter(made, declarations);
    for (const CmModel& model : cm.models)
        made.nodes.push_back(
            {.name = std::string(cm.names[model.name]), .mesh = converter.mesh_of(cm, model)});
    return made;
}

Result<scene::Scene> collision_scene(const Level& level, std::string_view entity_filter) {
    return guarded({}, [&] {
        if (!level.map) return collision_scene(required_collision(level), level.declarations);
        scene::Scene made{.warnings = level.warnings};
        CmConverter converter(made, level.declarations);
        for (const auto& [instance, cm, model] : entities_with_collision(level, entity_filter)) {
            scene::Node node = node_of(instance);
            if (cm != nullptr) node.mesh = converter.mesh_of(*cm, cm->models[model]);
            made.nodes.push_back(std::move(node));
        }
        return made;
    });
}

}  // namespace urtext::idtech4
