#include "urtext/quake3/scene.hpp"

#include <fmt/format.h>

#include "core/failure.hpp"
#include "core/slashed_names.hpp"
#include "quake3/collision/data.hpp"
#include "quake3/drawing/world.hpp"
#include "quake3/frame.hpp"
#include "quake3/level/props.hpp"
#include "quake3/scene/lights.hpp"
#include "quake3/scene/model_scene.hpp"
#include "scene/building.hpp"
#include "scene/solids.hpp"
#include "urtext/core/text.hpp"

namespace urtext::quake3 {
namespace {

/// A scene with a node for each entity, and mesh i for model i, without triangles. Node 0 is the world.
scene::Scene scene_of_entities(const Level& level) {
    scene::Scene made{.name = std::string(stem_of(level.bsp.name)), .warnings = level.warnings};
    for (std::size_t i = 0; i < level.bsp.models.size(); ++i)
        made.meshes.push_back({i == 0 ? "world" : fmt::format("*{}", i)});
    made.nodes.push_back({.name = "worldspawn", .mesh = 0});
    if (!level.entities.empty()) made.nodes[0].keys = level.entities[0];
    for (std::size_t i = 1; i < level.entities.size(); ++i) {
        const Entity& entity = level.entities[i];
        const std::int32_t model = submodel_of(level.bsp, entity);
        // A brush model's angle, such as a door's, is its direction of movement and no rotation.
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

std::string kind_of_contents(std::int32_t bits) {
    constexpr auto kinds =
        std::to_array<std::pair<std::int32_t, const char*>>({{contents::solid, "solid"},
                                                             {contents::player_clip, "playerclip"},
                                                             {contents::lava, "lava"},
                                                             {contents::slime, "slime"},
                                                             {contents::water, "water"},
                                                             {contents::fog, "fog"},
                                                             {contents::trigger, "trigger"}});
    const auto found =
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

void add_with_layers(scene::Mesh& mesh, const DrawSurface& surface, const MaterialConverter& converter,
                     const ConvertedMaterial& converted, std::int32_t lightmap) {
    converter.add_drawn(scene::primitive_for(mesh, converted.material), surface, converted, lightmap);
    DrawSurface lifted = converted.layers.empty() ? DrawSurface() : surface;
    for (const ConvertedMaterial& layer : converted.layers) {
        for (DrawVertex& vertex : lifted.vertices)
            vertex.position = vertex.position + vertex.normal * (scene::layer_lift / scene::metres_per_inch);
        converter.add_drawn(scene::primitive_for(mesh, layer.material), lifted, layer, lightmap);
    }
}

// Models may share surfaces, and each gets a copy.
void check_vertex_count(const Bsp& bsp, std::span<const DrawSurface> surfaces) {
    WorkBudget budget = WorkBudget::for_vertices();
    for (const Bsp::Model& model : bsp.models) {
        for (const DrawSurface& surface : surfaces.subspan(model.surfaces.first, model.surfaces.count))
            budget.spend(surface.vertices.size() + surface.indices.size() / 3 + 1, "vertices to show");
    }
}

}  // namespace

Result<scene::Scene> to_scene(const Level& level, const SearchPath& files) {
    return guarded(level.bsp.name, [&] {
        const Bsp& bsp = level.bsp;
        scene::Scene made = scene_of_entities(level);
        made.warnings = warnings_for_showing(level);
        const std::int32_t sky = scene::append(made.meshes, scene::Mesh{"sky"});
        const std::vector<DrawSurface> surfaces = draw_surfaces(level, true);
        check_vertex_count(bsp, surfaces);
        MaterialConverter converter({level.images, level.image_files, bsp.lightmaps, scene::Shading::prelit},
                                    made, files);
        for (std::int32_t model = 0; model < std::ssize(bsp.models); ++model) {
            const Range range = bsp.models[model].surfaces;
            for (std::int32_t i = range.first; i < range.first + range.count; ++i) {
                if (surfaces[i].indices.empty()) continue;
                const std::int32_t shader = bsp.surfaces[i].shader;
                const std::int32_t lightmap = lightmap_of(bsp, bsp.surfaces[i]);
                const ConvertedMaterial& converted = converter.of(level.materials[shader], lightmap);
                scene::Mesh& mesh = made.meshes[model == 0 && level.materials[shader].sky ? sky : model];
                if (converted.material != scene::none)
                    add_with_layers(mesh, surfaces[i], converter, converted, lightmap);
            }
        }
        if (!made.meshes[sky].primitives.empty()) made.nodes.push_back({.name = "sky", .mesh = sky});
        add_props(made, level, converter);
        add_lights(made, level);
        const Pose eye = first_view(level);
        made.nodes.push_back(scene::players_camera(eye.origin, eye.axes[0]));
        return made;
    });
}

Result<scene::Scene> collision_scene(const Level& level) {
    return guarded(level.bsp.name, [&] {
        const Bsp& bsp = level.bsp;
        const collision::Geometry& geometry = collision::Data::inside(level.collision).geometry;
        scene::Scene made = scene_of_entities(level);
        // The game makes a trigger_ entity's brushes triggers, whatever their contents.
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
