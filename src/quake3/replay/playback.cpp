#include "quake3/replay/playback.hpp"

#include <numbers>

#include "core/portable_math.hpp"
#include "quake3/demo/configstrings.hpp"
#include "quake3/model/animations.hpp"

namespace urtext::quake3 {
namespace {

constexpr std::int32_t teleport_flag = 0x4, hidden_flag = 0x80;

Vec3 value_at(const Trajectory& path, double server_time) {
    enum Kind { linear = 2, linear_stop, sine, gravity };
    double elapsed = server_time - path.time;
    if (path.type == linear_stop) elapsed = std::max(std::min<double>(elapsed, path.duration), 0.0);
    const float seconds = f32(elapsed / 1000);
    switch (path.type) {
        case linear:
        case linear_stop: return path.base + path.delta * seconds;
        case sine:
            return path.base +
                   path.delta * f32(math::sin(2 * std::numbers::pi * elapsed / std::max(path.duration, 1)));
        case gravity: return path.base + path.delta * seconds - Vec3{0, 0, 400 * seconds * seconds};
        default: return path.base;
    }
}

Vec3 between_angles(const Vec3& from, const Vec3& to, float fraction) {
    Vec3 angles{};
    for (std::size_t i = 0; i < angles.size(); ++i)
        angles[i] = from[i] + std::remainder(to[i] - from[i], 360.0f) * fraction;
    return angles;
}

FrameBlend frames_of(const PlayerAnimations& player, std::int32_t sent, double milliseconds) {
    constexpr std::size_t backward_crouch = 32;
    const auto row = static_cast<std::size_t>(sent & 0x7f);
    if (row < player.animations.size()) return frames_at(player.animations[row], milliseconds);
    PlayerAnimations::Animation backward =
        player.animations[row == backward_crouch ? animation_row::crouched_walk : animation_row::walk];
    backward.is_backward = true;
    return frames_at(backward, milliseconds);
}

template <class Key, class Map>
Look look_in(const Map& looks, const Key& key) {
    const auto found = looks.find(key);
    return found == looks.end() ? Look() : found->second;
}

}  // namespace

Playback::Playback(Replay replay) : replay_(std::move(replay)) {
    rewind();
}

std::optional<Playback::Still> Playback::read_still() {
    bool starts_map = false;
    while (const DemoMessage* const message = unwrap(reader_->next())) {
        starts_map = starts_map || message->gamestate != nullptr;
        if (starts_map || !message->changed_configstrings.empty()) configstrings_.reset();
        if (message->snapshot == nullptr) continue;
        if (!configstrings_)
            configstrings_ = std::make_shared<const std::vector<std::string>>(
                reader_->configstrings().begin(), reader_->configstrings().end());
        return Still{message->time, copy_of(*message->snapshot), configstrings_, starts_map};
    }
    return std::nullopt;
}

void Playback::rewind() {
    reader_ = replay_.open();
    configstrings_.reset();
    playing_.clear();
    next_ = read_still();
    if (!next_) malformed(Place{reader_->name()}, "the demo has no snapshot to show");
    advance();
}

void Playback::advance() {
    now_ = std::exchange(next_, read_still());
    const auto follow = [&](const EntityState& entity) {
        if (entity.type != entity_type::player) return;
        auto& [legs, torso] = playing_[entity.number];
        if (legs.animation != entity.legs_animation) legs = {entity.legs_animation, now_->time};
        if (torso.animation != entity.torso_animation) torso = {entity.torso_animation, now_->time};
    };
    std::ranges::for_each(now_->snapshot.entities, follow);
    if (const std::optional<EntityState> body = body_of(now_->snapshot.player)) follow(*body);
}

// A player is moved towards its next state, and all else follows its trajectory.
Placement Playback::placement_of(const EntityState& entity, const EntityState* later,
                                 double milliseconds) const {
    constexpr std::int32_t interpolated = 1;
    const double server_time = now_->snapshot.server_time + milliseconds - now_->time;
    const bool is_player = entity.type == entity_type::player && entity.number < demo::player_slots;
    if (!is_player && entity.position.type != interpolated)
        return {value_at(entity.position, server_time), value_at(entity.rotation, server_time)};
    const bool goes_on = later != nullptr && later->number == entity.number && !next_->starts_map &&
                         ((later->flags ^ entity.flags) & teleport_flag) == 0;
    const float fraction = goes_on ? f32((milliseconds - now_->time) / (next_->time - now_->time)) : 0;
    const EntityState& goal = goes_on ? *later : entity;
    return {lerp(entity.position.base, goal.position.base, fraction),
            between_angles(entity.rotation.base, goal.rotation.base, fraction)};
}

void Playback::add_entity(Moment& moment, std::vector<PosedModel>& models, const EntityState& entity,
                          const EntityState* later, double milliseconds) const {
    if ((entity.flags & hidden_flag) != 0) return;
    const Cast& cast = *replay_.cast;
    const Roster roster(*now_->configstrings, reader_->protocol());
    const auto [origin, angles] = placement_of(entity, later, milliseconds);
    const Pose pose = pose_at(origin, angles);
    if (const Model* const model =
            model_at(cast.set.models, look_in(cast.models, roster.model_of(entity)).model))
        models.push_back({model, pose, {entity.frame, entity.frame}, pose.origin});
    if (entity.type == entity_type::mover) moment.brush_models.emplace_back(entity.model, pose);
    if (entity.type == entity_type::item)
        add_posed(models, cast.set.models, look_in(cast.items, entity.model), pose.origin, entity.number,
                  1000 * moment.server_seconds);
    const auto player = entity.type == entity_type::player
                            ? cast.players.find(roster.costume_of(entity.client))
                            : cast.players.end();
    if (player == cast.players.end()) return;
    const auto& [legs, torso] = playing_.at(entity.number);
    const PlayerAnimations& animations = player->second.animations;
    add_posed(models, cast.set.models, player->second,
              {pose.origin, angles, frames_of(animations, legs.animation, milliseconds - legs.since),
               frames_of(animations, torso.animation, milliseconds - torso.since),
               look_in(cast.weapons, entity.weapon)});
}

Moment Playback::at(double milliseconds) {
    milliseconds = milliseconds > 0 ? std::min<double>(milliseconds, replay_.cast->duration) : 0;
    if (milliseconds < now_->time) rewind();
    while (next_ && next_->time <= milliseconds) advance();
    const Snapshot& snapshot = now_->snapshot;
    Moment moment{demo::map_file_of(*now_->configstrings),
                  (snapshot.server_time + milliseconds - now_->time) / 1000};
    const std::span<const EntityState> coming =
        next_ ? next_->snapshot.entities : std::span<const EntityState>();
    for (const EntityState& entity : snapshot.entities) {
        const auto later = std::ranges::lower_bound(coming, entity.number, {}, &EntityState::number);
        add_entity(moment, moment.models, entity, later == coming.end() ? nullptr : &*later, milliseconds);
    }

    // The camera follows a spectator too.
    const auto carrier_of = [](PlayerState player) {
        player.move_type = 0;
        return *body_of(player);
    };
    const EntityState carrier = carrier_of(snapshot.player);
    const EntityState later = carrier_of(next_ ? next_->snapshot.player : snapshot.player);
    const auto [origin, angles] = placement_of(carrier, next_ ? &later : nullptr, milliseconds);
    moment.eye = pose_at(origin, angles);
    // Protocol 3 sends it without its sign.
    moment.eye.origin[2] += static_cast<float>(static_cast<std::int8_t>(snapshot.player.view_height));
    if (body_of(snapshot.player))
        add_entity(moment, moment.own_body, carrier, next_ ? &later : nullptr, milliseconds);
    return moment;
}

}  // namespace urtext::quake3
