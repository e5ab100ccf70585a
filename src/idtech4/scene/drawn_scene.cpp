#include "core/failure.hpp"
#include "idtech4/drawing/layout.hpp"
#include "idtech4/drawing/material_cache.hpp"
#include "idtech4/scene/models.hpp"
#include "scene/building.hpp"
#include "urtext/idtech4/scene.hpp"

namespace urtext::idtech4 {
namespace {

scene::Mixing mixing_of(const MaterialStage& stage) {
    if (stage.lighting != Lighting::ambient) return scene::Mixing::normal;
    if (stage.destination_factor == BlendFactor::one) return scene::Mixing::added;
    return stage.source_factor == BlendFactor::destination_color ? scene::Mixing::multiplied
                                                                 : scene::Mixing::normal;
}

const MaterialStage* main_stage(const Material& material) {
    const MaterialStage* first = nullptr;
    for (const MaterialStage& stage : material.stages) {
        if (!is_plain_stage(stage)) continue;
        if (stage.lighting == Lighting::diffuse) return &stage;
        if (!first) first = &stage;
    }
    return first;
}

/// Adds shapes to a scene as meshes, with their materials.
class ShapeConverter {
public:
    ShapeConverter(scene::Scene& scene, MaterialCache& materials)
        : scene_(scene), material_cache_(materials), images_(scene, materials.declarations().files()) {}

    /// Gives the mesh's index. With `weights`, whose vertices must be the shape's, it has influences.
    std::int32_t add(const Shape& shape, const Md5Mesh* weights = nullptr) {
        scene::Mesh mesh{shape.name};
        for (std::int32_t i = 0; i < shape.surfaces.count; ++i) {
            const Surface& surface = shape.geometry.surfaces[shape.surfaces.first + i];
            const std::int32_t material =
                surface.indices.count == 0 ? scene::none : material_named(shape.materials[i]);
            if (material == scene::none) continue;
            scene::Primitive& primitive = scene::primitive_for(mesh, material);
            scene::add_clockwise(primitive, surface.indices.of(shape.geometry.indices));
            for (const Vertex& vertex : surface.vertices.of(shape.geometry.vertices)) {
                primitive.positions.push_back(scene::point_from_z_up(vertex.position));
                primitive.normals.push_back(scene::direction_from_z_up(vertex.normal));
                primitive.coordinates.push_back(vertex.st);
            }
            if (!weights) continue;
            for (const Md5Vertex& vertex : surface.vertices.of(weights->vertices)) {
                std::vector<scene::Influence>& influences = primitive.influences.emplace_back();
                for (const Md5Weight& weight : vertex.weights.of(weights->weights))
                    influences.push_back({weight.joint, weight.scaled[3]});
            }
        }
        return scene::append(scene_.meshes, std::move(mesh));
    }

private:
    /// The material's index in the scene, or `none` if it is not drawn.
    std::int32_t material_named(const std::string& name) {
        const auto [entry, is_new] = materials_.try_emplace(name, scene::none);
        if (!is_new) return entry->second;
        const Material& material = material_cache_.material(name);
        if (material.stages.empty()) return scene::none;
        scene::Material made{.name = name, .is_two_sided = material.two_sided};
        if (const MaterialStage* const shown = main_stage(material)) {
            const bool is_see_through = material.coverage == Coverage::translucent;
            const scene::Mixing mixing = is_see_through ? mixing_of(*shown) : scene::Mixing::normal;
            made.color_picture = image_of_stage(*shown, mixing);
            std::ranges::transform(std::span(shown->color).first<3>(), made.color.begin(), scene::to_linear);
            // An undeclared material blends, but is hardly meant to be seen through.
            if (is_see_through &&
                material_cache_.declarations().find(DeclarationType::material, name) != nullptr) {
                made.alpha = scene::AlphaMode::blend;
                made.color[3] = shown->color[3];
            }
            if (shown->has_alpha_test) made.alpha = scene::AlphaMode::mask;
            made.alpha_cutoff = shown->alpha_threshold;
            for (const MaterialStage& stage : material.stages) {
                if (!is_plain_stage(stage) || mixing_of(stage) != scene::Mixing::added) continue;
                made.emission_picture = &stage == shown ? made.color_picture : image_of_stage(stage);
                if (made.emission_picture != scene::none)
                    std::ranges::transform(std::span(stage.color).first<3>(), made.emission.begin(),
                                           scene::to_linear);
            }
        }
        return entry->second = scene::append(scene_.materials, std::move(made));
    }

    std::int32_t image_of_stage(const MaterialStage& stage, scene::Mixing mixing = scene::Mixing::normal) {
        const auto& [file, texture] = material_cache_.image(stage.image);
        return texture ? images_.add(file, *texture, mixing) : scene::none;
    }

    scene::Scene& scene_;
    MaterialCache& material_cache_;
    scene::ImageTable images_;
    std::map<std::string, std::int32_t> materials_;
};

scene::Transform transform_of(const JointPose& pose) {
    const auto [x, y, z, w] = pose.orientation;
    const Vec3 axis = scene::direction_from_z_up({-x, -y, -z});
    return {scene::point_from_z_up(pose.position), {axis[0], axis[1], axis[2], w}};
}

/// Joint i becomes node i + 1, under one that holds them all.
void add_skeleton(const Skeleton& skeleton, scene::Scene& made) {
    made.nodes.push_back({"skeleton"});
    scene::Skin skin;
    for (std::int32_t joint = 0; joint < std::ssize(skeleton); ++joint) {
        // A parent listed after its child is ignored: no animation can have such a skeleton.
        const std::int32_t parent = skeleton.parents[joint] < joint ? skeleton.parents[joint] : -1;
        const scene::Matrix bound = scene::composed(transform_of(skeleton.pose[joint]));
        skin.joints.push_back(scene::append(
            made.nodes,
            scene::Node{
                std::string(skeleton.names[joint]), parent + 1,
                scene::decomposed(parent < 0 ? bound : scene::product(skin.inverse_binds[parent], bound))}));
        skin.inverse_binds.push_back(scene::inverse(bound));
    }
    made.skins.push_back(std::move(skin));
}

scene::Animation animation_of(const StandaloneModel::Animation& source, WorkBudget& budget) {
    const Md5Anim& anim = source.frames;
    budget.spend(anim.frame_count() * anim.skeleton.size(), "vertices to show");
    scene::Animation made{source.name};
    for (std::int32_t joint = 0; joint < std::ssize(anim.skeleton); ++joint)
        made.tracks.push_back({joint + 1});
    for (std::int64_t frame = 0; frame < std::ssize(anim.bounds); ++frame) {
        const std::vector<JointPose> pose = pose_in_frame(anim, frame);
        for (std::size_t joint = 0; joint < pose.size(); ++joint) {
            made.tracks[joint].seconds.push_back(static_cast<float>(frame) /
                                                 static_cast<float>(anim.frame_rate));
            made.tracks[joint].poses.push_back(transform_of(pose[joint]));
        }
    }
    return made;
}

}  // namespace

scene::Node node_of(const Instance& instance) {
    scene::Node node{
        .name = instance.name,
        .transform = scene::placement_from_z_up(instance.transform.origin, instance.transform.axes)};
    node.keys = instance.own_keys;
    return node;
}

scene::Scene model_scene(const StandaloneModel& model) {
    scene::Scene made{.warnings = model.warnings};
    const bool is_skinned = model.mesh && model.mesh->skeleton.size() > 0;
    if (is_skinned) add_skeleton(model.mesh->skeleton, made);
    MaterialCache materials(model.declarations);
    const std::int32_t mesh =
        ShapeConverter(made, materials).add(model.shape, is_skinned ? &*model.mesh : nullptr);
    made.nodes.push_back({.name = model.shape.name, .mesh = mesh, .skin = is_skinned ? 0 : scene::none});
    WorkBudget budget = WorkBudget::for_vertices();
    for (const StandaloneModel::Animation& animation : model.animations)
        made.animations.push_back(animation_of(animation, budget));
    std::ranges::move(materials.warnings(), std::back_inserter(made.warnings));
    return made;
}

Result<scene::Scene> to_scene(const Level& level, std::string_view entity_filter) {
    return guarded({}, [&] {
        const Layout layout = lay_out(level, entity_filter);
        scene::Scene made{.warnings = level.warnings};
        MaterialCache materials(level);
        ShapeConverter converter(made, materials);
        for (const Shape& shape : layout.shapes) converter.add(shape);
        for (const Instance& instance : layout.instances)
            made.nodes.emplace_back(node_of(instance)).mesh = instance.shape;
        return made;
    });
}

}  // namespace urtext::idtech4
