#include "quake3/procedure/call_frame.hpp"

#include <bit>

#include "core/failure.hpp"
#include "quake3/vm/machine.hpp"

namespace urtext::quake3 {

CallFrame::CallFrame(std::uint64_t memory_size, std::span<const ProcedureArgument> arguments) {
    if (arguments.size() > Vm::most_arguments)
        fail(ErrorCode::invalid_argument, {}, "found {} arguments, expected at most {}", arguments.size(),
             Vm::most_arguments);
    std::uint64_t used = 0;
    for (const ProcedureArgument& argument : arguments) {
        if (const auto* const integer = std::get_if<std::int32_t>(&argument)) {
            words.push_back(*integer);
        } else if (const auto* const real = std::get_if<float>(&argument)) {
            words.push_back(std::bit_cast<std::int32_t>(*real));
        } else {
            const auto* const text = std::get_if<std::string>(&argument);
            const Bytes bytes = text ? as_bytes({text->c_str(), text->size() + 1})
                                     : Bytes(std::get<std::vector<std::uint8_t>>(argument));
            used += (bytes.size() + 3) / 4 * 4;
            words.push_back(static_cast<std::int32_t>(memory_size - used));
            buffers.push_back(
                {words.size(), static_cast<std::uint32_t>(words.back()), {bytes.begin(), bytes.end()}});
        }
    }
    top = static_cast<std::uint32_t>(memory_size - used);
    stack_pointer = top - vm::entry_frame_size;
}

void CallFrame::place_buffers(Vm& vm) const {
    for (const PassedBuffer& buffer : buffers) unwrap(vm.place(buffer.bytes));
}

std::vector<PassedBuffer> CallFrame::buffers_in(Bytes memory) const {
    std::vector<PassedBuffer> now = buffers;
    for (PassedBuffer& buffer : now)
        std::ranges::copy(memory.subspan(buffer.address, buffer.bytes.size()), buffer.bytes.begin());
    return now;
}

Symbols CallFrame::symbols() const {
    Symbols own;
    own.data[stack_pointer] = "sp";
    for (const PassedBuffer& buffer : buffers)
        own.data[buffer.address] = fmt::format("arg{}", buffer.argument);
    return own;
}

}  // namespace urtext::quake3
