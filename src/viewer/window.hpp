#pragma once

#include <bitset>
#include <deque>
#include <memory>

#include <SDL.h>

#include "urtext/draw/context.hpp"

namespace urtext::viewer {

/// What the user did since the last frame.
struct Input {
    float seconds = 0;
    std::bitset<SDL_NUM_SCANCODES> held, pressed;
    float dragged_right = 0, dragged_down = 0;  ///< In pixels.
    float wheel = 0;
    bool ends = false;

    /// 1, -1 or 0.
    float axis(SDL_Scancode more, SDL_Scancode less) const {
        return static_cast<float>(held[more]) - static_cast<float>(held[less]);
    }
};

/// An SDL window with an OpenGL context, which it makes current.
class Window {
public:
    /// `keys` is --keys. Throws an Abort or a UsageError.
    Window(const std::string& title, std::array<std::int32_t, 2> size, const std::string& keys);

    std::array<std::int32_t, 2> size() const;
    void set_title(const std::string& title) const;
    const Input& poll();
    void show(const draw::RenderTarget& picture) const;

private:
    struct Stroke {
        SDL_Scancode key;
        std::int64_t frames;
    };

    void play_script();
    void take(const SDL_Event& event);

    bool is_scripted_;
    std::deque<Stroke> script_;
    SDL_Scancode scripted_key_ = SDL_SCANCODE_UNKNOWN;

    std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
    std::unique_ptr<void, decltype(&SDL_GL_DeleteContext)> context_{nullptr, SDL_GL_DeleteContext};
    Input input_;
    std::uint64_t polled_at_ = 0;
};

}  // namespace urtext::viewer
