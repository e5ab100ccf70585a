#include "quake3/vm/machine.hpp"

#include <algorithm>
#include <cstring>

#include "core/failure.hpp"
#include "core/limits.hpp"
#include "core/sizes.hpp"
#include "quake3/qvm/opcodes.hpp"

namespace urtext::quake3::vm {
namespace {

std::string reason_of(const Trap& trap) {
    switch (trap.fault) {
        case Fault::division_by_zero: return "division by zero";
        case Fault::division_overflow: return "division of the least integer by -1";
        case Fault::bad_call: return fmt::format("bad call: no procedure starts at {},", trap.target);
        case Fault::bad_jump:
            return fmt::format("bad jump: no statement of this procedure starts at {},", trap.target);
        case Fault::stack_overflow: return "stack overflow";
        case Fault::operand_stack_overflow: return "operand stack overflow";
        case Fault::copy_out_of_range: return "OP_BLOCK_COPY out of range!";
        case Fault::out_of_budget: return "the run budget is exhausted, perhaps by an endless loop,";
        case Fault::in_system_call: break;
    }
    try {
        std::rethrow_exception(trap.cause);
    } catch (Failure& failure) {
        return fmt::format("{}; in system call {}", failure.error().message, trap.target);
    }
}

std::string describe_place(std::int32_t instruction, const Program& program, const Symbols& symbols) {
    const auto after = std::ranges::upper_bound(program.procedures, instruction, {},
                                                &TranslatedProcedure::first_instruction);
    const std::int32_t first = std::prev(after)->first_instruction;
    const auto symbol = symbols.code.find(first);
    const std::string name =
        symbol != symbols.code.end() ? symbol->second : fmt::format("procedure {}", first);
    return fmt::format("{} ({}+{})", instruction, name, instruction - first);
}

}  // namespace

std::string describe_trap(const Trap& trap, const Program& program, const Symbols& symbols) {
    constexpr std::size_t shown_at_each_end = 10;
    const std::size_t frames = trap.backtrace.size();
    std::string text = reason_of(trap);
    for (std::size_t i = 0; i < frames; ++i) {
        if (i == shown_at_each_end && frames > 2 * shown_at_each_end + 1) {
            text += fmt::format(", from {} more", frames - 2 * shown_at_each_end);
            i = frames - shown_at_each_end;
        }
        text += std::array{" at instruction ", ", called from ", ", from "}[std::min<std::size_t>(i, 2)];
        text += describe_place(trap.backtrace[i], program, symbols);
    }
    return text;
}

Machine::Machine(const Qvm& module) {
    const std::uint64_t size = module.memory_size();
    if (size > limits::module_memory)
        fail(ErrorCode::limit, {}, "the module's memory exceeds {} bytes", limits::module_memory);
    mask = static_cast<std::uint32_t>(size - 1);

    // The stack has its part of bss, and whatever rounding the size up has added.
    const std::uint64_t variables = module.data.size() + module.lit.size() + module.bss_size -
                                    std::min(module.bss_size, usual_stack_size);
    stack_bottom =
        static_cast<std::uint32_t>(std::max(variables, size - std::min(size, limits::module_stack)));

    // A gap of one and a half pages keeps locals and temporaries from sharing cache sets.
    constexpr std::uint32_t gap = 0x1800;
    const auto region = static_cast<std::int32_t>((size - stack_bottom + 0xfff) / 0x1000 * 0x1000 + gap);
    temporaries_offset = region;
    zero_offset = 2 * region;
    stack_floor_address = static_cast<std::int32_t>(size + gap / 2);
    pages_ = platform::Pages(to_size(size) + 2 * static_cast<std::size_t>(region) + gap);
    memory = pages_.data();
}

bool Machine::copy_block(std::uint32_t to, std::uint32_t from, std::uint32_t size) const {
    if (std::uint64_t{std::max(to, from)} + size > mask) return false;
    std::memmove(memory + to, memory + from, size);
    return true;
}

}  // namespace urtext::quake3::vm
