#include "quake3/qvm/writer.hpp"

#include <cstring>

#include "core/failure.hpp"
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
    std::vector<std::uint8_t> file(layout.size);
    std::size_t position = 0;
    const auto put = [&](const void* bytes, std::size_t count) {
        if (position + count > file.size())
            malformed({}, ".layout: the module does not fit in {} bytes", file.size());
        if (count > 0) std::memcpy(&file[position], bytes, count);
        position += count;
    };
    const std::array header{qvm_magic(module.version),   static_cast<std::uint32_t>(module.code.size()),
                            layout.code_offset,          padded_code_size(module),
                            layout.data_offset,          size_of(module.data),
                            size_of(module.lit),         module.bss_size,
                            size_of(module.jump_targets)};
    put(header.data(), qvm_header_size(module.version));
    position = layout.code_offset;
    for (const Instruction& instruction : module.code) {
        put(&instruction.opcode, 1);
        put(&instruction.operand, info_of(instruction.opcode).operand_size);
    }
    position = layout.data_offset;
    put(module.data.data(), size_of(module.data));
    put(module.lit.data(), size_of(module.lit));
    put(module.jump_targets.data(), size_of(module.jump_targets));
    return file;
}

}  // namespace urtext::quake3
