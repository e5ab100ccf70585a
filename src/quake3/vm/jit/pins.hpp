// The JIT keeps copies of a procedure's busiest locals in registers. Memory is still written at every store,
// so a copy only saves loads, and needs to be refreshed whenever something else may have written its local.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "quake3/vm/program.hpp"

namespace urtext::quake3::vm {

/// Bit i stands for Pins::locals[i].
using PinSet = std::uint8_t;

struct Pins {
    std::vector<std::int32_t> locals;  ///< Their offsets.
    /// For each step of the procedure, the copies that may be read after it, before a barrier or a store to
    /// their local.
    std::vector<PinSet> needed_after;

    /// Which copy the operand has, or -1.
    int find(const Operand& operand) const {
        for (int i = 0; operand.is_local() && i < std::ssize(locals); ++i) {
            if (locals[i] == operand.slot) return i;
        }
        return -1;
    }
};

/// Chooses up to `most` locals that loops read as integers.
Pins choose_pins(const Program& program, const TranslatedProcedure& procedure, std::size_t most);

}  // namespace urtext::quake3::vm
