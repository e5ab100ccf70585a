#include "xna/describe/effect_values.hpp"

#include <fmt/format.h>

#include "xna/effect/state_names.hpp"

namespace urtext::xna {
namespace {

Record shader_record(const Shader& shader) {
    const auto constant = [](const ShaderConstant& one) {
        return Record{
            {"name", one.name},
            {"register", fmt::format("{}{}", "bics"[static_cast<int>(one.set)], one.registers.first)},
            {"count", one.registers.count}};
    };
    return {{"model", shader.major == 0
                          ? "xbox"
                          : fmt::format("{}s_{}_{}", shader.stage == ShaderStage::vertex ? 'v' : 'p',
                                        shader.major, shader.minor)},
            {"bytes", shader.code.size()},
            {"constants", list_of(shader.constants, constant)},
            {"preshader_instructions", shader.preshader ? shader.preshader->instructions.size() : 0}};
}

class EffectDescriber {
public:
    explicit EffectDescriber(const Effect& effect) : effect_(effect) {}

    Record describe() const {
        const auto parameter = [&](const EffectParameter& one) {
            return annotated(named_value(one), one.annotations);
        };
        const auto pass = [&](const EffectPass& one) {
            return annotated({{"name", one.name}, {"states", states(one.states)}}, one.annotations);
        };
        const auto technique = [&](const EffectTechnique& one) {
            return annotated({{"name", one.name}, {"passes", list_of(one.passes, pass)}}, one.annotations);
        };
        return {{"parameters", list_of(effect_.parameters, parameter)},
                {"techniques", list_of(effect_.techniques, technique)}};
    }

private:
    Record annotated(Record record, const std::vector<EffectValue>& annotations) const {
        record.push_back(
            {"annotations", list_of(annotations, [&](const EffectValue& one) { return named_value(one); })});
        return record;
    }

    Record named_value(const EffectValue& value) const {
        return {{"name", value.name},          {"semantic", value.semantic}, {"class", name_of(value.kind)},
                {"type", name_of(value.type)}, {"rows", value.rows},         {"columns", value.columns},
                {"elements", value.elements},  {"value", content(value)}};
    }

    List content(const EffectValue& value) const {
        if (value.type == ParameterType::string)
            return list_of(value.words, [&](std::uint32_t object) { return effect_.objects[object].text; });
        if (is_sampler(value.type))
            return list_of(value.samplers, [&](const auto& sampler) { return states(sampler); });
        if (value.type == ParameterType::integer)
            return list_of(value.words, [](std::uint32_t word) { return static_cast<std::int32_t>(word); });
        if (!is_shader(value.type)) return to_list(value.numbers);
        return list_of(value.words, [&](std::uint32_t object) {
            return effect_.objects[object].shader ? shader_record(*effect_.objects[object].shader) : Value();
        });
    }

    List states(const std::vector<EffectState>& all) const {
        return list_of(all, [&](const EffectState& state) {
            Record record{{"id", static_cast<std::uint32_t>(state.id)},
                          {"name", name_of(state.id)},
                          {"index", state.index}};
            if (state.shader) record.push_back({"shader", shader_record(*state.shader)});
            if (state.parameter) record.push_back({"parameter", effect_.parameters[*state.parameter].name});
            if (state.expression)
                record.push_back({"expression_instructions", state.expression->instructions.size()});
            if (state.shader || state.parameter || state.expression) return record;
            record.push_back({"value", content(state.value)});
            const std::string_view named =
                state.value.words.empty() ? "" : name_of_value(state.id, state.value.words[0]);
            if (!named.empty()) record.push_back({"value_name", named});
            return record;
        });
    }

    const Effect& effect_;
};

}  // namespace

std::string_view name_of(ParameterClass kind) {
    constexpr std::array names{"Scalar", "Vector", "Matrix", "Matrix", "Object", "Struct"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(ParameterType type) {
    constexpr std::array names{"Void",        "Bool",        "Int32",     "Single",    "String",
                               "Texture",     "Texture1D",   "Texture2D", "Texture3D", "TextureCube",
                               "Sampler",     "Sampler1D",   "Sampler2D", "Sampler3D", "SamplerCube",
                               "PixelShader", "VertexShader"};
    return names.at(static_cast<std::size_t>(type));
}

Value name_or_null(const Reference& reference) {
    return reference ? Value(reference->name) : Value();
}

Record to_record(const Effect& effect) {
    return EffectDescriber(effect).describe();
}

Record to_record(const MonoGameEffect& effect) {
    const auto number = [](std::optional<std::size_t> shader) { return shader ? Value(*shader) : Value(); };
    const auto pass = [&](const MonoGameEffect::Pass& one) {
        return Record{{"name", one.name},
                      {"vertex_shader", number(one.vertex_shader)},
                      {"pixel_shader", number(one.pixel_shader)}};
    };
    const auto technique = [&](const MonoGameEffect::Technique& one) {
        return Record{{"name", one.name}, {"passes", list_of(one.passes, pass)}};
    };
    const auto sampler = [](const MonoGameEffect::Sampler& one) {
        return Record{{"name", one.name}, {"slot", one.slot}, {"parameter", one.parameter}};
    };
    const auto shader = [&](const MonoGameEffect::Shader& one) {
        return Record{{"stage", one.stage == ShaderStage::vertex ? "vertex" : "pixel"},
                      {"bytes", one.code.size()},
                      {"samplers", list_of(one.samplers, sampler)}};
    };
    return {{"version", effect.version},
            {"profile", effect.profile},
            to_record(Effect{.parameters = effect.parameters})[0],
            {"techniques", list_of(effect.techniques, technique)},
            {"shaders", list_of(effect.shaders, shader)}};
}

Record to_record(const Material& material) {
    if (material.kind == MaterialKind::compiled) {
        Record values;
        for (const auto& [name, numbers, text, texture] : material.values) {
            const Value plain = numbers.empty() ? Value(text) : Value(to_list(numbers));
            values.push_back({name, texture ? name_or_null(texture) : plain});
        }
        return {{"type", name_of(material.kind)},
                {"effect", name_or_null(material.effect)},
                {"values", std::move(values)}};
    }
    return {{"type", name_of(material.kind)},
            {"texture", name_or_null(material.texture)},
            {"second_texture", name_or_null(material.second_texture)},
            {"diffuse", to_list(material.diffuse)},
            {"emissive", to_list(material.emissive)},
            {"specular", to_list(material.specular)},
            {"specular_power", material.specular_power},
            {"alpha", material.alpha},
            {"vertex_color", material.vertex_color},
            {"weights_per_vertex", material.weights_per_vertex},
            {"environment_amount", material.environment_amount},
            {"fresnel_factor", material.fresnel_factor},
            {"alpha_function", material.alpha_function},
            {"reference_alpha", material.reference_alpha}};
}

}  // namespace urtext::xna
