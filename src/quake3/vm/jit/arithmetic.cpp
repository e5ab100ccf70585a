#include "quake3/vm/jit/arithmetic.hpp"

#include <bit>

#include "core/unreachable.hpp"

namespace urtext::quake3::vm {
namespace {

class Arithmetic {
public:
    Arithmetic(const Step& step, Runtime::Place place, Operands& operands, Output& output)
        : step_(step), place_(place), operands_(operands), output_(output), code_(output.code) {}

    // clang-format off
    void compile() {
        switch (step_.action) {
            case Action::move: return move();
            case Action::address: return compute([&](x86::Gp to) { code_.lea(to, x86::ptr(stack_register.r64(), step_.extra)); });
            case Action::sex8: return compute([&](x86::Gp to) { code_.movsx(to, operands_.read_register(step_.a, to).r8()); });
            case Action::sex16: return compute([&](x86::Gp to) { code_.movsx(to, operands_.read_register(step_.a, to).r16()); });
            case Action::negi: return unary(inst::kIdNeg);
            case Action::bcom: return unary(inst::kIdNot);
            case Action::add: return add();
            case Action::add_index: return add_index();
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
            default: unreachable();
        }
    }
    // clang-format on

private:
    void move() {
        if (const auto xmm = operands_.float_register_of(step_.a)) {
            operands_.write_float(step_.out, *xmm);
        } else if (step_.a.is_constant()) {
            operands_.write(step_.out, asmjit::Imm(step_.a.addend));
        } else {
            operands_.write(step_.out, operands_.read_register(step_.a, operands_.target_for(step_.out)));
        }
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

    void add_index() {
        const x86::Gp index = operands_.read_register(step_.a, x86::eax).r64();
        const x86::Mem sum = step_.b.is_constant()
                                 ? x86::ptr(static_cast<std::uint64_t>(step_.b.addend), index, 2)
                                 : x86::ptr(operands_.read_register(step_.b, x86::ecx).r64(), index, 2);
        compute([&](x86::Gp target) { code_.lea(target, sum); });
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

    // Granlund and Montgomery's multiplication by the reciprocal, which is exact for every dividend.
    void divide_by_positive_constant(x86::Gp result) {
        const auto divisor = static_cast<std::uint32_t>(step_.b.addend);
        const int bits = 31 + static_cast<int>(std::bit_width(divisor - 1));
        code_.movsxd(x86::rdx, operands_.read_register(step_.a, x86::edx));
        code_.mov(x86::rax, (std::uint64_t{1} << bits) / divisor + 1);
        code_.imul(x86::rax, x86::rdx);
        code_.sar(x86::rax, bits);
        code_.bt(x86::edx, 31);
        code_.adc(x86::eax, 0);
        if (result == x86::edx) {
            code_.imul(x86::eax, x86::eax, divisor);
            code_.sub(x86::edx, x86::eax);
        }
        operands_.write(step_.out, result);
    }

    void divide(bool is_signed, x86::Gp result) {
        if (is_signed && step_.b.is_constant() && step_.b.addend > 0)
            return divide_by_positive_constant(result);
        const auto may_be = [&](std::int32_t value) {
            return !step_.b.is_constant() || step_.b.addend == value;
        };
        operands_.read_into(x86::ecx, step_.b);
        operands_.read_into(x86::eax, step_.a);
        if (may_be(0)) {
            code_.test(x86::ecx, x86::ecx);
            code_.jz(output_.exit_with(Fault::division_by_zero, place_));
        }
        if (is_signed && may_be(-1)) {
            const asmjit::Label fits = new_label(code_);
            code_.cmp(x86::ecx, -1);
            code_.short_().jne(fits);
            code_.cmp(x86::eax, INT32_MIN);
            code_.je(output_.exit_with(Fault::division_overflow, place_));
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

    Step step_;
    Runtime::Place place_;
    Operands& operands_;
    Output& output_;
    x86::Assembler& code_;
};

}  // namespace

void compile_arithmetic(const Step& step, Runtime::Place place, Operands& operands, Output& output) {
    Arithmetic(step, place, operands, output).compile();
}

}  // namespace urtext::quake3::vm
