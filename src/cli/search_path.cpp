// The verbs that show the search path: ls, which and extract.
#include <algorithm>
#include <memory>
#include <set>

#include <fmt/core.h>

#include "cli/common.hpp"
#include "urtext/core/jobs.hpp"
#include "urtext/core/text.hpp"

namespace urtext::cli {
namespace {

namespace fs = std::filesystem;

struct SearchOptions : Common {
    std::string pattern = "*";
    bool long_form = false;
    std::string level;
};

Record to_record(const FoundFile& file) {
    return {{"name", file.name}, {"size", file.size}, {"source", file.source->path.string()}};
}

Status nothing_matches(const std::string& glob) {
    print_message(fmt::format("no file in the game matches \"{}\"", glob));
    return Status::problems;
}

// What matches the pattern and, with --level, is needed by that level. What the level lacks is printed.
struct Selection {
    std::vector<FoundFile> files;
    Status status = Status::success;
};

Selection select_files(const Game& game, const SearchOptions& options) {
    Selection selection{game.files().list(options.pattern)};
    if (options.level.empty()) return selection;
    Warnings warnings;
    std::set<std::string> needed;
    for (const Dependency& need : require(game.dependencies(options.level, warnings))) {
        if (need.file) {
            needed.insert(location(*need.file));
        } else {
            warnings.push_back(
                {Place{need.name}, fmt::format("not found; {} needs this {}", need.needed_by, need.kind)});
            selection.status = Status::problems;
        }
    }
    print_warnings(warnings);
    std::erase_if(selection.files, [&](const FoundFile& file) { return !needed.contains(location(file)); });
    return selection;
}

Status run_ls(const SearchOptions& options) {
    const Game game = options.mount_required();
    Output output = options.open_output(game);
    const auto [files, status] = select_files(game, options);
    for (const FoundFile& file : files) {
        if (options.json) {
            output.write(to_json(to_record(file)) + '\n');
        } else if (options.long_form) {
            output.write(fmt::format("{}\t{}\t{}\n", printable(file.name), file.size,
                                     printable(file.source->path.native())));
        } else {
            output.write(printable(file.name) + '\n');
        }
    }
    output.finish();
    return files.empty() && options.pattern != "*" ? nothing_matches(options.pattern) : status;
}

std::string to_line(const Supplier& supplier, bool json) {
    if (json) {
        Record record = to_record(supplier.file);
        record.insert(record.begin(), {"kind", supplier.kind});
        if (supplier.line) record.push_back({"line", *supplier.line});
        record.push_back({"hidden", supplier.hidden});
        if (supplier.hidden) record.push_back({"reason", supplier.reason});
        return to_json(record) + '\n';
    }
    return fmt::format("{}\t{}{}\t{}{}\n", printable(supplier.file.source->path.native()),
                       printable(supplier.file.name), supplier.line ? fmt::format(":{}", *supplier.line) : "",
                       supplier.kind, supplier.hidden ? "\thidden: " + supplier.reason : "");
}

Status run_which(const SearchOptions& options) {
    const Game game = options.mount_required();
    Output output = options.open_output(game, {options.pattern});
    Warnings warnings;
    const std::vector<Supplier> suppliers = game.which(options.pattern, warnings);
    for (const Supplier& supplier : suppliers) output.write(to_line(supplier, options.json));
    output.finish();
    print_warnings(warnings);
    if (std::ranges::any_of(suppliers, [](const Supplier& supplier) { return !supplier.hidden; }))
        return Status::success;
    if (const Result<FoundFile> file = game.find(options.pattern); !file)
        print_message(describe(file.error()));
    return Status::problems;
}

Result<fs::path> extract(const Game& game, const FoundFile& file, const fs::path& folder) {
    return path_inside(folder, file.name).and_then([&](const fs::path& path) -> Result<fs::path> {
        std::error_code absent;
        if (fs::exists(path, absent)) {
            const auto is_original = [&](const Source& source) {
                return fs::equivalent(path, source.archive ? source.path : source.path / file.name, absent);
            };
            if (std::ranges::any_of(game.files().sources(), is_original)) {
                return tl::unexpected(Error{ErrorCode::io, Place{path.string()},
                                            "not replaced: it is one of the game's own files"});
            }
        }
        return read_file(file)
            .and_then([&](const Blob& content) { return write_file(path, content.bytes()); })
            .map([&] { return path; });
    });
}

// Whether two names lead to one path, or one's file is another's folder. Threads would then race for it.
bool names_clash(const std::vector<FoundFile>& files) {
    std::vector<std::string> paths;
    for (const FoundFile& file : files) {
        std::string name = file.name;
        std::ranges::replace(name, '\\', '/');
        paths.push_back(fs::path(name).lexically_normal().string() + '/');
    }
    std::ranges::sort(paths);
    return std::ranges::adjacent_find(paths, [](const auto& a, const auto& b) { return b.starts_with(a); }) !=
           paths.end();
}

Status run_extract(const SearchOptions& options) {
    const Game game = options.mount_required();
    const Selection selection = select_files(game, options);
    const std::vector<FoundFile>& files = selection.files;
    if (files.empty()) return nothing_matches(options.pattern);

    std::vector<Result<fs::path>> written(files.size());
    parallel_for(files.size(), names_clash(files) ? 1 : options.jobs,
                 [&](std::size_t i) { written[i] = extract(game, files[i], options.output); });

    Output output("");
    std::vector<Error> failures;
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (!written[i]) {
            failures.push_back(written[i].error());
        } else if (options.json) {
            Record record = to_record(files[i]);
            record.push_back({"path", written[i]->string()});
            output.write(to_json(record) + '\n');
        } else {
            output.write(printable(written[i]->native()) + '\n');
        }
    }
    output.finish();
    return std::max(selection.status, report_failures(failures, files.size()));
}

constexpr const char* glob_help = "A folder, or a pattern with *, ? and [a-z]; * also matches slashes";
constexpr const char* level_help = "Only the files that this level needs";

}  // namespace

Verb ls_verb() {
    const auto options = std::make_shared<SearchOptions>();
    return {"ls", "List the files that a game's search path gives", "urtext ls --game baseoa 'maps/*.bsp'",
            options->with({{"GLOB", "", glob_help, &options->pattern},
                           {"-l,--long", "", "Also print each file's size and source", &options->long_form},
                           {"--level", "NAME", level_help, &options->level}}),
            [options] { return run_ls(*options); }};
}

Verb which_verb() {
    const auto options = std::make_shared<SearchOptions>();
    return {"which", "Show what supplies a file or definition, then the copies that it hides",
            "urtext which --game baseoa maps/aggressor.bsp",
            options->with({{"NAME", "", "A file, a level, a material or another declaration",
                            &options->pattern, true}}),
            [options] { return run_which(*options); }};
}

Verb extract_verb() {
    const auto options = std::make_shared<SearchOptions>();
    return {"extract", "Copy files out of a game", "urtext extract --game baseoa 'maps/oa_dm*.bsp' -o out",
            options->with({{"GLOB", "", glob_help, &options->pattern, true},
                           {"--level", "NAME", level_help, &options->level},
                           {"-o,--output", "DIR", "The folder to write into", &options->output, true}}),
            [options] { return run_extract(*options); }};
}

}  // namespace urtext::cli
