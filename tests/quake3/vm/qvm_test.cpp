// The file format, the verifier, and the text form.
#include <gmock/gmock.h>

#include "support/binary.hpp"
#include "support/folders.hpp"
#include "support/modules.hpp"
#include "urtext/quake3/pk3.hpp"

namespace urtext::testing {
namespace {

using namespace quake3;
using namespace std::string_literals;
using ::testing::HasSubstr;

const std::string sample = R"(
    .version 2
    main: ENTER 8; CONST text+1; ARG 8; CONST -1.5; LEAVE 8  # a comment; with a semicolon
    .data
    .word main, 0x01020304
    .lit
    text: .string "a;#\"\n\xff"
    .bss
    .space 100
    .targets 3
)";

std::string round_trip(const std::string& file) {
    return assembled(value_of(disassemble(as_bytes(file))));
}

TEST(Assembler, WritesTheBytesThatTheFormatPrescribes) {
    std::string expected;
    append(expected, 0x12721445, 5, 36, 24, 60, 8, 7, 65636, 4);
    expected +=
        "\x03\x08\0\0\0"
        "\x08\x09\0\0\0"
        "\x21\x08"
        "\x08\0\0\xc0\xbf"
        "\x04\x08\0\0\0"
        "\0\0"s;
    append(expected, 0, 0x01020304);
    expected += "a;#\"\n\xff\0"s;
    append(expected, 3);
    EXPECT_EQ(assembled(sample), expected);

    const Qvm module = module_of(sample);
    EXPECT_EQ(listing(module), "0 ENTER 8\n1 CONST 9\n2 ARG 8\n3 CONST -1077936128\n4 LEAVE 8\n");
    EXPECT_EQ(module.memory_size(), 131072U);
    EXPECT_EQ(listing(module_of(listing(module))), listing(module));
    const Symbols symbols = value_of(parse_symbols(value_of(assemble(sample)).map, module));
    EXPECT_EQ(symbols.code.at(0), "main");
    EXPECT_EQ(symbols.data.at(8), "text");
}

TEST(Assembler, AnErrorHasItsLine) {
    const std::vector<std::pair<const char*, const char*>> faults{
        {"FROB", "expected an instruction"},
        {"CONST", "CONST: found 0 operands, expected 1"},
        {"CONST nowhere", "\"nowhere\" is not defined"},
        {"CONST 4294967296", "expected a 32-bit integer"},
        {"ARG 256", "expected 0 to 255"},
        {"a: a: POP", "defined twice"},
        {"7 POP", "says it is instruction 7, but it is instruction 1"},
        {".word 1", "belongs after .data"},
        {".data; POP", "instructions belong after .code"},
        {".lit; .string \"abc", "no closing quote"},
        {R"(.lit; .string "\q")", "found the escape"},
        {".bss; .space 1073741824; .space 1", "memory exceeds"},
        {".frob", "no directive"},
        {".lit; .string abc", "expected a string in double quotes"},
        {R"(.lit; .string "\123")", "found the escape"},
        {": POP", "expected a name"},
        {"1a: POP", "expected a name"},
        {"~a: POP", "expected a name"},
        {"_a+b: POP", "expected a name"},
        {"ARG -1", "expected 0 to 255"},
        {"CONST a+b", "expected a 32-bit integer"},
        {".version 0", "expected a number from 1 to 2"},
        {".version 3", "expected a number from 1 to 2"},
    };
    for (const auto& [line, message] : faults) {
        EXPECT_THAT(error_of(assemble("ENTER 8\r\n"s + line, "t.s")),
                    ::testing::AllOf(HasSubstr("t.s: line 2: "), HasSubstr(message)));
    }
}

TEST(Assembler, AFaultOfTheWholeModuleIsNamed) {
    for (const auto& [text, message] : {std::pair("", "there is no instruction"),
                                        {"a: ENTER 8; .version 1; .targets a", ".targets needs .version 2"},
                                        {"ENTER 8; .patch 9999 0", "lies outside the file"},
                                        {"ENTER 8; .bss; .space 1073741824", "memory exceeds"}})
        EXPECT_THAT(error_of(assemble(text)), HasSubstr(message));
}

TEST(Disassembler, AnyFileThatParsesComesBackWhole) {
    const std::string original = assembled(sample);
    EXPECT_EQ(round_trip(original), original);
    EXPECT_EQ(round_trip(original + "trailing bytes"), original + "trailing bytes");
    std::mt19937 random(1);
    int parsed = 0;
    for (int i = 0; i < 3000; ++i) {
        std::string file = original + std::string(40, 'x');
        damage(file, random);
        if (!parse_qvm(exact_copy(file).bytes())) continue;
        ASSERT_EQ(round_trip(file), file) << i;
        ++parsed;
    }
    EXPECT_GT(parsed, 1000);
}

TEST(Qvm, ABadHeaderOrACutIsAnError) {
    const std::string file = assembled(sample);
    const auto error_with = [&](std::size_t offset, auto value) {
        return error_of(parse_qvm(as_bytes(with_value_at(file, offset, value))));
    };
    EXPECT_THAT(error_with(0, 7), HasSubstr("byte 0: magic: found 0x00000007"));
    EXPECT_THAT(error_with(4, 0), HasSubstr("byte 4: instruction count: found 0"));
    EXPECT_THAT(error_with(4, INT32_MAX), HasSubstr("the code has only 24 bytes"));
    EXPECT_THAT(error_with(8, 5000), HasSubstr("the code should start at byte 5000"));
    EXPECT_THAT(error_with(20, -4), HasSubstr("byte 20: data length: found -4"));
    EXPECT_THAT(error_with(24, INT32_MAX), HasSubstr("lit: expected 2147483647 bytes"));
    EXPECT_THAT(error_with(28, INT32_MAX), HasSubstr("the limit is"));
    EXPECT_THAT(error_with(41, std::uint8_t{60}), HasSubstr("byte 41: instruction 1: found the opcode 60"));
    for (std::size_t length = 0; length < file.size(); ++length)
        EXPECT_FALSE(parse_qvm(exact_copy(file.substr(0, length)).bytes()));
}

TEST(Qvm, DebiansStubIsNamedAsSuch) {
    const Blob stub = value_of(value_of(mount(std::array{baseoa()})).read("vm/qagame.qvm"));
    EXPECT_THAT(error_of(parse_qvm(stub.bytes())), HasSubstr("Debian's NTVE stub"));
}

TEST(Qvm, ABadSymbolLineHasItsNumber) {
    EXPECT_THAT(error_of(parse_symbols("0 ffffffff trap_Print\r\n\r\n4 10 x", module_of(sample))),
                HasSubstr("line 3: "));
}

TEST(Qvm, ASmallModuleCannotAskForAHugeTranslation) {
    std::string text = "ENTER 8\n";
    for (int i = 0; i < 250; ++i) text += "PUSH\n";
    for (int i = 0; i < 1000; ++i) text += "PUSH; PUSH; EQ end\n";
    text += "end:\n";
    for (int i = 1; i < 250; ++i) text += "POP\n";
    EXPECT_EQ(Vm::create(module_of(text + "LEAVE 8")).error().code, ErrorCode::limit);
}

TEST(Verifier, RefusesWhatNoCompilerWrites) {
    std::string deep = "ENTER 8";
    for (int i = 0; i < 256; ++i) deep += "; PUSH";
    const std::vector<std::pair<std::string, const char*>> faults{
        {"PUSH; LEAVE 0", "instruction 0 (PUSH): expected ENTER"},
        {"ENTER -8; PUSH; LEAVE -8", "found a frame of -8"},
        {"ENTER 8; PUSH; LEAVE 12",
         "instruction 2 (LEAVE): found a frame of 12 bytes, but ENTER made one of 8"},
        {"ENTER 8; LEAVE 8", "needs 1 words"},
        {"ENTER 8; PUSH; PUSH; LEAVE 8", "expected only the result"},
        {"ENTER 8; PUSH; POP; ENTER 8; PUSH; LEAVE 8", "runs past its end"},
        {"ENTER 8; PUSH; PUSH; EQ 7; PUSH; LEAVE 8; ENTER 8; PUSH; LEAVE 8", "found the target 7"},
        {"ENTER 8; PUSH; PUSH; EQ 5; PUSH; LEAVE 8",
         "is reached with 1 words on the operand stack, and also with 0"},
        {"ENTER 8; PUSH; PUSH; JUMP", "a computed jump leaves 1 words"},
        {"ENTER 0; CONST 0; CALL; LEAVE 0", "a call needs a frame"},
        {"ENTER 8; PUSH; PUSH; BLOCK_COPY -4; PUSH; LEAVE 8", "found a size of -4"},
        {deep, "overflows"},
    };
    for (const auto& [text, message] : faults) {
        EXPECT_THAT(error_of(verify(module_of(text))), HasSubstr(message));
        EXPECT_THAT(error_of(Vm::create(module_of(text))), HasSubstr(message));
    }
}

}  // namespace
}  // namespace urtext::testing
