#include <algorithm>
#include <unordered_set>

#include "core/ascii.hpp"
#include "core/vector_math.hpp"
#include "idtech4/arithmetic.hpp"
#include "idtech4/map/draft.hpp"
#include "idtech4/text/keys.hpp"

namespace urtext::idtech4 {
namespace {

std::string class_of(const Entity& entity) {
    return lower_case(entity.keys.find("classname").value_or(""));
}

bool is_group(const Entity& entity) {
    return class_of(entity) == "func_group";
}

// The engine would delete the world too if asked to, and then crash.
void remove_entities(MapDraft& map, const auto& is_unwanted) {
    map.entities.erase(std::remove_if(map.entities.begin() + 1, map.entities.end(), is_unwanted),
                       map.entities.end());
}

void remove_named_classes(MapDraft& map) {
    std::unordered_set<std::string> classes;
    for (const KeyValue& pair : map.entities[0].keys.pairs) {
        if (starts_without_case(pair.key, "removeEntities")) classes.insert(lower_case(pair.value));
    }
    if (!classes.empty())
        remove_entities(map, [&](const Entity& entity) { return classes.contains(class_of(entity)); });
}

void override_material(MapDraft& map, std::string_view name) {
    const std::int32_t material = map.materials.intern(name);
    for (BrushSide& side : map.sides.items()) side.material = material;
    for (Entity& entity : map.entities) {
        for (Primitive& primitive : entity.primitives) {
            if (primitive.patch) primitive.patch->material = material;
        }
    }
}

void name_entities(MapDraft& map) {
    for (std::size_t i = 1; i < map.entities.size(); ++i) {
        Keys& keys = map.entities[i].keys;
        if (!keys.find("name"))
            keys.pairs.push_back(
                {"name", fmt::format("{}{}", keys.find("classname").value_or("forcedName"), i)});
    }
}

// Textures move with their surfaces.
void shift(MapDraft& map, const Primitive& primitive, const Vec3& offset) {
    for (std::int32_t i = 0; i < primitive.sides.count; ++i) {
        BrushSide& side = map.sides[primitive.sides.first + i];
        const Vec3 normal{side.plane[0], side.plane[1], side.plane[2]};
        side.plane[3] -= dot(offset, normal);
        const auto [s, t] = texture_axes(normal);
        for (Vec3& row : side.texture_matrix) row[2] -= row[0] * dot(offset, s) + row[1] * dot(offset, t);
    }
    for (std::int32_t i = 0; primitive.patch && i < primitive.patch->points.count; ++i) {
        Vec3& position = map.points[primitive.patch->points.first + i].position;
        position = position + offset;
    }
}

void move_groups_to_world(MapDraft& map) {
    for (Entity& group : std::span(map.entities).subspan(1)) {
        if (!is_group(group)) continue;
        const Vec3 origin = vector_in(group.keys.find("origin").value_or(""));
        for (Primitive& primitive : group.primitives) {
            if (rules_of(map.dialect).merges_groups) shift(map, primitive, origin);
            map.entities[0].primitives.push_back(std::move(primitive));
        }
        group.primitives.clear();
    }
    if (rules_of(map.dialect).merges_groups) remove_entities(map, is_group);
}

}  // namespace

void apply_world_keys(MapDraft& map) {
    if (map.entities.empty()) return;
    remove_named_classes(map);
    const Keys& world = map.entities[0].keys;
    if (const auto material = world.find("overrideMaterial")) override_material(map, *material);
    if (world.is_set("forceEntityNames")) name_entities(map);
    if (world.is_set("moveFuncGroups") || map.has_valve_brushes || rules_of(map.dialect).merges_groups)
        move_groups_to_world(map);
}

bool passes_filter(const Keys& entity, std::string_view filter) {
    const auto is_filter = [](const KeyValue& pair) { return starts_without_case(pair.key, "filter_"); };
    return filter.empty() || std::ranges::none_of(entity.pairs, is_filter) ||
           entity.is_set(fmt::format("filter_{}", filter));
}

}  // namespace urtext::idtech4
