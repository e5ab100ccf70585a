#include <memory>

#include <fmt/core.h>

#include "cli/compare_pictures.hpp"
#include "urtext/core/text.hpp"
#include "urtext/report/report.hpp"

namespace urtext::cli {
namespace {

struct CompareArguments : PictureFlags {
    std::vector<std::string> ignored;
    unsigned most = 10;
};

Record comparison_record(const ReportComparison& comparison) {
    Record kinds;
    for (const auto& [kind, count] : comparison.kinds)
        kinds.push_back({kind, List{count.first, count.second}});
    List differences;
    for (const ReportDifference& one : comparison.differences) {
        differences.emplace_back(Record{{"first_line", one.first_line},
                                        {"second_line", one.second_line},
                                        {"reason", one.reason},
                                        {"first", one.first},
                                        {"second", one.second}});
    }
    return {{"equal", comparison.difference_count == 0},
            {"difference_count", comparison.difference_count},
            {"kinds", std::move(kinds)},
            {"differences", std::move(differences)}};
}

std::string comparison_text(const ReportComparison& comparison) {
    std::string text;
    for (const ReportDifference& difference : comparison.differences) {
        text += fmt::format("line {} against line {}: {}\n", difference.first_line, difference.second_line,
                            printable(difference.reason));
        for (const std::string& line : difference.context) text += fmt::format("  {}\n", printable(line));
        if (!difference.first.empty()) text += fmt::format("< {}\n", printable(difference.first));
        if (!difference.second.empty()) text += fmt::format("> {}\n", printable(difference.second));
        text += '\n';
    }
    ReportComparison::Count total;
    for (const auto& [kind, count] : comparison.kinds) {
        text += fmt::format("{:<12} {:>8} {:>8}\n", kind, count.first, count.second);
        total = {total.first + count.first, total.second + count.second};
    }
    text += fmt::format("{:<12} {:>8} {:>8}\n", "all", total.first, total.second);
    const std::uint64_t count = comparison.difference_count;
    return text + (count == 0 ? "equal\n" : fmt::format("{} difference{}\n", count, count == 1 ? "" : "s"));
}

Status run_compare(const CompareArguments& options) {
    const Blob first = read_input(options.first);
    const Blob second = read_input(options.second);
    if (is_picture(first) || is_picture(second)) return compare_picture_files(options, first, second);
    const ReportComparison comparison = require(compare_reports(
        first.text(), second.text(), {options.ignored, options.most, options.first, options.second}));
    Output output(options.output);
    output.write(options.json ? to_json(comparison_record(comparison)) + '\n' : comparison_text(comparison));
    output.finish();
    return comparison.difference_count == 0 ? Status::success : Status::problems;
}

}  // namespace

Verb compare_verb() {
    const auto options = std::make_shared<CompareArguments>();
    return {"compare", "Compare two reports strictly, or two pictures",
            "urtext compare car.txt my-loader.txt",
            options->with(
                {{"A", "", "A report, a .png or a .ppm, or - for standard input", &options->first, true},
                 {"B", "", "The other", &options->second, true},
                 {"--ignore", "KIND", "Leave out records of this kind; may be repeated", &options->ignored},
                 {"--most", "N", "Differences to show (default: 10)", &options->most}}),
            [options] { return run_compare(*options); }};
}

}  // namespace urtext::cli
