#include "urtext/check/check.hpp"

#include <atomic>
#include <map>

#include "core/jobs.hpp"
#include "files/names.hpp"
#include "formats/engine.hpp"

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
            const fs::path name = mount.source->name();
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

    bool covers(const FoundFile& file) const {
        return (is_everywhere_ || sources_.contains(file.source.get())) &&
               (is_whole() || matches_glob(glob_, fold_name(file.name)));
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

Finding& add(Outcome& outcome, const Warning& warning, std::string_view name = {}) {
    const CodeInfo& row = info_of(warning.code);
    Finding finding{row.kind, row.severity, warning.place, warning.message, std::string(row.advice)};
    finding.code = warning.code;
    finding.name = warning.name.empty() ? name : warning.name;
    return outcome.findings.emplace_back(std::move(finding));
}

void add(Outcome& outcome, const formats::Hiding& hiding) {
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
        if (scope.covers(hiding.hidden) || scope.covers(hiding.winner)) add(outcome, hiding);
    }
}

bool is_of(Category category, std::string_view name) {
    const formats::Format* const format = formats::format_by_extension(name);
    return format != nullptr && format->category == category;
}

void find_hidden(const Game& game, const Options& options, const Scope& scope, Outcome& outcome) {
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
        if (winner && (scope.covers(copy) || scope.covers(*winner)) && !have_same_content(copy, *winner))
            add(outcome, formats::Hiding{Code::hidden_file, "file", copy.name, copy, {}, *winner});
    }
    if (std::ranges::any_of(covered_names,
                            [](const std::string& name) { return is_of(Category::definitions, name); }))
        find_hidden_definitions(game, *GameState::of(game).engine, scope, outcome);
}

/// Null unless the engine would load a file of this name.
const formats::Format* format_loaded_as(const formats::Engine& engine, std::string_view name) {
    const formats::Format* const format = formats::format_by_extension(name);
    return format != nullptr && format->category != Category::archive && loads(engine, *format) ? format
                                                                                                : nullptr;
}

// A file is judged as what the engine takes it for.
void check_document(const Target& target, const formats::Engine& engine, Extent extent, Outcome& outcome) {
    const std::string& name = formats::file_name(target);
    const formats::Format* format = format_loaded_as(engine, name);
    if (format == nullptr || (format->category == Category::image && engine.tells_images_by_content))
        format = &formats::recognise(target);
    if (format->category == Category::image && engine.judge_image != nullptr) {
        const Warnings verdict = engine.judge_image(target);
        for (const Warning& warning : verdict) add(outcome, warning, name);
        if (std::ranges::any_of(verdict, [](const Warning& warning) {
                return info_of(warning.code).severity != Severity::note;
            }))
            return;
    }
    const std::unique_ptr<formats::Document> document = format->open(*format, target);
    if (document->check(extent)) ++outcome.levels;
    for (const Warning& warning : document->warnings) add(outcome, warning, name);
    if (extent != Extent::itself || format->category != Category::definitions) return;
    const Target& placed = document->placed();
    if (placed.game.engine() == engine.name)
        find_hidden_definitions(placed.game, engine, Scope(placed.game, {placed.name_in_game}), outcome);
}

void count_and_check(const std::string& place, std::string_view name, Outcome& outcome, const auto& work) {
    ++outcome.files;
    const Result<void> done = guarded(place, work);
    if (done) return;
    // That is not the file's fault, so the check stops, and the error names the file.
    if (done.error().detail == Code::out_of_memory) throw Failure(done.error());
    add(outcome, as_warning(done.error()), done.error().place.file == place ? name : done.error().place.file);
}

void check_file(const Game& game, const FoundFile& file, Extent extent, Outcome& outcome) {
    const formats::Engine& engine = *GameState::of(game).engine;
    for (const Warning& missed : engine.warnings_of_lookup(file)) add(outcome, missed);
    const bool is_parsed = format_loaded_as(engine, file.name) != nullptr;
    // Reading a member checks its CRC. A loose file has none.
    if (!is_parsed && file.member == nullptr) return;
    count_and_check(location(file), file.name, outcome, [&] {
        const Target target = unwrap(game.open(file));
        if (is_parsed) check_document(target, engine, extent, outcome);
    });
}

Warning nothing_checked(const Game& game, const Options& options, const std::vector<FoundFile>& files) {
    const std::vector<SourcePtr>& sources = GameState::of(game).sources;
    const std::string place = options.glob != "*" || sources.empty() ? options.glob : sources.back()->name();
    std::string message = fmt::format("found no file that the engine {} reads", game.engine());
    const auto nested = std::ranges::find_if(
        files, [](const FoundFile& file) { return is_of(Category::archive, file.name); });
    if (nested != files.end() && nested->name.find('/') != std::string::npos)
        message += fmt::format("; the game folder seems to be {}",
                               fs::path(location(*nested)).parent_path().string());
    return {Place{place}, std::move(message), Code::nothing_checked, place};
}

// A fault that several files meet counts once. A message may shorten a name, so it alone tells too little.
void put_in_order(std::vector<Finding>& findings) {
    const auto identity = [](const Finding& one) {
        const std::string_view name = one.severity == Severity::error ? "" : std::string_view(one.name);
        return std::tuple_cat(std::tie(one.place.file, one.place.line, one.place.offset, one.message),
                              std::tuple(name));
    };
    const auto rank = [](const Finding& one) { return std::pair(-static_cast<int>(one.severity), one.kind); };
    std::ranges::sort(findings, {}, [&](const Finding& one) {
        return std::tuple(identity(one), rank(one), one.name.size());
    });
    findings.erase(std::ranges::unique(findings, {}, identity).begin(), findings.end());
    std::ranges::sort(findings, {}, [&](const Finding& one) { return std::tuple(rank(one), identity(one)); });
}

}  // namespace

Record to_record(const Finding& finding) {
    Record record{Field{"severity", name_of(finding.severity)}, Field{"kind", name_of(finding.kind)},
                  Field{"file", finding.place.file}};
    if (finding.place.line) record.push_back({"line", *finding.place.line});
    if (finding.place.offset) record.push_back({"offset", *finding.place.offset});
    record.insert(record.end(), {Field{"message", finding.message}, Field{"advice", finding.advice},
                                 Field{"code", info_of(finding.code).id}, Field{"name", finding.name}});
    if (finding.kind == Kind::hidden)
        record.insert(record.end(),
                      {Field{"hidden_in", finding.hidden_in}, Field{"hidden_by", finding.hidden_by}});
    return record;
}

Result<Outcome> check_game(const Game& game, const Options& options) {
    return guarded({}, [&] {
        const Scope scope(game, options);
        Listing files = game.files().list(options.glob);
        std::erase_if(files, [&](const FoundFile& file) { return !scope.covers(file); });
        std::vector<Outcome> parts(files.size() + 1);
        std::atomic<std::size_t> started = 0;
        parallel_for(parts.size(), options.jobs, [&](std::size_t i) {
            if (i == 0) return find_hidden(game, options, scope, parts[0]);
            if (options.progress) options.progress(started++, files.size());
            check_file(game, files[i - 1], scope.is_whole() ? Extent::whole_game : Extent::pattern, parts[i]);
        });
        Outcome outcome;
        for (Outcome& part : parts) {
            std::ranges::move(part.findings, std::back_inserter(outcome.findings));
            outcome.files += part.files;
            outcome.levels += part.levels;
        }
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
        put_in_order(outcome.findings);
        return outcome;
    });
}

Result<Outcome> check_target(const Target& target) {
    return guarded(target.name, [&] {
        const formats::Engine& engine = engine_for(formats::recognise(target), target.game);
        Outcome outcome;
        const auto file =
            target.name_in_game.empty() ? std::nullopt : target.game.files().find_if_any(target.name_in_game);
        for (const Warning& missed : file ? engine.warnings_of_lookup(*file) : Warnings())
            add(outcome, missed);
        count_and_check(target.name, formats::file_name(target), outcome,
                        [&] { check_document(target, engine, Extent::itself, outcome); });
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
            options.within = {mod->name()};
            return unwrap(check_game(unwrap(game.with(mod)), options));
        };
        if (target.kind == Resolved::Kind::folder)
            return check_over(
                unwrap(open_sources(std::array{fs::path(target.word)}, game.options().on_use))[0]);
        const Target file = unwrap(game.open(target));
        return formats::recognise(file).category == Category::archive
                   ? check_over(unwrap(zip_source(file.content, file.name)))
                   : unwrap(check_target(file));
    });
}

}  // namespace urtext::check
