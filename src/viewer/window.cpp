#include "viewer/window.hpp"

#include <sstream>

#include <fmt/format.h>

#include "cli/console.hpp"
#include "urtext/core/text.hpp"

namespace urtext::viewer {
namespace {

[[noreturn]] void refuse_window(std::string_view why) {
    throw cli::Abort{
        Error{ErrorCode::unsupported, Place{},
              fmt::format("no window with OpenGL 3.3: {}. Without a display, use urtext render", why)}};
}

void push_key(SDL_Scancode key, SDL_EventType type) {
    SDL_Event event{};
    event.type = type;
    event.key.keysym.scancode = key;
    SDL_PushEvent(&event);
}

}  // namespace

Window::Window(const std::string& title, std::array<std::int32_t, 2> size, const std::string& keys)
    : is_scripted_(!keys.empty()) {
    std::istringstream strokes(keys);
    for (std::string stroke; std::getline(strokes, stroke, ',');) {
        const std::size_t colon = stroke.find(':');
        const std::string name = stroke.substr(0, colon);
        script_.push_back(
            {SDL_GetScancodeFromName(name.c_str()),
             colon == std::string::npos ? 1 : parse_integer(stroke.substr(colon + 1)).value_or(0)});
        if ((script_.back().key == SDL_SCANCODE_UNKNOWN && !name.empty()) || script_.back().frames < 1)
            throw cli::UsageError(
                fmt::format("--keys: found \"{}\", expected such as W:60, F12, or :30 to wait", stroke));
    }

    // SDL would turn Ctrl-C into an orderly end, with status 0.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // As render does. An epoxy that is built from source has no GLX.
    SDL_SetHint(SDL_HINT_VIDEO_X11_FORCE_EGL, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) refuse_window(SDL_GetError());

    // SDL falls back on a driver that shows nothing, where nobody could end the program.
    if (!is_scripted_ && std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen")
        refuse_window("there is no display");
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    // The driver stays loaded until the process ends. Mesa loses memory when it is unloaded.
    if (SDL_GL_LoadLibrary(nullptr) != 0) refuse_window(SDL_GetError());
    window_.reset(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size[0],
                                   size[1], SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE));
    if (window_) context_.reset(SDL_GL_CreateContext(window_.get()));
    if (!context_) refuse_window(SDL_GetError());
    SDL_GL_SetSwapInterval(1);
}

std::array<std::int32_t, 2> Window::size() const {
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(window_.get(), &width, &height);
    return {std::max(width, 1), std::max(height, 1)};
}

void Window::set_title(const std::string& title) const {
    if (title != SDL_GetWindowTitle(window_.get())) SDL_SetWindowTitle(window_.get(), title.c_str());
}

// Plays one frame of --keys, through SDL's event queue like real keys.
void Window::play_script() {
    if (!script_.empty() && script_.front().frames == 0) {
        push_key(std::exchange(scripted_key_, SDL_SCANCODE_UNKNOWN), SDL_KEYUP);
        script_.pop_front();
    }
    if (script_.empty()) return push_key(SDL_SCANCODE_ESCAPE, SDL_KEYDOWN);
    if (std::exchange(scripted_key_, script_.front().key) == SDL_SCANCODE_UNKNOWN)
        push_key(scripted_key_, SDL_KEYDOWN);
    --script_.front().frames;
}

void Window::take(const SDL_Event& event) {
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
        input_.held[event.key.keysym.scancode] = event.type == SDL_KEYDOWN;
        if (event.type == SDL_KEYDOWN && event.key.repeat == 0)
            input_.pressed[event.key.keysym.scancode] = true;
    } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
        SDL_SetRelativeMouseMode(event.type == SDL_MOUSEBUTTONDOWN ? SDL_TRUE : SDL_FALSE);
    } else if (event.type == SDL_MOUSEMOTION && event.motion.state != 0) {
        input_.dragged_right += static_cast<float>(event.motion.xrel);
        input_.dragged_down += static_cast<float>(event.motion.yrel);
    } else if (event.type == SDL_MOUSEWHEEL) {
        input_.wheel += static_cast<float>(event.wheel.y);
    }
    input_.ends = input_.ends || event.type == SDL_QUIT || input_.pressed[SDL_SCANCODE_ESCAPE];
}

const Input& Window::poll() {
    constexpr std::uint64_t shortest_frame_ms = 4;
    constexpr float longest_frame = 0.1f;
    if (is_scripted_) play_script();
    if (!is_scripted_ && SDL_GetTicks64() - polled_at_ < shortest_frame_ms) SDL_Delay(shortest_frame_ms);
    const std::uint64_t before = std::exchange(polled_at_, SDL_GetTicks64());
    input_ = {.seconds = is_scripted_
                             ? 1.0f / 60
                             : std::min(static_cast<float>(polled_at_ - before) / 1000, longest_frame),
              .held = input_.held};
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) take(event);
    return input_;
}

void Window::show(const draw::RenderTarget& picture) const {
    picture.show(picture.width(), picture.height());
    SDL_GL_SwapWindow(window_.get());
}

}  // namespace urtext::viewer
