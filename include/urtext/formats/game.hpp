// The way in, for any engine. All that a Game gives keeps alive what it needs. A path that cannot be mounted
// is an error; a broken archive within a folder is only a warning.
#pragma once

#include "urtext/files/dependency.hpp"
#include "urtext/report/record.hpp"
#include "urtext/xna/game_types.hpp"

namespace urtext {

namespace formats {
struct GameState;
}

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
    /// One of dialect_names(): which program of the engine's family is meant. It also chooses the engine. If
    /// empty, it is told from what is mounted.
    std::string dialect = {};
    /// Quake 3: a game module on disk that says which model an item has, in place of the game's own. It is
    /// read when a level or a demo first needs it, and never run.
    std::filesystem::path module = {};
};

std::vector<std::string_view> engine_names();
std::vector<std::string_view> dialect_names();
/// The "name", "extensions" and "category" of each format that is read.
List format_records();

/// One answer to "where does this name come from?".
struct Origin {
    std::string kind;  ///< "file", or the type of a definition, such as "material" or "entityDef".
    FoundFile file;
    std::optional<std::uint64_t> line = {};  ///< Of a definition within the file.
    bool hidden = false;
    std::string reason = {};  ///< Why it is hidden.
};

/// What Game::resolve() accepts besides a name in the game and a path that is spelled as one.
struct ResolveOptions {
    /// Which of the files that match a pattern are taken. The last two take a level once, by its main file.
    enum class Patterns { none, all, readable, exportable, drawable };

    /// As on a command line: any word may be a path, and "-" is standard input. Not for names from a
    /// stranger.
    bool bare_paths = false;
    bool folders = false;  ///< On disk.
    Patterns patterns = Patterns::none;
};

/// What a word stands for.
struct Resolved {
    enum class Kind { name, pattern, file, folder };

    Kind kind = Kind::name;
    std::string word;    ///< For a file or a folder on disk, its path.
    Listing files = {};  ///< The one that has the name, or those that match.
    /// For a name that no file has: the entityDef or the model declaration of that name, which is in `files`.
    std::string definition = {};
};

struct Target;

/// Mounted content of any engine, searched by that engine's rules. It is constant: copies are cheap, share
/// the index of its materials or declarations, and may be used on any number of threads.
class Game {
public:
    /// Nothing is mounted, so only files on disk are found.
    Game();

    /// `paths` are game folders and single archives; a later one wins.
    [[nodiscard]] static Result<Game> mount(std::span<const std::filesystem::path> paths,
                                            const GameOptions& options = {});
    /// The same for any sources. Such a game never takes a target for a path on disk.
    [[nodiscard]] static Result<Game> from_sources(std::vector<SourcePtr> sources,
                                                   const GameOptions& options = {});
    /// This game with a mod over it.
    [[nodiscard]] Result<Game> with(SourcePtr mod) const;

    std::string_view engine() const;
    /// The one that was asked for, or that the content tells of. Empty if the engine has none.
    std::string_view dialect() const;
    const SearchPath& files() const&;
    SearchPath files() const&& { return files(); }
    const GameOptions& options() const&;
    GameOptions options() const&& { return options(); }
    /// What mounting skipped, and whether there are files of another engine too.
    Warnings warnings() const;

    /// The file of that name inside the game. A level may be named bare, "oa_dm1", and a Quake 3 player as
    /// "sarge/default", which gives the skin of its legs.
    [[nodiscard]] Result<FoundFile> find(std::string_view name) const;
    /// Decides between a name, a pattern and a path. A word is a path if it is absolute or starts with "./"
    /// or "../", or if nothing is mounted. One that could mean two different things is an `invalid_argument`.
    [[nodiscard]] Result<Resolved> resolve(std::string_view word, const ResolveOptions& options = {}) const;

    /// Reads what resolve() gives by default, and so never looks for a name on disk.
    [[nodiscard]] Result<Target> open(std::string_view target) const;
    /// For a name or a file.
    [[nodiscard]] Result<Target> open(const Resolved& target) const;
    [[nodiscard]] Result<Target> open(const FoundFile& file) const;
    /// Reads a file on disk, whatever the game holds.
    [[nodiscard]] Result<Target> open_file(const std::filesystem::path& path) const;

    /// The file of that name, then the definition of that name, each followed by the copies that it hides.
    /// Adds to `warnings` what could not be searched.
    std::vector<Origin> which(std::string_view name, Warnings& warnings) const;
    /// The file of that name, such as a level, and all that it leads to, each once. Adds to `warnings` what
    /// is broken or stale.
    [[nodiscard]] Result<std::vector<Dependency>> dependencies(std::string_view name,
                                                               Warnings& warnings) const;
    /// A zip archive of the dependencies that were found, in an order that makes the same definitions win.
    /// With a `base`, first removes from `needs` what that game has with the same name and content.
    [[nodiscard]] Result<Blob> pack(std::vector<Dependency>& needs, const Game* base = nullptr) const;

    /// Counts, and the lists that a pure server publishes. Adds to `warnings` what could not be counted.
    Record summary(Warnings& warnings) const;

private:
    friend formats::GameState;
    explicit Game(std::shared_ptr<const formats::GameState> state) : state_(std::move(state)) {}

    std::shared_ptr<const formats::GameState> state_;
};

/// Something to work on: a file's content, and what to call it in messages.
struct Target {
    std::string name;
    Blob content;
    /// Empty for a file from elsewhere. One on disk finds what it refers to in the game folder that it seems
    /// to belong to, and then in `game`.
    std::string name_in_game = {};
    Game game = {};
    Warnings warnings = {};       ///< From reading it, such as a wrong CRC in its archive.
    std::string definition = {};  ///< As in Resolved. The target is then that, and not its whole file.
};

}  // namespace urtext
