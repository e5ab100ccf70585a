#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "urtext/quake3/qvm.hpp"

namespace urtext::quake3 {

struct OpcodeInfo {
    std::string_view name;
    int pops;
    int pushes;
    std::size_t operand_size = 0;
};

// clang-format off
constexpr std::array<OpcodeInfo, 60> opcode_table{{
    {"UNDEF", 0, 0}, {"IGNORE", 0, 0}, {"BREAK", 0, 0}, {"ENTER", 0, 0, 4}, {"LEAVE", 1, 0, 4}, {"CALL", 1, 1},
    {"PUSH", 0, 1}, {"POP", 1, 0}, {"CONST", 0, 1, 4}, {"LOCAL", 0, 1, 4}, {"JUMP", 1, 0},
    {"EQ", 2, 0, 4}, {"NE", 2, 0, 4}, {"LTI", 2, 0, 4}, {"LEI", 2, 0, 4}, {"GTI", 2, 0, 4}, {"GEI", 2, 0, 4},
    {"LTU", 2, 0, 4}, {"LEU", 2, 0, 4}, {"GTU", 2, 0, 4}, {"GEU", 2, 0, 4},
    {"EQF", 2, 0, 4}, {"NEF", 2, 0, 4}, {"LTF", 2, 0, 4}, {"LEF", 2, 0, 4}, {"GTF", 2, 0, 4}, {"GEF", 2, 0, 4},
    {"LOAD1", 1, 1}, {"LOAD2", 1, 1}, {"LOAD4", 1, 1}, {"STORE1", 2, 0}, {"STORE2", 2, 0}, {"STORE4", 2, 0},
    {"ARG", 1, 0, 1}, {"BLOCK_COPY", 2, 0, 4}, {"SEX8", 1, 1}, {"SEX16", 1, 1}, {"NEGI", 1, 1},
    {"ADD", 2, 1}, {"SUB", 2, 1}, {"DIVI", 2, 1}, {"DIVU", 2, 1}, {"MODI", 2, 1}, {"MODU", 2, 1},
    {"MULI", 2, 1}, {"MULU", 2, 1}, {"BAND", 2, 1}, {"BOR", 2, 1}, {"BXOR", 2, 1}, {"BCOM", 1, 1},
    {"LSH", 2, 1}, {"RSHI", 2, 1}, {"RSHU", 2, 1},
    {"NEGF", 1, 1}, {"ADDF", 2, 1}, {"SUBF", 2, 1}, {"DIVF", 2, 1}, {"MULF", 2, 1}, {"CVIF", 1, 1}, {"CVFI", 1, 1},
}};
// clang-format on

constexpr const OpcodeInfo& info_of(Opcode opcode) {
    return opcode_table[static_cast<std::size_t>(opcode)];
}

constexpr bool is_branch(Opcode opcode) {
    return opcode >= Opcode::eq && opcode <= Opcode::gef;
}

constexpr std::uint32_t qvm_magic(std::int32_t version) {
    return version == 1 ? 0x12721444 : 0x12721445;
}

constexpr std::uint32_t qvm_header_size(std::int32_t version) {
    return version == 1 ? 32 : 36;
}

/// The stack that the original assembler adds to bss.
constexpr std::uint32_t usual_stack_size = 0x10000;

}  // namespace urtext::quake3
