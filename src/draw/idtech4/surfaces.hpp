// id Tech 4's three steps: depth, then each light on the diffuse stages, then the stages that need no light.
#pragma once

#include "draw/gl/renderer.hpp"
#include "idtech4/drawing/layout.hpp"
#include "idtech4/drawing/material_cache.hpp"

namespace urtext::draw {

/// A surface on the graphics card, with its material as render states.
struct RenderSurface {
    Triangles triangles;
    Bounds bounds;                     ///< In its model's space.
    std::optional<RenderState> depth;  ///< Empty if it is translucent.
    std::vector<RenderState> diffuse, unlit;
};

struct PlacedSurface {
    const RenderSurface* surface;
    glm::mat4 to_world;
};

class SurfaceRenderer {
public:
    explicit SurfaceRenderer(idtech4::MaterialCache cache) : materials(std::move(cache)) {}

    /// Uploads a RenderSurface for each of the shape's surfaces.
    std::vector<RenderSurface> upload(const idtech4::Shape& shape);
    /// Uploads the vertices again, for the same shape in another pose.
    static void set_pose(const idtech4::Shape& shape, std::vector<RenderSurface>& surfaces);
    /// 0 if the image is missing.
    GLuint texture_of(const idtech4::ImageProgram& program);

    /// The depth pass, which comes first.
    Drawn fill_depth(std::span<const PlacedSurface> surfaces);
    void draw_lit(const PlacedSurface& placed, const Light& light);
    /// Draws the unlit stages. `headlight`, unless it is null, lights the diffuse ones and the unlit ones
    /// that replace what lies behind.
    void finish(std::span<const PlacedSurface> surfaces, const Light* headlight);

    idtech4::MaterialCache materials;
    Renderer gl;

private:
    void set_material(const std::string& material_name, RenderSurface& surface);

    Texture placeholder_ = placeholder_texture(160);
};

}  // namespace urtext::draw
