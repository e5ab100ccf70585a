// The verbs that show the search path: ls and which.
#include <algorithm>
#include <memory>

#include <fmt/core.h>

#include "cli/file_selection.hpp"
#include "urtext/core/text.hpp"

namespace urtext::cli {
namespace {

struct SearchOptions : FileSelection {
    bool long_form = false;
};

Status run_ls(const SearchOptions& options) {
    const Game game = options.mount_required();
    Output output(options.output);
    const auto [files, status] = options.select(game);
    for (const Dependency& selected : files) {
        const FoundFile& file = *selected.file;
        if (options.json) {
            output.write(to_json(file_record(file)) + '\n');
        } else if (options.long_form) {
            output.write(
                fmt::format("{}\t{}\t{}\n", printable(file.name), file.size, printable(file.source->name())));
        } else {
            output.write(printable(file.name) + '\n');
        }
    }
    output.finish();
    return files.empty() && options.pattern != "*" ? std::max(status, options.report_no_match()) : status;
}

std::string to_line(const Origin& origin, bool json) {
    if (json) {
        Record record = file_record(origin.file);
        record.insert(record.begin(), {"kind", origin.kind});
        if (origin.line) record.push_back({"line", *origin.line});
        record.push_back({"hidden", origin.hidden});
        if (origin.hidden) record.push_back({"reason", origin.reason});
        return to_json(record) + '\n';
    }
    return fmt::format("{}\t{}{}\t{}{}\n", printable(origin.file.source->name()), printable(origin.file.name),
                       origin.line ? fmt::format(":{}", *origin.line) : "", origin.kind,
                       origin.hidden ? "\thidden: " + origin.reason : "");
}

Status run_which(const SearchOptions& options) {
    const Game game = options.mount_required();
    Output output(options.output);
    Warnings warnings;
    const std::vector<Origin> origins = game.which(options.pattern, warnings);
    for (const Origin& origin : origins) output.write(to_line(origin, options.json));
    output.finish();
    std::vector<Error> failures;
    note_skipped(warnings, failures);
    if (!failures.empty()) return report_failures(failures, 1);
    if (std::ranges::any_of(origins, [](const Origin& origin) { return !origin.hidden; }))
        return Status::success;
    if (const Result<FoundFile> file = game.find(options.pattern); !file)
        print_message(describe(file.error()));
    return Status::problems;
}

}  // namespace

Verb ls_verb() {
    const auto options = std::make_shared<SearchOptions>();
    return {"ls", "List the files that a game's search path gives", "urtext ls --game baseoa 'maps/*.bsp'",
            options->with_selection(
                false, {{"-l,--long", "", "Also print each file's size and source", &options->long_form}}),
            [options] { return run_ls(*options); }};
}

Verb which_verb() {
    const auto options = std::make_shared<SearchOptions>();
    return {"which", "Show what supplies a file or definition, then the copies that it hides",
            "urtext which --game baseoa maps/aggressor.bsp",
            options->with({{"NAME", "", "A file, a level, a material or another declaration",
                            &options->pattern, true, Use::other}}),
            [options] { return run_which(*options); }};
}

}  // namespace urtext::cli
