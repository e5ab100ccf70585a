#include "cli/level_files.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

namespace urtext::cli {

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
            gaps.push_back(
                {Place{need.name}, fmt::format("not found; {} needs this {}", need.needed_by, need.kind)});
        } else if (!need.is_followed) {
            gaps.push_back(
                {Place{location(*need.file)},
                 fmt::format("it is not known what this {} needs, so files may be missing", need.kind)});
        }
    }
    print_warnings(gaps);
    return gaps.empty() ? Status::success : Status::problems;
}

void drop_what_base_has(std::vector<Dependency>& needs, const Game& base) {
    std::erase_if(needs, [&](const Dependency& need) {
        const std::optional<FoundFile> other =
            need.file ? base.files().find_if_any(need.file->name) : std::nullopt;
        if (!other || other->size != need.file->size) return false;
        return location(*other) == location(*need.file) ||
               require(read_file(*other)).text() == require(read_file(*need.file)).text();
    });
}

Result<Blob> archive_of(const Game& game, const std::vector<Dependency>& needs) {
    std::map<std::string, FoundFile> by_place;
    for (const Dependency& need : needs) {
        if (need.file) by_place.emplace(location(*need.file), *need.file);
    }
    std::vector<FoundFile> files;
    for (const FoundFile& copy : game.files().list_copies()) {
        if (const auto needed = by_place.extract(location(copy))) files.push_back(needed.mapped());
    }
    // A request such as "textures//wall.tga" finds a loose file under a name that no listing has.
    for (const auto& [place, file] : by_place) files.push_back(file);
    return pack_files(files);
}

}  // namespace urtext::cli
