// id Tech 4's three steps: depth, then each light on the lit stages, then the stages that need no light.
#pragma once

#include "draw/gl/renderer.hpp"
#include "idtech4/drawing/layout.hpp"
#include "idtech4/drawing/material_cache.hpp"

namespace urtext::draw {

/// A surface on the graphics card.
struct RenderSurface {
    Triangles triangles;
    Bounds bounds;  ///< In its model's space.
    const idtech4::Material* material = nullptr;
    bool is_stand_in = false;
};

struct PlacedSurface {
    const RenderSurface* surface;
    glm::mat4 to_world;
    idtech4::Parameters parameters;
};

/// What a surface's material comes to in one frame.
struct SurfacePasses {
    struct Sky {
        idtech4::MaterialCache::Cube cube;
        RenderState state;
    };

    const PlacedSurface* placed;
    std::optional<RenderState> depth = {};  ///< Empty if it is translucent.
    std::vector<RenderState> lit = {}, unlit = {};
    std::vector<Sky> skies = {};
};

/// Its functions throw a Failure.
class SurfaceRenderer {
public:
    explicit SurfaceRenderer(idtech4::MaterialCache cache) : materials(std::move(cache)) {}

    /// Uploads a RenderSurface for each of the shape's surfaces, and reads their images.
    std::vector<RenderSurface> upload(const idtech4::Shape& shape);
    /// Uploads the vertices again, for the same shape in another pose.
    static void set_pose(const idtech4::Shape& shape, std::vector<RenderSurface>& surfaces);
    /// `texture` may be null, for white.
    Layer layer_of(const Texture* texture, const idtech4::MaterialStage& stage,
                   const idtech4::StageValues& values);

    SurfacePasses passes_of(const PlacedSurface& placed, double seconds);
    /// The depth pass, which comes first.
    Drawn fill_depth(std::span<const SurfacePasses> surfaces);
    void draw_lit(const SurfacePasses& surface, const Light& light, Stencil stencil = Stencil::ignored);
    /// Draws the unlit stages. `headlight`, unless it is null, lights the lit ones and the unlit ones that
    /// replace what lies behind.
    void finish(std::span<const SurfacePasses> surfaces, const Vec3& eye, const Light* headlight);

    idtech4::MaterialCache materials;
    Renderer gl;

private:
    void add_lit(SurfacePasses& passes, const idtech4::MaterialStage& stage, RenderState state,
                 Relief& relief);
    void add_unlit(SurfacePasses& passes, const idtech4::MaterialStage& stage, RenderState state);
    void draw_sky(const PlacedSurface& placed, const SurfacePasses::Sky& sky, const Vec3& eye);

    Texture placeholder_ = placeholder_texture(160);
    Triangles sky_face_;
};

}  // namespace urtext::draw
