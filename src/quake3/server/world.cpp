#include "quake3/server/world.hpp"

#include <algorithm>
#include <cmath>

#include "core/c_numbers.hpp"
#include "core/quad.hpp"
#include "core/typed_text.hpp"
#include "core/vector_math.hpp"
#include "core/x86_arithmetic.hpp"
#include "quake3/server/cvars.hpp"

namespace urtext::quake3 {
namespace {

// The size of an entity's box, packed for clients.
std::int32_t solid_word(SharedStruct entity) {
    if (entity[entity::is_brush_model] != 0) return 0xffffff;
    if ((entity[entity::contents] & (contents::solid | contents::body)) == 0) return 0;
    const auto byte = [](float size) { return std::clamp(truncate_to_int(size), 1, 255); };
    const Bounds box = entity[entity::box];
    return byte(box.maxs[0]) | byte(-box.mins[2]) << 8 | byte(box.maxs[2] + 32) << 16;
}

Bounds absolute_box(SharedStruct entity) {
    Bounds box = entity[entity::box];
    if (entity[entity::is_brush_model] != 0 && entity[entity::angles] != Vec3{}) {
        Vec3 corner{};
        for (std::size_t axis = 0; axis < 3; ++axis)
            corner[axis] = std::max(std::abs(box.maxs[axis]), std::abs(box.mins[axis]));
        box = widened({}, length(corner));
    }
    const Vec3 origin = entity[entity::origin];
    return widened({with_x86_nan(origin + box.mins, origin, box.mins),
                    with_x86_nan(origin + box.maxs, origin, box.maxs)},
                   1);
}

Bounds whole_move(const TraceQuery& query) {
    Bounds move;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const bool rising = query.end[axis] > query.start[axis];
        move.mins[axis] = (rising ? query.start : query.end)[axis] + query.box.mins[axis];
        move.maxs[axis] = (rising ? query.end : query.start)[axis] + query.box.maxs[axis];
    }
    return widened(move, 1);
}

// No plane rules out a NaN, so a query that has one, or may overflow into one, meets all of a model.
bool is_tame(const Vec3& vector) {
    return std::isfinite(dot(vector, vector));
}

float squared_diagonal(const Bounds& box) {
    const Vec3 size = box.maxs - box.mins;
    return dot(size, size);
}

std::int64_t cost_of_all(const CollisionMap& map, const Bsp& bsp) {
    const std::size_t parts = bsp.nodes.size() + bsp.leaf_brushes.size() + bsp.leaf_surfaces.size() +
                              bsp.brush_sides.size() + map.patch_counts().planes;
    return cost::map_part * static_cast<std::int64_t>(parts);
}

/// Where an entity's box lies. The engine finds that each time the entity is linked, but only doors and
/// snapshots need it.
struct Footprint {
    Footprint(const CollisionMap& map, const Bounds& box) {
        constexpr std::size_t most_clusters = 16;
        std::array<CollisionMap::Leaf, 128> leafs;
        const CollisionMap::BoxLeafs found = map.box_leafs(box, leafs);
        for (const CollisionMap::Leaf& leaf : std::span(leafs).first(found.count)) {
            if (leaf.area != -1) areas[areas[0] == -1 || areas[0] == leaf.area ? 0 : 1] = leaf.area;
            if (leaf.cluster != -1 && clusters.size() < most_clusters) clusters.push_back(leaf.cluster);
        }
        if (clusters.size() == most_clusters) last_cluster = found.last_cluster;
    }

    std::array<std::int32_t, 2> areas{-1, -1};
    std::vector<std::int32_t> clusters;
    std::int32_t last_cluster = 0;  ///< Only if `clusters` is full.
};

}  // namespace

// touches() against many entities' boxes, all axes at once.
class World::Reach {
public:
    explicit Reach(const Bounds& box)
        : bounds(box), mins_(quad_of(box.mins, -INFINITY)), maxs_(quad_of(box.maxs, INFINITY)) {}

    bool touches(SharedStruct entity) const {
        // Each also takes in the float that follows it, which the infinities make harmless.
        constexpr Member<Quad> entity_mins{entity::absolute_box.offset};
        constexpr Member<Quad> entity_maxs{entity::absolute_box.offset + sizeof(Vec3)};
        return (sign_bits(maxs_ < entity[entity_mins]) | sign_bits(entity[entity_maxs] < mins_)) == 0;
    }

    const Bounds bounds;

private:
    Quad mins_;
    Quad maxs_;
};

World::World(CollisionMap map, const Bsp& bsp, const GameData& data, Work& work)
    : map_(std::move(map)),
      data_(data),
      work_(work),
      whole_map_cost_(cost_of_all(map_, bsp)),
      map_squared_diagonal_(squared_diagonal(map_.world().bounds())),
      portals_(map_.area_count()) {
    for (std::int32_t i = 0; i < map_.model_count(); ++i) models_.push_back(unwrap(map_.model(i)));
    divide(0, models_[0].bounds());
}

const CollisionModel& World::model(std::int32_t index) const {
    if (index < 0 || index >= std::ssize(models_)) throw Failure(map_.model(index).error());
    return models_[index];
}

void World::divide(std::size_t sector, Bounds bounds) {
    if (sector >= inner_sectors) return;
    const Vec3 size = bounds.maxs - bounds.mins;
    const std::size_t axis = size[0] > size[1] ? 0 : 1;
    const float split = (bounds.maxs[axis] + bounds.mins[axis]) * 0.5f;
    sectors_[sector] = {axis, split};
    Bounds upper = bounds;
    upper.mins[axis] = bounds.maxs[axis] = split;
    divide(2 * sector + 1, upper);
    divide(2 * sector + 2, bounds);
}

World::Link& World::link_of(SharedStruct entity) {
    const std::int32_t number = entity[entity::number];
    if (number < 0 || number >= most_entities)
        fail(ErrorCode::fault, {}, "SV_SvEntityForGentity: bad gEnt, whose number is {}", number);
    return links_[number];
}

void World::unlink(SharedStruct entity) {
    Link& link = link_of(entity);
    entity.set(entity::linked, 0);
    if (link.sector >= 0)
        std::erase(sectors_[std::exchange(link.sector, -1)].entities, entity[entity::number]);
}

void World::link(SharedStruct entity) {
    unlink(entity);
    const Bounds box = absolute_box(entity);
    entity.set(entity::solid, solid_word(entity));
    entity.set(entity::absolute_box, box);
    entity.set(entity::link_count, entity[entity::link_count] + 1);
    entity.set(entity::linked, 1);

    std::size_t sector = 0;
    while (sector < inner_sectors) {
        const auto& [axis, split, entities] = sectors_[sector];
        if (!(box.mins[axis] > split) && !(box.maxs[axis] < split)) break;
        sector = 2 * sector + (box.mins[axis] > split ? 1 : 2);
    }
    sectors_[sector].entities.push_back(entity[entity::number]);
    link_of(entity) = {static_cast<int>(sector), box};
}

void World::set_brush_model(SharedStruct entity, std::string_view name) {
    if (!name.starts_with('*'))
        fail(ErrorCode::fault, {}, "SV_SetBrushModel: {} isn't a brush model", quote(name));
    const std::int32_t index = leading_integer(name.substr(1));
    entity.set(entity::model_index, index);
    entity.set(entity::box, model(index).bounds());
    entity.set(entity::is_brush_model, 1);
    entity.set(entity::contents, contents::mask_all);
    link(entity);
}

// Calls `visit(number, entity)` while it returns true.
template <class Visit>
bool World::visit_entities(std::size_t sector, const Reach& reach, const Visit& visit) const {
    const auto& [axis, split, entities] = sectors_[sector];
    work_.add(cost::entity_seen * std::ssize(entities));
    // Copies can stay in registers.
    const SharedArray array = data_.entities;
    const Reach own = reach;
    const std::span numbers(entities);
    for (std::size_t i = numbers.size(); i-- > 0;) {
        const SharedStruct entity = array[numbers[i]];
        if (own.touches(entity) && !visit(numbers[i], entity)) return false;
    }
    if (sector >= inner_sectors) return true;
    return (!(reach.bounds.maxs[axis] > split) || visit_entities(2 * sector + 1, reach, visit)) &&
           (!(reach.bounds.mins[axis] < split) || visit_entities(2 * sector + 2, reach, visit));
}

// Calls `query(model, placement)` for a brush model, and `query(box)` for any other entity.
template <class Query>
auto World::with_shape_of(SharedStruct entity, std::int64_t model_cost, const Query& query) const {
    if (entity[entity::is_brush_model] != 0) {
        const Placement placement{entity[entity::origin], entity[entity::angles]};
        work_.add(model_cost +
                  (is_tame(placement.origin) && is_tame(placement.angles) ? 0 : whole_map_cost_));
        return query(model(entity[entity::model_index]), placement);
    }
    if ((entity[entity::server_flags] & entity::capsule_flag) != 0) {
        fail(ErrorCode::fault, {},
             "CM_ClipHandleToModel: bad handle 254 (entity {} is a capsule, which the engine refuses)",
             entity[entity::number]);
    }
    work_.add(cost::box_query);
    return query(EntityBox{entity[entity::box], entity[entity::origin]});
}

// A box sweeps about the share of the map that its cross-section has.
std::int64_t World::cost_of(const TraceQuery& query) const {
    const float share = squared_diagonal(query.box) / map_squared_diagonal_;
    if (!(share < 1) || !is_tame(query.start) || !is_tame(query.end) || !is_tame(query.box.mins))
        return cost::model_query + whole_map_cost_;
    return cost::model_query + static_cast<std::int64_t>(share * static_cast<float>(whole_map_cost_));
}

std::size_t World::entities_in_box(const Bounds& box, std::span<std::int32_t> list) const {
    std::size_t count = 0;
    visit_entities(0, Reach(box), [&](std::int32_t number, SharedStruct /*entity*/) {
        if (count < list.size()) list[count++] = number;
        return count < list.size();
    });
    return count;
}

ModuleTrace World::trace(const TraceQuery& query, std::int32_t skip) const {
    const std::int64_t model_cost = cost_of(query);
    work_.add(model_cost);
    Trace nearest = models_[0].trace(query);
    std::int32_t hit = nearest.fraction != 1 ? world_entity : no_entity;

    std::int32_t skipped_owner =
        skip != no_entity && data_.entities.has(skip) ? data_.entities[skip][entity::owner] : no_entity;
    if (skipped_owner == no_entity) skipped_owner = -1;
    const auto clip = [&](std::int32_t number, SharedStruct entity) {
        if (nearest.all_solid) return false;
        const std::int32_t owner = entity[entity::owner];
        const bool skipped = skip != no_entity && (number == skip || owner == skip || owner == skipped_owner);
        if (skipped || (entity[entity::contents] & query.mask) == 0) return true;

        const Trace trace = with_shape_of(
            entity, model_cost,
            [&](const auto& shape, const auto&... placement) { return shape.trace(query, placement...); });
        (trace.all_solid ? nearest.all_solid : nearest.start_solid) |= trace.start_solid;
        if (trace.fraction < nearest.fraction) {
            const bool started_solid = nearest.start_solid;
            nearest = trace;
            nearest.start_solid |= started_solid;
            hit = entity[entity::number];
        }
        return true;
    };
    if (nearest.fraction != 0) visit_entities(0, Reach(whole_move(query)), clip);

    const Plane& plane = nearest.plane;
    return {nearest.all_solid ? 1 : 0,
            nearest.start_solid ? 1 : 0,
            nearest.fraction,
            nearest.end,
            plane.normal,
            plane.dist,
            {plane.type, plane.signbits},
            nearest.surface_flags,
            nearest.contents,
            hit};
}

std::int32_t World::contents(const Vec3& point, std::int32_t skip) const {
    std::int32_t found = models_[0].contents(point);
    visit_entities(0, Reach({point, point}), [&](std::int32_t number, SharedStruct entity) {
        if (number == skip) return true;
        found |= with_shape_of(entity, cost::model_query, [&](const auto& shape, const auto&... placement) {
            return shape.contents(point, placement...);
        });
        return true;
    });
    return found;
}

bool World::in_contact(const Bounds& box, SharedStruct entity, bool capsule) const {
    const TraceQuery query{{}, {}, box, contents::mask_all, capsule};
    return with_shape_of(
               entity, cost_of(query),
               [&](const auto& shape, const auto&... placement) { return shape.trace(query, placement...); })
        .start_solid;
}

bool World::in_pvs(const Vec3& from, const Vec3& to, bool through_portals) const {
    const CollisionMap::Leaf a = map_.leaf_at(from);
    const CollisionMap::Leaf b = map_.leaf_at(to);
    return map_.cluster_visible(a.cluster, b.cluster) &&
           (!through_portals || areas_connected(a.area, b.area));
}

void World::adjust_portal(SharedStruct door, bool open) {
    const std::optional<Bounds>& box = link_of(door).box;
    if (!box) return;
    work_.add(cost_of({.box = *box}) + cost::map_part * map_.area_count());
    const Footprint footprint(map_, *box);
    unwrap(portals_.adjust(footprint.areas[0], footprint.areas[1], open));
}

World::Viewpoint World::viewpoint_at(const Vec3& eye) const {
    const CollisionMap::Leaf leaf = map_.leaf_at(eye);
    return {leaf, unwrap(portals_.area_bits(leaf.area))};
}

bool World::is_seen(const Viewpoint& from, std::int32_t number) const {
    if (!links_[number].box) return false;
    const Footprint footprint(map_, *links_[number].box);
    const auto is_connected = [&](std::int32_t area) { return areas_connected(from.leaf.area, area); };
    const auto is_visible = [&](std::int32_t cluster) {
        return map_.cluster_visible(from.leaf.cluster, cluster);
    };
    if (std::ranges::none_of(footprint.areas, is_connected)) return false;
    if (std::ranges::any_of(footprint.clusters, is_visible)) return true;
    if (footprint.last_cluster == 0) return false;
    // The engine means to test the clusters in between, but hides the entity only if the last alone is
    // visible.
    std::int32_t cluster = footprint.clusters.back();
    while (cluster <= footprint.last_cluster && !is_visible(cluster)) ++cluster;
    return cluster != footprint.last_cluster;
}

}  // namespace urtext::quake3
