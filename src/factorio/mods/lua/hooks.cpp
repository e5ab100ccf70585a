#include "factorio/mods/lua/hooks.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "core/sizes.hpp"

namespace urtext::factorio::lua {
namespace {

/// The size of the long string, such as [==[ a ]==], that `text` starts with, or 0.
std::size_t long_string_size(std::string_view text) {
    const std::size_t second = text.find_first_not_of('=', 1);
    if (!text.starts_with('[') || second == std::string_view::npos || text[second] != '[') return 0;
    const std::size_t level = second - 1;
    for (std::size_t end = text.find(']'); end != std::string_view::npos; end = text.find(']', end + 1)) {
        const std::size_t last = text.find_first_not_of('=', end + 1);
        if (last == end + 1 + level && text[last] == ']') return last + 1;
    }
    return text.size();
}

/// The size of the string or the comment that `text` starts with, or 1.
std::size_t unread_size(std::string_view text) {
    if (text.starts_with("--")) {
        const std::size_t size = long_string_size(text.substr(2));
        return size > 0 ? 2 + size : std::min(text.find_first_of("\r\n"), text.size());
    }
    if (text[0] == '[') return std::max<std::size_t>(long_string_size(text), 1);
    if (text[0] != '"' && text[0] != '\'') return 1;
    std::size_t end = 1;
    while (end < text.size() && text[end] != text[0]) end += text[end] == '\\' ? 2 : 1;
    return std::min(end + 1, text.size());
}

// The mark of a power is the last # before it.
void remove_marks(std::span<Instruction> code) {
    Instruction* mark = nullptr;
    for (Instruction& instruction : code) {
        if (instruction.opcode() == Opcode::length) mark = &instruction;
        if (instruction.opcode() == Opcode::power && mark)
            *mark = Instruction::of(Opcode::move, mark->a(), mark->b());
    }
}

// A hook is called in registers above all that the function uses. Lua's compiler leaves six free.
class HookWriter {
public:
    explicit HookWriter(Function& function)
        : function_(function),
          old_code_(std::exchange(function.code, {})),
          old_lines_(std::exchange(function.lines, {})),
          first_hook_(static_cast<std::uint32_t>(function.upvalues.size())),
          spare_(function.registers) {}

    /// `outer_hook` is the first hook among the upvalues of the function around it.
    bool write(std::uint32_t outer_hook) {
        constexpr std::uint8_t hook_and_arguments = 5;
        function_.registers += hook_and_arguments;
        remove_marks(old_code_);
        for (int hook = 0; hook < hook_count; ++hook) {
            function_.upvalues.push_back({0, static_cast<std::uint8_t>(outer_hook + hook)});
            function_.upvalue_names.emplace_back("?", 2);
        }
        for (std::size_t at = 0; at < old_code_.size(); at = starts_.size()) {
            starts_.push_back(next_place());
            line_ = old_lines_[at];
            translate(at);
        }
        starts_.push_back(next_place());
        for (Function::Local& local : function_.locals)
            local = {local.name, starts_[local.start], starts_[local.end]};
        return function_.upvalues.size() <= UINT8_MAX &&
               function_.constant_count + constants_.size() <= Instruction::most_wide && mend_jumps() &&
               std::ranges::all_of(function_.inner,
                                   [&](Function& inner) { return HookWriter(inner).write(first_hook_); });
    }

private:
    using enum Opcode;

    std::int32_t next_place() const { return static_cast<std::int32_t>(function_.code.size()); }

    void emit(Instruction instruction) {
        function_.code.push_back(instruction);
        function_.lines.push_back(line_);
    }

    void start_call(Hook hook) {
        emit(Instruction::of(get_upvalue, spare_, first_hook_ + static_cast<std::uint32_t>(hook)));
        arguments_ = 0;
    }

    std::uint32_t next_argument() { return spare_ + ++arguments_; }

    void pass(std::uint32_t operand) {
        emit(operand >= Instruction::constant_bit
                 ? Instruction::of_wide(load_constant, next_argument(), operand - Instruction::constant_bit)
                 : Instruction::of(move, next_argument(), operand));
    }

    void pass_table(bool is_upvalue, std::uint32_t index) {
        emit(Instruction::of(is_upvalue ? get_upvalue : move, next_argument(), index));
    }

    void pass_number(std::uint32_t number) {
        const auto [found, is_new] =
            constants_.try_emplace(number, function_.constant_count + constants_.size());
        if (is_new) function_.added_constants.push_back(number);
        emit(Instruction::of_wide(load_constant, next_argument(), found->second));
    }

    void finish_call(std::uint32_t results = 0) {
        emit(Instruction::of(call, spare_, arguments_ + 1, results + 1));
    }

    void hook_get(Instruction old) {
        constexpr int rest_of_call = 3;
        start_call(Hook::before_get);
        emit(Instruction::of(test, spare_, 0, 0));
        emit(Instruction::of_jump(jump, 0, rest_of_call));
        pass_table(old.opcode() == get_of_upvalue, old.b());
        pass(old.c());
        finish_call();
    }

    void hook_set(Instruction old) {
        start_call(Hook::before_set);
        pass_table(old.opcode() == set_of_upvalue, old.a());
        pass(old.b());
        pass(old.c());
        finish_call();
    }

    void replace_operator(Instruction old) {
        start_call(old.opcode() == power ? Hook::power : Hook::length);
        pass(old.b());
        if (old.opcode() == power) pass(old.c());
        finish_call(1);
        emit(Instruction::of(move, old.a(), spare_));
    }

    // Its hook must follow it, since the results of a call before it may lie in any register.
    void hook_list(std::size_t at) {
        constexpr std::uint32_t items_per_batch = 50;
        const Instruction old = old_code_[at];
        std::uint32_t batch = old.c();
        if (batch == 0) {
            starts_.push_back(next_place());
            emit(old_code_[at + 1]);
            batch = old_code_[at + 1].extension();
        }
        const std::uint32_t before = (batch - 1) * items_per_batch;
        start_call(Hook::after_list);
        pass(old.a());
        pass_number(rooms_[old.a()]);
        pass_number(before + 1);
        pass_number(old.b() == 0 ? 0 : before + old.b());
        finish_call();
    }

    void translate(std::size_t at) {
        const Instruction old = old_code_[at];
        switch (old.opcode()) {
            case power:
            case length: return replace_operator(old);
            case get_of_upvalue:
            case get_of_table:
            case method: hook_get(old); break;
            case set_of_upvalue:
            case set_of_table: hook_set(old); break;
            case jump:
            case for_loop:
            case for_prepare:
            case generic_for_loop: jumps_.push_back(at); break;
            // The size is a number with three bits of mantissa.
            case new_table:
                rooms_[old.a()] = old.b() < 8 ? old.b() : (old.b() % 8 + 8) << (old.b() / 8 - 1);
                break;
            default: break;
        }
        emit(old);
        if (old.opcode() == set_list) hook_list(at);
    }

    bool mend_jumps() {
        return std::ranges::all_of(jumps_, [&](std::size_t at) {
            const Instruction old = old_code_[at];
            const std::int64_t distance = starts_[to_size(at + 1 + old.distance())] - starts_[at + 1];
            function_.code[starts_[at]] = Instruction::of_jump(old.opcode(), old.a(), distance);
            return std::abs(distance) <= Instruction::farthest_jump;
        });
    }

    Function& function_;
    std::vector<Instruction> old_code_;
    std::vector<std::int32_t> old_lines_;
    std::uint32_t first_hook_, spare_;
    std::uint32_t arguments_ = 0;
    std::int32_t line_ = 0;
    std::vector<std::int32_t> starts_;  // Where each old instruction starts now, with its hook.
    std::vector<std::size_t> jumps_;
    std::map<std::uint32_t, std::uint32_t> constants_;
    std::map<std::uint32_t, std::uint32_t> rooms_;  // The items that the table in a register was made for.
};

}  // namespace

std::string with_marked_exponents(std::string_view text) {
    std::string marked;
    for (std::size_t at = text.find('^') == std::string_view::npos ? text.size() : 0; at < text.size();) {
        if (text[at] == '^') {
            marked.append(text.substr(0, at + 1)) += '#';
            text.remove_prefix(std::exchange(at, 0) + 1);
        } else {
            at += unread_size(text.substr(at));
        }
    }
    return marked.append(text);
}

bool add_hooks(Chunk& chunk) {
    return HookWriter(chunk.main).write(0);
}

}  // namespace urtext::factorio::lua
