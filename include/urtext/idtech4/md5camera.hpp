// The paths of cameras in cinematics, .md5camera. Lengths are in game units, with z up. Any thread may parse,
// and the bytes may go afterwards. A fault is an error with its line.
#pragma once

#include "urtext/idtech4/md5.hpp"

namespace urtext::idtech4 {

struct CameraFrame {
    JointPose pose;
    float field_of_view = 0;  ///< Across, in degrees.
};

struct Md5Camera {
    std::int32_t frame_rate = 1;
    Array<std::int32_t> cuts;   ///< The frames at which another shot starts. The first is never one.
    Array<CameraFrame> frames;  ///< There is at least one.
};

/// `name` is for messages.
[[nodiscard]] Result<Md5Camera> parse_md5camera(Bytes bytes, std::string_view name = {},
                                                const TextOptions& options = {});

}  // namespace urtext::idtech4
