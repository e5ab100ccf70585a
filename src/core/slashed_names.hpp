// The parts of a name in a game, whose only separator is the slash. std::filesystem gives the same on Linux,
// but on Windows it would see drives in such a name, and write backslashes.
#pragma once

#include <string>
#include <string_view>

namespace urtext {

/// What follows the last slash.
std::string_view last_part_of(std::string_view name);

/// What comes before that, with the slash.
std::string_view folders_of(std::string_view name);

/// The last part without its extension.
std::string_view stem_of(std::string_view name);

/// Without doubled slashes, "." and each ".." that follows a folder.
std::string normal_name(std::string_view name);

}  // namespace urtext
