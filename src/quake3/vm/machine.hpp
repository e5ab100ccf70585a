// What the interpreter and the JIT share while they run.
#pragma once

#include <array>
#include <cstdint>
#include <exception>
#include <memory>
#include <vector>

#include "platform/platform.hpp"
#include "quake3/vm/program.hpp"

namespace urtext::quake3::vm {

/// What the host puts on the stack for a call: two reserved words and the arguments.
constexpr std::int32_t entry_frame_size = 60;

enum class Fault : std::int32_t {
    division_by_zero,
    division_overflow,
    bad_call,
    bad_jump,
    stack_overflow,
    operand_stack_overflow,
    copy_out_of_range,
    out_of_budget,
    in_system_call,
};

/// Thrown by Executor::run.
struct Trap : std::exception {
    Trap(Fault what_went_wrong, std::int32_t bad_target) : fault(what_went_wrong), target(bad_target) {}

    Fault fault;
    std::int32_t target;                  ///< Of a bad call or jump.
    std::exception_ptr cause;             ///< What a system call threw.
    std::vector<std::int32_t> backtrace;  ///< Instructions, the innermost first.
};

/// "reason at instruction 12 (name+3), called from ...". If a system call threw anything but a Failure,
/// throws that.
std::string describe_trap(const Trap& trap, const Program& program, const Symbols& symbols);

class Machine {
public:
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;
    virtual ~Machine() = default;

    /// May throw anything, and may run the module again.
    virtual std::int32_t system_call(std::int32_t number, std::uint32_t stack_pointer) = 0;

    /// For when `budget` is below zero. False if the call must end.
    virtual bool refill_budget() noexcept = 0;

    /// False if either range is not wholly inside memory.
    bool copy_block(std::uint32_t to, std::uint32_t from, std::uint32_t size) const;

    /// Memory is followed by spare bytes, so that a word at its last address stays inside. Further on, out of
    /// the module's reach, lie two regions as large as its stack. Operands are all found at an offset from
    /// the stack pointer: locals in memory, temporaries in the first region, and a zero in the second, which
    /// is never written.
    std::uint8_t* memory = nullptr;
    std::uint32_t mask = 0;
    std::uint32_t stack_bottom = 0;
    std::int32_t temporaries_offset = 0;
    std::int32_t zero_offset = 0;
    /// Of a word between memory and those regions, for the JIT: no frame may reach below what it holds.
    std::int32_t stack_floor_address = 0;

    std::int64_t budget = 0;  ///< The part of the call's that may be spent before refill_budget().
    std::uint32_t saved_count = 0;
    std::array<std::uint32_t, 4096> saved{};

protected:
    explicit Machine(const Qvm& module);

    /// Makes all of memory zero, and gives its pages back.
    void clear_memory() const { pages_.clear(); }

private:
    platform::Pages pages_;
};

class Executor {
public:
    virtual ~Executor() = default;

    /// Runs the procedure whose ENTER is `step`. It may be called again from within a system call.
    virtual std::int32_t run(std::int32_t step, std::uint32_t stack_pointer) = 0;
};

/// `machine` and `program` must outlive these.
std::unique_ptr<Executor> make_interpreter(Machine& machine, const Program& program);
/// Null if there is no JIT here, or the system forbids one.
std::unique_ptr<Executor> make_jit(Machine& machine, const Program& program);

}  // namespace urtext::quake3::vm
