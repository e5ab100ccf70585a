// A context on Windows, in a window that is never shown.
#include "core/failure.hpp"
#include "draw/gl/objects.hpp"
// It includes windows.h, which comes last for its macros.
#include <epoxy/wgl.h>

namespace urtext::draw {

Result<Context> Context::create() {
    return guarded({}, [] {
        constexpr const char* library = "opengl32.dll";
        if (!platform::has_library(library)) refuse_context("opengl32.dll is missing");
        // Epoxy's own would switch to tables for each thread, which only its DLL can set up.
        const auto make_current =
            reinterpret_cast<PFNWGLMAKECURRENTPROC>(platform::find_symbol_of(library, "wglMakeCurrent"));
        const std::shared_ptr<void> surface = platform::hidden_drawing_surface();
        if (!surface) refuse_context("there is no desktop");
        auto* const device = static_cast<HDC>(surface.get());
        const auto use = [&](HGLRC made) {
            if (made == nullptr) refuse_context("the driver has no such context");
            std::shared_ptr<void> owned(made, [surface, make_current](HGLRC context) {
                if (wglGetCurrentContext() == context) make_current(nullptr, nullptr);
                wglDeleteContext(context);
            });
            if (make_current(device, made) == 0) refuse_context("the driver cannot draw in a hidden window");
            return owned;
        };

        // Only a context of the old kind tells where the function is that makes one of the new.
        const std::shared_ptr<void> old = use(wglCreateContext(device));
        if (wglGetProcAddress("wglCreateContextAttribsARB") == nullptr)
            refuse_context("the driver's is older");
        constexpr std::array wanted{WGL_CONTEXT_MAJOR_VERSION_ARB,
                                    3,
                                    WGL_CONTEXT_MINOR_VERSION_ARB,
                                    3,
                                    WGL_CONTEXT_PROFILE_MASK_ARB,
                                    WGL_CONTEXT_CORE_PROFILE_BIT_ARB,
                                    0};
        return Context(use(wglCreateContextAttribsARB(device, nullptr, wanted.data())));
    });
}

const std::string_view how_to_get_a_driver =
    "Install the graphics card's driver, or put Mesa's opengl32.dll beside the program";

}  // namespace urtext::draw
