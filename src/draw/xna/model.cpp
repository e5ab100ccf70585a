#include "urtext/xna/model.hpp"

#include <map>

#include <fmt/format.h>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "draw/subjects.hpp"
#include "draw/xna/given.hpp"
#include "urtext/draw/xna_device.hpp"
#include "xna/scene/skinning.hpp"

namespace urtext::draw {
namespace {

struct ModelPart {
    DrawCall call;
    glm::mat4 world;
    StockEffect stock;
    std::optional<xna::EffectInstance> compiled;  ///< In place of the stock effect.
    std::vector<Tracked> tracked;
    std::size_t technique = 0;
};

class XnaModel : public Subject {
public:
    XnaModel(const Context& context, std::string name, formats::LinkedAsset asset,
             const SubjectOptions& options)
        : name_(std::move(name)),
          options_(options),
          loaded_(std::move(asset)),
          device_(context, {options.exact_filtering}),
          given_(options.parameters, loaded_.game, name_, warnings_) {
        warnings_ = loaded_.warnings;
        const auto* const model = loaded_.asset->root.get<xna::Model>();
        if (!model)
            fail(ErrorCode::unsupported, Place{name_},
                 "this is neither a model nor an effect, so there is nothing to draw");

        skinning_ = skinning_of(*model, warnings_);
        for (std::size_t i = 0; skinning_ && i < skinning_->clips.size(); ++i)
            animations_.push_back(skinning_->clips[i].name);

        const glm::mat4 turn = rotation_by(options.rotation);
        const std::vector<xna::Matrix> bones = absolute_transforms(*model);
        for (const xna::Mesh& mesh : model->meshes) {
            for (std::size_t i = 0; i < mesh.parts.size(); ++i)
                add_part(mesh, i, turn * to_glm(mesh.bone < 0 ? xna::identity_matrix : bones[mesh.bone]));
        }
        given_.warn_of_unused();
    }

    Camera default_camera() const override { return extent_.framed({0, 1, 0}); }

    Result<Drawn> draw(const RenderTarget& target, const Frame& frame) override {
        return guarded(name_, [&] {
            const Camera& camera = frame.camera;
            std::vector<xna::Matrix> bones;
            if (const std::optional<std::size_t> clip = chosen_animation(*this, frame))
                bones = skin_transforms(*skinning_, skinning_->clips[*clip], frame.seconds);
            Drawn drawn;
            device_.state() = xna::DeviceState();
            for (ModelPart& part : parts_) {
                part.stock.bones = bones;
                drawn.techniques.push_back(draw_part(
                    part, target, {part.world, view_of(camera), direct3d_projection(camera, target)}));
                drawn.triangles += part.call.count / 3;
                ++drawn.parts;
            }
            return drawn;
        });
    }

private:
    void add_part(const xna::Mesh& mesh, std::size_t index, const glm::mat4& world) {
        const xna::MeshPart& source = mesh.parts[index];
        if (!source.vertices || !source.indices) return;
        ModelPart part{DrawCall{source.vertices, source.indices, Primitive::triangle_list, source.start_index,
                                3 * source.triangle_count, source.vertex_offset},
                       world};
        const std::vector<Vec4> positions = attribute_of(*source.vertices, xna::VertexUsage::position);
        for (std::int32_t i = 0; !positions.empty() && i < part.call.count; ++i) {
            const Vec4& position =
                positions[(*source.indices)[source.start_index + i] + source.vertex_offset];
            extent_.add(world * glm::vec4(position[0], position[1], position[2], 1));
        }

        const xna::Material material = source.material ? *source.material : xna::Material();
        if (const auto effect = material.effect ? material.effect->target.share<xna::Effect>() : nullptr;
            effect && !effect->techniques.empty()) {
            set_up_compiled(part, effect, material);
            choose_technique(part, mesh.name.value_or(""), index);
        } else {
            set_up_stock(part.stock, material);
            if (source.vertices->declaration.find(xna::VertexUsage::normal)) part.stock.use_default_lights();
        }
        parts_.push_back(std::move(part));
    }

    void set_up_stock(StockEffect& stock, const xna::Material& material) {
        using enum xna::MaterialKind;
        if (material.kind == compiled)
            return given_.warn(Code::approximated, {},
                               "a part without its effect is drawn with a white BasicEffect");
        stock.material = material;

        if (material.texture || given_.find("Texture") != nullptr)
            stock.texture = given_.texture_for("Texture", material.texture, TextureKind::flat);
        if (material.kind == dual_texture)
            stock.second_texture = given_.texture_for("Texture2", material.second_texture, TextureKind::flat);
        if (material.kind == environment_map)
            stock.second_texture =
                given_.texture_for("EnvironmentMap", material.second_texture, TextureKind::cube);
    }

    void set_up_compiled(ModelPart& part, const std::shared_ptr<const xna::Effect>& effect,
                         const xna::Material& material) {
        xna::EffectInstance& instance = part.compiled.emplace(effect, material);
        part.tracked = given_.set_numbers(instance);
        const std::vector<xna::ParameterValue> values = parameter_values(*effect, material);
        for (std::size_t i = 0; i < values.size(); ++i) {
            const xna::EffectParameter& parameter = effect->parameters[i];
            if (is_texture(parameter.type) && instance.find(parameter.name) == i)
                unwrap(instance.set(parameter.name, given_.texture_for(parameter.name, values[i].texture,
                                                                       sampled_kind(*effect, i))));
        }
    }

    void choose_technique(ModelPart& part, const std::string& mesh, std::size_t index) {
        const std::vector<xna::EffectTechnique>& techniques = part.compiled->effect().techniques;
        const char digit = index < mesh.size() ? mesh[mesh.size() - 1 - index] : ' ';
        if (!options_.technique.empty()) {
            const Result<std::size_t> named = part.compiled->technique(options_.technique);
            if (!named)
                given_.warn(Code::unmatched_option, options_.technique,
                            named.error().message + "; it keeps its first");
            part.technique = named.value_or(0);
        } else if (options_.technique_from_mesh_name) {
            // Recompiled effects list the Racing Game's techniques in another order, so try names first.
            static const std::map<char, std::string_view> racing_names{{'1', "ReflectionSpecular20"},
                                                                       {'4', "Specular20"},
                                                                       {'6', "DiffuseSpecular20"},
                                                                       {'8', "SpecularWithReflection20"}};
            const bool fits = is_digit(digit) && std::cmp_less(digit - '0', techniques.size());
            const Result<std::size_t> named =
                part.compiled->technique(racing_names.contains(digit) ? racing_names.at(digit) : " ");
            if (!named && !fits)
                given_.warn(
                    Code::unmatched_option, mesh,
                    fmt::format(
                        "the name {} gives part {} no technique that its effect has; it keeps its first",
                        quote(mesh), index));
            part.technique = named.value_or(fits ? digit - '0' : 0);
        }
    }

    /// Gives the name of its technique.
    std::string draw_part(ModelPart& part, const RenderTarget& target, const Transforms& transforms) {
        // A stock effect that names no texture draws with that of the part before.
        const xna::Object bound =
            std::exchange(device_.state(), xna::DeviceState()).pixel.samplers[0].texture;
        device_.state().pixel.samplers[0].texture = bound;
        if (!part.compiled) {
            part.stock.world = to_matrix(transforms.world);
            part.stock.view = to_matrix(transforms.view);
            part.stock.projection = to_matrix(transforms.projection);
            unwrap(device_.apply(part.stock));
            unwrap(device_.draw(target, part.call));
            return std::string(name_of(part.stock.material.kind));
        }
        set_tracked(part.tracked, transforms, *part.compiled);
        if (skinning_ && given_.find("Bones") == nullptr) set_bones(part.stock.bones, *part.compiled);
        const xna::EffectTechnique& technique = part.compiled->effect().techniques[part.technique];
        for (std::size_t pass = 0; pass < technique.passes.size(); ++pass) {
            unwrap(part.compiled->apply(part.technique, pass, device_.state()));
            unwrap(device_.draw(target, part.call));
        }
        return technique.name;
    }

    std::string name_;
    SubjectOptions options_;
    formats::LinkedAsset loaded_;
    XnaDevice device_;
    GivenValues given_;
    std::vector<ModelPart> parts_;
    Extent extent_;
    std::optional<xna::Skinning> skinning_;
};

}  // namespace

std::unique_ptr<Subject> show_xna_model(const Context& context, const std::string& name,
                                        const formats::LinkedAsset& asset, const SubjectOptions& options) {
    return std::make_unique<XnaModel>(context, name, asset, options);
}

}  // namespace urtext::draw
