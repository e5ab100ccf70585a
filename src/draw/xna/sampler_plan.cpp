#include "draw/xna/sampler_plan.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/failure.hpp"
#include "core/sizes.hpp"
#include "core/typed_text.hpp"
#include "urtext/xna/glsl.hpp"

namespace urtext::draw {
namespace {

/// One that a pass's shaders read.
struct ReadSampler {
    SamplerBinding binding;
    TextureKind kind{};
    /// Those that it has of its texture's name, its own and its register's, in that order.
    std::vector<std::string> names;
};

std::vector<std::string> names_of(const xna::EffectInstance& instance, const xna::Shader& shader,
                                  std::int32_t number) {
    const std::vector<xna::EffectParameter>& parameters = instance.effect().parameters;
    std::vector<std::string> names;
    for (const xna::ShaderConstant& constant : shader.constants) {
        const std::int64_t element = std::int64_t{number} - constant.registers.first;
        if (constant.set != xna::RegisterSet::sampler || element < 0 || element >= constant.registers.count)
            continue;
        const std::optional<std::size_t> sampler = instance.find(constant.name);
        if (sampler && element < std::ssize(parameters[*sampler].samplers)) {
            for (const xna::EffectState& state : parameters[*sampler].samplers[to_size(element)]) {
                if (state.id == xna::StateId::texture && state.parameter)
                    names.push_back(parameters[*state.parameter].name);
            }
        }
        names.push_back(constant.name);
    }
    names.push_back(fmt::format("{}{}", shader.stage == xna::ShaderStage::pixel ? "s" : "vs", number));
    return names;
}

/// With the textures that were given.
std::vector<ReadSampler> read_samplers(const xna::EffectInstance& instance, const xna::DeviceState& state,
                                       GivenValues& given) {
    std::vector<ReadSampler> all;
    for (const xna::StageState* stage : {&state.pixel, &state.vertex}) {
        if (!stage->shader) continue;
        for (const xna::GlslShader shader = unwrap(translate(*stage->shader));
             const xna::GlslSampler& used : shader.samplers) {
            ReadSampler sampler{{shader.stage, used.number, stage->samplers.at(used.number).texture},
                                used.kind,
                                names_of(instance, *stage->shader, used.number)};
            for (const std::string& name : sampler.names) {
                // The instance already holds the textures that were given by their own names.
                const std::optional<std::size_t> parameter = instance.find(name);
                const bool is_held = parameter && is_texture(instance.effect().parameters[*parameter].type);
                if (!is_held && given.find(name) != nullptr)
                    sampler.binding.texture = given.texture_for(name, {}, used.kind);
            }
            all.push_back(std::move(sampler));
        }
    }
    return all;
}

/// Follows which texture holds which pass's result.
class Feeding {
public:
    explicit Feeding(std::string named) : named_(std::move(named)) {}

    void feed(std::vector<ReadSampler>& samplers, std::size_t pass) {
        if (pass > 0) {
            for (const ReadSampler* sampler : fed_among(samplers)) results_[sampler->names[0]] = pass - 1;
        }
        for (ReadSampler& sampler : samplers) {
            read_.insert(sampler.names[0]);
            if (const auto found = results_.find(sampler.names[0]); found != results_.end())
                sampler.binding.result_of = found->second;
        }
    }

    void require_named_was_fed() const {
        if (!named_.empty() && results_.empty())
            fail(ErrorCode::invalid_argument, {}, "no pass after the first samples {}, so it cannot be fed",
                 quote(named_));
    }

private:
    std::vector<const ReadSampler*> fed_among(const std::vector<ReadSampler>& samplers) const {
        std::vector<const ReadSampler*> named;
        std::vector<const ReadSampler*> new_ones;
        std::vector<const ReadSampler*> open;
        std::vector<const ReadSampler*> flat;
        for (const ReadSampler& sampler : samplers) {
            if (sampler.kind != TextureKind::flat) continue;
            flat.push_back(&sampler);
            if (std::ranges::count(sampler.names, named_) > 0) named.push_back(&sampler);
            if (!sampler.binding.texture.is_null()) continue;
            open.push_back(&sampler);
            if (!read_.contains(sampler.names[0])) new_ones.push_back(&sampler);
        }
        if (!named_.empty()) return named;
        if (!open.empty()) return new_ones.empty() ? open : new_ones;
        flat.resize(std::min<std::size_t>(flat.size(), 1));
        return flat;
    }

    std::string named_;
    std::set<std::string> read_;
    std::map<std::string, std::size_t> results_;
};

}  // namespace

std::vector<std::vector<SamplerBinding>> plan_samplers(const xna::EffectInstance& instance,
                                                       std::size_t technique, std::size_t passes,
                                                       const EffectOptions& options, GivenValues& given) {
    std::vector<std::vector<SamplerBinding>> plan(passes);
    const auto state = std::make_unique<xna::DeviceState>();
    Feeding feeding(options.feed);
    for (std::size_t pass = 0; pass < passes; ++pass) {
        unwrap(instance.apply(technique, pass, *state));
        std::vector<ReadSampler> samplers = read_samplers(instance, *state, given);
        if (options.is_post) feeding.feed(samplers, pass);
        for (auto& [binding, kind, names] : samplers) {
            if (binding.texture.is_null() && !binding.result_of)
                binding.texture = given.texture_for(names[0], {}, kind);
            plan[pass].push_back(std::move(binding));
        }
    }
    if (passes > 1) feeding.require_named_was_fed();
    return plan;
}

}  // namespace urtext::draw
