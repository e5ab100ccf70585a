// Where the JIT keeps things, and how it gets at a step's operands.
//
//   rbp  the module's memory      rbx  its stack pointer      r15  what is left of the budget
//   rax, rcx, rdx, xmm0, xmm1     scratch
//   the other nine, xmm2 and up   temporaries, and copies of locals; temporaries beyond them lie in memory
//
// While a module runs, the native stack holds return addresses and nothing else, which makes a backtrace
// easy.
#pragma once

#include <array>

#include "quake3/vm/jit/asmjit_names.hpp"
#include "quake3/vm/jit/pins.hpp"
#include "quake3/vm/machine.hpp"

namespace urtext::quake3::vm {

constexpr x86::Gp memory_register = x86::rbp;
constexpr x86::Gp stack_register = x86::ebx;
constexpr x86::Gp budget_register = x86::r15;

inline x86::Mem memory_at(const x86::Gp& address, std::uint32_t size) {
    return x86::ptr(memory_register, address.r64(), 0, 0, size);
}

class Operands {
public:
    Operands(x86::Assembler& code, const Machine& machine, const Program& program,
             const TranslatedProcedure& procedure);

    const Pins& pins() const { return pins_; }

    /// A register, memory or an immediate that holds the operand, without its addend unless it is a constant.
    /// What is in a float register is moved to `scratch`.
    asmjit::Operand read(const Operand& operand, x86::Gp scratch);
    /// The same, but always a register.
    x86::Gp read_register(const Operand& operand, x86::Gp scratch);
    void read_into(x86::Gp target, const Operand& operand);
    /// A float register or memory. Uses eax.
    asmjit::Operand read_float(const Operand& operand, Xmm scratch);
    void read_float_into(Xmm target, const Operand& operand);
    /// The float register that holds the operand, if one does.
    std::optional<Xmm> float_register_of(const Operand& operand) const;

    /// Where a result is best made: its own register, unless `still_needed` is there, and else scratch.
    x86::Gp target_for(const Operand& out, const Operand& still_needed = {}) const;
    Xmm float_target_for(const Operand& out, const Operand& still_needed = {}) const;
    /// `value` is a register or an immediate.
    void write(const Operand& out, const asmjit::Operand& value);
    void write_float(const Operand& out, Xmm value);

    /// A register that holds the operand with its addend, and may be changed: eax, or the temporary's own.
    x86::Gp unmasked_address(const Operand& operand);
    x86::Mem masked_address(const Operand& operand, std::uint32_t size);

    void refresh_pins(PinSet pins);

private:
    std::optional<x86::Gp> register_of(const Operand& operand) const;
    std::optional<Xmm> float_register_for(const Operand& operand) const;
    x86::Mem home_of(const Operand& operand) const;

    x86::Assembler& code_;
    const Machine& machine_;
    Pins pins_;
    std::int32_t temporary_registers_ = 1;
    std::array<bool, Program::most_temporaries> in_float_register_{};
};

}  // namespace urtext::quake3::vm
