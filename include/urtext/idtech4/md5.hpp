// Skinned models, .md5mesh, and their animations, .md5anim. Lengths are in game units, with z up. Any thread
// may parse, and the bytes may go afterwards; copies of the result share its arrays. Every index is checked,
// and a fault is an error with its line. The functions that pose are pure too, and need a mesh and an
// animation as they were parsed.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "urtext/core/bytes.hpp"
#include "urtext/core/error.hpp"
#include "urtext/idtech4/geometry.hpp"
#include "urtext/idtech4/text.hpp"

namespace urtext::idtech4 {

struct JointPose {
    Vec3 position{};
    /// x, y, z, w, with w not negative. The engine turns the other way from most libraries: negate w for
    /// them.
    Vec4 orientation{0, 0, 0, 1};
};

struct Skeleton {
    Names names;
    Array<std::int32_t> parents;  ///< -1 for a root.
    Array<JointPose> pose;

    std::size_t size() const { return parents.size(); }
};

struct Md5Vertex {
    Vec2 st{};
    Range weights;  ///< In Md5Mesh::weights. Never empty; vertices may share weights.
};

struct Md5Weight {
    /// x*w, y*w, z*w and w: the position in the joint's space, scaled by the weight. Weights need not sum
    /// to 1.
    Vec4 scaled{};
    std::int32_t joint = 0;
};

struct Md5Mesh {
    Skeleton skeleton;  ///< In the bind pose, in model space.
    Names materials;
    Array<Surface> surfaces;
    Array<Md5Vertex> vertices;
    Array<Md5Weight> weights;
    Array<std::uint32_t> indices;
};

/// Which of a joint's values change, and where they are in a frame.
struct Md5Channel {
    std::uint32_t bits = 0;  ///< From the lowest: x, y, z of the position, then of the orientation.
    std::int32_t first_component = 0;
};

/// As the engine keeps it: the root's base position is taken out of every frame.
struct Md5Anim {
    Skeleton skeleton;  ///< In the base frame, each joint relative to its parent, which comes before it.
    Array<Md5Channel> channels;  ///< For each joint.
    std::int32_t frame_rate = 1;
    std::int32_t length_ms = 0;
    Array<Bounds> bounds;  ///< For each frame. There is at least one.
    std::int32_t components_per_frame = 0;
    Array<float> components;
    Vec3 total_delta{};  ///< How far the root has moved by the last frame.

    std::size_t frame_count() const { return bounds.size(); }
};

/// `name` is for messages.
[[nodiscard]] Result<Md5Mesh> parse_md5mesh(Bytes bytes, std::string_view name = {},
                                            const TextOptions& options = {});
[[nodiscard]] Result<Md5Anim> parse_md5anim(Bytes bytes, std::string_view name = {},
                                            const TextOptions& options = {});

/// The joints in a frame, from 0, each relative to its parent. A frame out of range gives the nearest.
std::vector<JointPose> pose_in_frame(const Md5Anim& anim, std::int64_t frame);
/// The same at a time, blended between two frames. The animation repeats, and starts again from its place.
std::vector<JointPose> pose_at(const Md5Anim& anim, std::int64_t milliseconds);
/// Turns such a pose into model space. It must have as many joints as `anim`.
std::vector<JointPose> to_model_space(const Md5Anim& anim, std::vector<JointPose> pose);

/// Fails, as the engine does, unless both have the same joints with the same parents.
[[nodiscard]] Result<void> check_same_skeleton(const Md5Mesh& mesh, const Md5Anim& anim);

/// The mesh in a pose in model space, such as its own skeleton.pose, with normals from its triangles.
/// Fails unless there is a pose for each joint.
[[nodiscard]] Result<Geometry> skin(const Md5Mesh& mesh, std::span<const JointPose> pose);
/// Checks the skeletons, poses the animation at that time, and skins the mesh.
[[nodiscard]] Result<Geometry> skin_at(const Md5Mesh& mesh, const Md5Anim& anim, std::int64_t milliseconds);

}  // namespace urtext::idtech4
