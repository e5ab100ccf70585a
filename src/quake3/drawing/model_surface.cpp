#include "quake3/drawing/model_surface.hpp"

#include "core/vector_math.hpp"
#include "quake3/model/md3.hpp"

namespace urtext::quake3 {

DrawSurface surface_at(const Md3& model, const Md3::Surface& surface, const FrameBlend& frames) {
    const auto [first, second, fraction] = existing_frames(model, frames);
    const auto from = model.vertices_of(surface, first);
    const auto to = model.vertices_of(surface, second);
    const auto indices = surface.indices.of(model.indices);
    DrawSurface made{{}, {indices.begin(), indices.end()}};
    made.vertices.reserve(from.size());
    for (std::size_t i = 0; i < from.size(); ++i) {
        Vec3 normal = lerp(normal_of(from[i]), normal_of(to[i]), fraction);
        normalise(normal);
        made.vertices.push_back({lerp(position_of(from[i]), position_of(to[i]), fraction),
                                 model.st[surface.st.first + i],
                                 {},
                                 normal,
                                 {255, 255, 255, 255}});
    }
    return made;
}

const Model::Detail& detail_seen(const PosedModel& posed, const FrameState& view, float view_slope) {
    const std::vector<Model::Detail>& details = posed.model->details;
    const Md3& finest = details[0].mesh;
    const Bounds& bounds = finest.frames[existing_frames(finest, posed.frames).to].bounds;
    Vec3 reach{};
    for (std::size_t axis = 0; axis < 3; ++axis)
        reach[axis] = std::max(std::abs(bounds.mins[axis]), std::abs(bounds.maxs[axis]));
    const float depth = dot(posed.pose.origin - view.eye, view.forward);
    const float level = static_cast<float>(details.size()) * (1 - 5 * length(reach) / (depth * view_slope));
    return depth > 0 && level >= 1
               ? details[std::min(static_cast<std::size_t>(std::min(level, 3.0f)), details.size() - 1)]
               : details[0];
}

}  // namespace urtext::quake3
