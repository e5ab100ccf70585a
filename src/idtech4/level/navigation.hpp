// A level's .aas files, by which monsters find their way. Only their headers are read.
#pragma once

#include "urtext/idtech4/level.hpp"

namespace urtext::idtech4 {

/// Those of the level, such as "maps/one", that the game has.
std::vector<FoundFile> navigation_files(const Declarations& declarations, const std::string& level);

/// Why the engine does not use the file, if it does not.
std::optional<Warning> fault_of_navigation(const FoundFile& file, std::uint32_t map_crc, Dialect dialect);

}  // namespace urtext::idtech4
