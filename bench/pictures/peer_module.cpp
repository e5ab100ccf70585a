// It stands in for ioquake3's client game and its menus: it draws the plan's views and nothing else, takes a
// screenshot of each, and quits.
#include <bit>
#include <cstdlib>
#include <fstream>
#include <string>

#include "pictures/plan.hpp"

namespace {

using namespace urtext::bench;

enum class Call : std::intptr_t {
    console_command = 14,
    load_world = 36,
    register_model = 37,
    register_shader = 39,
    clear_scene = 40,
    add_entity = 41,
    render_scene = 44,
    set_color = 45,
    draw_picture = 46,
};

struct EngineEntity {
    std::int32_t type = 0, effects = 0, model = 0;
    std::array<float, 4> lighting{};
    std::array<Triple, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    std::int32_t is_scaled = 0;
    Triple origin{};
    std::int32_t frame = 0;
    Triple old_origin{};
    std::int32_t old_frame = 0, blend = 0, skin = 0;
    std::array<std::int32_t, 8> rest{};
};

struct EngineView {
    std::array<std::int32_t, 4> rectangle{0, 0, picture_width, picture_height};
    std::array<float, 2> field_of_view{90, 73.7398f};
    PicturePlan::View view;
    std::array<std::int32_t, 73> rest{};
};

std::intptr_t (*engine)(std::intptr_t, ...) = nullptr;
PicturePlan plan;
std::size_t frames_drawn = 0;

std::intptr_t ask(Call call, auto... arguments) {
    return engine(static_cast<std::intptr_t>(call), arguments...);
}

void load_plan() {
    std::ifstream(std::getenv(plan_variable)).read(reinterpret_cast<char*>(&plan), sizeof plan);
    ask(Call::load_world, plan.map.data());
}

// The engine leaves the last frame where nothing is drawn.
void clear_screen() {
    const auto bits = [](float number) { return std::intptr_t{std::bit_cast<std::int32_t>(number)}; };
    constexpr std::array<float, 4> black{0, 0, 0, 1};
    ask(Call::set_color, black.data());
    ask(Call::draw_picture, bits(0), bits(0), bits(picture_width), bits(picture_height), bits(0), bits(0),
        bits(1), bits(1), ask(Call::register_shader, "white"));
}

// A screenshot is taken a frame after it is asked for.
void draw_frame() {
    constexpr std::size_t frames_of_a_view = 3;
    const std::size_t index = frames_drawn / frames_of_a_view;
    if (index >= plan.view_count) {
        ask(Call::console_command, "quit\n");
        return;
    }
    clear_screen();
    ask(Call::clear_scene);
    for (const auto& [number, origin] : plan.models) {
        if (number == 0) break;
        const std::string name = '*' + std::to_string(number);
        const EngineEntity entity{.model = static_cast<std::int32_t>(ask(Call::register_model, name.c_str())),
                                  .origin = origin};
        ask(Call::add_entity, &entity);
    }
    for (const PicturePlan::Portal& portal : plan.portals) {
        constexpr std::int32_t portal_surface = 7;
        const EngineEntity entity{.type = portal_surface,
                                  .axes = portal.axes,
                                  .origin = portal.origin,
                                  .frame = portal.speed,
                                  .old_origin = portal.camera,
                                  .old_frame = portal.moves,
                                  .skin = portal.roll};
        if ((portal.views >> index & 1) != 0) ask(Call::add_entity, &entity);
    }
    const EngineView view{.view = plan.views[index]};
    ask(Call::render_scene, &view);
    if (frames_drawn++ % frames_of_a_view == 1)
        ask(Call::console_command, ("screenshot " + std::to_string(index) + '\n').c_str());
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" void dllEntry(std::intptr_t (*system_call)(std::intptr_t, ...)) {
    engine = system_call;
}

// To the menus, 0 asks for their version. To the client game, it starts it, and 3 asks for a frame.
extern "C" std::intptr_t vmMain(int command) {
    constexpr int menu_version = 6;
    if (URTEXT_IS_MENU) return command == 0 ? menu_version : 0;
    if (command == 0) load_plan();
    if (command == 3) draw_frame();
    return 0;
}
// NOLINTEND(readability-identifier-naming)
