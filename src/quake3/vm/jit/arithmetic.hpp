#pragma once

#include "quake3/vm/jit/operands.hpp"
#include "quake3/vm/jit/output.hpp"

namespace urtext::quake3::vm {

/// For a step that only works out `out` from its operands.
void compile_arithmetic(const Step& step, Runtime::Place place, Operands& operands, Output& output);

}  // namespace urtext::quake3::vm
