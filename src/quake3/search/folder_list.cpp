#include "quake3/search/folder_list.hpp"

#include <algorithm>
#include <unordered_set>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "files/names.hpp"
#include "files/nested_sources.hpp"

namespace urtext::quake3 {
namespace {

constexpr std::string_view separators = R"(/\)";

bool is_separator(char c) {
    return separators.find(c) != std::string_view::npos;
}

std::vector<std::string> names_in_pk3(const Archive& pk3, std::string_view folder,
                                      std::string_view extension) {
    const auto deepest = std::ranges::count_if(folder, is_separator) + 2;
    if (!folder.empty() && is_separator(folder.back())) folder.remove_suffix(1);
    const std::size_t skipped = folder.empty() ? 0 : folder.size() + 1;
    std::vector<std::string> names;
    for (const Archive::Member& member : pk3.members()) {
        const std::string_view name = member.name;
        if (starts_without_case(name, folder) && ends_without_case(name, extension) &&
            (folder.empty() || name.find_first_of(separators, folder.size()) != std::string_view::npos) &&
            std::ranges::count_if(name, is_separator) <= deepest)
            names.push_back(lower_case(name.substr(skipped)));
    }
    return names;
}

/// Sorted, where the engine takes the order of the file system.
std::vector<std::string> names_on_disk(const Source& source, std::string folder, std::string_view extension) {
    std::ranges::replace(folder, '\\', '/');
    folder.erase(folder.find_last_not_of('/') + 1).erase(0, folder.find_first_not_of('/'));
    const auto is = [&](const std::string& name, Entry::Kind kind) {
        const std::optional<Entry> entry = unwrap(source.stat(name));
        return entry && entry->kind == kind;
    };
    if (!is_safe_name(folder) || !is(folder, Entry::Kind::folder)) return {};
    const std::string prefix = folder.empty() ? "" : folder + '/';
    const bool of_folders = extension == "/";
    std::vector<std::string> names = unwrap(source.list(folder));
    std::erase_if(names, [&](const std::string& name) {
        return of_folders ? !is(prefix + name, Entry::Kind::folder)
                          : !ends_without_case(name, extension) || !is(prefix + name, Entry::Kind::file);
    });
    if (of_folders) names.insert(names.end(), {".", ".."});
    std::ranges::sort(names);
    return names;
}

bool holds_a_pk3(const Source& source) {
    return source.archive() == nullptr &&
           std::ranges::any_of(unwrap(source.list("")), [](const std::string& name) {
               return has_extension_among(name, ".pk3 .pk3dir");
           });
}

}  // namespace

Listing copies_in_folder(const SearchPath& files, std::string_view folder, std::string_view extension) {
    std::string prefix = fold_name(folder);
    if (!prefix.empty() && !prefix.ends_with('/')) prefix += '/';
    Listing copies = files.list_copies(prefix);
    std::erase_if(copies, [&](const FoundFile& file) {
        const std::string name = fold_name(file.name);
        return !name.starts_with(prefix) || !ends_without_case(name, extension) ||
               std::ranges::count(std::string_view(name).substr(prefix.size()), '/') > (file.member ? 1 : 0);
    });
    return copies;
}

Listing list_folder(const SearchPath& files, std::string_view folder, std::string_view extension) {
    Listing copies = copies_in_folder(files, folder, extension);
    Listing listed{{}, std::move(copies.warnings)};
    std::unordered_set<std::string> seen;
    for (FoundFile& file : copies) {
        if (listed.size() < most_listed_files && seen.insert(fold_name(file.name)).second)
            listed.push_back(std::move(file));
    }
    return listed;
}

std::vector<std::string> listed_names(const SearchPath& files, std::string_view folder,
                                      std::string_view extension) {
    std::vector<std::string> listed;
    std::unordered_set<std::string> seen;
    for (const Mount& mount : files.mounts()) {
        const Archive* pk3 = mount.source->archive();
        for (std::string& name : pk3 ? names_in_pk3(*pk3, folder, extension)
                                     : names_on_disk(*mount.source, std::string(folder), extension)) {
            if (listed.size() < most_listed_files && seen.insert(lower_case(name)).second)
                listed.push_back(std::move(name));
        }
    }
    return listed;
}

std::string base_game_of(const SearchPath& files) {
    const Array<Mount> mounts = files.mounts();
    // A pk3dir is searched after the folder that holds it.
    for (std::size_t i = mounts.size(); i-- > 0;) {
        std::string name = game_folder_of(*mounts[i].source);
        if (!ends_without_case(name, ".pk3dir")) return name;
    }
    return "";
}

std::string mod_of(const SearchPath& files) {
    const std::string base_game = base_game_of(files);
    for (const Mount& mount : files.mounts()) {
        if (mount.source->archive()) continue;
        std::string name = game_folder_of(*mount.source);
        if (name != base_game && !ends_without_case(name, ".pk3dir")) return name;
    }
    return "";
}

std::vector<std::string> listed_mods(const SearchPath& files) {
    std::vector<std::string> mods;
    std::unordered_set<std::string> seen{lower_case(base_game_of(files))};
    for (const Mount& mount : files.mounts()) {
        const Source& source = *mount.source;
        const std::string name = game_folder_of(source);
        if (name.starts_with('.') || !holds_a_pk3(source) || !seen.insert(lower_case(name)).second) continue;
        const std::optional<Entry> entry = unwrap(source.stat("description.txt"));
        const bool described = entry && entry->kind == Entry::Kind::file && entry->size > 0;
        const Blob file = described ? unwrap(source.read("description.txt")) : Blob();
        const std::string_view description = described ? file.text() : name;
        mods.push_back(fmt::format("{}{}{}", name, '\0', description.substr(0, description.find('\0'))));
    }
    return mods;
}

}  // namespace urtext::quake3
