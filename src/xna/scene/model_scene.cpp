#include <cmath>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/unless_broken.hpp"
#include "image/pixel_work.hpp"
#include "scene/building.hpp"
#include "scene/pictures.hpp"
#include "urtext/core/text.hpp"
#include "urtext/xna/material.hpp"
#include "urtext/xna/scene.hpp"
#include "xna/scene/skinning.hpp"

namespace urtext::xna {
namespace {

const Texture* flat_texture(const Reference& reference) {
    const Texture* const texture = reference ? reference->target.get<Texture>() : nullptr;
    return texture != nullptr && texture->kind == TextureKind::flat ? texture : nullptr;
}

enum class Role { diffuse, normals, specular, other, unknown };

// Only a parameter's name tells what it is for.
Role role_of(const std::string& name) {
    const auto has = [&](std::string_view words) {
        return std::ranges::any_of(
            split_words(words), [&](std::string_view word) { return name.find(word) != std::string::npos; });
    };
    if (has("normal bump")) return Role::normals;
    if (has("spec gloss")) return Role::specular;
    if (has("diffuse albedo") || name == "texture") return Role::diffuse;
    return has("height shadow reflect") ? Role::other : Role::unknown;
}

/// The first for each role.
std::map<Role, Reference> textures_of(const Material& material) {
    std::map<Role, Reference> textures;
    if (material.kind != MaterialKind::compiled) textures[Role::diffuse] = material.texture;
    for (const ParameterValue& value : material.values) {
        if (flat_texture(value.texture) != nullptr)
            textures.emplace(role_of(lower_case(value.name)), value.texture);
    }
    textures.emplace(Role::diffuse, textures[Role::unknown]);
    return textures;
}

/// A compiled effect's, or nothing.
std::span<const float> numbers_of(const Material& material, std::string_view name) {
    const auto found = std::ranges::find_if(
        material.values, [&](const ParameterValue& value) { return equal_without_case(value.name, name); });
    return found == material.values.end() ? std::span<const float>() : found->numbers;
}

void add_relief(scene::Material& made, const Material& material, std::map<Role, Reference>& textures,
                scene::ImageTable& images) {
    if (const Texture* const stored = flat_texture(textures[Role::normals])) {
        made.normal_picture = images.add(textures[Role::normals]->name,
                                         unless_broken(unpacked_normals(*stored)).value_or(*stored),
                                         scene::Treatment::for_normals());
    }
    if (const Texture* const texture = flat_texture(textures[Role::specular]))
        made.specular_picture = images.add(textures[Role::specular]->name, *texture);
    if (made.normal_picture == scene::none && made.specular_picture == scene::none) return;
    const std::span<const float> power = numbers_of(material, "SpecularPower");
    // The roughness whose highlight is as wide as that of Blinn's power.
    made.roughness =
        std::sqrt(std::sqrt(2 / (2 + std::fmax(power.empty() ? material.specular_power : power[0], 0.0f))));
}

/// Its textures are added to `images`.
scene::Material scene_material(const Material& material, scene::ImageTable& images) {
    std::map<Role, Reference> textures = textures_of(material);
    const Reference color = textures[Role::diffuse];
    scene::Material made{material.effect ? material.effect->name : std::string(name_of(material.kind))};
    if (color) made.name = color->name;
    if (const Texture* const texture = flat_texture(color))
        made.color_picture = images.add(color->name, *texture);
    const std::span<const float> given = numbers_of(material, "DiffuseColor");
    const auto [red, green, blue] =
        scene::to_linear(given.size() >= 3 ? Vec3{given[0], given[1], given[2]} : material.diffuse);
    made.color = {red, green, blue, material.alpha};
    made.emission = scene::to_linear(material.emissive);
    if (material.emissive != Vec3{}) made.emission_picture = made.color_picture;
    if (material.alpha < 1) made.alpha = scene::AlphaMode::blend;
    if (material.kind == MaterialKind::alpha_test) made.alpha = scene::AlphaMode::mask;
    made.alpha_cutoff = (static_cast<float>(material.reference_alpha) + 0.5f) / 255;
    add_relief(made, material, textures, images);
    return made;
}

bool survives_decomposing(const Bone& bone) {
    const Matrix again = scene::composed(scene::decomposed(bone.transform));
    float largest = 0;
    for (const float number : std::span(bone.transform).first<11>())
        largest = std::max(largest, std::abs(number));
    return std::ranges::equal(again, bone.transform,
                              [&](float a, float b) { return std::abs(a - b) <= largest / 4096; });
}

/// A buffer's elements, each read once for all the parts that share it.
struct Elements {
    explicit Elements(const VertexBuffer& buffer)
        : positions(attribute_of(buffer, VertexUsage::position)),
          normals(attribute_of(buffer, VertexUsage::normal)),
          coordinates(attribute_of(buffer, VertexUsage::texture_coordinate)),
          second_coordinates(attribute_of(buffer, VertexUsage::texture_coordinate, 1)),
          colors(attribute_of(buffer, VertexUsage::color)),
          joints(attribute_of(buffer, VertexUsage::blend_indices)),
          weights(attribute_of(buffer, VertexUsage::blend_weight)) {
        // A fourth weight that the buffer lacks has been filled in as 1.
        const VertexElement* const element = buffer.declaration.find(VertexUsage::blend_weight);
        for (Vec4& four : weights) four[3] = element->format < VertexFormat::vector4 ? 0 : four[3];
    }

    std::vector<Vec4> positions, normals, coordinates, second_coordinates, colors, joints, weights;
};

class ModelConverter {
public:
    explicit ModelConverter(const Model& model)
        : model_(model), skinning_(skinning_of(model, made_.warnings)) {}

    scene::Scene convert() {
        if (skinning_) add_skeleton();
        const bool keeps_bones = !skinning_ && std::ranges::all_of(model_.bones, survives_decomposing);
        const std::vector<std::int32_t> bone_nodes = keeps_bones ? add_bones() : std::vector<std::int32_t>();
        const std::vector<Matrix> absolute = absolute_transforms(model_);
        for (const Mesh& mesh : model_.meshes) {
            const bool is_skinned = skinning_ && std::ranges::all_of(mesh.parts, [&](const MeshPart& part) {
                                        return part.vertices && !elements_of(part).joints.empty() &&
                                               !elements_of(part).weights.empty();
                                    });
            scene::Mesh converted{mesh.name.value_or("mesh")};
            for (const MeshPart& part : mesh.parts) {
                if (!part.vertices || !part.indices || elements_of(part).positions.empty()) continue;
                converted.primitives.push_back(primitive_of(part, is_skinned));
                if (!keeps_bones && !is_skinned && mesh.bone >= 0)
                    scene::bake(absolute[mesh.bone], converted.primitives.back());
            }
            made_.nodes.push_back(
                {.name = converted.name,
                 .parent = keeps_bones && mesh.bone >= 0 ? bone_nodes[mesh.bone] : scene::none,
                 .skin = is_skinned ? 0 : scene::none});
            made_.nodes.back().mesh = scene::append(made_.meshes, std::move(converted));
        }
        return std::move(made_);
    }

private:
    /// Gives each bone's node.
    std::vector<std::int32_t> add_bones() {
        std::vector<std::int32_t> nodes(model_.bones.size(), scene::none);
        for (std::int32_t start = 0; start < std::ssize(nodes); ++start) {
            std::vector<std::int32_t> line;
            for (std::int32_t bone = start; bone >= 0 && nodes[bone] == scene::none;
                 bone = model_.bones[bone].parent)
                line.push_back(bone);
            for (; !line.empty(); line.pop_back()) {
                const Bone& bone = model_.bones[line.back()];
                nodes[line.back()] =
                    scene::append(made_.nodes, scene::Node{bone.name.value_or("bone"),
                                                           bone.parent < 0 ? scene::none : nodes[bone.parent],
                                                           scene::decomposed(bone.transform)});
            }
        }
        return nodes;
    }

    /// Where the skinning has no names, the model's bones hold the same tree somewhere.
    std::optional<std::size_t> first_bone_of_skeleton() const {
        const std::vector<std::int32_t>& parents = skinning_->parents;
        for (std::size_t first = 0; first + parents.size() <= model_.bones.size(); ++first) {
            std::size_t joint = 1;
            while (joint < parents.size() &&
                   std::cmp_equal(model_.bones[first + joint].parent, first + parents[joint]))
                ++joint;
            if (joint == parents.size()) return first;
        }
        return std::nullopt;
    }

    void add_skeleton() {
        const std::optional<std::size_t> first = first_bone_of_skeleton();
        made_.nodes.push_back({"skeleton"});
        scene::Skin skin{.inverse_binds = skinning_->inverse_binds};
        for (std::size_t joint = 0; joint < skinning_->parents.size(); ++joint) {
            std::optional<std::string> name = first ? model_.bones[*first + joint].name : std::nullopt;
            if (joint < skinning_->names.size()) name = skinning_->names[joint];
            skin.joints.push_back(scene::append(
                made_.nodes,
                scene::Node{name.value_or(fmt::format("joint {}", joint)), skinning_->parents[joint] + 1,
                            scene::decomposed(skinning_->bind_pose[joint])}));
        }
        for (const Skinning::Clip& clip : skinning_->clips) {
            scene::Animation& animation = made_.animations.emplace_back(scene::Animation{clip.name});
            for (std::size_t joint = 0; joint < clip.keys.size(); ++joint) {
                if (!clip.keys[joint].empty()) animation.tracks.push_back({skin.joints[joint]});
                for (const Skinning::Key& key : clip.keys[joint]) {
                    animation.tracks.back().seconds.push_back(key.seconds);
                    animation.tracks.back().poses.push_back(scene::decomposed(key.transform));
                }
            }
        }
        made_.skins.push_back(std::move(skin));
    }

    const Elements& elements_of(const MeshPart& part) {
        return elements_.try_emplace(part.vertices.get(), *part.vertices).first->second;
    }

    std::int32_t material_of(const MeshPart& part) {
        const auto [entry, is_new] = materials_.try_emplace(part.material.get(), scene::none);
        if (is_new && part.material)
            entry->second = scene::append(made_.materials, scene_material(*part.material, images_));
        return entry->second;
    }

    void add_vertex(scene::Primitive& primitive, const MeshPart& part, std::size_t i, bool is_skinned) {
        const Elements& all = elements_of(part);
        primitive.positions.push_back({all.positions[i][0], all.positions[i][1], all.positions[i][2]});
        if (!all.normals.empty())
            primitive.normals.push_back({all.normals[i][0], all.normals[i][1], all.normals[i][2]});
        if (!all.coordinates.empty())
            primitive.coordinates.push_back({all.coordinates[i][0], all.coordinates[i][1]});
        if (!all.second_coordinates.empty())
            primitive.second_coordinates.push_back(
                {all.second_coordinates[i][0], all.second_coordinates[i][1]});
        if (!all.colors.empty() && part.material && part.material->vertex_color) {
            std::ranges::transform(all.colors[i], primitive.colors.emplace_back().begin(), [](float share) {
                return static_cast<std::uint8_t>(share > 0 ? std::lround(255 * std::min(share, 1.0f)) : 0);
            });
        }
        if (!is_skinned) return;
        std::vector<scene::Influence>& influences = primitive.influences.emplace_back();
        for (std::size_t k = 0; k < 4; ++k) {
            if (all.joints[i][k] >= 0 && all.joints[i][k] < static_cast<float>(skinning_->parents.size()))
                influences.push_back({static_cast<std::int32_t>(all.joints[i][k]), all.weights[i][k]});
        }
    }

    scene::Primitive primitive_of(const MeshPart& part, bool is_skinned) {
        budget_.spend(part.triangle_count, "vertices to show");
        scene::Primitive primitive{material_of(part)};
        std::map<std::size_t, std::uint32_t> numbers;
        for (std::int32_t i = 0; i < 3 * part.triangle_count; ++i) {
            const std::int32_t reversed = i - i % 3 + (3 - i % 3) % 3;
            const std::size_t vertex =
                std::size_t{(*part.indices)[part.start_index + reversed]} + part.vertex_offset;
            const auto [entry, is_new] = numbers.try_emplace(vertex, numbers.size());
            if (is_new) add_vertex(primitive, part, vertex, is_skinned);
            primitive.indices.push_back(entry->second);
        }
        return primitive;
    }

    const Model& model_;
    scene::Scene made_;
    std::optional<Skinning> skinning_;
    scene::ImageTable images_{made_, SearchPath()};
    WorkBudget budget_ = WorkBudget::for_vertices();
    std::map<const VertexBuffer*, Elements> elements_;
    std::map<const Material*, std::int32_t> materials_;
};

}  // namespace

Result<scene::Scene> to_scene(const Model& model) {
    return guarded({}, [&] { return ModelConverter(model).convert(); });
}

}  // namespace urtext::xna
