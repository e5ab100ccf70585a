#pragma once

#include <string>
#include <vector>

#include "urtext/quake3/bsp.hpp"

namespace urtext::testing {

/// Makes small Quake 3 maps. The tree is one node at x = 0, whose two leafs each list all that is added.
/// A test may change `bsp` at will before calling file().
class BspBuilder {
public:
    BspBuilder();

    /// Each gets a shader of its own, with these flags.
    void add_box(const Bounds& box, std::int32_t contents = quake3::contents::solid,
                 std::int32_t surface_flags = 0);
    void add_patch(std::int32_t width, const std::vector<Vec3>& control_points,
                   std::int32_t surface_flags = 0);
    /// With a `material`, it gets a shader of that name.
    void add_triangle(std::string_view material = {});

    std::string file() const;

    using Bsp = quake3::Bsp;
    struct Lumps {
        std::string entity_text;
        std::vector<Bsp::Shader> shaders;
        std::vector<quake3::Plane> planes;
        std::vector<Bsp::Node> nodes;
        std::vector<Bsp::Leaf> leafs;
        std::vector<std::int32_t> leaf_surfaces;
        std::vector<std::int32_t> leaf_brushes;
        std::vector<Bsp::Model> models;
        std::vector<Bsp::Brush> brushes;
        std::vector<Bsp::BrushSide> brush_sides;
        std::vector<Bsp::Vertex> vertices;
        std::vector<std::int32_t> indices;
        std::vector<Bsp::Fog> fogs;
        std::vector<Bsp::Surface> surfaces;
        std::vector<Bsp::Lightmap> lightmaps;
        std::vector<Bsp::LightSample> light_grid;
        struct {
            std::int32_t row_bytes = 0;
            std::vector<std::uint8_t> rows;
        } visibility;
        std::int32_t cluster_count = 0;
    } bsp;

private:
    std::int32_t add_shader(std::int32_t contents, std::int32_t surface_flags);
    void add_surface(const quake3::Bsp::Surface& surface);
};

/// Control points `step` apart, row by row, at the height that `z(column, row)` gives.
std::vector<Vec3> height_field(int width, int height, float step, const auto& z) {
    std::vector<Vec3> points;
    for (int row = 0; row < height; ++row) {
        for (int column = 0; column < width; ++column) {
            points.push_back({static_cast<float>(column) * step, static_cast<float>(row) * step,
                              static_cast<float>(z(column, row))});
        }
    }
    return points;
}

/// A floor whose top is z = 0, from -512 to 512; a curved patch; a triangle; a fog; and two clusters.
BspBuilder sample_map();

}  // namespace urtext::testing
