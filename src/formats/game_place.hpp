#pragma once

#include "formats/engine.hpp"

namespace urtext::formats {

/// The same files, of whose use `on_use` hears. It hears of the archives at once.
SearchPath observed(SearchPath files, const FileObserver& on_use);

/// Where a file finds what it refers to, and what it is called there.
struct GamePlace {
    SearchPath files;
    std::string name;
};

/// The game folder that a file on disk seems to belong to, in front of `behind`. Throws a Failure.
GamePlace place_on_disk(const Engine& engine, const std::filesystem::path& path, const SearchPath& behind,
                        const GameOptions& options = {});

/// The same, unless the target came from a game.
GamePlace place_of(const Engine& engine, const Target& target);

}  // namespace urtext::formats
