#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace urtext::quake3 {

// clang-format off
/// The system calls of a game module.
enum class Call : std::int32_t {
    print, error, milliseconds, cvar_register, cvar_update, cvar_set, cvar_integer, cvar_string, argc, argv,
    file_open, file_read, file_write, file_close, console_command, locate_game_data, drop_client, server_command,
    set_configstring, get_configstring, get_userinfo, set_userinfo, get_serverinfo, set_brush_model, trace,
    point_contents, in_pvs, in_pvs_ignore_portals, adjust_area_portal_state, areas_connected, link_entity,
    unlink_entity, entities_in_box, entity_contact, bot_allocate_client, bot_free_client, get_usercmd,
    get_entity_token, file_list, debug_polygon_create, debug_polygon_delete, real_time, snap_vector, trace_capsule,
    entity_contact_capsule, file_seek,
    memset = 100, memcpy, strncpy, sin, cos, atan2, sqrt, matrix_multiply, angle_vectors, perpendicular_vector,
    floor, ceil,
    bot_setup = 200,
    script_define = 204,
    bot_navigation_ready = 304,
    script_load = 578, script_free, script_token, script_place,
    urt_drop_client = 603,
};
// clang-format on

/// These need nothing but memory.
constexpr bool is_library_call(std::int32_t number) {
    return number >= static_cast<std::int32_t>(Call::memset) &&
           number <= static_cast<std::int32_t>(Call::ceil);
}

struct CallInfo {
    std::string_view name;
    /// A letter for each argument: i integer, f float, p pointer, s string, v vector, e entity, t trace,
    /// n pointer to an integer.
    std::string_view signature;
};

/// Empty for an unknown number.
CallInfo info_of_call(std::int32_t number);

/// Why a headless server does not carry the call out.
std::string why_refused(std::int32_t number);

}  // namespace urtext::quake3
