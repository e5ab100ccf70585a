#include "cli/file_selection.hpp"

#include <map>

#include <fmt/core.h>

namespace urtext::cli {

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

std::vector<Dependency> needs_of(const Game& game, const std::string& level) {
    Warnings warnings;
    std::vector<Dependency> needs = require(game.dependencies(level, warnings));
    print_warnings(warnings);
    return needs;
}

Status report_gaps(const std::vector<Dependency>& needs) {
    Warnings gaps;
    for (const Dependency& need : needs) {
        if (!need.file) {
            gaps.push_back({Place{need.name},
                            fmt::format("not found; {} needs this {}", need.needed_by, need.kind),
                            Code::missing_dependency, need.name});
        } else if (!need.is_followed) {
            gaps.push_back(
                {Place{location(*need.file)},
                 fmt::format("it is not known what this {} needs, so files may be missing", need.kind),
                 Code::unknown_dependencies, need.name});
        }
    }
    print_warnings(gaps);
    return gaps.empty() ? Status::success : Status::problems;
}

Record file_record(const FoundFile& file) {
    return {{"name", file.name}, {"size", file.size}, {"source", file.source->name()}};
}

}  // namespace urtext::cli
