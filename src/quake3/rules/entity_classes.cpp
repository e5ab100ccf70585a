#include "quake3/rules/entity_classes.hpp"

#include <array>
#include <map>

#include "urtext/core/text.hpp"

namespace urtext::quake3 {
namespace {

using enum EntityClass::Role;
using Aim = EntityClass::Aim;

constexpr std::array entity_classes{
    EntityClass{"info_player_start info_player_deathmatch info_notnull info_camp func_timer trigger_always "
                "target_give target_remove_powerups target_delay target_speaker target_print target_score "
                "target_relay target_kill target_position target_location path_corner misc_teleporter_dest "
                "misc_portal_camera team_CTF_redplayer "
                "team_CTF_blueplayer team_CTF_redspawn team_CTF_bluespawn item_botroam"},
    EntityClass{"info_player_intermission target_laser target_teleporter misc_portal_surface shooter_rocket "
                "shooter_grenade shooter_plasma",
                point, Aim::optional},
    EntityClass{"target_push", point, Aim::optional, "windfly"},
    EntityClass{"info_null func_group light misc_model", removed},
    EntityClass{
        "item_armor_shard item_armor_combat item_armor_body item_health_small item_health "
        "item_health_large item_health_mega weapon_gauntlet weapon_shotgun weapon_machinegun "
        "weapon_grenadelauncher weapon_rocketlauncher weapon_lightning weapon_railgun weapon_plasmagun "
        "weapon_bfg weapon_grapplinghook ammo_shells ammo_bullets ammo_grenades ammo_cells "
        "ammo_lightning ammo_rockets ammo_slugs ammo_bfg holdable_teleporter holdable_medkit "
        "team_CTF_redflag team_CTF_blueflag",
        item},
    EntityClass{"item_quad item_enviro item_haste item_invis item_regen item_flight", item, Aim::none,
                "poweruprespawn"},
    EntityClass{"trigger_multiple", trigger},
    EntityClass{"trigger_push trigger_teleport", trigger, Aim::required, "jumppad"},
    EntityClass{"trigger_hurt", trigger, Aim::none, "electro"},
    EntityClass{"func_static func_rotating func_bobbing func_pendulum", mover},
    EntityClass{"func_train", mover, Aim::required},
    EntityClass{"func_door", mover, Aim::none, "dr1_strt dr1_end"},
    EntityClass{"func_plat", mover, Aim::none, "pt1_strt pt1_end"},
    EntityClass{"func_button", mover, Aim::none, "butn2"},
    // Team Arena
    EntityClass{"holdable_kamikaze holdable_portal holdable_invulnerability ammo_nails ammo_mines ammo_belt "
                "item_scout item_guard item_doubler item_ammoregen item_redcube item_bluecube weapon_nailgun "
                "weapon_prox_launcher weapon_chaingun team_CTF_neutralflag team_redobelisk team_blueobelisk "
                "team_neutralobelisk",
                of_mod},
    // OpenArena, CPMA, Quake Live and DeFRaG
    EntityClass{"domination_point info_player_dd info_player_dd_red info_player_dd_blue item_armor_jacket "
                "item_armor_green advertisement race_point team_dom_point weapon_hmg ammo_hmg ammo_pack "
                "item_key_gold item_key_silver item_key_master target_startTimer target_stopTimer "
                "target_checkpoint target_init target_speed "
                "target_smallprint target_fragsFilter target_multimanager trigger_push_velocity",
                of_mod},
    // The compiler's
    EntityClass{"_decal _skybox lightJunior", of_mod},
};

}  // namespace

const EntityClass* entity_class_named(std::string_view name) {
    static const auto by_name = [] {
        std::map<std::string_view, const EntityClass*> all;
        for (const EntityClass& row : entity_classes) {
            for (const std::string_view one : split_words(row.names)) all[one] = &row;
        }
        return all;
    }();
    const auto found = by_name.find(name);
    return found == by_name.end() ? nullptr : found->second;
}

bool is_urban_terrors(std::string_view name) {
    return name.starts_with("ut_") || name.starts_with("ut4") || name.find("_ut_") != std::string_view::npos;
}

}  // namespace urtext::quake3
