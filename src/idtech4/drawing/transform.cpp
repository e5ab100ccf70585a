#include "idtech4/drawing/transform.hpp"

#include <numbers>

#include "core/c_numbers.hpp"
#include "core/portable_math.hpp"
#include "idtech4/md5/joints.hpp"
#include "idtech4/text/keys.hpp"
#include "urtext/core/text.hpp"

namespace urtext::idtech4 {

Transform Transform::of(const Keys& keys, const std::string& prefix) {
    const auto value = [&](const char* key) {
        return keys.find(prefix + key).value_or(keys.find(key).value_or(""));
    };
    Transform transform{vector_in(value("origin"))};
    if (const std::vector<std::string_view> words = split_words(value("rotation")); words.size() == 9) {
        for (std::size_t i = 0; i < words.size(); ++i)
            transform.axes[i / 3][i % 3] = f32(leading_double(words[i]));
    } else {
        const double yaw = leading_double(value("angle")) * std::numbers::pi / 180;
        transform.axes[0] = {f32(math::cos(yaw)), f32(math::sin(yaw)), 0};
        transform.axes[1] = cross(transform.axes[2], transform.axes[0]);
    }
    return transform;
}

Transform Transform::of(const JointPose& joint) {
    const auto [x, y, z, w] = joint.orientation;
    Transform transform{joint.position};
    for (Vec3& axis : transform.axes) axis = in_space_of({{}, {-x, -y, -z, w}}, axis);
    return transform;
}

Transform Transform::placed(const Transform& own) const {
    return {point_at(own.origin), {turned(own.axes[0]), turned(own.axes[1]), turned(own.axes[2])}};
}

Transform Transform::inverse() const {
    Transform back;
    for (std::size_t i = 0; i < 3; ++i) back.axes[i] = {axes[0][i], axes[1][i], axes[2][i]};
    back.origin = -back.turned(origin);
    return back;
}

}  // namespace urtext::idtech4
