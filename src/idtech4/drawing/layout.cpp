#include "idtech4/drawing/layout.hpp"

#include <numbers>

#include "core/c_numbers.hpp"
#include "core/failure.hpp"
#include "core/portable_math.hpp"
#include "core/unless_broken.hpp"
#include "core/vector_math.hpp"
#include "files/names.hpp"
#include "idtech4/arithmetic.hpp"
#include "idtech4/geometry_builder.hpp"
#include "idtech4/names.hpp"
#include "idtech4/text/keys.hpp"
#include "scene/building.hpp"
#include "scene/curves.hpp"
#include "scene/solids.hpp"
#include "urtext/core/text.hpp"
#include "urtext/idtech4/geometry.hpp"
#include "urtext/idtech4/map.hpp"

namespace urtext::idtech4 {
namespace {

constexpr Rgba plain_white{255, 255, 255, 255};

struct Triangles {
    void add_indices(const std::vector<std::uint32_t>& own) {
        for (const std::uint32_t index : own)
            indices.push_back(index + static_cast<std::uint32_t>(vertices.size()));
    }

    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
};

using ByMaterial = std::map<std::int32_t, Triangles>;

void add_brush_faces(std::span<const BrushSide> sides, ByMaterial& made) {
    std::vector<scene::HalfSpace> spaces;
    for (const BrushSide& side : sides)
        spaces.push_back({{side.plane[0], side.plane[1], side.plane[2]}, -side.plane[3]});
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const std::vector<Vec3> corners = scene::face_of(spaces, i);
        const auto [s, t] = texture_axes(spaces[i].normal);
        Triangles& triangles = made[sides[i].material];
        triangles.add_indices(scene::fan_indices(corners.size()));
        for (const Vec3& corner : corners) {
            const Vec3 flat{dot(corner, s), dot(corner, t), 1};
            triangles.vertices.push_back(
                {corner,
                 {dot(sides[i].texture_matrix[0], flat), dot(sides[i].texture_matrix[1], flat)},
                 spaces[i].normal,
                 plain_white});
        }
    }
}

/// Tessellates a patch, and returns the number of vertices made.
std::size_t add_curve(const Map& map, const Patch& patch, ByMaterial& made) {
    scene::Grid control(patch.width == 0 ? 0 : patch.height);
    for (std::int32_t i = 0; i < patch.points.count; ++i) {
        const PatchPoint& point = map.points[patch.points.first + i];
        control[i / patch.width].push_back({point.position, point.st});
    }
    const scene::Grid grid = scene::tessellate(std::move(control));
    Triangles& triangles = made[patch.material];
    triangles.add_indices(scene::grid_indices(grid));
    for (const std::vector<scene::CurvePoint>& row : grid) {
        for (const scene::CurvePoint& point : row)
            triangles.vertices.push_back({point.position, point.texture, point.normal, plain_white});
    }
    return grid.empty() ? 0 : grid.size() * grid[0].size();
}

/// An entity's brushes and patches as an editor shows them, with a surface for each material. Throws a
/// Failure.
Geometry geometry_of(const Map& map, const Entity& entity, WorkBudget& budget) {
    ByMaterial made;
    for (const Primitive& primitive : entity.primitives) {
        const std::span<const BrushSide> sides = primitive.sides.of(map.sides);
        budget.spend(primitive.patch ? add_curve(map, *primitive.patch, made) : sides.size() * sides.size(),
                     "vertices to show");
        add_brush_faces(sides, made);
    }
    GeometryBuilder builder;
    for (const auto& [material, triangles] : made)
        builder.surfaces.push_back({builder.materials.add(map.materials[material]),
                                    builder.vertices.append(triangles.vertices),
                                    builder.indices.append(triangles.indices)});
    return builder.finish();
}

Shape part_of(std::string_view name, const Geometry& geometry, Range surfaces) {
    Shape shape{std::string(name), geometry, surfaces};
    for (const Surface& surface : surfaces.of(geometry.surfaces))
        shape.materials.emplace_back(geometry.materials[surface.material]);
    return shape;
}

void apply_skin(const Skin& skin, Shape& shape) {
    for (std::string& material : shape.materials) {
        const auto found = std::ranges::find_if(skin.replacements, [&](const auto& replacement) {
            return replacement[0] == "*" || declaration_name(replacement[0]) == declaration_name(material);
        });
        if (found != skin.replacements.end()) material = (*found)[1];
    }
}

class Arranger {
public:
    explicit Arranger(const Level& level) : level_(level) {}

    Layout arrange(std::string_view entity_filter) {
        if (level_.world) {
            made_.areas = level_.world->areas;
            for (const ProcModel& model : level_.world->models)
                add_compiled(
                    part_of(level_.world->names[model.name], level_.world->geometry, model.surfaces));
        } else if (level_.packed_world) {
            made_.areas = level_.packed_world->areas;
            const Geometry geometry = unpack(*level_.packed_world);
            for (const PackedModel& model : level_.packed_world->models)
                add_compiled(part_of(level_.packed_world->names[model.name], geometry, model.meshes));
        } else if (level_.map) {
            add_uncompiled(*level_.map);
        }
        for (Instance& instance : entities_of(level_, entity_filter)) {
            if (!instance.keys.is_set("hide")) instance.shape = shape_for(instance);
            made_.instances.push_back(std::move(instance));
        }
        return std::move(made_);
    }

private:
    std::int32_t add_shape(Shape shape) {
        for (const Surface& surface : shape.surfaces.of(shape.geometry.surfaces))
            budget_.spend(surface.vertices.count + std::size_t{1} * surface.indices.count / 3,
                          "vertices to show");
        return scene::append(made_.shapes, std::move(shape));
    }

    void add_compiled(Shape shape) {
        const std::string name = shape.name;
        const std::int64_t area = name.starts_with("_area") ? parse_integer(name.substr(5)).value_or(-1) : -1;
        const bool is_area = area >= 0 && std::cmp_less(area, made_.areas.count());
        if (is_area || !level_.map) {
            made_.instances.push_back({.name = name,
                                       .shape = add_shape(std::move(shape)),
                                       .area = is_area ? static_cast<std::int32_t>(area) : -1});
        } else {
            inline_shapes_.emplace(fold_name(name), std::move(shape));
        }
    }

    void add_uncompiled(const Map& map) {
        for (const Entity& entity : map.entities) {
            if (entity.primitives.empty()) continue;
            const std::string name(entity.keys.find("model").value_or("world"));
            Shape shape = Shape::of(name, geometry_of(map, entity, budget_));
            if (&entity != map.entities.data() && entity.keys.find("model")) {
                inline_shapes_.emplace(fold_name(name), std::move(shape));
                continue;
            }
            const Transform transform =
                &entity == map.entities.data() ? Transform() : Transform{Transform::of(entity.keys).origin};
            made_.instances.push_back(
                {.name = name, .transform = transform, .shape = add_shape(std::move(shape))});
        }
    }

    std::optional<Shape> shape_named(const std::string& name) const {
        if (const auto found = inline_shapes_.find(name); found != inline_shapes_.end()) return found->second;
        if (const auto* model = asset_named(level_.static_models, name))
            return Shape::of(name, model->geometry);
        if (const auto* model = asset_named(level_.packed_models, name))
            return Shape::of(name, unpack(*model));
        if (const auto* mesh = asset_named(level_.meshes, name))
            return Shape::of(name, unwrap(skin(*mesh, mesh->skeleton.pose)));
        return std::nullopt;
    }

    std::int32_t shape_for(const Instance& instance) {
        const std::string model = fold_name(instance.keys.find("model").value_or(""));
        std::string skin(instance.keys.find("skin").value_or(""));
        const auto [entry, is_new] = known_.try_emplace({model, skin}, -1);
        if (!is_new || model.empty()) return entry->second;
        std::optional<Shape> shape = shape_named(model);
        if (const auto declared = unless_broken(level_.declarations.model(model)); declared && !shape) {
            shape = shape_named(fold_name(declared->mesh));
            if (skin.empty()) skin = declared->skin;
        }
        if (!shape) return -1;
        apply_skin(unless_broken(level_.declarations.skin(skin)).value_or(Skin()), *shape);
        return entry->second = add_shape(std::move(*shape));
    }

    const Level& level_;
    Layout made_;
    std::map<std::string, Shape> inline_shapes_;
    std::map<std::pair<std::string, std::string>, std::int32_t> known_;
    WorkBudget budget_ = WorkBudget::for_vertices();
};

}  // namespace

Shape Shape::of(std::string_view name, const Geometry& geometry) {
    return part_of(name, geometry, {0, static_cast<std::int32_t>(geometry.surfaces.size())});
}

Transform Transform::of(const Keys& keys, const std::string& prefix) {
    const auto value = [&](const char* key) {
        return keys.find(prefix + key).value_or(keys.find(key).value_or(""));
    };
    Transform transform{vector_in(value("origin"))};
    if (const std::vector<std::string_view> words = split_words(value("rotation")); words.size() == 9) {
        for (std::size_t i = 0; i < words.size(); ++i)
            transform.axes[i / 3][i % 3] = f32(leading_double(words[i]));
    } else {
        const double yaw = leading_double(value("angle")) * std::numbers::pi / 180;
        transform.axes[0] = {f32(math::cos(yaw)), f32(math::sin(yaw)), 0};
        transform.axes[1] = cross(transform.axes[2], transform.axes[0]);
    }
    return transform;
}

std::vector<Instance> entities_of(const Level& level, std::string_view entity_filter) {
    std::vector<Instance> instances;
    for (std::size_t i = 0; level.map && i < level.map->entities.size(); ++i) {
        const Keys& own = level.map->entities[i].keys;
        if (!passes_filter(own, entity_filter)) continue;
        Keys keys = unless_broken(level.declarations.spawn_keys(own)).value_or(own);
        const Transform transform = i == 0 ? Transform() : Transform::of(keys);
        instances.push_back({std::string(own.find("name").value_or(own.find("classname").value_or("entity"))),
                             own, std::move(keys), transform});
    }
    return instances;
}

Layout lay_out(const Level& level, std::string_view entity_filter) {
    return Arranger(level).arrange(entity_filter);
}

}  // namespace urtext::idtech4
