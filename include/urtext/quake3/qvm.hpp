// A Quake 3 game module (QVM) as plain data, and its text form. Sizes and data addresses are in bytes. These
// are pure functions, whose results own all that they hold. A fault is an error with its byte offset,
// instruction or line.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "urtext/core/bytes.hpp"
#include "urtext/core/error.hpp"

namespace urtext::quake3 {

// clang-format off
enum class Opcode : std::uint8_t {
    undef, ignore, break_, enter, leave, call, push, pop, const_, local, jump,
    eq, ne, lti, lei, gti, gei, ltu, leu, gtu, geu, eqf, nef, ltf, lef, gtf, gef,
    load1, load2, load4, store1, store2, store4, arg, block_copy,
    sex8, sex16, negi, add, sub, divi, divu, modi, modu, muli, mulu, band, bor, bxor, bcom, lsh, rshi, rshu,
    negf, addf, subf, divf, mulf, cvif, cvfi,
};
// clang-format on

/// Such as "BLOCK_COPY".
std::string_view name_of(Opcode opcode);

struct Instruction {
    Opcode opcode{};
    std::int32_t operand = 0;  ///< 0 if the opcode has none.
};

/// Code addresses are instruction numbers. Memory starts with `data`, then `lit`, then zeros.
struct Qvm {
    std::int32_t version = 1;  ///< Of the header: 1 or 2.
    std::vector<Instruction> code;
    std::vector<std::uint8_t> data;
    std::vector<std::uint8_t> lit;
    std::uint32_t bss_size = 0;              ///< The stack is counted into it.
    std::vector<std::int32_t> jump_targets;  ///< Version 2 only. Unchecked: the VM does not rely on them.
    std::uint32_t code_size = 0;             ///< In the file, with its padding.
    std::string name;                        ///< As given to parse_qvm.

    /// The size of data, lit and bss together, rounded up to a power of two.
    std::uint64_t memory_size() const;
};

/// Checks the layout and decodes the code. `name` is for messages.
[[nodiscard]] Result<Qvm> parse_qvm(Bytes file, std::string_view name = {});

/// Checks what the compiler guarantees and the VM relies on: procedures start with ENTER and do not run past
/// their end, branches stay inside them, and the operand stack has one depth at each instruction, which is 1
/// at LEAVE.
[[nodiscard]] Result<void> verify(const Qvm& module);

/// The names in a linker's .map file.
struct Symbols {
    std::map<std::int32_t, std::string> code;   ///< By instruction. System call n is at -1 - n.
    std::map<std::uint32_t, std::string> data;  ///< By address in memory.
};

/// `module` tells where its segments lie.
[[nodiscard]] Result<Symbols> parse_symbols(std::string_view text, const Qvm& module,
                                            std::string_view name = {});

/// One line for each instruction: its number, name and operand.
std::string listing(const Qvm& module);

/// Text from which assemble() makes the same bytes. docs/game-modules.md describes it.
[[nodiscard]] Result<std::string> disassemble(Bytes file, const Symbols& symbols = {},
                                              std::string_view name = {});

struct Assembled {
    std::vector<std::uint8_t> file;
    std::string map;  ///< Its labels, as a .map file.
};

/// Does not verify the code, so that faulty modules can be made on purpose.
[[nodiscard]] Result<Assembled> assemble(std::string_view text, std::string_view name = {});

}  // namespace urtext::quake3
