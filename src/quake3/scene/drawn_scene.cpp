#include "core/failure.hpp"
#include "quake3/scene/entity_nodes.hpp"
#include "quake3/scene/material_converter.hpp"

namespace urtext::quake3 {
namespace {

void add_drawn(scene::Primitive& primitive, const DrawSurface& surface, const ConvertedMaterial& converted,
               const MaterialConverter& converter, std::int32_t lightmap) {
    scene::add_clockwise(primitive, surface.indices);
    for (const DrawVertex& vertex : surface.vertices) {
        primitive.positions.push_back(scene::point_from_z_up(vertex.position));
        primitive.normals.push_back(scene::direction_from_z_up(vertex.normal));
        primitive.coordinates.push_back(coordinates_of(converted.shown, vertex, {}));
        if (converted.has_second_coordinates)
            primitive.second_coordinates.push_back(
                converted.has_lightmap ? converter.in_atlas(lightmap, vertex.lightmap) : vertex.lightmap);
        if (!converted.has_colors) continue;
        primitive.colors.push_back(vertex.color);
        if (!converted.shown.blends() || converted.shown.alpha != Stage::Generator::vertex)
            primitive.colors.back()[3] = 255;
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
        if (level.materials.size() != bsp.shaders.size())
            fail(ErrorCode::invalid_argument, {}, "the level was loaded without its materials");
        scene::Scene made = scene_of_entities(level);
        const std::int32_t sky = scene::append(made.meshes, scene::Mesh{"sky"});
        const std::vector<DrawSurface> surfaces = draw_surfaces(bsp);
        check_vertex_count(bsp, surfaces);
        MaterialConverter converter(level, made, files);
        for (std::int32_t model = 0; model < std::ssize(bsp.models); ++model) {
            const Range range = bsp.models[model].surfaces;
            for (std::int32_t i = range.first; i < range.first + range.count; ++i) {
                if (surfaces[i].indices.empty()) continue;
                const std::int32_t shader = bsp.surfaces[i].shader;
                const std::int32_t lightmap = lightmap_of(bsp, bsp.surfaces[i]);
                const ConvertedMaterial& converted = converter.of(shader, lightmap);
                scene::Mesh& mesh = made.meshes[model == 0 && level.materials[shader].sky ? sky : model];
                if (converted.material != scene::none)
                    add_drawn(scene::primitive_for(mesh, converted.material), surfaces[i], converted,
                              converter, lightmap);
            }
        }
        if (!made.meshes[sky].primitives.empty()) made.nodes.push_back({.name = "sky", .mesh = sky});
        return made;
    });
}

}  // namespace urtext::quake3
