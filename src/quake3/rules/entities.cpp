#include "quake3/rules/entities.hpp"

#include <map>
#include <set>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "quake3/map/light_grid.hpp"
#include "quake3/rules/spawning.hpp"
#include "urtext/core/text.hpp"
#include "urtext/quake3/entities.hpp"

namespace urtext::quake3 {
namespace {

constexpr std::size_t most_keys = 64;
constexpr std::size_t most_key_bytes = 4096;
constexpr std::size_t pool_bytes = std::size_t{256} * 1024;

std::size_t pooled_bytes(const MapEntity& entity) {
    constexpr std::array kept{"classname",          "model",   "model2", "target",
                              "targetname",         "message", "team",   "targetshadername",
                              "targetshadernewname"};
    std::size_t bytes = 0;
    for (const auto& [key, value] : entity.keys.pairs) {
        if (std::ranges::count(kept, lower_case(key)) > 0) bytes += (value.size() + 32) / 32 * 32;
    }
    return bytes;
}

Warnings faults_of_text(std::span<const MapEntity> all) {
    Warnings faults;
    std::size_t pooled = 0;
    for (const MapEntity& entity : all) {
        std::size_t bytes = 0;
        for (const auto& [key, value] : entity.keys.pairs) bytes += key.size() + value.size() + 2;
        const auto over = [&](std::size_t count, std::size_t most, std::string_view what) {
            if (count > most)
                faults.push_back({{},
                                  fmt::format("entity {} has {} {}, and the game stops past {}", entity.index,
                                              count, what, most),
                                  Code::too_many_keys});
        };
        over(entity.keys.pairs.size(), most_keys, "keys");
        over(bytes, most_key_bytes, "bytes in its keys and values");
        pooled += entity.index == 0 ? 0 : pooled_bytes(entity);
    }
    if (pooled > pool_bytes)
        faults.push_back(
            {{},
             fmt::format("its entities' names and messages take {} bytes, and the game stops past {}", pooled,
                         pool_bytes),
             Code::too_many_entities});
    return faults;
}

Warnings unknown_classes(std::span<const MapEntity> all) {
    std::set<std::string_view> seen;
    Warnings faults;
    for (const MapEntity& entity : all) {
        const std::string_view kind = entity.kind.value_or("");
        const bool is_used =
            std::ranges::any_of(game_types, [&](const GameType& type) { return entity.is_in(type); });
        if (entity.rules != nullptr || !is_used || !seen.insert(kind).second) continue;
        faults.push_back(
            {{},
             kind.empty()
                 ? fmt::format("entity {} has no classname, so it is removed", entity.index)
                 : fmt::format("the game does not know the class {}, and removes such entities", quote(kind)),
             Code::flawed_entity,
             std::string(kind)});
    }
    return faults;
}

bool is_start(const MapEntity& entity) {
    return entity.kind == "info_ut_spawn" ||
           ((entity.kind == "info_player_deathmatch" || entity.kind == "info_player_start") &&
            entity.is_in(game_types[0]));
}

// The renderer reads these keys itself.
Warnings faults_of_world(const Bsp& bsp, const Entity& world) {
    Warnings faults;
    for (const auto& [key, value] : world.pairs) {
        if ((key.starts_with("remapshader") || key.starts_with("vertexremapshader")) &&
            value.find(';') == std::string::npos)
            faults.push_back({{},
                              fmt::format(R"(the key {} of worldspawn is not "OLD;NEW")", quote(key)),
                              Code::flawed_entity,
                              "worldspawn"});
    }
    if (!bsp.light_grid.empty() && !LightGrid(bsp, world).fits)
        faults.push_back({{},
                          "its light grid does not fit the gridsize of worldspawn, so models are lit evenly",
                          Code::flawed_entity,
                          "worldspawn"});
    return faults;
}

// Only the default type of game can give an error: a map need not be meant for the others.
Warnings faults_of_spawning(const Bsp& bsp, const CollisionMap& collision, std::span<const MapEntity> all) {
    Warnings faults = unknown_classes(all.subspan(1));
    std::set<std::string> told;
    for (const GameType& type : game_types) {
        std::vector<const MapEntity*> present;
        for (const MapEntity& entity : all.subspan(1)) {
            if (entity.is_in(type)) present.push_back(&entity);
        }
        for (Warning& fault : spawning_faults(bsp, collision, std::move(present), all[0].keys)) {
            if (!told.insert(fault.message).second) continue;
            if (&type != game_types.data()) {
                fault.message = fmt::format("in a game of the type {}, {}", type.name, fault.message);
                fault.code = Code::flawed_entity;
            }
            faults.push_back(std::move(fault));
        }
    }
    return faults;
}

}  // namespace

Warnings entity_faults(const Bsp& bsp, const CollisionMap& collision, std::string_view map_name,
                       const std::function<bool(std::string_view)>& is_mods_class) {
    static constexpr EntityClass class_of_mod{.role = EntityClass::Role::of_mod};
    const std::vector<Entity> entities = unwrap(parse_entities(bsp.entity_text, bsp.name));
    std::vector<MapEntity> all;
    all.reserve(entities.size());
    std::map<std::string_view, bool> answers;
    for (const Entity& keys : entities) {
        MapEntity& entity = all.emplace_back(MapEntity{all.size(), keys});
        if (entity.rules != nullptr || entity.kind.value_or("").empty()) continue;
        const auto [answer, is_new] = answers.try_emplace(*entity.kind);
        if (is_new) answer->second = is_mods_class(*entity.kind);
        if (answer->second) entity.rules = &class_of_mod;
    }
    Warnings faults = faults_of_text(all);
    if (all.empty() || !equal_without_case(all[0].keys.find("classname").value_or(""), "worldspawn")) {
        faults.push_back({{},
                          "the first entity is not worldspawn, which stops the game",
                          Code::refused_entity,
                          "worldspawn"});
    } else {
        const bool is_stock =
            !is_urban_terrors(map_name) && std::ranges::none_of(all, [](const MapEntity& one) {
                return is_urban_terrors(one.kind.value_or(""));
            });
        std::ranges::move(faults_of_world(bsp, all[0].keys), std::back_inserter(faults));
        if (std::ranges::none_of(all, is_start))
            faults.push_back(
                {{},
                 "it has no info_player_deathmatch for a free-for-all game, which stops when a player joins",
                 Code::no_spawn_point});
        if (is_stock) std::ranges::move(faults_of_spawning(bsp, collision, all), std::back_inserter(faults));
    }
    for (Warning& fault : faults) fault.place.file = bsp.name;
    return faults;
}

}  // namespace urtext::quake3
