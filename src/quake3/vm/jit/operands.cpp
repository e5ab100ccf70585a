#include "quake3/vm/jit/operands.hpp"

#include <algorithm>
#include <bit>

namespace urtext::quake3::vm {
namespace {

// Temporaries take these from the front, and copies of locals take the rest.
constexpr std::array<x86::Gp, 9> pool{x86::esi,  x86::edi,  x86::r8d,  x86::r9d, x86::r10d,
                                      x86::r11d, x86::r12d, x86::r13d, x86::r14d};
constexpr std::int32_t most_temporary_registers = 4;
// From xmm2 up come temporaries, and then copies of locals.
constexpr std::int32_t float_temporaries = 6;
constexpr std::int32_t first_float_pin = 2 + float_temporaries;

}  // namespace

Operands::Operands(x86::Assembler& code, const Machine& machine, const Program& program,
                   const TranslatedProcedure& procedure)
    : code_(code), machine_(machine) {
    for (const Step& step : program.steps_of(procedure)) {
        if (step.out.is_temporary())
            temporary_registers_ =
                std::clamp(step.out.slot + 1, temporary_registers_, most_temporary_registers);
    }
    pins_ = choose_pins(program, procedure, pool.size() - temporary_registers_, 16 - first_float_pin);
}

std::optional<x86::Gp> Operands::register_of(const Operand& operand) const {
    if (operand.is_temporary() && operand.slot < temporary_registers_) return pool[operand.slot];
    const int pin = pins_.find(operand);
    return pin < 0 || pin >= pins_.integers ? std::nullopt : std::optional(pool[temporary_registers_ + pin]);
}

std::optional<Xmm> Operands::float_register_for(const Operand& operand) const {
    if (operand.is_temporary() && operand.slot < float_temporaries) return x86::xmm(2 + operand.slot);
    const int pin = pins_.find(operand);
    return pin < pins_.integers ? std::nullopt
                                : std::optional(x86::xmm(first_float_pin + pin - pins_.integers));
}

std::optional<Xmm> Operands::float_register_of(const Operand& operand) const {
    return operand.is_temporary() && !in_float_register_[operand.slot] ? std::nullopt
                                                                       : float_register_for(operand);
}

x86::Mem Operands::home_of(const Operand& operand) const {
    const std::int32_t offset =
        operand.is_local() ? operand.slot : machine_.temporaries_offset + 4 * operand.slot;
    return x86::dword_ptr(memory_register, stack_register.r64(), 0, offset);
}

asmjit::Operand Operands::read(const Operand& operand, x86::Gp scratch) {
    if (operand.is_constant()) return asmjit::Imm(operand.addend);
    if (const auto xmm = float_register_of(operand)) {
        code_.movd(scratch, *xmm);
        return scratch;
    }
    if (const auto own = register_of(operand)) return *own;
    return home_of(operand);
}

x86::Gp Operands::read_register(const Operand& operand, x86::Gp scratch) {
    const asmjit::Operand place = read(operand, scratch);
    if (is_register(place)) return place.as<x86::Gp>();
    code_.emit(inst::kIdMov, scratch, place);
    return scratch;
}

void Operands::read_into(x86::Gp target, const Operand& operand) {
    if (const x86::Gp source = read_register(operand, target); source != target) code_.mov(target, source);
}

asmjit::Operand Operands::read_float(const Operand& operand, Xmm scratch) {
    if (const auto xmm = float_register_of(operand)) return *xmm;
    if (operand.is_local()) return home_of(operand);
    code_.movd(scratch, read_register(operand, x86::eax));
    return scratch;
}

void Operands::read_float_into(Xmm target, const Operand& operand) {
    const asmjit::Operand place = read_float(operand, target);
    if (place != target) code_.emit(is_memory(place) ? inst::kIdMovss : inst::kIdMovaps, target, place);
}

x86::Gp Operands::target_for(const Operand& out, const Operand& still_needed) const {
    const std::optional<x86::Gp> own = register_of(out);
    return own && own != register_of(still_needed) ? *own : x86::eax;
}

Xmm Operands::float_target_for(const Operand& out, const Operand& still_needed) const {
    return out != still_needed ? float_register_for(out).value_or(x86::xmm0) : x86::xmm0;
}

void Operands::write(const Operand& out, const asmjit::Operand& value) {
    if (out.is_temporary()) in_float_register_[out.slot] = false;
    const std::optional<x86::Gp> own = register_of(out);
    if (own && value != *own) code_.emit(inst::kIdMov, *own, value);
    if (!own || out.is_local()) code_.emit(inst::kIdMov, home_of(out), value);
    if (const auto copy = float_register_of(out))
        code_.emit(inst::kIdMovd, *copy, is_register(value) ? value : home_of(out));
}

void Operands::write_float(const Operand& out, Xmm value) {
    const std::optional<Xmm> own = float_register_for(out);
    if (out.is_temporary()) in_float_register_[out.slot] = own.has_value();
    if (own && value != *own) code_.movaps(*own, value);
    if (own && out.is_temporary()) return;
    code_.movss(home_of(out), value);
    if (const auto copy = register_of(out)) code_.movd(*copy, value);
}

x86::Gp Operands::unmasked_address(const Operand& operand) {
    const x86::Gp base = read_register(operand, x86::eax);
    if (operand.addend != 0) {
        code_.lea(x86::eax, x86::ptr(base.r64(), operand.addend));
    } else if (operand.is_temporary()) {
        return base;
    } else if (base != x86::eax) {
        code_.mov(x86::eax, base);
    }
    return x86::eax;
}

x86::Mem Operands::masked_address(const Operand& operand, std::uint32_t size) {
    if (operand.is_constant())
        return x86::ptr(memory_register, static_cast<std::int32_t>(operand.addend & machine_.mask), size);
    const x86::Gp address = unmasked_address(operand);
    code_.and_(address, machine_.mask);
    return memory_at(address, size);
}

void Operands::refresh_pins(PinSet pins) {
    for (; pins != 0; pins &= static_cast<PinSet>(pins - 1)) {
        const Operand local{Operand::Kind::local, pins_.locals[std::countr_zero(pins)]};
        if (const auto copy = register_of(local)) {
            code_.mov(*copy, home_of(local));
        } else {
            code_.movss(*float_register_for(local), home_of(local));
        }
    }
}

}  // namespace urtext::quake3::vm
