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

// The host's calling convention. Compiled code counts only on rbx, rbp and r12 to r15, which both preserve.
// Its stack grows by less than a page at a time, so Windows needs no probes.
namespace host {
#ifdef _WIN32
constexpr std::array<x86::Gp, 4> arguments{x86::rcx, x86::rdx, x86::r8, x86::r9};
constexpr std::array<x86::Gp, 8> callee_saved{x86::rbx, x86::rbp, x86::rsi, x86::rdi,
                                              x86::r12, x86::r13, x86::r14, x86::r15};
constexpr std::int32_t callee_saved_floats = 10;  // The last of the 16.
constexpr std::int32_t shadow_space = 32;
#else
constexpr std::array<x86::Gp, 4> arguments{x86::rdi, x86::rsi, x86::rdx, x86::rcx};
constexpr std::array<x86::Gp, 6> callee_saved{x86::rbx, x86::rbp, x86::r12, x86::r13, x86::r14, x86::r15};
constexpr std::int32_t callee_saved_floats = 0;
constexpr std::int32_t shadow_space = 0;
#endif
}  // namespace host

class StubWriter {
public:
    StubWriter(x86::Assembler& code, Runtime& runtime)
        : code_(code), runtime_(runtime), exit_(new_label(code)), stubs_{new_label(code), new_label(code),
                                                                         new_label(code), new_label(code),
                                                                         new_label(code), new_label(code)} {}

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
    x86::Mem field(const auto* address) {
        code_.mov(x86::r11, address_of(static_cast<const void*>(address)));
        return x86::qword_ptr(x86::r11);
    }

    void grow_stack(std::int32_t bytes) {
        if (bytes != 0) code_.sub(x86::rsp, bytes);
    }

    // The host may charge the budget, or run the module again.
    void call_host(const void* function) {
        code_.mov(field(&runtime_.machine.budget), budget_register);
        code_.mov(x86::r12, x86::rsp);
        code_.and_(x86::rsp, -16);
        grow_stack(host::shadow_space);
        code_.mov(x86::rax, address_of(function));
        code_.call(x86::rax);
        code_.mov(x86::rsp, x86::r12);
        code_.mov(budget_register, field(&runtime_.machine.budget));
    }

    // function(&runtime, first, second, rsp). In this order no register is overwritten before it is read.
    void call_with_runtime(const void* function, const x86::Gp& first, const x86::Gp& second) {
        code_.mov(host::arguments[1].r32(), first);
        code_.mov(host::arguments[2].r32(), second);
        code_.mov(host::arguments[3], x86::rsp);
        code_.mov(host::arguments[0], address_of(&runtime_));
        call_host(function);
    }

    void write_entry() {
        code_.bind(stubs_.start);
        for (const x86::Gp& saved : host::callee_saved) code_.push(saved);
        grow_stack(16 * host::callee_saved_floats);
        for (std::int32_t i = 0; i < host::callee_saved_floats; ++i)
            code_.movups(x86::ptr(x86::rsp, 16 * i), x86::xmm(15 - i));
        code_.push(field(&runtime_.entry_stack));
        code_.mov(field(&runtime_.entry_stack), x86::rsp);
        code_.mov(memory_register, address_of(runtime_.machine.memory));
        code_.mov(stack_register, host::arguments[1].r32());
        code_.mov(budget_register, field(&runtime_.machine.budget));
        code_.call(host::arguments[0]);

        code_.bind(exit_);
        code_.mov(field(&runtime_.machine.budget), budget_register);
        code_.mov(x86::rsp, field(&runtime_.entry_stack));
        code_.pop(field(&runtime_.entry_stack));
        for (std::int32_t i = 0; i < host::callee_saved_floats; ++i)
            code_.movups(x86::xmm(15 - i), x86::ptr(x86::rsp, 16 * i));
        grow_stack(-16 * host::callee_saved_floats);
        for (std::size_t i = host::callee_saved.size(); i-- > 0;) code_.pop(host::callee_saved[i]);
        code_.ret();
    }

    void write_fault() {
        code_.bind(stubs_.fault);
        call_with_runtime(reinterpret_cast<const void*>(on_fault), x86::ecx, x86::eax);
        code_.jmp(exit_);
    }

    // This stub falls through into the system call's stub.
    void write_call_computed() {
        const asmjit::Label not_a_procedure = new_label(code_);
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
        call_with_runtime(reinterpret_cast<const void*>(on_system_call), x86::eax, stack_register);
        code_.test(x86::rax, x86::rax);
        code_.js(exit_);
        code_.ret();
    }

    void write_block_copy() {
        code_.bind(stubs_.block_copy);
        code_.lea(host::arguments[1], x86::ptr(memory_register, x86::rdx));
        code_.mov(host::arguments[2].r32(), x86::ecx);
        code_.lea(host::arguments[0], x86::ptr(memory_register, x86::rax));
        call_host(reinterpret_cast<const void*>(on_block_copy));
        code_.ret();
    }

    // Unlike a call, this comes in the middle of a procedure, whose registers are all in use.
    void write_refill() {
        constexpr std::array integers{x86::rsi, x86::rdi, x86::r8, x86::r9, x86::r10, x86::r11, x86::r12};
        constexpr std::int32_t floats = 16;
        code_.bind(stubs_.refill);
        code_.mov(x86::rax, x86::rsp);
        for (const x86::Gp& saved : integers) code_.push(saved);
        code_.sub(x86::rsp, 16 * floats);
        for (std::int32_t i = 0; i < floats; ++i) code_.movups(x86::ptr(x86::rsp, 16 * i), x86::xmm(i));
        code_.mov(host::arguments[0], address_of(&runtime_));
        code_.mov(host::arguments[1], x86::rax);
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
        const Place place = std::ranges::lower_bound(return_sites, offset, {}, &ReturnSite::offset)->place;
        trap->backtrace.push_back(place.instruction);
        if (place.inlined_at != Program::nowhere) trap->backtrace.push_back(place.inlined_at);
    }
}

Stubs emit_stubs(x86::Assembler& code, Runtime& runtime) {
    return StubWriter(code, runtime).write();
}

}  // namespace urtext::quake3::vm
