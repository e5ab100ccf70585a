// What an engine is: a row in table.cpp. All here throws a Failure.
#pragma once

#include <deque>
#include <mutex>
#include <typeindex>
#include <unordered_map>

#include "formats/format.hpp"

namespace urtext::formats {

/// A file or a definition that another overrides.
struct Hiding {
    Code code;
    std::string what;  ///< Such as "file" or `material "wall"`.
    std::string name;
    FoundFile hidden;
    std::optional<std::uint64_t> line;
    FoundFile winner;
};

struct Engine {
    std::string_view name;
    std::string_view archive_extension;  ///< May be empty.
    std::string_view telling_files;      ///< Patterns, between spaces, that only its games match.
    bool tells_images_by_content;

    Result<SearchPath> (*mount)(const std::vector<SourcePtr>& sources, const GameOptions& options);
    /// The files that a name may stand for if there is none of that name, such as a level's.
    std::vector<std::string> (*candidate_names)(const Game& game, std::string_view name);
    /// What its loader calls the level that has this name or file.
    std::string (*level_name)(const Game& game, std::string_view name);
    /// With `shares_index`, the level uses the game's materials or declarations, which then bypass the cache.
    AnyLevel (*load)(level::Generation& generation, const Game& game, bool shares_index);
    // The rest may be null.

    /// The programs of its family.
    std::vector<std::string_view> (*dialects)() = nullptr;
    /// The one of them that the content tells of.
    std::string_view (*detect_dialect)(const SearchPath& files) = nullptr;
    /// All that is wrong with an image, by the loader of the game's dialect. Without this, it is decoded.
    Warnings (*judge_image)(const Target& image) = nullptr;
    /// What its unzip cannot take in an archive that we can read.
    Warnings (*judge_archive)(const Source& archive) = nullptr;
    /// Something that every base game has and this one lacks, or an empty text.
    std::string (*lack_of_base)(const Game& game) = nullptr;
    /// What the game's scripts define under a name.
    std::vector<Origin> (*definitions)(const Game& game, std::string_view name, Warnings& warnings) = nullptr;
    /// The file that defines a model of that name, if there is one.
    std::optional<FoundFile> (*file_defining_model)(const Game& game, std::string_view name) = nullptr;
    /// The names of the models that are no single file, such as those for which that gives one.
    std::vector<std::string> (*defined_models)(const Game& game) = nullptr;
    std::vector<Hiding> (*hidden_definitions)(const Game& game) = nullptr;
    Record (*summary)(const Game& game, Warnings& warnings) = nullptr;
    /// What is no single file's fault.
    Warnings (*check)(const Game& game) = nullptr;
    /// Why the engine itself might not find a file that we do.
    std::optional<Warning> (*lookup_warning)(const FoundFile& file) = nullptr;

    Warnings warnings_of_lookup(const FoundFile& file) const;
    bool has_dialect(std::string_view dialect) const;
};

/// The first also serves for content that tells of none.
std::span<const Engine* const> all_engines();
const Engine& engine_named(std::string_view name);
/// By its extension.
inline bool has_category(Category category, std::string_view name) {
    const Format* const format = format_by_extension(name);
    return format != nullptr && format->category == category;
}
bool loads(const Engine& engine, const Format& format);
/// The game's dialect if it is a game of `engine`, and otherwise the one that was asked for or the engine's
/// first.
std::string_view dialect_for(const Engine& engine, const Game& game);
/// The game's own if that loads the format. Otherwise, or if nothing tells of an engine, the first that does.
const Engine& engine_for(const Format& format, const Game& game);

/// What the copies of a Game share.
struct GameState {
    static const GameState& of(const Game& game) { return *game.state_; }
    static Game make(const Engine& engine, SearchPath files, const GameState& like);
    /// `like` gives the options, and whether paths on disk are taken.
    static Game mount(std::vector<SourcePtr> sources, const GameState& like);

    /// The folder on disk as a game of `folder_engine`, in front of this one. The files that start with
    /// `stem` are found even by a pure client.
    Game behind(const Engine& folder_engine, const std::filesystem::path& folder, std::string stem) const;
    /// Whether the word is a path on disk, whatever the game holds.
    bool is_path(std::string_view word) const;

    /// The game's one T, which `make_one()` gives when it is first asked for.
    template <class T>
    const T& shared(const auto& make_one) const {
        const std::scoped_lock lock(mutex);
        std::shared_ptr<const void>& one = indexes[typeid(T)];
        if (!one) one = std::make_shared<const T>(make_one());
        return *static_cast<const T*>(one.get());
    }

    GameOptions options;
    bool reads_disk = true;
    const Engine* engine = nullptr;
    SearchPath files = SearchPath();
    std::vector<SourcePtr> sources = {};
    Warnings warnings = {};
    mutable std::recursive_mutex mutex = {};
    /// Not ordered: mingw's type_info::before() contradicts itself for types in unnamed namespaces.
    mutable std::unordered_map<std::type_index, std::shared_ptr<const void>> indexes = {};
    mutable std::deque<std::pair<std::string, Game>> folders = {};  ///< The last few that behind() gave.
};

/// The name as Game::find() takes it: `name` itself, or the first of the engine's candidates that exists.
std::string spelling_in(const Game& game, std::string_view name);
/// Keeps those that `patterns` asks for.
void keep_files(std::vector<FoundFile>& files, ResolveOptions::Patterns patterns);

}  // namespace urtext::formats
