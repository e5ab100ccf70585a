// Small whole games, with a level that needs one of each kind of asset.
#pragma once

#include <map>

#include "support/folders.hpp"
#include "urtext/formats/level.hpp"

namespace urtext::testing {

using GameFiles = std::map<std::string, std::string>;

/// The levels "one" and "packed". Quake 4's dialect is told by its guide.
GameFiles sample_idtech4_game();
/// The level "hall", in Doom 3's dialect and with no .cm.
GameFiles hall_game();
/// The level "arena".
GameFiles sample_quake3_game();
/// "Models/Thing", which is compressed, with an effect and a PNG.
GameFiles sample_xna_game();

/// One sample, and a cache for it.
class SampleGame {
public:
    /// `engine` is as for GameOptions.
    SampleGame(const std::string& engine, bool is_archived);

    /// Writes `files` again.
    void store() const;
    Game mount() const;
    /// The level stays open.
    Result<LoadedLevel> load() const;

    struct Outcome : level::Counters {
        std::string digest;
        std::string warnings;
        std::multimap<std::string, std::string> misses_by_name;  ///< With their reasons.
    };
    /// Loads and closes.
    Outcome visit() const;
    Outcome visit_without_cache() const;

    /// The only one of that kind, "pack" or "manifest".
    std::filesystem::path cache_file(std::string_view kind) const;
    /// With their contents.
    GameFiles cache_files() const;

    ScratchFolder scratch;
    std::filesystem::path folder = scratch / "base";
    std::vector<std::filesystem::path> mounted{folder};
    GameFiles files;
    std::string level;
    GameOptions game_options;
    /// Files count as settled at once.
    level::Options options{.cache = {.folder = scratch / "cache", .test_hooks = {.settle_time = {}}},
                           .jobs = 3};

private:
    bool is_archived_;
};

std::string zip_of(const GameFiles& files);

}  // namespace urtext::testing
