// The way in, for any engine. A Target keeps its content and its game's files alive, but a FoundFile lasts
// only as long as some copy of its search path. A path that cannot be mounted is an error; a broken archive
// within a folder is only a warning of files().
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "urtext/core/error.hpp"
#include "urtext/files/search_path.hpp"
#include "urtext/report/record.hpp"
#include "urtext/xna/game_types.hpp"

namespace urtext {

struct GameOptions {
    std::string engine = {};  ///< One of engine_names(). If empty, it is told from what is mounted.
    std::vector<std::int32_t> pure_checksums = {};  ///< Search as a client of a pure server with this list.
    std::vector<std::int32_t> addons = {};          ///< id Tech 4: the checksums of the addons to search.
    bool all_addons = false;
    std::string entity_filter = {};  ///< Quake 4: which of the levels in one map is meant.
    xna::GameTypes types = {};
    /// Hears of the paths that are mounted, of the files that are used from them, and of those that a target
    /// on disk leads to, so that a program can keep its output from replacing one.
    FileObserver on_use = {};
};

std::vector<std::string_view> engine_names();

/// Something to work on: a file's content, and what to call it in messages.
struct Target {
    std::string name;
    Blob content;
    /// Where to look for what it refers to. Without a name in a game, that is the folder which it seems to
    /// belong to.
    std::string name_in_game = {};
    SearchPath files = SearchPath();
    xna::GameTypes types = {};
    std::string entity_filter = {};
    FileObserver on_use = {};
};

/// One answer to "where does this name come from?".
struct Supplier {
    std::string kind;  ///< "file", or the type of a definition, such as "material" or "entityDef".
    FoundFile file;
    std::optional<std::uint64_t> line = {};  ///< Of a definition within the file.
    bool hidden = false;
    std::string reason = {};  ///< Why it is hidden.
};

/// Something that a level needs.
struct Dependency {
    std::string kind;  ///< Such as "model" or "image".
    std::string name;  ///< As it was asked for.
    std::string needed_by;
    std::optional<FoundFile> file =
        {};  ///< Empty if the game lacks it, or the engine loads no such kind of file for that purpose.
    /// How a loose copy must be spelled for the level to find it where case counts. Empty if only an archive
    /// will do: the level spells it in several ways, or its place in the order of search matters.
    std::string loose_name = {};
    /// False if it may need more files, which are not known: it is broken, or of a format that is not read.
    bool is_followed = true;
};

/// Mounted content of any engine, searched by that engine's rules. Constant; any number of threads may use
/// it.
class Game {
public:
    /// `paths` are game folders and single archives; a later one wins. With none, only files on disk are
    /// found.
    [[nodiscard]] static Result<Game> mount(std::span<const std::filesystem::path> paths,
                                            const GameOptions& options = {});

    std::string_view engine() const;
    const SearchPath& files() const { return files_; }
    const GameOptions& options() const { return options_; }

    /// The file of that name inside the game. A level may be named bare: "oa_dm1".
    [[nodiscard]] Result<FoundFile> find(std::string_view name) const;
    /// Reads what find() gives. A name is never looked for on disk. A path is, first: that is a target which
    /// is absolute or starts with "./" or "../", and any target of a game that has nothing mounted.
    [[nodiscard]] Result<Target> open(std::string_view target) const;
    /// Reads a file on disk, whatever the game holds.
    [[nodiscard]] Result<Target> open_file(const std::filesystem::path& path) const;
    /// Whether open() takes `target` for a path on disk.
    bool is_path(std::string_view target) const;

    /// `file` must come from files().
    [[nodiscard]] Result<Target> open(const FoundFile& file) const;

    /// The file of that name, then the definition of that name, each followed by the copies that it hides.
    /// Adds to `warnings` what could not be searched.
    std::vector<Supplier> which(std::string_view name, Warnings& warnings) const;

    /// The level's own files and all that they lead to, each once. Adds to `warnings` what is broken or
    /// stale.
    [[nodiscard]] Result<std::vector<Dependency>> dependencies(std::string_view level,
                                                               Warnings& warnings) const;

    /// Counts, and the lists that a pure server publishes.
    Record summary() const;

private:
    Game(std::size_t engine, SearchPath files, GameOptions options)
        : engine_(engine), files_(std::move(files)), options_(std::move(options)) {}

    std::size_t engine_;
    SearchPath files_;
    GameOptions options_;
};

}  // namespace urtext
