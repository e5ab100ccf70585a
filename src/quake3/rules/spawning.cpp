#include "quake3/rules/spawning.hpp"

#include <map>
#include <set>

#include "core/c_numbers.hpp"
#include "quake3/dialects.hpp"
#include "quake3/drawing/world.hpp"

namespace urtext::quake3 {
namespace {

/// Of 1024, the players have 64, the world 2 and the corpses 8, and a player's arrival takes one.
constexpr std::size_t free_slots = 949;
constexpr std::size_t most_sounds_or_models = 255;
constexpr std::size_t game_state_bytes = 16000;

class Spawning {
public:
    Spawning(const Bsp& bsp, const CollisionMap& collision, std::vector<const MapEntity*> entities,
             double gravity)
        : bsp_(bsp), world_(collision.world()), entities_(std::move(entities)), gravity_(gravity) {
        for (const MapEntity* entity : entities_) {
            if (entity->name && !stays(*entity)) removed_.insert(lower_case(*entity->name));
            if (!entity->name || !stays(*entity)) continue;
            named_.try_emplace(lower_case(*entity->name), entity);
            heights_[lower_case(*entity->name)].emplace(entity->origin()[2], entity);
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
        if (entity.kind == "target_teleporter" && !entity.name)
            add(entity, Code::flawed_entity, "has no targetname, so nothing can use it");
        if (const auto origin = entity.field("origin");
            origin && stays(entity) && split_words(*origin).size() < 3)
            add(entity, Code::flawed_entity, "has fewer than three numbers in its origin");
        check_aim(entity);
        if (!stays(entity)) return;
        slots_ += has_trigger(entity) ? 2 : 1;
        for (const std::string_view sound : split_words(entity.rules->sounds)) sounds_.emplace(sound);
        if (entity.has_role(Role::trigger) || entity.has_role(Role::mover)) check_brush_model(entity);
        if (entity.has_role(Role::item)) check_item(entity);
        if (entity.kind == "trigger_push" || entity.kind == "target_push") check_jump(entity);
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
            sounds_.insert(fmt::format("{}{}", *noise, has_extension ? "" : ".wav").substr(0, longest_path));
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

    // The game picks any of the targets, and takes the time to fall from there as a square root.
    void check_jump(const MapEntity& pad) {
        const auto targets = heights_.find(lower_case(pad.target.value_or("")));
        if (!pad.target || targets == heights_.end()) return;
        const Bounds& brushes = bsp_.models[submodel_of(bsp_, pad.keys)].bounds;
        const float start =
            pad.origin()[2] + (pad.kind == "trigger_push" ? (brushes.mins[2] + brushes.maxs[2]) / 2 : 0);
        const auto& [height, target] = gravity_ < 0 ? *targets->second.rbegin() : *targets->second.begin();
        if (gravity_ == 0) {
            add(pad, Code::flawed_entity,
                "lies in a map without gravity, so it makes a player's velocity NaN");
        } else if (height == start) {
            add(pad, Code::flawed_entity,
                fmt::format("is level with its target, {}, so it is removed", target->title()));
        } else if ((height < start) == (gravity_ > 0)) {
            add(pad, Code::flawed_entity,
                fmt::format("has its middle {} units {} its target, {}, so it makes a player's velocity NaN",
                            std::abs(start - height), gravity_ > 0 ? "above" : "below", target->title()));
        }
    }

    void check_item(const MapEntity& entity) {
        const std::optional<TraceQuery> fall = fall_of(entity);
        if (fall && entity.keys.find_vector("origin") && world_.trace(*fall).start_solid)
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
    double gravity_;
    std::map<std::string, std::map<float, const MapEntity*>> heights_;  ///< Of all entities of each name.
    std::set<const MapEntity*> walked_;
    std::set<std::string> removed_;
    std::set<std::string> sounds_{"sound/player/fry.wav"};
    std::set<std::string_view> models_, teams_;
    std::size_t slots_ = 0, locations_ = 0, sent_bytes_ = 0;
    Warnings faults_;
};

}  // namespace

std::optional<TraceQuery> fall_of(const MapEntity& item) {
    constexpr Bounds item_box{{-15, -15, -15}, {15, 15, 15}};
    if ((leading_integer(item.field("spawnflags").value_or("")) & 1) != 0) return std::nullopt;
    const Vec3 origin = item.origin();
    return TraceQuery{origin, {origin[0], origin[1], origin[2] - 4096}, item_box};
}

Warnings spawning_faults(const Bsp& bsp, const CollisionMap& collision,
                         std::vector<const MapEntity*> entities, const Entity& world) {
    return Spawning(bsp, collision, std::move(entities),
                    leading_double(world.find("gravity").value_or("800")))
        .faults();
}

}  // namespace urtext::quake3
