#include "quake3/replay/cast.hpp"

#include "core/c_numbers.hpp"
#include "core/limits.hpp"
#include "core/typed_text.hpp"
#include "quake3/demo/configstrings.hpp"

namespace urtext::quake3 {
namespace {

struct Appearances {
    void add(const EntityState& entity, const Roster& roster) {
        if (entity.type == entity_type::item) items.insert(entity.model);
        if (entity.type == entity_type::player) weapons.insert(entity.weapon);
        if (costumes.size() + models.size() >= limits::demo_models) return;
        if (const std::string_view model = roster.model_of(entity); !model.empty()) models.emplace(model);
        if (entity.type == entity_type::player) costumes.insert(roster.costume_of(entity.client));
    }

    std::set<Costume> costumes;
    std::set<std::string> models;
    std::set<std::int32_t> items, weapons;
};

// As in the game, the default player stands in for one that is missing.
void request_players(Cast& cast, const std::set<Costume>& costumes, const SearchPath& files,
                     ModelLoader& loader, Warnings& warnings) {
    for (const Costume& costume : costumes) {
        if (costume.first.empty()) continue;
        Result<PlayerLook> look = loader.request(player_files(files, costume.first, costume.second));
        if (!look) look = loader.request(player_files(files, costume.first));
        if (!look) {
            const Error fault = look.error();
            look = loader.request(player_files(files, "sarge"));
            warnings.push_back(as_warning(fault, Code::missing_dependency, costume.first,
                                          fmt::format(", so the player {} is {}", quote(costume.first),
                                                      look ? "shown as sarge" : "not shown")));
        }
        if (look) cast.players.emplace(costume, std::move(*look));
    }
}

}  // namespace

Roster::Roster(std::span<const std::string> configstrings, std::int32_t protocol)
    : configstrings_(configstrings), protocol_(demo::protocol_numbered(protocol)) {}

Costume Roster::costume_of(std::int32_t slot) const {
    const auto setting = [&](std::string_view key) {
        return player_setting(configstrings_, protocol_, slot, key).value_or("");
    };
    const std::int32_t team = leading_integer(setting("t"));
    const auto worn = [&](std::string_view key) {
        std::string name(setting(key));
        if (name.empty() || (team != 1 && team != 2)) return name;
        return name.substr(0, name.find('/')) + (team == 1 ? "/red" : "/blue");
    };
    return {worn("model"), worn("hmodel")};
}

std::string_view Roster::model_of(const EntityState& entity) const {
    if (entity.type != entity_type::general && entity.type != entity_type::mover) return {};
    const std::int32_t index = entity.type == entity_type::mover ? entity.model2 : entity.model;
    return index == 0 ? std::string_view()
                      : std::string_view(configstrings_[first_model_configstring(protocol_) + index])
                            .substr(0, longest_path);
}

std::optional<EntityState> body_of(const PlayerState& player) {
    constexpr std::int32_t spectator = 2;
    constexpr std::int32_t intermission = 5;
    if (player.move_type == spectator || player.move_type == intermission) return std::nullopt;
    return EntityState{.number = player.client,
                       .type = entity_type::player,
                       .flags = player.flags,
                       .position = {.base = player.origin},
                       .rotation = {.base = player.view_angles},
                       .client = player.client,
                       .weapon = player.weapon,
                       .legs_animation = player.legs_animation,
                       .torso_animation = player.torso_animation};
}

Cast cast_of(DemoReader reader, std::span<const Item> items, level::Generation& generation,
             const MaterialIndex& index) {
    Cast cast;
    Appearances seen;
    while (const DemoMessage* const message = unwrap(reader.next())) {
        if (message->snapshot == nullptr) continue;
        cast.duration = message->time;
        const Roster roster(reader.configstrings(), reader.protocol());
        if (const std::optional<EntityState> body = body_of(message->snapshot->player))
            seen.add(*body, roster);
        for (const EntityState* entity : message->snapshot->entities) seen.add(*entity, roster);
    }
    Warnings warnings = reader.warnings();
    if (items.empty()) warnings.push_back(lack_of_items(reader.name()));
    cast.set = load_models(generation, index, [&](ModelLoader& loader) {
        request_players(cast, seen.costumes, generation.files(), loader, warnings);
        for (const std::string& name : seen.models)
            cast.models.emplace(name, Look{loader.request_named(name)});
        for (std::int32_t number = 1; number < std::ssize(items); ++number) {
            const Item& item = items[number];
            if (seen.items.contains(number)) cast.items.emplace(number, loader.request(item));
            if (item.type == Item::Type::weapon && seen.weapons.contains(item.tag))
                cast.weapons.emplace(item.tag, loader.request(item));
        }
    });
    cast.set.warnings.insert(cast.set.warnings.begin(), warnings.begin(), warnings.end());
    return cast;
}

}  // namespace urtext::quake3
