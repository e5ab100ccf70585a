// Quake 4's packed models, .md5r, and packed levels, .MD5RProc: buffers that meshes share, drawn in batches.
// Lengths are in game units, with z up. Any thread may parse, and the bytes may go afterwards; copies of the
// result share its arrays. Every index is checked, and a fault is an error with its line. The other functions
// need an Md5r as it was parsed.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "urtext/idtech4/areas.hpp"
#include "urtext/idtech4/md5.hpp"

namespace urtext::idtech4 {

enum class Attribute {
    position,
    blend_index,  ///< Four bytes, the lowest first, each an entry of its batch's joints.
    blend_weight,
    normal,
    tangent,
    binormal,
    diffuse_color,  ///< Red in the lowest byte.
    specular_color,
    point_size,
    coordinates,  ///< The first of seven sets.
};

/// One attribute of all the vertices of a buffer, whatever their layout in the file.
struct AttributeData {
    std::int32_t first = 0;  ///< In Md5r::packed for indices and colours, else in Md5r::values.
    std::int32_t width = 0;  ///< Numbers for each vertex. 0 if the buffer lacks the attribute.
};

struct VertexBuffer {
    std::int32_t count = 0;
    std::int32_t joints_per_vertex = 0;  ///< If one more than the weights, the last weight makes the sum 1.
    std::array<AttributeData, 16> attributes{};

    const AttributeData& operator[](Attribute attribute) const {
        return attributes[static_cast<std::size_t>(attribute)];
    }
};

struct BufferPair {
    std::int32_t vertices = -1;  ///< -1 if the mesh has none for this use.
    std::int32_t indices = -1;
};

/// Parts of a BufferPair. Indices count from the start of the vertex buffer.
struct TriangleList {
    Range vertices;
    Range indices;
};

struct Batch {
    Range joints;  ///< In Md5r::batch_joints.
    TriangleList trace;
    TriangleList draw;
    TriangleList shadow;
    std::int32_t shadow_triangles_without_caps = 0;
    std::int32_t cap_plane_bits = 0;
    Range silhouette_edges;
};

struct PackedMesh {
    std::int32_t material = 0;
    std::int32_t level_of_detail = -1;  ///< -1 if it is drawn at every distance.
    BufferPair trace;
    BufferPair draw;
    BufferPair shadow;
    Range batches;
    Bounds bounds;  ///< Zero if the file gives none, like a model's.
};

struct PackedModel {
    std::int32_t name = 0;
    Range meshes;
    Bounds bounds;
    std::int32_t sky = 0;  ///< 1 or 0.
};

/// An .md5r has one model, with an empty name. An .MD5RProc has no joints.
struct Md5r {
    std::uint32_t map_crc = 0;
    Skeleton skeleton;  ///< In model space.
    Array<VertexBuffer> vertex_buffers;
    Array<float> values;
    Array<std::uint32_t> packed;
    Array<Range> index_buffers;
    Array<std::uint32_t> indices;
    Array<SilhouetteEdge> silhouette_edges;
    Array<float> detail_distances;
    Names names;
    Names materials;
    Array<PackedModel> models;
    Array<PackedMesh> meshes;
    Array<Batch> batches;
    Array<std::int32_t> batch_joints;
    Areas areas;
};

/// `name` is for messages.
[[nodiscard]] Result<Md5r> parse_md5r(Bytes bytes, std::string_view name = {},
                                      const TextOptions& options = {});
[[nodiscard]] Result<Md5r> parse_md5r_proc(Bytes bytes, std::string_view name = {},
                                           const TextOptions& options = {});

/// What is drawn, as the buffers hold it: one surface for each mesh, so that a model's meshes are its
/// surfaces.
Geometry unpack(const Md5r& md5r);
/// The same vertices with their weights, for skin() and skin_at(). Fails if it has no joints.
[[nodiscard]] Result<Md5Mesh> to_md5mesh(const Md5r& md5r);

}  // namespace urtext::idtech4
