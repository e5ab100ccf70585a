#include "quake3/level/props.hpp"

#include <set>

#include "core/c_numbers.hpp"
#include "core/vector_math.hpp"
#include "quake3/drawing/world.hpp"
#include "quake3/level/images.hpp"
#include "quake3/rules/spawning.hpp"

namespace urtext::quake3 {
namespace {

/// The world and the entities that items come to rest on.
class Ground {
public:
    Ground(const Level& level, std::span<const MapEntity> entities) : world_(level.collision.world()) {
        for (const MapEntity& entity : entities) {
            const std::int32_t index = submodel_of(level.bsp, entity.keys);
            if (index == 0 || !entity.has_role(EntityClass::Role::mover) || movers_.size() == most_entities)
                continue;
            const CollisionModel model = unwrap(level.collision.model(index));
            Vec3 origin = entity.origin();
            // A lift waits at the bottom.
            if (entity.kind == "func_plat") {
                const double travel = f64(model.bounds().maxs[2] - model.bounds().mins[2]) -
                                      leading_double(entity.keys.find("lip").value_or("8"));
                origin[2] -=
                    f32(entity.keys.find("height") ? leading_double(*entity.keys.find("height")) : travel);
            }
            movers_.emplace_back(model, Placement{origin});
        }
    }

    /// Empty if it starts in a solid, and so is removed.
    std::optional<Vec3> landing_of(const MapEntity& item) const {
        const std::optional<TraceQuery> fall = fall_of(item);
        if (!fall) return item.origin();
        Trace nearest = world_.trace(*fall);
        for (const auto& [model, placement] : movers_) {
            const Trace trace = model.trace(*fall, placement);
            if (!nearest.start_solid && (trace.start_solid || trace.fraction < nearest.fraction))
                nearest = trace;
        }
        return nearest.start_solid ? std::nullopt : std::optional(nearest.end);
    }

    static constexpr std::size_t most_entities = 1024;

private:
    CollisionModel world_;
    std::vector<std::pair<CollisionModel, Placement>> movers_;
};

std::vector<MapEntity> entities_in_game(const Level& level) {
    std::vector<MapEntity> entities;
    for (std::size_t i = 1; i < level.entities.size(); ++i) {
        if (const MapEntity entity{i, level.entities[i]}; entity.is_in(game_types[0]))
            entities.push_back(entity);
    }
    return entities;
}

}  // namespace

std::vector<Prop> place_props(const Level& level, std::span<const Item> items, ModelLoader& models) {
    const auto has_second_model = [](const Entity& entity) { return entity.find("model2").has_value(); };
    if (items.empty() && std::ranges::none_of(level.entities, has_second_model)) return {};
    const std::vector<MapEntity> entities = entities_in_game(level);
    const Ground ground(level, entities);
    std::map<std::string_view, const Item*> by_class;
    for (const Item& item : items) by_class.emplace(item.class_name, &item);
    by_class.erase("");
    std::set<std::string_view> teams;
    std::vector<Prop> props;
    for (const MapEntity& entity : entities) {
        if (props.size() == Ground::most_entities) break;
        const auto index = static_cast<std::int32_t>(entity.index);
        // Of a team only one item is there at a time, and one with a name waits to be triggered.
        const std::optional<std::string_view> team = entity.field("team");
        const bool waits = (team && !teams.insert(*team).second) || entity.name;
        if (const auto item = by_class.find(entity.kind.value_or("")); item != by_class.end()) {
            if (const std::optional<Vec3> origin = waits ? std::nullopt : ground.landing_of(entity))
                props.push_back({index, *origin, models.request(*item->second)});
        } else if (const std::string_view model = second_model_of(entity.keys); !model.empty()) {
            props.push_back({index, entity.origin(), Look{models.request_named(model)}});
        }
    }
    return props;
}

Warnings warnings_for_showing(const Level& level) {
    Warnings warnings = level.warnings;
    const auto is_item = [](const MapEntity& entity) { return entity.has_role(EntityClass::Role::item); };
    if (!level.knows_items && std::ranges::any_of(entities_in_game(level), is_item))
        warnings.push_back(lack_of_items(level.bsp.name));
    return warnings;
}

}  // namespace urtext::quake3
