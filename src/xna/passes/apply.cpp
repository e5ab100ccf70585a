#include <algorithm>
#include <bit>

#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "xna/effect/effect_parser.hpp"
#include "xna/effect/state_names.hpp"
#include "xna/passes/constants.hpp"

namespace urtext::xna {
namespace {

class PassApplier {
public:
    PassApplier(const EffectInstance& values, DeviceState& device)
        : values_(values), effect_(values.effect()), device_(device) {}

    void apply(const EffectState& state) {
        if (!pass_state(static_cast<std::uint32_t>(state.id)))
            fail(ErrorCode::unsupported, {},
                 "state of a pass: found {}, expected 0 to 102, 146, 147, 160 or 178",
                 static_cast<std::uint32_t>(state.id));
        switch (state.id) {
            case StateId::vertex_shader: return set_shader(state, ShaderStage::vertex, device_.vertex);
            case StateId::pixel_shader: return set_shader(state, ShaderStage::pixel, device_.pixel);
            case StateId::pixel_shader_constant: return set_constants(state);
            case StateId::sampler: return set_whole_sampler(state);
            default: device_[state.id] = word_of(state);
        }
    }

private:
    const EffectParameter& parameter_of(const EffectState& state) const {
        if (*state.parameter >= effect_.parameters.size()) malformed({}, "a state refers to no parameter");
        return effect_.parameters[*state.parameter];
    }

    std::vector<float> computed(const Preshader& expression, std::size_t count) const {
        const auto scratch = std::make_unique<StageState>();
        run_preshader(expression, values_, *scratch);
        std::vector<float> numbers;
        for (std::size_t i = 0; i < std::min(count, 4 * scratch->floats.size()); ++i)
            numbers.push_back(scratch->floats[i / 4][i % 4]);
        return numbers;
    }

    /// Which of its parameter's elements a state takes.
    std::size_t element_of(const EffectState& state) const {
        const std::int32_t element =
            state.expression ? to_integer(static_cast<double>(computed(*state.expression, 1)[0])) : 0;
        const EffectParameter& array = parameter_of(state);
        if (element < 0 || element >= std::max(array.elements, 1))
            fail(ErrorCode::invalid_argument, {}, "a pass takes element {} of {}, which has {}", element,
                 quote(array.name), array.elements);
        return element;
    }

    std::vector<float> numbers_of(const EffectState& state) const {
        if (!state.parameter)
            return state.expression ? computed(*state.expression, state.value.numbers.size())
                                    : state.value.numbers;
        const std::size_t element = element_of(state);
        const std::vector<float>& all = values_.numbers(*state.parameter);
        if (!state.expression) return all;
        const auto each = std::ssize(all) / std::max(parameter_of(state).elements, 1);
        const auto first = all.begin() + static_cast<std::ptrdiff_t>(element) * each;
        return {first, first + each};
    }

    std::uint32_t word_of(const EffectState& state) const {
        const auto id = static_cast<std::uint32_t>(state.id);
        const std::vector<float> numbers = numbers_of(state);
        if (numbers.empty()) malformed({}, "state {} has no number", id);
        const bool is_float = state.id == StateId::slope_depth_bias || state.id == StateId::depth_bias ||
                              state.id == StateId::lod_bias;
        const bool is_literal_word =
            !state.parameter && !state.expression && state.value.type != ParameterType::single;
        std::uint32_t word =
            is_float ? std::bit_cast<std::uint32_t>(numbers[0]) : to_integer(static_cast<double>(numbers[0]));
        if (is_literal_word && !state.value.words.empty()) word = state.value.words[0];
        for (const StateRange& range : state_ranges()) {
            if (id >= range.first_id && id <= range.last_id && (word < range.least || word > range.most))
                malformed({}, "state {}: found {}, expected {} to {}", id, word, range.least, range.most);
        }
        return word;
    }

    std::shared_ptr<const Shader> shader_of(const EffectState& state) const {
        if (state.shader) return state.shader;
        const std::size_t element = state.parameter ? element_of(state) : 0;
        const EffectValue& holder = state.parameter ? parameter_of(state) : state.value;
        if (!is_shader(holder.type) || element >= holder.words.size() ||
            holder.words[element] >= effect_.objects.size())
            return nullptr;
        return effect_.objects[holder.words[element]].shader;
    }

    void set_shader(const EffectState& state, ShaderStage kind, StageState& stage) const {
        stage.shader = shader_of(state);
        if (!stage.shader) return;
        if (stage.shader->stage != kind) malformed({}, "a pass has a shader in the other stage's place");
        load_constants(stage.shader->constants, values_, stage);
        if (stage.shader->preshader) run_preshader(*stage.shader->preshader, values_, stage);
        for (const ShaderConstant& constant : stage.shader->constants) {
            const std::optional<std::size_t> parameter =
                constant.set == RegisterSet::sampler ? values_.find(constant.name) : std::nullopt;
            if (!parameter) continue;
            const auto& elements = effect_.parameters[*parameter].samplers;
            for (std::size_t i = 0; i < std::min<std::size_t>(elements.size(), constant.registers.count); ++i)
                set_sampler(elements[i], constant.registers.first + i, stage);
        }
    }

    void set_constants(const EffectState& state) {
        const std::vector<float> numbers = numbers_of(state);
        const std::size_t count = (numbers.size() + 3) / 4;
        if (state.index + std::uint64_t{count} > device_.pixel.floats.size())
            malformed({}, "a pass sets {} constants from register {}, but there are {}", count, state.index,
                      device_.pixel.floats.size());
        for (std::size_t i = 0; i < 4 * count; ++i)
            device_.pixel.floats[state.index + i / 4][i % 4] = i < numbers.size() ? numbers[i] : 0;
    }

    void set_whole_sampler(const EffectState& state) {
        constexpr std::uint32_t first_of_vertices = 257;
        const auto& elements = state.parameter ? parameter_of(state).samplers : state.value.samplers;
        const std::size_t element = state.parameter ? element_of(state) : 0;
        if (element >= elements.size())
            malformed({}, "a pass sets sampler {} to what is no sampler", state.index);
        const bool is_of_vertices = state.index >= first_of_vertices;
        set_sampler(elements[element], is_of_vertices ? state.index - first_of_vertices : state.index,
                    is_of_vertices ? device_.vertex : device_.pixel);
    }

    void set_sampler(const std::vector<EffectState>& states, std::size_t number, StageState& stage) const {
        if (number >= stage.samplers.size())
            malformed({}, "sampler: found number {}, expected less than {}", number, stage.samplers.size());
        SamplerState& sampler = stage.samplers[number];
        for (const EffectState& state : states) {
            switch (state.id) {
                case StateId::texture:
                    if (state.parameter && is_texture(parameter_of(state).type))
                        sampler.texture = values_.texture(*state.parameter);
                    break;
                case StateId::address_u: sampler.address[0] = word_of(state); break;
                case StateId::address_v: sampler.address[1] = word_of(state); break;
                case StateId::address_w: sampler.address[2] = word_of(state); break;
                case StateId::border_color: sampler.border_color = word_of(state); break;
                case StateId::mag_filter: sampler.mag_filter = word_of(state); break;
                case StateId::min_filter: sampler.min_filter = word_of(state); break;
                case StateId::mip_filter: sampler.mip_filter = word_of(state); break;
                case StateId::lod_bias: sampler.lod_bias = std::bit_cast<float>(word_of(state)); break;
                case StateId::max_mip_level: sampler.max_mip_level = word_of(state); break;
                case StateId::max_anisotropy: sampler.max_anisotropy = word_of(state); break;
                default: break;  // XNA has no sRGB.
            }
        }
    }

    const EffectInstance& values_;
    const Effect& effect_;
    DeviceState& device_;
};

}  // namespace

DeviceState::DeviceState() {
    using enum StateId;
    DeviceState& self = *this;
    for (const StateRange& range : state_ranges()) {
        for (std::uint32_t id = range.first_id; id <= range.last_id && id < render_states.size(); ++id)
            render_states[id] = range.least;
    }
    constexpr std::uint32_t always = 8;
    self[depth_test] = self[depth_write] = 1;
    self[fill_mode] = self[cull_mode] = 3;
    self[source_blend] = self[source_alpha_blend] = 2;
    self[depth_function] = 4;
    self[alpha_function] = self[stencil_function] = self[back_stencil_function] = always;
    self[color_mask] = 15;
    self[stencil_mask] = self[stencil_write_mask] = self[blend_factor] = UINT32_MAX;
}

Result<void> EffectInstance::apply(std::size_t technique, std::size_t pass, DeviceState& state) const {
    return guarded({}, [&] {
        if (effect_->is_for_xbox)
            fail(ErrorCode::unsupported, {},
                 "the effect was built for the Xbox 360, whose shaders cannot be drawn");
        if (technique >= effect_->techniques.size() || pass >= effect_->techniques[technique].passes.size())
            fail(ErrorCode::invalid_argument, {}, "the effect has no pass {} in technique {}", pass,
                 technique);
        const auto changed = std::make_unique<DeviceState>(state);
        PassApplier applier(*this, *changed);
        for (const EffectState& one : effect_->techniques[technique].passes[pass].states) applier.apply(one);
        state = std::move(*changed);
    });
}

}  // namespace urtext::xna
