// What a level needs, for many levels of one game. Each throws a Failure.
#pragma once

#include "urtext/formats/game.hpp"
#include "urtext/idtech4/declarations.hpp"
#include "urtext/quake3/bsp.hpp"
#include "urtext/quake3/material_index.hpp"

namespace urtext::formats {

/// Adds to `warnings` the materials that the engine refuses. `asked` is the map's name as it was spelled, if
/// not as it is stored.
std::vector<Dependency> quake3_needs(const SearchPath& files, const quake3::MaterialIndex& materials,
                                     const FoundFile& map, const quake3::Bsp& bsp, Warnings& warnings,
                                     std::string_view asked = {});

std::vector<Dependency> idtech4_needs(const idtech4::Declarations& declarations, std::string_view level,
                                      const std::string& entity_filter, Warnings& warnings);

}  // namespace urtext::formats
