#include <algorithm>
#include <bit>

#include "quake3/vm/jit/runtime.hpp"

namespace urtext::quake3::vm {
namespace {

using asmjit::Label;
namespace inst = x86::Inst;

class Compiler {
public:
    Compiler(const Program& program, Runtime& runtime, x86::Assembler& code)
        : program_(program),
          runtime_(runtime),
          machine_(runtime.machine),
          code_(code),
          operands_(code, machine_),
          labels_(program.steps.size()) {}

    void run() {
        runtime_.arrivals.resize(program_.arrivals.size());
        stubs_ = emit_stubs(code_, runtime_);
        for (const Step& step : program_.steps) {
            if (targets_step(step.action) && !is_valid(labels_[step.extra]))
                labels_[step.extra] = new_label(code_);
        }
        std::vector<std::int32_t> offsets(program_.steps.size());
        for (const TranslatedProcedure& procedure : program_.procedures)
            compile_procedure(procedure, offsets);
        for (std::size_t i = 0; i < program_.arrivals.size(); ++i) {
            const std::int32_t step = program_.arrivals[i];
            if (step != Program::nowhere)
                runtime_.arrivals[i] =
                    program_.steps[step].action == Action::enter ? offsets[step] : -offsets[step];
        }
    }

private:
    // Code for rare cases, which goes after its procedure.
    struct FaultExit {
        Label label;
        Fault fault;
        std::int32_t instruction;
    };

    struct Refill {
        Label label;
        Label back;
        std::int32_t instruction;
    };

    struct Refresh {
        Label label;
        Label back;
        PinSet pins;
    };

    void compile_procedure(const TranslatedProcedure& procedure, std::vector<std::int32_t>& offsets) {
        operands_.begin(program_, procedure);
        code_.align(asmjit::AlignMode::kCode, 16);
        for (std::int32_t i = procedure.first_step; i < procedure.end_step; ++i) {
            step_ = program_.steps[i];
            needed_pins_ = operands_.pins().needed_after[i - procedure.first_step];
            if (is_valid(labels_[i])) {
                if (step_.action == Action::tick) code_.align(asmjit::AlignMode::kCode, 16);
                code_.bind(labels_[i]);
            }
            offsets[i] = static_cast<std::int32_t>(code_.offset());
            compile_step();
        }
        for (const Refresh& refresh : std::exchange(refreshes_, {})) {
            code_.bind(refresh.label);
            operands_.refresh_pins(refresh.pins);
            code_.jmp(refresh.back);
        }
        for (const Refill& refill : std::exchange(refills_, {})) {
            code_.bind(refill.label);
            emit_call(stubs_.refill, refill.instruction);
            code_.jmp(refill.back);
        }
        for (const FaultExit& exit : std::exchange(fault_exits_, {})) {
            code_.bind(exit.label);
            code_.mov(x86::ecx, static_cast<std::int32_t>(exit.fault));
            emit_call(stubs_.fault, exit.instruction);
        }
    }

    Label exit_with(Fault fault) {
        return fault_exits_.emplace_back(FaultExit{new_label(code_), fault, step_.instruction}).label;
    }

    void emit_call(const Label& target, std::int32_t instruction) {
        code_.call(target);
        runtime_.return_sites.push_back({static_cast<std::uint32_t>(code_.offset()), instruction});
    }

    void charge(std::int32_t amount) {
        const Refill& refill =
            refills_.emplace_back(Refill{new_label(code_), new_label(code_), step_.instruction});
        code_.sub(budget_register, amount);
        code_.jl(refill.label);
        code_.bind(refill.back);
    }

    void enter() {
        code_.sub(stack_register, step_.extra);
        code_.mov(x86::rax, address_of(&runtime_.stack_floor));
        code_.cmp(stack_register, x86::dword_ptr(x86::rax));
        code_.jl(exit_with(Fault::stack_overflow));
        charge(step_.a.addend);
        operands_.refresh_pins(needed_pins_);
    }

    void call(const Label& target) {
        emit_call(target, step_.instruction);
        operands_.write(step_.out, x86::eax);
        operands_.refresh_pins(needed_pins_);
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
        code_.lea(x86::rdx, x86::ptr(stubs_.start));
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

    void move() {
        if (const auto xmm = operands_.float_register_of(step_.a)) {
            operands_.write_float(step_.out, *xmm);
        } else if (step_.a.is_constant()) {
            operands_.write(step_.out, asmjit::Imm(step_.a.addend));
        } else {
            operands_.write(step_.out, operands_.read_register(step_.a, operands_.target_for(step_.out)));
        }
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
                labels_[step_.extra]);
    }

    // A NaN sets the zero, carry and parity flags, so "less" is asked as "greater" the other way round.
    void branch_on_floats() {
        const Action action = step_.action;
        const Label target = labels_[step_.extra];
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

    void load(std::uint32_t size) {
        const x86::Mem source = operands_.address(step_.a, size);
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

    void store(std::uint32_t size) {
        const x86::Mem target = operands_.address(step_.a, size);
        const auto xmm = operands_.float_register_of(step_.b);
        if (xmm && size == 4) {
            code_.movss(target, *xmm);
        } else if (step_.b.is_constant()) {
            const std::uint32_t unused_bits = 32 - 8 * size;
            code_.mov(target, step_.b.addend << unused_bits >> unused_bits);
        } else {
            const x86::Gp value = operands_.read_register(step_.b, x86::ecx);
            code_.mov(target, std::array<x86::Gp, 3>{value.r8(), value.r16(), value}[size / 2]);
        }
        if (needed_pins_ != 0) refresh_pins_if_hit();
    }

    // After a store, whose address is in eax unless it is constant.
    void refresh_pins_if_hit() {
        if (step_.a.is_constant()) {
            if ((step_.a.addend & machine_.mask) >= machine_.stack_bottom)
                operands_.refresh_pins(needed_pins_);
            return;
        }
        const Refresh refresh{new_label(code_), new_label(code_), needed_pins_};
        code_.sub(x86::eax, stack_register);
        code_.cmp(x86::eax, std::ranges::max(operands_.pins().locals) + 4);
        code_.jb(refresh.label);
        code_.bind(refresh.back);
        refreshes_.push_back(refresh);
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
            emit_call(stubs_.block_copy, step_.instruction);
        }
        operands_.refresh_pins(needed_pins_);
    }

    // `emit(target)` makes the result in a register that need not keep operand b.
    void compute(const auto& emit) {
        const x86::Gp target = operands_.target_for(step_.out);
        emit(target);
        operands_.write(step_.out, target);
    }

    void unary(inst::Id id) {
        compute([&](x86::Gp target) {
            operands_.read_into(target, step_.a);
            code_.emit(id, target);
        });
    }

    void binary(inst::Id id) {
        if (id != inst::kIdSub && step_.out == step_.b) std::swap(step_.a, step_.b);
        const x86::Gp target = operands_.target_for(step_.out, step_.b);
        operands_.read_into(target, step_.a);
        code_.emit(id, target, operands_.read(step_.b, x86::ecx));
        operands_.write(step_.out, target);
    }

    void add() {
        if (!step_.b.is_constant()) return binary(inst::kIdAdd);
        compute([&](x86::Gp target) {
            code_.lea(target, x86::ptr(operands_.read_register(step_.a, target).r64(), step_.b.addend));
        });
    }

    void multiply() {
        if (!step_.b.is_constant()) return binary(inst::kIdImul);
        if (const auto factor = static_cast<std::uint32_t>(step_.b.addend); std::has_single_bit(factor)) {
            step_.b.addend = std::countr_zero(factor);
            return shift(inst::kIdShl);
        }
        compute([&](x86::Gp target) {
            code_.imul(target, operands_.read_register(step_.a, target), step_.b.addend);
        });
    }

    void shift(inst::Id id) {
        if (!step_.b.is_constant()) operands_.read_into(x86::ecx, step_.b);
        compute([&](x86::Gp target) {
            operands_.read_into(target, step_.a);
            code_.emit(id, target,
                       step_.b.is_constant() ? asmjit::Operand(asmjit::Imm(step_.b.addend & 31))
                                             : asmjit::Operand(x86::cl));
        });
    }

    void divide(bool is_signed, x86::Gp result) {
        const auto may_be = [&](std::int32_t value) {
            return !step_.b.is_constant() || step_.b.addend == value;
        };
        operands_.read_into(x86::ecx, step_.b);
        operands_.read_into(x86::eax, step_.a);
        if (may_be(0)) {
            code_.test(x86::ecx, x86::ecx);
            code_.jz(exit_with(Fault::division_by_zero));
        }
        if (is_signed && may_be(-1)) {
            const Label fits = new_label(code_);
            code_.cmp(x86::ecx, -1);
            code_.short_().jne(fits);
            code_.cmp(x86::eax, INT32_MIN);
            code_.je(exit_with(Fault::division_overflow));
            code_.bind(fits);
        }
        is_signed ? code_.cdq(x86::edx, x86::eax) : code_.xor_(x86::edx, x86::edx);
        code_.emit(is_signed ? inst::kIdIdiv : inst::kIdDiv, x86::edx, x86::eax, x86::ecx);
        operands_.write(step_.out, result);
    }

    // The operands keep their order, which decides between two NaNs.
    void binary_float(inst::Id id) {
        const Xmm target = operands_.float_target_for(step_.out, step_.b);
        operands_.read_float_into(target, step_.a);
        code_.emit(id, target, operands_.read_float(step_.b, x86::xmm1));
        operands_.write_float(step_.out, target);
    }

    void negate_float() {
        const Xmm target = operands_.float_target_for(step_.out);
        operands_.read_float_into(target, step_.a);
        operands_.read_float_into(x86::xmm1, {Operand::Kind::constant, 0, INT32_MIN});
        code_.xorps(target, x86::xmm1);
        operands_.write_float(step_.out, target);
    }

    void square_root() {
        const Xmm target = operands_.float_target_for(step_.out);
        operands_.read_float_into(target, step_.a);
        code_.sqrtss(target, target);
        operands_.write_float(step_.out, target);
    }

    void convert_to_float() {
        const x86::Gp source = operands_.read_register(step_.a, x86::eax);
        const Xmm target = operands_.float_target_for(step_.out);
        code_.xorps(target, target);
        code_.cvtsi2ss(target, source);
        operands_.write_float(step_.out, target);
    }

    // clang-format off
    void compile_step() {
        switch (step_.action) {
            case Action::enter: return enter();
            case Action::leave:
                operands_.read_into(x86::eax, step_.a);
                code_.add(stack_register, step_.extra);
                code_.ret();
                return;
            case Action::call: return call(labels_[step_.extra]);
            case Action::call_computed:
                operands_.read_into(x86::eax, step_.a);
                return call(stubs_.call_computed);
            case Action::system_call:
                code_.mov(x86::eax, step_.extra);
                return call(stubs_.system_call);
            case Action::jump: code_.jmp(labels_[step_.extra]); return;
            case Action::jump_computed: return jump_computed();
            case Action::tick: return charge(step_.extra);
            case Action::save: case Action::restore: return save_or_restore();
            case Action::move: return move();
            case Action::address: return compute([&](x86::Gp to) { code_.lea(to, x86::ptr(stack_register.r64(), step_.extra)); });
            case Action::load1: return load(1);
            case Action::load2: return load(2);
            case Action::load4: return load(4);
            case Action::store1: return store(1);
            case Action::store2: return store(2);
            case Action::store4: return store(4);
            case Action::block_copy: return block_copy();
            case Action::sex8: return compute([&](x86::Gp to) { code_.movsx(to, operands_.read_register(step_.a, to).r8()); });
            case Action::sex16: return compute([&](x86::Gp to) { code_.movsx(to, operands_.read_register(step_.a, to).r16()); });
            case Action::negi: return unary(inst::kIdNeg);
            case Action::bcom: return unary(inst::kIdNot);
            case Action::add: return add();
            case Action::sub: return binary(inst::kIdSub);
            case Action::divi: return divide(true, x86::eax);
            case Action::divu: return divide(false, x86::eax);
            case Action::modi: return divide(true, x86::edx);
            case Action::modu: return divide(false, x86::edx);
            case Action::muli: case Action::mulu: return multiply();
            case Action::band: return binary(inst::kIdAnd);
            case Action::bor: return binary(inst::kIdOr);
            case Action::bxor: return binary(inst::kIdXor);
            case Action::lsh: return shift(inst::kIdShl);
            case Action::rshi: return shift(inst::kIdSar);
            case Action::rshu: return shift(inst::kIdShr);
            case Action::negf: return negate_float();
            case Action::addf: return binary_float(inst::kIdAddss);
            case Action::subf: return binary_float(inst::kIdSubss);
            case Action::divf: return binary_float(inst::kIdDivss);
            case Action::mulf: return binary_float(inst::kIdMulss);
            case Action::sqrtf: return square_root();
            case Action::cvif: return convert_to_float();
            case Action::cvfi:
                return compute([&](x86::Gp to) { code_.emit(inst::kIdCvttss2si, to, operands_.read_float(step_.a, x86::xmm0)); });
            default: return takes_floats(step_.action) ? branch_on_floats() : branch();
        }
    }
    // clang-format on

    const Program& program_;
    Runtime& runtime_;
    const Machine& machine_;
    x86::Assembler& code_;
    Operands operands_;
    Stubs stubs_;
    std::vector<Label> labels_;
    std::vector<FaultExit> fault_exits_;
    std::vector<Refresh> refreshes_;
    std::vector<Refill> refills_;
    Step step_;
    PinSet needed_pins_ = 0;
};

}  // namespace

void compile(const Program& program, Runtime& runtime, x86::Assembler& code) {
    Compiler(program, runtime, code).run();
}

}  // namespace urtext::quake3::vm
