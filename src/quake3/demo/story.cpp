#include "quake3/demo/story.hpp"

#include <fmt/format.h>

#include "core/ascii.hpp"
#include "core/c_numbers.hpp"
#include "core/limits.hpp"
#include "quake3/demo/configstrings.hpp"
#include "quake3/server/command_text.hpp"
#include "urtext/core/text.hpp"

namespace urtext::quake3::demo {
namespace {

constexpr std::string_view first_causes =
    "unknown shotgun gauntlet machinegun grenade grenade_splash rocket rocket_splash plasma plasma_splash "
    "railgun lightning bfg bfg_splash water slime lava crush telefrag falling suicide target_laser "
    "trigger_hurt";
constexpr std::string_view team_arena_causes = "nail chaingun proximity_mine kamikaze juiced grapple";

struct KnownMod {
    std::string_view gamename;
    std::string_view later_causes;
};

constexpr std::array known_mods{KnownMod{"baseq3", "grapple"}, KnownMod{"missionpack", team_arena_causes},
                                KnownMod{"baseoa", team_arena_causes}, KnownMod{"osp", "grapple"},
                                KnownMod{"cpma", "grapple"}};
constexpr std::string_view quake_live_causes =
    "nail chaingun proximity_mine kamikaze juiced grapple switch_teams thaw lightning_discharge "
    "heavy_machinegun";

/// The type of the entity that tells of a death: the first type of events, plus that event's number.
std::int32_t obituary_type(const Protocol& protocol) {
    if (protocol.number == 3) return 12 + 58;
    return 13 + (protocol.is_quake_live() ? 58 : 60);
}

}  // namespace

bool Story::has_room(const List& list) {
    is_shortened_ = is_shortened_ || list.size() == limits::demo_events;
    return list.size() < limits::demo_events;
}

void Story::start_map() {
    // The first releases name no game.
    const std::string name =
        lower_case(server_setting(reader_.configstrings(), "gamename").value_or("baseq3"));
    const auto mod = std::ranges::find(known_mods, name, &KnownMod::gamename);
    later_causes_ = mod == known_mods.end() ? std::nullopt : std::optional(mod->later_causes);
    if (protocol_.is_quake_live()) later_causes_ = quake_live_causes;
    obituaries_.clear();
    if (!later_causes_) return;
    has_known_map_ = true;
    for (std::int32_t slot = 0; slot < player_slots; ++slot) add_player(slot);
}

std::optional<std::string> Story::name_in(std::int32_t slot) const {
    return std::optional<std::string>(player_setting(reader_.configstrings(), protocol_, slot, "n"));
}

void Story::add_player(std::int32_t slot) {
    const std::optional<std::string> name = name_in(slot);
    if (!name || (!places_.contains({slot, *name}) && !has_room(players_))) return;
    const auto [place, is_new] = places_.try_emplace({slot, *name}, players_.size());
    if (is_new) players_.emplace_back();
    const auto setting = [&](std::string_view key) {
        return player_setting(reader_.configstrings(), protocol_, slot, key).value_or("");
    };
    constexpr std::array teams{"free", "red", "blue", "spectator"};
    const auto team = static_cast<std::size_t>(leading_integer(setting("t")));
    players_[place->second] = Record{Field{"slot", slot}, Field{"name", *name},
                                     Field{"team", team < teams.size() ? Value(teams[team]) : Value()},
                                     Field{"model", setting("model")}};
}

void Story::add_chat(const DemoMessage& message, const std::string& command) {
    // CPMA sends a team's chat as the speaker's slot, a place and the words.
    const bool names_slot = command.starts_with("mm2 ");
    if ((!command.starts_with("chat ") && !command.starts_with("tchat ") && !names_slot) || !has_room(chat_))
        return;
    const std::vector<std::string> words = split_command(command);
    std::string text = word_at(words, 1);
    if (names_slot)
        text = fmt::format("({}): {}", name_in(leading_integer(text)).value_or(""), word_at(words, 3));
    constexpr char marker_for_bots = '\x19';
    std::erase(text, marker_for_bots);
    chat_.emplace_back(Record{Field{"demo_time", message.time}, Field{"team", command[0] != 'c'},
                              Field{"text", std::move(text)}});
}

void Story::add_kill(const DemoMessage& message, const EntityState& event) {
    // It is in every snapshot for so long, and its number stays free for longer.
    constexpr std::int32_t lifetime = 300;
    const auto [seen, is_first] = obituaries_.try_emplace(event.number);
    const bool is_new = is_first || message.time - seen->second > lifetime;
    seen->second = message.time;
    if (!is_new || !has_room(kills_)) return;
    std::vector<std::string_view> causes = split_words(first_causes);
    std::ranges::copy(split_words(*later_causes_), std::back_inserter(causes));
    const bool is_named = event.event_parameter < std::ssize(causes);
    kills_.emplace_back(Record{
        Field{"demo_time", message.time}, Field{"killer", or_null(name_in(event.other_entity2))},
        Field{"killer_slot", event.other_entity2 < player_slots ? Value(event.other_entity2) : Value()},
        Field{"victim", or_null(name_in(event.other_entity))}, Field{"victim_slot", event.other_entity},
        Field{"cause", is_named ? std::string(causes[event.event_parameter])
                                : std::to_string(event.event_parameter)}});
}

void Story::add(const DemoMessage& message) {
    if (message.gamestate != nullptr) start_map();
    if (!later_causes_) return;
    for (const std::int32_t index : message.changed_configstrings)
        add_player(index - first_player_configstring(protocol_));
    for (const std::string& command : message.commands) add_chat(message, command);
    if (message.snapshot == nullptr) return;
    for (const EntityState* entity : message.snapshot->entities) {
        if (entity->type == obituary_type(protocol_)) add_kill(message, *entity);
    }
}

Record Story::fields() && {
    if (!has_known_map_) return {};
    Record fields;
    fields.push_back({"players", std::move(players_)});
    fields.push_back({"chat", std::move(chat_)});
    fields.push_back({"kills", std::move(kills_)});
    if (is_shortened_) fields.push_back({"lists_are_shortened", true});
    return fields;
}

}  // namespace urtext::quake3::demo
