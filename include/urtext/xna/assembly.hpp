// Direct3D 9's shader models 1 to 3 as assembly. It is a pure function, whose result owns its text. The Xbox
// 360's microcode, and a token that means nothing, are errors.
#pragma once

#include "urtext/xna/shader.hpp"

namespace urtext::xna {

/// In the syntax of Microsoft's assembler. Comments at its head give each constant's registers, and the
/// preshader.
[[nodiscard]] Result<std::string> disassemble(const Shader& shader);

}  // namespace urtext::xna
