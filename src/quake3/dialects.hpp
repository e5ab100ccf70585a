// What differs between the programs of the Quake 3 family. Lists have spaces between their items.
#pragma once

#include "urtext/files/search_path.hpp"
#include "urtext/quake3/dialect.hpp"

namespace urtext::quake3 {

/// MAX_QPATH, less its NUL.
constexpr std::size_t longest_path = 63;

struct DialectRules {
    Dialect dialect;
    std::string_view name;
    /// The files that only its games have, and the extensions of those that lie only beside its maps.
    std::string_view telling_files = {}, telling_companions = {};
    /// One server has players of all that say so, so a map should work in each of them.
    bool shares_servers = true;
    bool is_open_source =
        true;  ///< Otherwise its rules are partly inferred, and no finding cites it unasked.

    /// In the order in which they are tried. A level can name any file, but only these kinds may be packed
    /// with it, and so never a configuration with its passwords.
    std::string_view image_extensions, sound_extensions = ".wav .ogg .opus",
                                       model_extensions = ".iqm .mdr .md3",
                                       video_extensions = ".roq .ogm .ogv";
    std::string_view image_companions = {};   ///< What is loaded with an image if it exists, as "wall_n".
    std::string_view map_companions = {};     ///< Likewise, by extension, for a map.
    std::string_view script_override = {};    ///< The extension of a file that is read in place of a .shader.
    std::string_view material_keywords = {};  ///< Beyond id's, and without arguments.
    bool has_lighting_stages = false;         ///< opengl2's keywords for normal and specular maps.
    bool has_first_person_environment = false;
    bool loads_external_lightmaps = false;

    /// It descends from id's source, and so has its loaders, its limits and its game. Otherwise what it does
    /// not know is passed over.
    bool is_ids = true;
    std::int32_t first_map_version = 46, last_map_version = 46;
    std::int32_t longest_drawn_patch_side = 129;
    std::uint64_t zone_megabytes = 0;  ///< The memory that an image is decoded in, if that cannot grow.

    bool takes_map_version(std::int32_t version) const {
        return version >= first_map_version && version <= last_map_version;
    }
};

/// In the order of Dialect.
std::span<const DialectRules> all_dialects();
const DialectRules& rules_of(Dialect dialect);

/// The dialect that the names of a game's files, or of those beside its `map`, tell of, if any.
std::optional<Dialect> dialect_by_names(const SearchPath& files, std::string_view map);
/// The first that takes maps of this version, if any.
std::optional<Dialect> dialect_by_map_version(std::int32_t version);
/// The one that the names or the versions tell for every map. One stray map does not decide for a game.
Dialect dialect_of(const SearchPath& files);

}  // namespace urtext::quake3
