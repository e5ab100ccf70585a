#include "draw/idtech4/surfaces.hpp"

namespace urtext::draw {

using idtech4::Coverage;

GLuint SurfaceRenderer::texture_of(const idtech4::ImageProgram& program) {
    const std::shared_ptr<const Texture>& texture = materials.image(program).texture;
    return texture ? gl.texture_of(*texture) : 0;
}

void SurfaceRenderer::set_material(const std::string& material_name, RenderSurface& surface) {
    const idtech4::Material& material = materials.material(material_name);
    const GLenum culled = material.two_sided ? 0 : GL_BACK;
    // The engine blends an undeclared or broken material, which shows a model's far side through its near
    // one. Here it is opaque.
    const bool is_stand_in =
        materials.declarations().find(idtech4::DeclarationType::material, material_name) == nullptr ||
        (material.stages.size() == 1 && material.stages[0].image.text == "_default");
    if ((material.coverage != Coverage::translucent || is_stand_in) && !material.stages.empty())
        surface.depth =
            RenderState{.tint = {0, 0, 0, 1}, .vertex_scale = 0, .vertex_bias = 1, .culled = culled};
    for (const idtech4::MaterialStage& stage : material.stages) {
        if (!is_plain_stage(stage)) continue;
        const bool is_diffuse = stage.lighting == idtech4::Lighting::diffuse;
        const GLuint texture = texture_of(stage.image);
        // A placeholder in a glow or a decal would cover the surface that it belongs to.
        if (texture == 0 && !is_diffuse &&
            (!surface.diffuse.empty() || !surface.unlit.empty() ||
             std::ranges::count(material.stages, idtech4::Lighting::diffuse,
                                &idtech4::MaterialStage::lighting) > 0))
            continue;
        constexpr std::array<std::pair<float, float>, 3> vertex_mixes{{{0, 1}, {1, 0}, {-1, 1}}};
        const auto [scale, bias] = vertex_mixes.at(static_cast<std::size_t>(stage.vertex_color));
        RenderState state{.layer = {texture != 0 ? texture : gl.texture_of(placeholder_)},
                          .tint = glm::clamp(std::bit_cast<glm::vec4>(stage.color), 0.0f, 1.0f),
                          .vertex_scale = scale,
                          .vertex_bias = bias,
                          .source = is_diffuse ? GL_ONE : blend_factor(stage.source_factor),
                          .destination = is_diffuse ? GL_ONE : blend_factor(stage.destination_factor),
                          .depth_test = surface.depth ? GLenum{GL_EQUAL} : GLenum{GL_LEQUAL},
                          .writes_depth = false,
                          .is_decal = !surface.depth,
                          .culled = culled};
        if (stage.has_alpha_test && surface.depth) {
            surface.depth->layer = state.layer;
            surface.depth->kept_alpha.x = stage.alpha_threshold + 0.5f / 255;
        }
        (is_diffuse ? surface.diffuse : surface.unlit).push_back(state);
    }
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
    for (std::size_t i = 0; i < surfaces.size(); ++i) set_material(shape.materials[i], surfaces[i]);
    return surfaces;
}

Drawn SurfaceRenderer::fill_depth(std::span<const PlacedSurface> surfaces) {
    Drawn drawn;
    for (const auto& [surface, to_world] : surfaces) {
        if (surface->depth) gl.draw(surface->triangles, to_world, *surface->depth);
        if (!surface->depth && surface->diffuse.empty() && surface->unlit.empty()) continue;
        ++drawn.parts;
        drawn.triangles += surface->triangles.count();
    }
    return drawn;
}

void SurfaceRenderer::draw_lit(const PlacedSurface& placed, const Light& light) {
    for (const RenderState& state : placed.surface->diffuse)
        gl.draw(placed.surface->triangles, placed.to_world, state, &light);
}

void SurfaceRenderer::finish(std::span<const PlacedSurface> surfaces, const Light* headlight) {
    for (std::size_t i = 0; headlight != nullptr && i < surfaces.size(); ++i)
        draw_lit(surfaces[i], *headlight);
    for (const bool is_opaque : {true, false}) {
        for (const auto& [surface, to_world] : surfaces) {
            if (surface->depth.has_value() != is_opaque) continue;
            for (const RenderState& state : surface->unlit) {
                const bool replaces = state.destination != GL_ONE && state.source != GL_DST_COLOR;
                gl.draw(surface->triangles, to_world, state, replaces ? headlight : nullptr);
            }
        }
    }
    check_gl("drawing");
}

}  // namespace urtext::draw
