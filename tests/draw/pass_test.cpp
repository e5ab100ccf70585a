#include "draw/support.hpp"
#include "support/effect_builder.hpp"

namespace urtext::testing {
namespace {

using namespace std::string_literals;
using xna::ParameterType;
using xna::PreshaderTable;

const xna::ShaderConstant tint{
    "tint", xna::RegisterSet::single, {0, 1}, xna::ParameterClass::vector, ParameterType::single, 1, 4, 1};

// The colour is (u + c5.x, v + c5.y, c5.z, c5.w) times the texture, where c5 is half the tint.
BuiltEffect old_style_effect() {
    const std::string half_tint =
        build_preshader({{tint},
                         {0.5},
                         {{0x205,
                           4,
                           true,
                           {{{PreshaderTable::literal, 0}}, {{PreshaderTable::input, 0}}},
                           {{PreshaderTable::output, 0}}}}});
    // vs_1_1: dcl_position v0; dcl_texcoord v1; mov oPos, v0; mov oT0, v1.
    const std::string vertex = bytes_of(0xfffe0101, 31, 0x80000000, 0x900f0000, 31, 0x80000005, 0x900f0001, 1,
                                        0xc00f0000, 0x90e40000, 1, 0xe00f0000, 0x90e40001, 0xffff);
    // ps_1_4: texcrd r0.rgb, t0; texld r1, t0; add r0, r0, c5; mul r0, r0, r1.
    const std::string pixel =
        bytes_of(0xffff0104, 64, 0x80070000, 0xb0e40000, 66, 0x800f0001, 0xb0e40000, 2, 0x800f0000,
                 0x80e40000, 0xa0e40005, 5, 0x800f0000, 0x80e40000, 0x80e40001, 0xffff);
    BuiltValue sampler = object_value(ParameterType::sampler, "mapSampler");
    sampler.sampler = {{164, object_value(ParameterType::texture), {{1, "map\0"s}}},
                       {169, integer_value(1)},
                       {165, integer_value(3)}};
    const std::vector<BuiltState> states{
        {8, integer_value(1)},
        {146, object_value(ParameterType::vertex_shader), {{0, vertex}}},
        {147,
         object_value(ParameterType::pixel_shader),
         {{0, bytes_of(0xffff0200, 0xffff)}, {0, pixel}, {0, ""}}},
        {160, floats_value("", 1, 4, {0, 0, 0, 0}), {{0, half_tint}}, 5},
        {178, object_value(ParameterType::sampler), {{1, "mapSampler\0"s}}, 1}};
    const std::vector<BuiltState> adding{
        {13, integer_value(1)}, {7, integer_value(2)}, {73, integer_value(1)}};
    return {
        {floats_value("tint", 1, 4, {0, 0, 1, 2}), object_value(ParameterType::texture, "map", 1), sampler},
        {{"Old", {{"First", states}, {"Again", adding}}}}};
}

xna::Effect parsed(const BuiltEffect& built) {
    return value_of(xna::parse_effect(exact_copy(build_effect(built))));
}

TEST_F(Drawing, AnEffectWithTexcrdAndConstantAndSamplerStatesDrawsThroughTwoTargets) {
    xna::EffectInstance effect(std::make_shared<xna::Effect>(parsed(old_style_effect())));
    value_of(effect.set("tint", std::array{0.2f, 0.f, 0.8f}));
    value_of(effect.set("map", texture_of(1, {{255, 255, 255, 255}})));
    const RenderTarget first = target_of(4);
    value_of(effect.apply(0, 0, device.state()));
    value_of(device.draw(first, whole_quad()));
    // Pixel (1, 3) has its centre at u = 0.25, v = 0.75.
    EXPECT_EQ(first.read().pixels[13], (Rgba{89, 191, 102, 255}));
    value_of(effect.apply(0, 1, device.state()));
    value_of(device.draw(first, whole_quad()));
    EXPECT_EQ(first.read().pixels[13], (Rgba{178, 191, 102, 255}));

    device.state() = {};
    value_of(effect.set("map", xna::Object::of(first)));
    value_of(effect.apply(0, 0, device.state()));
    EXPECT_THAT(error_of(device.draw(first, whole_quad())), HasSubstr("samples the target that it draws to"));
    const RenderTarget second = target_of(4);
    value_of(device.draw(second, whole_quad()));
    // That is on the corner of four texels, and takes (1, 2), toward its triangle's middle: 178, 128, 102.
    EXPECT_EQ(second.read().pixels[13], (Rgba{62, 96, 41, 255}));
}

TEST(Passes, WithABadStateChangeNothing) {
    const auto refusal = [](const auto& spoil) {
        xna::Effect effect = parsed(old_style_effect());
        spoil(effect.techniques[0].passes[0].states);
        xna::DeviceState state;
        std::string message =
            error_of(xna::EffectInstance(std::make_shared<xna::Effect>(effect)).apply(0, 0, state));
        EXPECT_EQ(state.render_states, xna::DeviceState().render_states);
        EXPECT_EQ(state.pixel.shader, nullptr);
        EXPECT_EQ(state.pixel.floats[5], Vec4{});
        return message;
    };
    for (const std::uint32_t id : {103U, 148U, 164U, 179U, 0xffffU}) {
        EXPECT_THAT(refusal([&](auto& states) { states.back().id = static_cast<StateId>(id); }),
                    HasSubstr("expected 0 to 102, 146, 147, 160 or 178"));
        BuiltEffect built = old_style_effect();
        built.techniques[0].second[0].states.back().id = id;
        EXPECT_FALSE(xna::parse_effect(exact_copy(build_effect(built))));
    }
    EXPECT_THAT(refusal([](auto& states) { states.back().index = 16; }),
                HasSubstr("sampler: found number 16"));
    EXPECT_THAT(refusal([](auto& states) { states[3].index = 256; }), HasSubstr("from register 256"));
    EXPECT_THAT(refusal([](auto& states) {
                    states.push_back(states.front());
                    states.back().value.words[0] = 4;
                }),
                HasSubstr("state 8: found 4, expected 1 to 3"));
}

TEST(Passes, TakeShadersFromArraysAndRunPreshaders) {
    xna::EffectInstance effect(std::make_shared<xna::Effect>(parsed(sample_effect())));
    xna::DeviceState state;
    value_of(effect.apply(0, 1, state));
    EXPECT_EQ(state.vertex.shader, effect.effect().objects[3].shader);
    EXPECT_THAT(state.vertex.floats[0], ElementsAre(0.5, 1, 1.5, 0));
    EXPECT_THAT(state.vertex.floats[2], ElementsAre(1, 2, 3, 0));
    value_of(effect.set("lightDir", std::array{4.f}));
    EXPECT_THAT(error_of(effect.apply(0, 1, state)), HasSubstr(R"(element 2 of "shaders", which has 2)"));
    EXPECT_THAT(error_of(effect.apply(1, 0, state)), HasSubstr("no pass 0 in technique 1"));
    EXPECT_THAT(error_of(effect.set("lightDir", std::array<float, 4>{})),
                HasSubstr("given 4 numbers, but has 3"));
    EXPECT_THAT(error_of(effect.set("sky", std::array{1.f})), HasSubstr("is a texture"));
    EXPECT_THAT(error_of(effect.technique("Dark")), HasSubstr("only: Lit, Empty"));
}

TEST_F(Drawing, StencilDepthAndAlphaTestsKeepPixelsOut) {
    const RenderTarget target = target_of(2);
    StockEffect effect;
    const auto red_after = [&](float red, std::initializer_list<std::pair<StateId, std::uint32_t>> states) {
        device.state() = {};
        for (const auto& [id, value] : states) device.state()[id] = value;
        effect.material.diffuse = {red / 255, 0, 0};
        value_of(device.apply(effect));
        value_of(device.draw(target, whole_quad()));
        return target.read().pixels[0][0];
    };
    using enum StateId;
    EXPECT_EQ(red_after(10, {{stencil_test, 1}, {stencil_pass, 3}, {stencil_reference, 7}}), 10);
    EXPECT_EQ(red_after(20, {{stencil_test, 1}, {stencil_function, 3}, {stencil_reference, 6}}), 10);
    EXPECT_EQ(red_after(30, {{stencil_test, 1}, {stencil_function, 3}, {stencil_reference, 7}}), 30);
    EXPECT_EQ(red_after(40, {{depth_function, 2}}), 30);
    EXPECT_EQ(red_after(50, {{cull_mode, 2}}), 30);
    EXPECT_EQ(red_after(60, {{alpha_test, 1}, {alpha_function, 2}, {alpha_reference, 255}}), 30);
    EXPECT_EQ(red_after(70, {{blending, 1}, {destination_blend, 2}, {blend_operation, 2}}), 40);
    // Direct3D clips at z = 0, where OpenGL would go on to -1.
    effect.world[14] = -0.6f;
    EXPECT_EQ(red_after(80, {}), 40);
}

TEST_F(Drawing, ACallBeyondItsBuffersIsRefused) {
    DrawCall call = whole_quad();
    call.count = 5;
    EXPECT_THAT(error_of(device.draw(target_of(1), call)), HasSubstr("more than the buffer has"));
    call.indices =
        std::make_shared<xna::IndexBuffer>(xna::IndexBuffer{4, exact_copy(bytes_of(0, 1, 2, 3, 4))});
    EXPECT_THAT(error_of(device.draw(target_of(1), call)),
                HasSubstr("index 4 is of vertex 4, but there are 4"));
    EXPECT_THAT(error_of(RenderTarget::create(context, 0, 1)), HasSubstr("expected sides from 1"));
}

class RacingQuads : public Drawing {
protected:
    void SetUp() override {
        if (!external()) GTEST_SKIP();
    }

    static xna::EffectInstance effect_named(const std::string& name) {
        return xna::EffectInstance(std::make_shared<xna::Effect>(
            value_of(xna::parse_effect(exact_copy(read_text(*external() / "xna/racing/Shaders" / name))))));
    }

    RenderTarget drawn(XnaDevice& on, const xna::EffectInstance& effect, const char* technique,
                       std::size_t pass) {
        const RenderTarget target = target_of(32);
        on.state() = {};
        on.state()[StateId::depth_test] = 0;
        on.state()[StateId::cull_mode] = 1;
        value_of(effect.apply(value_of(effect.technique(technique)), pass, on.state()));
        value_of(on.draw(target, whole_quad()));
        return target;
    }

    static int difference(const RenderTarget& target, const std::string& name) {
        const Image ours = value_of(decode_ppm(value_of(encode_ppm(target.read())).bytes()));
        return value_of(compare_pictures(ours, value_of(decode_ppm(as_bytes(read_text(
                                                   *external() / "xna/expected/racing-quads" / name))))))
            .largest_difference;
    }
};

TEST_F(RacingQuads, OfNormalMappingEqualRealXnas) {
    xna::EffectInstance effect = effect_named("NormalMapping_0.fxb");
    xna::Matrix moved = xna::identity_matrix;
    moved[14] = 2;
    for (const auto& [name, matrix] : {std::pair("world", xna::identity_matrix),
                                       {"viewProj", xna::identity_matrix},
                                       {"viewInverse", moved}})
        value_of(effect.set(name, matrix));
    for (const auto& [name, grey] :
         {std::pair("ambientColor", 0.1f), {"diffuseColor", 0.6f}, {"specularColor", 0.2f}})
        value_of(effect.set(name, std::array{grey, grey, grey, 1.f}));
    value_of(effect.set("lightDir", std::array{0.f, 0.f, -1.f}));
    value_of(effect.set("shininess", std::array{4.f}));
    value_of(effect.set("UseAlpha", std::array{0.f}));
    value_of(effect.set("diffuseTexture", texture_of(1, {{120, 60, 30, 255}})));
    value_of(effect.set("normalTexture", texture_of(1, {{0, 128, 255, 128}})));
    EXPECT_EQ(difference(drawn(device, effect, "Specular20", 0), "normal.ppm"), 0);
    value_of(effect.set("ambientColor", std::array{0.7f}));
    EXPECT_EQ(difference(drawn(device, effect, "Specular20", 0), "normal-changed.ppm"), 0);
}

TEST_F(RacingQuads, OfTheBlurEqualRealXnasWithExactFiltering) {
    std::vector<Rgba> scene(1024);
    for (std::size_t i = 0; i < 16; ++i) scene[(14 + i / 4) * 32 + 14 + i % 4] = {255, 255, 255, 255};
    for (const bool is_exact : {false, true}) {
        XnaDevice own(context, {is_exact});
        xna::EffectInstance effect = effect_named("PostScreenShadowBlur.fxb");
        value_of(effect.set("windowSize", std::array{32.f, 32.f}));
        value_of(effect.set("sceneMap", texture_of(32, scene)));
        const RenderTarget across = drawn(own, effect, "ScreenAdvancedBlur20", 0);
        EXPECT_EQ(difference(across, "blur-horizontal.ppm"), 0);
        value_of(effect.set("blurMap", xna::Object::of(across)));
        EXPECT_LE(difference(drawn(own, effect, "ScreenAdvancedBlur20", 1), "blur-vertical.ppm"),
                  is_exact ? 0 : 1);
    }
}

}  // namespace
}  // namespace urtext::testing
