#include "quake3/qvm/writer.hpp"

#include "core/failure.hpp"
#include "core/writer.hpp"
#include "quake3/qvm/opcodes.hpp"

namespace urtext::quake3 {
namespace {

std::uint32_t size_of(const auto& items) {
    return static_cast<std::uint32_t>(items.size() * sizeof(items[0]));
}

std::uint32_t padded_code_size(const Qvm& module) {
    std::size_t size = 0;
    for (const Instruction& instruction : module.code) size += 1 + info_of(instruction.opcode).operand_size;
    return static_cast<std::uint32_t>((size + 3) / 4 * 4);
}

}  // namespace

FileLayout usual_layout(const Qvm& module) {
    const std::uint32_t data_offset = qvm_header_size(module.version) + padded_code_size(module);
    return {qvm_header_size(module.version), data_offset,
            data_offset + size_of(module.data) + size_of(module.lit) + size_of(module.jump_targets)};
}

std::vector<std::uint8_t> write_qvm(const Qvm& module, const FileLayout& layout) {
    Writer file(layout.size);
    const auto seek = [&](std::size_t position) {
        if (std::max(position, file.size()) > layout.size)
            malformed({}, ".layout: the module does not fit in {} bytes", layout.size);
        file.seek(position);
    };
    const std::array header{qvm_magic(module.version),   static_cast<std::uint32_t>(module.code.size()),
                            layout.code_offset,          padded_code_size(module),
                            layout.data_offset,          size_of(module.data),
                            size_of(module.lit),         module.bss_size,
                            size_of(module.jump_targets)};
    file.write(std::span(header).first(qvm_header_size(module.version) / 4));
    seek(layout.code_offset);
    for (const auto& [opcode, operand] : module.code)
        file.write(opcode,
                   Bytes(reinterpret_cast<const std::uint8_t*>(&operand), info_of(opcode).operand_size));
    seek(layout.data_offset);
    file.write(module.data, module.lit, module.jump_targets);
    seek(layout.size);
    return std::move(file).finish();
}

}  // namespace urtext::quake3
