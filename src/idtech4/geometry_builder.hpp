#pragma once

#include "core/array_builder.hpp"
#include "urtext/idtech4/geometry.hpp"

namespace urtext::idtech4 {

struct GeometryBuilder {
    NamesBuilder materials;
    ArrayBuilder<Surface> surfaces;
    ArrayBuilder<Vertex> vertices;
    ArrayBuilder<std::uint32_t> indices;

    Geometry finish() { return {materials.finish(), surfaces.finish(), vertices.finish(), indices.finish()}; }
};

/// Gives each vertex the mean direction of the triangles that use it.
void derive_normals(std::span<Vertex> vertices, std::span<const std::uint32_t> indices);

/// A colour channel from 0 to 255, cut and wrapped as a cast in the engine does.
std::uint8_t color_byte(float value);

}  // namespace urtext::idtech4
