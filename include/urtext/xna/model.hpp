// XNA's models. Lengths are in the artist's units, with y up. Triangles run clockwise from the front. Copies
// share buffers and materials, and any thread may read them. The functions need a Model as it was loaded.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "urtext/xna/material.hpp"
#include "urtext/xna/vertices.hpp"

namespace urtext::xna {

struct Bone {
    std::optional<std::string> name;  ///< Names may repeat.
    Matrix transform{};
    std::int32_t parent = -1;
    std::vector<std::int32_t> children;
};

/// A list of triangles. Its ranges and all its indices lie within its buffers.
struct MeshPart {
    std::int32_t vertex_offset = 0;  ///< It is added to every index.
    std::int32_t vertex_count = 0;
    std::int32_t start_index = 0;
    std::int32_t triangle_count = 0;
    Object tag;
    /// Each is null, with a warning, if the file has none or one of a game's own type. Parts may share them.
    std::shared_ptr<const VertexBuffer> vertices;
    std::shared_ptr<const IndexBuffer> indices;
    std::shared_ptr<const Material> material;
    std::array<SharedLink, 3> links;  ///< The shared resources behind the two buffers and the material.
};

struct Mesh {
    std::optional<std::string> name;
    std::int32_t bone = -1;
    Vec4 sphere{};  ///< Centre and radius.
    Object tag;
    std::vector<MeshPart> parts;
};

struct Model {
    std::vector<Bone> bones;  ///< None is its own ancestor.
    std::vector<Mesh> meshes;
    std::int32_t root = -1;
    Object tag;
};

/// `first`, then `second`.
Matrix multiplied(const Matrix& first, const Matrix& second);

/// For each bone, its transform followed by those of its ancestors.
std::vector<Matrix> absolute_transforms(const Model& model);

}  // namespace urtext::xna
