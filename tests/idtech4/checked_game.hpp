#pragma once

#include "game_folder.hpp"
#include "urtext/check/check.hpp"
#include "urtext/idtech4/map.hpp"

namespace urtext::testing {

inline Game game_at(const std::filesystem::path& folder, const std::string& dialect = {}) {
    GameOptions options;
    options.engine = "idtech4";
    options.dialect = dialect;
    return value_of(Game::mount(std::array{folder}, options));
}

/// Each as "CODE NAME: MESSAGE". Most levels of these tests are not compiled, which is left out.
inline std::vector<std::string> findings_in(const Game& game, const std::string& glob = "*") {
    std::vector<std::string> lines;
    const check::Outcome outcome = value_of(check::check_game(game, {.glob = glob}));
    for (const check::Finding& one : outcome.findings) {
        if (one.code != Code::not_compiled || !one.name.starts_with("maps/"))
            lines.push_back(fmt::format("{} {}: {}", info_of(one.code).id, one.name, one.message));
    }
    return lines;
}

/// The files that the level needs and the game has.
inline std::vector<std::string> files_needed(const Game& game, std::string_view level) {
    Warnings warnings;
    std::vector<std::string> names;
    for (const Dependency& need : value_of(game.dependencies(level, warnings))) {
        if (need.file) names.push_back(need.file->name);
    }
    return names;
}

inline auto is_finding(const std::string& start, const std::string& part = {}) {
    return ::testing::AllOf(::testing::StartsWith(start), HasSubstr(part));
}

}  // namespace urtext::testing
