// What the server would send to one client.
#include <bitset>

#include "core/vector_math.hpp"
#include "quake3/demo/protocol.hpp"
#include "quake3/server/state.hpp"

namespace urtext::quake3 {
namespace {

static_assert(offsetof(EntityState, position_gravity) == entity::state_size &&
              offsetof(PlayerState, jump_time) == player::state_size);

template <class State>
State state_from(Bytes bytes) {
    std::array<std::uint8_t, sizeof(State)> all{};
    std::ranges::copy(bytes, all.begin());
    return std::bit_cast<State>(all);
}

class Onlooker {
public:
    Onlooker(const World& world, const GameData& data, std::int32_t client)
        : world_(world), data_(data), client_(client) {
        is_taken_[client] = true;
    }

    /// Adds what is seen from there, and through the portals that are.
    void look_from(const Vec3& eye) {
        const World::Viewpoint viewpoint = world_.viewpoint_at(eye);
        areas_.resize(viewpoint.areas.size());
        std::ranges::transform(areas_, viewpoint.areas, areas_.begin(), [](std::uint8_t a, std::uint8_t b) {
            return static_cast<std::uint8_t>(a | b);
        });
        for (std::int32_t number = 0;
             number < std::min(data_.entity_count, no_entity) && data_.entities.has(number); ++number) {
            const SharedStruct entity = data_.entities[number];
            const std::int32_t flags = entity[entity::server_flags];
            if (is_taken_[number] || entity[entity::linked] == 0 || !is_meant_for_client(entity)) continue;
            const bool is_broadcast = (flags & entity::broadcast_flag) != 0;
            if (!is_broadcast && !world_.is_seen(viewpoint, number)) continue;
            is_taken_[number] = true;
            auto state = state_from<EntityState>(entity.first(entity::state_size));
            state.number = number;
            if (entities_.size() < most_sent) entities_.push_back(state);
            const Vec3 away = state.origin - eye;
            const auto range = static_cast<float>(state.generic1);
            if (!is_broadcast && (flags & entity::portal_flag) != 0 &&
                (range == 0 || !(dot(away, away) > range * range)))
                look_from(state.origin2);
        }
    }

    void finish(Snapshot& snapshot) && {
        std::ranges::sort(entities_, {}, &EntityState::number);
        snapshot.entities = std::move(entities_);
        areas_.resize(std::min(areas_.size(), demo::longest_area_mask));
        for (const std::uint8_t seen : areas_) snapshot.area_mask.push_back(static_cast<std::uint8_t>(~seen));
    }

private:
    static constexpr std::size_t most_sent = 256;

    bool is_meant_for_client(SharedStruct entity) const {
        const auto has = [&](std::int32_t flag) { return (entity[entity::server_flags] & flag) != 0; };
        const std::int32_t single = entity[entity::single_client];
        if (has(entity::no_client_flag) ||
            has(single == client_ ? entity::not_single_client_flag : entity::single_client_flag))
            return false;
        if (!has(entity::client_mask_flag)) return true;
        if (client_ >= 32) fail(ErrorCode::fault, {}, "SVF_CLIENTMASK: clientNum >= 32");
        return (single >> client_ & 1) != 0;
    }

    const World& world_;
    const GameData& data_;
    std::int32_t client_;
    std::bitset<most_entities> is_taken_;
    std::vector<EntityState> entities_;
    std::vector<std::uint8_t> areas_;
};

}  // namespace

Snapshot Server::State::snapshot(std::int32_t slot) const {
    require_map();
    if (!has_client(slot)) fail(ErrorCode::invalid_argument, {}, "slot {} has no client", slot);
    Snapshot snapshot{time, restart_flag_};
    if (clients[slot].state != ClientState::active) snapshot.flags |= snapshot_flags::not_active;
    const PlayerState& player = snapshot.player =
        state_from<PlayerState>(data.players[slot].first(player::state_size));
    if (player.client < 0 || player.client >= most_entities)
        fail(ErrorCode::fault, {}, "the player in slot {} has the clientNum {}", slot, player.client);
    Onlooker onlooker(*world_, data, player.client);
    onlooker.look_from(
        {player.origin[0], player.origin[1], player.origin[2] + static_cast<float>(player.view_height)});
    std::move(onlooker).finish(snapshot);
    return snapshot;
}

}  // namespace urtext::quake3
