// The stock game's spawning, followed as far as it can fail.
#pragma once

#include <fmt/format.h>

#include "core/ascii.hpp"
#include "core/typed_text.hpp"
#include "quake3/rules/entity_classes.hpp"
#include "urtext/core/text.hpp"
#include "urtext/quake3/collision.hpp"
#include "urtext/quake3/entities.hpp"

namespace urtext::quake3 {

struct GameType {
    std::string_view name;  ///< As the key "gametype" has it.
    std::string_view excluding_keys;
};

/// The first is what `map` starts by default.
inline constexpr std::array game_types{GameType{"ffa", "notq3a notfree"},
                                       GameType{"tournament", "notq3a notfree"},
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

    Vec3 origin() const { return keys.find_vector("origin").value_or(Vec3{}); }

    bool has_role(EntityClass::Role role) const { return rules != nullptr && rules->role == role; }

    std::string title() const {
        const std::optional<std::string_view> origin = field("origin");
        return fmt::format("entity {} ({}{}{})", index, quote(kind.value_or("")), origin ? " at " : "",
                           origin.value_or("").substr(0, 40));
    }
};

/// How the game drops an item to the floor. Empty for one that hangs in the air.
std::optional<TraceQuery> fall_of(const MapEntity& item);

/// `entities` are those of one type of game, without the world. The warnings name no file.
Warnings spawning_faults(const Bsp& bsp, const CollisionMap& collision,
                         std::vector<const MapEntity*> entities, const Entity& world);

}  // namespace urtext::quake3
