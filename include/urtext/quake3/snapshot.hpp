// What a Quake 3 server tells one client in each frame. These are plain values. Lengths are in game units
// with z up, angles in degrees, and times in milliseconds. What a number such as `type` means is up to the
// mod.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "urtext/core/geometry.hpp"

namespace urtext::quake3 {

struct Trajectory {
    std::int32_t type = 0, time = 0, duration = 0;
    Vec3 base{}, delta{};
};

/// Up to `generic1` it is laid out as the engine's entityState.
struct EntityState {
    std::int32_t number = 0, type = 0, flags = 0;
    Trajectory position = {}, rotation = {};
    std::int32_t time = 0, time2 = 0;
    Vec3 origin{}, origin2{}, angles{}, angles2{};
    std::int32_t other_entity = 0, other_entity2 = 0, ground_entity = 0;
    std::int32_t constant_light = 0, loop_sound = 0, model = 0, model2 = 0, client = 0, frame = 0, solid = 0;
    std::int32_t event = 0, event_parameter = 0, powerups = 0, weapon = 0;
    std::int32_t legs_animation = 0, torso_animation = 0, generic1 = 0;

    // Quake Live's.
    std::int32_t position_gravity = 0, rotation_gravity = 0, jump_time = 0, double_jumped = 0;
    std::int32_t health = 0, armor = 0, location = 0;
};

/// Up to `entity_event_sequence` it is laid out as the engine's playerState.
struct PlayerState {
    using Counts = std::array<std::int32_t, 16>;

    std::int32_t command_time = 0, move_type = 0, bob_cycle = 0, move_flags = 0, move_time = 0;
    Vec3 origin{}, velocity{};
    std::int32_t weapon_time = 0, gravity = 0, speed = 0;
    std::array<std::int32_t, 3> delta_angles{};
    std::int32_t ground_entity = 0, legs_timer = 0, legs_animation = 0, torso_timer = 0, torso_animation = 0;
    std::int32_t movement_direction = 0;
    Vec3 grapple_point{};
    std::int32_t flags = 0, event_sequence = 0;
    std::array<std::int32_t, 2> events{}, event_parameters{};
    std::int32_t external_event = 0, external_event_parameter = 0;
    std::int32_t external_event_time = 0;  ///< Never sent.
    std::int32_t client = 0, weapon = 0, weapon_state = 0;
    Vec3 view_angles{};
    std::int32_t view_height = 0, damage_event = 0, damage_yaw = 0, damage_pitch = 0, damage_count = 0;
    Counts stats{}, persistent{}, powerups{}, ammo{};
    std::int32_t generic1 = 0, loop_sound = 0, jump_pad = 0;
    std::int32_t ping = 0, move_frame = 0, jump_pad_frame = 0, entity_event_sequence = 0;  ///< Never sent.

    // Quake Live's.
    std::int32_t jump_time = 0, double_jumped = 0, primary_weapon = 0, crouch_time = 0, crouch_slide_time = 0;
    std::int32_t location = 0, field_of_view = 0, forward_move = 0, right_move = 0, up_move = 0;
};

namespace snapshot_flags {
constexpr std::uint8_t delayed = 1;     ///< By the client's rate.
constexpr std::uint8_t not_active = 2;  ///< The client is not in the game yet.
constexpr std::uint8_t restarted = 4;   ///< Each restart and each new map flips it.
}  // namespace snapshot_flags

template <class Entity>
struct BasicSnapshot {
    std::int32_t server_time = 0;
    std::uint8_t flags = 0;
    std::vector<std::uint8_t> area_mask = {};  ///< At most 32 bytes. A bit is set for an area out of sight.
    PlayerState player = {};
    std::vector<Entity> entities = {};  ///< By rising number, below 1023.
};

using Snapshot = BasicSnapshot<EntityState>;
/// Its entities belong to the reader that gave it, which shares those that have not changed.
using SnapshotView = BasicSnapshot<const EntityState*>;

Snapshot copy_of(const SnapshotView& view);

}  // namespace urtext::quake3
