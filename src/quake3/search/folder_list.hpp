#pragma once

#include <string_view>

#include "urtext/files/search_path.hpp"

namespace urtext::quake3 {

/// Every copy of the files in `folder` whose names end in `extension`, in the order in which the engine lists
/// them. As in the engine, a pk3 also gives what lies one folder deeper.
Listing copies_in_folder(const SearchPath& files, std::string_view folder, std::string_view extension);

/// The engine's listing: the first copy of each name, 4095 at most.
Listing list_folder(const SearchPath& files, std::string_view folder, std::string_view extension);

}  // namespace urtext::quake3
