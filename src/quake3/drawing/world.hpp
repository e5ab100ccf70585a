// A map's surfaces as the renderer keeps them, for drawing and for export.
#pragma once

#include "scene/curves.hpp"
#include "urtext/quake3/level.hpp"

namespace urtext::quake3 {

using DrawVertex = scene::CurvePoint;

/// Triangles, clockwise from the front. Colours have the overbright shift.
struct DrawSurface {
    std::vector<DrawVertex> vertices;
    std::vector<std::uint32_t> indices;

    void append(const DrawSurface& other) {
        for (const std::uint32_t index : other.indices)
            indices.push_back(index + static_cast<std::uint32_t>(vertices.size()));
        vertices.insert(vertices.end(), other.vertices.begin(), other.vertices.end());
    }
};

/// The lightmap numbers of surfaces without a lightmap.
constexpr std::int32_t unlit = -1;
constexpr std::int32_t white_lightmap = -2;
constexpr std::int32_t vertex_lit = -3;

/// One for each of bsp.surfaces. Flares and hidden patches are empty. Unless it `keeps_normals`, a
/// planar one has its plane's, as in the engine, which for terrain may be zero. Throws a Failure.
std::vector<DrawSurface> draw_surfaces(const Level& level, bool keeps_normals = false);

/// An index into bsp.lightmaps, or one of the three above.
std::int32_t lightmap_of(const Bsp& bsp, const Bsp::Surface& surface);

/// The overbright shift: multiplies by 4, or by less where a channel would overflow, to keep the hue.
Rgba overbright(Rgba color);
Image lightmap_image(const Bsp::Lightmap& lightmap);

/// A face of the sky is a grid of so many cells each way, row by row from the bottom.
constexpr int sky_cells = 8;
/// From an index of Material::Sky's images to one of scene::SkyFaces, and back.
constexpr std::array<std::size_t, 6> sky_face_order{0, 2, 1, 3, 4, 5};

/// The sky box's face that shows Material::Sky's image of that index.
DrawSurface sky_face(std::size_t index, const Vec3& eye, float distance);
/// The sky's clouds, on all faces of the box but the bottom.
DrawSurface cloud_layer(float height, const Vec3& eye, float distance);

/// The number of the entity's "*N" model, or 0.
std::int32_t submodel_of(const Bsp& bsp, const Entity& entity);

/// The eye of the first player, or failing that the middle of the map.
Pose first_view(const Level& level);

}  // namespace urtext::quake3
