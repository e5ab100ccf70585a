#include "urtext/idtech4/dialects.hpp"

#include <array>
#include <vector>

#include <fmt/format.h>

#include "core/refusal.hpp"
#include "idtech4/dialect_set.hpp"

namespace urtext::idtech4 {
namespace {

constexpr DialectRules doom3_row{.dialect = Dialect::doom3,
                                 .name = "doom3",
                                 .base_folder = "base",
                                 .pure_exempts_fonts = true,
                                 .never_precompressed = "lights/"};

constexpr DialectRules quake4_row{
    .dialect = Dialect::quake4,
    .name = "quake4",
    .base_folder = "q4base",
    .telling_files = "guides/*.guide materials/types/*.mtt effects/*.fx lipsync/*.lipsync progimg/*.dds",
    .dds_beside = true,
    .first_map_version = 3,
    .compiled_text = true,
    .packed_worlds = true,
    .merges_groups = true,
    .crc_counts_primitives = true,
    .worlds_name_map_crc = true,
    .guides = true,
    .nested_declarations = true,
    .bare_samples = true,
    .extended_materials = true,
    .image_limit = 0,
    .bump_limit = 256,
    .shrinks_any_size = true,
    .voices_beside = true,
    .telling_maps = ".mapc .procc .cmc .md5rproc .md5rprocc",
    .telling_names = "rvMonster rvWeapon rvAI rvVehicle",
    .main_script = "scripts/main.script",
    .script_definitions = "scripts/defs.script",
    .navigation_version = "1.08",
    .derived_folder = "progimg",
    .program_parameters = 8,
    .program_parts = ".glslvp .glslfp .vs .fs",
    .spawner_keys = true,
    .frame_lists = true,
    .head_joint_key = "joint_head",
    .cm_version = 3,
    .builds_only_with_world = true,
    .merges_across_surfaces = false,
    .guards_parallel_edges = false,
    .first_polygon_number = 1,
    .material_types = true,
    .heads_take_joints_axes = true};

constexpr DialectRules like_doom3(Dialect dialect, std::string_view name) {
    DialectRules rules = doom3_row;
    rules.dialect = dialect;
    rules.name = name;
    return rules;
}

constexpr DialectRules dhewm3_row() {
    DialectRules rules = like_doom3(Dialect::dhewm3, "dhewm3");
    rules.welds_across_cells = true;
    return rules;
}

constexpr DialectRules prey_row() {
    DialectRules rules = like_doom3(Dialect::prey, "prey");
    rules.telling_files = "script/prey_main.script beams/*.beam";
    rules.telling_names = "hhMonster hhWeapon hhProjectile hhItem hhPlayer";
    rules.main_script = "script/prey_main.script";
    rules.image_extensions = ".tga .jpg .pcx .bmp";
    rules.tries_all_image_extensions = true;
    rules.loose_image_arguments = true;
    rules.program_parameters = 8;
    rules.material_lists = true;
    rules.sound_classes = 5;
    rules.head_key = "model_head";
    rules.most_entities = 8190;
    return rules;
}

constexpr DialectRules rbdoom_row() {
    DialectRules rules = like_doom3(Dialect::rbdoom, "rbdoom");
    rules.telling_files = "_common.resources generated/images/*.bimage renderprogs2/*";
    rules.telling_maps = ".resources _extra_ents.map";
    rules.telling_names = "env_probe";
    rules.regions = false;
    rules.overlays = true;
    rules.valve_maps = true;
    rules.built_in_programs = true;
    rules.gltf_models = true;
    rules.other_folders = "d3xp d3le";
    rules.relative_bitmaps = true;
    rules.image_extensions = ".png .tga .jpg .exr .hdr";
    rules.tries_all_image_extensions = true;
    rules.pbr_twins = true;
    rules.precompressed_depth = 0;
    rules.derived_folder = "generated";
    return rules;
}

constexpr DialectRules darkmod_row() {
    DialectRules rules = like_doom3(Dialect::darkmod, "darkmod");
    rules.telling_files =
        "darkmod.txt startingmap.txt script/tdm_*.script xdata/*.xd def/tdm_*.def materials/tdm_*.mtr";
    rules.telling_names = "atdm: textures/darkmod/ models/darkmod/";
    rules.main_script = "script/tdm_main.script";
    rules.script_definitions = "script/tdm_defs.script";
    rules.wildcard_includes = true;
    rules.other_folders = "darkmod";
    rules.image_extensions = ".tga .jpg .png .bmp";
    rules.tries_all_image_extensions = true;
    rules.precompressed_depth = SIZE_MAX;
    rules.program_parts = ".vs .fs .vert.glsl .frag.glsl";
    rules.plain_skin_names = true;
    rules.most_entities = 65534;
    return rules;
}

}  // namespace

std::span<const DialectRules> all_dialects() {
    static constexpr std::array table{doom3_row,  quake4_row,   dhewm3_row(),
                                      prey_row(), rbdoom_row(), darkmod_row()};
    return table;
}

const DialectRules& rules_of(Dialect dialect) {
    return all_dialects()[static_cast<std::size_t>(dialect)];
}

std::string refusal_by_all_but(DialectSet takers) {
    std::vector<std::string_view> names;
    for (const DialectRules& rules : all_dialects()) {
        if (!takers.has(rules.dialect)) names.push_back(rules.name);
    }
    return names.size() == all_dialects().size() ? "" : refusal_by(names);
}

}  // namespace urtext::idtech4
