// Executes each procedure symbolically, and emits a step only when a word's value is needed.
#include <algorithm>
#include <bitset>

#include "core/failure.hpp"
#include "core/limits.hpp"
#include "quake3/calls/table.hpp"
#include "quake3/qvm/opcodes.hpp"
#include "quake3/qvm/structure.hpp"
#include "quake3/vm/machine.hpp"
#include "quake3/vm/program.hpp"

namespace urtext::quake3::vm {
namespace {

using Kind = Operand::Kind;

// What a loop's round or a call costs besides its instructions, so that the budget bounds time fairly evenly.
constexpr std::int32_t overhead = 8;

std::int32_t wrapped_sum(std::int32_t a, std::int32_t b) {
    return static_cast<std::int32_t>(static_cast<std::uint32_t>(a) + static_cast<std::uint32_t>(b));
}

Operand constant(std::int32_t value) {
    return {Kind::constant, 0, value};
}

// A word on the operand stack. A local in it has not been read yet.
struct Word {
    Operand operand;
    bool is_address = false;  // The stack pointer + the constant operand.
    bool is_index = false;    // The local or temporary counts four times, and the addend once.

    bool is_constant() const { return operand.is_constant() && !is_address; }
};

class Translator {
public:
    Translator(const Qvm& module, bool inline_sqrt)
        : module_(module),
          inline_sqrt_(inline_sqrt),
          structure_(analyse(module)),
          labels_(module.code.size()) {
        program_.arrivals.resize(module.code.size(), Program::nowhere);
        program_.steps.reserve(module.code.size() / 2);
    }

    Program run() && {
        for (const Procedure& procedure : structure_.procedures) translate_procedure(procedure);
        for (Step& step : program_.steps) {
            if (targets_step(step.action)) step.extra = labels_[step.extra];
        }
        return std::move(program_);
    }

private:
    std::int32_t next_step() const { return static_cast<std::int32_t>(program_.steps.size()); }

    void translate_procedure(const Procedure& procedure) {
        procedure_ = procedure;
        const std::int32_t first_step = next_step();
        bool falls_in = true;
        for (number_ = procedure.first; number_ < procedure.end; ++number_) {
            arrive(falls_in);
            const Instruction instruction = module_.code[number_];
            translate_instruction(instruction);
            falls_in = instruction.opcode != Opcode::jump && instruction.opcode != Opcode::leave;
        }
        program_.procedures.push_back(
            {procedure.first, procedure.end, first_step, next_step(), procedure.has_computed_jump});
    }

    void arrive(bool falls_in) {
        const std::int32_t last_jumper = structure_.last_jumpers[number_];
        const std::size_t depth = structure_.depths[number_];
        const bool joins = last_jumper >= 0 || !falls_in;
        if (joins) save_all();
        labels_[number_] = next_step();
        if (number_ == procedure_.first || (depth == 0 && procedure_.has_computed_jump))
            program_.arrivals[number_] = next_step();
        if (last_jumper >= number_) emit({.action = Action::tick, .extra = last_jumper - number_ + overhead});
        if (joins) restore_all(depth);
    }

    void emit(Step step) {
        // Each word that is pending across a branch or a call takes two steps there. Compiled code needs
        // under one step for each instruction.
        if (program_.steps.size() > 4 * module_.code.size() + limits::module_spare_steps) {
            fail(ErrorCode::limit, {},
                 "instruction {}: the code keeps too many words on the operand stack across branches and "
                 "calls",
                 number_);
        }
        step.instruction = number_;
        program_.steps.push_back(step);
    }

    void release(const Operand& operand) {
        if (operand.is_temporary()) busy_[operand.slot] = false;
    }

    Operand emit_value(Step step) {
        release(step.a);
        release(step.b);
        step.out = {Kind::temporary};
        while (busy_[step.out.slot]) ++step.out.slot;
        busy_[step.out.slot] = true;
        producers_[step.out.slot] = program_.steps.size();
        emit(step);
        return step.out;
    }

    void emit_effect(const Step& step) {
        release(step.a);
        release(step.b);
        emit(step);
    }

    // Works out a pending sum or address.
    Operand settled(const Word& word) {
        const Operand& operand = word.operand;
        if (word.is_address) return emit_value({.action = Action::address, .extra = operand.addend});
        if (word.is_index)
            return emit_value(
                {Action::add_index, {}, {operand.kind, operand.slot}, constant(operand.addend)});
        if (operand.is_constant() || operand.addend == 0) return operand;
        return emit_value({Action::add, {}, {operand.kind, operand.slot}, constant(operand.addend)});
    }

    Word pop() {
        const Word word = stack_.back();
        stack_.pop_back();
        return word;
    }

    Operand pop_for(Action action) {
        const Operand operand = settled(pop());
        if (operand.is_temporary() && takes_floats(action))
            program_.steps[producers_[operand.slot]].feeds_float = true;
        return operand;
    }

    Operand as_address(const Word& word) {
        return word.is_address || word.is_index ? settled(word) : word.operand;
    }

    // The local that the word is the address of, if that lies inside memory whatever the stack pointer is.
    std::optional<Operand> local_at(const Word& word) const {
        const std::int32_t offset = word.operand.addend;
        const bool inside =
            offset >= 0 && offset <= procedure_.frame_size + entry_frame_size - 4 && offset % 4 == 0;
        return word.is_address && inside ? std::optional(Operand{Kind::local, offset}) : std::nullopt;
    }

    // Before a store: reads the pending locals that it may change, which are all of them unless `only` is
    // given.
    void read_pending_locals(const std::optional<Operand>& only = std::nullopt) {
        for (Word& word : stack_) {
            if (!word.operand.is_local() || (only && only->slot != word.operand.slot)) continue;
            const std::int32_t addend = std::exchange(word.operand.addend, 0);
            word.operand = emit_value({Action::move, {}, word.operand});
            word.operand.addend = addend;
        }
    }

    void save_all() {
        for (const Word& word : stack_) emit_effect({Action::save, {}, settled(word)});
        stack_.clear();
    }

    void restore_all(std::size_t depth) {
        stack_.resize(depth);
        for (std::size_t i = depth; i-- > 0;) stack_[i] = {emit_value({Action::restore})};
    }

    void emit_barrier(const Step& step, bool gives_value) {
        for (Word& word : stack_) {
            if (word.operand.is_constant()) continue;
            emit_effect({Action::save, {}, {word.operand.kind, word.operand.slot}});
            word.operand.kind = Kind::none;
        }
        const Operand result = gives_value ? emit_value(step) : (emit_effect(step), Operand{});
        for (std::size_t i = stack_.size(); i-- > 0;) {
            Operand& operand = stack_[i].operand;
            if (operand.kind == Kind::none)
                operand = {Kind::temporary, emit_value({Action::restore}).slot, operand.addend};
        }
        if (gives_value) stack_.push_back({result});
    }

    void store(Action action, const Word& address, const Word& word) {
        const std::optional<Operand> local = action == Action::store4 ? local_at(address) : std::nullopt;
        read_pending_locals(local);
        const Operand value = settled(word);
        if (!local) {
            emit_effect({action, {}, as_address(address), value});
        } else if (value.is_temporary() && producers_[value.slot] + 1 == program_.steps.size()) {
            program_.steps.back().out = *local;
            release(value);
        } else {
            emit_effect({Action::move, *local, value});
        }
    }

    void load(Action action) {
        const Word address = pop();
        const std::optional<Operand> local = action == Action::load4 ? local_at(address) : std::nullopt;
        stack_.push_back({local ? *local : emit_value({action, {}, as_address(address)})});
    }

    void call() {
        const Operand target = pop_for(Action::call);
        const std::int32_t number = target.addend;
        if (inline_sqrt_ && target == constant(-1 - static_cast<std::int32_t>(Call::sqrt))) {
            constexpr Operand first_argument{Kind::local, 8};
            stack_.push_back({emit_value({Action::sqrtf, {}, first_argument})});
        } else if (target.is_constant() && number < 0) {
            emit_barrier({.action = Action::system_call, .extra = -1 - number}, true);
        } else if (target.is_constant() && number < std::ssize(module_.code) &&
                   module_.code[number].opcode == Opcode::enter) {
            emit_barrier({.action = Action::call, .extra = number}, true);
        } else {
            emit_barrier({Action::call_computed, {}, target}, true);
        }
    }

    void jump() {
        const Operand target = pop_for(Action::jump);
        if (const auto direct = structure_.direct_target(module_, procedure_, number_)) {
            save_all();
            emit({.action = Action::jump, .extra = *direct});
            return;
        }
        emit({.action = Action::tick, .extra = procedure_.end - procedure_.first + overhead});
        emit_effect(
            {Action::jump_computed, {}, target, {}, static_cast<std::int32_t>(program_.procedures.size())});
    }

    void branch(Action action, std::int32_t target) {
        const Operand b = pop_for(action);
        const Operand a = pop_for(action);
        const std::size_t depth = stack_.size();
        save_all();
        emit_effect({action, {}, a, b, target});
        restore_all(depth);
    }

    void block_copy(std::int32_t size) {
        const Operand source = pop_for(Action::block_copy);
        const Operand destination = pop_for(Action::block_copy);
        if (size > 64) emit({.action = Action::tick, .extra = size / 8});
        emit_barrier({Action::block_copy, {}, destination, source, size}, false);
    }

    // Adding a constant is put off, since the sum is often an address.
    bool fold_constant(Action action) {
        Word& under = stack_[stack_.size() - 2];
        if (action == Action::add && under.is_constant()) std::swap(under, stack_.back());
        if ((action != Action::add && action != Action::sub) || !stack_.back().is_constant()) return false;
        const std::int32_t value = pop().operand.addend;
        under.operand.addend =
            wrapped_sum(under.operand.addend, action == Action::add ? value : wrapped_sum(~value, 1));
        return true;
    }

    // So is the shift of an index into words.
    bool fold_index(Action action) {
        Word& under = stack_[stack_.size() - 2];
        if (action != Action::lsh || !stack_.back().is_constant() || stack_.back().operand.addend != 2 ||
            under.operand.is_constant() || under.is_index)
            return false;
        pop();
        under.is_index = true;
        under.operand.addend <<= 2;
        return true;
    }

    void add() {
        Word b = pop();
        Word a = pop();
        std::int32_t addend = 0;
        for (Word* const word : {&a, &b}) {
            if (!word->is_address) addend = wrapped_sum(addend, std::exchange(word->operand.addend, 0));
        }
        if (!a.is_index && (b.is_index || !a.operand.is_temporary())) std::swap(a, b);
        const Operand second = settled(b);
        const Operand sum = a.is_index ? emit_value({Action::add_index, {}, a.operand, second})
                                       : emit_value({Action::add, {}, settled(a), second});
        stack_.push_back({{sum.kind, sum.slot, addend}});
    }

    void compute(Action action, int operands) {
        if (operands == 2 && (fold_constant(action) || fold_index(action))) return;
        if (action == Action::add) return add();
        Operand b = operands == 2 ? pop_for(action) : Operand{};
        Operand a = pop_for(action);
        const bool commutes = action >= Action::muli && action <= Action::bxor;
        if (commutes && (a.is_constant() || (b.is_temporary() && !a.is_temporary()))) std::swap(a, b);
        stack_.push_back({emit_value({action == Action::mulu ? Action::muli : action, {}, a, b})});
    }

    void translate_instruction(Instruction instruction) {
        const auto [opcode, operand] = instruction;
        const auto action = static_cast<Action>(opcode);
        switch (opcode) {
            case Opcode::undef:
            case Opcode::ignore:
            case Opcode::break_: break;
            case Opcode::enter:
                emit(
                    {Action::enter, {}, constant(procedure_.end - procedure_.first + overhead), {}, operand});
                break;
            case Opcode::leave: emit_effect({Action::leave, {}, pop_for(Action::leave), {}, operand}); break;
            case Opcode::call: call(); break;
            case Opcode::push: stack_.push_back({constant(0)}); break;
            case Opcode::pop: release(pop().operand); break;
            case Opcode::const_: stack_.push_back({constant(operand)}); break;
            case Opcode::local: stack_.push_back({constant(operand), true}); break;
            case Opcode::jump: jump(); break;
            case Opcode::load1:
            case Opcode::load2:
            case Opcode::load4: load(action); break;
            case Opcode::store1:
            case Opcode::store2:
            case Opcode::store4: {
                const Word value = pop();
                store(action, pop(), value);
                break;
            }
            case Opcode::arg: store(Action::store4, {constant(operand), true}, pop()); break;
            case Opcode::block_copy: block_copy(operand); break;
            default: is_branch(action) ? branch(action, operand) : compute(action, info_of(opcode).pops);
        }
    }

    const Qvm& module_;
    bool inline_sqrt_;
    Structure structure_;
    Program program_;
    std::vector<std::int32_t> labels_;  // The step of each instruction, until all jumps are resolved.
    Procedure procedure_;
    std::int32_t number_ = 0;
    std::vector<Word> stack_;
    std::bitset<Program::most_temporaries> busy_;
    std::array<std::size_t, Program::most_temporaries> producers_{};
};

}  // namespace

Program translate(const Qvm& module, bool inline_sqrt) {
    return Translator(module, inline_sqrt).run();
}

}  // namespace urtext::quake3::vm
