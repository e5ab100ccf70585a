#include <functional>
#include <utility>

#include "core/reader.hpp"
#include "core/unreachable.hpp"
#include "core/x86_arithmetic.hpp"
#include "quake3/vm/machine.hpp"

namespace urtext::quake3::vm {
namespace {

using U32 = std::uint32_t;
using I32 = std::int32_t;

// A step whose operands are each "the word at this offset from the stack pointer, plus this". One case in the
// loop then serves for locals, temporaries and constants alike.
struct Decoded {
    Action action;
    I32 out;  // Or the step's `extra`, if it has no result; a jump's is in bytes from here.
    I32 a_offset;
    U32 a_addend;
    I32 b_offset;
    U32 b_addend;  // Or `extra`, if the step has both a result and that.
};

float as_float(U32 bits) {
    return std::bit_cast<float>(bits);
}

I32 as_signed(U32 bits) {
    return static_cast<I32>(bits);
}

U32 checked_divisor(U32 b) {
    if (b == 0) throw Trap(Fault::division_by_zero, 0);
    return b;
}

I32 checked_signed_divisor(U32 a, U32 b) {
    if (as_signed(a) == INT32_MIN && as_signed(b) == -1) throw Trap(Fault::division_overflow, 0);
    return as_signed(checked_divisor(b));
}

class Interpreter final : public Executor {
public:
    Interpreter(Machine& machine, const Program& program)
        : machine_(machine), program_(program), callers_((machine.mask + 1 - machine.stack_bottom) / 8 + 1) {
        steps_.reserve(program.steps.size());
        for (const Step& step : program.steps) steps_.push_back(decode(step));
    }

    I32 run(I32 step, U32 stack_pointer) override {
        // A frame that makes a call has at least 8 bytes, so this place in the list is free, as is all after
        // it.
        const Decoded** const first_caller = &callers_[(machine_.mask + 1 - stack_pointer) / 8];
        Registers registers{&steps_[step], machine_.memory + stack_pointer, first_caller};
        try {
            return execute(registers);
        } catch (Trap& trap) {
            trap.backtrace.push_back(program_.steps[registers.step - steps_.data()].instruction);
            while (registers.caller != first_caller)
                trap.backtrace.push_back(program_.steps[*--registers.caller - steps_.data()].instruction);
            throw;
        }
    }

private:
    struct Registers {
        const Decoded* step;
        std::uint8_t* frame;     // Memory + the stack pointer.
        const Decoded** caller;  // Where the next call will be noted.
    };

    I32 offset_of(const Operand& operand) const {
        if (operand.is_local()) return operand.slot;
        return operand.is_temporary() ? machine_.temporaries_offset + 4 * operand.slot : machine_.zero_offset;
    }

    Decoded decode(const Step& step) const {
        I32 extra = step.extra;
        if (targets_step(step.action)) {
            extra = static_cast<I32>((extra - std::ssize(steps_)) * std::int64_t{sizeof(Decoded)});
        }
        const bool has_result = step.out.kind != Operand::Kind::none;
        const bool has_b = step.b.kind != Operand::Kind::none;
        return {step.action,       has_result ? offset_of(step.out) : extra,
                offset_of(step.a), static_cast<U32>(step.a.addend),
                offset_of(step.b), static_cast<U32>(has_b ? step.b.addend : extra)};
    }

    static const Decoded* moved(const Decoded* step, I32 bytes) {
        return reinterpret_cast<const Decoded*>(reinterpret_cast<const char*>(step) + bytes);
    }

    void charge(U32 amount) {
        machine_.budget -= amount;
        if (machine_.budget < 0 && !machine_.refill_budget()) throw Trap(Fault::out_of_budget, 0);
    }

    [[gnu::noinline]] U32 system_call(I32 number, const std::uint8_t* frame) {
        try {
            return machine_.system_call(number, static_cast<U32>(frame - machine_.memory));
        } catch (...) {
            Trap trap(Fault::in_system_call, number);
            trap.cause = std::current_exception();
            throw std::move(trap);
        }
    }

    const Decoded* procedure_at(I32 instruction) const {
        const I32 step = program_.procedure_step(instruction);
        if (step == Program::nowhere) throw Trap(Fault::bad_call, instruction);
        return &steps_[step];
    }

    const Decoded* landing_at(I32 instruction, const TranslatedProcedure& procedure) const {
        const bool inside =
            instruction > procedure.first_instruction && instruction < procedure.end_instruction;
        if (!inside || program_.arrivals[instruction] == Program::nowhere)
            throw Trap(Fault::bad_jump, instruction);
        return &steps_[program_.arrivals[instruction]];
    }

    // NOLINTNEXTLINE(readability-function-cognitive-complexity): one flat case for each action.
    [[gnu::always_inline]] I32 execute(Registers& registers) {
        auto& [step, frame, caller] = registers;
        const Decoded** const first_caller = caller;
        std::uint8_t* const memory = machine_.memory;
        const U32 mask = machine_.mask;
        const auto a = [&] {
            return load_unaligned<U32>(registers.frame + registers.step->a_offset) + registers.step->a_addend;
        };
        const auto b = [&] {
            return load_unaligned<U32>(registers.frame + registers.step->b_offset) + registers.step->b_addend;
        };
        const auto set = [&](auto value) {
            store_unaligned(registers.frame + registers.step++->out, static_cast<U32>(value));
        };
        const auto branch = [&](bool taken) {
            registers.step = taken ? moved(registers.step, registers.step->out) : registers.step + 1;
        };
        const auto store = [&](auto value) {
            store_unaligned(memory + (a() & mask), value);
            ++registers.step;
        };
        const auto set_float = [&](auto operation) {
            const float left = as_float(a());
            const float right = as_float(b());
            set(std::bit_cast<U32>(with_x86_nan(operation(left, right), left, right)));
        };

        while (true) {
            switch (step->action) {
                case Action::enter:
                    if (std::int64_t{frame - memory} - step->out < machine_.stack_bottom)
                        throw Trap(Fault::stack_overflow, 0);
                    charge(step->a_addend);
                    frame -= step++->out;
                    break;
                case Action::leave: {
                    const U32 result = a();
                    if (caller == first_caller) return as_signed(result);
                    frame += step->out;
                    step = *--caller;
                    set(result);
                    break;
                }
                case Action::call:
                    *caller++ = step;
                    step = moved(step, as_signed(step->b_addend));
                    break;
                case Action::call_computed:
                    if (const I32 target = as_signed(a()); target < 0) {
                        set(system_call(-1 - target, frame));
                    } else {
                        const Decoded* const procedure = procedure_at(target);
                        *caller++ = std::exchange(step, procedure);
                    }
                    break;
                case Action::system_call: set(system_call(as_signed(step->b_addend), frame)); break;
                case Action::jump: branch(true); break;
                case Action::jump_computed:
                    step = landing_at(as_signed(a()), program_.procedures[step->out]);
                    break;
                case Action::tick:
                    charge(step->out);
                    ++step;
                    break;
                case Action::save:
                    if (machine_.saved_count == machine_.saved.size())
                        throw Trap(Fault::operand_stack_overflow, 0);
                    machine_.saved[machine_.saved_count++] = a();
                    ++step;
                    break;
                case Action::restore: set(machine_.saved[--machine_.saved_count]); break;
                case Action::move: set(a()); break;
                case Action::address: set(static_cast<U32>(frame - memory) + step->b_addend); break;

                case Action::eq: branch(a() == b()); break;
                case Action::ne: branch(a() != b()); break;
                case Action::lti: branch(as_signed(a()) < as_signed(b())); break;
                case Action::lei: branch(as_signed(a()) <= as_signed(b())); break;
                case Action::gti: branch(as_signed(a()) > as_signed(b())); break;
                case Action::gei: branch(as_signed(a()) >= as_signed(b())); break;
                case Action::ltu: branch(a() < b()); break;
                case Action::leu: branch(a() <= b()); break;
                case Action::gtu: branch(a() > b()); break;
                case Action::geu: branch(a() >= b()); break;
                case Action::eqf: branch(as_float(a()) == as_float(b())); break;
                case Action::nef: branch(as_float(a()) != as_float(b())); break;
                case Action::ltf: branch(as_float(a()) < as_float(b())); break;
                case Action::lef: branch(as_float(a()) <= as_float(b())); break;
                case Action::gtf: branch(as_float(a()) > as_float(b())); break;
                case Action::gef: branch(as_float(a()) >= as_float(b())); break;

                case Action::load1: set(memory[a() & mask]); break;
                case Action::load2: set(load_unaligned<std::uint16_t>(memory + (a() & mask))); break;
                case Action::load4: set(load_unaligned<U32>(memory + (a() & mask))); break;
                case Action::store1: store(static_cast<std::uint8_t>(b())); break;
                case Action::store2: store(static_cast<std::uint16_t>(b())); break;
                case Action::store4: store(b()); break;
                case Action::block_copy:
                    if (!machine_.copy_block(a(), b(), step->out)) throw Trap(Fault::copy_out_of_range, 0);
                    ++step;
                    break;

                case Action::sex8: set(as_signed(a() << 24) >> 24); break;
                case Action::sex16: set(as_signed(a() << 16) >> 16); break;
                case Action::negi: set(0 - a()); break;
                case Action::add: set(a() + b()); break;
                case Action::add_index: set(4 * a() + b()); break;
                case Action::sub: set(a() - b()); break;
                case Action::divi: set(as_signed(a()) / checked_signed_divisor(a(), b())); break;
                case Action::divu: set(a() / checked_divisor(b())); break;
                case Action::modi: set(as_signed(a()) % checked_signed_divisor(a(), b())); break;
                case Action::modu: set(a() % checked_divisor(b())); break;
                case Action::muli:
                case Action::mulu: set(a() * b()); break;
                case Action::band: set(a() & b()); break;
                case Action::bor: set(a() | b()); break;
                case Action::bxor: set(a() ^ b()); break;
                case Action::bcom: set(~a()); break;
                case Action::lsh: set(a() << (b() & 31)); break;
                case Action::rshi: set(as_signed(a()) >> (b() & 31)); break;
                case Action::rshu: set(a() >> (b() & 31)); break;

                case Action::negf: set(a() ^ 0x80000000); break;
                case Action::addf: set_float(std::plus()); break;
                case Action::subf: set_float(std::minus()); break;
                case Action::divf: set_float(std::divides()); break;
                case Action::mulf: set_float(std::multiplies()); break;
                case Action::cvif: set(std::bit_cast<U32>(static_cast<float>(as_signed(a())))); break;
                case Action::cvfi: set(truncate_to_int(as_float(a()))); break;
                case Action::sqrtf:
                    set(std::bit_cast<U32>(with_x86_nan(std::sqrt(as_float(a())), as_float(a()))));
                    break;
                default: unreachable();
            }
        }
    }

    Machine& machine_;
    const Program& program_;
    std::vector<Decoded> steps_;
    std::vector<const Decoded*> callers_;
};

}  // namespace

std::unique_ptr<Executor> make_interpreter(Machine& machine, const Program& program) {
    return std::make_unique<Interpreter>(machine, program);
}

}  // namespace urtext::quake3::vm
