// What Urtext refuses to attempt. Each lies well above real files; docs/limits.md lists them for users.
#pragma once

#include <cstdint>

namespace urtext::limits {

/// Bytes in one inflated archive member, or in one input that cannot be mapped.
constexpr std::uint64_t buffered_bytes = std::uint64_t{1} << 31;
/// Paths by which links lead to one folder of a game. Without it a few links could ask for an exponential
/// walk.
constexpr std::uint64_t paths_to_folder = 64;
/// Bytes in one line of typed text.
constexpr std::uint64_t line_bytes = std::uint64_t{1} << 16;
/// Levels of a BSP tree. Walks recurse, so this bounds their use of the stack.
constexpr std::uint64_t tree_depth = 2048;
/// Nodes, brush sides, leaf entries or patch points of a map, a shared one counted each time it is referred
/// to. Without it a small file could ask for quadratic memory or an exponential walk.
constexpr std::uint64_t map_references = std::uint64_t{1} << 22;
/// Cells in all the collision grids of a map.
constexpr std::uint64_t patch_cells = std::uint64_t{1} << 19;
/// Sum of the squared cell counts of a map's patches: finding one patch's planes takes quadratic time.
constexpr std::uint64_t patch_work = std::uint64_t{1} << 28;
/// Areas of a map. The engine itself shows no more than 256.
constexpr std::uint64_t map_areas = std::uint64_t{1} << 15;

/// Players, lines of chat, and kills, that the summary of a demo lists of each.
constexpr std::uint64_t demo_events = std::uint64_t{1} << 16;
/// Players and other models that are shown of one demo.
constexpr std::uint64_t demo_models = 1024;
/// Commands that wait for their turn in a demo that is being recorded.
constexpr std::uint64_t waiting_demo_commands = std::uint64_t{1} << 14;
/// Tokens that the script reader holds at once, in one script's macros or waiting to be read.
constexpr std::uint64_t script_tokens = std::uint64_t{1} << 16;
/// Tokens that it may handle, and files that it may include, on the way to one token. A macro may expand for
/// ever.
constexpr std::uint64_t script_steps = std::uint64_t{1} << 20;
constexpr std::uint64_t script_includes = 1024;
/// Levels of its files that include one another, of its conditions, and of an expression.
constexpr std::uint64_t script_depth = 256;
/// Items in a game module's list. A demo can name only 255.
constexpr std::uint64_t module_items = 4096;

/// Steps, for each byte of an id Tech 4 file, that sharing may cost: nodes visited by the polygons of a
/// collision model, weights and indices used more than once, polygons that meet in a point, text that guides
/// expand to.
constexpr std::uint64_t shared_work_per_byte = 8;
/// Such steps that a file of any size is allowed.
constexpr std::uint64_t shared_work = std::uint64_t{1} << 24;
/// Steps that building a .cm may take: comparisons count 1, and what stays in memory more.
constexpr std::uint64_t building_steps = std::uint64_t{1} << 26;
/// More such steps for each side of a brush, point of a patch, or triangle.
constexpr std::uint64_t building_steps_per_item = std::uint64_t{1} << 14;
/// Shapes that a session of id Tech 4's queries may define, and contacts that one of its lines may ask for.
constexpr std::int64_t named_shapes = 4096;
constexpr std::int64_t contacts = 1024;
/// Levels of an image program, of an expression, or of declarations that inherit from one another.
constexpr std::uint64_t declaration_depth = 256;

/// Sides of a brush whose faces are made, for drawing or export. That takes cubic time.
constexpr std::uint64_t solid_sides = 256;
/// Vertices in what is made for drawing or export, a shared one counted each time.
constexpr std::uint64_t shown_vertices = std::uint64_t{1} << 24;

/// Packs that the level cache keeps. A load that misses a record looks into each.
constexpr std::uint64_t cache_packs = 1024;

/// Pixels in an image, or in one level of a texture with all its faces or slices.
constexpr std::uint64_t image_pixels = std::uint64_t{1} << 28;
/// Pixels of the images that are computed to draw or export one target: by programs, by tinting, and for
/// skies.
constexpr std::uint64_t computed_pixels = std::uint64_t{1} << 30;
/// Levels of an XNB's objects, type names or references, and of an effect's structures.
constexpr std::uint64_t object_depth = 128;
/// Files that one XNB is unpacked to.
constexpr std::uint64_t unpacked_files = std::uint64_t{1} << 16;
/// Bytes in the name of one of an XNA game's types, with its arguments.
constexpr std::uint64_t type_name_bytes = 4096;
/// Members of the types in one schema or one XNB, an inherited one counted each time.
constexpr std::uint64_t type_members = std::uint64_t{1} << 22;

/// Bytes in a map exchange string, and in what it inflates to.
constexpr std::uint64_t exchange_bytes = std::uint64_t{1} << 22;
/// The JSON of such a string, or a map-gen-settings.json.
constexpr std::uint64_t settings_bytes = std::uint64_t{16} << 20;
/// Levels of a noise expression's brackets, of definitions that use one another, and of a dump's tables.
constexpr std::uint64_t expression_depth = 256;
/// Terms that a noise expression's functions expand to.
constexpr std::uint64_t expression_steps = std::uint64_t{1} << 22;
/// Distinct operations in it.
constexpr std::uint64_t expression_operations = std::uint64_t{1} << 18;
/// Levels of multisample and spot_noise within one another.
constexpr std::uint64_t nested_batches = 4;
constexpr std::uint64_t noise_octaves = 64;
/// Candidate points in one region of spot noise: spacing them takes quadratic time.
constexpr std::uint64_t spot_candidates = 4096;
/// Regions that a spot's basement may reach across.
constexpr std::uint64_t spot_reach = 16;
/// The jitter of Voronoi noise, which is meant to lie between 0 and 1. Below this, distances stay finite.
constexpr std::uint64_t voronoi_jitter = 1024;
/// Steps that one position of a noise program may take, with all the regions and samples that it leads to.
constexpr std::uint64_t position_steps = std::uint64_t{1} << 30;
/// Values in all the registers of a noise program at once.
constexpr std::uint64_t batch_values = std::uint64_t{1} << 28;
constexpr std::uint64_t grid_side = std::uint64_t{1} << 14;
/// Tiles from the middle of a Factorio surface. Its positions, in 1/256 of a tile, must add up in 32 bits.
constexpr std::uint64_t farthest_tile = std::uint64_t{1} << 20;
/// Chunks under one preview, whatever its scale.
constexpr std::uint64_t preview_chunks = std::uint64_t{1} << 22;
constexpr std::uint64_t surface_tiles = 2048;
constexpr std::uint64_t surface_entities = 4096;
constexpr std::uint64_t collision_layers = 256;
constexpr std::uint64_t placement_density = 64;
constexpr std::uint64_t search_radius = std::uint64_t{1} << 16;
/// The same for a condition on entities, which lists the circle's chunks.
constexpr std::uint64_t entity_search_radius = std::uint64_t{1} << 12;

/// Bytes in one file of a Factorio mod, in one chunk that it loads, and in mod-settings.dat.
constexpr std::uint64_t mod_file_bytes = std::uint64_t{1} << 26;
/// Bytes in one string or table of a mod, or in one compiled chunk.
constexpr std::uint64_t mod_block_bytes = std::uint64_t{1} << 28;
/// Values that are taken from a stage, a shared one counted each time, and the bytes of their text.
constexpr std::uint64_t stage_values = std::uint64_t{1} << 21;
constexpr std::uint64_t stage_text_bytes = std::uint64_t{1} << 27;
/// Levels of their tables, and of a Lua pattern's choices.
constexpr std::uint64_t stage_depth = 200;

/// Passes of an effect that is drawn alone. Each may need a picture of its own.
constexpr std::uint64_t effect_passes = 64;

/// Bytes in a game module's memory.
constexpr std::uint64_t module_memory = std::uint64_t{1} << 30;
/// Instructions in a game module.
constexpr std::uint64_t module_instructions = std::uint64_t{1} << 23;
/// Steps that a module's translation may have beyond four for each instruction.
constexpr std::uint64_t module_spare_steps = std::uint64_t{1} << 16;
/// Bytes of a module's stack.
constexpr std::uint64_t module_stack = std::uint64_t{1} << 20;
/// Bytes in a string that a module passes to a system call.
constexpr std::uint64_t module_string = std::uint64_t{1} << 16;
/// Bytes in one buffer, or one run of memory, that a procedure is given as text.
constexpr std::uint64_t given_bytes = std::uint64_t{1} << 20;
/// System calls of one procedure that are recorded, and bytes of their text. The second also bounds all that
/// it writes to files.
constexpr std::uint64_t recorded_calls = 100'000;
constexpr std::uint64_t recorded_bytes = std::uint64_t{1} << 28;
/// Console commands run in one frame, by which a script that runs itself is caught.
constexpr std::uint64_t console_commands = 20'000;
/// Calls into a module that are under way at once.
constexpr std::uint64_t module_entries = 64;

}  // namespace urtext::limits
