#include "urtext/formats/report.hpp"

#include <memory>

#include "cli/common.hpp"
#include "urtext/core/jobs.hpp"
#include "urtext/report/report.hpp"

namespace urtext::cli {
namespace {

struct ReportArguments : Common {
    std::vector<std::string> targets;
    ReportOptions report;
};

Status run_report(const ReportArguments& options) {
    const Game game = options.mount();
    std::vector<Result<TargetReport>> reports(options.targets.size());
    parallel_for(reports.size(), options.jobs, [&](std::size_t i) {
        reports[i] = game.open(options.targets[i]).and_then([&](const Target& target) {
            return report_of(target, options.report);
        });
    });

    std::vector<Error> failures;
    std::optional<Output> output;
    for (const Result<TargetReport>& report : reports) {
        if (!report && report.error().code == ErrorCode::invalid_argument)
            throw UsageError(describe(report.error()));
        if (!report) {
            failures.push_back(report.error());
            continue;
        }
        print_warnings(report->warnings);
        if (!output) output.emplace(options.open_output(game, options.targets));
        output->write(options.json ? require(report_as_json(report->text)) : report->text);
    }
    if (output) output->finish();
    return report_failures(failures, reports.size());
}

}  // namespace

Verb report_verb() {
    const auto options = std::make_shared<ReportArguments>();
    return {
        "report", "Print what a loader makes of a file, as ordered records",
        "urtext report --game Content Models/Car -o car.txt",
        options->with({{"TARGET", "", "A file, or with --game a name in the game", &options->targets, true},
                       {"--native", "", "For a Quake 3 map: as the engine holds it in memory",
                        &options->report.native}}),
        [options] { return run_report(*options); }};
}

}  // namespace urtext::cli
