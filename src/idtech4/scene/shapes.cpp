#include "idtech4/scene/shapes.hpp"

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

}  // namespace

std::int32_t ShapeConverter::image_of_stage(const MaterialStage& stage, scene::Mixing mixing) {
    const auto& [file, texture] = material_cache_.image(stage.image);
    return texture ? images_.add(file, *texture, mixing) : scene::none;
}

std::int32_t ShapeConverter::material_named(const std::string& name) {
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

std::int32_t ShapeConverter::add(const Shape& shape, const Md5Mesh* weights) {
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

scene::Node node_of(const Instance& instance) {
    scene::Node node{
        .name = instance.name,
        .transform = scene::placement_from_z_up(instance.transform.origin, instance.transform.axes)};
    node.keys = instance.own_keys;
    return node;
}

}  // namespace urtext::idtech4
