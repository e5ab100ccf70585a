// The way into compiled code and the ways out of it.
#pragma once

#include <optional>
#include <vector>

#include "quake3/vm/jit/operands.hpp"

namespace urtext::quake3::vm {

/// What compiled code and its host share. The code holds addresses of this, so it must not move.
struct Runtime {
    /// Gives the result. After a fault it returns at once, however deep it is, and `trap` is set.
    using Entry = std::int32_t (*)(const void* procedure, std::uint32_t stack_pointer);

    struct Place {
        std::int32_t instruction;
        std::int32_t inlined_at;  ///< The call whose place this copy of its procedure takes, or nowhere.
    };

    /// A place that a call returns to, whether the call is to a procedure or to a stub.
    struct ReturnSite {
        std::uint32_t offset;
        Place place;
    };

    explicit Runtime(Machine& shared) : machine(shared) {}

    /// Makes `trap`, with the backtrace that the return addresses from `innermost` up give.
    void note_trap(Fault fault, std::int32_t target, const std::uintptr_t* innermost);

    Machine& machine;
    const std::uint8_t* code = nullptr;
    /// For each instruction: the offset in the code of a procedure, the negated offset of a jump's landing,
    /// or 0.
    std::vector<std::int32_t> arrivals;
    std::vector<ReturnSite> return_sites;         ///< In ascending order.
    const std::uintptr_t* entry_stack = nullptr;  ///< The native stack pointer of the innermost Entry.
    std::optional<Trap> trap;
};

/// Shared routines, at the start of the code; the Entry is its first byte. Each is reached by a call.
struct Stubs {
    asmjit::Label start;
    asmjit::Label fault;          ///< The Fault in ecx and its target in eax. It does not return.
    asmjit::Label system_call;    ///< The number in eax; so is the result.
    asmjit::Label call_computed;  ///< The target in eax; so is the result.
    asmjit::Label block_copy;     ///< To eax, from edx, ecx bytes. The ranges have been checked.
    asmjit::Label refill;         ///< The budget is below zero. If it returns, only scratch has changed.
};

Stubs emit_stubs(x86::Assembler& code, Runtime& runtime);
/// Emits the stubs and all procedures, and fills in the runtime's tables.
void compile(const Program& program, Runtime& runtime, x86::Assembler& code);

/// For a Runtime's fields.
inline asmjit::Imm address_of(const void* pointer) {
    return {reinterpret_cast<std::uintptr_t>(pointer)};
}

}  // namespace urtext::quake3::vm
