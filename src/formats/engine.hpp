#pragma once

#include "urtext/formats/level.hpp"

namespace urtext::formats {

/// How one engine's games are searched: a row of the table in game.cpp.
struct Engine {
    std::string_view name;
    /// Whether a folder or an archive is this engine's.
    bool (*claims)(const std::filesystem::path& path);
    Result<SearchPath> (*mount)(std::span<const std::filesystem::path> paths, const GameOptions& options);
    /// The files that a name may stand for if there is none of that name, such as a level's.
    std::vector<std::string> (*spellings)(const SearchPath& files, std::string_view name);
    /// What its loader calls the level that was asked for so. Throws a Failure.
    std::string (*level_name)(const SearchPath& files, std::string_view name);
    /// Likewise.
    AnyLevel (*load)(level::Generation& generation, const GameOptions& options);
    /// Likewise.
    std::vector<Dependency> (*dependencies)(const Game& game, std::string_view level, Warnings& warnings);
    // The rest may be null.

    /// What the game's scripts define under a name.
    std::vector<Supplier> (*definitions)(const SearchPath& files, std::string_view name,
                                         Warnings& warnings) = nullptr;
    Record (*summary)(const SearchPath& files) = nullptr;

    /// Why the engine itself might not find a file that we do.
    std::optional<Warning> (*caveat)(const FoundFile& file) = nullptr;
};

/// Whether `path` is a file with that extension, or a folder with one at its top.
bool holds_file(const std::filesystem::path& path, std::string_view extension);

/// The file of that name, or else of the first of the engine's spellings that there is.
Result<FoundFile> find_in(const SearchPath& files, const Engine& engine, std::string_view name);

const Engine& engine_of(const Game& game);

extern const Engine quake3_engine;
extern const Engine idtech4_engine;
extern const Engine xna_engine;

}  // namespace urtext::formats
