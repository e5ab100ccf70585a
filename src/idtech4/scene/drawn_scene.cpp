#include "core/failure.hpp"
#include "idtech4/scene/lighting.hpp"
#include "idtech4/scene/material_converter.hpp"
#include "idtech4/scene/models.hpp"
#include "idtech4/scene/skeletons.hpp"
#include "scene/building.hpp"
#include "urtext/idtech4/scene.hpp"

namespace urtext::idtech4 {
namespace {

void add_surface(scene::Primitive& primitive, const Geometry& geometry, const Surface& surface,
                 const StageValues& shown) {
    scene::add_clockwise(primitive, surface.indices.of(geometry.indices));
    for (const Vertex& vertex : surface.vertices.of(geometry.vertices)) {
        primitive.positions.push_back(scene::point_from_z_up(vertex.position));
        primitive.normals.push_back(scene::direction_from_z_up(vertex.normal));
        primitive.coordinates.push_back(shown.moved_place(vertex.st));
    }
}

void add_influences(scene::Primitive& primitive, const Md5Mesh& mesh, const Surface& surface) {
    for (const Md5Vertex& vertex : surface.vertices.of(mesh.vertices)) {
        std::vector<scene::Influence>& influences = primitive.influences.emplace_back();
        for (const Md5Weight& weight : vertex.weights.of(mesh.weights))
            influences.push_back({weight.joint, weight.scaled[3]});
    }
}

class LayoutConverter {
public:
    LayoutConverter(const Layout& layout, MaterialCache& materials, bool is_animated)
        : layout_(layout),
          materials_(materials),
          is_animated_(is_animated),
          converter_(made_, materials, ambience_of(layout, materials)) {}

    /// Its own warnings follow the given ones.
    scene::Scene convert(const Warnings& warnings) {
        made_.warnings = warnings;
        for (const Instance& instance : layout_.instances) add(instance);
        skeletons_.add_animations();
        std::ranges::move(materials_.warnings(), std::back_inserter(made_.warnings));
        return std::move(made_);
    }

private:
    struct Added {
        std::int32_t node, skin;
    };

    void add(const Instance& instance) {
        scene::Node node = node_of(instance);
        if (const auto& attachment = instance.attachment) {
            const Added& carrier = added_[attachment->carrier];
            const Transform own = is_animated_ ? attachment->on_joint : placed_on_carrier(*attachment);
            node.parent = is_animated_ ? made_.skins[carrier.skin].joints[attachment->joint] : carrier.node;
            node.transform = scene::placement_from_z_up(own.origin, own.axes);
        } else if (instance.is_hidden) {
            if (hidden_ == scene::none) hidden_ = scene::append(made_.nodes, {"hidden"});
            node.parent = hidden_;
        }
        const bool is_skinned = is_animated_ && instance.shape >= 0 && layout_.shapes[instance.shape].rig;
        const std::int32_t mesh = instance.shape < 0 ? scene::none : mesh_of(instance, is_skinned);
        if (!is_skinned) node.mesh = mesh;
        Added& added = added_.emplace_back(Added{scene::append(made_.nodes, std::move(node)), scene::none});
        lights_.add(made_, added.node, instance);
        if (!is_skinned) return;
        // glTF places a skinned mesh by its joints alone, and wants it at the top.
        added.skin = skeletons_.add(layout_.shapes[instance.shape], added.node);
        made_.nodes.push_back(
            {.name = layout_.shapes[instance.shape].name, .mesh = mesh, .skin = added.skin});
    }

    Transform placed_on_carrier(const Instance::Attachment& attachment) const {
        const Shape& body = layout_.shapes[layout_.instances[attachment.carrier].shape];
        return Transform::of(body.rig->pose_in(body.pose)[attachment.joint]).placed(attachment.on_joint);
    }

    std::int32_t mesh_of(const Instance& instance, bool is_skinned) {
        const Shape& shape = layout_.shapes[instance.shape];
        const Parameters parameters = parameters_of(instance.keys);
        std::vector<const ConvertedMaterial*> materials;
        for (std::int32_t i = 0; i < shape.surfaces.count; ++i) {
            const bool has_triangles = shape.geometry.surfaces[shape.surfaces.first + i].indices.count > 0;
            materials.push_back(has_triangles ? &converter_.of(shape.materials[i], parameters) : nullptr);
        }
        const auto [entry, is_new] = meshes_.try_emplace({instance.shape, materials});
        if (!is_new) return entry->second;
        const Geometry& geometry = is_skinned ? shape.rig->bound : shape.geometry;
        scene::Mesh mesh{shape.name};
        for (std::int32_t i = 0; i < shape.surfaces.count; ++i) {
            if (materials[i] == nullptr || materials[i]->material == scene::none) continue;
            const Surface& surface = geometry.surfaces[shape.surfaces.first + i];
            budget_.spend(cost_of(surface), "vertices to show");
            scene::Primitive& primitive = scene::primitive_for(mesh, materials[i]->material);
            add_surface(primitive, geometry, surface, materials[i]->shown);
            if (is_skinned) add_influences(primitive, shape.rig->mesh, surface);
        }
        return entry->second = scene::append(made_.meshes, std::move(mesh));
    }

    const Layout& layout_;
    MaterialCache& materials_;
    bool is_animated_;
    scene::Scene made_;
    MaterialConverter converter_;
    LightConverter lights_{layout_, materials_};
    Skeletons skeletons_{made_};
    std::vector<Added> added_;  // For each instance.
    std::int32_t hidden_ = scene::none;
    std::map<std::pair<std::int32_t, std::vector<const ConvertedMaterial*>>, std::int32_t> meshes_;
    WorkBudget budget_ = WorkBudget::for_vertices();
};

}  // namespace

scene::Node node_of(const Instance& instance) {
    scene::Node node{
        .name = instance.name,
        .transform = scene::placement_from_z_up(instance.transform.origin, instance.transform.axes)};
    node.keys = instance.own_keys;
    return node;
}

scene::Scene model_scene(const StandaloneModel& model) {
    MaterialCache materials(model.declarations);
    return LayoutConverter(model.layout, materials, true).convert(model.warnings);
}

Result<scene::Scene> to_scene(const Level& level, std::string_view entity_filter, bool is_animated) {
    return guarded({}, [&] {
        const Layout layout = lay_out(level, entity_filter);
        MaterialCache materials(level);
        scene::Scene made = LayoutConverter(layout, materials, is_animated).convert(level.warnings);
        if (const std::optional<Transform> eye = first_view(layout);
            eye && std::isnormal(length(eye->axes[0])))
            made.nodes.push_back(scene::players_camera(eye->origin, eye->axes[0]));
        return made;
    });
}

}  // namespace urtext::idtech4
