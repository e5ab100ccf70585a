#include <algorithm>

#include <fmt/format.h>

#include "support/binary.hpp"
#include "verdicts/sample.hpp"

namespace urtext::testing {
namespace {

constexpr std::string_view silent_client = "the engine runs without sound, and so misses none";
constexpr std::string_view only_when_used = "the game complains only when a player uses the entity";

/// Single quotes stand for double ones.
std::string with_double_quotes(std::string text) {
    std::ranges::replace(text, '\'', '"');
    return text;
}

Change with_entity_text(std::string_view what, std::string text, std::string_view unseen_fault = {}) {
    Sample sample;
    sample.map.bsp.entity_text = std::move(text);
    return {fmt::format("entities: {}", what), sample.game(), unseen_fault};
}

Change with_added(std::string_view what, const std::string& entities, std::string_view unseen_fault = {}) {
    return with_entity_text(what, Sample().map.bsp.entity_text + with_double_quotes(entities), unseen_fault);
}

Change with_entity(std::string_view keys, std::string_view unseen_fault = {}) {
    return with_added(fmt::format("added {}", keys), fmt::format("{{ 'classname' {} }}\n", keys),
                      unseen_fault);
}

Change with_edit(const std::string& part, const std::string& replacement,
                 std::string_view unseen_fault = {}) {
    return with_entity_text(
        fmt::format("{} becomes {}", part, replacement),
        replaced(Sample().map.bsp.entity_text, with_double_quotes(part), with_double_quotes(replacement)),
        unseen_fault);
}

Changes class_changes() {
    Changes changes;
    for (const char* keys : {"'light' 'origin' '0 0 99'",
                             "'misc_model' 'model' 'models/none.md3'",
                             "'func_group'",
                             "'func_wall' 'model' '*3'",
                             "'Weapon_Railgun' 'origin' '0 0 40'",
                             "'weapon_railgun' 'origin' '0 0 40'",
                             "'weapon_railgun' 'origin' '0 0 -40'",
                             "'weapon_railgun' 'origin' '0 0 -40' 'spawnflags' '1'",
                             "'worldspawn'",
                             "'func_static' 'model' '*3'",
                             "'func_static' 'model' '*4'",
                             "'func_door'",
                             "'func_rotating' 'model' 'models/fan.md3'",
                             "'trigger_hurt'",
                             "'trigger_multiple' 'model' '*3' 'wait' '1' 'random' '2'",
                             "'trigger_push' 'model' '*3'",
                             "'func_timer' 'wait' '1' 'random' '1'",
                             "'func_train' 'model' '*3'",
                             "'func_train' 'model' '*3' 'target' 'none'",
                             "'path_corner'",
                             "'target_speaker'",
                             "'target_speaker' 'noise' '*falling1.wav'",
                             "'target_speaker' 'noise' 'sound/t/hum'",
                             "'target_laser' 'target' 'none'",
                             "'target_push' 'target' 'none'",
                             "'target_teleporter'",
                             "'misc_portal_surface' 'target' 'none'",
                             "'shooter_rocket' 'target' 'none'"})
        changes.push_back(with_entity(keys));
    changes.push_back(with_entity("'target_speaker' 'noise' 'sound/none.wav'", silent_client));
    changes.push_back(with_entity("'target_speaker' 'notq3a' '1'", "Team Arena would drop the map"));
    changes.push_back(with_entity("'trigger_teleport' 'model' '*3' 'target' 'none'", only_when_used));
    const auto train = [](std::string_view last_target) {
        return fmt::format(
            "{{ 'classname' 'func_train' 'model' '*3' 'target' 'a' }}\n"
            "{{ 'classname' 'path_corner' 'targetname' 'a' 'target' 'b' 'origin' '0 0 99' }}\n"
            "{{ 'classname' 'path_corner' 'targetname' 'b' 'target' 'c' 'origin' '0 99 99' }}\n"
            "{{ 'classname' 'path_corner' 'targetname' 'c' 'target' '{}' 'origin' '99 0 99' }}\n",
            last_target);
    };
    changes.push_back(with_added("a train on a ring", train("a")));
    changes.push_back(with_added("a train on a line that ends", train("none")));
    changes.push_back(with_added("a train on a line into a ring", train("b")));
    return changes;
}

Changes text_changes() {
    const std::string text = Sample().map.bsp.entity_text;
    const std::string start = "'info_player_deathmatch'";
    return {
        with_edit(start, "'info_player_start'"),
        with_edit(start, "'info_player_intermission'"),
        with_edit(start, "'team_CTF_redspawn'"),
        with_edit(start, start + " 'nohumans' '1'", "the game falls back on the start in silence"),
        with_edit(start, start + " 'notfree' '1'"),
        with_edit("'worldspawn'", "'WorldSpawn'"),
        with_edit("'classname' 'func_door'", "'ClassName' 'func_door'"),
        with_edit("'classname' 'func_door'", "classname func_door // a comment"),
        with_edit("'classname' 'func_door'", ""),
        with_edit("'A sample'", "'A 'quoted' word'"),
        with_edit("'A sample'", "'} sample'"),
        with_edit("'A sample'", "'A' 'gridsize' '32 32 32'"),
        with_edit("'A sample'", "'A' 'music' 'music/none.wav'", silent_client),
        with_edit("'A sample'", "'A' 'remapshader' 'textures/t/wall'"),
        with_edit("'targetname' 'apex'", "'targetname' 'APEX'"),
        with_edit("'targetname' 'apex'", "'targetname' 'top'"),
        with_entity_text("none", ""),
        with_entity_text("a light before the world", with_double_quotes("{ 'classname' 'light' }\n") + text),
        with_added("a word after the last", "end"),
    };
}

/// Each limit from both sides.
Changes limit_changes() {
    Changes changes;
    for (const std::size_t count : {64, 65})
        changes.push_back(
            with_added(fmt::format("{} keys", count),
                       fmt::format("{{ 'classname' 'light' {}}}", repeated("'k' 'v' ", count - 1))));
    // Each word counts with its terminator: 16 bytes for the class, and 3 more than its value for a key.
    for (const std::size_t bytes : {4096, 4097})
        changes.push_back(with_added(
            fmt::format("{} bytes of keys", bytes),
            fmt::format("{{ 'classname' 'light' {}'k' '{}' }}", repeated(fmt::format("'k' '{:997}' ", ""), 4),
                        std::string(bytes - 4019, 'v'))));
    for (const std::size_t count : {900, 1000})
        changes.push_back(with_added(fmt::format("{} positions", count),
                                     repeated("{ 'classname' 'target_position' }\n", count)));
    changes.push_back(with_added("2000 lights", repeated("{ 'classname' 'light' }\n", 2000)));
    for (const auto& [count, length] : {std::pair(200, 4), {300, 4}, {250, 59}}) {
        std::string speakers;
        for (int i = 0; i < count; ++i)
            speakers += fmt::format("{{ 'classname' 'target_speaker' 'noise' '{:s>{}}' }}\n", i, length);
        changes.push_back(with_added(fmt::format("{} sounds with names of {} bytes", count, length + 4),
                                     speakers, silent_client));
    }
    changes.push_back(
        with_added("300 long messages",
                   repeated(fmt::format("{{ 'classname' 'light' 'message' '{:1000}' }}\n", ""), 300)));
    return changes;
}

}  // namespace

Changes picked_entity_changes() {
    Changes all;
    for (const Changes& part : {class_changes(), text_changes(), limit_changes()})
        all.insert(all.end(), part.begin(), part.end());
    return all;
}

Changes random_entity_changes() {
    std::mt19937 random(3);
    Changes changes;
    for (int i = 0; i < 50; ++i) {
        std::string text = Sample().map.bsp.entity_text;
        const std::string what = mistype(text, random);
        const bool lost_sound = text.find(R"("sound/t/hum.wav")") == std::string::npos;
        changes.push_back(with_entity_text(what, text, lost_sound ? silent_client : ""));
    }
    return changes;
}

}  // namespace urtext::testing
