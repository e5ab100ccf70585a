// Writes the map exchange string for a player's choices.
#include <algorithm>

#include "core/failure.hpp"
#include "urtext/factorio/choices.hpp"

namespace urtext::factorio {
namespace {

// The game's figures, from the prototype map-settings of the version whose definitions are built in.
constexpr std::string_view default_exchange = R"({"version": [2, 1, 12, 0],
"map_gen_settings": {"seed": 0, "cliff_settings": {"name": "cliff"}}, "map_settings":
{"pollution": {"enabled": true, "diffusion_ratio": 0.02, "min_to_diffuse": 15, "ageing": 1,
"expected_max_per_chunk": 150, "min_to_show_per_chunk": 50, "min_pollution_to_damage_trees": 60,
"pollution_with_max_forest_damage": 150, "pollution_per_tree_damage": 50,
"pollution_restored_per_tree_damage": 10, "max_pollution_to_restore_trees": 20,
"enemy_attack_pollution_consumption_modifier": 1}, "enemy_evolution": {"enabled": true, "time_factor": 4e-06,
"destroy_factor": 0.002, "pollution_factor": 9e-07}, "enemy_expansion": {"enabled": true,
"max_expansion_distance": 5, "min_expansion_distance": 3, "friendly_base_influence_radius": 6,
"enemy_building_influence_radius": 3, "building_coefficient": 0.5, "other_base_coefficient": 3,
"neighbouring_chunk_coefficient": 0.5, "neighbouring_base_chunk_coefficient": 0.5,
"max_colliding_tiles_coefficient": 0.8, "settler_group_min_size": 5, "settler_group_max_size": 20,
"evolution_group_size_factor": 4, "min_expansion_cooldown": 36000, "max_expansion_cooldown": 216000},
"unit_group": {"min_group_gathering_time": 3600, "max_group_gathering_time": 36000,
"max_wait_time_for_late_members": 7200, "max_group_radius": 30, "min_group_radius": 5,
"max_member_speedup_when_behind": 1.4, "max_member_slowdown_when_ahead": 0.6,
"max_group_slowdown_factor": 0.3, "max_group_member_fallback_factor": 3, "member_disown_distance": 10,
"tick_tolerance_when_member_arrives": 60, "max_gathering_unit_groups": 30, "max_unit_group_size": 200},
"path_finder": {"fwd2bwd_ratio": 5, "goal_pressure_ratio": 2, "use_path_cache": true,
"max_steps_worked_per_tick": 1000, "max_work_done_per_tick": 8000, "short_cache_size": 5,
"long_cache_size": 25, "short_cache_min_cacheable_distance": 10, "short_cache_min_algo_steps_to_cache": 50,
"long_cache_min_cacheable_distance": 30, "cache_max_connect_to_cache_steps_multiplier": 100,
"cache_accept_path_start_distance_ratio": 0.2, "cache_accept_path_end_distance_ratio": 0.15,
"negative_cache_accept_path_start_distance_ratio": 0.3, "negative_cache_accept_path_end_distance_ratio": 0.3,
"cache_path_start_distance_rating_multiplier": 10, "cache_path_end_distance_rating_multiplier": 20,
"stale_enemy_with_same_destination_collision_penalty": 30, "ignore_moving_enemy_collision_distance": 5,
"enemy_with_different_destination_collision_penalty": 30, "general_entity_collision_penalty": 10,
"general_entity_subsequent_collision_penalty": 3, "extended_collision_penalty": 3,
"max_clients_to_accept_any_new_request": 10, "max_clients_to_accept_short_new_request": 100,
"direct_distance_to_consider_short_request": 100, "short_request_max_steps": 1000, "short_request_ratio": 0.5,
"min_steps_to_check_path_find_termination": 2000,
"start_to_goal_cost_multiplier_to_terminate_path_find": 2000, "overload_levels": [0, 100, 500],
"overload_multipliers": [2, 3, 4], "negative_path_cache_delay_interval": 20}, "max_failed_behavior_count": 3,
"difficulty_settings": {"technology_price_multiplier": 1, "spoil_time_modifier": 1},
"asteroids": {"spawning_rate": 1, "max_ray_portals_expanded_per_tick": 100}}})";

Value& member_of(Record& record, const std::string& name) {
    const auto found = std::ranges::find(record, name, &Field::name);
    return found != record.end() ? found->value : record.emplace_back(name).value;
}

bool are_alike(const Value& first, const Value& second) {
    return to_json(first, StrayBytes::latin1) == to_json(second, StrayBytes::latin1);
}

/// `kept` with what differs between the other two. So all stays that Urtext does not model, or would spell
/// otherwise.
Value with_changes(const Value& kept, const Value& before, const Value& after) {
    if (are_alike(before, after)) return kept;
    const auto is_record = [](const Value& value) { return std::holds_alternative<Record>(value.variant()); };
    if (!is_record(kept) || !is_record(before) || !is_record(after)) return after;
    Record changed = std::get<Record>(kept.variant());
    Record old = std::get<Record>(before.variant());
    for (const auto& [name, value] : std::get<Record>(after.variant())) {
        if (are_alike(member_of(old, name), value)) continue;
        Value& own = member_of(changed, name);
        own = with_changes(own, member_of(old, name), value);
    }
    return changed;
}

}  // namespace

Result<std::string> exchange_for(const Definitions& definitions, const Choices& choices) {
    return guarded({}, [&] {
        const bool is_from_string =
            choices.exchange && std::ranges::count(choices.exchange->fields, "version", &Field::name) > 0;
        if (!choices.preset.empty())
            fail(ErrorCode::unsupported, {},
                 "a preset's pollution and evolution are not known; start from the game's own string for it");
        const Choices start{
            .exchange = is_from_string
                            ? *choices.exchange
                            : unwrap(decode_exchange(unwrap(encode_exchange(default_exchange)).text))};
        Record fields = start.exchange->fields;
        if (!is_from_string || choices.map_seed || !choices.changes.empty()) {
            Choices seeded = choices;
            if (!seeded.has_seed()) seeded.map_seed = 0;
            const Record after = unwrap(map_gen_settings_for(definitions, seeded));
            const auto& version = start.exchange->version;
            if (unwrap(settings_for(definitions, seeded)).version != std::array{version[0], version[1]})
                fail(ErrorCode::unsupported, {},
                     "for a string of another version, start from one of that version");
            // Without a string or a file, the choices are changes to the defaults.
            const Choices unchanged = is_from_string ? start : Choices{.map_seed = 0};
            Value& terrain = member_of(fields, "map_gen_settings");
            terrain = with_changes(terrain, unwrap(map_gen_settings_for(definitions, unchanged)), after);
        }
        return unwrap(encode_exchange(to_json(fields))).text;
    });
}

}  // namespace urtext::factorio
