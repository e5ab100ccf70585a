// Draws maps as Debian's ioquake3 does, and counts the pixels that differ. Run it under an X server.
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "core/vector_math.hpp"
#include "pictures/plan.hpp"
#include "quake3/drawing/portals.hpp"
#include "support/folders.hpp"
#include "support/process.hpp"
#include "support/results.hpp"
#include "urtext/core/text.hpp"
#include "urtext/draw/subject.hpp"
#include "urtext/files/disk.hpp"
#include "urtext/image/compare.hpp"

namespace urtext::bench {
namespace {

namespace fs = std::filesystem;
using testing::value_of;

constexpr int tolerance = 8;

constexpr std::size_t spawn_views = 4;

void add_view(PicturePlan& plan, const Vec3& eye, float yaw, float pitch) {
    plan.views.at(plan.view_count) = {
        eye,
        {{{std::cos(yaw) * std::cos(pitch), std::sin(yaw) * std::cos(pitch), std::sin(pitch)},
          {-std::sin(yaw), std::cos(yaw), 0},
          {-std::cos(yaw) * std::sin(pitch), -std::sin(yaw) * std::sin(pitch), std::cos(pitch)}}},
        static_cast<std::int32_t>(1234 + 2500 * plan.view_count)};
    ++plan.view_count;
}

/// From a little to one side, at the nearest surface that can be a mirror or a portal.
void add_view_of(PicturePlan& plan, const quake3::Level& level, const quake3::Portal& portal) {
    Vec3 normal{};
    Vec3 nearest{};
    for (const quake3::Bsp::Surface& surface : level.bsp.surfaces) {
        if (level.materials[surface.shader].sort != 1 || surface.vertices.count == 0) continue;
        const quake3::Bsp::Vertex& corner = level.bsp.vertices[surface.vertices.first];
        if (normal != Vec3{} && length(corner.position - portal.origin) >= length(nearest - portal.origin))
            continue;
        nearest = corner.position;
        normal = corner.normal;
    }
    if (normal == Vec3{}) return;
    const Vec3 away = normal * 64 + cross(normal, {0.6f, 0, 0.8f}) * 24;
    add_view(plan, portal.origin + away, std::atan2(-away[1], -away[0]), std::asin(-away[2] / length(away)));
}

// What the game would send is Urtext's own reading of the entities, so only the renderers are compared.
void add_portals(PicturePlan& plan, const quake3::Level& level) {
    const std::vector<quake3::Portal> portals = portals_of(level);
    for (const quake3::Portal& portal : portals) {
        if (plan.view_count < plan.views.size()) add_view_of(plan, level, portal);
    }
    for (std::size_t i = 0; i < portals.size(); ++i) {
        const auto& [origin, camera, moves, speed, roll] = portals[i];
        PicturePlan::Portal& told =
            plan.portals.at(i) = {origin, camera.origin, camera.axes, moves ? 1 : 0, speed, roll};
        for (std::size_t view = 0; view < plan.view_count; ++view) {
            if (!portals_in_sight(level, std::span(&portals[i], 1), plan.views[view].eye).empty())
                told.views |= 1U << view;
        }
    }
}

PicturePlan plan_for(const std::string& map, const quake3::Level& level) {
    PicturePlan plan;
    fmt::format_to_n(plan.map.data(), plan.map.size() - 1, "maps/{}.bsp", map);
    std::vector<const quake3::Entity*> spawns;
    std::size_t models = 0;
    for (const quake3::Entity& entity : level.entities) {
        const std::string_view model = entity.find("model").value_or("");
        if (model.starts_with('*') && models < plan.models.size())
            plan.models[models++] = {parse_word(model.substr(1)).value(),
                                     entity.find_vector("origin").value_or(Vec3{})};
        if (entity.find("classname").value_or("").starts_with("info_player_")) spawns.push_back(&entity);
    }
    for (std::size_t i = 0; i < spawn_views; ++i) {
        const quake3::Entity& spawn = *spawns.at(i * spawns.size() / spawn_views);
        const float yaw =
            parse_float(spawn.find("angle").value_or("")).value_or(0) * std::numbers::pi_v<float> / 180;
        // Every other view looks up, for the sky.
        add_view(plan, spawn.find_vector("origin").value_or(Vec3{}) + Vec3{0, 0, 26}, yaw,
                 i % 2 == 0 ? 0 : 0.4f);
    }
    add_portals(plan, level);
    return plan;
}

/// Leaves its screenshots under `home`.
void run_ioquake3(const std::string& map, const PicturePlan& plan, const testing::ScratchFolder& home) {
    home.write(
        "baseoa/autoexec.cfg",
        fmt::format(
            "set r_mode -1; set r_customwidth {}; set r_customheight {}; set r_fullscreen 0; set r_picmip 0\n"
            "set r_textureMode GL_LINEAR_MIPMAP_LINEAR; set r_overBrightBits 0; set r_ignorehwgamma 1\n"
            "set r_lodCurveError 1000000; set con_notifytime -1; set s_initsound 0; set cl_voip 0; set "
            "cl_motd 0\n"
            "set vm_cgame 0; set vm_ui 0; set vm_game 0; set sv_pure 0; set bot_enable 0; set "
            "com_introplayed 1\n",
            picture_width, picture_height));
    fs::create_directory(home / "peer");
    fs::create_symlink(URTEXT_CGAME_MODULE, home / "peer/cgamex86_64.so");
    fs::create_symlink(URTEXT_MENU_MODULE, home / "peer/uix86_64.so");
    const std::string file = home.write("plan", {reinterpret_cast<const char*>(&plan), sizeof plan});
    std::vector<std::string> line{"timeout",
                                  "120",
                                  "env",
                                  "HOME=" + home.path().string(),
                                  fmt::format("{}={}", plan_variable, file),
                                  "/usr/lib/ioquake3/ioquake3"};
    for (const auto& [name, value] :
         std::map<std::string, std::string>{{"net_enabled", "0"},
                                            {"com_basegame", "baseoa"},
                                            {"fs_game", "peer"},
                                            {"cl_renderer", "opengl1"},
                                            {"fs_basepath", testing::packaged("usr/lib/openarena-server")},
                                            {"fs_homepath", home.path()}})
        line.insert(line.end(), {"+set", name, value});
    line.insert(line.end(), {"+map", map});
    const testing::Outcome outcome = testing::run_program(line);
    if (!fs::exists(home / fmt::format("peer/screenshots/{}.tga", plan.view_count - 1)))
        throw std::runtime_error("ioquake3 took no screenshots:\n" + outcome.err);
}

/// Ours, theirs and the difference are kept in `folder`.
void compare_map(const draw::Context& context, const Game& game, const std::string& map,
                 const fs::path& folder) {
    LoadedLevel level = value_of(load_level(game, map, {.cache = level::CacheOptions{.enabled = false}}));
    // The engine is asked only for the map.
    std::get<quake3::Level>(level.content).props.clear();
    const PicturePlan plan = plan_for(map, std::get<quake3::Level>(level.content));
    const testing::ScratchFolder home;
    run_ioquake3(map, plan, home);
    const auto subject = value_of(draw::Subject::of_level(level.content));
    const draw::RenderTarget target =
        value_of(draw::RenderTarget::create(context, picture_width, picture_height));
    fmt::print("{}", map);
    for (std::size_t i = 0; i < plan.view_count; ++i) {
        const auto& [eye, axes, milliseconds] = plan.views[i];
        draw::Frame frame{subject->default_camera(), milliseconds / 1000.0};
        frame.camera.eye = eye;
        for (std::size_t axis = 0; axis < 3; ++axis) frame.camera.at[axis] = eye[axis] + 4096 * axes[0][axis];
        target.clear({0, 0, 0, 255});
        value_of(subject->draw(target, frame));
        const Image ours = target.read();
        const Image theirs = value_of(
            decode_tga(value_of(read_file(home / fmt::format("peer/screenshots/{}.tga", i))).bytes()));
        const PictureComparison comparison = value_of(compare_pictures(ours, theirs, {tolerance}));
        fmt::print("\t{:.2f}", 100 - 100 * static_cast<double>(comparison.beyond_tolerance) /
                                         static_cast<double>(comparison.counted));
        for (const auto& [name, image] :
             {std::pair("urtext", ours), {"ioquake3", theirs}, {"difference", comparison.difference}})
            value_of(write_file(folder / fmt::format("{}-{}-{}.png", map, i, name),
                                value_of(encode_png(image, {.quick = true})).bytes()));
    }
    fmt::print("\n");
    std::fflush(stdout);
}

}  // namespace
}  // namespace urtext::bench

int main(int count, char** words) try {
    using namespace urtext;
    std::vector<std::string> maps(words + 1, words + count);
    if (maps.empty())
        maps = {"oa_dm1", "oa_dm3", "oa_dm4", "am_thornish", "oasago2", "aggressor", "oa_shine"};
    const Game game =
        testing::value_of(Game::mount(std::array{testing::baseoa()}, {.dialect = "ioquake3-opengl1"}));
    const draw::Context context = testing::value_of(draw::Context::create());
    fmt::print(
        "Percent of pixels within {} levels of ioquake3's, in four views from spawn points and then one of "
        "each "
        "mirror or portal. The pictures are in build/pictures.\n",
        bench::tolerance);
    for (const std::string& map : maps) bench::compare_map(context, game, map, "build/pictures");
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
