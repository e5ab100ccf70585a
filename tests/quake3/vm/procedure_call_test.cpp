#include <gmock/gmock.h>

#include "support/modules.hpp"
#include "urtext/quake3/procedure_call.hpp"

namespace urtext::testing {
namespace {

using namespace quake3;

const Symbols call_symbols{.code = {{7, "think"}}, .data = {{8, "level"}}};

TEST(ProcedureCalls, ResolveNumbersAndSymbols) {
    EXPECT_EQ(find_procedure({}, "vmMain"), 0);
    EXPECT_EQ(find_procedure(call_symbols, "think"), 7);
    EXPECT_EQ(find_address(call_symbols, "level+0x10"), 24);
    EXPECT_EQ(find_address(call_symbols, "12"), 12);
    EXPECT_FALSE(find_address(call_symbols, "think"));
    EXPECT_FALSE(find_address(call_symbols, "level+x"));
}

TEST(ProcedureCalls, NameWhatTheyChange) {
    const Qvm module = module_of(
        "ENTER 8; CONST 0; CONST 1; STORE4; CONST 20; CONST 1; STORE4\n"
        "LOCAL 16; LOAD4; CONST 4; ADD; CONST 1; STORE4; PUSH; LEAVE 8; .bss; .space 0x20000");
    const ProcedureOutcome outcome =
        value_of(call_procedure(module, {0, {std::string(15, 'x')}}, {.symbols = call_symbols}));
    std::vector<std::string> names;
    for (const MemoryChange& change : outcome.changes) {
        EXPECT_EQ(change.in_stack, change.name == "stack");
        if (!change.in_stack) names.push_back(change.name);
    }
    EXPECT_THAT(names, ::testing::ElementsAre("", "level+12", "argument 1+4"));
}

}  // namespace
}  // namespace urtext::testing
