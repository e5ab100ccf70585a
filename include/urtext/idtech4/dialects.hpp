// What differs between the engines of the id Tech 4 family. These are plain values.
#pragma once

#include <cstddef>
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

    bool guides = false;               ///< Templates for declarations.
    bool nested_declarations = false;  ///< Declarations are also read from folders within their folder.
    bool bare_samples = false;         ///< A sound shader may name a sample without its extension.
    bool extended_materials = false;   ///< A material is read on past a word that the engine refuses.

    /// The defaults of image_downSizeLimit and image_downSizeBumpLimit.
    std::int32_t image_limit = 256, bump_limit = 128;
    /// openQ4's rules for shrinking: a limit of 0 is none, `nopicmip` and the interface's images are exempt
    /// from all limits, cubes shrink too, and sizes need not be powers of two.
    bool shrinks_any_size = false;
    std::string_view never_precompressed = {};  ///< A folder, with its slash.
    bool voices_beside = false;  ///< "/vo_LANGUAGE/" before "/vo/LANGUAGE/", for any sample and language.

    /// More that tells of this dialect: endings of files under "maps/", and starts of quoted names.
    std::string_view telling_maps = {}, telling_names = {};
    /// The base game's script, and the one that every script includes first.
    std::string_view main_script = "script/doom_main.script", script_definitions = "script/doom_defs.script";
    bool wildcard_includes = false;  ///< And an include is looked for beside its script last, not first.
    std::string_view navigation_version = "1.07";  ///< Of .aas files.
    bool overlays = false;    ///< NAME_extra_ents.map changes the entities of the level NAME.
    bool valve_maps = false;  ///< Valve's brushes in place of Quake 3's, and meshes.
    bool gltf_models = false;
    std::string_view other_folders = {};  ///< Those that an ASE's bitmap may lie in, besides the base's.
    bool relative_bitmaps = false;        ///< Such a path may also start inside the game.

    /// Tried in turn for an image that is named as a .tga or, with the flag, with any extension.
    std::string_view image_extensions = ".tga .jpg";
    bool tries_all_image_extensions = false;
    bool pbr_twins = false;  ///< NAME_rmao.png is preferred to the specular map NAME_s.
    /// How many slashes of an image's name stay in that of its copy under "dds/". With 0 there are no copies.
    std::size_t precompressed_depth = 4;
    /// It holds what the engine has made of other files, and those may be absent.
    std::string_view derived_folder = {};
    bool loose_image_arguments = false;    ///< heightmap and addnormals take any number of them.
    std::uint32_t program_parameters = 4;  ///< The slots of vertexParm and fragmentParm.
    std::string_view program_parts = {};   ///< The extensions of the files of one GLSL program.
    bool built_in_programs = false;        ///< A material's programs are no files under "glprogs".
    bool spawner_keys = false;             ///< "spawn_KEY" loads what KEY would.
    bool material_lists = false;           ///< An entity's key may name several materials, between commas.
    std::int32_t sound_classes = 4;
    bool plain_skin_names = false;  ///< A name in a skin may hold hyphens.
    bool frame_lists = false;       ///< An animation's command may name several frames.
    /// The keys that give an actor a head, and name the joint that it sits on.
    std::string_view head_key = "def_head", head_joint_key = "head_joint";
    std::size_t most_entities = 4094;

    /// Building collision finds a near vertex in a neighbouring cell of the engine's grid too.
    bool welds_across_cells = false;
    std::int32_t cm_version = 1;            ///< Of the .cm that it builds. Version 3 numbers the primitives.
    bool builds_only_with_world = false;    ///< A level's collision cannot be built without its .proc.
    bool merges_across_surfaces = true;     ///< The polygons of a model's collision.
    bool guards_parallel_edges = true;      ///< Where two edges meet is not divided by less than 2^-23.
    std::int32_t first_polygon_number = 0;  ///< In a hit.
    bool material_types = false;            ///< A hit tells what its surface is made of.
    bool heads_take_joints_axes = false;    ///< Otherwise a head starts with those of its body.
};

/// In the order of Dialect.
std::span<const DialectRules> all_dialects();
const DialectRules& rules_of(Dialect dialect);

}  // namespace urtext::idtech4
