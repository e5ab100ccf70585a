#include "core/failure.hpp"
#include "quake3/collision/data.hpp"
#include "quake3/scene/entity_nodes.hpp"
#include "scene/solids.hpp"

namespace urtext::quake3 {
namespace {

std::string kind_of_contents(std::int32_t bits) {
    constexpr auto kinds =
        std::to_array<std::pair<std::int32_t, const char*>>({{contents::solid, "solid"},
                                                             {contents::player_clip, "playerclip"},
                                                             {contents::lava, "lava"},
                                                             {contents::slime, "slime"},
                                                             {contents::water, "water"},
                                                             {contents::fog, "fog"},
                                                             {contents::trigger, "trigger"}});
    const auto* const found =
        std::ranges::find_if(kinds, [&](const auto& kind) { return (bits & kind.first) != 0; });
    return found != kinds.end() ? found->second : "other";
}

void add_patch_faces(scene::CollisionMeshBuilder& builder, std::int32_t mesh, const collision::Patch& patch) {
    const collision::PatchShape& shape = patch.shape;
    const std::string kind = kind_of_contents(patch.contents);
    for (const collision::Facet& facet : shape.facets) {
        std::vector<scene::HalfSpace> sides{
            {shape.planes[facet.surface].normal, shape.planes[facet.surface].dist}};
        for (const collision::Border border : facet.borders.of(shape.borders))
            sides.push_back({shape.outward(border).normal, shape.outward(border).dist});
        builder.add(mesh, kind == "solid" ? "patch" : kind, scene::face_of(sides, 0), sides[0].normal);
    }
}

}  // namespace

Result<scene::Scene> collision_scene(const Level& level) {
    return guarded(level.bsp.name, [&] {
        const Bsp& bsp = level.bsp;
        const collision::Geometry& geometry = collision::Data::inside(level.collision).geometry;
        scene::Scene made = scene_of_entities(level);
        // The game makes a trigger of its brushes, whatever they hold.
        std::vector<bool> is_trigger(bsp.models.size());
        for (const scene::Node& node : made.nodes) {
            if (node.mesh > 0 && node.name.starts_with("trigger_")) is_trigger[node.mesh] = true;
        }
        scene::CollisionMeshBuilder builder(made);
        for (std::int32_t model = 0; model < std::ssize(bsp.models); ++model) {
            for (const Bsp::Brush& brush : bsp.models[model].brushes.of(bsp.brushes)) {
                std::vector<scene::HalfSpace> sides;
                for (std::int32_t i = 0; i < brush.sides.count; ++i) {
                    const Plane& plane = bsp.planes[bsp.brush_sides[brush.sides.first + i].plane];
                    sides.push_back({plane.normal, plane.dist});
                }
                builder.add_solid(
                    model,
                    is_trigger[model] ? "trigger" : kind_of_contents(bsp.shaders[brush.shader].contents),
                    sides);
            }
            const Range surfaces = bsp.models[model].surfaces;
            for (const collision::Patch& patch : geometry.patches) {
                if (patch.surface >= surfaces.first && patch.surface - surfaces.first < surfaces.count)
                    add_patch_faces(builder, model, patch);
            }
        }
        return made;
    });
}

}  // namespace urtext::quake3
