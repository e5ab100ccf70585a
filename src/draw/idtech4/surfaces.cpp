#include "draw/idtech4/surfaces.hpp"

namespace urtext::draw {
namespace {

using idtech4::Lighting;
using idtech4::MaterialStage;

RenderState state_of(const MaterialStage& stage, const idtech4::StageValues& values,
                     const SurfacePasses& passes) {
    constexpr std::array<std::pair<float, float>, 3> vertex_mixes{{{0, 1}, {1, 0}, {-1, 1}}};
    const auto [scale, bias] = vertex_mixes.at(static_cast<std::size_t>(stage.vertex_color));
    const bool is_lit = stage.lighting != Lighting::ambient;
    return {.tint = glm::clamp(std::bit_cast<glm::vec4>(values.color), 0.0f, 1.0f),
            .vertex_scale = scale,
            .vertex_bias = bias,
            .source = is_lit ? GL_ONE : blend_factor(stage.source_factor),
            .destination = is_lit ? GL_ONE : blend_factor(stage.destination_factor),
            .depth_test = passes.depth ? GLenum{GL_EQUAL} : GLenum{GL_LEQUAL},
            .writes_depth = false,
            .is_decal = !passes.depth,
            .culled = passes.placed->surface->material->two_sided ? GLenum{0} : GLenum{GL_BACK}};
}

}  // namespace

Layer SurfaceRenderer::layer_of(const Texture* texture, const MaterialStage& stage,
                                const idtech4::StageValues& values) {
    return {texture != nullptr ? gl.texture_of(*texture) : 0, stage.wrapping != idtech4::Wrapping::repeats,
            true, glm::transpose(glm::mat2x3(to_glm(values.moved[0]), to_glm(values.moved[1])))};
}

void SurfaceRenderer::set_pose(const idtech4::Shape& shape, std::vector<RenderSurface>& surfaces) {
    for (std::size_t i = 0; i < surfaces.size(); ++i) {
        const idtech4::Surface& source = shape.surfaces.of(shape.geometry.surfaces)[i];
        std::vector<RenderVertex> vertices;
        Extent extent;
        for (const idtech4::Vertex& vertex : source.vertices.of(shape.geometry.vertices)) {
            vertices.push_back({vertex.position, vertex.st, vertex.color, vertex.normal});
            extent.add(to_glm(vertex.position));
        }
        surfaces[i].triangles.fill(vertices, source.indices.of(shape.geometry.indices));
        surfaces[i].bounds = extent.bounds();
    }
}

std::vector<RenderSurface> SurfaceRenderer::upload(const idtech4::Shape& shape) {
    std::vector<RenderSurface> surfaces(shape.materials.size());
    set_pose(shape, surfaces);
    for (std::size_t i = 0; i < surfaces.size(); ++i) {
        surfaces[i].material = &materials.material(shape.materials[i]);
        surfaces[i].is_stand_in = materials.is_stand_in(shape.materials[i]);
        for (const MaterialStage& stage : surfaces[i].material->stages) {
            if (is_plain_stage(stage)) materials.image(stage);
        }
    }
    return surfaces;
}

// A bump stage serves the diffuse and specular ones after it. One of each of those are drawn together.
void SurfaceRenderer::add_lit(SurfacePasses& passes, const MaterialStage& stage, RenderState state,
                              Relief& relief) {
    if (stage.lighting == Lighting::bump) {
        relief.normals = stage.image.text == "_flat" ? Layer() : state.layer;
        return;
    }
    state.relief = relief;
    if (stage.lighting == Lighting::diffuse) {
        if (state.layer.texture == 0) state.layer.texture = gl.texture_of(placeholder_);
        return passes.lit.push_back(state);
    }
    if (state.layer.texture == 0) return;
    const Relief shining{relief.normals, state.layer, state.tint};
    const auto takes_it = [&](const RenderState& last) {
        return last.relief && last.relief->specular.texture == 0 &&
               last.relief->normals.texture == relief.normals.texture;
    };
    if (passes.lit.empty() || !takes_it(passes.lit.back()))
        passes.lit.emplace_back(state).tint = {0, 0, 0, 1};
    passes.lit.back().relief = shining;
}

void SurfaceRenderer::add_unlit(SurfacePasses& passes, const MaterialStage& stage, RenderState state) {
    if (state.layer.texture == 0) {
        // A placeholder in a glow or a decal would cover the surface that it belongs to.
        const auto& stages = passes.placed->surface->material->stages;
        if (!passes.unlit.empty() ||
            std::ranges::count(stages, Lighting::diffuse, &MaterialStage::lighting) > 0)
            return;
        state.layer.texture = gl.texture_of(placeholder_);
    }
    if (stage.has_alpha_test && !passes.depth) state.kept_alpha.x = stage.alpha_threshold;
    passes.unlit.push_back(state);
}

SurfacePasses SurfaceRenderer::passes_of(const PlacedSurface& placed, double seconds) {
    const idtech4::Material& material = *placed.surface->material;
    SurfacePasses passes{&placed};
    if ((material.coverage != idtech4::Coverage::translucent || placed.surface->is_stand_in) &&
        !material.stages.empty())
        passes.depth = RenderState{.tint = {0, 0, 0, 1},
                                   .vertex_scale = 0,
                                   .vertex_bias = 1,
                                   .culled = material.two_sided ? GLenum{0} : GLenum{GL_BACK}};
    const std::vector<idtech4::StageValues> values =
        materials.evaluator().values_at(material, placed.parameters, seconds);
    Relief relief;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const MaterialStage& stage = material.stages[i];
        if (!values[i].is_active) continue;
        RenderState state = state_of(stage, values[i], passes);
        if (is_sky_stage(stage)) passes.skies.push_back({materials.cube(stage.image), state});
        if (!is_plain_stage(stage)) continue;
        state.layer = layer_of(materials.image(stage).texture.get(), stage, values[i]);
        if (stage.has_alpha_test && passes.depth) {
            passes.depth->layer = state.layer;
            passes.depth->kept_alpha.x = values[i].alpha_threshold + 0.5f / 255;
        }
        stage.lighting == Lighting::ambient ? add_unlit(passes, stage, state)
                                            : add_lit(passes, stage, state, relief);
    }
    return passes;
}

Drawn SurfaceRenderer::fill_depth(std::span<const SurfacePasses> surfaces) {
    Drawn drawn;
    for (const auto& [placed, depth, lit, unlit, skies] : surfaces) {
        if (depth) gl.draw(placed->surface->triangles, placed->to_world, *depth);
        if (!depth && lit.empty() && unlit.empty() && skies.empty()) continue;
        ++drawn.parts;
        drawn.triangles += placed->surface->triangles.count();
    }
    return drawn;
}

void SurfaceRenderer::draw_lit(const SurfacePasses& surface, const Light& light, Stencil stencil) {
    for (RenderState state : surface.lit) {
        // As in the engine, what is translucent takes no shadow.
        if (surface.depth) state.stencil = stencil;
        if (state.relief && light.ambience == 1) state.relief->specular_tint = {};
        gl.draw(surface.placed->surface->triangles, surface.placed->to_world, state, &light);
    }
}

void SurfaceRenderer::draw_sky(const PlacedSurface& placed, const SurfacePasses::Sky& sky, const Vec3& eye) {
    constexpr float distance = 256;
    gl.draw(placed.surface->triangles, placed.to_world,
            {.source = GL_ZERO,
             .destination = GL_ONE,
             .writes_depth = false,
             .culled = sky.state.culled,
             .stencil = Stencil::marks});
    RenderState state = sky.state;
    state.depth_test = GL_ALWAYS;
    state.culled = 0;
    state.stencil = Stencil::needs_mark;
    for (std::size_t i = 0; i < sky.cube.textures.size(); ++i) {
        if (sky.cube.textures[i] == nullptr) continue;
        std::vector<RenderVertex> corners;
        for (const Vec2& place : {Vec2{0, 0}, {1, 0}, {1, 1}, {0, 1}})
            corners.push_back({eye + (*sky.cube.faces)[i].direction_at(place) * distance, place});
        sky_face_.fill(corners, std::array<std::uint32_t, 6>{0, 1, 2, 0, 2, 3});
        state.layer = {gl.texture_of(*sky.cube.textures[i]), true};
        gl.draw(sky_face_, glm::mat4(1), state);
    }
}

void SurfaceRenderer::finish(std::span<const SurfacePasses> surfaces, const Vec3& eye,
                             const Light* headlight) {
    for (std::size_t i = 0; headlight != nullptr && i < surfaces.size(); ++i)
        draw_lit(surfaces[i], *headlight);
    for (const bool is_opaque : {true, false}) {
        for (const auto& [placed, depth, lit, unlit, skies] : surfaces) {
            if (depth.has_value() != is_opaque) continue;
            for (const SurfacePasses::Sky& sky : skies) draw_sky(*placed, sky, eye);
            for (const RenderState& state : unlit) {
                const bool replaces =
                    state.destination != GL_ONE && state.source != GL_DST_COLOR && state.source != GL_ZERO;
                gl.draw(placed->surface->triangles, placed->to_world, state, replaces ? headlight : nullptr);
            }
        }
    }
    check_gl("drawing");
}

}  // namespace urtext::draw
