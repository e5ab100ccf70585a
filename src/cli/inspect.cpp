// The verbs that say what is in a file: info and report.
#include <memory>

#include "cli/batch.hpp"
#include "cli/options.hpp"
#include "platform/platform.hpp"
#include "urtext/formats/report.hpp"
#include "urtext/formats/summary.hpp"

namespace urtext::cli {
namespace {

struct InfoOptions : Common {
    std::vector<std::string> targets;
    bool finished = false;
};

Summary summarise_game(const Game& game) {
    Summary summary;
    summary.fields = game.summary(summary.warnings);
    return summary;
}

Result<Summary> summarise(const Game& game, const Resolved& target, bool finished) {
    if (target.kind != Resolved::Kind::folder)
        return game.open(target).and_then(finished ? finished_summary_of : summary_of);
    return Game::mount(std::array{platform::to_path(target.word)}, game.options())
        .map([&](const Game& folder) {
            Summary summary = summarise_game(folder);
            summary.fields.insert(summary.fields.begin(), {{"file", target.word}, {"format", "game"}});
            std::ranges::move(folder.warnings(), std::back_inserter(summary.warnings));
            return summary;
        });
}

Status run_info(const InfoOptions& options) {
    if (options.targets.empty() && (options.games.empty() || options.finished))
        throw UsageError("TARGET is required");
    const Game game = options.mount();
    std::vector<Error> failures;
    const std::vector<Resolved> targets = options.resolve_each(
        game, options.targets, {.folders = !options.finished, .patterns = ResolveOptions::Patterns::readable},
        failures);
    Output output(options.output);
    std::size_t printed = 0;
    const auto print = [&](const Result<Summary>& summary) {
        const std::size_t failed = failures.size();
        summary ? note_skipped(summary->warnings, failures) : failures.push_back(summary.error());
        if (failures.size() == failed) options.print(summary->fields, printed++ == 0, output);
    };
    if (options.targets.empty()) print(summarise_game(game));
    run_batch("files", targets.size(), options.jobs, [&](std::size_t i) -> Delivery {
        return [&, summary = summarise(game, targets[i], options.finished)] { print(summary); };
    });
    if (printed > 0) output.finish();
    return report_failures(failures, printed + failures.size());
}

struct ReportArguments : Common {
    std::vector<std::string> targets;
    bool native = false;
};

Status run_report(const ReportArguments& options) {
    const Game game = options.mount();
    Output output(options.output);
    std::vector<Error> failures;
    const std::vector<Resolved> targets = options.resolve_each(
        game, options.targets, {.patterns = ResolveOptions::Patterns::readable}, failures);
    std::size_t printed = 0;
    run_batch("files", targets.size(), options.jobs, [&](std::size_t i) -> Delivery {
        Result<TargetReport> made = game.open(targets[i]).and_then([&](const Target& target) {
            return report_of(target, {options.native, options.json});
        });
        return [&, report = std::move(made)] {
            if (!report && report.error().code == ErrorCode::invalid_argument)
                throw UsageError(describe(report.error()));
            if (!report) return failures.push_back(report.error());
            print_warnings(report->warnings);
            ++printed;
            output.write(report->text);
        };
    });
    if (printed > 0) output.finish();
    return report_failures(failures, printed + failures.size());
}

}  // namespace

Verb info_verb() {
    const auto options = std::make_shared<InfoOptions>();
    return {
        "info", "Summarise files, or a whole game", "urtext info --game baseoa oa_dm1 --json",
        options->with(
            {{"TARGET", "",
              "A file, a game folder or - for standard input; with --game also a name, a level or a pattern",
              &options->targets},
             {"--finished", "",
              "An id Tech 4 .proc or static model as the engine finishes it, with tangents and silhouette "
              "edges",
              &options->finished}}),
        [options] { return run_info(*options); }};
}

Verb report_verb() {
    const auto options = std::make_shared<ReportArguments>();
    return {
        "report", "Print all that was loaded from a file, to compare with another loader",
        "urtext report --game Content Models/Car -o car.txt",
        options->with(
            {{"TARGET", "", "A file or - for standard input; with --game also a name or a pattern",
              &options->targets, true},
             {"--native", "", "Report a Quake 3 map as the engine holds it in memory", &options->native}}),
        [options] { return run_report(*options); }};
}

}  // namespace urtext::cli
