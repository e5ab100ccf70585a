// Owning handles of OpenGL objects, and checks for the driver's errors and memory.
#pragma once

#include <new>
#include <string>
#include <utility>

#include "draw/gl/api.hpp"
#include "platform/platform.hpp"
#include "urtext/draw/context.hpp"

namespace urtext::draw {

enum class GlKind { buffer, texture, framebuffer, renderbuffer, vertex_array, sampler, program };

class GlObject {
public:
    explicit GlObject(GlKind kind);
    GlObject(GlObject&& other) noexcept : kind_(other.kind_), name_(std::exchange(other.name_, 0)) {}
    ~GlObject();

    operator GLuint() const { return name_; }

private:
    GlKind kind_;
    GLuint name_ = 0;
};

struct RenderTarget::Parts {
    std::int32_t width, height;
    TexelFormat format;
    GlObject color{GlKind::texture};
    GlObject depth{GlKind::renderbuffer};
    GlObject framebuffer{GlKind::framebuffer};
};

/// Binds the target's framebuffer, with a viewport that covers it.
void bind_target(const RenderTarget& target);

/// Throws a Failure with the driver's log.
GlObject link_program(const std::string& vertex_source, const std::string& pixel_source,
                      const std::string& geometry_source = {});

/// Throws a Failure if OpenGL has reported an error since the last call, and std::bad_alloc if it has run
/// out of memory or is about to.
void check_gl(std::string_view doing);

inline void switch_gl(GLenum capability, bool is_on) {
    is_on ? glEnable(capability) : glDisable(capability);
}

/// OpenGL takes offsets into buffers as pointers.
inline const void* buffer_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

/// In MiB. Mesa 22 maps about 270, most of it LLVM's code.
constexpr std::size_t to_load_a_driver = 300;

/// Throws std::bad_alloc unless the process could allocate this much more. A driver that runs out of memory
/// may crash, leave things undrawn or report another error, so the check comes first.
inline void require_room(std::size_t mebibytes) {
    if (!platform::has_room(mebibytes << 20)) throw std::bad_alloc();
}

/// Throws std::bad_alloc if memory is short, and otherwise a Failure that says what to install.
extern const std::string_view how_to_get_a_driver;
[[noreturn]] void refuse_context(std::string_view why);

}  // namespace urtext::draw
