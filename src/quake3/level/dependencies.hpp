#pragma once

#include "quake3/dialects.hpp"
#include "urtext/files/dependency.hpp"
#include "urtext/quake3/bsp.hpp"
#include "urtext/quake3/material_index.hpp"

namespace urtext::quake3 {

struct Needs {
    std::vector<Dependency> files;  ///< The file itself, and all that it leads to.
    /// The materials that the program reads, unless it gives up on one for a missing image.
    std::vector<const MaterialDefinition*> materials;
    /// The first of the lightmaps beside a map, if it has none inside and no material names them.
    std::string unnamed_lightmap = {};
};

/// `asked` is the map's name as it was spelled. `materials` must be those that the program of `rules` reads.
/// Throws a Failure.
Needs map_needs(const SearchPath& files, const MaterialIndex& materials, const DialectRules& rules,
                const FoundFile& map, std::string_view asked, const Bsp& bsp);

/// The same for an MD3, in its default skin if it has one.
Needs model_needs(const SearchPath& files, const MaterialIndex& materials, const DialectRules& rules,
                  const std::string& model);
/// The same for a skin. That of a player's legs stands for the whole player, with its icon and its sounds.
Needs skin_needs(const SearchPath& files, const MaterialIndex& materials, const DialectRules& rules,
                 const std::string& skin);

}  // namespace urtext::quake3
