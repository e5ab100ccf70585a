#include "urtext/check/check.hpp"

#include <atomic>
#include <map>

#include "check/findings.hpp"
#include "check/layout.hpp"
#include "core/foreign_files.hpp"
#include "core/jobs.hpp"
#include "files/names.hpp"
#include "formats/engine.hpp"
#include "platform/platform.hpp"

namespace urtext::check {
namespace {

namespace fs = std::filesystem;
using formats::Category;
using formats::Extent;
using formats::GameState;

/// The files that a check is about.
class Scope {
public:
    Scope(const Game& game, const Options& options)
        : glob_(fold_name(options.glob)), is_everywhere_(options.within.empty()) {
        if (glob_.starts_with('/')) glob_.erase(0, 1);
        for (const Mount& mount : game.files().mounts()) {
            const fs::path name = platform::to_path(mount.source->name());
            const auto holds_it = [&](const fs::path& path) {
                std::error_code absent;
                const auto is_it = [&](const fs::path& other) {
                    return other == path ||
                           (GameState::of(game).reads_disk && equivalent(path, other, absent));
                };
                return is_it(name) || is_it(name.parent_path());
            };
            if (std::ranges::any_of(options.within, holds_it)) sources_.insert(mount.source.get());
        }
    }

    bool is_whole() const { return glob_ == "*"; }

    bool covers(const Source& source) const { return is_everywhere_ || sources_.contains(&source); }

    bool covers(const FoundFile& file) const {
        return covers(*file.source) && (is_whole() || matches_glob(glob_, fold_name(file.name)));
    }

    bool covers(const Place& place) const {
        return is_everywhere_ || std::ranges::any_of(sources_, [&](const Source* source) {
                   const std::string inside = source->location("?");
                   return place.file == source->name() ||
                          place.file.starts_with(inside.substr(0, inside.rfind('?')));
               });
    }

private:
    std::string glob_;
    bool is_everywhere_;
    std::set<const Source*> sources_;
};

void add_hiding(Outcome& outcome, const formats::Hiding& hiding) {
    Finding& finding =
        add(outcome, Warning{Place{.file = location(hiding.hidden), .line = hiding.line},
                             fmt::format("this {} is hidden by {}", hiding.what, location(hiding.winner)),
                             hiding.code, hiding.name});
    finding.hidden_in = hiding.hidden.source->name();
    finding.hidden_by = hiding.winner.source->name();
}

void find_hidden_definitions(const Game& game, const formats::Engine& engine, const Scope& scope,
                             Outcome& outcome) {
    if (!engine.hidden_definitions) return;
    for (const formats::Hiding& hiding : GameState::of(game).shared<std::vector<formats::Hiding>>(
             [&] { return engine.hidden_definitions(game); })) {
        if (scope.covers(hiding.hidden) || scope.covers(hiding.winner)) add_hiding(outcome, hiding);
    }
}

void find_hidden(const Game& game, const Options& options, const Scope& scope, Outcome& outcome,
                 const std::function<void()>& report_again) {
    const Listing copies = game.files().list_copies(options.glob);
    std::set<std::string> covered_names;
    std::map<std::string, std::string> loose_by_place;
    for (const FoundFile& copy : copies) {
        if (!scope.covers(copy)) continue;
        covered_names.insert(fold_name(copy.name));
        if (copy.member) continue;
        const std::string& twin =
            loose_by_place.try_emplace(fold_name(location(copy)), copy.name).first->second;
        if (twin == copy.name) continue;
        const std::string message =
            "it differs from " + twin + " only in case, so on Windows and in an archive they are one file";
        add(outcome, Warning{Place{location(copy)}, message, Code::same_but_for_case, copy.name});
    }
    for (const FoundFile& copy : copies) {
        const std::optional<FoundFile> winner =
            covered_names.contains(fold_name(copy.name)) ? game.files().find_if_any(copy.name) : std::nullopt;
        if (!winner || *winner == copy || !(scope.covers(copy) || scope.covers(*winner))) continue;
        report_again();
        if (!have_same_content(copy, *winner))
            add_hiding(outcome, formats::Hiding{Code::hidden_file, "file", copy.name, copy, {}, *winner});
    }
    if (std::ranges::any_of(
            covered_names, [](const std::string& name) { return has_category(Category::definitions, name); }))
        find_hidden_definitions(game, *GameState::of(game).engine, scope, outcome);
}

/// Null unless the engine would load a file of this name.
const formats::Format* format_loaded_as(const formats::Engine& engine, std::string_view name) {
    const auto found = std::ranges::find_if(formats::all_formats(), [&](const formats::Format* format) {
        return has_extension_among(name, format->extensions) && loads(engine, *format);
    });
    return found != formats::all_formats().end() && (*found)->category != Category::archive ? *found
                                                                                            : nullptr;
}

bool is_misnamed(const Target& target) {
    return misnamed_kind(target.content.bytes(), formats::file_name(target)) != nullptr;
}

// A file is judged as what the engine takes it for. Gives the game in which it was.
Game check_document(const Target& target, const formats::Engine& engine, Extent extent, Outcome& outcome) {
    const std::string& name = formats::file_name(target);
    refuse_misnamed(target.content.bytes(), name);
    const formats::Format* format = format_loaded_as(engine, name);
    if (format != nullptr && format->category == Category::image && engine.judge_image != nullptr) {
        for (const Warning& warning : engine.judge_image(target)) add(outcome, warning, name);
        return target.game;
    }
    if (format == nullptr || (format->category == Category::image && engine.tells_images_by_content))
        format = &formats::recognise(target);
    const std::unique_ptr<formats::Document> document = format->open(*format, target);
    if (document->check(extent)) ++outcome.levels;
    for (const Warning& warning : document->warnings) add(outcome, warning, name);
    if (extent != Extent::itself ||
        (format->category != Category::level && format->category != Category::definitions))
        return target.game;
    const Target& placed = document->placed();
    if (format->category == Category::definitions && placed.game.engine() == engine.name)
        find_hidden_definitions(placed.game, engine, Scope(placed.game, {placed.name_in_game}), outcome);
    return placed.game;
}

void count_and_check(const std::string& place, std::string_view name, Outcome& outcome, const auto& work) {
    ++outcome.files;
    const Result<void> done = guarded(place, work);
    if (done) return;
    // That is not the file's fault, so the check stops, and the error names the file.
    if (done.error().detail == Code::out_of_memory) throw Failure(done.error());
    add(outcome, as_warning(done.error()), done.error().place.file == place ? name : done.error().place.file);
}

void check_file(const Game& game, const FoundFile& file, Extent extent, bool is_misplaced, Outcome& outcome) {
    const formats::Engine& engine = *GameState::of(game).engine;
    if (is_litter(file.name)) return;
    for (const Warning& missed : engine.warnings_of_lookup(file)) add(outcome, missed);
    const formats::Format* const format = format_loaded_as(engine, file.name);
    const bool is_parsed = format != nullptr && !(is_misplaced && format->category == Category::level);
    // Reading a member checks its CRC. A loose file has none.
    if (!is_parsed && file.member == nullptr) return;
    count_and_check(location(file), file.name, outcome, [&] {
        const Target target = unwrap(game.open(file));
        for (const Warning& fault : target.warnings) add(outcome, fault);
        if (is_parsed) check_document(target, engine, extent, outcome);
    });
}

void add_part(Outcome& outcome, Outcome part, const Scope& scope) {
    for (Finding& finding : part.findings) {
        // A mod cannot help the small faults of the base game's definitions that it uses.
        const bool is_small = finding.code == Code::flawed_definition || finding.code == Code::not_portable;
        if (!is_small || scope.covers(finding.place)) outcome.findings.push_back(std::move(finding));
    }
    outcome.files += part.files;
    outcome.levels += part.levels;
}

/// Gives those whose levels are misplaced.
std::set<const Source*> check_archives(const Game& game, const Scope& scope, Outcome& outcome) {
    std::set<const Source*> misplaced;
    if (!scope.is_whole()) return misplaced;
    for (const Mount& mount : game.files().mounts()) {
        if (mount.source->archive() == nullptr || !scope.covers(*mount.source)) continue;
        const Layout layout = layout_of(*mount.source, *GameState::of(game).engine);
        for (const Warning& fault : layout.faults) add(outcome, fault);
        if (layout.is_misplaced) misplaced.insert(mount.source.get());
    }
    return misplaced;
}

void tell_progress(const Options& options, std::size_t done, std::size_t files) {
    if (options.progress) options.progress(done, files);
}

std::string place_of_whole(const Game& game, const Options& options) {
    const std::vector<SourcePtr>& sources = GameState::of(game).sources;
    return options.glob != "*" || sources.empty() ? options.glob : sources.back()->name();
}

Warning nothing_checked(const Game& game, const Options& options, const std::vector<FoundFile>& files) {
    const std::string place = place_of_whole(game, options);
    std::string message = fmt::format("found no file that the engine {} reads", game.engine());
    const auto nested = std::ranges::find_if(
        files, [](const FoundFile& file) { return has_category(Category::archive, file.name); });
    if (nested != files.end() && nested->name.find('/') != std::string::npos)
        message += fmt::format("; the game folder seems to be {}",
                               platform::to_utf8(platform::to_path(location(*nested)).parent_path()));
    return {Place{place}, std::move(message), Code::nothing_checked, place};
}

/// The first part is for the files that are hidden, and each other for one of `files`.
std::vector<Outcome> check_files(const Game& game, const Options& options, const Scope& scope,
                                 const Listing& files, const std::set<const Source*>& misplaced) {
    std::vector<Outcome> parts(files.size() + 1);
    std::atomic<std::size_t> started = 0;
    const auto report_again = [&] { tell_progress(options, started, files.size()); };
    parallel_for(parts.size(), options.jobs, [&](std::size_t i) {
        if (i == 0) return find_hidden(game, options, scope, parts[0], report_again);
        tell_progress(options, started++, files.size());
        check_file(game, files[i - 1], scope.is_whole() ? Extent::whole_game : Extent::pattern,
                   misplaced.contains(files[i - 1].source.get()), parts[i]);
    });
    report_again();
    return parts;
}

}  // namespace

Result<Outcome> check_game(const Game& game, const Options& options) {
    return guarded({}, [&] {
        const Scope scope(game, options);
        Listing files = game.files().list(options.glob);
        std::erase_if(files, [&](const FoundFile& file) { return !scope.covers(file); });
        Outcome outcome{.dialect = std::string(game.dialect())};
        const std::set<const Source*> misplaced = check_archives(game, scope, outcome);
        for (Outcome& part : check_files(game, options, scope, files, misplaced))
            add_part(outcome, std::move(part), scope);
        if (scope.is_whole()) std::ranges::move(game.warnings(), std::back_inserter(files.warnings));
        for (const Warning& skipped : files.warnings) {
            if (scope.covers(skipped.place)) add(outcome, skipped);
        }
        const formats::Engine& engine = *GameState::of(game).engine;
        for (const Warning& fault :
             scope.is_whole() && engine.check != nullptr ? engine.check(game) : Warnings())
            add(outcome, fault);
        if (outcome.files == 0 &&
            std::ranges::count(outcome.findings, Severity::error, &Finding::severity) == 0)
            add(outcome, nothing_checked(game, options, files));
        if (!options.lists_each_missing) fold_missing(outcome, game, place_of_whole(game, options));
        put_in_order(outcome.findings);
        return outcome;
    });
}

Result<Outcome> check_target(const Target& target, const Options& options) {
    return guarded(target.name, [&] {
        const formats::Engine& engine = is_misnamed(target)
                                            ? *GameState::of(target.game).engine
                                            : engine_for(formats::recognise(target), target.game);
        Outcome outcome;
        const auto file =
            target.name_in_game.empty() ? std::nullopt : target.game.files().find_if_any(target.name_in_game);
        for (const Warning& missed : file ? engine.warnings_of_lookup(*file) : Warnings())
            add(outcome, missed);
        for (const Warning& fault : target.warnings) add(outcome, fault);
        Game game = target.game;
        count_and_check(target.name, formats::file_name(target), outcome,
                        [&] { game = check_document(target, engine, Extent::itself, outcome); });
        outcome.dialect = formats::dialect_for(engine, game);
        if (!options.lists_each_missing) fold_missing(outcome, game, target.name);
        put_in_order(outcome.findings);
        return outcome;
    });
}

Result<Outcome> check_resolved(const Game& game, const Resolved& target, Options options) {
    return guarded(target.word, [&] {
        options.glob = target.kind == Resolved::Kind::pattern ? target.word : "*";
        options.within.clear();
        if (target.kind == Resolved::Kind::pattern) return unwrap(check_game(game, options));
        const auto check_over = [&](const SourcePtr& mod) {
            options.within = {platform::to_path(mod->name())};
            return unwrap(check_game(unwrap(game.with(mod)), options));
        };
        if (target.kind == Resolved::Kind::folder)
            return check_over(
                unwrap(open_sources(std::array{platform::to_path(target.word)}, game.options().on_use))[0]);
        const Target file = unwrap(game.open(target));
        return !is_misnamed(file) && formats::recognise(file).category == Category::archive
                   ? check_over(unwrap(zip_source(file.content, file.name)))
                   : unwrap(check_target(file, options));
    });
}

}  // namespace urtext::check
