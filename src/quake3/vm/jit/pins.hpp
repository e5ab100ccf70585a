// The JIT keeps copies of a procedure's busiest locals in registers. Memory is still written at every store,
// so a copy only saves loads, and needs to be refreshed whenever something else may have written its local.
#pragma once

#include <cstdint>
#include <vector>

#include "quake3/vm/program.hpp"

namespace urtext::quake3::vm {

/// Bit i stands for Pins::locals[i].
using PinSet = std::uint16_t;

struct Pins {
    /// Their offsets: first those that are copied to integer registers, then those in float registers.
    std::vector<std::int32_t> locals;
    int integers = 0;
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

/// Chooses the locals that loops read most. One that they ever read as a float goes to a float register.
Pins choose_pins(const Program& program, const TranslatedProcedure& procedure, std::size_t most_integers,
                 std::size_t most_floats);

}  // namespace urtext::quake3::vm
