#pragma once

#include <cstdint>
#include <vector>

#include "quake3/vm/jit/runtime.hpp"

namespace urtext::quake3::vm {

/// Emits the stubs and all procedures, and fills in the runtime's tables.
void compile(const Program& program, Runtime& runtime, x86::Assembler& code);

}  // namespace urtext::quake3::vm
