// The verbs that choose among a game's files: ls, which and extract.
#include <algorithm>
#include <map>
#include <memory>

#include <fmt/format.h>

#include "cli/batch.hpp"
#include "cli/options.hpp"
#include "files/names.hpp"
#include "platform/platform.hpp"
#include "urtext/core/text.hpp"
#include "urtext/formats/records.hpp"

namespace urtext::cli {
namespace {

/// The options by which `ls` and `extract` choose a game's files.
struct FileSelection : Common {
    std::string pattern = "*";
    std::string level;

    /// The pattern, `own`, and then the other options.
    std::vector<Argument> with_selection(bool needs_pattern, std::vector<Argument> own);

    struct Chosen {
        std::vector<Dependency> files;  ///< Each was found. Without --level its loose name is its own.
        Status status = Status::success;
    };

    /// What matches the pattern and, with --level, is needed by that level. What the level lacks is printed.
    Chosen select(const Game& game) const;
    Status report_no_match() const;
};

std::vector<Argument> FileSelection::with_selection(bool needs_pattern, std::vector<Argument> own) {
    own.insert(own.begin(), {"GLOB", "", "A folder, or a pattern with *, ? and [a-z]; * also matches slashes",
                             &pattern, needs_pattern, Use::other});
    own.push_back({"--level", "NAME", "Only the files that this level needs", &level});
    return with(std::move(own));
}

FileSelection::Chosen FileSelection::select(const Game& game) const {
    const std::vector<Dependency> needs = level.empty() ? std::vector<Dependency>() : needs_of(game, level);
    std::map<std::string, const Dependency*> by_place;
    for (const Dependency& need : needs) {
        if (need.file) by_place.emplace(location(*need.file), &need);
    }
    Chosen chosen{.status = report_gaps(needs)};
    const Listing matches = game.files().list(pattern);
    std::vector<Error> failures;
    if (level.empty()) note_skipped(matches.warnings, failures);
    chosen.status = std::max(chosen.status, report_failures(failures, 1));
    for (const FoundFile& file : matches) {
        if (level.empty()) {
            chosen.files.push_back({.file = file, .loose_name = file.name});
        } else if (const auto needed = by_place.find(location(file)); needed != by_place.end()) {
            chosen.files.push_back(*needed->second);
        }
    }
    return chosen;
}

Status FileSelection::report_no_match() const {
    print_message(fmt::format("no file in the game matches \"{}\"", pattern));
    return Status::problems;
}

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
            output.write(to_json(to_record(file)) + '\n');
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
    if (json) return to_json(to_record(origin)) + '\n';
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

namespace fs = std::filesystem;

struct ExtractOptions : FileSelection {
    bool overwrites = false;
};

// Quake 3 takes no autoexec.cfg from an archive, but would run it from a folder.
void warn_of_withheld_members(const Game& game, const std::string& pattern) {
    for (const Mount& mount : game.files().mounts()) {
        const Archive* const archive = mount.source->archive();
        if (archive == nullptr || !mount.serves) continue;
        for (const Archive::Member& member : archive->members()) {
            const std::string name = fold_name(member.name);
            if (!mount.serves(name) && matches_glob(fold_name(pattern), name) &&
                !game.files().find_if_any(name))
                print_warnings({{Place{mount.source->location(member.name)},
                                 "left out, since the engine does not take it from an archive",
                                 Code::withheld_file, name}});
        }
    }
}

class Extractor {
public:
    explicit Extractor(const ExtractOptions& options)
        : options_(options), folder_(platform::to_path(options.output), options.overwrites) {}

    void write_loose(const std::vector<Dependency>& files) {
        std::vector<Result<fs::path>> paths;
        paths.reserve(files.size());
        for (const Dependency& file : files) paths.push_back(folder_.claim(file.loose_name));
        run_batch("files", files.size(), options_.jobs, [&](std::size_t i) -> Delivery {
            if (paths[i]) paths[i] = write(*paths[i], read_file(*files[i].file));
            return [&, i] { announce(paths[i], {&files[i], 1}); };
        });
    }

    void write_archive(const Game& game, std::vector<Dependency>& files) {
        const Result<fs::path> path =
            folder_.claim(platform::to_utf8(platform::to_path(options_.level).stem()) + ".pk3")
                .and_then([&](const fs::path& claimed) { return write(claimed, game.pack(files)); });
        announce(path, files);
        if (!path) return;
        for (const Dependency& file : files)
            print_message(
                fmt::format("{} is in {}, since as a loose file it would not be used as it is in the game",
                            file.file->name, platform::to_utf8(*path)));
    }

    Status finish(std::size_t file_count) {
        listing_.finish();
        return report_failures(failures_, file_count);
    }

private:
    Result<fs::path> write(const fs::path& path, const Result<Blob>& content) const {
        return content.and_then([&](const Blob& bytes) { return folder_.write(path, bytes.bytes()); })
            .map([&] { return path; });
    }

    void announce(const Result<fs::path>& path, std::span<const Dependency> contents) {
        if (!path) return failures_.push_back(path.error());
        if (!options_.json) return listing_.write(printable(platform::to_utf8(*path)) + '\n');
        for (const Dependency& content : contents) {
            Record record = to_record(*content.file);
            record.push_back({"path", platform::to_utf8(*path)});
            listing_.write(to_json(record) + '\n');
        }
    }

    const ExtractOptions& options_;
    Output listing_{""};
    OutputFolder folder_;
    std::vector<Error> failures_;
};

Status run_extract(const ExtractOptions& options) {
    const Game game = options.mount_required();
    auto [files, status] = options.select(game);
    if (options.level.empty()) warn_of_withheld_members(game, options.pattern);
    if (files.empty()) return std::max(status, options.report_no_match());

    const std::size_t count = files.size();
    const auto needs_archive = [](const Dependency& file) { return file.loose_name.empty(); };
    std::vector<Dependency> archived;
    std::ranges::copy_if(files, std::back_inserter(archived), needs_archive);
    std::erase_if(files, needs_archive);
    Extractor extractor(options);
    extractor.write_loose(files);
    if (!archived.empty()) extractor.write_archive(game, archived);
    return std::max(status, extractor.finish(count));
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

Verb extract_verb() {
    const auto options = std::make_shared<ExtractOptions>();
    return {"extract", "Copy files out of a game", "urtext extract --game baseoa 'maps/oa_dm*.bsp' -o out",
            options->with_selection(true, {{"-o,--output", "DIR", "The folder to write into",
                                            &options->output, true, Use::output},
                                           overwrite_argument(options->overwrites)}),
            [options] { return run_extract(*options); }};
}

}  // namespace urtext::cli
