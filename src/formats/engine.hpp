#pragma once

#include "urtext/formats/game.hpp"

namespace urtext::formats {

/// How one engine's games are searched: a row of the table in game.cpp.
struct Engine {
    std::string_view name;
    /// A folder that holds such an archive is this engine's.
    std::string_view archive_extension;
    /// A level's bare name stands between these.
    std::string_view level_prefix;
    std::string_view level_suffix;
    Result<SearchPath> (*mount)(std::span<const std::filesystem::path> paths, const GameOptions& options);
    /// What the game's scripts define under a name.
    std::vector<Supplier> (*definitions)(const SearchPath& files, std::string_view name, Warnings& warnings);
    Record (*summary)(const SearchPath& files);
};

extern const Engine quake3_engine;

}  // namespace urtext::formats
