#include <thread>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "platform/platform.hpp"
#include "quake3/qvm/opcodes.hpp"
#include "support/folders.hpp"
#include "support/modules.hpp"
#include "support/table.hpp"

namespace urtext::testing {
namespace {

using namespace quake3;
using ::testing::HasSubstr;

class BothVms : public ::testing::TestWithParam<VmKind> {
protected:
    static Vm load(std::string_view text, SystemCallHandler handler = {}) {
        const Qvm module = module_of(text);
        return value_of(Vm::create(
            module, std::move(handler),
            {GetParam(), 100'000'000, value_of(parse_symbols(value_of(assemble(text)).map, module))}));
    }

    static std::int32_t run(std::string_view text, const std::vector<std::int32_t>& arguments = {}) {
        return value_of(load(text).call(0, arguments));
    }
    static std::string fault_of(std::string_view text) { return error_of(load(text).call(0)); }
};

INSTANTIATE_TEST_SUITE_P(Vm, BothVms, ::testing::ValuesIn(both_vms),
                         [](const auto& kind) { return kind.param == VmKind::jit ? "Jit" : "Interpreter"; });

TEST_P(BothVms, IsTheKindAskedFor) {
    EXPECT_EQ(load("ENTER 0; PUSH; LEAVE 0").kind(), has_jit() ? GetParam() : VmKind::interpreter);
}

std::int32_t word_from(const std::string& hex) {
    return hex == "-" ? 0 : static_cast<std::int32_t>(std::stoul(hex, nullptr, 16));
}

// In the nine forms, each operand in turn is a constant, a local, and a temporary loaded from an address.
std::int32_t add_procedure(Qvm& module, const TableRow& row, int form) {
    const auto opcode = static_cast<Opcode>(std::ranges::find(opcode_table, row.at("op"), &OpcodeInfo::name) -
                                            opcode_table.begin());
    const auto add = [&](std::initializer_list<Instruction> more) {
        module.code.insert(module.code.end(), more);
    };
    const auto first = static_cast<std::int32_t>(module.code.size());
    add({{Opcode::enter, 8}});
    for (int i = 0; i < info_of(opcode).pops; ++i) {
        const int source = i == 0 ? form % 3 : form / 3;
        if (source == 0) add({{Opcode::const_, word_from(row.at(i == 0 ? "a" : "b"))}});
        if (source == 1) add({{Opcode::local, 16 + 4 * i}, {Opcode::load4}});
        if (source == 2) add({{Opcode::const_, 4096 - 52 + 4 * i}, {Opcode::load4}});
    }
    add({{opcode, static_cast<std::int32_t>(module.code.size()) + 3}});
    if (is_branch(opcode)) add({{Opcode::const_, 0}, {Opcode::leave, 8}, {Opcode::const_, 1}});
    add({{Opcode::leave, 8}});
    return first;
}

TEST_P(BothVms, GivesEveryResultOfTheOpcodeTable) {
    const std::vector<TableRow> rows = read_table(own_data("quake3-vm/opcodes.tsv"));
    ASSERT_EQ(rows.size(), 8768U);
    for (int form = 0; form < 9; ++form) {
        Qvm module{.bss_size = 4096};
        std::vector<std::int32_t> procedures(rows.size());
        for (std::size_t i = 0; i < rows.size(); ++i) procedures[i] = add_procedure(module, rows[i], form);
        Vm vm = value_of(Vm::create(module, {}, {GetParam()}));
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const std::array operands{word_from(rows[i].at("a")), word_from(rows[i].at("b"))};
            ASSERT_EQ(value_of(vm.call(procedures[i], operands)), word_from(rows[i].at("result")))
                << cells(rows[i], "op a b") << " in form " << form;
        }
    }
}

TEST_P(BothVms, AddressesWrapAndNeedNoAlignment) {
    EXPECT_EQ(run("ENTER 8; CONST 0x7fff0001; CONST 0x11223344; STORE4; CONST 2; LOAD2; LEAVE 8"), 0x2233);
    EXPECT_EQ(run("ENTER 8; CONST -1; CONST 0x11223344; STORE4; LOCAL 16; LOAD4; LOAD4; LEAVE 8", {-1}),
              0x11223344);
    EXPECT_EQ(run("ENTER 8; CONST 0; CONST -2; STORE1; LOCAL 68; LOAD4; LEAVE 8"), 0xfe);
}

TEST_P(BothVms, AWordIsReadBeforeALaterStoreChangesIt) {
    EXPECT_EQ(run("ENTER 8; LOCAL 16; LOAD4; LOCAL 16; CONST 5; STORE4; LEAVE 8", {7}), 7);
    EXPECT_EQ(run("ENTER 8; LOCAL 16; LOAD4; LOCAL 17; CONST 5; STORE1; LEAVE 8", {7}), 7);
    EXPECT_EQ(run("ENTER 8; LOCAL 16; LOAD4; CONST f; CALL; ADD; LEAVE 8\nf: ENTER 0; LOCAL 16; CONST 0; "
                  "STORE4; CONST 1; LEAVE 0",
                  {7}),
              8);
}

TEST_P(BothVms, AnOverrunOfALocalArrayReachesTheLoopsCounter) {
    // int a[2], i; for (i = 0; i < 100; i++) { n++; a[i] = 500; }
    EXPECT_EQ(run(R"(ENTER 24; LOCAL 16; CONST 0; STORE4
        loop: LOCAL 20; LOCAL 20; LOAD4; CONST 1; ADD; STORE4
        LOCAL 16; LOAD4; CONST 2; LSH; LOCAL 8; ADD; CONST 500; STORE4
        LOCAL 16; LOCAL 16; LOAD4; CONST 1; ADD; STORE4; LOCAL 16; LOAD4; CONST 100; LTI loop
        LOCAL 20; LOAD4; LEAVE 24)"),
              3);
}

TEST_P(BothVms, ALocalKeepsWhatAnEarlierCallLeft) {
    EXPECT_EQ(run(R"(ENTER 8; CONST f; CALL; POP; CONST g; CALL; LEAVE 8
        f: ENTER 12; LOCAL 8; CONST 42; STORE4; PUSH; LEAVE 12
        g: ENTER 12; LOCAL 8; LOAD4; LEAVE 12)"),
              42);
}

TEST_P(BothVms, ASwitchJumpsThroughItsTable) {
    const char* text = R"(ENTER 8; LOCAL 16; LOAD4; CONST 2; LSH; CONST table; ADD; LOAD4; JUMP
        a: CONST 10; LEAVE 8
        b: CONST 20; mid: LEAVE 8
        other: ENTER 0; inside: PUSH; LEAVE 0
        .data; table: .word a b mid other inside 0 -1)";
    EXPECT_EQ(run(text, {0}), 10);
    EXPECT_EQ(run(text, {1}), 20);
    for (std::int32_t bad = 2; bad < 7; ++bad)
        EXPECT_THAT(error_of(load(text).call(0, std::array{bad})), HasSubstr("bad jump")) << bad;
}

TEST_P(BothVms, BlocksOfAnySizeAreCopiedEvenIfTheyOverlap) {
    for (const int size : {0, 3, 12, 36, 40, 1716}) {
        Vm vm = load(fmt::format("ENTER 8; CONST 4; CONST 0; BLOCK_COPY {}; PUSH; LEAVE 8", size));
        for (int i = 0; i < 2000; ++i) vm.memory()[i] = static_cast<std::uint8_t>(i);
        value_of(vm.call(0));
        for (int i = 0; i < 2000; ++i)
            ASSERT_EQ(vm.memory()[i], static_cast<std::uint8_t>(i >= 4 && i < 4 + size ? i - 4 : i)) << size;
    }
    EXPECT_EQ(fault_of("ENTER 8; CONST 0; CONST 65531; BLOCK_COPY 4; PUSH; LEAVE 8"), "(no error)");
    for (const char* range : {"CONST 0; CONST 65532; BLOCK_COPY 4", "CONST -4; CONST 0; BLOCK_COPY 8",
                              "CONST 0; CONST 0; BLOCK_COPY 0x7fffffff"}) {
        EXPECT_THAT(error_of(value_of(Vm::create(module_of(fmt::format("ENTER 8; {}; PUSH; LEAVE 8", range)),
                                                 {}, {GetParam()}))
                                 .call(0)),
                    HasSubstr("OP_BLOCK_COPY out of range!"));
    }
}

TEST_P(BothVms, AFaultHasItsInstructionAndBacktraceAndLeavesTheVmUsable) {
    Vm vm = load(R"(main: ENTER 12; LOCAL 20; LOAD4; ARG 8; CONST 1; NEGI; CONST divide; CALL; ADD; LEAVE 12
                    divide: ENTER 0; CONST 0x80000000; LOCAL 8; LOAD4; DIVI; LEAVE 0)");
    for (int i = 0; i < 5000; ++i) {
        ASSERT_EQ(error_of(vm.call(0, std::array{0})),
                  "division by zero at instruction 14 (divide+4), called from 7 (main+7)");
    }
    EXPECT_THAT(error_of(vm.call(0, std::array{-1})),
                HasSubstr("division of the least integer by -1 at instruction 14"));
    EXPECT_EQ(value_of(vm.call(0, std::array{INT32_MIN})), 0);
    EXPECT_EQ(vm.call(1).error().code, ErrorCode::invalid_argument);
}

TEST_P(BothVms, AShortProcedureInALoopKeepsItsPlaceInABacktrace) {
    EXPECT_EQ(fault_of(R"(main: ENTER 16; LOCAL 12; CONST 3; STORE4
                          again: LOCAL 12; LOAD4; ARG 8; LOCAL 12; CONST outer; CALL; STORE4; CONST again; JUMP
                          outer: ENTER 12; LOCAL 20; LOAD4; ARG 8; CONST inner; CALL; CONST 1; SUB; LEAVE 12
                          inner: ENTER 0; CONST 3; LOCAL 8; LOAD4; DIVU; LEAVE 0)"),
              "division by zero at instruction 26 (inner+4), called from 18 (outer+5), from 9 (main+9)");
}

TEST_P(BothVms, DividesByAnyConstant) {
    for (const std::int32_t divisor : {1, 2, 3, 7, 10, 641, 1000, 65'536, 65'537, 1 << 30, INT32_MAX, -3}) {
        Vm vm =
            load(fmt::format("ENTER 0; LOCAL 8; LOAD4; CONST {0}; DIVI; LEAVE 0\n"
                             "ENTER 0; LOCAL 8; LOAD4; CONST {0}; MODI; LEAVE 0",
                             divisor));
        const std::int32_t multiple = INT32_MAX / divisor * divisor;
        for (const std::int32_t dividend : {0, 1, -1, divisor, -divisor, divisor - 1, 1 - divisor, multiple,
                                            multiple - 1, -multiple, 1 - multiple, INT32_MAX, INT32_MIN}) {
            EXPECT_EQ(value_of(vm.call(0, std::array{dividend})), dividend / divisor) << divisor;
            EXPECT_EQ(value_of(vm.call(6, std::array{dividend})), dividend % divisor) << divisor;
        }
    }
}

TEST_P(BothVms, WhatWouldHarmTheHostIsAFault) {
    for (const char* division : {"DIVU", "MODI", "MODU"}) {
        EXPECT_THAT(fault_of(fmt::format("ENTER 8; CONST 1; CONST 0; {}; LEAVE 8", division)),
                    HasSubstr("division by zero"));
    }
    EXPECT_THAT(fault_of("ENTER 8; CONST 1; CALL; LEAVE 8"),
                HasSubstr("bad call: no procedure starts at 1, at instruction 2"));
    EXPECT_THAT(fault_of("ENTER 8; CONST 999999; CALL; LEAVE 8"), HasSubstr("bad call"));
    EXPECT_THAT(fault_of("ENTER 8; CONST 999999; JUMP"), HasSubstr("bad jump"));
    EXPECT_THAT(fault_of("ENTER 8; CONST -5; CALL; LEAVE 8"), HasSubstr("in system call 4 at instruction 2"));
    EXPECT_THAT(fault_of("ENTER 1000000; PUSH; LEAVE 1000000"), HasSubstr("stack overflow at instruction 0"));
    EXPECT_THAT(fault_of("f: ENTER 8; CONST f; CALL; LEAVE 8; .bss; .space 0x4000000"),
                HasSubstr("from 131045 more, from 2 (f+2)"));
    EXPECT_THAT(fault_of("f: ENTER 8; CONST 0; LOAD4; CONST f; CALL; ADD; LEAVE 8"),
                HasSubstr("operand stack overflow"));
}

void with_stack_room(std::size_t most, const std::function<void()>& work) {
    if (platform::stack_room().value() <= most) return work();
    std::array<volatile char, 2048> filler{};
    with_stack_room(most, work);
    filler.back() = filler.front();
}

TEST_P(BothVms, EndlessRecursionIsAFaultOnASmallThreadToo) {
    std::thread([&] {
        with_stack_room(std::size_t{400} << 10, [&] {
            EXPECT_THAT(fault_of("f: ENTER 8; CONST f; CALL; LEAVE 8; .bss; .space 0x4000000"),
                        HasSubstr("stack overflow"));
            EXPECT_EQ(value_of(load("ENTER 60000; CONST 7; LEAVE 60000").call(0)), 7);
        });
    }).join();
}

TEST_P(BothVms, EveryKindOfEndlessLoopExhaustsTheBudget) {
    for (const char* text :
         {"ENTER 8; a: CONST a; JUMP", "ENTER 8; a: PUSH; PUSH; EQ a; PUSH; LEAVE 8",
          "ENTER 8; a: CONST 0; LOAD4; JUMP; .data; .word a",
          R"(f: ENTER 1000; LOCAL 1008; LOAD4; CONST 50; GEI end; LOCAL 1008; LOAD4; CONST 1; ADD; ARG 8
                                CONST f; CALL; POP; CONST f; CALL; POP; end: PUSH; LEAVE 1000)"}) {
        EXPECT_THAT(fault_of(text), HasSubstr("run budget is exhausted")) << text;
    }
}

TEST_P(BothVms, TellsWhatTheLatestCallHasSpent) {
    Vm vm = load("ENTER 8; CONST -1; CALL; LEAVE 8; ENTER 8; a: CONST a; JUMP",
                 [](Vm& caller, std::int32_t, CallArguments) -> Result<std::int32_t> {
                     caller.charge(5'000'000);
                     return 0;
                 });
    EXPECT_EQ(vm.spent(), 0);
    EXPECT_THAT(error_of(vm.call(4)), HasSubstr("run budget is exhausted"));
    EXPECT_EQ(vm.spent(), 100'000'000);
    value_of(vm.call(0));
    EXPECT_EQ(vm.spent() / 10'000, 500);
}

TEST_P(BothVms, ASystemCallMayEnterTheModuleAgain) {
    // int f(int n) { return n == 0 ? 100 : n + host(n - 1); }
    const char* text = R"(f: ENTER 12; LOCAL 20; LOAD4; CONST 0; NE more; CONST 100; LEAVE 12
        more: LOCAL 20; LOAD4; LOCAL 20; LOAD4; CONST 1; SUB; ARG 8; CONST 0; LOAD4; CALL; ADD; LEAVE 12
        .data; .word -8)";
    Vm vm = load(text, [](Vm& inner, std::int32_t number, CallArguments arguments) {
        EXPECT_EQ(number, 7);
        return inner.call(0, std::array{arguments[0]});
    });
    EXPECT_THAT(
        error_of(vm.call(0, std::array{64})),
        HasSubstr("entered 64 times over; in system call 7 at instruction 16 (f+16); in system call 7"));
    EXPECT_EQ(value_of(vm.call(0, std::array{10})), 155);
}

TEST_P(BothVms, AHandlersOwnExceptionPassesThrough) {
    Vm vm = load(
        "ENTER 8; CONST -1; CALL; LEAVE 8",
        [](Vm&, std::int32_t, CallArguments) -> Result<std::int32_t> { throw std::range_error("mine"); });
    EXPECT_THROW(static_cast<void>(vm.call(0)), std::range_error);
}

TEST_P(BothVms, BuffersMustEndInsideMemoryAndResetRestoresIt) {
    Vm vm = load("ENTER 0; PUSH; LEAVE 0; .lit; .string \"abc\"; .stack 1020");
    EXPECT_EQ(value_of(vm.string_at(1024 + 1)), "bc");
    EXPECT_TRUE(vm.buffer_at(1020, 4));
    EXPECT_FALSE(vm.buffer_at(1020, 5));
    EXPECT_FALSE(vm.buffer_at(0, -1));
    std::ranges::fill(vm.memory(), 1);
    EXPECT_FALSE(vm.string_at(0));
    vm.reset();
    EXPECT_EQ(as_text(vm.memory()), "abc" + std::string(1021, '\0'));
}

}  // namespace
}  // namespace urtext::testing
