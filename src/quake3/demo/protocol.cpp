#include "quake3/demo/protocol.hpp"

#include <cstddef>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "urtext/quake3/demo.hpp"

namespace urtext::quake3 {
namespace demo {
namespace {

constexpr std::array protocol_numbers{3, 48, 66, 67, 68, 69, 70, 71, 73, 90, 91};

struct NamedMember {
    std::string_view name;
    std::size_t offset;
};

struct SentField {
    std::string_view name;
    int bits = 0;  ///< 0 for a float, and negative if it is signed.
    std::int32_t first_protocol = 0, last_protocol = protocol_numbers.back();
};

// clang-format off
constexpr auto entity_members = std::to_array<NamedMember>({
    {"eType", offsetof(EntityState, type)}, {"eFlags", offsetof(EntityState, flags)},
    {"pos.trType", offsetof(EntityState, position.type)},
    {"pos.trTime", offsetof(EntityState, position.time)},
    {"pos.trDuration", offsetof(EntityState, position.duration)},
    {"pos.trBase", offsetof(EntityState, position.base)},
    {"pos.trDelta", offsetof(EntityState, position.delta)},
    {"apos.trType", offsetof(EntityState, rotation.type)},
    {"apos.trTime", offsetof(EntityState, rotation.time)},
    {"apos.trDuration", offsetof(EntityState, rotation.duration)},
    {"apos.trBase", offsetof(EntityState, rotation.base)},
    {"apos.trDelta", offsetof(EntityState, rotation.delta)}, {"time", offsetof(EntityState, time)},
    {"time2", offsetof(EntityState, time2)}, {"origin", offsetof(EntityState, origin)},
    {"origin2", offsetof(EntityState, origin2)}, {"angles", offsetof(EntityState, angles)},
    {"angles2", offsetof(EntityState, angles2)}, {"otherEntityNum", offsetof(EntityState, other_entity)},
    {"otherEntityNum2", offsetof(EntityState, other_entity2)},
    {"groundEntityNum", offsetof(EntityState, ground_entity)},
    {"loopSound", offsetof(EntityState, loop_sound)},
    {"constantLight", offsetof(EntityState, constant_light)}, {"modelindex", offsetof(EntityState, model)},
    {"modelindex2", offsetof(EntityState, model2)}, {"frame", offsetof(EntityState, frame)},
    {"clientNum", offsetof(EntityState, client)}, {"solid", offsetof(EntityState, solid)},
    {"event", offsetof(EntityState, event)}, {"eventParm", offsetof(EntityState, event_parameter)},
    {"powerups", offsetof(EntityState, powerups)}, {"weapon", offsetof(EntityState, weapon)},
    {"legsAnim", offsetof(EntityState, legs_animation)},
    {"torsoAnim", offsetof(EntityState, torso_animation)}, {"generic1", offsetof(EntityState, generic1)},
    {"pos.gravity", offsetof(EntityState, position_gravity)},
    {"apos.gravity", offsetof(EntityState, rotation_gravity)}, {"jumpTime", offsetof(EntityState, jump_time)},
    {"doubleJumped", offsetof(EntityState, double_jumped)}, {"health", offsetof(EntityState, health)},
    {"armor", offsetof(EntityState, armor)}, {"location", offsetof(EntityState, location)}});

constexpr auto player_members = std::to_array<NamedMember>({
    {"commandTime", offsetof(PlayerState, command_time)}, {"pm_type", offsetof(PlayerState, move_type)},
    {"bobCycle", offsetof(PlayerState, bob_cycle)}, {"pm_flags", offsetof(PlayerState, move_flags)},
    {"pm_time", offsetof(PlayerState, move_time)}, {"origin", offsetof(PlayerState, origin)},
    {"velocity", offsetof(PlayerState, velocity)}, {"weaponTime", offsetof(PlayerState, weapon_time)},
    {"gravity", offsetof(PlayerState, gravity)}, {"speed", offsetof(PlayerState, speed)},
    {"delta_angles", offsetof(PlayerState, delta_angles)},
    {"groundEntityNum", offsetof(PlayerState, ground_entity)},
    {"legsTimer", offsetof(PlayerState, legs_timer)}, {"torsoTimer", offsetof(PlayerState, torso_timer)},
    {"legsAnim", offsetof(PlayerState, legs_animation)},
    {"torsoAnim", offsetof(PlayerState, torso_animation)},
    {"movementDir", offsetof(PlayerState, movement_direction)}, {"eFlags", offsetof(PlayerState, flags)},
    {"eventSequence", offsetof(PlayerState, event_sequence)}, {"events", offsetof(PlayerState, events)},
    {"eventParms", offsetof(PlayerState, event_parameters)},
    {"externalEvent", offsetof(PlayerState, external_event)},
    {"externalEventParm", offsetof(PlayerState, external_event_parameter)},
    {"clientNum", offsetof(PlayerState, client)}, {"weapon", offsetof(PlayerState, weapon)},
    {"weaponstate", offsetof(PlayerState, weapon_state)}, {"viewangles", offsetof(PlayerState, view_angles)},
    {"viewheight", offsetof(PlayerState, view_height)}, {"damageEvent", offsetof(PlayerState, damage_event)},
    {"damageYaw", offsetof(PlayerState, damage_yaw)}, {"damagePitch", offsetof(PlayerState, damage_pitch)},
    {"damageCount", offsetof(PlayerState, damage_count)},
    {"grapplePoint", offsetof(PlayerState, grapple_point)}, {"jumppad_ent", offsetof(PlayerState, jump_pad)},
    {"loopSound", offsetof(PlayerState, loop_sound)}, {"generic1", offsetof(PlayerState, generic1)},
    {"weaponPrimary", offsetof(PlayerState, primary_weapon)}, {"jumpTime", offsetof(PlayerState, jump_time)},
    {"doubleJumped", offsetof(PlayerState, double_jumped)},
    {"crouchTime", offsetof(PlayerState, crouch_time)},
    {"crouchSlideTime", offsetof(PlayerState, crouch_slide_time)},
    {"location", offsetof(PlayerState, location)}, {"fov", offsetof(PlayerState, field_of_view)},
    {"forwardmove", offsetof(PlayerState, forward_move)}, {"rightmove", offsetof(PlayerState, right_move)},
    {"upmove", offsetof(PlayerState, up_move)}});

constexpr auto early_entity_fields = std::to_array<SentField>({
    {"eType", 8}, {"eFlags", 16, 0, 3}, {"eFlags", 19, 48}, {"pos.trType", 8}, {"pos.trTime", 32},
    {"pos.trDuration", 32}, {"pos.trBase[0]"}, {"pos.trBase[1]"}, {"pos.trBase[2]"}, {"pos.trDelta[0]"},
    {"pos.trDelta[1]"}, {"pos.trDelta[2]"}, {"apos.trType", 8}, {"apos.trTime", 32}, {"apos.trDuration", 32},
    {"apos.trBase[0]"}, {"apos.trBase[1]"}, {"apos.trBase[2]"}, {"apos.trDelta[0]"}, {"apos.trDelta[1]"},
    {"apos.trDelta[2]"}, {"time", 32}, {"time2", 32}, {"origin[0]"}, {"origin[1]"}, {"origin[2]"},
    {"origin2[0]"}, {"origin2[1]"}, {"origin2[2]"}, {"angles[0]"}, {"angles[1]"}, {"angles[2]"},
    {"angles2[0]"}, {"angles2[1]"}, {"angles2[2]"}, {"otherEntityNum", 10}, {"otherEntityNum2", 10},
    {"groundEntityNum", 10}, {"loopSound", 8}, {"constantLight", 32}, {"modelindex", 8}, {"modelindex2", 8},
    {"frame", 16}, {"clientNum", 8}, {"solid", 24}, {"event", 10}, {"eventParm", 8}, {"powerups", 16},
    {"weapon", 8}, {"legsAnim", 8}, {"torsoAnim", 8}, {"generic1", 8, 48}});

constexpr auto early_player_fields = std::to_array<SentField>({
    {"commandTime", 32}, {"pm_type", 8}, {"bobCycle", 8}, {"pm_flags", 16}, {"pm_time", 16, 0, 3},
    {"pm_time", -16, 48}, {"origin[0]"}, {"origin[1]"}, {"origin[2]"}, {"velocity[0]"}, {"velocity[1]"},
    {"velocity[2]"}, {"weaponTime", 16, 0, 3}, {"weaponTime", -16, 48}, {"gravity", 16}, {"speed", 16},
    {"delta_angles[0]", 16}, {"delta_angles[1]", 16}, {"delta_angles[2]", 16}, {"groundEntityNum", 10},
    {"legsTimer", 8}, {"torsoTimer", 12}, {"legsAnim", 8}, {"torsoAnim", 8}, {"movementDir", 4},
    {"eFlags", 16}, {"eventSequence", 16}, {"events[0]", 8}, {"events[1]", 8}, {"eventParms[0]", 8},
    {"eventParms[1]", 8}, {"externalEvent", 8, 0, 3}, {"externalEvent", 10, 48}, {"externalEventParm", 8},
    {"clientNum", 8}, {"weapon", 5}, {"weaponstate", 4}, {"viewangles[0]"}, {"viewangles[1]"},
    {"viewangles[2]"}, {"viewheight", 8, 0, 3}, {"viewheight", -8, 48}, {"damageEvent", 8}, {"damageYaw", 8},
    {"damagePitch", 8}, {"damageCount", 8}, {"grapplePoint[0]"}, {"grapplePoint[1]"}, {"grapplePoint[2]"},
    {"jumppad_ent", 10, 48}, {"loopSound", 16, 48}, {"generic1", 8, 48}});

constexpr auto entity_fields = std::to_array<SentField>({
    {"pos.trTime", 32}, {"pos.trBase[0]"}, {"pos.trBase[1]"}, {"pos.trDelta[0]"}, {"pos.trDelta[1]"},
    {"pos.trBase[2]"}, {"apos.trBase[1]"}, {"pos.trDelta[2]"}, {"apos.trBase[0]"}, {"pos.gravity", 32, 73},
    {"event", 10}, {"angles2[1]"}, {"eType", 8}, {"torsoAnim", 8}, {"eventParm", 8}, {"legsAnim", 8},
    {"groundEntityNum", 10}, {"pos.trType", 8}, {"eFlags", 19}, {"otherEntityNum", 10}, {"weapon", 8},
    {"clientNum", 8}, {"angles[1]"}, {"pos.trDuration", 32}, {"apos.trType", 8}, {"origin[0]"}, {"origin[1]"},
    {"origin[2]"}, {"solid", 24}, {"powerups", 16}, {"modelindex", 8}, {"otherEntityNum2", 10},
    {"loopSound", 8}, {"generic1", 8}, {"origin2[2]"}, {"origin2[0]"}, {"origin2[1]"}, {"modelindex2", 8},
    {"angles[0]"}, {"time", 32}, {"apos.trTime", 32}, {"apos.trDuration", 32}, {"apos.trBase[2]"},
    {"apos.trDelta[0]"}, {"apos.trDelta[1]"}, {"apos.trDelta[2]"}, {"apos.gravity", 32, 73}, {"time2", 32},
    {"angles[2]"}, {"angles2[0]"}, {"angles2[2]"}, {"constantLight", 32}, {"frame", 16}, {"jumpTime", 32, 90},
    {"doubleJumped", 1, 90}, {"health", 16, 91}, {"armor", 16, 91}, {"location", 8, 91}});

constexpr auto player_fields = std::to_array<SentField>({
    {"commandTime", 32}, {"origin[0]"}, {"origin[1]"}, {"bobCycle", 8}, {"velocity[0]"}, {"velocity[1]"},
    {"viewangles[1]"}, {"viewangles[0]"}, {"weaponTime", -16}, {"origin[2]"}, {"velocity[2]"},
    {"legsTimer", 8}, {"pm_time", -16}, {"eventSequence", 16}, {"torsoAnim", 8}, {"movementDir", 4},
    {"events[0]", 8}, {"legsAnim", 8}, {"events[1]", 8}, {"pm_flags", 16, 0, 73}, {"pm_flags", 24, 90},
    {"groundEntityNum", 10}, {"weaponstate", 4}, {"eFlags", 16}, {"externalEvent", 10}, {"gravity", 16},
    {"speed", 16}, {"delta_angles[1]", 16}, {"externalEventParm", 8}, {"viewheight", -8}, {"damageEvent", 8},
    {"damageYaw", 8}, {"damagePitch", 8}, {"damageCount", 8}, {"generic1", 8}, {"pm_type", 8},
    {"delta_angles[0]", 16}, {"delta_angles[2]", 16}, {"torsoTimer", 12}, {"eventParms[0]", 8},
    {"eventParms[1]", 8}, {"clientNum", 8}, {"weapon", 5}, {"weaponPrimary", 8, 91}, {"viewangles[2]"},
    {"grapplePoint[0]"}, {"grapplePoint[1]"}, {"grapplePoint[2]"}, {"jumppad_ent", 10}, {"loopSound", 16},
    {"jumpTime", 32, 90}, {"doubleJumped", 1, 90}, {"crouchTime", 32, 91}, {"crouchSlideTime", 32, 91},
    {"location", 8, 91}, {"fov", 8, 91}, {"forwardmove", 8, 91}, {"rightmove", 8, 91}, {"upmove", 8, 91}});
// clang-format on

FieldTable table_of(std::span<const SentField> rows, std::span<const NamedMember> members,
                    std::int32_t protocol) {
    FieldTable table;
    for (const SentField& row : rows) {
        if (protocol < row.first_protocol || protocol > row.last_protocol) continue;
        const std::string_view name = row.name.substr(0, row.name.find('['));
        const std::size_t index = name == row.name ? 0 : row.name[name.size() + 1] - '0';
        const std::size_t offset = std::ranges::find(members, name, &NamedMember::name)->offset + 4 * index;
        table.fields.push_back({static_cast<std::uint16_t>(offset),
                                static_cast<std::uint8_t>(std::abs(row.bits)), row.bits < 0});
        table.names.push_back(row.name);
    }
    return table;
}

Protocol make_protocol(std::int32_t number) {
    using Rows = std::span<const SentField>;
    Protocol made{number, {}, {}};
    const bool is_early = !made.has_huffman_code();
    made.entity = table_of(is_early ? Rows(early_entity_fields) : entity_fields, entity_members, number);
    made.player = table_of(is_early ? Rows(early_player_fields) : player_fields, player_members, number);
    return made;
}

}  // namespace

const Protocol& protocol_numbered(std::int32_t number) {
    static const std::vector<Protocol> all = [] {
        std::vector<Protocol> made;
        std::ranges::transform(protocol_numbers, std::back_inserter(made), make_protocol);
        return made;
    }();
    const auto found = std::ranges::find(all, number, &Protocol::number);
    if (found == all.end())
        fail(ErrorCode::invalid_argument, {}, "protocol: found {}, expected one of: {}", number,
             fmt::join(protocol_numbers, ", "));
    return *found;
}

std::span<const std::uint64_t> common_masks() {
    static constexpr std::array<std::uint64_t, spelled_out_mask> masks{
        0x8060,         0x60,           0xc060,
        0x2000000000e1, 0x100000008060, 0x80e0,
        0xc0e0,         0x100000000000, 0x8040,
        0x8020,         0x100008060,    0x8000000007ed,
        0xe0,           0x3000000007ed, 0x80,
        0x40,           0x10000000c0e0, 0x100000000060,
        0x20,           0x2004000000e1, 0x202001c000e1,
        0x10000c0e0,    0x4060,         0xc040,
        0x10000c060,    0x10000000c060, 0x1000100008060,
        0x300000008060, 0x1000000080e0, 0xc020,
        0x2000000008060};
    return masks;
}

}  // namespace demo

std::optional<std::int32_t> demo_protocol_of(std::string_view name) {
    for (const std::int32_t number : demo::protocol_numbers) {
        if (ends_without_case(name, number == 3 ? ".dm3" : fmt::format(".dm_{}", number))) return number;
    }
    return std::nullopt;
}

Snapshot copy_of(const SnapshotView& view) {
    Snapshot copy{view.server_time, view.flags, view.area_mask, view.player};
    copy.entities.reserve(view.entities.size());
    for (const EntityState* entity : view.entities) copy.entities.push_back(*entity);
    return copy;
}

}  // namespace urtext::quake3
