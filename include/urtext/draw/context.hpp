// OpenGL 3.3 without a display. All that is made with a context belongs to the thread that made that, and
// must not outlive it. Sizes are in pixels; one that the driver cannot give is an error.
#pragma once

#include <memory>

#include "urtext/image/texture.hpp"

namespace urtext::draw {

class Context {
public:
    /// Through EGL or, on Windows, a hidden window. Mesa draws even without a graphics card. An error says
    /// what to install, or that memory has run out.
    [[nodiscard]] static Result<Context> create();
    /// One that a window has made current on this thread, of version 3.3 or later.
    [[nodiscard]] static Result<Context> current();

private:
    explicit Context(std::shared_ptr<void> owned) : owned_(std::move(owned)) {}

    std::shared_ptr<void> owned_;
};

/// Colour, depth and stencil off the screen. Row 0 is the top. Copies share it. As an xna::Object it is a
/// texture.
class RenderTarget {
public:
    /// `format` is color, or one of the formats of 1, 2 or 4 halves or floats.
    [[nodiscard]] static Result<RenderTarget> create(const Context& context, std::int32_t width,
                                                     std::int32_t height,
                                                     TexelFormat format = TexelFormat::color);

    std::int32_t width() const;
    std::int32_t height() const;

    /// Also sets the depth to 1 and the stencil to 0.
    void clear(Rgba color) const;
    /// Throws std::bad_alloc if we or the driver lack the memory.
    Image read() const;
    /// Copies it to the window of the current context, which has this size.
    void show(std::int32_t window_width, std::int32_t window_height) const;

    struct Parts;

private:
    friend const Parts& parts_of(const RenderTarget& target) { return *target.parts_; }
    explicit RenderTarget(std::shared_ptr<const Parts> parts) : parts_(std::move(parts)) {}

    std::shared_ptr<const Parts> parts_;
};

}  // namespace urtext::draw
