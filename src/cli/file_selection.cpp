#include "cli/file_selection.hpp"

#include <map>

#include <fmt/core.h>

#include "cli/level_files.hpp"

namespace urtext::cli {

std::vector<Argument> FileSelection::with_selection(bool needs_pattern, std::vector<Argument> own) {
    own.insert(own.begin(), {"GLOB", "", "A folder, or a pattern with *, ? and [a-z]; * also matches slashes",
                             &pattern, needs_pattern, Use::other});
    own.push_back({"--level", "NAME", "Only the files that this level needs", &level});
    return with(std::move(own));
}

FileSelection::Chosen FileSelection::select(const Game& game) const {
    const std::vector<Dependency> needs = level.empty() ? std::vector<Dependency>() : needs_of(game, level);
    const auto place_of = [](const FoundFile& file) {
        return std::filesystem::path(location(file)).lexically_normal();
    };
    std::map<std::string, const Dependency*> by_place;
    for (const Dependency& need : needs) {
        if (need.file) by_place.emplace(place_of(*need.file), &need);
    }
    Chosen chosen{.status = report_gaps(needs)};
    for (const FoundFile& file : game.files().list(pattern)) {
        if (level.empty()) {
            chosen.files.push_back({.file = file, .loose_name = file.name});
        } else if (const auto needed = by_place.find(place_of(file)); needed != by_place.end()) {
            chosen.files.push_back(*needed->second);
        }
    }
    return chosen;
}

Status FileSelection::report_no_match() const {
    print_message(fmt::format("no file in the game matches \"{}\"", pattern));
    return Status::problems;
}

Record file_record(const FoundFile& file) {
    return {{"name", file.name}, {"size", file.size}, {"source", file.source->name()}};
}

}  // namespace urtext::cli
