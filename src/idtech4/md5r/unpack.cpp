#include <bit>

#include "idtech4/geometry_builder.hpp"
#include "urtext/idtech4/md5r.hpp"

namespace urtext::idtech4 {
namespace {

Vertex vertex_in(const Md5r& md5r, const VertexBuffer& buffer, std::int32_t index) {
    Vertex vertex{.color = {255, 255, 255, 255}};
    const auto copy = [&](Attribute attribute, std::span<float> target) {
        const auto [first, width] = buffer[attribute];
        const Range part{first + index * width, std::min(width, static_cast<std::int32_t>(target.size()))};
        std::ranges::copy(part.of(md5r.values), target.begin());
    };
    copy(Attribute::position, vertex.position);
    copy(Attribute::coordinates, vertex.st);
    copy(Attribute::normal, vertex.normal);
    if (const AttributeData& colors = buffer[Attribute::diffuse_color]; colors.width > 0)
        vertex.color = std::bit_cast<decltype(vertex.color)>(md5r.packed[colors.first + index]);
    return vertex;
}

}  // namespace

Geometry unpack(const Md5r& md5r) {
    GeometryBuilder builder;
    for (const PackedMesh& mesh : md5r.meshes) {
        const std::int32_t first_vertex = builder.vertices.size();
        const std::int32_t first_index = builder.indices.size();
        for (const Batch& batch : mesh.batches.of(md5r.batches)) {
            const auto [first, count] = batch.draw.vertices;
            if (count == 0) continue;
            const auto shift = static_cast<std::uint32_t>(builder.vertices.size() - first_vertex - first);
            for (const std::uint32_t index :
                 batch.draw.indices.of(md5r.index_buffers[mesh.draw.indices].of(md5r.indices)))
                builder.indices.push_back(index + shift);
            for (std::int32_t i = first; i < first + count; ++i)
                builder.vertices.push_back(vertex_in(md5r, md5r.vertex_buffers[mesh.draw.vertices], i));
        }
        builder.surfaces.push_back(
            {mesh.material, builder.vertices.since(first_vertex), builder.indices.since(first_index)});
    }
    Geometry geometry = builder.finish();
    geometry.materials = md5r.materials;
    return geometry;
}

}  // namespace urtext::idtech4
