// Procedures: their calls, jumps, loads and stores.
#include <algorithm>

#include "quake3/vm/jit/arithmetic.hpp"

namespace urtext::quake3::vm {
namespace {

using asmjit::Label;

constexpr std::size_t most_inlined_steps = 12;
constexpr std::int32_t most_charge_of_short_loop = 32;

// One copy of a procedure's code: its own, or one that takes the place of a call.
class ProcedureCompiler {
public:
    /// `entries` has a label for each procedure.
    ProcedureCompiler(const Program& program, const TranslatedProcedure& procedure,
                      const std::vector<Label>& entries, Output& output,
                      std::int32_t inlined_at = Program::nowhere)
        : program_(program),
          procedure_(procedure),
          entries_(entries),
          output_(output),
          runtime_(output.runtime),
          machine_(runtime_.machine),
          code_(output.code),
          operands_(code_, machine_, program, procedure),
          inlined_at_(inlined_at),
          labels_(procedure.end_step - procedure.first_step + 1) {}

    /// Gives the offset of each step's code.
    std::vector<std::int32_t> run() {
        const std::span<const Step> steps = program_.steps_of(procedure_);
        std::vector<std::int32_t> offsets(steps.size());
        bool falls_in = true;
        for (std::size_t i = 0; i < steps.size(); ++i) {
            step_ = steps[i];
            // Only a tick is the target of a jump that has not been met yet.
            if (step_.action == Action::tick) label_of(procedure_.first_step + static_cast<std::int32_t>(i));
            if (!falls_in && !is_valid(labels_[i]) && !procedure_.has_computed_jump) continue;
            if (std::exchange(has_just_left_, false)) code_.jmp(label_of(procedure_.end_step));
            if (step_.action == Action::tick) start_loop();
            if (is_valid(labels_[i])) code_.bind(labels_[i]);
            offsets[i] = static_cast<std::int32_t>(code_.offset());
            needed_pins_ = operands_.pins().needed_after[i];
            compile_step();
            falls_in = step_.action != Action::jump && step_.action != Action::leave;
        }
        if (is_valid(labels_.back())) code_.bind(labels_.back());
        return offsets;
    }

private:
    Runtime::Place place() const { return {step_.instruction, inlined_at_}; }

    Label exit_with(Fault fault) { return output_.exit_with(fault, place()); }

    Label label_of(std::int32_t step) {
        Label& label = labels_[step - procedure_.first_step];
        if (!is_valid(label)) label = new_label(code_);
        return label;
    }

    // A loop's charge is about its length. A short one is slower across two cache lines.
    void start_loop() {
        loops_end_ = std::max(loops_end_, step_.instruction + step_.extra);
        code_.align(asmjit::AlignMode::kCode, step_.extra <= most_charge_of_short_loop ? 64 : 16);
    }

    void charge(std::int32_t amount) {
        const Label back = new_label(code_);
        code_.sub(budget_register, amount);
        code_.jl(output_.rare_case([&output = output_, from = place(), back] {
            output.call(output.stubs.refill, from);
            output.code.jmp(back);
        }));
        code_.bind(back);
    }

    void enter() {
        code_.sub(stack_register, step_.extra);
        code_.cmp(stack_register, x86::dword_ptr(memory_register, machine_.stack_floor_address));
        code_.jl(exit_with(Fault::stack_overflow));
        charge(step_.a.addend);
        operands_.refresh_pins(needed_pins_);
    }

    void leave() {
        operands_.read_into(x86::eax, step_.a);
        code_.add(stack_register, step_.extra);
        has_just_left_ = inlined_at_ != Program::nowhere;
        if (!has_just_left_) code_.ret();
    }

    void take_result() {
        operands_.write(step_.out, x86::eax);
        operands_.refresh_pins(needed_pins_);
    }

    void call(const Label& target) {
        output_.call(target, place());
        take_result();
    }

    // Only short procedures without loops, and only where the call is likely to be repeated.
    bool should_inline(const TranslatedProcedure& callee) const {
        const std::span<const Step> steps = program_.steps_of(callee);
        return inlined_at_ == Program::nowhere &&
               (step_.instruction < loops_end_ || &callee == &procedure_) &&
               steps.size() <= most_inlined_steps &&
               std::ranges::count(steps, Action::tick, &Step::action) == 0;
    }

    // An inlined copy has its frame and its charge as the original does, and saves only the call and the
    // return.
    void call_procedure() {
        const auto callee =
            std::ranges::lower_bound(program_.procedures, step_.extra, {}, &TranslatedProcedure::first_step);
        if (!should_inline(*callee)) return call(entries_[callee - program_.procedures.begin()]);
        ProcedureCompiler(program_, *callee, entries_, output_, step_.instruction).run();
        take_result();
    }

    void jump_computed() {
        const TranslatedProcedure& procedure = program_.procedures[step_.extra];
        const Label bad = exit_with(Fault::bad_jump);
        operands_.read_into(x86::eax, step_.a);
        code_.lea(x86::ecx, x86::ptr(x86::rax, -procedure.first_instruction));
        code_.cmp(x86::ecx, procedure.end_instruction - procedure.first_instruction);
        code_.jae(bad);
        code_.mov(x86::rcx, address_of(runtime_.arrivals.data()));
        code_.movsxd(x86::rcx, x86::dword_ptr(x86::rcx, x86::rax, 2));
        code_.neg(x86::rcx);
        code_.jle(bad);
        code_.lea(x86::rdx, x86::ptr(output_.stubs.start));
        code_.add(x86::rcx, x86::rdx);
        code_.jmp(x86::rcx);
    }

    void save_or_restore() {
        const x86::Mem count = x86::dword_ptr(x86::rdx);
        const auto distance = static_cast<std::int32_t>(reinterpret_cast<const char*>(machine_.saved.data()) -
                                                        reinterpret_cast<const char*>(&machine_.saved_count));
        const x86::Mem word = x86::dword_ptr(x86::rdx, x86::rcx, 2, distance);
        code_.mov(x86::rdx, address_of(&machine_.saved_count));
        code_.mov(x86::ecx, count);
        if (step_.action == Action::save) {
            code_.cmp(x86::ecx, machine_.saved.size());
            code_.jae(exit_with(Fault::operand_stack_overflow));
            code_.mov(word, operands_.read_register(step_.a, x86::eax));
            code_.add(x86::ecx, 1);
        } else {
            code_.sub(x86::ecx, 1);
            code_.mov(x86::eax, word);
            operands_.write(step_.out, x86::eax);
        }
        code_.mov(count, x86::ecx);
    }

    void branch() {
        using enum x86::CondCode;
        constexpr std::array conditions{kE, kNE, kL, kLE, kG, kGE, kB, kBE, kA, kAE};
        const asmjit::Operand b = operands_.read(step_.b, x86::ecx);
        const bool needs_register = is_memory(b) || step_.a.is_constant();
        code_.emit(
            inst::kIdCmp,
            needs_register ? operands_.read_register(step_.a, x86::eax) : operands_.read(step_.a, x86::eax),
            b);
        code_.j(conditions[static_cast<int>(step_.action) - static_cast<int>(Action::eq)],
                label_of(step_.extra));
    }

    // A NaN sets the zero, carry and parity flags, so "less" is asked as "greater" the other way round.
    void branch_on_floats() {
        const Action action = step_.action;
        const Label target = label_of(step_.extra);
        const bool swapped = action == Action::ltf || action == Action::lef;
        const Operand& first = swapped ? step_.b : step_.a;
        const Xmm left = operands_.float_register_of(first).value_or(x86::xmm0);
        operands_.read_float_into(left, first);
        code_.emit(inst::kIdUcomiss, left, operands_.read_float(swapped ? step_.a : step_.b, x86::xmm1));
        if (action == Action::eqf) {
            const Label unordered = new_label(code_);
            code_.short_().jp(unordered);
            code_.je(target);
            code_.bind(unordered);
        } else if (action == Action::nef) {
            code_.jne(target);
            code_.jp(target);
        } else {
            code_.j(action == Action::ltf || action == Action::gtf ? x86::CondCode::kA : x86::CondCode::kAE,
                    target);
        }
    }

    // Where there are pins there is a loop, and its loads do not wait for the mask: real addresses hardly
    // ever need it.
    x86::Mem source_of_load(std::uint32_t size) {
        if (step_.a.is_constant() || needed_pins_ == 0) return operands_.masked_address(step_.a, size);
        const x86::Gp address = operands_.unmasked_address(step_.a);
        const Label back = new_label(code_);
        code_.cmp(address, machine_.mask);
        code_.ja(output_.rare_case([this, address, back] {
            code_.and_(address, machine_.mask);
            code_.jmp(back);
        }));
        code_.bind(back);
        return memory_at(address, size);
    }

    void load(std::uint32_t size) {
        const x86::Mem source = source_of_load(size);
        if (size == 4 && step_.feeds_float) {
            const Xmm target = operands_.float_target_for(step_.out);
            code_.movss(target, source);
            operands_.write_float(step_.out, target);
            return;
        }
        const x86::Gp target = operands_.target_for(step_.out);
        code_.emit(size == 4 ? inst::kIdMov : inst::kIdMovzx, target, source);
        operands_.write(step_.out, target);
    }

    std::pair<inst::Id, asmjit::Operand> value_to_store(std::uint32_t size) {
        if (const auto xmm = operands_.float_register_of(step_.b); xmm && size == 4)
            return {inst::kIdMovss, *xmm};
        const std::uint32_t unused_bits = 32 - 8 * size;
        if (step_.b.is_constant())
            return {inst::kIdMov, asmjit::Imm(step_.b.addend << unused_bits >> unused_bits)};
        const x86::Gp value = operands_.read_register(step_.b, x86::ecx);
        return {inst::kIdMov, std::array<x86::Gp, 3>{value.r8(), value.r16(), value}[size / 2]};
    }

    void store(std::uint32_t size) {
        if (needed_pins_ != 0 && !step_.a.is_constant()) return store_among_pins(size);
        const auto [id, value] = value_to_store(size);
        code_.emit(id, operands_.masked_address(step_.a, size), value);
        if ((step_.a.addend & machine_.mask) >= machine_.stack_bottom) operands_.refresh_pins(needed_pins_);
    }

    // An address below the stack pointer needs no mask and hits no local.
    void store_among_pins(std::uint32_t size) {
        const auto how = value_to_store(size);
        const x86::Gp address = operands_.unmasked_address(step_.a);
        const auto emit_store = [this, how, address, size] {
            code_.emit(how.first, memory_at(address, size), how.second);
        };
        const Label done = new_label(code_);
        code_.cmp(address, stack_register);
        code_.jae(output_.rare_case([this, address, emit_store, done, pins = needed_pins_] {
            code_.and_(address, machine_.mask);
            emit_store();
            code_.sub(address, stack_register);
            code_.cmp(address, std::ranges::max(operands_.pins().locals) + 4);
            code_.jae(done);
            operands_.refresh_pins(pins);
            code_.jmp(done);
        }));
        emit_store();
        code_.bind(done);
    }

    void block_copy() {
        const std::int32_t size = step_.extra;
        const Label bad = exit_with(Fault::copy_out_of_range);
        if (static_cast<std::uint32_t>(size) > machine_.mask) code_.jmp(bad);
        for (const auto& [operand, place] : {std::pair(step_.a, x86::eax), std::pair(step_.b, x86::edx)}) {
            operands_.read_into(place, operand);
            code_.cmp(place, static_cast<std::int32_t>(machine_.mask) - size);
            code_.ja(bad);
        }
        if (size % 4 == 0 && size <= 36) {
            // Word by word, as they were probably just written; all loads come first, in case the ranges
            // overlap.
            for (std::int32_t i = 0; i < size / 4; ++i)
                code_.movss(x86::xmm(i), x86::dword_ptr(memory_register, x86::rdx, 0, 4 * i));
            for (std::int32_t i = 0; i < size / 4; ++i)
                code_.movss(x86::dword_ptr(memory_register, x86::rax, 0, 4 * i), x86::xmm(i));
        } else {
            code_.mov(x86::ecx, size);
            output_.call(output_.stubs.block_copy, place());
        }
        operands_.refresh_pins(needed_pins_);
    }

    void compile_step() {
        switch (step_.action) {
            case Action::enter: return enter();
            case Action::leave: return leave();
            case Action::call: return call_procedure();
            case Action::call_computed:
                operands_.read_into(x86::eax, step_.a);
                return call(output_.stubs.call_computed);
            case Action::system_call:
                code_.mov(x86::eax, step_.extra);
                return call(output_.stubs.system_call);
            case Action::jump: code_.jmp(label_of(step_.extra)); return;
            case Action::jump_computed: return jump_computed();
            case Action::tick: return charge(step_.extra);
            case Action::save:
            case Action::restore: return save_or_restore();
            case Action::load1: return load(1);
            case Action::load2: return load(2);
            case Action::load4: return load(4);
            case Action::store1: return store(1);
            case Action::store2: return store(2);
            case Action::store4: return store(4);
            case Action::block_copy: return block_copy();
            default:
                if (!is_branch(step_.action)) return compile_arithmetic(step_, place(), operands_, output_);
                return takes_floats(step_.action) ? branch_on_floats() : branch();
        }
    }

    const Program& program_;
    const TranslatedProcedure& procedure_;
    const std::vector<Label>& entries_;
    Output& output_;
    Runtime& runtime_;
    const Machine& machine_;
    x86::Assembler& code_;
    Operands operands_;
    std::int32_t inlined_at_;
    std::vector<Label> labels_;   // Of the steps that are jumped to, and of the end.
    bool has_just_left_ = false;  // An inlined copy must go to its end, unless that comes next.
    std::int32_t loops_end_ = 0;
    Step step_;
    PinSet needed_pins_ = 0;
};

}  // namespace

void compile(const Program& program, Runtime& runtime, x86::Assembler& code) {
    runtime.arrivals.resize(program.arrivals.size());
    pad_with_long_nops(code);
    Output output(code, runtime);
    std::vector<Label> entries(program.procedures.size());
    std::ranges::generate(entries, [&] { return new_label(code); });
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const TranslatedProcedure& procedure = program.procedures[i];
        code.align(asmjit::AlignMode::kCode, 16);
        code.bind(entries[i]);
        ProcedureCompiler compiler(program, procedure, entries, output);
        const std::vector<std::int32_t> offsets = compiler.run();
        output.end_procedure();
        for (std::int32_t at = procedure.first_instruction; at < procedure.end_instruction; ++at) {
            if (program.arrivals[at] == Program::nowhere) continue;
            const std::int32_t offset = offsets[program.arrivals[at] - procedure.first_step];
            runtime.arrivals[at] = at == procedure.first_instruction ? offset : -offset;
        }
    }
}

}  // namespace urtext::quake3::vm
