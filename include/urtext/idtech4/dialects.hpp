// What differs between the engines of the id Tech 4 family. These are plain values.
#pragma once

#include <cstdint>
#include <span>

#include "urtext/idtech4/text.hpp"

namespace urtext::idtech4 {

struct DialectRules {
    Dialect dialect;
    std::string_view name;
    /// A game is of this dialect if a folder has this name, or a file matches one of these patterns.
    std::string_view base_folder, telling_files = {};
    bool dds_beside =
        false;  ///< A .dds may lie beside its source, and stands in for it whatever the settings.
    float first_map_version = 0;
    std::size_t most_pure_paks = 127;
    bool pure_exempts_fonts = false;  ///< A pure client may replace fonts and some sounds.

    bool compiled_text = false;  ///< com_binaryRead: "NAMEc" before "NAME", however old it is.
    bool packed_worlds = false;  ///< Unless r_forceConvertMD5R: a level's .MD5RProc before its .proc.
    bool regions = true;         ///< A level's .reg before its .map.
    bool merges_groups = false;  ///< Each func_group becomes a part of the world, in its place.
    bool crc_counts_primitives = false;
    bool worlds_name_map_crc = false;

    bool guides = false;  ///< Templates for declarations, and the types from DeclarationType::effect on.
    bool nested_declarations = false;  ///< Declarations are also read from folders within their folder.
    bool bare_samples = false;         ///< A sound shader may name a sample without its extension.
    bool extended_materials = false;  ///< More keywords, terms and blend modes, and unknown ones are skipped.

    /// The defaults of image_downSizeLimit and image_downSizeBumpLimit.
    std::int32_t image_limit = 256, bump_limit = 128;
    /// openQ4's rules for shrinking: a limit of 0 is none, `nopicmip` and the interface's images are exempt
    /// from all limits, cubes shrink too, and sizes need not be powers of two.
    bool shrinks_any_size = false;
    std::string_view never_precompressed = {};  ///< A folder, with its slash.
    bool voices_beside = false;  ///< "/vo_LANGUAGE/" before "/vo/LANGUAGE/", for any sample and language.
};

/// In the order of Dialect.
std::span<const DialectRules> all_dialects();
const DialectRules& rules_of(Dialect dialect);

}  // namespace urtext::idtech4
