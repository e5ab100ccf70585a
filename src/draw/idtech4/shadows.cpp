#include "draw/idtech4/shadows.hpp"

namespace urtext::draw {

void ShadowVolume::add(const idtech4::Geometry& geometry, const idtech4::Surface& surface,
                       const idtech4::Transform& transform) {
    const std::span<const idtech4::Vertex> vertices = surface.vertices.of(geometry.vertices);
    const std::span<const std::uint32_t> indices = surface.indices.of(geometry.indices);
    for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
        const auto corner = [&](std::size_t number) {
            return transform.point_at(vertices[indices[i + number]].position);
        };
        const std::array corners{corner(0), corner(1), corner(2)};
        if (!(dot(cross(corners[2] - corners[0], corners[1] - corners[0]), light_.source - corners[0]) < 0))
            continue;
        Bounds box{corners[0], corners[0]};
        for (const Vec3& point : corners) include(box, {point, point});
        if (touches(box, light_.bounds)) corners_.insert(corners_.end(), corners.begin(), corners.end());
    }
}

Triangles ShadowVolume::finish() {
    // Each place has a near vertex, and after it a far one.
    std::map<std::array<std::uint32_t, 3>, std::uint32_t> numbers;
    std::vector<RenderVertex> vertices;
    const auto number_of = [&](const Vec3& place) {
        const auto [entry, is_new] =
            numbers.try_emplace(std::bit_cast<std::array<std::uint32_t, 3>>(place + Vec3{}), vertices.size());
        if (is_new) vertices.insert(vertices.end(), {{place}, {place, {}, {}}});
        return entry->second;
    };
    std::vector<std::uint32_t> indices;
    // An edge that two triangles run along in opposite ways needs no side.
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::int32_t> surplus;
    for (std::size_t i = 0; i < corners_.size(); i += 3) {
        const std::uint32_t a = number_of(corners_[i]);
        const std::uint32_t b = number_of(corners_[i + 1]);
        const std::uint32_t c = number_of(corners_[i + 2]);
        indices.insert(indices.end(), {a, b, c, c + 1, b + 1, a + 1});
        for (const auto& [from, to] : {std::pair(a, b), {b, c}, {c, a}})
            surplus[std::minmax(from, to)] += from < to ? 1 : -1;
    }
    for (const auto& [edge, count] : surplus) {
        const auto [from, to] = count > 0 ? edge : std::pair(edge.second, edge.first);
        for (std::int32_t i = 0; i < std::abs(count); ++i)
            indices.insert(indices.end(), {to, from, from + 1, to, from + 1, to + 1});
    }
    Triangles made;
    made.fill(vertices, indices);
    return made;
}

glm::mat4 endless_world_to_clip(const Camera& camera, const RenderTarget& target) {
    constexpr float almost_1 = 0.999f;
    glm::mat4 rows = glm::transpose(world_to_clip(camera, target));
    rows[2] = almost_1 * rows[3] - glm::vec4(0, 0, 0, (1 + almost_1) * camera.near_plane);
    return glm::transpose(rows);
}

Scissors::Scissors(std::span<const Vec3> points, const glm::mat4& to_clip, const RenderTarget& target) {
    Extent extent;
    for (const Vec3& point : points) {
        const glm::vec4 clip = to_clip * glm::vec4(to_glm(point), 1);
        if (!(clip.w > 0)) return;
        extent.add(glm::clamp(glm::vec3(clip) / clip.w, -1.0f, 1.0f));
    }
    const glm::vec2 half = glm::vec2(target.width(), target.height()) / 2.0f;
    const glm::ivec2 first(glm::floor((glm::vec2(to_glm(extent.bounds().mins)) + 1.0f) * half));
    const glm::ivec2 end(glm::ceil((glm::vec2(to_glm(extent.bounds().maxs)) + 1.0f) * half));
    glEnable(GL_SCISSOR_TEST);
    glScissor(first.x, first.y, end.x - first.x, end.y - first.y);
}

}  // namespace urtext::draw
