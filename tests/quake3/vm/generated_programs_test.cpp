// Both VMs against each other and against the plainest possible stack machine, on generated and on damaged
// programs.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "core/reader.hpp"
#include "core/x86_arithmetic.hpp"
#include "quake3/qvm/opcodes.hpp"
#include "support/binary.hpp"
#include "support/folders.hpp"
#include "support/modules.hpp"

namespace urtext::testing {
namespace {

using namespace quake3;
using U32 = std::uint32_t;

constexpr U32 memory_size = 2048;

// Few locals and a small memory, so that stores through pointers often land on locals that are in use.
class Generator {
public:
    explicit Generator(unsigned seed) : random_(seed) {}

    std::string program() {
        for (procedure_ = 0; procedure_ < procedures; ++procedure_) {
            text_ += fmt::format("p{}: ENTER 64\n", procedure_);
            const bool is_short = procedure_ > 0 && below(3) == 0;  // The JIT may inline it.
            is_short ? store(1) : statements(3);
            expression(is_short ? 1 : 3);
            text_ += "LEAVE 64\n";
        }
        return fmt::format("{}.data\n{}.stack {}", text_, tables_, memory_size - 1000);
    }

private:
    static constexpr int procedures = 4;

    int below(int count) { return static_cast<int>(random_() % count); }
    std::string_view opcode_between(Opcode first, Opcode last) {
        return opcode_table[static_cast<int>(first) +
                            below(static_cast<int>(last) - static_cast<int>(first) + 1)]
            .name;
    }
    std::string label() { return fmt::format("l{}", labels_++); }
    void add(std::string_view line) { text_.append(line).append("\n"); }

    void address(int depth) {
        const int kind = below(10);
        if (kind < 6)
            return add(
                fmt::format("LOCAL {}", 8 + 4 * below(below(2) == 0 ? 3 : 18) + (below(20) == 0 ? 1 : 0)));
        if (kind == 6) return add(fmt::format("CONST {}", 900 + below(1200)));
        expression(depth - 1);
        add(std::array{"CONST 1023; BAND; CONST 1000; ADD", "CONST 28; BAND; LOCAL 8; ADD",
                       "CONST 7; BAND; CONST 1; ADD; CONST 2; LSH; LOCAL 4; ADD",
                       "CONST 255; BAND; CONST 2; LSH; CONST 0x100003e8; ADD"}[below(4)]);
    }

    void call(int depth) {
        expression(depth - 1);
        add("ARG 8");
        const bool system = procedure_ + 1 == procedures || below(3) == 0;
        add(system ? fmt::format("CONST {}", below(2) == 0 ? -107 : -1)
                   : fmt::format("CONST p{}", procedure_ + 1 + below(procedures - procedure_ - 1)));
        add(below(3) == 0 ? "BCOM; BCOM; CALL" : "CALL");
    }

    void expression(int depth) {
        const int kind = below(depth <= 0 ? 5 : 16);
        if (kind < 2)
            return add(
                fmt::format("CONST {}", std::array<std::size_t, 8>{0, 1, 4, 0xffffffff, 0x3fc00000,
                                                                   0x7fa00001, 31, random_()}[below(8)]));
        if (kind < 6) {
            address(depth);
            return add(below(6) == 0 ? opcode_between(Opcode::load1, Opcode::load2) : "LOAD4");
        }
        if (kind == 6) return call(depth);
        if (kind == 7) {  // A choice and a statement in mid-expression, with words pending across them.
            const std::string other = label();
            const std::string end = label();
            branch(other);
            expression(depth - 1);
            add(fmt::format("CONST {}; JUMP; {}:", end, other));
            expression(depth - 1);
            store(depth - 1);
            return add(end + ':');
        }
        const std::string_view name = kind < 11 ? opcode_between(Opcode::negf, Opcode::cvfi)
                                                : opcode_between(Opcode::sex8, Opcode::rshu);
        const int operands = std::ranges::find(opcode_table, name, &OpcodeInfo::name)->pops;
        const int extra = depth > 1 && below(12) == 0 ? 8 : 0;  // More temporaries than there are registers.
        for (int i = 0; i < extra; ++i)
            add(fmt::format("LOCAL {}; LOAD4; {}", 8 + 4 * i, i % 2 == 0 ? "NEGF" : "NEGI"));
        for (int i = 0; i < operands; ++i) {
            expression(depth - 1);
            if (below(3) == 0) add(below(2) == 0 ? "CONST 2; LSH" : "CONST 3; SUB");  // Both are put off.
        }
        if ((name.starts_with("DIV") || name.starts_with("MOD")) && below(30) != 0) add("CONST 1; BOR");
        add(name);
        for (int i = 0; i < extra; ++i) add(i % 2 == 0 ? "SUB" : "SUBF");
    }

    void branch(const std::string& target) {
        expression(1);
        expression(1);
        add(fmt::format("{} {}", opcode_between(Opcode::eq, Opcode::gef), target));
    }

    void store(int depth) {
        address(depth);
        expression(depth);
        add(below(6) == 0 ? opcode_between(Opcode::store1, Opcode::store2) : "STORE4");
    }

    void statements(int depth) {
        for (int count = 1 + below(4); count > 0; --count) {
            const int kind = below(depth == 0 ? 12 : 20);
            const std::string first = label();
            const std::string second = label();
            if (kind < 11) {
                store(below(4));
            } else if (kind == 11) {
                add(fmt::format("LOCAL {}; LOCAL {}; BLOCK_COPY {}", 8 + below(16), 8 + below(16),
                                2 * below(24)));
            } else if (kind < 15) {
                branch(first);
                statements(depth - 1);
                add(first + ':');
            } else if (kind == 15 && below(4) == 0) {
                expression(1);
                add(fmt::format("CONST 4; BAND; CONST t{0}; ADD; LOAD4; JUMP; {0}:", first));
                store(1);
                add(second + ':');
                tables_ += fmt::format("t{0}: .word {0} {1}\n", first, second);
            } else {  // Its counter lies where no store reaches.
                const int counter = 600 + 16 * procedure_ + 4 * depth;
                add(fmt::format("CONST {}; CONST 0; STORE4; {}:", counter, first));
                statements(depth - 1);
                add(fmt::format(
                    "CONST {0}; CONST {0}; LOAD4; CONST 1; ADD; STORE4; CONST {0}; LOAD4; CONST 3; LTU {1}",
                    counter, first));
            }
        }
    }

    std::mt19937 random_;
    std::string text_;
    std::string tables_;
    int procedure_ = 0;
    int labels_ = 0;
};

std::int32_t host_answer(std::int32_t number, std::int32_t argument) {
    const auto bits = static_cast<U32>(argument);
    return static_cast<std::int32_t>(
        number == 106 ? std::bit_cast<std::uint32_t>(
                            with_x86_nan(std::sqrt(std::bit_cast<float>(bits)), std::bit_cast<float>(bits)))
                      : bits * 3 + 1);
}

// It shares nothing with the translator. Single operations, which the opcode table pins down, are done by
// `arithmetic`.
class StackMachine {
public:
    StackMachine(const Qvm& module, Vm& arithmetic)
        : memory(module.data), module_(module), arithmetic_(arithmetic) {
        memory.resize(memory_size + 4);
        store_unaligned(&memory[memory_size - 60], -1);
    }

    // Throws at a fault.
    U32 run(U32 next, U32 sp) {
        std::vector<U32> stack;
        while (true) {
            const auto [opcode, operand] = module_.code.at(next++);
            std::array<U32, 2> in{};
            for (int i = info_of(opcode).pops; i-- > 0; stack.pop_back()) in[i] = stack.back();
            const auto [a, b] = in;
            U32 out = 0;
            switch (opcode) {
                case Opcode::enter: sp -= operand; break;
                case Opcode::leave: return a;
                case Opcode::call:
                    out = a > INT32_MAX ? host_answer(static_cast<std::int32_t>(~a),
                                                      load_unaligned<std::int32_t>(at(sp + 8)))
                                        : run(a, sp);
                    break;
                case Opcode::const_: out = operand; break;
                case Opcode::local: out = sp + operand; break;
                case Opcode::jump: next = a; break;
                case Opcode::load1: out = *at(a); break;
                case Opcode::load2: out = load_unaligned<std::uint16_t>(at(a)); break;
                case Opcode::load4: out = load_unaligned<U32>(at(a)); break;
                case Opcode::store1: std::memcpy(at(a), &b, 1); break;
                case Opcode::store2: std::memcpy(at(a), &b, 2); break;
                case Opcode::store4: std::memcpy(at(a), &b, 4); break;
                case Opcode::arg: std::memcpy(at(sp + operand), &a, 4); break;
                case Opcode::block_copy: std::memmove(at(a), at(b), operand); break;
                default:
                    out = value_of(arithmetic_.call(10 * static_cast<int>(opcode),
                                                    std::bit_cast<std::array<std::int32_t, 2>>(in)));
                    if (is_branch(opcode) && out == 1) next = operand;
            }
            if (info_of(opcode).pushes > 0) stack.push_back(out);
        }
    }

    // Procedure 10 * n does opcode n on its arguments.
    static Qvm arithmetic_module() {
        std::string text;
        for (int n = 0; n < std::ssize(opcode_table); ++n) {
            const OpcodeInfo& info = opcode_table[n];
            if (is_branch(static_cast<Opcode>(n))) {
                text += fmt::format(
                    "ENTER 0; LOCAL 8; LOAD4; LOCAL 12; LOAD4; {} {}; CONST 0; LEAVE 0; CONST 1; LEAVE 0\n",
                    info.name, 10 * n + 8);
            } else {
                text += fmt::format("ENTER 0; LOCAL 8; LOAD4; {}; {}; IGNORE; IGNORE; IGNORE; LEAVE 0\n",
                                    n >= static_cast<int>(Opcode::sex8) && info.pops == 2 ? "LOCAL 12; LOAD4"
                                                                                          : "IGNORE; IGNORE",
                                    n >= static_cast<int>(Opcode::sex8) ? info.name : "IGNORE");
            }
        }
        return module_of(text);
    }

    std::vector<std::uint8_t> memory;

private:
    std::uint8_t* at(U32 address) { return &memory[address % memory_size]; }

    const Qvm& module_;
    Vm& arithmetic_;
};

struct Ending {
    std::string outcome;
    std::string memory;
};

Ending run_on(const Qvm& module, VmKind kind, std::int64_t budget, std::int32_t procedure = 0) {
    const auto host = [](Vm&, std::int32_t number, CallArguments arguments) -> Result<std::int32_t> {
        return host_answer(number, arguments[0]);
    };
    Vm vm = value_of(Vm::create(module, host, {.kind = kind, .budget = budget, .inline_sqrt = true}));
    const Result<std::int32_t> result = vm.call(procedure);
    return {result ? std::to_string(*result) : error_of(result), std::string(as_text(vm.memory()))};
}

TEST(GeneratedPrograms, AllThreeMachinesAgreeInResultAndMemory) {
    Vm arithmetic = value_of(Vm::create(StackMachine::arithmetic_module(), {}, {VmKind::interpreter}));
    int finished = 0;
    for (unsigned seed = 0; seed < 1500; ++seed) {
        const Qvm module = module_of(Generator(seed).program());
        ASSERT_EQ(module.memory_size(), memory_size);
        const Ending jit = run_on(module, VmKind::jit, 300'000);
        const Ending interpreter = run_on(module, VmKind::interpreter, 300'000);
        ASSERT_EQ(jit.outcome, interpreter.outcome) << "seed " << seed;
        ASSERT_TRUE(jit.memory == interpreter.memory) << "seed " << seed;
        if (jit.outcome.find("instruction") != std::string::npos) continue;

        StackMachine plain(module, arithmetic);
        ASSERT_EQ(jit.outcome, std::to_string(static_cast<std::int32_t>(plain.run(0, memory_size - 60))))
            << "seed " << seed;
        ASSERT_TRUE(jit.memory == as_text(plain.memory).substr(0, memory_size)) << "seed " << seed;
        ++finished;
    }
    EXPECT_GT(finished, 900);
}

TEST(GeneratedPrograms, AnAlteredModuleIsRefusedOrEndsAlikeOnBothVms) {
    std::mt19937 random(1);
    int ran = 0;
    int faults = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
        const std::string original = assembled(Generator(seed).program());
        for (int round = 0; round < 60; ++round) {
            std::string file = original;
            for (int i = 0; i <= round % 3; ++i) damage(file, random);
            const Result<Qvm> module = parse_qvm(exact_copy(file).bytes());
            if (!module || !verify(*module) || module->memory_size() > 1 << 20) continue;
            const Ending jit = run_on(*module, VmKind::jit, 100'000);
            const Ending interpreter = run_on(*module, VmKind::interpreter, 100'000);
            ASSERT_EQ(jit.outcome, interpreter.outcome) << seed << ' ' << round;
            ASSERT_TRUE(jit.memory == interpreter.memory) << seed << ' ' << round;
            ++ran;
            faults += jit.outcome.find("instruction") != std::string::npos ? 1 : 0;
        }
    }
    EXPECT_GT(ran, 300);
    EXPECT_GT(faults, 30);
}

// The checksums are what the same algorithms give in C, and what ioquake3 gives for this module.
TEST(Kernels, GiveTheirChecksumsOnTheJit) {
    if (!has_jit()) GTEST_SKIP() << "no JIT";
    const Qvm module = module_of(read_text(source_folder() / "bench/vm/kernels.s"));
    const std::array checksums{"9227465", "1569960", "51844671", "38383"};
    for (std::size_t i = 0; i < checksums.size(); ++i) {
        EXPECT_EQ(
            run_on(module, VmKind::jit, INT64_MAX, load_unaligned<std::int32_t>(&module.data[4 + 4 * i]))
                .outcome,
            checksums[i]);
    }
}

}  // namespace
}  // namespace urtext::testing
