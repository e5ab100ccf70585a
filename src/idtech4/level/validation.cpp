#include "idtech4/level/validation.hpp"

#include "core/limits.hpp"
#include "core/work_budget.hpp"
#include "idtech4/world/area_parser.hpp"
#include "level/validation.hpp"
#include "urtext/idtech4/dialects.hpp"

namespace urtext::idtech4 {

using level::are_indices;
using level::every;
using level::is_finite;
using level::is_index;
using level::lies_within;

namespace {

// `unused` counts down the items, so that parts cannot share them. No parser allows that.
bool owns(Range part, const auto& all, WorkBudget& unused) {
    return lies_within(part, all.size()) && unused.covers(part.count);
}

bool makes_triangles(const auto& part, std::size_t vertex_count, const Array<std::uint32_t>& indices,
                     WorkBudget& unused) {
    return lies_within(part.vertices, vertex_count) && lies_within(part.indices, indices.size()) &&
           part.indices.count % 3 == 0 &&
           unused.covers(std::uint64_t{0} + part.vertices.count + part.indices.count) &&
           level::are_many_indices(part.indices.of(indices), part.vertices.count);
}

bool has_valid_surfaces(const auto& mesh) {
    auto unused = WorkBudget::of(mesh.vertices.size() + mesh.indices.size());
    return level::is_valid(mesh.materials) && every(mesh.surfaces, [&](const Surface& surface) {
               return is_index(surface.material, mesh.materials.size()) &&
                      makes_triangles(surface, mesh.vertices.size(), mesh.indices, unused);
           });
}

[[gnu::noinline]] bool are_valid_edges(std::span<const SilhouetteEdge> edges, std::uint32_t triangles,
                                       std::uint32_t vertices) {
    std::array<std::uint32_t, 4> signs{};  // One for each lane.
    for (const SilhouetteEdge& edge : edges) {
        signs[0] |= level::fault_signs(edge.triangles[0], triangles - 1);
        signs[1] |= level::fault_signs(edge.triangles[1], triangles);
        signs[2] |= level::fault_signs(edge.vertices[0], vertices - 1);
        signs[3] |= level::fault_signs(edge.vertices[1], vertices - 1);
    }
    return (signs[0] | signs[1] | signs[2] | signs[3]) >> 31 == 0;
}

// Each node's front child follows it, and its back child follows all that is below the front one.
bool is_valid_tree(const Cm& cm, const CmModel& model, WorkBudget& unused) {
    const auto lists = [&](Range members, std::int32_t count) {
        return owns(members, cm.node_members, unused) && are_indices(members.of(cm.node_members), count);
    };
    std::vector<std::int32_t> awaited(model.nodes.count > 0 ? 1 : 0, 0);
    for (std::int32_t i = 0; const CmNode& node : model.nodes.of(cm.nodes)) {
        if (awaited.empty() || awaited.back() != i++ || node.axis < -1 || node.axis > 2 ||
            !lists(node.polygons, model.polygons.count) || !lists(node.brushes, model.brushes.count))
            return false;
        awaited.pop_back();
        if (node.axis >= 0) awaited.insert(awaited.end(), {node.back, i});
    }
    return awaited.empty();
}

bool is_valid_model(const Cm& cm, const CmModel& model, WorkBudget& unused) {
    if (!is_index(model.name, cm.names.size()) || !owns(model.vertices, cm.vertices, unused) ||
        !owns(model.edges, cm.edges, unused) || !owns(model.nodes, cm.nodes, unused) ||
        !owns(model.polygons, cm.polygons, unused) || !owns(model.brushes, cm.brushes, unused))
        return false;
    const std::int32_t edge_count = model.vertices.count == 0 ? 0 : model.edges.count;
    const auto is_valid_polygon = [&](const CmPolygon& polygon) {
        return is_index(polygon.material, cm.materials.size()) &&
               owns(polygon.edges, cm.polygon_edges, unused) &&
               every(polygon.edges.of(cm.polygon_edges),
                     [&](std::int32_t edge) { return edge < edge_count && edge > -edge_count; });
    };
    const std::span<const CmEdge> edges = model.edges.of(cm.edges);
    return (edges.size() < 2 || edge_count > 0) &&
           every(edges,
                 [&](const CmEdge& edge) {
                     return are_indices(edge.vertices, std::max(model.vertices.count, 1));
                 }) &&
           every(model.polygons.of(cm.polygons), is_valid_polygon) &&
           every(model.brushes.of(cm.brushes),
                 [&](const CmBrush& brush) { return owns(brush.planes, cm.brush_planes, unused); }) &&
           is_valid_tree(cm, model, unused);
}

}  // namespace

bool is_valid(const Map& map) {
    const auto is_valid_primitive = [&](const Primitive& primitive) {
        const std::optional<Patch>& patch = primitive.patch;
        return lies_within(primitive.sides, map.sides.size()) &&
               (!patch ||
                (is_index(patch->material, map.materials.size()) &&
                 lies_within(patch->points, map.points.size()) && patch->width >= 0 && patch->height >= 0 &&
                 std::int64_t{patch->width} * patch->height == patch->points.count));
    };
    return level::is_valid(map.materials) && static_cast<std::size_t>(map.dialect) < all_dialects().size() &&

           every(
               map.sides,
               [&](const BrushSide& side) { return is_index(side.material, map.materials.size()); }) &&
           every(
               map.entities,
               [&](const Entity& entity) { return every(entity.primitives, is_valid_primitive); });
}

bool is_valid(const Areas& areas) {
    const auto is_valid_portal = [&](const Portal& portal) {
        return are_indices(portal.areas, areas.count()) && lies_within(portal.points, areas.points.size()) &&
               is_index(portal.fade_image + std::int64_t{1}, areas.fade_images.size() + 1);
    };
    const auto is_valid_child = [&](std::int64_t child) {
        return child < 0 ? is_index(-1 - child, areas.count()) : is_index(child, areas.nodes.size());
    };
    return areas.count() > 0 && areas.count() <= limits::map_areas && level::is_valid(areas.fade_images) &&
           every(areas.exits_of_area, [&](Range exits) { return lies_within(exits, areas.exits.size()); }) &&
           every(areas.exits,
                 [&](Exit exit) {
                     return is_index(exit.portal, areas.portals.size()) && is_index(exit.side, 2);
                 }) &&
           every(areas.portals, is_valid_portal) &&
           every(areas.nodes, [&](const AreaNode& node) { return every(node.children, is_valid_child); }) &&
           !node_in_cycle(areas.nodes);
}

bool is_valid(const Proc& proc) {
    auto unused = WorkBudget::of(proc.shadow_vertices.size() + proc.shadow_indices.size());
    const auto is_valid_shadow = [&](const ShadowModel& model) {
        const auto counts = static_cast<std::size_t>(model.indices.count) + 1;
        return is_index(model.name, proc.names.size()) &&
               makes_triangles(model, proc.shadow_vertices.size(), proc.shadow_indices, unused) &&
               is_index(model.indices_without_caps, counts) &&
               is_index(model.indices_without_front_caps, counts);
    };
    const auto is_valid_part = [&](const ProcModel& model) {
        return is_index(model.name, proc.names.size()) &&
               lies_within(model.surfaces, proc.geometry.surfaces.size());
    };
    return level::is_valid(proc.names) && has_valid_surfaces(proc.geometry) &&
           every(proc.models, is_valid_part) && every(proc.shadow_models, is_valid_shadow) &&
           is_valid(proc.areas) && is_finite(proc);
}

bool is_valid(const Cm& cm) {
    auto unused = WorkBudget::of(cm.vertices.size() + cm.edges.size() + cm.nodes.size() + cm.polygons.size() +
                                 cm.brushes.size() + cm.polygon_edges.size() + cm.brush_planes.size() +
                                 cm.node_members.size());
    return level::is_valid(cm.names) && level::is_valid(cm.materials) &&
           every(cm.models, [&](const CmModel& model) { return is_valid_model(cm, model, unused); }) &&
           is_finite(cm);
}

bool is_valid(const StaticModel& model) {
    std::int64_t end = 0;
    const auto follows = [&](Range part) {
        return lies_within(part, model.geometry.vertices.size()) &&
               std::exchange(end, std::int64_t{part.first} + part.count) <= part.first;
    };
    return has_valid_surfaces(model.geometry) && is_finite(model.geometry) &&
           model.lacks_normals.size() == model.geometry.surfaces.size() &&
           every(model.derived_normals, follows);
}

bool is_valid(const FinishedModels& finished) {
    const Geometry& geometry = finished.geometry;
    if (!has_valid_surfaces(geometry) || finished.surfaces.size() != geometry.surfaces.size() ||
        finished.tangents.size() != geometry.vertices.size() ||
        finished.silhouette_indices.size() != geometry.indices.size())
        return false;
    auto unused =
        WorkBudget::of(finished.silhouette_edges.size() + finished.mirrored.size() +
                       finished.duplicates.size() + finished.planes.size() + finished.dominant.size());
    const auto is_valid_surface = [&](const FinishedSurface& made) {
        const Surface& surface = geometry.surfaces[&made - finished.surfaces.data()];
        const std::int32_t vertices = surface.vertices.count;
        const std::int32_t triangles = surface.indices.count / 3;
        const bool has_planes = made.planes.count == triangles && made.dominant.count == 0;
        return (has_planes || (made.planes.count == 0 && made.dominant.count == vertices)) &&
               made.mirrored.count <= vertices && owns(made.planes, finished.planes, unused) &&
               owns(made.silhouette_edges, finished.silhouette_edges, unused) &&
               owns(made.mirrored, finished.mirrored, unused) &&
               owns(made.duplicates, finished.duplicates, unused) &&
               owns(made.dominant, finished.dominant, unused) &&
               level::are_many_indices(surface.indices.of(finished.silhouette_indices), vertices) &&
               are_valid_edges(made.silhouette_edges.of(finished.silhouette_edges), triangles, vertices) &&
               are_indices(made.mirrored.of(finished.mirrored), vertices) &&
               every(made.duplicates.of(finished.duplicates),
                     [=](const auto& pair) { return are_indices(pair, vertices); }) &&
               every(made.dominant.of(finished.dominant), [=](const DominantTriangle& triangle) {
                   return are_indices(triangle.others, vertices);
               });
    };
    return every(finished.models,
                 [&](Range model) { return lies_within(model, geometry.surfaces.size()); }) &&
           every(finished.surfaces, is_valid_surface);
}

bool is_valid(const Skeleton& skeleton) {
    return level::is_valid(skeleton.names) && skeleton.names.size() == skeleton.size() &&
           skeleton.pose.size() == skeleton.size() && every(skeleton.parents, [&](std::int64_t parent) {
               return is_index(parent + 1, skeleton.size() + 1);
           });
}

bool has_parents_first(const Skeleton& skeleton) {
    std::int32_t joint = 0;
    return every(skeleton.parents, [&](std::int32_t parent) { return parent < joint++; });
}

bool is_valid(const Md5Mesh& mesh) {
    auto uses = WorkBudget::of(limits::shared_work + mesh.weights.size());
    const auto is_valid_vertex = [&](const Md5Vertex& vertex) {
        return vertex.weights.count > 0 && lies_within(vertex.weights, mesh.weights.size()) &&
               uses.covers(vertex.weights.count);
    };
    return is_valid(mesh.skeleton) && has_valid_surfaces(mesh) && every(mesh.vertices, is_valid_vertex) &&
           every(mesh.weights,
                 [&](const Md5Weight& weight) { return is_index(weight.joint, mesh.skeleton.size()); }) &&
           is_finite(mesh);
}

bool is_valid(const Md5Anim& anim) {
    const Skeleton& skeleton = anim.skeleton;
    const std::int64_t frames = std::ssize(anim.bounds);
    const auto is_valid_channel = [&](Md5Channel channel) {
        return channel.bits < 64 &&
               lies_within({channel.first_component, std::popcount(channel.bits)}, anim.components_per_frame);
    };
    return is_valid(skeleton) && has_parents_first(skeleton) &&
           std::ranges::count(skeleton.parents, -1) == 1 && frames > 0 && anim.frame_rate > 0 &&
           anim.length_ms == ((frames - 1) * 1000 + anim.frame_rate - 1) / anim.frame_rate &&
           std::ssize(anim.components) == frames * anim.components_per_frame &&
           anim.channels.size() == skeleton.size() && every(anim.channels, is_valid_channel) &&
           is_finite(anim);
}

}  // namespace urtext::idtech4
