#include "quake3/drawing/world.hpp"

#include "core/ascii.hpp"
#include "core/vector_math.hpp"
#include "quake3/frame.hpp"
#include "scene/building.hpp"
#include "urtext/core/text.hpp"

namespace urtext::quake3 {
namespace {

DrawVertex draw_vertex(const Bsp::Vertex& vertex) {
    DrawVertex made{vertex.position, vertex.texture, vertex.lightmap, vertex.normal, overbright(vertex.rgba)};
    for (float& number : made.lightmap) number = std::isfinite(number) ? number : 0;
    return made;
}

scene::Grid grid_of(const Bsp& bsp, const Bsp::Surface& surface) {
    constexpr std::int32_t no_draw = 0x80;
    if ((bsp.shaders[surface.shader].surface_flags & no_draw) != 0) return {};
    scene::Grid control(surface.patch_height);
    for (std::int32_t i = 0; i < surface.patch_width * surface.patch_height; ++i)
        control[i / surface.patch_width].push_back(draw_vertex(bsp.vertices[surface.vertices.first + i]));
    return scene::tessellate(std::move(control));
}

bool is_flat(const Bsp::Surface& surface) {
    return surface.type == Bsp::SurfaceType::planar || surface.type == Bsp::SurfaceType::triangles;
}

std::size_t flat_cost(const Bsp::Surface& surface) {
    return is_flat(surface) ? surface.vertices.count + std::size_t{1} * surface.indices.count / 3 : 0;
}

DrawSurface flat_surface(const Bsp& bsp, const Bsp::Surface& surface, bool keeps_normals) {
    DrawSurface made;
    for (const Bsp::Vertex& vertex : surface.vertices.of(bsp.vertices)) {
        made.vertices.push_back(draw_vertex(vertex));
        if (surface.type == Bsp::SurfaceType::planar && (!keeps_normals || vertex.normal == Vec3{}))
            made.vertices.back().normal = surface.vectors[2];
    }
    const auto indices = surface.indices.of(bsp.indices);
    made.indices.assign(indices.begin(), indices.end() - std::ssize(indices) % 3);
    return made;
}

}  // namespace

std::vector<DrawSurface> draw_surfaces(const Level& level, bool keeps_normals) {
    const Bsp& bsp = level.bsp;
    if (level.materials.size() != bsp.shaders.size())
        fail(ErrorCode::invalid_argument, {}, "the level was loaded without its materials");
    std::vector<DrawSurface> made(bsp.surfaces.size());
    std::vector<scene::Grid> grids(made.size());
    std::vector<scene::Grid*> patches;
    WorkBudget budget = WorkBudget::for_vertices();
    // These are known beforehand, so that too many are refused before any is made.
    for (const Bsp::Surface& surface : bsp.surfaces) budget.spend(flat_cost(surface), "vertices to show");
    for (std::size_t i = 0; i < made.size(); ++i) {
        const Bsp::Surface& surface = bsp.surfaces[i];
        if (surface.type == Bsp::SurfaceType::patch) {
            grids[i] = grid_of(bsp, surface);
            if (grids[i].empty()) continue;
            patches.push_back(&grids[i]);
            budget.spend(std::uint64_t{grids[i].size()} * grids[i][0].size(), "vertices to show");
        } else if (is_flat(surface)) {
            made[i] = flat_surface(bsp, surface, keeps_normals);
        }
    }
    scene::stitch(patches);
    for (std::size_t i = 0; i < made.size(); ++i) {
        for (const std::vector<DrawVertex>& row : grids[i])
            made[i].vertices.insert(made[i].vertices.end(), row.begin(), row.end());
        if (!grids[i].empty()) made[i].indices = scene::grid_indices(grids[i]);
    }
    return made;
}

std::int32_t lightmap_of(const Bsp& bsp, const Bsp::Surface& surface) {
    const bool is_known = surface.lightmap >= vertex_lit && surface.lightmap < std::ssize(bsp.lightmaps);
    return is_known && surface.type != Bsp::SurfaceType::triangles ? surface.lightmap : vertex_lit;
}

Rgba overbright(Rgba color) {
    const int brightest = 4 * std::max({color[0], color[1], color[2]});
    for (std::uint8_t& channel : std::span(color).first<3>())
        channel = static_cast<std::uint8_t>(4 * channel * 255 / std::max(brightest, 255));
    return color;
}

Image lightmap_image(const Bsp::Lightmap& lightmap) {
    std::vector<Rgba> pixels(lightmap.size() / 3);
    for (std::size_t i = 0; i < pixels.size(); ++i)
        pixels[i] = overbright({lightmap[3 * i], lightmap[3 * i + 1], lightmap[3 * i + 2], 255});
    return {128, 128, std::move(pixels)};
}

std::int32_t submodel_of(const Bsp& bsp, const Entity& entity) {
    const std::string_view name = entity.find("model").value_or("");
    const std::int64_t number = name.starts_with('*') ? parse_integer(name.substr(1)).value_or(0) : 0;
    return number > 0 && number < std::ssize(bsp.models) ? static_cast<std::int32_t>(number) : 0;
}

Pose first_view(const Level& level) {
    constexpr Vec3 eye_height{0, 0, 26};
    for (const std::string_view kind :
         {"info_player_deathmatch", "info_player_start", "team_ctf_red", "info_ut_spawn", "info_player_"}) {
        for (const Entity& entity : level.entities) {
            const std::optional<Vec3> origin = entity.find_vector("origin");
            if (!origin || !starts_without_case(entity.find("classname").value_or(""), kind)) continue;
            const float yaw = parse_float(entity.find("angle").value_or(""))
                                  .value_or(entity.find_vector("angles").value_or(Vec3{})[1]);
            return {*origin + eye_height, Frame({0, yaw, 0}).rows};
        }
    }
    return {midpoint(level.bsp.models[0].bounds.mins, level.bsp.models[0].bounds.maxs) + eye_height};
}

}  // namespace urtext::quake3
