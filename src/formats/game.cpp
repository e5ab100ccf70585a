// Mounting a game, and telling whose it is.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/typed_text.hpp"
#include "files/names.hpp"
#include "formats/engine.hpp"
#include "platform/platform.hpp"
#include "urtext/core/text.hpp"

namespace urtext::formats {
namespace {

/// The sources as one engine sees them.
struct Evidence {
    const Engine* engine;
    SearchPath files;
    std::vector<FoundFile> telling = {};
    bool has_archives = false;
};

bool is_archive_of(const Engine& engine, const SourcePtr& source) {
    return source->archive() != nullptr && has_extension_among(source->name(), engine.archive_extension);
}

/// Null if the options leave it open.
const Engine* chosen_engine(const GameOptions& options) {
    const Engine* const named = options.engine.empty() ? nullptr : &engine_named(options.engine);
    if (options.dialect.empty()) return named;
    const auto owner = std::ranges::find_if(
        all_engines(), [&](const Engine* engine) { return engine->has_dialect(options.dialect); });
    if (owner == all_engines().end())
        fail(ErrorCode::invalid_argument, {}, "dialect: found {}, expected one of: {}",
             quote(options.dialect), fmt::join(dialect_names(), ", "));
    if (named != nullptr && named != *owner)
        fail(ErrorCode::invalid_argument, {}, "{} is a dialect of the engine {}, and not of {}",
             options.dialect, (*owner)->name, named->name);
    return *owner;
}

/// The strongest first.
std::vector<Evidence> detect(const std::vector<SourcePtr>& sources, const GameOptions& options) {
    const Engine* const chosen = chosen_engine(options);
    for (const Engine* engine : all_engines()) {
        const auto is_own = [&](const SourcePtr& source) { return is_archive_of(*engine, source); };
        if (chosen == nullptr ? std::ranges::all_of(sources, is_own) : engine == chosen)
            return {{engine, unwrap(engine->mount(sources, options))}};
    }
    std::vector<Evidence> all;
    for (const Engine* engine : all_engines()) {
        // An engine without archives has no fixed folders either, so its evidence takes a walk of all. That
        // is spared where another has more than a few stray files.
        const auto is_certain = [](const Evidence& other) {
            return other.telling.size() > (other.has_archives ? 0 : 20);
        };
        if (engine->archive_extension.empty() && std::ranges::any_of(all, is_certain)) continue;
        Evidence& found = all.emplace_back(Evidence{engine, unwrap(engine->mount(sources, options))});
        for (const std::string_view glob : split_words(engine->telling_files))
            std::ranges::move(found.files.list_copies(glob), std::back_inserter(found.telling));
        // Its one pattern also fits some extensions of no format.
        if (engine->archive_extension.empty())
            std::erase_if(found.telling,
                          [](const FoundFile& file) { return format_by_extension(file.name) == nullptr; });
        found.has_archives =
            std::ranges::any_of(found.files.mounts(),
                                [&](const Mount& mount) { return is_archive_of(*engine, mount.source); }) ||
            std::ranges::any_of(found.files.warnings(), [&](const Warning& skipped) {
                return has_extension_among(skipped.place.file, engine->archive_extension);
            });
    }
    const auto strength = [](const Evidence& one) { return std::pair(one.telling.size(), one.has_archives); };
    std::iter_swap(all.begin(), std::ranges::max_element(all, {}, strength));
    return all;
}

}  // namespace

const Engine& engine_named(std::string_view name) {
    const auto found = std::ranges::find(all_engines(), name, &Engine::name);
    if (found != all_engines().end()) return **found;
    fail(ErrorCode::invalid_argument, {}, "engine: found {}, expected one of: {}", quote(name),
         fmt::join(engine_names(), ", "));
}

Warnings Engine::warnings_of_lookup(const FoundFile& file) const {
    const std::optional<Warning> missed = lookup_warning != nullptr ? lookup_warning(file) : std::nullopt;
    return missed ? Warnings{*missed} : Warnings();
}

bool Engine::has_dialect(std::string_view dialect) const {
    return dialects != nullptr && std::ranges::count(dialects(), dialect) > 0;
}

std::string_view dialect_for(const Engine& engine, const Game& game) {
    struct Detected {
        std::string_view dialect;
    };
    if (engine.dialects == nullptr) return {};
    const std::vector<std::string_view> all = engine.dialects();
    if (const auto asked = std::ranges::find(all, game.options().dialect); asked != all.end()) return *asked;
    const GameState& state = GameState::of(game);
    if (state.engine != &engine) return all[0];
    return state.shared<Detected>([&] { return Detected{engine.detect_dialect(game.files())}; }).dialect;
}

Game GameState::make(const Engine& engine, SearchPath files, const GameState& like) {
    const auto state = std::make_shared<GameState>();
    state->options = like.options;
    state->reads_disk = like.reads_disk;
    state->engine = &engine;
    state->files = std::move(files);
    state->sources = like.sources;
    state->warnings = like.warnings;
    return Game(state);
}

Game GameState::mount(std::vector<SourcePtr> sources, const GameState& like) {
    const std::vector<Evidence> found = detect(sources, like.options);
    Warnings warnings = found[0].files.warnings();
    for (const Evidence& other : std::span(found).subspan(1)) {
        if (other.telling.empty()) continue;
        warnings.push_back(
            {Place{location(other.telling[0])},
             fmt::format("this file is for the engine {}, but most of the game is for {}, whose rules apply",
                         other.engine->name, found[0].engine->name),
             Code::other_engine, other.telling[0].name});
    }
    return make(*found[0].engine, found[0].files,
                {.options = like.options,
                 .reads_disk = like.reads_disk,
                 .sources = std::move(sources),
                 .warnings = warnings});
}

Game GameState::behind(const Engine& folder_engine, const std::filesystem::path& folder,
                       std::string stem) const {
    constexpr std::size_t most_kept = 8;
    stem = options.pure_checksums.empty() ? "" : fold_name(stem) + '.';
    const std::string key = fmt::format("{}:{}:{}", folder_engine.name, stem, platform::to_utf8(folder));
    const std::scoped_lock lock(mutex);
    const auto kept = std::ranges::find(folders, key, [](const auto& entry) { return entry.first; });
    if (kept != folders.end()) return kept->second;

    const SourcePtr source = folder_source(folder, options.on_use);
    std::vector<Mount> mounts;
    if (!stem.empty())
        mounts.push_back({source, [stem](std::string_view name) { return name.starts_with(stem); }, true});
    std::ranges::copy(unwrap(folder_engine.mount({source}, options)).mounts(), std::back_inserter(mounts));
    std::ranges::copy(files.mounts(), std::back_inserter(mounts));
    if (folders.size() == most_kept) folders.pop_front();
    return folders.emplace_back(key, make(folder_engine, SearchPath(std::move(mounts)), *this)).second;
}

}  // namespace urtext::formats

namespace urtext {

using formats::GameState;

std::vector<std::string_view> engine_names() {
    std::vector<std::string_view> names;
    std::ranges::transform(formats::all_engines(), std::back_inserter(names), &formats::Engine::name);
    return names;
}

std::vector<std::string_view> dialect_names() {
    std::vector<std::string_view> names;
    for (const formats::Engine* engine : formats::all_engines()) {
        if (engine->dialects != nullptr) std::ranges::copy(engine->dialects(), std::back_inserter(names));
    }
    return names;
}

List format_records() {
    constexpr std::array categories{"level",     "model",       "image",   "media",
                                    "recording", "definitions", "archive", "other"};
    List records;
    for (const formats::Format* format : formats::all_formats())
        records.emplace_back(
            Record{Field{"name", format->name}, Field{"extensions", to_list(split_words(format->extensions))},
                   Field{"category", categories.at(static_cast<std::size_t>(format->category))}});
    return records;
}

Game::Game() : Game(GameState::make(*formats::all_engines()[0], SearchPath(), {})) {}

Result<Game> Game::mount(std::span<const std::filesystem::path> paths, const GameOptions& options) {
    return guarded({},
                   [&] { return GameState::mount(unwrap(open_sources(paths, options.on_use)), {options}); });
}

Result<Game> Game::from_sources(std::vector<SourcePtr> sources, const GameOptions& options) {
    return guarded({}, [&] { return GameState::mount(std::move(sources), {options, false}); });
}

Result<Game> Game::with(SourcePtr mod) const {
    return guarded({}, [&] {
        std::vector<SourcePtr> sources = state_->sources;
        sources.push_back(std::move(mod));
        return GameState::mount(std::move(sources), *state_);
    });
}

std::string_view Game::engine() const {
    return state_->engine->name;
}

std::string_view Game::dialect() const {
    return formats::dialect_for(*state_->engine, *this);
}

const SearchPath& Game::files() const& {
    return state_->files;
}

const GameOptions& Game::options() const& {
    return state_->options;
}

Warnings Game::warnings() const {
    return state_->warnings;
}

Record Game::summary(Warnings& warnings) const {
    const Listing all = files().list();
    std::ranges::copy(all.warnings, std::back_inserter(warnings));
    const auto archives = std::ranges::count_if(
        files().mounts(), [](const Mount& mount) { return mount.source->archive() != nullptr; });
    Record record{{"engine", engine()}, {"archives", archives}, {"files", all.size()}};
    if (state_->engine->summary)
        std::ranges::move(state_->engine->summary(*this, warnings), std::back_inserter(record));
    return record;
}

}  // namespace urtext
