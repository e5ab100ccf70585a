// The part of an exchange string that terrain does not depend on, read and written from one layout.
#include "factorio/data/exchange_writer.hpp"
#include "report/non_finite.hpp"
#include "urtext/core/text.hpp"

namespace urtext::factorio {
namespace {

Value read_setting(ExchangeReader& reader, char type, std::string_view name) {
    if (type == 'b') return reader.flag(name);
    if (type == 'i') return reader.read<std::int32_t>(name);
    if (type == 'u') return reader.read<std::uint32_t>(name);
    if (type == 'd') return reader.read<double>(name);
    List items;
    for (std::uint32_t left = reader.count(name); left > 0; --left)
        items.push_back(read_setting(reader, type == 'U' ? 'u' : 'd', name));
    return items;
}

// Each word of `layout` is a type (bool, int, unsigned, double, or in capitals a list), a colon and a name.
// Each value follows a byte that says whether it is there.
Record read_group(ExchangeReader& reader, std::string_view layout) {
    Record group;
    for (const std::string_view word : split_words(layout)) {
        const std::string_view name = word.substr(2);
        Value value = reader.flag(name) ? read_setting(reader, word[0], name) : Value();
        group.push_back({std::string(name), std::move(value)});
    }
    return group;
}

/// A number, or one that is not finite as to_json() spells it.
double decoded_number(const DumpValue& value, double absent = 0) {
    for (const double special : {HUGE_VAL, -HUGE_VAL, std::numeric_limits<double>::quiet_NaN()}) {
        if (value.is_text() && value.text() == non_finite_name(special)) return special;
    }
    return value.number(absent);
}

void write_setting(ExchangeWriter& writer, char type, const DumpValue& value) {
    if (type == 'b') return writer.write(value.flag());
    if (type == 'i') return writer.integer<std::int32_t>(value);
    if (type == 'u') return writer.integer<std::uint32_t>(value);
    if (type == 'd') return writer.write(decoded_number(value));
    const std::vector<DumpValue> items = value.items();
    writer.count(items.size());
    for (const DumpValue& item : items) write_setting(writer, type == 'U' ? 'u' : 'd', item);
}

void write_group(ExchangeWriter& writer, const DumpValue& group, std::string_view layout,
                 const std::set<std::string_view>& left_out = {}) {
    writer.table(group, [&](KnownKeys& keys) {
        for (const std::string_view word : split_words(layout)) {
            const DumpValue value = keys[word.substr(2)];
            const bool is_there = value && !left_out.contains(word.substr(2));
            writer.write(is_there);
            if (is_there) write_setting(writer, word[0], value);
        }
    });
}

std::string pollution_layout(const GameVersion& version) {
    return fmt::format(
        "b:enabled d:diffusion_ratio d:min_to_diffuse d:ageing d:expected_max_per_chunk "
        "d:min_to_show_per_chunk "
        "d:min_pollution_to_damage_trees d:pollution_with_max_forest_damage d:pollution_per_tree_damage "
        "d:pollution_restored_per_tree_damage {} d:enemy_attack_pollution_consumption_modifier",
        version < GameVersion{2, 1, 19} ? "d:max_pollution_to_restore_trees" : "");
}

constexpr std::string_view evolution_layout = "b:enabled d:time_factor d:destroy_factor d:pollution_factor";
constexpr std::string_view asteroid_layout = "d:spawning_rate u:max_ray_portals_expanded_per_tick";
constexpr std::array asteroid_defaults{1, 100};
constexpr std::array queue_settings{"always", "after-victory", "never"};
constexpr std::array steering_states{"default", "moving"};
constexpr std::string_view steering_layout =
    "d:radius d:separation_factor d:separation_force b:force_unit_fuzzy_goto_behavior";
constexpr std::string_view unit_group_layout =
    "u:min_group_gathering_time u:max_group_gathering_time u:max_wait_time_for_late_members "
    "d:max_group_radius "
    "d:min_group_radius d:max_member_speedup_when_behind d:max_member_slowdown_when_ahead "
    "d:max_group_slowdown_factor d:max_group_member_fallback_factor d:member_disown_distance "
    "u:tick_tolerance_when_member_arrives u:max_gathering_unit_groups u:max_unit_group_size";
constexpr std::string_view path_finder_layout =
    "i:fwd2bwd_ratio d:goal_pressure_ratio b:use_path_cache d:max_steps_worked_per_tick "
    "u:max_work_done_per_tick "
    "u:short_cache_size u:long_cache_size d:short_cache_min_cacheable_distance "
    "u:short_cache_min_algo_steps_to_cache d:long_cache_min_cacheable_distance "
    "u:cache_max_connect_to_cache_steps_multiplier d:cache_accept_path_start_distance_ratio "
    "d:cache_accept_path_end_distance_ratio d:negative_cache_accept_path_start_distance_ratio "
    "d:negative_cache_accept_path_end_distance_ratio d:cache_path_start_distance_rating_multiplier "
    "d:cache_path_end_distance_rating_multiplier d:stale_enemy_with_same_destination_collision_penalty "
    "d:ignore_moving_enemy_collision_distance d:enemy_with_different_destination_collision_penalty "
    "d:general_entity_collision_penalty d:general_entity_subsequent_collision_penalty "
    "d:extended_collision_penalty u:max_clients_to_accept_any_new_request "
    "u:max_clients_to_accept_short_new_request u:direct_distance_to_consider_short_request "
    "u:short_request_max_steps d:short_request_ratio u:min_steps_to_check_path_find_termination "
    "d:start_to_goal_cost_multiplier_to_terminate_path_find U:overload_levels D:overload_multipliers "
    "u:negative_path_cache_delay_interval";

std::string expansion_layout(const GameVersion& version) {
    const auto from = [&](const GameVersion& first, const char* words) {
        return version >= first ? words : "";
    };
    return fmt::format(
        "b:enabled u:max_expansion_distance {} u:friendly_base_influence_radius "
        "u:enemy_building_influence_radius "
        "d:building_coefficient d:other_base_coefficient d:neighbouring_chunk_coefficient "
        "d:neighbouring_base_chunk_coefficient d:max_colliding_tiles_coefficient u:settler_group_min_size "
        "u:settler_group_max_size {} u:min_expansion_cooldown u:max_expansion_cooldown {}",
        from({2, 1}, "u:min_expansion_distance"), from({2, 1}, "d:evolution_group_size_factor"),
        from({2, 1, 13}, "u:build_base_unit_dispatch_cooldown"));
}

Record read_difficulty(ExchangeReader& reader, const GameVersion& version) {
    Record difficulty;
    const auto add = [&]<class T>(const char* name, T /*type*/) {
        difficulty.push_back({name, reader.read<T>(name)});
    };
    if (version[0] >= 2) {
        add("technology_price_multiplier", double{});
        add("spoil_time_modifier", double{});
        return difficulty;
    }
    add("recipe_difficulty", std::uint8_t{});
    add("technology_difficulty", std::uint8_t{});
    add("technology_price_multiplier", double{});
    const auto queue = reader.read<std::uint8_t>("research_queue_setting");
    difficulty.push_back({"research_queue_setting",
                          queue < queue_settings.size() ? Value(queue_settings[queue]) : Value(queue)});
    return difficulty;
}

void write_difficulty(ExchangeWriter& writer, KnownKeys& keys) {
    if (writer.version[0] >= 2) {
        writer.write(decoded_number(keys["technology_price_multiplier"], 1),
                     decoded_number(keys["spoil_time_modifier"], 1));
        return;
    }
    writer.integer<std::uint8_t>(keys["recipe_difficulty"]);
    writer.integer<std::uint8_t>(keys["technology_difficulty"]);
    writer.write(decoded_number(keys["technology_price_multiplier"], 1));
    const DumpValue queue = keys["research_queue_setting"];
    if (!queue.is_text()) return writer.integer<std::uint8_t>(queue, 1);
    const std::size_t index = std::ranges::find(queue_settings, queue.text()) - queue_settings.begin();
    if (index == queue_settings.size()) queue.refuse("always, after-victory or never");
    writer.write(static_cast<std::uint8_t>(index));
}

Record read_asteroids(ExchangeReader& reader) {
    Record asteroids = read_group(reader, asteroid_layout);
    for (std::size_t i = 0; i < asteroid_defaults.size(); ++i) {
        if (std::holds_alternative<std::nullptr_t>(asteroids[i].value.variant()))
            asteroids[i].value = asteroid_defaults[i];
    }
    return asteroids;
}

void write_asteroids(ExchangeWriter& writer, const DumpValue& asteroids, AsteroidsLeftOut left_out) {
    const std::vector<std::string_view> words = split_words(asteroid_layout);
    std::set<std::string_view> names;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string_view name = words[i].substr(2);
        if ((left_out >> i & 1) != 0 && decoded_number(asteroids[std::string(name)]) == asteroid_defaults[i])
            names.insert(name);
    }
    write_group(writer, asteroids, asteroid_layout, names);
}

}  // namespace

Record read_map_settings(ExchangeReader& reader, const GameVersion& version) {
    Record settings;
    const auto add = [&](const char* name, Value value) { settings.push_back({name, std::move(value)}); };
    add("pollution", read_group(reader, pollution_layout(version)));
    if (version < GameVersion{2, 1}) {
        Record steering;
        for (const char* state : steering_states)
            steering.push_back({state, read_group(reader, steering_layout)});
        add("steering", std::move(steering));
    }
    add("enemy_evolution", read_group(reader, evolution_layout));
    add("enemy_expansion", read_group(reader, expansion_layout(version)));
    add("unit_group", read_group(reader, unit_group_layout));
    add("path_finder", read_group(reader, path_finder_layout));
    add("max_failed_behavior_count", reader.read<std::uint32_t>("max_failed_behavior_count"));
    add("difficulty_settings", read_difficulty(reader, version));
    if (version[0] >= 2) add("asteroids", read_asteroids(reader));
    return settings;
}

void write_map_settings(ExchangeWriter& writer, const DumpValue& settings, AsteroidsLeftOut left_out) {
    const GameVersion& version = writer.version;
    writer.table(settings, [&](KnownKeys& all) {
        write_group(writer, all["pollution"], pollution_layout(version));
        if (version < GameVersion{2, 1}) {
            writer.table(all["steering"], [&](KnownKeys& steering) {
                for (const char* state : steering_states)
                    write_group(writer, steering[state], steering_layout);
            });
        }
        write_group(writer, all["enemy_evolution"], evolution_layout);
        write_group(writer, all["enemy_expansion"], expansion_layout(version));
        write_group(writer, all["unit_group"], unit_group_layout);
        write_group(writer, all["path_finder"], path_finder_layout);
        writer.integer<std::uint32_t>(all["max_failed_behavior_count"], 3);
        writer.table(all["difficulty_settings"], [&](KnownKeys& keys) { write_difficulty(writer, keys); });
        if (version[0] >= 2) write_asteroids(writer, all["asteroids"], left_out);
    });
}

}  // namespace urtext::factorio
