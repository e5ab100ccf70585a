#include "core/limits.hpp"
#include "core/work_budget.hpp"
#include "idtech4/level/validation.hpp"
#include "idtech4/md5r/buffers.hpp"
#include "level/validation.hpp"

namespace urtext::idtech4 {
namespace {

class PackedCheck {
public:
    explicit PackedCheck(const Md5r& md5r)
        : md5r_(md5r),
          steps_(WorkBudget::of(limits::shared_work + md5r.values.size() + md5r.indices.size())) {}

    bool passes() {
        using level::every;
        const auto is_valid_model = [&](const PackedModel& model) {
            return level::is_index(model.name, md5r_.names.size()) &&
                   level::lies_within(model.meshes, md5r_.meshes.size());
        };
        return is_valid(md5r_.skeleton) && has_parents_first(md5r_.skeleton) && is_valid(md5r_.areas) &&
               level::is_valid(md5r_.names) && level::is_valid(md5r_.materials) &&
               every(md5r_.models, is_valid_model) &&
               level::are_indices(md5r_.batch_joints, std::max<std::size_t>(md5r_.skeleton.size(), 1)) &&
               every(md5r_.index_buffers,
                     [&](Range buffer) { return level::lies_within(buffer, md5r_.indices.size()); }) &&
               every(md5r_.vertex_buffers,
                     [&](const VertexBuffer& buffer) { return is_valid_buffer(buffer); }) &&
               every(md5r_.meshes, [&](const PackedMesh& mesh) { return is_valid_mesh(mesh); }) &&
               level::is_finite(md5r_);
    }

private:
    bool is_valid_buffer(const VertexBuffer& buffer) const {
        for (std::size_t i = 0; const auto [first, width] : buffer.attributes) {
            const bool packed = is_packed(i++);
            const std::int64_t end = first + std::int64_t{width} * buffer.count;
            if (first < 0 || width < 0 || width > (packed ? 1 : 4) ||
                end > (packed ? std::ssize(md5r_.packed) : std::ssize(md5r_.values)))
                return false;
        }
        return buffer.count >= 0;
    }

    bool is_valid_pair(const BufferPair& pair) const {
        return pair.vertices == -1 ? pair.indices == -1
                                   : level::is_index(pair.vertices, md5r_.vertex_buffers.size()) &&
                                         level::is_index(pair.indices, md5r_.index_buffers.size());
    }

    bool is_valid_list(const BufferPair& pair, const TriangleList& list, bool stays_in_batch) {
        if (pair.vertices < 0) return list.vertices == Range() && list.indices == Range();
        const Range buffer{0, md5r_.vertex_buffers[pair.vertices].count};
        const auto indices = md5r_.index_buffers[pair.indices].of(md5r_.indices);
        const Range allowed = stays_in_batch ? list.vertices : buffer;
        return level::lies_within(list.vertices, buffer.count) &&
               level::lies_within(list.indices, indices.size()) && list.indices.count % 3 == 0 &&
               steps_.covers(std::uint64_t{0} + list.vertices.count + list.indices.count) &&
               level::every(list.indices.of(indices), [&](std::int64_t index) {
                   return level::is_index(index - allowed.first, allowed.count);
               });
    }

    bool blends_within(const BufferPair& pair, Range vertices, const Batch& batch) const {
        if (vertices.count == 0 || batch.joints.count == 0) return true;
        const VertexBuffer& buffer = md5r_.vertex_buffers[pair.vertices];
        if (buffer[Attribute::blend_index].width == 0) return true;
        vertices.first += buffer[Attribute::blend_index].first;
        return level::every(vertices.of(md5r_.packed), [&](std::uint32_t word) {
            const auto entries = std::bit_cast<std::array<std::uint8_t, 4>>(word);
            return level::are_indices(std::span(entries).first(std::clamp(buffer.joints_per_vertex, 1, 4)),
                                      batch.joints.count);
        });
    }

    bool is_valid_mesh(const PackedMesh& mesh) {
        const auto is_valid_batch = [&](const Batch& batch) {
            return level::lies_within(batch.joints, md5r_.batch_joints.size()) &&
                   level::lies_within(batch.silhouette_edges, md5r_.silhouette_edges.size()) &&
                   is_valid_list(mesh.trace, batch.trace, false) &&
                   is_valid_list(mesh.draw, batch.draw, true) &&
                   is_valid_list(mesh.shadow, batch.shadow, false) &&
                   level::is_index(batch.shadow_triangles_without_caps, batch.shadow.indices.count / 3 + 1) &&
                   blends_within(mesh.trace, batch.trace.vertices, batch) &&
                   blends_within(mesh.draw, batch.draw.vertices, batch);
        };
        return level::is_index(mesh.material, md5r_.materials.size()) &&
               level::is_index(mesh.level_of_detail + std::int64_t{1},
                               std::max<std::size_t>(md5r_.detail_distances.size(), 1) + 1) &&
               is_valid_pair(mesh.trace) && is_valid_pair(mesh.draw) && is_valid_pair(mesh.shadow) &&
               level::lies_within(mesh.batches, md5r_.batches.size()) && steps_.covers(mesh.batches.count) &&
               level::every(mesh.batches.of(md5r_.batches), is_valid_batch);
    }

    const Md5r& md5r_;
    WorkBudget steps_;
};

}  // namespace

bool is_valid(const Md5r& md5r) {
    return PackedCheck(md5r).passes();
}

}  // namespace urtext::idtech4
