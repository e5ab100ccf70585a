// The steps of a build, in order. What only reads the brushes is done in parallel. Welding is not, since
// which vertex a point gets depends on all before it.
#include "core/jobs.hpp"
#include "idtech4/building/faces.hpp"
#include "idtech4/building/packing.hpp"
#include "idtech4/building/patch_grid.hpp"
#include "idtech4/building/trimming.hpp"
#include "idtech4/collision/membership.hpp"
#include "idtech4/names.hpp"
#include "urtext/idtech4/cm_building.hpp"

namespace urtext::idtech4 {
namespace building {
namespace {

/// What all the models of one build share.
struct Project {
    Project(const Names& spellings, const MaterialLookup& lookup, const BuildOptions& options,
            std::uint64_t items)
        : rules(rules_of(options.dialect)), jobs(options.jobs), allowance(items) {
        NamesBuilder known;
        for (std::size_t i = 0; i < spellings.size(); ++i) {
            const Material material = lookup(spellings[i]);
            materials.push_back({known.intern(declaration_name(spellings[i])), material.contents,
                                 material.two_sided, material.surface.is_collision});
        }
        names = known.finish();
    }

    const DialectRules& rules;
    unsigned jobs;
    Allowance allowance;
    std::vector<Substance> materials;
    Names names;
};

CmPlane fixed_plane(const Plane& given) {
    const Vec3 normal{given[0], given[1], given[2]};
    const Vec3 snapped = snapped_to_axis(normal);
    const bool rounds = snapped != normal && std::abs(given[3] - nearest_whole(given[3])) < 1e-4f;
    return {snapped, -(rounds ? nearest_whole(given[3]) : given[3])};
}

void finish_polygons(Draft& draft, bool across_primitives) {
    draft.merge_polygons(across_primitives);
    draft.find_internal_edges();
    draft.effort.settle();
}

class EntityBuilder {
public:
    EntityBuilder(Project& project, const Map& map, const Entity& entity)
        : project_(project),
          map_(map),
          primitives_(entity.primitives),
          batches_((primitives_.size() + batch_size - 1) / batch_size) {}

    void build(std::span<const AreaNode> solid_space, std::optional<Draft>& result) {
        for_each_batch(
            [&](Batch& batch, Range numbers, Effort& effort) { make_brushes(batch, numbers, effort); });
        std::vector<Bounds> boxes;
        boxes.reserve(primitives_.size());
        Bounds all = no_bounds;
        for (const Batch& batch : batches_) {
            for (const CmBrush& brush : batch.brushes) include(all, boxes.emplace_back(brush.bounds));
        }
        Draft& draft = result.emplace(boxes.empty() ? Vec3{-256, -256, -256} : all.mins, project_.materials,
                                      project_.rules, project_.allowance);
        for (const Batch& batch : batches_) {
            for (const CmBrush& brush : batch.brushes)
                draft.brushes.emplace_back(brush).planes.first +=
                    static_cast<std::int32_t>(draft.inward_planes.size());
            draft.inward_planes.insert(draft.inward_planes.end(), batch.inward_planes.begin(),
                                       batch.inward_planes.end());
        }
        draft.tree = tree_of(boxes, &CmNode::brushes, draft.effort);

        const BoxIndex index(draft.tree, &CmNode::brushes, boxes);
        std::vector<QuadBox> solids;
        solids.reserve(draft.brushes.size());
        for (const CmBrush& brush : draft.brushes)
            solids.push_back(box_between(brush.planes.of(draft.inward_planes)));
        const Cover cover{draft.brushes, draft.inward_planes, solids, index, solid_space};
        for_each_batch(
            [&](Batch& batch, Range numbers, Effort& own) { trim_faces(batch, numbers, cover, own); });
        std::size_t winding_count = 0;
        for (const Batch& batch : batches_) winding_count += batch.left.size();
        draft.reserve(winding_count);
        for (const Batch& batch : batches_) {
            for (const auto& [winding, origin] : batch.left)
                draft.add_winding(batch.windings[winding], origin);
        }
        batches_.clear();
        place_polygons(draft);
        finish_polygons(draft, true);
    }

private:
    static constexpr std::size_t batch_size = 256;

    /// Of consecutive primitives.
    struct Batch {
        std::vector<CmBrush> brushes;
        std::vector<Quad> inward_planes;  ///< Of all sides.
        Windings windings;
        std::vector<Range> faces;  ///< One for each side.
        std::vector<std::pair<Range, Origin>> left;
    };

    void for_each_batch(const auto& work) {
        parallel_for(batches_.size(), project_.jobs, [&](std::size_t number) {
            Effort effort(project_.allowance);
            const std::size_t first = number * batch_size;
            work(batches_[number],
                 Range{static_cast<std::int32_t>(first),
                       static_cast<std::int32_t>(std::min(batch_size, primitives_.size() - first))},
                 effort);
            effort.settle();
        });
    }

    void make_brushes(Batch& batch, Range numbers, Effort& effort) const {
        std::size_t side_count = 0;
        for (const Primitive& primitive : numbers.of(primitives_)) side_count += primitive.sides.count;
        batch.brushes.reserve(numbers.count);
        batch.inward_planes.reserve(side_count);
        batch.faces.reserve(side_count);
        FaceMaker maker;
        for (std::int32_t number = numbers.first; number < numbers.first + numbers.count; ++number) {
            const std::span<const BrushSide> sides = primitives_[number].sides.of(map_.sides);
            CmBrush brush{
                {static_cast<std::int32_t>(batch.inward_planes.size()), primitives_[number].sides.count},
                no_bounds,
                0,
                number};
            for (const BrushSide& side : sides)
                batch.inward_planes.push_back(-quad_of(fixed_plane(side.plane)));
            QuadBox box = QuadBox::of(no_bounds);
            for (std::size_t side = 0; side < sides.size();) {
                for (const Points face : maker.make(brush.planes.of(batch.inward_planes), side, effort)) {
                    batch.faces.push_back(batch.windings.add(face));
                    if (++side == sides.size()) break;  // The engine leaves the last side out of both.
                    box = box_around(face, box);
                    brush.contents |= project_.materials[sides[side - 1].material].colliding_contents();
                }
            }
            brush.bounds = box.bounds();
            if (brush.contents != 0) batch.brushes.push_back(brush);
        }
    }

    void trim_faces(Batch& batch, Range numbers, const Cover& cover, Effort& effort) const {
        Trimmer trimmer(cover, effort);
        Windings left;
        batch.left.reserve(batch.faces.size());
        const auto collides = [&](std::int32_t material) {
            return project_.materials[material].colliding_contents() != 0;
        };
        const auto add = [&](Points face, const Origin& origin) {
            const Points piece = trimmer.trimmed(face, origin, project_.materials[origin.material].contents);
            if (!piece.empty()) batch.left.emplace_back(left.add(piece), origin);
        };
        std::size_t face = 0;
        for (std::int32_t number = numbers.first; number < numbers.first + numbers.count; ++number) {
            QuadBox box = QuadBox::of(no_bounds);
            for (const Range winding : std::span(batch.faces).subspan(face, primitives_[number].sides.count))
                box = box_around(batch.windings[winding], box);
            trimmer.come_to(box, number);
            for (const BrushSide& side : primitives_[number].sides.of(map_.sides)) {
                if (collides(side.material) && batch.faces[face].count > 0)
                    add(batch.windings[batch.faces[face]],
                        {plane_of(-batch.inward_planes[face]), side.material, number});
                ++face;
            }
            const std::optional<Patch>& patch = primitives_[number].patch;
            if (!patch || !collides(patch->material)) continue;
            for_each_facet(*patch, patch->points.of(map_.points), effort,
                           [&](Points corners, const CmPlane& plane) {
                               trimmer.come_to(box_around(corners), -number);
                               add(corners, {plane, patch->material, -number});
                           });
        }
        batch.windings = std::move(left);
    }

    static void place_polygons(Draft& draft) {
        Membership membership(draft.tree.nodes);
        for (std::int32_t number = 0; const Polygon& polygon : draft.polygons)
            draft.effort.spend(cost::link / 4 * membership.place(number++, polygon.bounds));
        const std::size_t first = draft.tree.members.size();
        draft.tree.members.resize(first + membership.link_count());
        membership.store(&CmNode::polygons, draft.tree.members, static_cast<std::int32_t>(first));
    }

    Project& project_;
    const Map& map_;
    std::span<const Primitive> primitives_;
    std::vector<Batch> batches_;
};

std::string name_of_model(const Entity& entity, bool is_first) {
    for (const char* const key : {"model", "name"}) {
        if (const std::string_view name = entity.keys.find(key).value_or(""); !name.empty())
            return std::string(name);
    }
    return is_first ? "worldMap" : "unnamed inline model";
}

Cm cm_of_map(const Map& map, const Areas* areas, Project& project) {
    if (areas == nullptr && project.rules.builds_only_with_world)
        fail(ErrorCode::not_found, Code::not_compiled, {},
             "Quake 4 builds a level's collision only with its .proc, and there is none");
    std::vector<const Entity*> entities;
    for (const Entity& entity : map.entities) {
        if (!entity.primitives.empty()) entities.push_back(&entity);
        if (std::ranges::any_of(entity.primitives, &Primitive::is_mesh))
            fail(ErrorCode::unsupported, {},
                 "its collision cannot be built: the geometry of a meshDef is not read");
    }
    if (std::ssize(entities) > most_collision_models)
        fail(ErrorCode::limit, {}, "{} entities have brushes or patches, and the engine refuses more than {}",
             entities.size(), most_collision_models);
    std::vector<std::optional<Draft>> drafts(entities.size());
    parallel_for(entities.size(), project.jobs, [&](std::size_t i) {
        EntityBuilder(project, map, *entities[i])
            .build(i == 0 && areas != nullptr ? areas->nodes : Array<AreaNode>(), drafts[i]);
    });
    Packer packer(project.names, project.rules);
    for (std::size_t i = 0; i < entities.size(); ++i) {
        packer.add(*drafts[i], name_of_model(*entities[i], i == 0),
                   static_cast<std::int32_t>(entities[i]->primitives.size()));
        drafts[i].reset();
    }
    return packer.finish(map.geometry_crc);
}

void add_triangles(const Geometry& geometry, const Surface& surface, std::int32_t primitive, Draft& draft) {
    const std::span<const Vertex> vertices = surface.vertices.of(geometry.vertices);
    const std::span<const std::uint32_t> indices = surface.indices.of(geometry.indices);
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const std::array corners{vertices[indices[i + 2]].position, vertices[indices[i + 1]].position,
                                 vertices[indices[i]].position};
        const Vec3 centre = (Vec3{} + corners[0] + corners[1] + corners[2]) * (1.0f / 3);
        const Vec3 normal = snapped_to_axis(normalised(cross(corners[1] - centre, corners[0] - centre)));
        draft.add_winding(std::array{quad_of(corners[0]), quad_of(corners[1]), quad_of(corners[2])},
                          {flipped(plane_through(corners[0], normal)), surface.material, primitive});
    }
}

Cm cm_of_model(const FinishedModels& finished, std::string_view name, Project& project) {
    const Geometry& geometry = finished.geometry;
    const auto is_collision = [&](const Surface& surface) {
        return project.materials[surface.material].is_collision;
    };
    const bool has_own_collision = std::ranges::any_of(geometry.surfaces, is_collision);
    Draft draft(bounds_of(finished).value_or(Bounds()).mins, project.materials, project.rules,
                project.allowance);
    draft.reserve(geometry.indices.size() / 3);
    std::int32_t primitives = 0;
    for (const Surface& surface : geometry.surfaces) {
        if (project.materials[surface.material].colliding_contents() != 0 &&
            (!has_own_collision || is_collision(surface)))
            add_triangles(geometry, surface, primitives++, draft);
    }
    std::vector<Bounds> boxes;
    std::ranges::transform(draft.polygons, std::back_inserter(boxes), &Polygon::bounds);
    draft.tree = tree_of(boxes, &CmNode::polygons, draft.effort);
    finish_polygons(draft, project.rules.merges_across_surfaces);
    Packer packer(project.names, project.rules);
    packer.add(draft, name, primitives);
    return packer.finish(0);
}

}  // namespace
}  // namespace building

Result<Cm> build_cm(const Map& map, const Areas* areas, const MaterialLookup& materials,
                    const BuildOptions& options) {
    return guarded({}, [&] {
        building::Project project(map.materials, materials, options, map.sides.size() + map.points.size());
        return building::cm_of_map(map, areas, project);
    });
}

Result<Cm> build_cm(const FinishedModels& model, std::string_view name, const MaterialLookup& materials,
                    const BuildOptions& options) {
    return guarded(name, [&] {
        building::Project project(model.geometry.materials, materials, options,
                                  model.geometry.indices.size() / 3);
        return building::cm_of_model(model, name, project);
    });
}

}  // namespace urtext::idtech4
