#pragma once

#include <string_view>

#include "urtext/files/search_path.hpp"

namespace urtext::quake3 {

constexpr std::size_t most_listed_files = 4095;

/// Every copy of the files in `folder` whose names end in `extension`, in the order in which the engine lists
/// them. As in the engine, a pk3 also gives what lies one folder deeper.
Listing copies_in_folder(const SearchPath& files, std::string_view folder, std::string_view extension);

/// The engine's listing: the first copy of each name, 4095 at most.
Listing list_folder(const SearchPath& files, std::string_view folder, std::string_view extension);

/// What the engine tells a module or the console of `folder`, with all its quirks. A pk3 gives its names in
/// lower case, and also those of a folder whose name only starts with `folder`. The extension "/" gives
/// folders: of a pk3 those that have an entry, and on disk also "." and "..". Throws a Failure.
std::vector<std::string> listed_names(const SearchPath& files, std::string_view folder,
                                      std::string_view extension);

/// The name of the folder that is searched last, such as "baseq3".
std::string base_game_of(const SearchPath& files);

/// The name of the other folder that is searched first. Empty if there is none.
std::string mod_of(const SearchPath& files);

/// For each other mounted folder that has a pk3: its name, a NUL, and its description. Throws a Failure.
std::vector<std::string> listed_mods(const SearchPath& files);

}  // namespace urtext::quake3
