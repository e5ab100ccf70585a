#include "loading.hpp"
#include "support/effect_builder.hpp"

namespace urtext::testing {
namespace {

Result<Effect> effect_of(const BuiltEffect& built) {
    return parse_effect(exact_copy(build_effect(built)));
}

BuiltEffect with_one_state(BuiltState state) {
    return {{}, {{"", {{"", {std::move(state)}}}}}};
}

TEST(Effects, HaveParametersAnnotationsAndTechniques) {
    BuiltEffect built = sample_effect();
    for (const bool has_xna_header : {true, false}) {
        built.has_xna_header = has_xna_header;
        const Effect effect = value_of(effect_of(built));
        Report report;
        report_effect(effect, report);
        EXPECT_EQ(std::move(report).finish(),
                  R"(PARAM name="lightDir" class=Vector type=Single rows=1 columns=3 elements=0 annotations=1
PARAM name="bone" class=Matrix type=Single rows=4 columns=3 elements=2 annotations=0
PARAM name="fog" class=Struct type=Void rows=0 columns=0 elements=0 annotations=0
PARAM name="sky" class=Object type=Texture rows=0 columns=0 elements=0 annotations=0
TECHNIQUE name="Lit" passes="First,Second"
TECHNIQUE name="Empty" passes=""
)");
        EXPECT_EQ(effect.parameters[0].semantic, "DIRECTION");
        EXPECT_EQ(effect.objects[effect.parameters[0].annotations[0].words[0]].text, "Light");
        EXPECT_THAT(effect.parameters[2].numbers, ElementsAre(0.25f, 7));
        EXPECT_EQ(effect.parameters[4].samplers.at(0).at(0).parameter, 3U);
        EXPECT_NE(effect.objects[3].shader, nullptr);
    }
}

TEST(Effects, BindShadersExpressionsAndParametersToStates) {
    const Effect effect = value_of(effect_of(sample_effect()));
    const std::vector<EffectState>& states = effect.techniques[0].passes[0].states;
    EXPECT_EQ(states[0].id, StateId::blending);
    EXPECT_EQ(states[1].id, StateId::vertex_shader);
    const Shader& vertex = *states[1].shader;
    EXPECT_EQ(vertex.constants.at(0).name, "lightDir");
    EXPECT_EQ(vertex.constants[0].registers, (Range{2, 1}));
    const PreshaderInstruction& step = vertex.preshader.value().instructions.at(0);
    EXPECT_EQ(std::tuple(step.operation, step.components, step.first_source_is_scalar,
                         step.sources.at(1).place.offset),
              std::tuple(0x205, 3, true, 8));
    EXPECT_THAT(vertex.preshader->literals, ElementsAre(0.5));

    // The last record that is not empty stands.
    EXPECT_EQ(std::tuple(states[2].shader->stage, states[2].shader->major, states[2].shader->minor),
              std::tuple(ShaderStage::pixel, 1, 4));
    EXPECT_EQ(std::tuple(states[3].id, states[3].index, states[3].expression->inputs.size()),
              std::tuple(StateId::pixel_shader_constant, 5, 1));
    EXPECT_EQ(std::tuple(states[4].id, states[4].parameter), std::tuple(StateId::sampler, 4));
    const EffectState& chosen = effect.techniques[0].passes[1].states.at(0);
    EXPECT_EQ(chosen.parameter, 5U);
    EXPECT_NE(chosen.expression, nullptr);
}

TEST(Effects, APassAcceptsExactlyTheKnownStatesAndMasksNone) {
    std::vector<std::uint32_t> ids{0x100 + 146, 0x8000'0000, 0xffff'ffff};
    for (std::uint32_t id = 0; id < 256; ++id) ids.push_back(id);
    for (const std::uint32_t id : ids) {
        const Result<Effect> effect = effect_of(with_one_state({id, integer_value(1)}));
        if (id < 103 || id == 146 || id == 147 || id == 160 || id == 178) {
            EXPECT_EQ(static_cast<std::uint32_t>(value_of(effect).techniques[0].passes[0].states[0].id), id);
        } else {
            EXPECT_THAT(error_of(effect), HasSubstr("state of a pass: found " + std::to_string(id) +
                                                    ", expected 0 to 102, 146, 147, 160 or 178"));
        }
    }
}

TEST(Effects, ForTheXboxAreListed) {
    BuiltEffect built =
        with_one_state({93, object_value(ParameterType::pixel_shader), {{0, "\x10\x2a\x11\0code"s}}});
    built.techniques[0].second[0].states.push_back({7, integer_value(1)});
    built.parameters = {floats_value("tint", 1, 2, {1, 2})};
    built.is_big_endian = true;
    const Effect effect = value_of(effect_of(built));
    EXPECT_THAT(effect.parameters.at(0).numbers, ElementsAre(1, 2));
    const std::vector<EffectState>& states = effect.techniques[0].passes[0].states;
    ASSERT_EQ(states.size(), 1U);
    EXPECT_EQ(std::tuple(states[0].id, states[0].shader->major), std::tuple(StateId::pixel_shader, 0));
}

TEST(Effects, AStructureCannotPassItsNumbersOffAsObjects) {
    for (const ParameterType type : {ParameterType::string, ParameterType::vertex_shader,
                                     ParameterType::pixel_shader, ParameterType::sampler}) {
        BuiltValue structure = object_value(type, "a", 1000);
        structure.type.kind = ParameterClass::structure;
        structure.type.members = {integer_value(0).type};
        EXPECT_THAT(error_of(effect_of({{structure}})), HasSubstr("a structure cannot be of type"));
    }
}

TEST(Effects, HaveEveryIndexChecked) {
    const auto shader = [](const std::string& code) {
        return error_of(
            effect_of(with_one_state({146, object_value(ParameterType::vertex_shader), {{0, code}}})));
    };
    const auto expression = [](const PreshaderInstruction& step) {
        return error_of(
            effect_of(with_one_state({0, integer_value(0), {{0, build_preshader({{}, {1}, {step}})}}})));
    };
    EXPECT_THAT(shader(bytes_of(0xfffe0400, 0xffff)), HasSubstr("shader's version: found 0xfffe0400"));
    EXPECT_THAT(shader(bytes_of(0xfffe0200, 0x02000001, 0, 0)), HasSubstr("instruction"));
    EXPECT_THAT(shader(bytes_of(0xfffe0200, 0x7ffffffe, 0xffff)), HasSubstr("comment"));
    EXPECT_THAT(
        expression({0x100, 2, false, {{{PreshaderTable::literal, 0}}}, {{PreshaderTable::output, 0}}}),
        HasSubstr("found 2 components from 0, but there are 1"));
    EXPECT_THAT(expression({0x100, 1, false, {}, {{PreshaderTable::input, 0}}}),
                HasSubstr("writes to its input"));
    EXPECT_THAT(
        error_of(effect_of(with_one_state({178, object_value(ParameterType::sampler), {{1, "absent"}}}))),
        HasSubstr("\"absent\", which is no parameter"));
    EXPECT_THAT(error_of(effect_of({{object_value(ParameterType::string, "a", 8)}})),
                HasSubstr("object: found 8, but there are 8"));
    EXPECT_THAT(error_of(effect_of({{}, {}, {{9, ""}}, 1})), HasSubstr("record's object: found 9"));
    EXPECT_THAT(error_of(effect_of({{}, {}, {}, 1'000'000'000})),
                HasSubstr("number of objects: found 1000000000"));
    EXPECT_THAT(error_of(parse_effect(exact_copy("MGFX\n\1"))), HasSubstr("MonoGame's own"));
}

}  // namespace
}  // namespace urtext::testing
