#include "draw/assembler.hpp"
#include "support/effect_builder.hpp"
#include "support/table.hpp"
#include "urtext/xna/assembly.hpp"
#include "urtext/xna/content_manager.hpp"
#include "xna/glsl/instructions.hpp"

namespace urtext::testing {
namespace {

TEST(Disassembly, GivesBackTheTextThatWasAssembled) {
    for (std::string text :
         {"vs_2_0|dcl_position0 v0|mova a0.x, v0.w|m4x4 oPos, v0, c4[a0.x]|mov oFog, "
          "-c0.y|mov oD1, c1.wzyx|mov oT2.xy, v0|",
          "vs_3_0|def c1, 0.1, -2, 1e+20, 0|defi i0, 3, 1, 1, 0|defb b0, "
          "true|dcl_position0 v0|dcl_position0 o0|dcl_texcoord3 o1.xy|"
          "mov r0, v0|loop aL, i0|add_sat r0, r0, -c2_abs[aL].x|break_ge r0.x, "
          "c1.y|endloop|if b0|mov o0, r0|else|mov o0, v0|endif|mov o1.xy, r0|",
          "ps_1_1|tex t0|tex t1|mul_x2 r0.xyz, t0_bx2, 1-t1|+mov_d2 r0.w, t0_bias.w|",
          "ps_1_4|texcrd r0.xyz, t0|phase|texld r1, t0|mov r0, -r1_x2|",
          "ps_2_0|dcl_pp_centroid t0.xy|dcl_cube s1|texldp r0, t0, s1|texldb r0, t0, s1|texkill "
          "r0|mov oC0, r0|mov oDepth, r0.x|",
          "ps_3_0|dcl_texcoord0 v0|dcl vPos.xy|dcl_volume s0|mov r0, c0|if_lt "
          "r0.x, r0.y|dsx r0, r0|endif|mov oC0, r0|"}) {
        SCOPED_TRACE(text);
        const std::string ours = value_of(disassemble(*assembled(text)));
        std::ranges::replace(text, '|', '\n');
        EXPECT_EQ(ours, text);
    }
}

TEST(Disassembly, TellsOfConstantsAndThePreshaderInComments) {
    const xna::Effect effect = value_of(xna::parse_effect(exact_copy(build_effect(sample_effect()))));
    EXPECT_THAT(split(value_of(disassemble(*effect.techniques[0].passes[0].states[1].shader)), '\n'),
                ElementsAre("// Parameters:", R"(//   c2         "lightDir")", HasSubstr("preshader"),
                            R"(//   in2        "lightDir")", "//   mul c0.xyz, (0.5), in2.xyz", "vs_2_0",
                            "mov oPos, v0"));
    const auto named = from_tokens(bytes_of(0xfffe0200) +
                                   constant_table({{"a\nmov r0, r0", xna::RegisterSet::integer, {1, 2}}}) +
                                   bytes_of(0xffff));
    EXPECT_THAT(split(value_of(disassemble(*named)), '\n'),
                ElementsAre("// Parameters:", HasSubstr("i1-i2"), "vs_2_0"));
    EXPECT_THAT(error_of(disassemble(*from_tokens(bytes_of(0xfffe0200, 60, 0xffff)))),
                HasSubstr("byte 4: opcode 60 is not known"));
}

std::vector<std::uint32_t> tokens_of(const xna::Shader& shader) {
    std::vector<std::uint32_t> tokens;
    for (const xna::glsl::Instruction& one : xna::glsl::decode(shader)) {
        tokens.insert(tokens.end(),
                      {static_cast<std::uint32_t>(one.opcode), one.controls, one.is_paired ? 1u : 0u});
        // The assembler leaves out the usages of a pixel shader's inputs.
        const bool has_lost_usage = one.opcode == xna::glsl::Opcode::dcl &&
                                    shader.stage == xna::ShaderStage::pixel &&
                                    one.operands[1].file() == xna::glsl::File::input;
        for (const xna::glsl::Operand& operand : std::span(one.operands).subspan(has_lost_usage ? 1 : 0))
            tokens.insert(tokens.end(), {operand.token, operand.index});
    }
    return tokens;
}

TEST(Disassembly, OfEveryRealShaderAssemblesToItsTokens) {
    if (!external()) GTEST_SKIP();
    std::size_t compared = 0;
    for (const TableRow& row : read_table(*external() / "xna/effects.tsv")) {
        const auto effect =
            value_of(xna::parse_content_file(exact_copy(read_text(*external() / "xna" / row.at("file")))))
                .root.share<xna::Effect>();
        if (effect->is_for_xbox) continue;
        for (const ShaderPointer& shader : shaders_of(*effect)) {
            const std::string text = value_of(disassemble(*shader));
            EXPECT_TRUE(tokens_of(*assembled(text)) == tokens_of(*shader)) << row.at("file") << '\n' << text;
            ++compared;
        }
    }
    EXPECT_EQ(compared, 133);
}

}  // namespace
}  // namespace urtext::testing
