// Sampling an animation, and skinning a mesh.
#include "core/portable_math.hpp"
#include "core/sizes.hpp"
#include "core/typed_text.hpp"
#include "core/vector_math.hpp"
#include "idtech4/geometry_builder.hpp"
#include "idtech4/md5/joints.hpp"

namespace urtext::idtech4 {
namespace {

using Quaternion = std::array<float, 4>;

Vec3 axis_of(const Quaternion& q) {
    return {q[0], q[1], q[2]};
}

// Rotates in the engine's direction, which is the opposite of most libraries'.
Vec3 turned(const Quaternion& q, const Vec3& v) {
    const Vec3 twice = cross(v, axis_of(q)) * 2;
    return v + twice * q[3] + cross(twice, axis_of(q));
}

// Turns by `inner`, then by `outer`.
Quaternion combined(const Quaternion& outer, const Quaternion& inner) {
    const Vec3 axis =
        axis_of(outer) * inner[3] + axis_of(inner) * outer[3] + cross(axis_of(inner), axis_of(outer));
    return {axis[0], axis[1], axis[2], outer[3] * inner[3] - dot(axis_of(outer), axis_of(inner))};
}

// Along the shorter arc.
Quaternion slerp(const Quaternion& from, const Quaternion& to, float fraction) {
    const float cosine = dot(axis_of(from), axis_of(to)) + from[3] * to[3];
    float from_share = 1 - fraction;
    float to_share = fraction;
    if (std::abs(cosine) < 1 - 1e-6f) {
        const float angle = math::acos(std::abs(cosine));
        from_share = math::sin(from_share * angle) / math::sin(angle);
        to_share = math::sin(to_share * angle) / math::sin(angle);
    }
    Quaternion blend{};
    for (std::size_t i = 0; i < 4; ++i)
        blend[i] = from[i] * from_share + to[i] * std::copysign(to_share, cosine);
    return blend;
}

JointPose with_positive_w(JointPose pose) {
    if (pose.orientation[3] < 0) {
        for (float& component : pose.orientation) component = -component;
    }
    return pose;
}

}  // namespace

Vec3 in_space_of(const JointPose& joint, const Vec3& point) {
    const auto [x, y, z, w] = joint.orientation;
    return turned(Quaternion{-x, -y, -z, w}, point - joint.position);
}

std::vector<JointPose> pose_in_frame(const Md5Anim& anim, std::int64_t frame) {
    frame = std::clamp<std::int64_t>(frame, 0, std::ssize(anim.bounds) - 1);
    std::vector<JointPose> pose(anim.skeleton.pose.begin(), anim.skeleton.pose.end());
    for (std::size_t joint = 0; joint < pose.size(); ++joint) {
        const Md5Channel channel = anim.channels[joint];
        std::int64_t component = frame * anim.components_per_frame + channel.first_component;
        std::array values{pose[joint].position, axis_of(pose[joint].orientation)};
        for (std::size_t bit = 0; bit < 6; ++bit) {
            if ((channel.bits >> bit & 1) != 0)
                values[bit / 3][bit % 3] = anim.components[to_size(component++)];
        }
        pose[joint] = joint_pose(values[0], values[1]);
    }
    return pose;
}

std::vector<JointPose> pose_at(const Md5Anim& anim, std::int64_t milliseconds) {
    const std::int64_t steps = std::ssize(anim.bounds) - 1;
    if (steps == 0 || milliseconds <= 0) return pose_in_frame(anim, 0);
    // Whole seconds are taken modulo the steps first, so that no time overflows.
    const std::int64_t thousandths = milliseconds % 1000 * anim.frame_rate;
    const std::int64_t frame = (milliseconds / 1000 % steps * anim.frame_rate + thousandths / 1000) % steps;
    const float fraction = static_cast<float>(thousandths % 1000) * 0.001f;

    std::vector<JointPose> pose = pose_in_frame(anim, frame);
    if (fraction == 0) return pose;
    const std::vector<JointPose> next = pose_in_frame(anim, frame + 1);
    for (std::size_t joint = 0; joint < pose.size(); ++joint) {
        pose[joint] = with_positive_w({lerp(pose[joint].position, next[joint].position, fraction),
                                       slerp(pose[joint].orientation, next[joint].orientation, fraction)});
    }
    return pose;
}

std::vector<JointPose> to_model_space(const Md5Anim& anim, std::vector<JointPose> pose) {
    for (std::size_t joint = 1; joint < std::min(pose.size(), anim.skeleton.size()); ++joint) {
        const JointPose& parent = pose[anim.skeleton.parents[joint]];
        pose[joint] = with_positive_w({parent.position + turned(parent.orientation, pose[joint].position),
                                       combined(parent.orientation, pose[joint].orientation)});
    }
    return pose;
}

Result<void> check_same_skeleton(const Md5Mesh& mesh, const Md5Anim& anim) {
    return guarded({}, [&, &ours = mesh.skeleton, &theirs = anim.skeleton] {
        if (ours.size() != theirs.size())
            fail(ErrorCode::invalid_argument, {}, "the mesh has {} joints, and the animation {}", ours.size(),
                 theirs.size());
        for (std::size_t i = 0; i < ours.size(); ++i) {
            if (ours.names[i] == theirs.names[i] && ours.parents[i] == theirs.parents[i]) continue;
            fail(ErrorCode::invalid_argument, {},
                 "joint {} is {} under {} in the mesh, and {} under {} in the animation", i,
                 quote(ours.names[i]), ours.parents[i], quote(theirs.names[i]), theirs.parents[i]);
        }
    });
}

Result<Geometry> skin(const Md5Mesh& mesh, std::span<const JointPose> pose) {
    return guarded({}, [&] {
        if (pose.size() != mesh.skeleton.size())
            fail(ErrorCode::invalid_argument, {}, "the mesh has {} joints, and the pose {}",
                 mesh.skeleton.size(), pose.size());
        std::vector<Vertex> vertices;
        vertices.reserve(mesh.vertices.size());
        for (const Md5Vertex& vertex : mesh.vertices) {
            Vec3 position{};
            for (const auto& [scaled, joint] : vertex.weights.of(mesh.weights))
                position = position + turned(pose[joint].orientation, axis_of(scaled)) +
                           pose[joint].position * scaled[3];
            vertices.push_back({position, vertex.st, {}, {255, 255, 255, 255}});
        }
        for (const Surface& surface : mesh.surfaces)
            derive_normals(surface.vertices.of(vertices), surface.indices.of(mesh.indices));
        return Geometry{mesh.materials, mesh.surfaces, std::move(vertices), mesh.indices};
    });
}

Result<Geometry> skin_at(const Md5Mesh& mesh, const Md5Anim& anim, std::int64_t milliseconds) {
    return check_same_skeleton(mesh, anim).and_then([&] {
        return skin(mesh, to_model_space(anim, pose_at(anim, milliseconds)));
    });
}

}  // namespace urtext::idtech4
