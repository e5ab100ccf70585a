#include "urtext/formats/report.hpp"

#include <memory>

#include "cli/batch.hpp"
#include "cli/common.hpp"
#include "urtext/report/report.hpp"

namespace urtext::cli {
namespace {

struct ReportArguments : Common {
    std::vector<std::string> targets;
    ReportOptions report;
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
            return report_of(target, options.report);
        });
        return [&, report = std::move(made)] {
            if (!report && report.error().code == ErrorCode::invalid_argument)
                throw UsageError(describe(report.error()));
            if (!report) return failures.push_back(report.error());
            print_warnings(report->warnings);
            ++printed;
            if (!options.json) return output.write(report->text);
            output.write(require(report_as_json(report->text)));
        };
    });
    if (printed > 0) output.finish();
    return report_failures(failures, printed + failures.size());
}

}  // namespace

Verb report_verb() {
    const auto options = std::make_shared<ReportArguments>();
    return {
        "report", "Print what a loader makes of a file, as ordered records",
        "urtext report --game Content Models/Car -o car.txt",
        options->with({{"TARGET", "", "A file or - for standard input; with --game also a name or a pattern",
                        &options->targets, true},
                       {"--native", "", "For a Quake 3 map: as the engine holds it in memory",
                        &options->report.native}}),
        [options] { return run_report(*options); }};
}

}  // namespace urtext::cli
