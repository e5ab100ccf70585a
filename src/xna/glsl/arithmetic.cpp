#include <algorithm>

#include "core/failure.hpp"
#include "xna/glsl/registers.hpp"

namespace urtext::xna::glsl {
namespace {

struct Formula {
    Opcode opcode;
    std::size_t sources;
    std::string_view text;
};

// An instruction on one number takes it from w, where a source without a swizzle has it. Direct3D's hardware
// gives 0 for 0 times infinity, so what would be infinite stays finite here.
constexpr std::array formulas{
    Formula{Opcode::mov, 1, "{0}"},
    Formula{Opcode::mova, 1, "floor({0} + 0.5)"},
    Formula{Opcode::add, 2, "{0} + {1}"},
    Formula{Opcode::sub, 2, "{0} - {1}"},
    Formula{Opcode::mad, 3, "{0} * {1} + {2}"},
    Formula{Opcode::mul, 2, "{0} * {1}"},
    Formula{Opcode::rcp, 1, "vec4(clamp(1.0 / {0}.w, -largest, largest))"},
    Formula{Opcode::rsq, 1, "vec4(min(inversesqrt(abs({0}.w)), largest))"},
    Formula{Opcode::dp3, 2, "vec4(dot({0}.xyz, {1}.xyz))"},
    Formula{Opcode::dp4, 2, "vec4(dot({0}, {1}))"},
    Formula{Opcode::dp2add, 3, "vec4(dot({0}.xy, {1}.xy) + {2}.w)"},
    Formula{Opcode::min, 2, "min({0}, {1})"},
    Formula{Opcode::max, 2, "max({0}, {1})"},
    Formula{Opcode::slt, 2, "vec4(lessThan({0}, {1}))"},
    Formula{Opcode::sge, 2, "vec4(greaterThanEqual({0}, {1}))"},
    Formula{Opcode::exp, 1, "vec4(exp2({0}.w))"},
    Formula{Opcode::expp, 1, "vec4(exp2({0}.w))"},
    Formula{Opcode::log, 1, "vec4(max(log2(abs({0}.w)), -largest))"},
    Formula{Opcode::logp, 1, "vec4(max(log2(abs({0}.w)), -largest))"},
    Formula{Opcode::lit, 1,
            "vec4(1.0, max({0}.x, 0.0), {0}.x > 0.0 && {0}.y > 0.0 ? power({0}.y, clamp({0}.w, -127.9961, "
            "127.9961)) : 0.0, 1.0)"},
    Formula{Opcode::dst, 2, "vec4(1.0, {0}.y * {1}.y, {0}.z, {1}.w)"},
    Formula{Opcode::lrp, 3, "{0} * ({1} - {2}) + {2}"},
    Formula{Opcode::frc, 1, "fract({0})"},
    Formula{Opcode::pow, 2, "vec4(power({0}.w, {1}.w))"},
    Formula{Opcode::crs, 2, "vec4(cross({0}.xyz, {1}.xyz), 0.0)"},
    Formula{Opcode::sgn, 1, "sign({0})"},
    Formula{Opcode::abs, 1, "abs({0})"},
    Formula{Opcode::nrm, 1, "{0} * min(inversesqrt(dot({0}.xyz, {0}.xyz)), largest)"},
    Formula{Opcode::sincos, 1, "vec4(cos({0}.w), sin({0}.w), 0.0, 0.0)"},
    Formula{Opcode::cmp, 3, "choose(greaterThanEqual({0}, vec4(0.0)), {1}, {2})"},
    Formula{Opcode::cnd, 3, "choose(greaterThan({0}, vec4(0.5)), {1}, {2})"},
    Formula{Opcode::dsx, 1, "dFdx({0})"},
    Formula{Opcode::dsy, 1, "dFdy({0})"},
};

std::string matrix_product(const Instruction& instruction, Registers& registers) {
    const Opcode opcode = instruction.opcode;
    const std::string_view part = opcode <= Opcode::m4x3 ? "" : ".xyz";
    std::int32_t rows = opcode == Opcode::m4x4 || opcode == Opcode::m3x4 ? 4 : 3;
    if (opcode == Opcode::m3x2) rows = 2;
    std::array<std::string, 4> dots{"0.0", "0.0", "0.0", "0.0"};
    for (std::int32_t row = 0; row < rows; ++row)
        dots[row] = fmt::format("dot({0}{2}, {1}{2})", registers.source(operand_of(instruction, 1)),
                                registers.source(operand_of(instruction, 2), row), part);
    return fmt::format("vec4({}, {}, {}, {})", dots[0], dots[1], dots[2], dots[3]);
}

}  // namespace

const Operand& operand_of(const Instruction& instruction, std::size_t index) {
    if (index >= instruction.operands.size())
        malformed({}, "opcode {} has {} operands, expected more", static_cast<unsigned>(instruction.opcode),
                  instruction.operands.size());
    return instruction.operands[index];
}

std::optional<std::string> arithmetic_value(const Instruction& instruction, const Shader& shader,
                                            Registers& registers) {
    const Opcode opcode = instruction.opcode;
    if (opcode >= Opcode::m4x4 && opcode <= Opcode::m3x2) return matrix_product(instruction, registers);
    const auto formula = std::ranges::find(formulas, opcode, &Formula::opcode);
    if (formula == formulas.end()) return std::nullopt;
    if ((opcode == Opcode::dsx || opcode == Opcode::dsy) && !registers.is_pixel())
        malformed({}, "a vertex shader asks for a gradient");

    std::array<std::string, 3> sources;
    for (std::size_t i = 0; i < formula->sources; ++i)
        sources[i] = registers.source(operand_of(instruction, i + 1));
    std::string_view text = formula->text;
    if (!registers.is_pixel() && shader.major == 1) {
        if (opcode == Opcode::mov && instruction.operands[0].file() == File::address) text = "floor({0})";
        if (opcode == Opcode::expp) text = "vec4(exp2(floor({0}.w)), fract({0}.w), exp2({0}.w), 1.0)";
    }
    return fmt::format(fmt::runtime(text), sources[0], sources[1], sources[2]);
}

}  // namespace urtext::xna::glsl
