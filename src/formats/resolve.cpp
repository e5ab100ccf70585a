// From a word to the files that it means.
#include <map>

#include "files/engine_reading.hpp"
#include "files/names.hpp"
#include "formats/engine.hpp"
#include "platform/platform.hpp"
#include "urtext/files/disk.hpp"

namespace urtext::formats {
namespace {

using Patterns = ResolveOptions::Patterns;

bool is_wanted(const Format* format, Patterns patterns) {
    if (format == nullptr || patterns == Patterns::readable) return format != nullptr;
    return format->category <= (patterns == Patterns::drawable ? Category::model : Category::media);
}

/// Whether the path is a mounted folder, or is what that folder has under this very name.
bool lies_in_game(const SearchPath& files, const std::string& path, std::string_view name) {
    return std::ranges::any_of(files.mounts(), [&](const Mount& mount) {
        std::error_code absent;
        return mount.source->archive() == nullptr &&
               std::filesystem::equivalent(platform::to_path(mount.source->location(name)),
                                           platform::to_path(path), absent);
    });
}

bool is_copy(const FoundFile& file, const std::string& path) {
    std::error_code absent;
    return std::filesystem::equivalent(platform::to_path(location(file)), platform::to_path(path), absent) ||
           have_same_content(
               file, {path, std::filesystem::file_size(platform::to_path(path), absent), folder_source("")});
}

Resolved in_game(const Game& game, const std::string& word, Patterns patterns) {
    Result<FoundFile> file = game.find(word);
    if (file || file.error().code != ErrorCode::not_found)
        return {Resolved::Kind::name, word, Listing{{unwrap(std::move(file))}}};
    if (const auto find = GameState::of(game).engine->file_defining_model) {
        if (std::optional<FoundFile> defining = find(game, word))
            return {Resolved::Kind::name, word, Listing{{std::move(*defining)}}, word};
    }

    // An empty word is most likely a variable of the shell's that is not set, and must not match all.
    Listing matches = word.empty() ? Listing() : game.files().list(word);
    const std::size_t count = matches.size();
    if (count == 0 && (patterns == Patterns::none || word.find_first_of("*?") == std::string::npos)) {
        require_readable(matches.warnings);
        throw Failure(file.error());
    }
    if (patterns == Patterns::none)
        fail(ErrorCode::not_found, {word}, "not found in the game, and a pattern is not taken here");
    keep_files(matches, patterns);
    if (!matches.empty()) return {Resolved::Kind::pattern, word, std::move(matches)};
    require_readable(matches.warnings);
    fail(ErrorCode::not_found, Code::no_match, {word}, "{}",
         count == 0 ? "no file in the game matches" : "no file that matches has a format for this job");
}

/// For a bare word that exists on disk.
Resolved choose(const Game& game, const Resolved& on_disk, Patterns patterns) {
    const std::string& word = on_disk.word;
    const bool is_folder = on_disk.kind == Resolved::Kind::folder;
    Result<Resolved> inside =
        guarded({}, [&] { return in_game(game, word, is_folder ? patterns : Patterns::none); });
    // A file in a mounted folder is the game's to give, or to withhold.
    const bool is_games = lies_in_game(game.files(), word, word);
    if (!inside && inside.error().code == ErrorCode::not_found && (is_folder || !is_games)) return on_disk;
    Resolved found = unwrap(std::move(inside));
    if (is_folder ? is_games || lies_in_game(game.files(), word, "") : is_copy(found.files[0], word))
        return found;
    fail(ErrorCode::invalid_argument, {},
         "this could mean the {} on disk, or {}; write ./{} for the first, or /{} for the second",
         is_folder ? "folder" : "file", location(found.files[0]), word,
         found.kind == Resolved::Kind::name ? found.files[0].name : word + "/*");
}

}  // namespace

void keep_files(std::vector<FoundFile>& files, Patterns patterns) {
    if (patterns == Patterns::all) return;
    std::vector<FoundFile> kept;
    std::map<std::string, std::size_t> levels;
    for (FoundFile& file : files) {
        const Format* const format = format_by_extension(file.name);
        if (!is_wanted(format, patterns) || is_litter(file.name)) continue;
        const std::string level =
            fmt::format("{} {}", format->engines, lower_case(file.name.substr(0, file.name.rfind('.'))));
        const bool is_part = format->level_rank > 0 && patterns != Patterns::readable;
        const std::size_t place =
            is_part ? levels.try_emplace(level, kept.size()).first->second : kept.size();
        const int rank_there = place == kept.size() ? 0 : format_by_extension(kept[place].name)->level_rank;
        // Two files that differ only in case are both kept.
        if (rank_there == 0 || fold_name(kept[place].name) == fold_name(file.name)) {
            kept.push_back(std::move(file));
        } else if (format->level_rank < rank_there) {
            kept[place] = std::move(file);
        }
    }
    files = std::move(kept);
}

std::string spelling_in(const Game& game, std::string_view name) {
    if (game.files().find_if_any(name)) return std::string(name);
    for (std::string& candidate : GameState::of(game).engine->candidate_names(game, name)) {
        if (game.files().find_if_any(candidate)) return std::move(candidate);
    }
    return std::string(name);
}

bool GameState::is_path(std::string_view word) const {
    std::error_code unknown;
    return reads_disk && (files.mounts().empty() ||
                          (is_spelled_as_path(word) &&
                           (std::filesystem::exists(platform::to_path(word), unknown) || unknown)));
}

}  // namespace urtext::formats

namespace urtext {

Result<std::vector<std::string>> scene_names(const Game& game) {
    return guarded({}, [&] {
        Listing files = game.files().list();
        require_readable(files.warnings);
        formats::keep_files(files, ResolveOptions::Patterns::drawable);
        std::vector<std::string> names;
        const auto add_files = [&](formats::Category category) {
            for (const FoundFile& file : files) {
                if (has_category(category, file.name)) names.push_back(file.name);
            }
        };
        add_files(formats::Category::level);
        if (const auto defined = formats::GameState::of(game).engine->defined_models)
            std::ranges::move(defined(game), std::back_inserter(names));
        add_files(formats::Category::model);
        return names;
    });
}

Result<FoundFile> Game::find(std::string_view name) const {
    return guarded(name, [&] { return unwrap(files().find(formats::spelling_in(*this, name))); });
}

Result<Resolved> Game::resolve(std::string_view word, const ResolveOptions& options) const {
    return guarded(word, [&]() -> Resolved {
        const std::string path(word);
        const bool takes_path = options.bare_paths && state_->reads_disk;
        if (takes_path && word == "-") return {Resolved::Kind::file, platform::standard_input_path};
        std::error_code absent;
        const bool is_path = state_->is_path(word);
        const auto status = is_path || takes_path ? std::filesystem::status(platform::to_path(path), absent)
                                                  : std::filesystem::file_status();
        const bool is_folder = is_directory(status);
        Resolved on_disk{is_folder && options.folders ? Resolved::Kind::folder : Resolved::Kind::file, path};
        if (is_path) return on_disk;

        if (!exists(status) || (is_folder && !options.folders))
            return formats::in_game(*this, path, options.patterns);
        return formats::choose(*this, on_disk, options.patterns);
    });
}

Result<Target> Game::open(std::string_view target) const {
    return resolve(target).and_then([&](const Resolved& found) { return open(found); });
}

Result<Target> Game::open(const Resolved& target) const {
    Result<Target> opened =
        target.files.empty() ? open_file(platform::to_path(target.word)) : open(target.files[0]);
    if (opened) opened->definition = target.definition;
    return opened;
}

Result<Target> Game::open(const FoundFile& file) const {
    return guarded({}, [&] {
        Target target{location(file), {}, file.name, *this};
        target.content = unwrap(read_as_engine(file, &target.warnings));
        return target;
    });
}

Result<Target> Game::open_file(const std::filesystem::path& path) const {
    return guarded(platform::to_utf8(path), [&] {
        if (options().on_use) options().on_use(path);
        return Target{platform::to_utf8(path), unwrap(read_file(path)), {}, *this};
    });
}

std::vector<Origin> Game::which(std::string_view name, Warnings& warnings) const {
    const formats::Engine& row = *state_->engine;
    std::vector<Origin> origins;
    Listing copies = files().find_all(formats::spelling_in(*this, name));
    std::ranges::move(copies.warnings, std::back_inserter(warnings));
    for (const FoundFile& copy : copies) {
        const char* const reason = copy.source == copies[0].source
                                       ? "a later member of the archive has the same name"
                                       : "it comes later in the search order";
        origins.push_back({"file", copy, {}, !origins.empty(), origins.empty() ? "" : reason});
    }
    if (!copies.empty()) std::ranges::move(row.warnings_of_lookup(copies[0]), std::back_inserter(warnings));
    // A broken script explains a missing definition, but is beside the point when a file was asked for.
    Warnings about_scripts;
    std::vector<Origin> definitions =
        row.definitions ? row.definitions(*this, name, about_scripts) : std::vector<Origin>();
    if (origins.empty() || !definitions.empty())
        std::ranges::move(about_scripts, std::back_inserter(warnings));
    std::ranges::move(definitions, std::back_inserter(origins));
    return origins;
}

}  // namespace urtext
