#pragma once

#include "urtext/files/search_path.hpp"

namespace urtext {

/// Something that a level needs.
struct Dependency {
    std::string kind;  ///< Such as "model" or "image".
    std::string name;  ///< As it was asked for.
    std::string needed_by;
    std::optional<FoundFile> file =
        {};  ///< Empty if the game lacks it, or the engine loads no such kind of file for that purpose.
    /// How a loose copy must be spelled for the level to find it where case counts. Empty if only an archive
    /// will do: the level spells it in several ways, or its place in the order of search matters.
    std::string loose_name = {};
    /// False if it may need more files, which are not known: it is broken, or of a format that is not read.
    bool is_followed = true;
};

}  // namespace urtext
