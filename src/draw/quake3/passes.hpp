#pragma once

#include "draw/gl/renderer.hpp"
#include "quake3/drawing/fog.hpp"

namespace urtext::draw {

using Images = std::map<std::string, Texture>;

/// Surfaces that are drawn alike.
struct Batch {
    const quake3::Material* material = nullptr;
    std::int32_t lightmap = 0;
    std::int32_t fog = -1;
    quake3::Pose pose = {};
    quake3::ModelLight light = {};
    const Images* images = nullptr;  ///< Those that the material names.
};

/// Draws a batch stage by stage. The level, which may be null, must outlive it.
class MaterialPasses {
public:
    MaterialPasses(const quake3::Level* level, Renderer& renderer);

    /// Or -1.
    std::int32_t fog_around(const Vec3& point) const;

    /// `view` is in the world's space. The sky is drawn `sky_distance` away.
    void draw(const Batch& batch, quake3::DrawSurface surface, const quake3::FrameState& view,
              float sky_distance);

private:
    void draw_sky(const Batch& batch, const quake3::DrawSurface& surface, const quake3::FrameState& view,
                  float distance);
    void draw_stages(const Batch& batch, const quake3::DrawSurface& surface, const quake3::FrameState& view,
                     const RenderState& base);
    void draw_fog(const Batch& batch, const quake3::DrawSurface& surface, const quake3::FrameState& view,
                  RenderState state);
    /// `describe` gives a vertex its coordinates and colour.
    void draw_pass(const Batch& batch, const quake3::DrawSurface& surface, const RenderState& state,
                   const auto& describe);
    Layer layer_for(const quake3::Stage& stage, const Batch& batch, double seconds);
    GLuint texture_named(const std::string& image, const Batch& batch);

    const quake3::Level* level_;
    Renderer& renderer_;
    Triangles triangles_;
    std::vector<quake3::FogVolume> fogs_;
    std::map<std::int32_t, Texture> lightmaps_;
    std::map<std::string, Texture> images_;
    Texture placeholder_ = placeholder_texture(32);
    Texture fog_densities_ = to_texture(quake3::FogVolume::densities());
};

}  // namespace urtext::draw
