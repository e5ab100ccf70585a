// What a brush or a material's surfaces are made of, as bits.
#pragma once

#include <cstdint>

namespace urtext::idtech4::contents {

constexpr std::uint32_t solid = 1U << 0;
constexpr std::uint32_t opaque = 1U << 1;
constexpr std::uint32_t water = 1U << 2;
constexpr std::uint32_t player_clip = 1U << 3;
constexpr std::uint32_t monster_clip = 1U << 4;
constexpr std::uint32_t moveable_clip = 1U << 5;
constexpr std::uint32_t ik_clip = 1U << 6;
constexpr std::uint32_t blood = 1U << 7;
constexpr std::uint32_t body = 1U << 8;
constexpr std::uint32_t projectile = 1U << 9;
constexpr std::uint32_t corpse = 1U << 10;
constexpr std::uint32_t trigger = 1U << 12;
constexpr std::uint32_t aas_solid = 1U << 13;
constexpr std::uint32_t aas_obstacle = 1U << 14;
constexpr std::uint32_t flashlight_trigger = 1U << 15;
constexpr std::uint32_t area_portal = 1U << 20;
constexpr std::uint32_t no_csg = 1U << 21;

constexpr std::uint32_t mask_player = solid | player_clip | body;  ///< What stops a player in Doom 3.

// Quake 4 only.
constexpr std::uint32_t sight_clip = 1U << 16;
constexpr std::uint32_t large_shot_clip = 1U << 17;
constexpr std::uint32_t no_tactical_features = 1U << 18;
constexpr std::uint32_t vehicle_clip = 1U << 19;
constexpr std::uint32_t fly_clip = 1U << 22;
constexpr std::uint32_t item_clip = 1U << 23;
constexpr std::uint32_t projectile_clip = 1U << 24;

}  // namespace urtext::idtech4::contents
