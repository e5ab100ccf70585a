#include "core/failure.hpp"
#include "xna/glsl/registers.hpp"

namespace urtext::xna::glsl {
namespace {

// From model 2 on, the sampler is an operand, and its swizzle acts on the result.
std::string declared_sample(const Instruction& instruction, Registers& registers) {
    const std::string at = registers.source(operand_of(instruction, 1));
    const Operand& sampler = operand_of(instruction, 2);
    const std::int32_t number = sampler.number();
    constexpr std::uint32_t projects = 1;
    constexpr std::uint32_t biases = 2;
    std::string value;
    if (instruction.opcode == Opcode::texldl) {
        value = registers.sample(number, at, "textureLod", fmt::format(", {}.w", at));
    } else if (!registers.is_pixel()) {
        malformed({}, "a vertex shader samples without a level");
    } else if (instruction.opcode == Opcode::texldd) {
        value = registers.sample(
            number, at, "textureGrad",
            fmt::format(", {0}{2}, {1}{2}", registers.source(operand_of(instruction, 3)),
                        registers.source(operand_of(instruction, 4)), registers.axes(number)));
    } else if (instruction.controls == projects) {
        value = registers.sample(number, fmt::format("{0} / {0}.w", at));
    } else {
        value = registers.sample(number, at, "texture",
                                 instruction.controls == biases ? fmt::format(", {}.w", at) : "");
    }
    return value + sampler.swizzle();
}

std::string bumped(std::string_view at, std::string_view by, std::int32_t stage) {
    if (stage >= 6) malformed({}, "a bump instruction's stage: found {}, expected less than 6", stage);
    return fmt::format("vec4({0}.xy + mat2(ps_bump[{2}]) * {1}.xy, 0.0, 0.0)", at, by, stage);
}

// In model 1 a destination's number is also that of its sampler and its coordinates. The matrix instructions
// take their earlier rows from the registers before theirs, where the padding instructions have left them.
std::string early_value(const Instruction& instruction, Registers& registers) {
    const std::int32_t stage = operand_of(instruction, 0).number();
    const auto source = [&](std::size_t index = 1) {
        return registers.source(operand_of(instruction, index));
    };
    const auto dot = [&] {
        return fmt::format("dot({}.xyz, {}.xyz)", registers.coordinates(stage), source());
    };
    const auto rows = [&](std::int32_t count) {
        if (stage < count - 1) malformed({}, "a texture matrix instruction lacks the padding before it");
        return count == 2 ? fmt::format("vec4(t[{}].x, {}, 0.0, 1.0)", stage - 1, dot())
                          : fmt::format("vec4(t[{}].x, t[{}].x, {}, 1.0)", stage - 2, stage - 1, dot());
    };
    const auto reflected = [&](const std::string& normal, const std::string& eye) {
        registers.expect_cube(stage);
        return registers.sample(
            stage,
            fmt::format("2.0 * dot({0}.xyz, {1}.xyz) / dot({0}.xyz, {0}.xyz) * {0} - {1}", normal, eye));
    };
    switch (instruction.opcode) {
        case Opcode::texcoord:
            return fmt::format("vec4(clamp({}.xyz, 0.0, 1.0), 1.0)", registers.coordinates(stage));
        case Opcode::tex: return registers.sample(stage, registers.coordinates(stage));
        case Opcode::texbem:
            return registers.sample(stage, bumped(registers.coordinates(stage), source(), stage));
        case Opcode::texbeml:
            return fmt::format("{0} * clamp({1}.z * ps_glow[{2}].x + ps_glow[{2}].y, 0.0, 1.0)",
                               registers.sample(stage, bumped(registers.coordinates(stage), source(), stage)),
                               source(), stage);
        case Opcode::texreg2ar: return registers.sample(stage, source() + ".wxyz");
        case Opcode::texreg2gb: return registers.sample(stage, source() + ".yzxw");
        case Opcode::texreg2rgb: return registers.sample(stage, source());
        case Opcode::texdp3tex: return registers.sample(stage, fmt::format("vec4({}, 0.0, 0.0, 0.0)", dot()));
        case Opcode::texm3x2tex: return registers.sample(stage, rows(2));
        case Opcode::texm3x2depth: return rows(2);
        case Opcode::texm3x3: return rows(3);
        case Opcode::texm3x3tex: registers.expect_cube(stage); return registers.sample(stage, rows(3));
        case Opcode::texm3x3spec: return reflected(rows(3), source(2));
        case Opcode::texm3x3vspec: {
            const std::string normal = rows(3);
            return reflected(normal,
                             fmt::format("vec4({}.w, {}.w, {}.w, 0.0)", registers.coordinates(stage - 2),
                                         registers.coordinates(stage - 1), registers.coordinates(stage)));
        }
        default: return fmt::format("vec4({})", dot());
    }
}

bool is_early_only(Opcode opcode) {
    return (opcode >= Opcode::texbem && opcode <= Opcode::texm3x3tex) || opcode == Opcode::texm3x3spec ||
           opcode == Opcode::texm3x3vspec || (opcode >= Opcode::texreg2rgb && opcode <= Opcode::texm3x3);
}

}  // namespace

std::optional<std::string> texture_value(const Instruction& instruction, const Shader& shader,
                                         Registers& registers) {
    const Opcode opcode = instruction.opcode;
    const bool is_plain = opcode == Opcode::tex || opcode == Opcode::texcoord;
    if (registers.has_early_textures())
        return is_plain || is_early_only(opcode) ? std::optional(early_value(instruction, registers))
                                                 : std::nullopt;
    if (shader.major >= 2) {
        const bool samples = opcode == Opcode::tex || opcode == Opcode::texldd || opcode == Opcode::texldl;
        return samples ? std::optional(declared_sample(instruction, registers)) : std::nullopt;
    }
    if (!registers.is_pixel() || (!is_plain && opcode != Opcode::bem)) return std::nullopt;
    const std::int32_t stage = operand_of(instruction, 0).number();
    const std::string at = registers.source(operand_of(instruction, 1));
    if (opcode == Opcode::bem) return bumped(at, registers.source(operand_of(instruction, 2)), stage);
    return opcode == Opcode::tex ? registers.sample(stage, at) : at;
}

}  // namespace urtext::xna::glsl
