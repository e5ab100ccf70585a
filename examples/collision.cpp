// Loads a map from a game's pk3s, and from each spawn point shoots and walks in all directions.
// usage: example_collision GAME_FOLDER MAP
#include "urtext/quake3/collision.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <random>

#include "urtext/formats/game.hpp"
#include "urtext/quake3/entities.hpp"

namespace {

using namespace urtext;
using namespace urtext::quake3;
using Clock = std::chrono::steady_clock;

template <class T>
T require(Result<T> result) {
    if (result) return std::move(*result);
    std::fprintf(stderr, "%s\n", describe(result.error()).c_str());
    std::exit(1);
}

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

void run(const char* title, const CollisionModel& world, const std::vector<Vec3>& spawns, TraceQuery move,
         float reach) {
    std::minstd_rand random;
    std::uniform_real_distribution<float> offset(-reach, reach);
    std::vector<TraceQuery> moves(150'000);
    for (std::size_t i = 0; i < moves.size(); ++i) {
        move.start = move.end = spawns[i % spawns.size()];
        for (float& coordinate : move.end) coordinate += offset(random);
        moves[i] = move;
    }
    std::vector<Trace> traces(moves.size());
    const Clock::time_point start = Clock::now();
    world.trace(moves, traces);
    const double seconds = seconds_since(start);

    const auto stopped = std::ranges::count_if(traces, [](const Trace& trace) { return trace.fraction < 1; });
    const auto on_ground =
        std::ranges::count_if(traces, [](const Trace& trace) { return trace.plane.normal[2] > 0.7f; });
    std::printf("%zu %-14s %6td stopped, %6td of them by the ground; %.2f million a second on one thread\n",
                traces.size(), title, stopped, on_ground, static_cast<double>(traces.size()) / seconds / 1e6);
}

}  // namespace

int main(int count, char** arguments) {
    if (count != 3) {
        std::fputs("usage: example_collision GAME_FOLDER MAP\n", stderr);
        return 2;
    }
    const Clock::time_point start = Clock::now();
    const Game game = require(Game::mount(std::vector<std::filesystem::path>{arguments[1]}));
    const Target file = require(game.open(arguments[2]));
    const Bsp bsp = require(parse_bsp(file.content.bytes(), file.name));
    const CollisionMap map = require(CollisionMap::create(bsp));
    std::printf("Loaded %s in %.1f ms\n", file.name.c_str(), seconds_since(start) * 1e3);

    std::vector<Vec3> spawns;
    for (const Entity& entity : require(parse_entities(bsp.entity_text, file.name))) {
        const std::optional<Vec3> origin = entity.find_vector("origin");
        const std::string_view kind = entity.find("classname").value_or("");
        // The game lifts a player 9 units off the spawn point.
        if (origin && (kind == "info_player_deathmatch" || kind.ends_with("spawn"))) {
            spawns.push_back({(*origin)[0], (*origin)[1], (*origin)[2] + 9});
        }
    }
    std::printf("%zu brushes, %zu curved patches, %zu spawn points\n\n", bsp.brushes.size(),
                map.patch_counts().patches, spawns.size());
    if (spawns.empty()) return 1;

    run("shots:", map.world(), spawns, {.mask = contents::mask_shot}, 8192);
    run("player moves:", map.world(), spawns, {.box = player_box, .mask = contents::mask_player}, 48);
    run("capsule moves:", map.world(), spawns,
        {.box = player_box, .mask = contents::mask_player, .capsule = true}, 256);
}
