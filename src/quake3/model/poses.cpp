// An MD3's vertices and tags at a moment.
#include <numbers>

#include "core/portable_math.hpp"
#include "quake3/model/md3.hpp"

namespace urtext::quake3 {
namespace {

constexpr std::size_t sine_steps = 1024;

// Its period is 1023 steps, and its degrees are f32.
float stepped_sine(std::size_t step) {
    static const auto table = [] {
        std::array<float, sine_steps> made{};
        for (std::size_t i = 0; i < sine_steps; ++i)
            made[i] =
                f32(math::sin(f64(static_cast<float>(i) * 360 / (sine_steps - 1)) * std::numbers::pi / 180));
        return made;
    }();
    return table[step % sine_steps];
}

Vec3 mixed(const Vec3& from, const Vec3& to, float fraction) {
    return from * (1 - fraction) + to * fraction;
}

Vec3 turned_by(const Vec3& vector, const Pose& pose) {
    return pose.axes[0] * vector[0] + pose.axes[1] * vector[1] + pose.axes[2] * vector[2];
}

}  // namespace

Vec3 direction_of(std::uint8_t polar, std::uint8_t azimuth) {
    constexpr std::size_t quarter_turn = sine_steps / 4;
    const std::size_t down = std::size_t{4} * polar;
    const std::size_t around = std::size_t{4} * azimuth;
    return {stepped_sine(around + quarter_turn) * stepped_sine(down),
            stepped_sine(around) * stepped_sine(down), stepped_sine(down + quarter_turn)};
}

Vec3 position_of(const Md3::Vertex& vertex) {
    const auto [x, y, z] = vertex.sixty_fourths;
    return Vec3{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)} * (1.0f / 64);
}

Vec3 normal_of(const Md3::Vertex& vertex) {
    return direction_of(vertex.polar, vertex.azimuth);
}

FrameBlend existing_frames(const Md3& model, const FrameBlend& frames) {
    const auto exists = [&](std::int32_t frame) { return frame >= 0 && frame < std::ssize(model.frames); };
    return exists(frames.from) && exists(frames.to) ? frames : FrameBlend();
}

Pose tag_pose(const Md3& model, std::size_t tag, const FrameBlend& frames) {
    const auto at = [&](std::int32_t frame) -> const Pose& {
        return model.tags[std::min<std::size_t>(std::max(frame, 0), model.frames.size() - 1) *
                              model.tag_names.size() +
                          tag];
    };
    Pose pose{mixed(at(frames.from).origin, at(frames.to).origin, frames.fraction)};
    for (std::size_t i = 0; i < pose.axes.size(); ++i) {
        pose.axes[i] = mixed(at(frames.from).axes[i], at(frames.to).axes[i], frames.fraction);
        normalise(pose.axes[i]);
    }
    return pose;
}

Pose tag_pose(const Md3& model, std::string_view tag, const FrameBlend& frames) {
    for (std::size_t i = 0; i < model.tag_names.size(); ++i) {
        if (model.tag_names[i] == tag) return tag_pose(model, i, frames);
    }
    return {};
}

Pose attached(const Pose& child, const Pose& parent) {
    Pose pose{parent.origin + turned_by(child.origin, parent)};
    for (std::size_t i = 0; i < pose.axes.size(); ++i) pose.axes[i] = turned_by(child.axes[i], parent);
    return pose;
}

}  // namespace urtext::quake3
