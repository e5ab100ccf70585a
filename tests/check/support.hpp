// Findings as short texts, and small Quake 3 games to plant faults in.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/bsp_builder.hpp"
#include "support/results.hpp"
#include "support/sample_games.hpp"
#include "support/tga_builder.hpp"
#include "urtext/check/check.hpp"

namespace urtext::testing {

using Lines = std::vector<std::string>;

/// Matches a line of told().
inline auto coded(const std::string& code, const std::string& part = "") {
    return ::testing::AllOf(::testing::StartsWith(code + ": "), ::testing::HasSubstr(part));
}

/// "code: file: place: message" for each finding.
inline Lines told(const check::Outcome& outcome) {
    Lines lines;
    for (const check::Finding& found : outcome.findings)
        lines.push_back(
            fmt::format("{}: {}", info_of(found.code).id, describe(Warning{found.place, found.message})));
    return lines;
}

inline Game game_of(const GameFiles& files, const std::string& dialect = {}) {
    std::map<std::string, Blob> blobs;
    for (const auto& [name, content] : files)
        blobs[name] = Blob(std::vector<std::uint8_t>(content.begin(), content.end()));
    return value_of(Game::from_sources({memory_source(std::move(blobs), "game")},
                                       {.engine = "quake3", .dialect = dialect}));
}

inline Lines told(const GameFiles& files, const std::string& dialect = {}) {
    return told(value_of(check::check_game(game_of(files, dialect))));
}

/// It shows "textures/t/a", on a floor whose top is z = 0. `entities` follow its start.
inline BspBuilder room(const std::string& entities = {}) {
    BspBuilder map;
    map.add_box({{-512, -512, -16}, {512, 512, 0}});
    map.add_triangle("textures/t/a");
    map.bsp.entity_text = "{ classname worldspawn } { classname info_player_deathmatch } " + entities;
    return map;
}

/// A sound game with `more` added or replaced.
inline GameFiles room_with(GameFiles more) {
    more.insert({{"maps/m.bsp", room().file()}, {"textures/t/a.tga", plain_tga({})}});
    return more;
}

inline Lines needed_by_room(const Game& game) {
    Warnings warnings;
    Lines names;
    for (const Dependency& need : value_of(game.dependencies("m", warnings)))
        names.push_back(need.file ? need.file->name : "no " + need.name);
    return names;
}

}  // namespace urtext::testing
