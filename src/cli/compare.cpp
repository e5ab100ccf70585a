#include "urtext/image/compare.hpp"

#include <memory>

#include <fmt/format.h>

#include "cli/options.hpp"
#include "factorio/data/table_text.hpp"
#include "urtext/core/text.hpp"
#include "urtext/report/report.hpp"

namespace urtext::cli {
namespace {

struct CompareArguments : Printing {
    std::string first, second;
    std::vector<std::string> ignored;
    unsigned most = 10;
    unsigned tolerance = 0;
    std::string allowed = "0";
    std::string background, difference;
};

bool is_picture(const Blob& content) {
    const std::string_view text = content.text();
    return text.starts_with("\x89PNG") || (text.starts_with("P6") && text.find_first_of(" \t\r\n") == 2);
}

Status compare_picture_files(const CompareArguments& options, const Blob& first, const Blob& second) {
    const auto decoded = [](const Blob& content, const std::string& name) {
        return require(content.text().starts_with("P6") ? decode_ppm(content.bytes(), name)
                                                        : decode_png(content.bytes(), name));
    };
    const auto allowed = static_cast<double>(
        parse_list("--allow", options.allowed.substr(0, options.allowed.find('%')), parse_float, 1)[0]);
    PictureCompareOptions how{static_cast<int>(std::min(options.tolerance, 255U))};
    if (!options.background.empty()) how.background = parse_color("--background", options.background);
    const Result<PictureComparison> found =
        compare_pictures(decoded(first, options.first), decoded(second, options.second), how);
    if (!found) {
        print_error(found.error());
        return Status::problems;
    }
    if (!options.difference.empty()) ImageOutput(options.difference).write(found->difference);
    const bool is_equal =
        100 * static_cast<double>(found->beyond_tolerance) <= allowed * static_cast<double>(found->counted);
    options.print(
        {Record{Field{"equal", is_equal}, Field{"pixels", found->counted},
                Field{"differing", found->differing}, Field{"beyond_tolerance", found->beyond_tolerance},
                Field{"largest_difference", found->largest_difference}}});
    return is_equal ? Status::success : Status::problems;
}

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

std::string_view verdict_on(const factorio::CliffDifference& difference) {
    if (difference.first && difference.second) return "turned";
    return difference.first ? "missing" : "extra";
}

Status compare_cliff_tables(const CompareArguments& options, const Blob& first, const Blob& second) {
    const std::vector<factorio::Cliff> expected =
        require(factorio::parse_cliffs(first.text(), input_name_of(options.first)));
    const factorio::CliffComparison found = compare_cliffs(
        expected, require(factorio::parse_cliffs(second.text(), input_name_of(options.second))));
    const auto named = [](const std::optional<factorio::Orientation>& one) {
        return one ? Value(name_of(*one)) : Value();
    };
    List differences;
    std::string table;
    for (const factorio::CliffDifference& one :
         std::span(found.differences).first(std::min<std::size_t>(found.differences.size(), options.most))) {
        differences.emplace_back(Record{Field{"verdict", verdict_on(one)}, Field{"x", one.x},
                                        Field{"y", one.y}, Field{"first", named(one.first)},
                                        Field{"second", named(one.second)}});
        table += fmt::format("{}\t{}\t{}\t{}\t{}\n", verdict_on(one), one.x, one.y,
                             value_text(named(one.first)), value_text(named(one.second)));
    }
    if (const std::size_t left = found.differences.size() - differences.size(); left > 0)
        table += fmt::format("and {} more, which --most shows\n", left);
    Record counts{Field{"equal", found.differences.empty()}, Field{"same", found.same},
                  Field{"turned", found.turned}, Field{"missing", found.missing},
                  Field{"extra", found.extra}};
    if (options.json) counts.push_back({"differences", std::move(differences)});
    Output output(options.output);
    output.write(options.json ? to_json(counts) + '\n'
                              : table + (table.empty() ? "" : "\n") + to_text(counts));
    output.finish();
    return found.differences.empty() ? Status::success : Status::problems;
}

Status run_compare(const CompareArguments& options) {
    const Blob first = read_input(options.first);
    const Blob second = read_input(options.second);
    if (is_picture(first) || is_picture(second)) return compare_picture_files(options, first, second);
    if (factorio::is_cliff_table(first.text()) || factorio::is_cliff_table(second.text()))
        return compare_cliff_tables(options, first, second);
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
    return {
        "compare", "Compare two reports strictly, two tables of cliffs, or two images",
        "urtext compare car.txt my-loader.txt",
        options->with(
            {{"A", "", "A report, a table of cliffs, a .png or a .ppm, or - for standard input",
              &options->first, true},
             {"B", "", "The one to compare it with", &options->second, true},
             {"--ignore", "KIND", "Leave out records of this kind; may be repeated", &options->ignored},
             {"--most", "N", "Differences to show (default: 10)", &options->most},
             {"--tolerance", "N", "Images: levels by which a channel may differ (default: 0)",
              &options->tolerance},
             {"--allow", "PERCENT", "Images: the share of pixels that may exceed the tolerance (default: 0)",
              &options->allowed},
             {"--background", "R,G,B", "Images: do not count pixels that have this colour in both",
              &options->background},
             {"--difference", "FILE", "Images: write an image that marks the differences, .png or .ppm",
              &options->difference, false, Use::output}}),
        [options] { return run_compare(*options); }};
}

}  // namespace urtext::cli
