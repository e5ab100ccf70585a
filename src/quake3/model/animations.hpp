#pragma once

#include "urtext/quake3/md3.hpp"

namespace urtext::quake3 {

namespace animation_row {
constexpr std::size_t gesture = 6, stand = 11, crouched_walk = 13, walk = 14, idle = 22, first_optional = 25;
}

inline bool moves_legs(std::size_t row) {
    return !animation_name(row).starts_with("TORSO");
}

inline bool moves_torso(std::size_t row) {
    return !animation_name(row).starts_with("LEGS");
}

/// Steps count from 0, and go on for ever.
std::int32_t frame_of_step(const PlayerAnimations::Animation& animation, std::int64_t step);

/// A model that has no animation.cfg plays all its frames in a loop of this name, at 15 a second.
constexpr std::string_view all_frames_name = "frames";

inline PlayerAnimations::Animation all_frames_of(const Md3& model) {
    const auto count = static_cast<std::int32_t>(model.frames.size());
    return {0, count, count, 1000 / 15};
}

}  // namespace urtext::quake3
