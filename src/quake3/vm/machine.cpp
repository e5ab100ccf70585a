#include "quake3/vm/machine.hpp"

#include <algorithm>
#include <cstring>

#include "core/failure.hpp"
#include "core/limits.hpp"
#include "quake3/qvm/opcodes.hpp"

namespace urtext::quake3::vm {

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

    // An odd part of a page keeps locals and temporaries from sharing cache sets.
    constexpr std::uint32_t gap = 0x1800;
    const auto region = static_cast<std::int32_t>((size - stack_bottom + 0xfff) / 0x1000 * 0x1000 + gap);
    temporaries_offset = region;
    zero_offset = 2 * region;
    pages_ = platform::Pages(size + 2 * static_cast<std::size_t>(region) + gap);
    memory = pages_.data();
}

bool Machine::copy_block(std::uint32_t to, std::uint32_t from, std::uint32_t size) const {
    if (std::uint64_t{std::max(to, from)} + size > mask) return false;
    std::memmove(memory + to, memory + from, size);
    return true;
}

}  // namespace urtext::quake3::vm
