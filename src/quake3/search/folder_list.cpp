#include "quake3/search/folder_list.hpp"

#include <algorithm>
#include <unordered_set>

#include "core/ascii.hpp"
#include "files/names.hpp"

namespace urtext::quake3 {

constexpr std::size_t most_listed_files = 4095;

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

}  // namespace urtext::quake3
