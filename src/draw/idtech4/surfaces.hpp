// id Tech 4's three steps: depth, then each light on the diffuse stages, then the stages that need no light.
#pragma once

#include "draw/gl/painter.hpp"
#include "idtech4/drawing/layout.hpp"
#include "idtech4/drawing/material_cache.hpp"

namespace urtext::draw {

/// A surface on the graphics card, with its material as paints.
struct DressedSurface {
    Triangles triangles;
    Bounds bounds;               ///< In its model's space.
    std::optional<Paint> depth;  ///< Empty if it is seen through.
    std::vector<Paint> diffuse, unlit;
};

struct PlacedSurface {
    const DressedSurface* surface;
    glm::mat4 to_world;
};

class SurfacePainter {
public:
    explicit SurfacePainter(idtech4::MaterialCache materials) : wardrobe(std::move(materials)) {}

    /// One for each of the shape's surfaces.
    std::vector<DressedSurface> dress(const idtech4::Shape& shape);
    /// For the same shape in another pose.
    static void move(const idtech4::Shape& shape, std::vector<DressedSurface>& surfaces);
    /// 0 if the game lacks it.
    GLuint texture_of(const idtech4::ImageProgram& program);

    /// The first step.
    Drawn fill_depth(std::span<const PlacedSurface> surfaces);
    void light(const PlacedSurface& placed, const Lamp& lamp);
    /// The last. `headlight`, unless it is null, also falls on stages that replace what lies behind.
    void finish(std::span<const PlacedSurface> surfaces, const Lamp* headlight);

    idtech4::MaterialCache wardrobe;
    Painter painter;

private:
    void put_on(const std::string& material_name, DressedSurface& surface);

    Texture placeholder_ = placeholder_texture(160);
};

}  // namespace urtext::draw
