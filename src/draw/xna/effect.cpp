// An effect alone, on a quad or a sphere.
#include <algorithm>
#include <map>

#include "core/failure.hpp"
#include "core/limits.hpp"
#include "core/typed_text.hpp"
#include "draw/subjects.hpp"
#include "draw/xna/sampler_plan.hpp"
#include "draw/xna/shapes.hpp"
#include "urtext/xna/glsl.hpp"

namespace urtext::draw {
namespace {

class XnaEffect : public Subject {
public:
    XnaEffect(const Context& context, std::string name, const formats::LinkedAsset& asset,
              const SubjectOptions& options)
        : context_(context),
          name_(std::move(name)),
          device_(context, {options.exact_filtering}),
          instance_(asset.asset->root.share<xna::Effect>()),
          world_(rotation_by(options.rotation)),
          is_post_(options.effect.is_post) {
        warnings_ = asset.warnings;
        if (instance_.effect().techniques.empty())
            fail(ErrorCode::unsupported, {}, "the effect has no technique");
        if (!options.technique.empty()) technique_ = unwrap(instance_.technique(options.technique));
        if (!is_post_ && !options.effect.feed.empty())
            fail(ErrorCode::invalid_argument, {}, "only the passes of a post effect feed one another");

        GivenValues given(options.parameters, asset.game, name_, warnings_);
        tracked_ = given.set_numbers(instance_);
        set_textures(given);
        plan_ =
            plan_samplers(instance_, technique_, pass_count(options.effect.passes), options.effect, given);
        given.warn_of_unused();
        const EffectShape shape = options.effect.shape;
        is_sphere_ =
            shape == EffectShape::sphere || (shape == EffectShape::fitting && !is_post_ && reads_normals());
        if (is_sphere_ && is_post_) fail(ErrorCode::invalid_argument, {}, "a post effect is drawn on a quad");
        shape_ = is_sphere_ ? sphere_call() : quad_call();
    }

    Camera default_camera() const override {
        Extent extent;
        for (const float corner : {-0.8f, 0.8f})
            extent.add(glm::vec3(corner));  // The sphere then just fits the view.
        return extent.framed({0, 1, 0});
    }

    Result<Drawn> draw(const RenderTarget& target, const Frame& frame) override {
        return guarded(name_, [&] {
            xna::DeviceState& state = device_.state() = xna::DeviceState();
            Transforms transforms{glm::mat4(1), glm::mat4(1), glm::mat4(1)};
            if (is_sphere_) {
                transforms = {world_, view_of(frame.camera), direct3d_projection(frame.camera, target)};
            } else {
                constexpr std::uint32_t cull_none = 1;
                state[xna::StateId::depth_test] = 0;
                state[xna::StateId::cull_mode] = cull_none;
            }
            set_tracked(tracked_, transforms, instance_);
            draw_passes(target);
            const auto triangles = static_cast<std::size_t>(is_sphere_ ? shape_.count / 3 : 2);
            return Drawn{1, triangles, {instance_.effect().techniques[technique_].name}};
        });
    }

private:
    void set_textures(GivenValues& given) {
        const xna::Effect& effect = instance_.effect();
        for (std::size_t i = 0; i < effect.parameters.size(); ++i) {
            const xna::EffectParameter& parameter = effect.parameters[i];
            if (is_texture(parameter.type) && instance_.find(parameter.name) == i &&
                given.find(parameter.name) != nullptr)
                unwrap(instance_.set(parameter.name,
                                     given.texture_for(parameter.name, {}, sampled_kind(effect, i))));
        }
    }

    std::size_t pass_count(std::size_t wanted) const {
        const xna::EffectTechnique& technique = instance_.effect().techniques[technique_];
        const std::size_t all = technique.passes.size();
        if (wanted > all)
            fail(ErrorCode::invalid_argument, {}, "passes: found {}, but {} has {}", wanted,
                 quote(technique.name), all);
        const std::size_t count = wanted == 0 ? all : wanted;
        if (count > limits::effect_passes)
            fail(ErrorCode::limit, {}, "{} has {} passes, and at most {} are drawn", quote(technique.name),
                 all, limits::effect_passes);
        return count;
    }

    bool reads_normals() const {
        const auto state = std::make_unique<xna::DeviceState>();
        if (!plan_.empty()) unwrap(instance_.apply(technique_, 0, *state));
        return state->vertex.shader &&
               std::ranges::count(unwrap(translate(*state->vertex.shader)).inputs, "normal0") > 0;
    }

    void draw_passes(const RenderTarget& target) {
        xna::DeviceState& state = device_.state();
        std::vector<RenderTarget> results;
        for (std::size_t pass = 0; pass < plan_.size(); ++pass) {
            unwrap(instance_.apply(technique_, pass, state));
            for (const SamplerBinding& binding : plan_[pass]) {
                xna::StageState& stage =
                    binding.stage == xna::ShaderStage::pixel ? state.pixel : state.vertex;
                stage.samplers.at(binding.number).texture =
                    binding.result_of ? xna::Object::of(results.at(*binding.result_of)) : binding.texture;
            }
            const bool feeds_next = is_post_ && pass + 1 < plan_.size();
            if (feeds_next)
                results.emplace_back(unwrap(RenderTarget::create(context_, target.width(), target.height())))
                    .clear({});
            unwrap(device_.draw(feeds_next ? results.back() : target,
                                is_sphere_ || state.vertex.shader ? shape_ : sprite_for(target)));
        }
    }

    /// A pass without a vertex shader is meant for SpriteBatch, which puts texels on pixels.
    const DrawCall& sprite_for(const RenderTarget& target) {
        DrawCall& sprite = sprites_[{target.width(), target.height()}];
        if (!sprite.vertices)
            sprite =
                quad_call(-1 / static_cast<float>(target.width()), 1 / static_cast<float>(target.height()));
        return sprite;
    }

    Context context_;
    std::string name_;
    XnaDevice device_;
    xna::EffectInstance instance_;
    glm::mat4 world_;
    bool is_post_, is_sphere_ = false;
    std::size_t technique_ = 0;
    std::vector<Tracked> tracked_;
    std::vector<std::vector<SamplerBinding>> plan_;
    DrawCall shape_;
    std::map<std::pair<std::int32_t, std::int32_t>, DrawCall> sprites_;
};

}  // namespace

std::unique_ptr<Subject> show_xna_effect(const Context& context, const std::string& name,
                                         const formats::LinkedAsset& asset, const SubjectOptions& options) {
    return std::make_unique<XnaEffect>(context, name, asset, options);
}

}  // namespace urtext::draw
