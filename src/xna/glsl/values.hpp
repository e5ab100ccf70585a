#pragma once

#include "xna/glsl/registers.hpp"

namespace urtext::xna::glsl {

/// The vec4 that an instruction computes. Each is empty if the instruction is not of its kind, and throws a
/// Failure.
std::optional<std::string> arithmetic_value(const Instruction& instruction, const Shader& shader,
                                            Registers& registers);
std::optional<std::string> texture_value(const Instruction& instruction, const Shader& shader,
                                         Registers& registers);

/// Fails if there are too few.
const Operand& operand_of(const Instruction& instruction, std::size_t index);

}  // namespace urtext::xna::glsl
