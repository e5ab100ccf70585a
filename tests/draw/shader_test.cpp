// Each shader draws one pixel, whose colour is worked out from Direct3D's documentation. MojoShader assembles
// them, so the numbers of opcodes and registers have a second opinion.
#include <epoxy/gl.h>
#include <fmt/format.h>

#include "draw/assembler.hpp"
#include "draw/gl/objects.hpp"
#include "draw/support.hpp"
#include "support/table.hpp"
#include "urtext/xna/assembly.hpp"
#include "urtext/xna/content_manager.hpp"
#include "urtext/xna/glsl.hpp"

namespace urtext::testing {
namespace {

using ::testing::FloatNear;
using ::testing::Pointwise;

void link_in_both_dialects(const ShaderPointer& vertex, const ShaderPointer& pixel) {
    for (const xna::GlslDialect dialect : {xna::GlslDialect::desktop_330, xna::GlslDialect::es_300}) {
        const xna::GlslProgram program =
            to_program(value_of(translate(*vertex)), value_of(translate(*pixel)), dialect);
        link_program(program.vertex, program.pixel);
    }
}

class Shaders : public Drawing {
protected:
    void SetUp() override {
        for (xna::StageState* stage : {&device.state().vertex, &device.state().pixel}) {
            stage->floats[0] = {1, 2, 3, 4};
            stage->floats[1] = {0.5, -2, 0, 0.25};
            stage->floats[2] = {-1, 0.75, 1, 0};
            stage->floats[3] = {0.25, 0.75, 0.5, 1};
            stage->integers[0] = {3, 1, 1, 0};
            stage->booleans[0] = 1;
            for (xna::SamplerState& sampler : stage->samplers) {
                sampler.texture =
                    texture_of(2, {{255, 0, 0, 255}, {0, 255, 0, 0}, {0, 0, 255, 255}, {255, 255, 255, 0}});
                sampler.mag_filter = sampler.min_filter = 1;
                sampler.address = {3, 3, 3};
            }
        }
        device.state()[StateId::depth_test] = 0;
    }

    Vec4 pixel_of(const ShaderPointer& vertex, const ShaderPointer& pixel) {
        link_in_both_dialects(vertex, pixel);
        value_of(disassemble(*vertex));
        value_of(disassemble(*pixel));
        device.state().vertex.shader = vertex;
        device.state().pixel.shader = pixel;
        const RenderTarget target = target_of(2, TexelFormat::vector4);
        value_of(device.draw(target, whole_quad()));
        Vec4 color{};
        glReadPixels(1, 1, 1, 1, GL_RGBA, GL_FLOAT, color.data());
        return color;
    }

    /// t0 is c3, t1 to t3 are the axes with 1 in w, and the colour is c2.
    static ShaderPointer feeder() {
        return assembled(
            "vs_2_0|def c9, 1, 0, 0, 1|dcl_position v0|mov oPos, v0|mov oT0, c3|mov oT1, c9|mov oT2, "
            "c9.yxyw|mov oT3, c9.yyxy|mov oD0, c2");
    }

    void expect_pixel(const ShaderPointer& pixel, const Vec4& expected) {
        EXPECT_THAT(pixel_of(feeder(), pixel), Pointwise(FloatNear(1e-3f), expected));
    }
};

using Worked = std::vector<std::pair<std::string, Vec4>>;

TEST_F(Shaders, VertexArithmeticAndFlowControl) {
    const ShaderPointer shown = assembled("ps_3_0|dcl_texcoord0 v0|mov oC0, v0");
    for (const auto& [code, expected] :
         Worked{{"add r0, r1, c1", {1.5, 0, 3, 4.25}},
                {"sub r0, r1, -c1.wzyx", {1.25, 2, 1, 4.5}},
                {"mad r0, r1, c1, r1", {1.5, -2, 3, 5}},
                {"mul_sat r0.xy, r1, c1", {0.5, 0, 0, 0}},
                {"rcp r0, c0.w", {0.25, 0.25, 0.25, 0.25}},
                {"rsq r0.x, -c0.w", {0.5, 0, 0, 0}},
                {"rcp r0.x, c1.z|mul r0, r0.x, c1.z", {}},
                {"dp3 r0.x, r1, c1|dp4 r0.y, r1, c1", {-3.5, -2.5, 0, 0}},
                {"min r0, r1, c1_abs", {0.5, 2, 0, 0.25}},
                {"max r0, -r1, c1", {0.5, -2, 0, 0.25}},
                {"slt r0, c2, r1.x", {1, 1, 0, 1}},
                {"sge r0, c2, r1.x", {0, 0, 1, 0}},
                {"exp r0.x, c0.z|log r0.y, c1.y|expp r0.z, c0.y|logp r0.w, c0.w", {8, 1, 4, 2}},
                {"lit r0, c0", {1, 1, 16, 1}},
                {"dst r0, r1, c1", {1, -4, 3, 0.25}},
                {"lrp r0, c1, r1, -r1", {0, -10, -3, -2}},
                {"frc r0, -c1", {0.5, 0, 0, 0.75}},
                {"m4x4 r0, r1, c0", {30, -2.5, 3.5, 7.25}},
                {"m4x3 r0.xyz, r1, c0", {30, -2.5, 3.5, 0}},
                {"m3x4 r0, r1, c0", {14, -3.5, 3.5, 3.25}},
                {"m3x3 r0.xyz, r1, c0", {14, -3.5, 3.5, 0}},
                {"m3x2 r0.xy, r1, c1", {-3.5, 3.5, 0, 0}},
                {"pow r0.x, c1.y, r1.z", {8, 0, 0, 0}},
                {"crs r0.xyz, r1, c1", {6, 1.5, -3, 0}},
                {"mov r2, r0|mov r3, r0|sgn r0, c1, r2, r3", {1, -1, 0, 1}},
                {"abs r0, c1", {0.5, 2, 0, 0.25}},
                {"nrm r0, c0.zwzw|nrm r0.xy, c1.z", {0, 0, 0.5145f, 0.686f}},
                {"sincos r0.xy, c0.x", {0.5403f, 0.8415f, 0, 0}},
                {"mova a0.y, c2.y|mov r0, c1[a0.y]", {-1, 0.75, 1, 0}},
                {"mova a0.x, c0.w|mov r0, c3[a0.x]", {9, 8, 7, 6}},
                {"rep i0|add r0, r0, r1|endrep", {3, 6, 9, 12}},
                {"loop aL, i0|add r0, r0, c0[aL]|endloop", {-0.25, -0.5, 1.5, 1.25}},
                {"loop aL, i1|loop aL, i0|add r0.x, r0.x, r1.x|endloop|add r0.y, r0.y, c0[aL].y|endloop",
                 {6, 2.75, 0, 0}},
                {"if b0|mov r0.x, c0.y|else|mov r0.y, c0.y|endif|if b1|mov r0.z, c0.y|endif", {2, 0, 0, 0}},
                {"if_gt r1.x, c1.x|mov r0.x, c0.x|endif|if_le r1.x, c1.x|mov r0.y, c0.x|endif", {1, 0, 0, 0}},
                {"rep i0|add r0, r0, c0.x|break_ge r0.x, c0.y|endrep", {2, 2, 2, 2}},
                {"rep i0|add r0, r0, c0.x|break|endrep", {1, 1, 1, 1}},
                {"setp_lt p0, c1, r0|add r0, r1, r1", {0, 2, 0, 0}},
                {"setp_eq p0, c1, r0|rep i0|add r0.x, r0.x, r1.x|breakp p0.z|endrep", {1, 0, 0, 0}},
                {"texldl r0, c3, s0", {0, 0, 1, 1}}}) {
        SCOPED_TRACE(code);
        const ShaderPointer vertex = assembled(
            "vs_3_0|def c7, 9, 8, 7, 6|defi i1, 2, 0, 2, 0|dcl_position v0|dcl_position o0|dcl_texcoord0 "
            "o1|dcl_2d s0|mov o0, v0|mov r0, c8|mov r1, c0|" +
            code + "|mov o1, r0");
        EXPECT_THAT(pixel_of(vertex, shown), Pointwise(FloatNear(1e-3f), expected));
    }
    const ShaderPointer calling = assembled(
        "vs_3_0|dcl_position v0|dcl_position o0|dcl_texcoord0 o1|mov o0, v0|mov r0, c0|call l0|callnz l0, "
        "b0|callnz l0, b1|mov o1, r0|ret|label l0|add r0, r0, r0|ret");
    EXPECT_THAT(pixel_of(calling, shown), ElementsAre(4, 8, 12, 16));
    // vs_1_1: dcl_position v0; mov oPos, v0; mov a0.x, c2.y; mov r0, c3[a0.x]; expp oT0, r0.y.
    const ShaderPointer oldest =
        from_tokens(bytes_of(0xfffe0101, 31, 0x80000000, 0x900f0000, 1, 0xc00f0000, 0x90e40000, 1, 0xb0010000,
                             0xa0550002, 1, 0x800f0000, 0xa0e42003, 78, 0xe00f0000, 0x80550000, 0xffff));
    EXPECT_THAT(pixel_of(oldest, shown), Pointwise(FloatNear(1e-3f), Vec4{1, 0.75, 1.6818f, 1}));
}

TEST_F(Shaders, PixelModels2And3) {
    for (const auto& [code, expected] :
         Worked{{"cmp r0, c1, r1, -r1", {1, -2, 3, 4}},
                {"dp2add r0, r1, c1, r1.w", {0.5, 0.5, 0.5, 0.5}},
                {"texld r0, v0, s0", {0, 0, 1, 1}},
                {"texld r0, v0.yxzw, s0.yxzw", {1, 0, 0, 0}},
                {"texldp r0, v0.xxxy, s0", {1, 0, 0, 1}},
                {"texldb r0, v0.yyyy, s0", {1, 1, 1, 0}},
                {"texldd r0, v0, s0, r1, r1", {0, 0, 1, 1}},
                {"mov r0.xy, vPos|dsx r0.z, vPos.x|dsy r0.w, vPos.y", {1, 1, 1, 1}},
                {"mov r0, vFace", {1, 1, 1, 1}},
                {"mov r0, v1", {0, 0.75, 1, 0}},
                {"mov r0, v2", {}},
                {"mov r0, c1|texkill r0", {}},
                {"mov r0, c3|texkill r0", {0.25, 0.75, 0.5, 1}}}) {
        SCOPED_TRACE(code);
        expect_pixel(assembled("ps_3_0|dcl_texcoord0 v0|dcl_color0 v1|dcl_normal v2|dcl vPos.xy|dcl "
                               "vFace|dcl_2d s0|mov r0, c8|mov r1, c0|" +
                               code + "|mov oC0, r0"),
                     expected);
    }
    device.state().pixel.samplers[1].texture = cube_of({{1}, {2}, {0, 255, 0, 255}, {4}, {5}, {6}});
    expect_pixel(assembled("ps_2_0|dcl t0|dcl v0|dcl_cube s1|texld r0, t0, s1|add r0, r0, v0|mov oC0, r0"),
                 {0, 1.75, 1, 1});
}

// MojoShader refuses most of model 1, so these are tokens.
TEST_F(Shaders, PixelModel1) {
    const auto to = [](std::uint32_t file, std::uint32_t number, std::uint32_t mask = 15) {
        return 0x80000000 | file << 28 | mask << 16 | number;
    };
    const auto from = [](std::uint32_t file, std::uint32_t number, std::uint32_t modifier = 0,
                         std::uint32_t swizzle = 0xe4) {
        return 0x80000000 | file << 28 | modifier << 24 | swizzle << 16 | number;
    };
    constexpr std::uint32_t r = 0;
    constexpr std::uint32_t c = 2;
    constexpr std::uint32_t t = 3;
    const auto early = [&](const std::string& code, std::uint32_t shown) {
        return from_tokens(bytes_of(0xffff0103) + code + bytes_of(1, to(r, 0), from(t, shown), 0xffff));
    };
    const auto late = [&](const std::string& code) {
        return from_tokens(bytes_of(0xffff0104) + code + bytes_of(0xffff));
    };
    const std::string coordinates = bytes_of(64, to(t, 0));
    const auto reading = [&](int opcode, std::uint32_t stage) {
        return bytes_of(opcode, to(t, stage), from(t, 0));
    };

    expect_pixel(early(coordinates, 0), {0.25, 0.75, 0.5, 1});
    expect_pixel(early(bytes_of(66, to(t, 0)), 0), {0, 0, 1, 1});
    expect_pixel(early(coordinates + reading(69, 1), 1), {0, 1, 0, 0});
    expect_pixel(early(coordinates + reading(70, 1), 1), {1, 1, 1, 0});
    expect_pixel(early(coordinates + reading(82, 1), 1), {0, 0, 1, 1});
    expect_pixel(early(coordinates + reading(85, 2), 2), {0.75, 0.75, 0.75, 0.75});
    expect_pixel(early(coordinates + reading(83, 1), 1), {1, 0, 0, 1});
    expect_pixel(early(coordinates + reading(71, 1) + reading(72, 2), 2), {0, 0, 1, 1});
    expect_pixel(early(coordinates + reading(67, 1), 1), {0, 1, 0, 0});
    expect_pixel(early(coordinates + reading(68, 1), 1), {});
    const std::string padded = coordinates + reading(73, 1) + reading(73, 2);
    expect_pixel(early(padded + reading(86, 3), 3), {0.25, 0.75, 0.5, 1});
    device.state().pixel.samplers[3].texture = cube_of({{255}, {}, {0, 255}, {}, {0, 0, 255}, {}});
    expect_pixel(early(padded + reading(74, 3), 3), {0, 1, 0, 0});
    expect_pixel(early(padded + reading(77, 3), 3), {0, 0, 1, 0});
    expect_pixel(early(padded + reading(76, 3) + bytes_of(from(c, 2, 0, 0xf5)), 3), {0, 0, 1, 0});

    expect_pixel(late(bytes_of(64, to(r, 0, 7), from(t, 0))), {0.25, 0.75, 0.5, 0});
    expect_pixel(late(bytes_of(64, to(r, 0, 3), from(t, 0, 9))), {0.5, 1.5, 0, 0});
    expect_pixel(late(bytes_of(64, to(r, 1), from(t, 0), 0xfffd, 66, to(r, 0), from(r, 1))), {0, 0, 1, 1});
    expect_pixel(late(bytes_of(1, to(r, 0), from(c, 0))), {1, 1, 1, 1});
    expect_pixel(late(bytes_of(1, to(r, 0) | 15 << 24, from(c, 3, 4))), {-0.25, 0.25, 0, 0.5});
    expect_pixel(late(bytes_of(2, to(r, 0) | 1 << 24, from(c, 3, 2), from(c, 3, 6))), {1, 1, 1, 1});
    expect_pixel(late(bytes_of(80, to(r, 0), from(c, 3), from(c, 2), from(c, 3, 7))), {0.5, 0.75, 1, 0});
    expect_pixel(late(bytes_of(89, to(r, 0, 3), from(c, 3), from(c, 2))), {0.25, 0.75, 0, 0});
    // The second of a pair does not see what the first writes.
    expect_pixel(late(bytes_of(1, to(r, 0), from(c, 3), 1, to(r, 0, 7), from(c, 2), 1 | 1 << 30, to(r, 0, 8),
                               from(r, 0, 0, 0))),
                 {-1, 0.75, 1, 0.25});

    device.state()[StateId::depth_test] = 1;
    device.state()[StateId::depth_function] = 2;
    expect_pixel(late(bytes_of(1, to(r, 0), from(c, 3), 87, to(r, 0))), {0.25, 0.75, 0.5, 1});
    expect_pixel(late(bytes_of(1, to(r, 0), from(c, 3, 0, 0xe1), 87, to(r, 0))), {});
    expect_pixel(early(coordinates + reading(71, 1) + reading(84, 2), 0), {0.25, 0.75, 0.5, 1});
}

TEST(Translation, RefusesWhatIsBrokenAndSurvivesWhatIsAltered) {
    const auto refusal = [](const std::string& code) {
        return error_of(translate(*from_tokens(bytes_of(0xfffe0200) + code + bytes_of(0xffff))));
    };
    EXPECT_THAT(refusal(bytes_of(60)), HasSubstr("opcode 60 is not one of a vertex shader of model 2.0"));
    EXPECT_THAT(refusal(bytes_of(0x01000002, 0x800f0000)), HasSubstr("opcode 2 has 1 operands"));
    EXPECT_THAT(refusal(bytes_of(43)), HasSubstr("matches no start"));
    EXPECT_THAT(refusal(bytes_of(44)), HasSubstr("outside any loop"));
    EXPECT_THAT(refusal(bytes_of(0x01000026, 0xf0e40000)), HasSubstr("never ends"));
    EXPECT_THAT(refusal(bytes_of(28, 0x0100001e, 0xa0e41000, 0x01000019, 0xa0e41000, 28)),
                HasSubstr("label 0 is called, but does not follow"));
    EXPECT_THAT(refusal(bytes_of(0x02000001, 0x800f0040, 0xa0e40000)), HasSubstr("found number 64"));

    const std::string good(assembled("ps_3_0|def c1, 1, 2, 3, 4|dcl_texcoord0 v0|dcl_2d s0|texld r0, v0, "
                                     "s0|loop aL, i0|if_gt r0.x, c1.x|break|endif|endloop|mov oC0, r0")
                               ->code.text());
    std::mt19937 random(1);
    int translated = 0;
    for (int i = 0; i < 5000; ++i) {
        std::string altered = good;
        damage(altered, random);
        translated += xna::parse_shader(exact_copy(altered)).and_then([](const xna::Shader& shader) {
            return translate(shader);
        })
                          ? 1
                          : 0;
    }
    EXPECT_THAT(translated, ::testing::AllOf(::testing::Gt(500), ::testing::Lt(4500)));
}

TEST_F(Shaders, OfEveryRealEffectLinkInBothDialectsAndEveryPassDraws) {
    if (!external()) GTEST_SKIP();
    const ShaderPointer plain = assembled("ps_2_0|dcl t0|mov oC0, t0");
    const RenderTarget target = target_of(2);
    std::size_t linked = 0;
    for (const TableRow& row : read_table(*external() / "xna/effects.tsv")) {
        SCOPED_TRACE(row.at("file"));
        const auto effect =
            value_of(xna::parse_content_file(exact_copy(read_text(*external() / "xna" / row.at("file")))))
                .root.share<xna::Effect>();
        if (effect->is_for_xbox) continue;
        for (const ShaderPointer& shader : shaders_of(*effect)) {
            const bool is_pixel = shader->stage == xna::ShaderStage::pixel;
            link_in_both_dialects(is_pixel ? feeder() : shader, is_pixel ? shader : plain);
            ++linked;
        }
        for (std::size_t technique = 0; technique < effect->techniques.size(); ++technique) {
            for (std::size_t pass = 0; pass < effect->techniques[technique].passes.size(); ++pass) {
                value_of(xna::EffectInstance(effect).apply(technique, pass, device.state()));
                value_of(device.draw(target, whole_quad()));
            }
        }
    }
    EXPECT_EQ(linked, 133);
}

}  // namespace
}  // namespace urtext::testing
