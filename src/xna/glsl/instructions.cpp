#include "xna/glsl/instructions.hpp"

#include "core/failure.hpp"
#include "xna/effect/shader_parser.hpp"

namespace urtext::xna::glsl {

std::string usage_name(std::uint32_t token) {
    constexpr std::array names{"position", "blendweight", "blendindices", "normal",     "psize",
                               "texcoord", "tangent",     "binormal",     "tessfactor", "position",
                               "color",    "fog",         "depth",        "sample"};
    const std::uint32_t usage = token & 31;
    if (usage >= names.size())
        malformed({}, "usage: found number {}, expected less than {}", usage, names.size());
    return fmt::format("{}{}", names[usage], token >> 16 & 15);
}

std::string mask_text(std::uint32_t mask) {
    if (mask == 0) malformed({}, "a destination has no component");
    std::string text = ".";
    for (std::size_t i = 0; i < 4; ++i) {
        if ((mask >> i & 1) != 0) text += "xyzw"[i];
    }
    return text;
}

std::vector<Instruction> decode(const Shader& shader) {
    constexpr std::uint32_t end = 0xffff;
    constexpr std::uint32_t comment = 0xfffe;
    constexpr std::uint32_t address_x = 0xb0000000;
    Reader code(shader.code.bytes());
    code.take(4, "version");
    std::vector<Instruction> instructions;
    for (std::uint32_t token = 0; (token = code.read<std::uint32_t>("instruction")) != end;) {
        if ((token & 0xffff) == comment) {
            code.take(std::uint64_t{4} * (token >> 16 & 0x7fff), "comment");
            continue;
        }
        Instruction instruction{code.offset() - 4, static_cast<Opcode>(token & 0xffff), token >> 16 & 0xff,
                                (token & 1 << 30) != 0};
        Reader tokens = code.section(operand_bytes(token, shader.major, code.rest()), "operands");
        while (tokens.remaining() > 0) {
            Operand operand{tokens.read<std::uint32_t>("operand")};
            if (!instruction.is_declaration() && operand.is_relative())
                operand.index = shader.major >= 2 ? tokens.read<std::uint32_t>("operand's index") : address_x;
            instruction.operands.push_back(operand);
        }
        if ((token & 1 << 28) != 0) {
            if (instruction.operands.size() < 2)
                malformed(at_byte(instruction.offset), "a predicated instruction has no predicate");
            instruction.predicate = instruction.operands[1];
            instruction.operands.erase(instruction.operands.begin() + 1);
        }
        instructions.push_back(std::move(instruction));
    }
    return instructions;
}

}  // namespace urtext::xna::glsl
