#pragma once

#include "urtext/files/dependency.hpp"
#include "urtext/quake3/bsp.hpp"
#include "urtext/quake3/material_index.hpp"

namespace urtext::quake3 {

/// The map, and the files that it names itself or through its materials. `asked` is its name as it was
/// spelled. Adds to `warnings` the materials that the engine refuses. Throws a Failure.
std::vector<Dependency> map_dependencies(const SearchPath& files, const MaterialIndex& materials,
                                         const FoundFile& map, std::string_view asked, const Bsp& bsp,
                                         Warnings& warnings);

}  // namespace urtext::quake3
