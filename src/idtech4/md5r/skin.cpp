#include "core/array_builder.hpp"
#include "core/failure.hpp"
#include "idtech4/md5/joints.hpp"
#include "urtext/idtech4/md5r.hpp"

namespace urtext::idtech4 {
namespace {

/// A sign means nothing, and the last weight may be left for the sum to give.
std::array<float, 4> weights_of(const Md5r& md5r, const VertexBuffer& buffer, std::int32_t vertex) {
    const auto [first, width] = buffer[Attribute::blend_weight];
    std::array<float, 4> weights{};
    float sum = 0;
    for (std::int32_t i = 0; i < width; ++i)
        sum += weights[i] = std::abs(md5r.values[first + vertex * width + i]);
    if (width < 4 && buffer.joints_per_vertex == width + 1) weights[width] = std::max(1 - sum, 0.0f);
    std::fill(weights.begin() + std::clamp(buffer.joints_per_vertex, 1, 4), weights.end(), 0);
    if (std::ranges::count(weights, 0) == 4) weights[0] = 1;
    return weights;
}

void add_weights(const Md5r& md5r, const VertexBuffer& buffer, const Batch& batch, std::int32_t vertex,
                 const Vec3& position, ArrayBuilder<Md5Weight>& made) {
    const AttributeData& indices = buffer[Attribute::blend_index];
    std::uint32_t entries = indices.width == 0 ? 0 : md5r.packed[indices.first + vertex];
    for (const float weight : weights_of(md5r, buffer, vertex)) {
        const std::uint32_t entry = std::exchange(entries, entries >> 8) & 0xff;
        if (weight == 0) continue;
        const std::int32_t joint =
            batch.joints.count == 0 ? 0 : md5r.batch_joints[batch.joints.first + entry];
        const auto [x, y, z] = in_space_of(md5r.skeleton.pose[joint], position);
        made.push_back({{x * weight, y * weight, z * weight, weight}, joint});
    }
}

}  // namespace

Result<Md5Mesh> to_md5mesh(const Md5r& md5r) {
    return guarded({}, [&] {
        if (md5r.skeleton.size() == 0) fail(ErrorCode::invalid_argument, {}, "the model has no joints");
        const Geometry at_rest = unpack(md5r);
        ArrayBuilder<Md5Vertex> vertices;
        ArrayBuilder<Md5Weight> weights;
        for (const PackedMesh& mesh : md5r.meshes) {
            for (const Batch& batch : mesh.batches.of(md5r.batches)) {
                for (std::int32_t i = 0; i < batch.draw.vertices.count; ++i) {
                    const Vertex& vertex = at_rest.vertices[vertices.size()];
                    const std::int32_t first = weights.size();
                    add_weights(md5r, md5r.vertex_buffers[mesh.draw.vertices], batch,
                                batch.draw.vertices.first + i, vertex.position, weights);
                    vertices.push_back({vertex.st, weights.since(first)});
                }
            }
        }
        return Md5Mesh{md5r.skeleton,     at_rest.materials, at_rest.surfaces,
                       vertices.finish(), weights.finish(),  at_rest.indices};
    });
}

}  // namespace urtext::idtech4
