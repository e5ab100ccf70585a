#include "idtech4/peers.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

#include <assimp/cimport.h>

#include "core/ascii.hpp"
#include "core/vector_math.hpp"
#include "support/results.hpp"

namespace urtext::bench {
namespace {

void require_agreement(bool agree, const char* what) {
    if (!agree) throw std::runtime_error(std::string("the two sides disagree on ") + what);
}

// Finds values among the scanned numbers in their order, passing over a few counts between them.
class ScannedNumbers {
public:
    explicit ScannedNumbers(const std::vector<float>& numbers) : rest_(numbers) {}

    template <class... Values>
    void expect_next(Values... values) {
        const std::array wanted{static_cast<float>(values)...};
        const auto found = std::ranges::search(rest_, wanted);
        require_agreement(!found.empty(), "a number");
        rest_ = {found.end(), rest_.end()};
    }

private:
    std::span<const float> rest_;
};

// For half a turn, where rounding makes a quaternion too long, assimp takes w as 0 and the engine does not.
bool is_close(const Vec3& ours, const aiVector3D& theirs) {
    return length(ours - Vec3{theirs.x, theirs.y, theirs.z}) < 0.02f;
}

}  // namespace

void scan_with_strtof(const std::string& text, std::vector<float>& numbers) {
    numbers.clear();
    const auto past = [&](const char* found, int size) {
        return found ? found + size : text.c_str() + text.size();
    };
    for (const char* next = text.c_str(); *next != '\0';) {
        if (is_digit(*next) || (*next == '-' && is_digit(next[1]))) {
            char* end = nullptr;
            numbers.push_back(std::strtof(next, &end));
            next = end;
        } else if (*next == '"') {
            next = past(std::strchr(next + 1, '"'), 1);
        } else if (*next == '/' && next[1] == '*') {
            next = past(std::strstr(next, "*/"), 2);
        } else if (*next >= 'A' && *next <= 'z') {
            while (*next > ' ') ++next;
        } else {
            ++next;
        }
    }
}

AssimpScene import_with_assimp(const std::string& text, const char* extension, unsigned post_processing) {
    const aiScene* scene =
        aiImportFileFromMemory(text.data(), static_cast<unsigned>(text.size()), post_processing, extension);
    if (!scene) throw std::runtime_error(std::string("assimp: ") + aiGetErrorString());
    return {scene, aiReleaseImport};
}

void check_agreement(const idtech4::Proc& ours, const std::vector<float>& scanned) {
    ScannedNumbers numbers(scanned);
    require_agreement(
        8 * ours.geometry.vertices.size() + ours.geometry.indices.size() > scanned.size() * 99 / 100,
        "the count");
    for (const idtech4::Surface& surface : ours.geometry.surfaces) {
        numbers.expect_next(surface.vertices.count, surface.indices.count);
        for (const auto& [p, st, n, color] : surface.vertices.of(ours.geometry.vertices))
            numbers.expect_next(p[0], p[1], p[2], st[0], st[1], n[0], n[1], n[2]);
        for (const std::uint32_t index : surface.indices.of(ours.geometry.indices))
            numbers.expect_next(index);
    }
}

void check_agreement(const idtech4::Cm& ours, const std::vector<float>& scanned) {
    ScannedNumbers numbers(scanned);
    require_agreement(!ours.polygons.empty(), "the count");
    const auto expect_plane = [&](const idtech4::CmPlane& plane) {
        numbers.expect_next(plane.normal[0], plane.normal[1], plane.normal[2], plane.distance);
    };
    for (const idtech4::CmModel& model : ours.models) {
        for (const auto& [x, y, z] : model.vertices.of(ours.vertices)) numbers.expect_next(x, y, z);
        for (const auto& edge : model.edges.of(ours.edges))
            numbers.expect_next(edge.vertices[0], edge.vertices[1], edge.internal, edge.users);
        for (const auto& node : model.nodes.of(ours.nodes)) numbers.expect_next(node.axis, node.distance);
        for (const auto& polygon : model.polygons.of(ours.polygons)) expect_plane(polygon.plane);
        for (const auto& brush : model.brushes.of(ours.brushes))
            std::ranges::for_each(brush.planes.of(ours.brush_planes), expect_plane);
    }
}

// The planes of other entities are moved to their origins.
void check_agreement(const idtech4::Map& ours, const std::vector<float>& scanned) {
    ScannedNumbers numbers(scanned);
    require_agreement(!ours.entities.at(0).primitives.empty(), "the count");
    for (const idtech4::Primitive& primitive : ours.entities[0].primitives) {
        for (const auto& [plane, matrix, material] : primitive.sides.of(ours.sides))
            numbers.expect_next(plane[0], plane[1], plane[2], plane[3], matrix[0][0], matrix[0][1],
                                matrix[0][2], matrix[1][0], matrix[1][1], matrix[1][2]);
    }
}

// assimp winds the other way.
void check_agreement(const idtech4::Geometry& posed, const aiScene& theirs) {
    require_agreement(theirs.mNumMeshes == posed.surfaces.size(), "the meshes");
    for (const aiMesh* const* mesh = theirs.mMeshes; const idtech4::Surface& surface : posed.surfaces) {
        const auto indices = surface.indices.of(posed.indices);
        require_agreement(std::size_t{3} * (*mesh)->mNumFaces == indices.size(), "the triangles");
        for (std::size_t i = 0; i < indices.size(); ++i) {
            const aiVector3D& corner = (*mesh)->mVertices[(*mesh)->mFaces[i / 3].mIndices[2 - i % 3]];
            require_agreement(is_close(surface.vertices.of(posed.vertices)[indices[i]].position, corner),
                              "a vertex");
        }
        ++mesh;
    }
}

// assimp leaves the root's base position in.
void check_agreement(const Poses& ours, const aiScene& theirs) {
    require_agreement(theirs.mNumAnimations == 1 && theirs.mAnimations[0]->mNumChannels == ours.at(0).size(),
                      "the joints");
    for (std::size_t frame = 0; frame < ours.size(); ++frame) {
        const std::vector<idtech4::JointPose>& pose = ours[frame];
        for (std::size_t joint = 1; joint < pose.size(); ++joint) {
            const aiNodeAnim& channel = *theirs.mAnimations[0]->mChannels[joint];
            require_agreement(channel.mNumPositionKeys == ours.size(), "the frames");
            const aiQuaternion& turn = channel.mRotationKeys[frame].mValue;
            const auto [x, y, z, w] = pose[joint].orientation;
            require_agreement(is_close(pose[joint].position, channel.mPositionKeys[frame].mValue) &&
                                  is_close({x, y, z}, {turn.x, turn.y, turn.z}),
                              "a joint's pose");
        }
    }
}

// The two have other axes, and put the triangles in another order.
void check_agreement(const idtech4::StaticModel& ours, const aiScene& theirs) {
    std::array<std::size_t, 2> counts{};
    std::array<double, 2> areas{};
    const auto add = [&](std::size_t side, const auto& corner) {
        ++counts[side];
        areas[side] += f64(length(cross(corner(1) - corner(0), corner(2) - corner(0))));
    };
    for (const idtech4::Surface& surface : ours.geometry.surfaces) {
        const auto indices = surface.indices.of(ours.geometry.indices);
        for (std::size_t i = 0; i < indices.size(); i += 3)
            add(0, [&](std::size_t k) {
                return surface.vertices.of(ours.geometry.vertices)[indices[i + k]].position;
            });
    }
    for (const aiMesh* const mesh : std::span(theirs.mMeshes, theirs.mNumMeshes)) {
        for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces))
            add(1, [&](std::size_t k) { return std::bit_cast<Vec3>(mesh->mVertices[face.mIndices[k]]); });
    }
    require_agreement(counts[0] == counts[1], "the triangles");
    require_agreement(std::abs(areas[0] - areas[1]) < 0.001 * areas[0], "the area");
}

}  // namespace urtext::bench
