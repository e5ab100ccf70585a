#include "quake3/scenario/states.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "quake3/server/game_data.hpp"

namespace urtext::quake3::scenario {
namespace {

struct Fnv1a {
    void add(Bytes bytes) {
        for (const std::uint8_t byte : bytes) hash = (hash ^ byte) * 16777619;
    }

    std::uint32_t hash = 2166136261;
};

std::optional<Vec3> vector_of(const Server& server, std::int32_t slot, Member<Vec3> member) {
    const Bytes state = server.player_state(slot);
    return state.empty() ? std::nullopt : std::optional(load_unaligned<Vec3>(&state[member.offset]));
}

}  // namespace

std::optional<Vec3> position_of(const Server& server, std::int32_t slot) {
    return vector_of(server, slot, player::origin);
}

std::optional<Vec3> velocity_of(const Server& server, std::int32_t slot) {
    return vector_of(server, slot, player::velocity);
}

std::string state_row(const Server& server, std::int64_t frame) {
    Fnv1a players;
    for (std::int32_t slot = 0; slot < server.client_slots(); ++slot) players.add(server.player_state(slot));
    Fnv1a entities;
    std::int32_t linked = 0;
    for (std::int32_t number = 0; number < server.entity_count(); ++number) {
        const Bytes state = server.linked_entity_state(number);
        entities.add(state);
        linked += state.empty() ? 0 : 1;
    }
    return fmt::format("{}\t{}\t{}\t{}\t{:08x}\t{:08x}\t{:.9g}\t{:.9g}\n", frame, server.time(),
                       server.entity_count(), linked, players.hash, entities.hash,
                       fmt::join(position_of(server, 0).value_or(Vec3{}), "\t"),
                       fmt::join(velocity_of(server, 0).value_or(Vec3{}), "\t"));
}

}  // namespace urtext::quake3::scenario
