#pragma once

#include "quake3/dialects.hpp"
#include "urtext/files/dependency.hpp"
#include "urtext/quake3/bsp.hpp"
#include "urtext/quake3/material_index.hpp"

namespace urtext::quake3 {

struct MapNeeds {
    std::vector<Dependency> files;  ///< The map, and those that it names itself or through its materials.
    /// The materials that the program reads, unless it gives up on one for a missing image.
    std::vector<const MaterialDefinition*> materials;
    /// The first of the lightmaps beside it, if it has none inside and no material names them.
    std::string unnamed_lightmap;
};

/// `asked` is the map's name as it was spelled. `materials` must be those that the program of `rules` reads.
/// Throws a Failure.
MapNeeds map_needs(const SearchPath& files, const MaterialIndex& materials, const DialectRules& rules,
                   const FoundFile& map, std::string_view asked, const Bsp& bsp);

}  // namespace urtext::quake3
