#include "quake3/vm/jit/runtime.hpp"

#include <algorithm>
#include <cstring>

namespace urtext::quake3::vm {
namespace {

// No exception may pass through compiled code, which has no unwinding tables.
// NOLINTBEGIN(bugprone-exception-escape): without memory for a backtrace there is nothing better than to end.
void on_fault(Runtime* runtime, Fault fault, std::int32_t target, const std::uintptr_t* stack) noexcept {
    runtime->note_trap(fault, target, stack);
}

// A result is zero-extended, so -1 can mean failure.
std::int64_t on_system_call(Runtime* runtime, std::int32_t number, std::uint32_t stack_pointer,
                            const std::uintptr_t* stack) noexcept {
    try {
        return static_cast<std::uint32_t>(runtime->machine.system_call(number, stack_pointer));
    } catch (...) {
        runtime->note_trap(Fault::in_system_call, number, stack);
        runtime->trap->cause = std::current_exception();
        return -1;
    }
}

std::int64_t on_spent_budget(Runtime* runtime, const std::uintptr_t* stack) noexcept {
    if (runtime->machine.refill_budget()) return 0;
    runtime->note_trap(Fault::out_of_budget, 0, stack);
    return -1;
}
// NOLINTEND(bugprone-exception-escape)

void on_block_copy(std::uint8_t* to, const std::uint8_t* from, std::uint32_t size) noexcept {
    std::memmove(to, from, size);
}

class StubWriter {
public:
    StubWriter(x86::Assembler& code, Runtime& runtime)
        : code_(code), runtime_(runtime), exit_(code.newLabel()), stubs_{code.newLabel(), code.newLabel(),
                                                                         code.newLabel(), code.newLabel(),
                                                                         code.newLabel(), code.newLabel()} {}

    Stubs write() {
        write_entry();
        write_fault();
        write_call_computed();
        write_system_call();
        write_block_copy();
        write_refill();
        return stubs_;
    }

private:
    static constexpr std::array<x86::Gpq, 6> callee_saved{x86::rbx, x86::rbp, x86::r12,
                                                          x86::r13, x86::r14, x86::r15};

    x86::Mem field(const auto* address) {
        code_.mov(x86::r11, address_of(static_cast<const void*>(address)));
        return x86::qword_ptr(x86::r11);
    }

    // The host may charge the budget, or run the module again.
    void call_host(const void* function) {
        code_.mov(field(&runtime_.machine.budget), budget_register);
        code_.mov(x86::r12, x86::rsp);
        code_.and_(x86::rsp, -16);
        code_.mov(x86::rax, address_of(function));
        code_.call(x86::rax);
        code_.mov(x86::rsp, x86::r12);
        code_.mov(budget_register, field(&runtime_.machine.budget));
    }

    void write_entry() {
        code_.bind(stubs_.start);
        for (const x86::Gpq& saved : callee_saved) code_.push(saved);
        code_.push(field(&runtime_.entry_stack));
        code_.mov(field(&runtime_.entry_stack), x86::rsp);
        code_.mov(memory_register, address_of(runtime_.machine.memory));
        code_.mov(stack_register, x86::esi);
        code_.mov(budget_register, field(&runtime_.machine.budget));
        code_.call(x86::rdi);

        code_.bind(exit_);
        code_.mov(field(&runtime_.machine.budget), budget_register);
        code_.mov(x86::rsp, field(&runtime_.entry_stack));
        code_.pop(field(&runtime_.entry_stack));
        for (std::size_t i = callee_saved.size(); i-- > 0;) code_.pop(callee_saved[i]);
        code_.ret();
    }

    void write_fault() {
        code_.bind(stubs_.fault);
        code_.mov(x86::rdi, address_of(&runtime_));
        code_.mov(x86::esi, x86::ecx);
        code_.mov(x86::edx, x86::eax);
        code_.mov(x86::rcx, x86::rsp);
        call_host(reinterpret_cast<const void*>(on_fault));
        code_.jmp(exit_);
    }

    // This stub falls through into the system call's stub.
    void write_call_computed() {
        const asmjit::Label not_a_procedure = code_.newLabel();
        code_.bind(stubs_.call_computed);
        code_.cmp(x86::eax, runtime_.arrivals.size());
        code_.jae(not_a_procedure);
        code_.mov(x86::rcx, address_of(runtime_.arrivals.data()));
        code_.movsxd(x86::rcx, x86::dword_ptr(x86::rcx, x86::rax, 2));
        code_.test(x86::rcx, x86::rcx);
        code_.jle(not_a_procedure);
        code_.lea(x86::rdx, x86::ptr(stubs_.start));
        code_.add(x86::rcx, x86::rdx);
        code_.jmp(x86::rcx);

        code_.bind(not_a_procedure);
        code_.mov(x86::ecx, static_cast<std::int32_t>(Fault::bad_call));
        code_.test(x86::eax, x86::eax);
        code_.jns(stubs_.fault);
        code_.not_(x86::eax);
    }

    void write_system_call() {
        code_.bind(stubs_.system_call);
        code_.mov(x86::rdi, address_of(&runtime_));
        code_.mov(x86::esi, x86::eax);
        code_.mov(x86::edx, stack_register);
        code_.mov(x86::rcx, x86::rsp);
        call_host(reinterpret_cast<const void*>(on_system_call));
        code_.test(x86::rax, x86::rax);
        code_.js(exit_);
        code_.ret();
    }

    void write_block_copy() {
        code_.bind(stubs_.block_copy);
        code_.lea(x86::rdi, x86::ptr(memory_register, x86::rax));
        code_.lea(x86::rsi, x86::ptr(memory_register, x86::rdx));
        code_.mov(x86::edx, x86::ecx);
        call_host(reinterpret_cast<const void*>(on_block_copy));
        code_.ret();
    }

    // Unlike a call, this comes in the middle of a procedure, whose registers are all in use.
    void write_refill() {
        constexpr std::array integers{x86::rsi, x86::rdi, x86::r8, x86::r9, x86::r10, x86::r11, x86::r12};
        constexpr std::int32_t floats = 16;
        code_.bind(stubs_.refill);
        code_.mov(x86::rax, x86::rsp);
        for (const x86::Gpq& saved : integers) code_.push(saved);
        code_.sub(x86::rsp, 16 * floats);
        for (std::int32_t i = 0; i < floats; ++i) code_.movups(x86::ptr(x86::rsp, 16 * i), x86::xmm(i));
        code_.mov(x86::rdi, address_of(&runtime_));
        code_.mov(x86::rsi, x86::rax);
        call_host(reinterpret_cast<const void*>(on_spent_budget));
        code_.test(x86::rax, x86::rax);
        code_.js(exit_);
        for (std::int32_t i = 0; i < floats; ++i) code_.movups(x86::xmm(i), x86::ptr(x86::rsp, 16 * i));
        code_.add(x86::rsp, 16 * floats);
        for (std::size_t i = integers.size(); i-- > 0;) code_.pop(integers[i]);
        code_.ret();
    }

    x86::Assembler& code_;
    Runtime& runtime_;
    asmjit::Label exit_;
    Stubs stubs_;
};

}  // namespace

void Runtime::note_trap(Fault fault, std::int32_t target, const std::uintptr_t* innermost) {
    trap.emplace(fault, target);
    // The outermost address returns into the Entry.
    for (const std::uintptr_t address : std::span(innermost, entry_stack - 1)) {
        const std::uintptr_t offset = address - reinterpret_cast<std::uintptr_t>(code);
        trap->backtrace.push_back(
            std::ranges::lower_bound(return_sites, offset, {}, &ReturnSite::offset)->instruction);
    }
}

Stubs emit_stubs(x86::Assembler& code, Runtime& runtime) {
    return StubWriter(code, runtime).write();
}

}  // namespace urtext::quake3::vm
