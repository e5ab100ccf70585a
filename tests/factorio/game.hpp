// The game's own definitions, from the external tier.
#pragma once

#include <map>

#include "factorio/support.hpp"
#include "platform/platform.hpp"

namespace urtext::testing {

/// The data folder of "2.0.77" or "2.1.12". Empty without the external tier.
inline std::optional<std::filesystem::path> game_folder(const std::string& version) {
    if (!external()) return std::nullopt;
    return *external() / platform::to_path("factorio/" + version);
}

/// Its definitions, with Space Age, which all tests share. Null without the external tier, and then a test
/// skips.
inline const Definitions* game_definitions(const std::string& version) {
    static std::map<std::string, Definitions> loaded;
    if (!external()) return nullptr;
    if (!loaded.contains(version)) {
        // Each test is a process, so the result is cached beside the build.
        const GameOptions options{
            .cache = {.folder = command_path().parent_path() / platform::to_path("test-cache")}};
        loaded.emplace(version, value_of(Definitions::from_game(*game_folder(version), options)));
    }
    return &loaded.at(version);
}

}  // namespace urtext::testing
