#pragma once

#include <string>

#include "quake3/vm/machine.hpp"

namespace urtext::quake3::vm {

/// "reason at instruction 12 (name+3), called from ...". If a system call threw anything but a Failure,
/// throws that.
std::string describe_trap(const Trap& trap, const Program& program, const Symbols& symbols);

}  // namespace urtext::quake3::vm
