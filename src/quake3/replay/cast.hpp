// All that appears in a demo, loaded before it is played.
#pragma once

#include <set>

#include "quake3/demo/protocol.hpp"
#include "quake3/level/model_loader.hpp"
#include "urtext/quake3/demo.hpp"

namespace urtext::quake3 {

/// The stock game's types of entity.
namespace entity_type {
constexpr std::int32_t general = 0, player = 1, item = 2, mover = 4;
}

/// A player's model and head, as in a userinfo.
using Costume = std::pair<std::string, std::string>;

/// What a demo's configstrings say of its entities.
class Roster {
public:
    Roster(std::span<const std::string> configstrings, std::int32_t protocol);

    /// Both are empty for a slot without a player.
    Costume costume_of(std::int32_t slot) const;
    /// Empty unless it shows a model of its own.
    std::string_view model_of(const EntityState& entity) const;

private:
    std::span<const std::string> configstrings_;
    const demo::Protocol& protocol_;
};

/// The player whom a snapshot follows, as others would be told of it. Empty for a spectator.
std::optional<EntityState> body_of(const PlayerState& player);

struct Cast {
    ModelSet set = {};
    std::map<Costume, PlayerLook> players = {};
    std::map<std::string, Look, std::less<>> models = {};
    std::map<std::int32_t, Look> items = {}, weapons = {};  ///< By their numbers.
    std::int32_t duration = 0;
};

/// Reads to the end. Throws a Failure.
Cast cast_of(DemoReader reader, std::span<const Item> items, level::Generation& generation,
             const MaterialIndex& index);

}  // namespace urtext::quake3
