#include "idtech4/drawing/layout.hpp"

#include "core/failure.hpp"
#include "core/unless_broken.hpp"
#include "files/names.hpp"
#include "idtech4/drawing/brush_geometry.hpp"
#include "idtech4/drawing/model_library.hpp"
#include "idtech4/names.hpp"
#include "idtech4/text/keys.hpp"
#include "scene/building.hpp"
#include "urtext/core/text.hpp"

namespace urtext::idtech4 {
namespace {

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

const Rig::Animation* first_pose_of(const Rig& rig, const Keys& keys) {
    for (const std::string_view name :
         {keys.find("start_anim").value_or(""), keys.find("anim1").value_or(""),
          keys.find("anim").value_or(""), std::string_view("idle"), std::string_view("stand")}) {
        if (const Rig::Animation* const animation = rig.find(name)) return animation;
    }
    return nullptr;
}

class Arranger {
public:
    explicit Arranger(const Level& level) : level_(level), models_(level) {}

    void add_world() {
        if (level_.world) {
            made.areas = level_.world->areas;
            for (const ProcModel& model : level_.world->models)
                add_compiled(
                    part_of(level_.world->names[model.name], level_.world->geometry, model.surfaces));
        } else if (level_.packed_world) {
            made.areas = level_.packed_world->areas;
            const Geometry geometry = unpack(*level_.packed_world);
            for (const PackedModel& model : level_.packed_world->models)
                add_compiled(part_of(level_.packed_world->names[model.name], geometry, model.meshes));
        } else if (level_.map) {
            add_uncompiled(*level_.map);
        }
    }

    void add_entity(Instance instance) {
        instance.shape = shape_for(instance.keys);
        const Keys keys = instance.keys;
        const bool has_joints = instance.shape >= 0 && made.shapes[instance.shape].rig;
        const std::int32_t carrier = scene::append(made.instances, std::move(instance));
        if (!has_joints) return;
        add_head(carrier, keys);
        for (const auto& [key, name] : keys.pairs) {
            if (starts_without_case(key, "def_attach")) add_held(carrier, name);
        }
    }

    Warnings warnings() const { return models_.warnings(); }

    Layout made;

private:
    void add_head(std::int32_t carrier, const Keys& body) {
        const DialectRules& rules = rules_of(level_.declarations.dialect());
        const std::string name(body.find(rules.head_key).value_or(""));
        Keys keys = unless_broken(level_.declarations.entity_def(name)).value_or(Keys());
        if (!keys.find("model") && name != "-") keys = {{{"model", name}}};
        attach(carrier, {.name = "head", .keys = std::move(keys)},
               body.find(rules.head_joint_key).value_or(""), [&](const Transform& joint) {
                   return rules.heads_take_joints_axes ? joint : Transform{joint.origin};
               });
    }

    void add_held(std::int32_t carrier, const std::string& name) {
        const Keys keys = unless_broken(level_.declarations.entity_def(name)).value_or(Keys());
        attach(carrier, {.name = name, .keys = keys}, keys.find("joint").value_or(""),
               [&](const Transform& joint) {
                   return Transform{
                       joint.origin + vector_in(keys.find("origin").value_or("")),
                       joint.placed({{}, axis_of_angles(vector_in(keys.find("angles").value_or("")))}).axes};
               });
    }

    /// The game puts it where `place_for(joint)` says while the carrier is in its "ik_pose", and then binds
    /// it.
    void attach(std::int32_t carrier, Instance part, std::string_view joint_name, const auto& place_for) {
        const std::shared_ptr<const Rig> rig = made.shapes[made.instances[carrier].shape].rig;
        const std::optional<std::int32_t> joint = rig->joint_named(joint_name);
        part.shape = joint ? shape_for(part.keys) : -1;
        if (!joint || part.shape < 0) return;
        budget_.spend(16 * rig->mesh.skeleton.size(), "vertices to show");
        const Instance& body = made.instances[carrier];
        const Transform bound = Transform::of(rig->pose_in(rig->find("ik_pose"))[*joint]);
        part.attachment = {carrier, *joint, bound.inverse().placed(place_for(bound))};
        part.transform =
            body.transform.placed(Transform::of(rig->pose_in(made.shapes[body.shape].pose)[*joint])
                                      .placed(part.attachment->on_joint));
        part.name = fmt::format("{}_{}", body.name, part.name);
        part.is_hidden = body.is_hidden;
        made.instances.push_back(std::move(part));
    }

    std::int32_t add_shape(Shape shape) {
        for (const Surface& surface : shape.surfaces.of(shape.geometry.surfaces))
            budget_.spend(cost_of(surface), "vertices to show");
        return scene::append(made.shapes, std::move(shape));
    }

    void add_compiled(Shape shape) {
        const std::string name = shape.name;
        const std::int64_t area = name.starts_with("_area") ? parse_integer(name.substr(5)).value_or(-1) : -1;
        const bool is_area = area >= 0 && std::cmp_less(area, made.areas.count());
        if (is_area || !level_.map) {
            made.instances.push_back({.name = name,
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
            made.instances.push_back(
                {.name = name, .transform = transform, .shape = add_shape(std::move(shape))});
        }
    }

    std::int32_t shape_for(const Keys& keys) {
        const std::string model = fold_name(keys.find("model").value_or(""));
        if (model.empty()) return -1;
        const auto own = inline_shapes_.find(model);
        const ModelLibrary::Model* const found = own == inline_shapes_.end() ? models_.find(model) : nullptr;
        if (own == inline_shapes_.end() && found == nullptr) return -1;
        std::string skin(keys.find("skin").value_or(""));
        if (skin.empty() && found != nullptr) skin = found->skin;
        const Rig::Animation* const pose =
            found != nullptr && found->rig ? first_pose_of(*found->rig, keys) : nullptr;
        const auto [entry, is_new] = known_.try_emplace({model, skin, pose != nullptr ? pose->name : ""});
        if (!is_new) return entry->second;
        Shape shape = found != nullptr ? Shape::of(found->name, found->geometry) : own->second;
        if (found != nullptr && found->rig) {
            std::tie(shape.rig, shape.pose) = std::tie(found->rig, pose);
            shape.geometry = shape.rig->geometry_in(pose);
        }
        apply_skin(unless_broken(level_.declarations.skin(skin)).value_or(Skin()), shape);
        return entry->second = add_shape(std::move(shape));
    }

    const Level& level_;
    ModelLibrary models_;
    std::map<std::string, Shape> inline_shapes_;
    std::map<std::array<std::string, 3>, std::int32_t> known_;
    WorkBudget budget_ = WorkBudget::for_vertices();
};

}  // namespace

Shape Shape::of(std::string_view name, const Geometry& geometry) {
    return part_of(name, geometry, {0, static_cast<std::int32_t>(geometry.surfaces.size())});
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
    Arranger arranger(level);
    arranger.add_world();
    for (Instance& instance : entities_of(level, entity_filter)) {
        instance.is_hidden = instance.keys.is_set("hide");
        arranger.add_entity(std::move(instance));
    }
    return std::move(arranger.made);
}

Layout lay_out(const Declarations& declarations, Instance entity, Warnings& warnings) {
    const Level empty{declarations};
    Arranger arranger(empty);
    arranger.add_entity(std::move(entity));
    std::ranges::move(arranger.warnings(), std::back_inserter(warnings));
    return std::move(arranger.made);
}

std::optional<Transform> first_view(const Layout& layout) {
    constexpr Vec3 eye_height{0, 0, 68};
    for (const std::string_view kind : {"info_player_start", "info_player_"}) {
        for (const Instance& instance : layout.instances) {
            if (starts_without_case(instance.keys.find("classname").value_or(""), kind))
                return Transform{instance.transform.origin + eye_height, instance.transform.axes};
        }
    }
    return std::nullopt;
}

}  // namespace urtext::idtech4
