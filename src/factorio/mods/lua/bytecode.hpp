// Lua 5.2's compiled functions, in the form that lua_dump writes on this machine. Only what Lua's own
// compiler has just made is ever read.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace urtext::factorio::lua {

/// Those that Urtext reads or writes.
enum class Opcode : std::uint8_t {
    move = 0,
    load_constant = 1,
    get_upvalue = 5,
    get_of_upvalue = 6,
    get_of_table = 7,
    set_of_upvalue = 8,
    set_of_table = 10,
    new_table = 11,
    method = 12,
    power = 18,
    length = 21,
    jump = 23,
    test = 27,
    call = 29,
    for_loop = 32,
    for_prepare = 33,
    generic_for_loop = 35,
    set_list = 36,
};

struct Instruction {
    /// An operand with this bit is a constant, and otherwise a register.
    static constexpr std::uint32_t constant_bit = 256;
    static constexpr std::uint32_t most_wide = (1 << 18) - 1;
    static constexpr std::int64_t farthest_jump = most_wide / 2;

    std::uint32_t bits = 0;

    static Instruction of(Opcode opcode, std::uint32_t a, std::uint32_t b, std::uint32_t c = 0) {
        return of_wide(opcode, a, b << 9 | c);
    }
    static Instruction of_wide(Opcode opcode, std::uint32_t a, std::uint32_t wide) {
        return {static_cast<std::uint32_t>(opcode) | a << 6 | wide << 14};
    }
    static Instruction of_jump(Opcode opcode, std::uint32_t a, std::int64_t distance) {
        return of_wide(opcode, a, static_cast<std::uint32_t>(distance + farthest_jump));
    }

    Opcode opcode() const { return static_cast<Opcode>(bits & 63); }
    std::uint32_t a() const { return bits >> 6 & 255; }
    std::uint32_t b() const { return bits >> 23; }
    std::uint32_t c() const { return bits >> 14 & 511; }
    /// From the next instruction.
    std::int64_t distance() const { return (bits >> 14) - farthest_jump; }
    /// Of a word that only extends the instruction before it.
    std::uint32_t extension() const { return bits >> 6; }
};

/// Its views point into the dump, and hold items as they are written there.
struct Function {
    struct Upvalue {
        std::uint8_t is_on_stack = 0, index = 0;
    };
    struct Local {
        std::string_view name;
        std::int32_t start = 0, end = 0;
    };

    std::string_view head;
    std::uint8_t registers = 0;
    std::vector<Instruction> code;
    std::int32_t constant_count = 0;
    std::string_view constants;
    std::vector<double> added_constants;
    std::vector<Function> inner;
    std::vector<Upvalue> upvalues;
    std::string_view source;
    std::vector<std::int32_t> lines;  ///< One for each instruction.
    std::vector<Local> locals;
    std::vector<std::string_view> upvalue_names;  ///< The last upvalues may have none.
};

struct Chunk {
    std::string_view header;
    Function main;
};

Chunk read_chunk(std::string_view dump);
std::string write_chunk(const Chunk& chunk);

}  // namespace urtext::factorio::lua
