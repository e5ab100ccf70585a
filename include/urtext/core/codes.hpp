// The table of all that a warning or a finding can be about. A code and its name never change, and later
// releases add rows at the end. docs/check.md explains each.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

// Code, kind, severity, and what to do.
// clang-format off
#define URTEXT_CODES(ROW) \
    ROW(none, broken, warning, "") \
    ROW(out_of_memory, broken, error, "give the process more memory") \
    ROW(unreadable, broken, error, "make it readable") \
    ROW(not_a_file, broken, error, "remove it, or put a file in its place") \
    ROW(broken_file, broken, error, "fix it, or replace it with a good copy") \
    ROW(other_version, broken, error, "save it in the version that the engine reads") \
    ROW(unsupported_file, unread, note, "Urtext cannot judge this file; try it in the game") \
    ROW(flawed_file, broken, warning, "fix it, or save it again from the tool that made it") \
    ROW(broken_definition, broken, warning, "fix it in the file that defines it") \
    ROW(upside_down_image, broken, note, "if that is not meant, save it with its origin at the bottom left") \
    ROW(nothing_checked, unread, warning, "name the game's own folder, or its engine with --engine") \
    ROW(other_engine, unread, warning, "move those files away, or check them with --engine") \
    ROW(addon_not_searched, unread, note, "to check it, give --addons all") \
    ROW(missing_archive, missing, warning, "add the archive that has this checksum") \
    ROW(missing_dependency, missing, warning, "add it, or mount the game or archive that has it with --game") \
    ROW(missing_sky_box, missing, note, "add its images, unless the clouds cover it") \
    ROW(not_compiled, missing, warning, "compile the level with dmap") \
    ROW(unknown_dependencies, unread, warning, "add the files that it needs yourself") \
    ROW(no_match, missing, warning, "correct the pattern") \
    ROW(hidden_file, hidden, note, "if that is not meant, remove or rename the other copy") \
    ROW(hidden_material, hidden, note, "the script that is listed last wins: to override a material, give its script the other's name") \
    ROW(hidden_declaration, hidden, note, "the first definition wins, by file name: to override one, replace its file or sort before it") \
    ROW(withheld_file, hidden, note, "unpack it with a zip tool if you trust it") \
    ROW(wrong_case, letter_case, warning, "spell the file as it is asked for, or put it in an archive, where case does not count") \
    ROW(same_but_for_case, letter_case, warning, "keep one of them") \
    ROW(capital_folder, letter_case, warning, "rename the folder in lower case") \
    ROW(stale_collision, stale, warning, "compile the level again with dmap") \
    ROW(map_too_large, limit, error, "make that part of the map smaller, and compile it again") \
    ROW(patch_too_large, limit, error, "split the patch, or give it fewer control points") \
    ROW(surface_too_large, limit, error, "compile the map without raising q3map2's -mv and -mi") \
    ROW(too_many_keys, limit, error, "remove some of its keys") \
    ROW(pure_list_too_long, pure_list, error, "a pure server needs fewer archives: merge them, or move those of unplayed levels away") \
    ROW(refused_position, position, warning, "`urtext urt position` can write it anew") \
    ROW(approximated, unread, note, "see it in the game itself") \
    ROW(unmatched_option, unread, note, "correct the option") \
    ROW(not_cached, broken, note, "make the cache's folder writable") \
    ROW(write_refused, broken, warning, "have the module write under another name") \
    ROW(failed_expectation, broken, error, "fix the module or the scenario") \
    ROW(not_portable, broken, note, "to judge the game for one of those programs, give --dialect") \
    ROW(foreign_file, broken, error, "replace it with the file that was meant") \
    ROW(refused_image, broken, error, "save it again in a form that the engine reads, such as a TGA of 24 or 32 bits") \
    ROW(ignored_image, broken, warning, "save it again in a form that the engine reads, such as a TGA of 24 or 32 bits") \
    ROW(refused_definition, broken, error, "fix it in the file that defines it") \
    ROW(flawed_definition, broken, warning, "fix it in the file that defines it") \
    ROW(refused_entity, broken, error, "fix the entity, and compile the map again") \
    ROW(flawed_entity, broken, warning, "fix the entity, and compile the map again") \
    ROW(no_spawn_point, missing, error, "add a start for the players, and compile the map again") \
    ROW(too_many_entities, limit, error, "remove some of them, and compile the map again") \
    ROW(face_too_large, limit, warning, "split the face, and compile the map again") \
    ROW(image_too_large, limit, error, "make the image smaller") \
    ROW(name_too_long, limit, warning, "give it a shorter name") \
    ROW(refused_name, broken, error, "rename it, or remove it") \
    ROW(refused_archive, broken, error, "zip it again, with deflate and without zip64") \
    ROW(misplaced_files, unread, error, "zip the folder's content, and not the folder itself") \
    ROW(nested_archive, unread, error, "unpack it, and install the archive inside") \
    ROW(unreachable_file, unread, warning, "move or rename it") \
    ROW(litter, unread, note, "remove these files") \
    ROW(external_lightmaps, unread, note, "compile the map with its lightmaps inside, or with the script that q3map2 writes for them") \
    ROW(base_game_missing, missing, warning, "mount the base game first with --game") \
    ROW(mismatched_animation, broken, error, "export the mesh and its animations from one skeleton") \
    ROW(missing_joint, broken, error, "name a joint that the mesh has") \
    ROW(broken_script, broken, error, "fix the script, or add the file that it includes") \
    ROW(stale_navigation, stale, warning, "compile the level again with dmap or runAAS") \
    ROW(no_collision, missing, warning, "mend the map, or compile the level with dmap") \
    ROW(refused_demo, broken, error, "`urtext demo cut` saves what can be read as a demo that plays") \
    ROW(cut_demo, broken, note, "it plays up to there; replace it with a whole copy if you have one") \
    ROW(not_a_number, broken, warning, "look at what the player touched last, such as a jump pad, with `urtext check`") \
    ROW(refused_model, limit, warning, "split the surface, and export the model again") \
    ROW(no_item_list, missing, note, "name the game's module with --module")
// clang-format on

namespace urtext {

namespace check {

/// Later releases may add kinds.
enum class Kind { broken, unread, missing, hidden, letter_case, stale, limit, pure_list, position };

enum class Severity {
    note,     ///< It may well be meant.
    warning,  ///< The game runs, but not as it should.
    error,    ///< An engine refuses it.
};

/// As the command prints them: "letter-case".
std::string_view name_of(Kind kind);
std::string_view name_of(Severity severity);

}  // namespace check

#define URTEXT_ENUMERATOR(code, ...) code,
enum class Code : std::uint16_t { URTEXT_CODES(URTEXT_ENUMERATOR) };
#undef URTEXT_ENUMERATOR

struct CodeInfo {
    std::string_view id;  ///< The enumerator's name, such as "stale_collision".
    check::Kind kind;
    check::Severity severity;
    std::string_view advice;
};

std::span<const CodeInfo> all_codes();
const CodeInfo& info_of(Code code);

}  // namespace urtext
