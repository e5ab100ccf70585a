// The stock game's spawning, followed as far as it can fail.
#include "quake3/rules/entities.hpp"

#include <map>
#include <set>

#include "core/ascii.hpp"
#include "core/c_numbers.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "quake3/dialects.hpp"
#include "quake3/rules/entity_classes.hpp"
#include "urtext/core/text.hpp"
#include "urtext/quake3/entities.hpp"

namespace urtext::quake3 {
namespace {

constexpr std::size_t most_keys = 64;
constexpr std::size_t most_key_bytes = 4096;
/// Of 1024, the players have 64, the world 2 and the corpses 8, and a player's arrival takes one.
constexpr std::size_t free_slots = 949;
constexpr std::size_t most_sounds_or_models = 255;
constexpr std::size_t pool_bytes = std::size_t{256} * 1024;
constexpr std::size_t game_state_bytes = 16000;

struct GameType {
    std::string_view name;  ///< As the key "gametype" has it.
    std::string_view excluding_keys;
};

/// The first is what `map` starts by default.
constexpr std::array game_types{GameType{"ffa", "notq3a notfree"}, GameType{"tournament", "notq3a notfree"},
                                GameType{"team", "notq3a notteam"}, GameType{"ctf", "notq3a notteam"}};

/// An entity with the fields that the game copies from its keys. For those the last of a name counts.
struct MapEntity {
    std::size_t index;
    const Entity& keys;
    std::optional<std::string_view> kind = field("classname"), target = field("target"),
                                    name = field("targetname");
    const EntityClass* rules = entity_class_named(kind.value_or(""));

    std::optional<std::string_view> field(std::string_view key) const {
        const auto found =
            std::ranges::find_if(keys.pairs.rbegin(), keys.pairs.rend(),
                                 [&](const KeyValue& pair) { return equal_without_case(pair.key, key); });
        return found == keys.pairs.rend() ? std::nullopt : std::optional<std::string_view>(found->value);
    }

    bool is_in(const GameType& type) const {
        return std::ranges::none_of(split_words(type.excluding_keys),
                                    [&](std::string_view key) { return keys.is_set(key); }) &&
               keys.find("gametype").value_or(type.name).find(type.name) != std::string_view::npos;
    }

    bool has_role(EntityClass::Role role) const { return rules != nullptr && rules->role == role; }

    std::string title() const {
        const std::optional<std::string_view> origin = field("origin");
        return fmt::format("entity {} ({}{}{})", index, quote(kind.value_or("")), origin ? " at " : "",
                           origin.value_or("").substr(0, 40));
    }
};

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

/// The faults of one type of game.
class Spawning {
public:
    Spawning(const Bsp& bsp, const CollisionMap& collision, std::vector<const MapEntity*> entities)
        : bsp_(bsp), world_(collision.world()), entities_(std::move(entities)) {
        for (const MapEntity* entity : entities_) {
            if (entity->name && !stays(*entity)) removed_.insert(lower_case(*entity->name));
            if (!entity->name || !stays(*entity)) continue;
            named_.try_emplace(lower_case(*entity->name), entity);
            if (entity->kind == "path_corner") corners_.try_emplace(lower_case(*entity->name), entity);
        }
    }

    Warnings faults() && {
        for (const MapEntity* entity : entities_) {
            if (entity->rules != nullptr && !entity->has_role(EntityClass::Role::of_mod)) spawn(*entity);
        }
        check_limit(slots_, free_slots,
                    "entities that stay in the game, with the triggers of doors and lifts");
        check_limit(sounds_.size(), most_sounds_or_models, "different sounds");
        check_limit(models_.size(), most_sounds_or_models, "different models");
        for (const std::string& sound : sounds_) sent_bytes_ += sound.size() + 1;
        for (const std::string_view model : models_) sent_bytes_ += model.size() + 1;
        check_limit(sent_bytes_, game_state_bytes, "bytes in the names of its sounds, models and locations");
        return std::move(faults_);
    }

private:
    using Role = EntityClass::Role;

    static bool stays(const MapEntity& entity) {
        return entity.rules != nullptr && !entity.has_role(Role::removed) &&
               (entity.kind != "path_corner" || entity.name) &&
               (entity.kind != "func_train" || entity.target);
    }

    void add(const MapEntity& entity, Code code, std::string_view fault) {
        faults_.push_back({{}, fmt::format("{} {}", entity.title(), fault), code, std::string(*entity.kind)});
    }

    void check_limit(std::size_t count, std::size_t most, std::string_view what) {
        if (count > most)
            faults_.push_back({{},
                               fmt::format("it has {} {}, and the game stops past {}", count, what, most),
                               Code::too_many_entities});
    }

    void spawn(const MapEntity& entity) {
        if (entity.kind == "path_corner" && !entity.name)
            add(entity, Code::flawed_entity, "has no targetname, so it is removed");
        check_aim(entity);
        if (!stays(entity)) return;
        slots_ += has_trigger(entity) ? 2 : 1;
        for (const std::string_view sound : split_words(entity.rules->sounds)) sounds_.emplace(sound);
        if (entity.has_role(Role::trigger) || entity.has_role(Role::mover)) check_brush_model(entity);
        if (entity.has_role(Role::item)) check_item(entity);
        if (entity.kind == "func_train") check_path(entity);
        if (entity.kind == "trigger_multiple" || entity.kind == "func_timer") check_delay(entity);
        if (entity.kind == "target_location" && ++locations_ < 64)
            sent_bytes_ += entity.field("message").value_or("").size() + 1;
        take_media(entity);
    }

    void take_media(const MapEntity& entity) {
        const std::optional<std::string_view> noise = entity.keys.find("noise");
        if (entity.kind == "target_speaker") {
            if (!noise) return add(entity, Code::refused_entity, "has no noise key, which stops the game");
            const bool has_extension = noise->find(".wav") != std::string_view::npos;
            sounds_.insert(fmt::format("{}{}", *noise, has_extension ? "" : ".wav").substr(0, longest_name));
        } else if (entity.has_role(Role::mover)) {
            if (!noise.value_or("").empty()) sounds_.emplace(*noise);
            if (const std::string_view model = entity.field("model2").value_or(""); !model.empty())
                models_.insert(model);
        }
    }

    // Of a team of doors, only the first gets one.
    bool has_trigger(const MapEntity& entity) {
        const std::optional<std::string_view> team = entity.field("team");
        const bool leads = !team || teams_.insert(*team).second;
        return !entity.name && (entity.kind == "func_plat" ||
                                (entity.kind == "func_door" && leads && !entity.keys.is_set("health")));
    }

    void check_brush_model(const MapEntity& entity) {
        const std::optional<std::string_view> model = entity.field("model");
        if (!model) return add(entity, Code::refused_entity, "has no brushes, which stops the game");
        const std::int32_t number = model->starts_with('*') ? leading_integer(model->substr(1)) : -1;
        if (number < 0 || number >= std::ssize(bsp_.models))
            add(entity, Code::refused_entity,
                fmt::format("has the model {}, which is none of the map's {} brush models and stops the game",
                            quote(*model), bsp_.models.size()));
    }

    void check_aim(const MapEntity& entity) {
        if (entity.rules->aim == EntityClass::Aim::required && !entity.target)
            add(entity, Code::flawed_entity, "has no target, so it does nothing");
        const std::string target = lower_case(entity.target.value_or(""));
        if (entity.rules->aim != EntityClass::Aim::none && entity.target && !named_.contains(target))
            add(entity, Code::flawed_entity,
                fmt::format("has the target {}, {}", quote(*entity.target),
                            removed_.contains(target) ? "which the game removes; a target_position stays"
                                                      : "which is no entity's targetname"));
    }

    void check_item(const MapEntity& entity) {
        constexpr Bounds item_box{{-15, -15, -15}, {15, 15, 15}};
        const bool is_suspended = (leading_integer(entity.field("spawnflags").value_or("")) & 1) != 0;
        const std::optional<Vec3> origin = entity.keys.find_vector("origin");
        if (is_suspended || !origin) return;
        if (world_.trace({*origin, {(*origin)[0], (*origin)[1], (*origin)[2] - 4096}, item_box}).start_solid)
            add(entity, Code::flawed_entity, "starts in a solid, so it is removed");
    }

    void check_delay(const MapEntity& entity) {
        const double wait =
            leading_double(entity.keys.find("wait").value_or(entity.kind == "func_timer" ? "1" : "0.5"));
        const double random = leading_double(entity.keys.find("random").value_or("0"));
        if (random > 0 && wait >= 0 && random >= wait)
            add(entity, Code::flawed_entity,
                "has a random that is not less than its wait, so the game changes it");
    }

    // The game follows the corners until it is back at the first.
    void check_path(const MapEntity& train) {
        const auto first = named_.find(lower_case(*train.target));
        if (first == named_.end() || !walked_.insert(first->second).second) return;
        const MapEntity* corner = first->second;
        for (std::size_t steps = 0; steps <= corners_.size(); ++steps) {
            const auto next = corner->target ? corners_.find(lower_case(*corner->target)) : corners_.end();
            if (next == corners_.end())
                return add(train, Code::flawed_entity,
                           fmt::format("does not move, since {} leads to no path_corner", corner->title()));
            corner = next->second;
            if (corner == first->second) return;
        }
        add(train, Code::refused_entity,
            "has a path that loops without its first corner, on which the game hangs");
    }

    const Bsp& bsp_;
    CollisionModel world_;
    std::vector<const MapEntity*> entities_;
    std::map<std::string, const MapEntity*> named_, corners_;  ///< The first of each name, in lower case.
    std::set<const MapEntity*> walked_;
    std::set<std::string> removed_;
    std::set<std::string> sounds_{"sound/player/fry.wav"};
    std::set<std::string_view> models_, teams_;
    std::size_t slots_ = 0, locations_ = 0, sent_bytes_ = 0;
    Warnings faults_;
};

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

// Only the default type of game can give an error: a map need not be meant for the others.
Warnings faults_of_spawning(const Bsp& bsp, const CollisionMap& collision, std::span<const MapEntity> all) {
    Warnings faults = unknown_classes(all);
    if (std::ranges::none_of(all, [](const MapEntity& entity) {
            return (entity.kind == "info_player_deathmatch" || entity.kind == "info_player_start") &&
                   entity.is_in(game_types[0]);
        }))
        faults.push_back(
            {{},
             "it has no info_player_deathmatch for a free-for-all game, which stops when a player joins",
             Code::no_spawn_point});
    std::set<std::string> told;
    for (const GameType& type : game_types) {
        std::vector<const MapEntity*> present;
        for (const MapEntity& entity : all) {
            if (entity.is_in(type)) present.push_back(&entity);
        }
        for (Warning& fault : Spawning(bsp, collision, std::move(present)).faults()) {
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

Warnings entity_faults(const Bsp& bsp, const CollisionMap& collision,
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
    } else if (std::ranges::none_of(
                   all, [](const MapEntity& one) { return is_start_of_mod(one.kind.value_or("")); })) {
        std::ranges::move(faults_of_spawning(bsp, collision, std::span(all).subspan(1)),
                          std::back_inserter(faults));
    }
    for (Warning& fault : faults) fault.place.file = bsp.name;
    return faults;
}

}  // namespace urtext::quake3
