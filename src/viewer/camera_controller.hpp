#pragma once

#include <optional>

#include "urtext/core/walker.hpp"
#include "urtext/draw/subject.hpp"
#include "viewer/window.hpp"

namespace urtext::viewer {

enum class Travel { orbit, fly, walk };

/// Turns input into a camera.
class CameraController {
public:
    /// Falls back to flying if there is no walker, or no room to stand.
    CameraController(const draw::Camera& start, Travel travel, std::optional<BoxWalker> walker);

    void steer(const Input& input);
    const draw::Camera& camera() const { return camera_; }
    std::string_view travel() const;

private:
    void travel_by(Travel wanted);

    draw::Camera camera_;
    Travel travel_ = Travel::fly;
    std::optional<BoxWalker> walker_;
    float depth_;  // From the point looked at to the far plane.
};

}  // namespace urtext::viewer
