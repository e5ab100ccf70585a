// A context without a window.
#include <epoxy/egl.h>

#include "core/failure.hpp"
#include "draw/gl/objects.hpp"

namespace urtext::draw {
namespace {

// Tries Mesa's surfaceless platform, and then the default display, which in other drivers needs no window.
EGLDisplay open_display() {
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
        EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
        if (display != EGL_NO_DISPLAY && eglInitialize(display, nullptr, nullptr) == EGL_TRUE) return display;
    }
    EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) != EGL_TRUE)
        refuse_context("EGL has no driver");
    return display;
}

}  // namespace

Result<Context> Context::create() {
    return guarded({}, [] {
        require_room(to_load_a_driver);
        // Epoxy would end the process where a library is missing.
        if (!platform::has_library("libEGL.so.1")) refuse_context("libEGL is missing");
        if (!platform::has_library("libOpenGL.so.0") && !platform::has_library("libGL.so.1"))
            refuse_context("libOpenGL is missing");
        EGLDisplay display = open_display();
        constexpr std::array<EGLint, 7> wanted{EGL_CONTEXT_MAJOR_VERSION,
                                               3,
                                               EGL_CONTEXT_MINOR_VERSION,
                                               3,
                                               EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                               EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                               EGL_NONE};
        eglBindAPI(EGL_OPENGL_API);
        EGLContext made = eglCreateContext(display, nullptr, EGL_NO_CONTEXT, wanted.data());
        if (made == EGL_NO_CONTEXT) refuse_context("the driver has no such context");
        // The display stays open: it is shared by all contexts of the process.
        std::shared_ptr<void> owned(made, [display](EGLContext context) {
            if (eglGetCurrentContext() == context)
                eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
            eglDestroyContext(display, context);
        });
        if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, made) != EGL_TRUE)
            refuse_context("the driver cannot draw without a window");
        return Context(std::move(owned));
    });
}

const std::string_view how_to_get_a_driver =
    "On Debian, install libegl1, libegl-mesa0, libopengl0 and libgl1-mesa-dri; no graphics card is needed";

}  // namespace urtext::draw
