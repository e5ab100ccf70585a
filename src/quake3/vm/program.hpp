// What both the interpreter and the JIT run: a module's stack code, translated into steps with up to three
// operands. `LOCAL 8; LOCAL 8; LOAD4; CONST 1; ADD; STORE4` becomes the one step "local 8 = local 8 + 1".
//
// Every store that the module makes still reaches its memory, and in order. Modules read uninitialised locals
// and index arrays out of bounds, so what one call leaves on the stack can decide what a later one does.
//
// Words that the operand stack would hold are *temporaries*. One is set by one step and used by a later one,
// and never lives across a jump or a call: there it is saved to a stack of the machine's, and restored
// afterwards.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "urtext/quake3/qvm.hpp"

namespace urtext::quake3::vm {

// clang-format off
enum class Action : std::uint8_t {
    enter,           // Lowers the stack pointer by `extra`, and charges the constant a to the budget.
    leave,           // Returns a, and raises the stack pointer by `extra`.
    call,            // out = the procedure at step `extra`.
    call_computed,   // out = the procedure or system call a.
    jump,            // To step `extra`.
    jump_computed,   // To instruction a, which must lie in the procedure numbered `extra`.
    tick,            // Charges `extra` to the budget.
    save, restore,   // Pushes a; pops out.
    move,            // out = a.
    address,         // out = the stack pointer + `extra`.

    // From here on, the opcodes of the same names and numbers. Branches go to step `extra`. A load's or store's
    // address is a, and what is stored is b. block_copy copies `extra` bytes from b to a.
    eq, ne, lti, lei, gti, gei, ltu, leu, gtu, geu, eqf, nef, ltf, lef, gtf, gef,
    load1, load2, load4, store1, store2, store4,
    system_call,     // In place of ARG: out = system call `extra`.
    block_copy,
    sex8, sex16, negi, add, sub, divi, divu, modi, modu, muli, mulu, band, bor, bxor, bcom, lsh, rshi, rshu,
    negf, addf, subf, divf, mulf, cvif, cvfi,

    sqrtf,           // In place of its system call.
    add_index,       // out = 4 * a + b.
};
// clang-format on

static_assert(static_cast<int>(Action::eq) == static_cast<int>(Opcode::eq) &&
              static_cast<int>(Action::cvfi) == static_cast<int>(Opcode::cvfi));

constexpr bool is_branch(Action action) {
    return action >= Action::eq && action <= Action::gef;
}

/// Whether it may go on at step `extra` of its own procedure.
constexpr bool jumps_directly(Action action) {
    return action == Action::jump || is_branch(action);
}

/// Whether `extra` is a step.
constexpr bool targets_step(Action action) {
    return action == Action::call || jumps_directly(action);
}

/// Whether other code runs, or memory changes, in ways that the step does not show. No temporary lives across
/// it.
constexpr bool is_barrier(Action action) {
    return action == Action::call || action == Action::call_computed || action == Action::system_call ||
           action == Action::block_copy;
}

constexpr bool takes_floats(Action action) {
    return (action >= Action::eqf && action <= Action::gef) ||
           (action >= Action::negf && action <= Action::sqrtf && action != Action::cvif);
}

struct Operand {
    enum class Kind : std::uint8_t { none, constant, local, temporary };

    Kind kind = Kind::none;
    /// A temporary's number, or a local's offset: a whole word that is known to lie inside memory.
    std::int32_t slot = 0;
    /// A constant's value. Besides constants, only the address of a load or store has one.
    std::int32_t addend = 0;

    bool is_constant() const { return kind == Kind::constant; }
    bool is_local() const { return kind == Kind::local; }
    bool is_temporary() const { return kind == Kind::temporary; }

    friend bool operator==(const Operand&, const Operand&) = default;
};

struct Step {
    Action action{};
    Operand out;
    Operand a;
    Operand b;
    std::int32_t extra = 0;
    std::int32_t instruction = 0;  ///< For messages.
    bool feeds_float = false;      ///< Its temporary is next used as a float.
};

struct TranslatedProcedure {
    std::int32_t first_instruction = 0;
    std::int32_t end_instruction = 0;
    std::int32_t first_step = 0;
    std::int32_t end_step = 0;
    bool has_computed_jump = false;
};

struct Program {
    static constexpr std::int32_t nowhere = -1;
    static constexpr std::int32_t most_temporaries = 256;

    std::vector<Step> steps;
    std::vector<TranslatedProcedure> procedures;
    /// For each instruction, the step at which a call or a computed jump may arrive there, or nowhere.
    /// Calls arrive at an ENTER, and jumps at anything else.
    std::vector<std::int32_t> arrivals;

    std::span<const Step> steps_of(const TranslatedProcedure& procedure) const {
        return std::span(steps).subspan(procedure.first_step, procedure.end_step - procedure.first_step);
    }

    std::int32_t procedure_step(std::int32_t instruction) const {
        if (instruction < 0 || instruction >= std::ssize(arrivals)) return nowhere;
        const std::int32_t step = arrivals[instruction];
        return step != nowhere && steps[step].action == Action::enter ? step : nowhere;
    }
};

/// Verifies the module too.
Program translate(const Qvm& module, bool inline_sqrt);

}  // namespace urtext::quake3::vm
