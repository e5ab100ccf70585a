#include <atomic>
#include <map>

#include "check/inspector.hpp"
#include "core/failure.hpp"
#include "core/jobs.hpp"
#include "core/unless_broken.hpp"
#include "files/names.hpp"
#include "formats/game_place.hpp"
#include "formats/xna_target.hpp"
#include "idtech4/search/mount.hpp"

namespace urtext::check {
namespace {

using formats::Engine;

std::unique_ptr<Inspector> inspector_for(const Engine& engine, const Scope& scope) {
    if (&engine == &formats::quake3_engine) return quake3_inspector(scope);
    return &engine == &formats::idtech4_engine ? idtech4_inspector(scope) : xna_inspector(scope);
}

void find_hidden_files(const Scope& scope, Outcome& outcome) {
    std::map<std::string, FoundFile> loose_by_folded_place;
    for (const FoundFile& copy : scope.files.list_copies(scope.options.glob)) {
        const std::optional<FoundFile> winner = scope.files.find_if_any(copy.name);
        if (winner && (scope.covers(copy) || scope.covers(*winner)) && !have_same_content(copy, *winner))
            outcome.findings.push_back(
                hiding("file", copy, {}, *winner, "if that is not meant, remove or rename the other copy"));
        if (copy.member != nullptr || !scope.covers(copy)) continue;
        const FoundFile& twin =
            loose_by_folded_place.try_emplace(fold_name(location(copy)), copy).first->second;
        if (twin.name != copy.name)
            outcome.findings.push_back(
                {Kind::letter_case, Severity::warning, Place{location(copy)},
                 fmt::format(
                     "it differs from {} only in case, so on Windows and in an archive they are one file",
                     twin.name),
                 "keep one of them"});
    }
}

Finding verdict_on(const Error& error, const formats::Format* format) {
    using namespace formats;
    // Of these, all that is unsupported is another version, which the engine refuses too.
    constexpr std::array versioned{&quake3_map, &idtech4_md5mesh, &idtech4_md5anim, &idtech4_md5r,
                                   &idtech4_md5r_proc};
    if (error.code == ErrorCode::unsupported && std::ranges::count(versioned, format) > 0)
        return unreadable({ErrorCode::malformed, error.place, error.message});
    // The engine's own words name the limit.
    if (format == &quake3_map && error.message.find("MAX_") != std::string::npos)
        return {Kind::limit, Severity::error, error.place, error.message,
                "make that part of the map smaller, and compile it again"};
    return unreadable(error);
}

void inspect_file(const Scope& scope, const Inspector& inspector, const FoundFile& file, Outcome& outcome) {
    const formats::Format* const format = formats::format_by_extension(file.name);
    const bool is_parsed = format != nullptr && inspector.reads(*format);
    // Reading a member checks its CRC. A loose file has none.
    if (!is_parsed && file.member == nullptr) return;
    ++outcome.files;
    const Result<void> done = guarded(location(file), [&] {
        const Target target{location(file), unwrap(read_file(file)), file.name,
                            scope.files,    scope.game.types,        scope.game.entity_filter};
        if (is_parsed) inspector.inspect(file, target, outcome);
    });
    if (done) return;
    // That says nothing of the file, but its name may help.
    if (done.error().detail == Code::out_of_memory) throw Failure(done.error());
    outcome.findings.push_back(verdict_on(done.error(), format));
}

// A fault that several levels meet counts once.
void put_in_order(std::vector<Finding>& findings) {
    const auto identity = [](const Finding& one) {
        return std::tie(one.place.file, one.place.line, one.place.offset, one.message);
    };
    const auto rank = [](const Finding& one) { return std::pair(-static_cast<int>(one.severity), one.kind); };
    std::ranges::sort(findings, {}, [&](const Finding& one) { return std::tuple(identity(one), rank(one)); });
    findings.erase(std::ranges::unique(findings, {}, identity).begin(), findings.end());
    std::ranges::sort(findings, {}, [&](const Finding& one) { return std::tuple(rank(one), identity(one)); });
}

void find_passed_over_archives(const Scope& scope, Outcome& outcome) {
    for (const Warning& warning : scope.files.warnings()) {
        if (!scope.covers({.source = folder_source(warning.place.file)})) continue;
        const bool is_addon = warning.code == Code::addon_not_searched;
        outcome.findings.push_back(is_addon
                                       ? Finding{Kind::unread, Severity::note, warning.place, warning.message,
                                                 "to check it, give --addons all"}
                                       : unreadable({ErrorCode::malformed, warning.place, warning.message}));
    }
}

}  // namespace

bool Scope::covers(const FoundFile& file) const {
    const auto holds_it = [&](const std::filesystem::path& path) {
        std::error_code absent;
        return std::filesystem::equivalent(path, std::filesystem::path(file.source->name()), absent) ||
               std::filesystem::equivalent(path, std::filesystem::path(file.source->name()).parent_path(),
                                           absent);
    };
    return (is_whole() || matches_glob(fold_name(options.glob), fold_name(file.name))) &&
           (options.within.empty() || std::ranges::any_of(options.within, holds_it));
}

Result<Outcome> check_game(const Game& game, const Options& options) {
    return guarded({}, [&] {
        const Scope scope{game.files(), game.options(), options};
        const std::unique_ptr<Inspector> inspector = inspector_for(formats::engine_of(game), scope);
        std::vector<FoundFile> files = scope.files.list(options.glob);
        std::erase_if(files, [&](const FoundFile& file) { return !scope.covers(file); });
        std::vector<Outcome> parts(files.size() + 1);
        std::atomic<std::size_t> started = 0;
        parallel_for(parts.size(), options.jobs, [&](std::size_t i) {
            if (options.progress && i > 0) options.progress(started++, files.size());
            if (i > 0) return inspect_file(scope, *inspector, files[i - 1], parts[i]);
            find_passed_over_archives(scope, parts[0]);
            find_hidden_files(scope, parts[0]);
            inspector->inspect_game(parts[0]);
        });
        Outcome outcome;
        for (Outcome& part : parts) {
            std::ranges::move(part.findings, std::back_inserter(outcome.findings));
            outcome.files += part.files;
            outcome.levels += part.levels;
        }
        put_in_order(outcome.findings);
        return outcome;
    });
}

Result<Outcome> check_target(const Target& target) {
    return guarded(target.name, [&] {
        const formats::Format& format = formats::recognise(target);
        Outcome outcome{.files = 1};
        const Result<void> done = guarded(target.name, [&] {
            for (const Engine* engine :
                 {&formats::quake3_engine, &formats::idtech4_engine, &formats::xna_engine}) {
                if (!inspector_for(*engine, Scope())->reads(format)) continue;
                Target placed = target;
                if (engine == &formats::xna_engine) {
                    std::tie(placed.name_in_game, placed.files) = formats::place_in_content(target);
                    placed.name_in_game += ".xnb";
                } else {
                    const formats::GamePlace place = place_of(*engine, target);
                    std::tie(placed.name_in_game, placed.files) = std::tie(place.name, place.files);
                }
                const Scope scope{placed.files,
                                  GameOptions{.entity_filter = target.entity_filter, .types = target.types},
                                  Options{placed.name_in_game}};
                const std::optional<FoundFile> file = scope.files.find_if_any(placed.name_in_game);
                if (!file) break;
                const std::unique_ptr<Inspector> inspector = inspector_for(*engine, scope);
                inspector->inspect(*file, placed, outcome);
                return inspector->inspect_game(outcome);
            }
            parse_whole(target, outcome);
        });
        if (!done) outcome.findings.push_back(verdict_on(done.error(), &format));
        put_in_order(outcome.findings);
        return outcome;
    });
}

}  // namespace urtext::check
