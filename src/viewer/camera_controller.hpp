#pragma once

#include <optional>

#include "urtext/draw/subject.hpp"
#include "urtext/quake3/walker.hpp"
#include "viewer/window.hpp"

namespace urtext::viewer {

enum class Travel { orbit, fly, walk };

/// Turns input into a camera.
class CameraController {
public:
    /// Falls back to flying if there is no walker, or no room to stand.
    CameraController(const draw::Camera& start, Travel travel, std::optional<quake3::Walker> walker);

    void steer(const Input& input);
    const draw::Camera& camera() const { return camera_; }
    std::string_view travel() const;

private:
    void travel_by(Travel wanted);

    draw::Camera camera_;
    Travel travel_ = Travel::fly;
    std::optional<quake3::Walker> walker_;
    float depth_;  // From the point looked at to the far plane.
};

}  // namespace urtext::viewer
