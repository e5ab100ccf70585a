#include <atomic>

#include <gmock/gmock.h>

#include "core/failure.hpp"
#include "core/jobs.hpp"
#include "core/reader.hpp"
#include "core/typed_text.hpp"
#include "core/utf8.hpp"
#include "core/writer.hpp"
#include "support/results.hpp"
#include "urtext/core/keys.hpp"
#include "urtext/core/text.hpp"

namespace urtext {
namespace {

using ::testing::ElementsAre;
using testing::error_of;

TEST(Reader, AnOverrunNamesFileOffsetAndField) {
    EXPECT_EQ(error_of(guarded("a.bin",
                               [] {
                                   Reader reader(as_bytes("abcdefgh"));
                                   reader.take(2, "magic");
                                   Reader inner = reader.section(5, "body");
                                   EXPECT_EQ(inner.read<std::uint16_t>("first"), 'c' | 'd' << 8);
                                   inner.read<std::uint32_t>("second");
                               })),
              "a.bin: byte 4: second: expected 4 bytes, found only 3 bytes");
}

TEST(Reader, AHugeCountIsRefusedBeforeAnythingIsReserved) {
    EXPECT_EQ(error_of(guarded(
                  {}, [] { Reader(as_bytes("abcd")).read_array<std::uint64_t>(1ULL << 61, "items"); })),
              "byte 0: items: expected 2305843009213693952 items of 8 bytes, found only 4 bytes");
}

TEST(Writer, PadsForwardAndOverwritesBackward) {
    Writer writer;
    writer.write("ab", std::uint16_t{0x6463});
    writer.seek(6);
    writer.write(std::array{'e', 'f'});
    writer.seek(7);
    writer.write(std::string("gh"));
    EXPECT_EQ(as_text(writer.bytes()), std::string_view("abcd\0\0egh", 9));
}

TEST(Text, BytesThatAreNotUtf8AreLatin1) {
    EXPECT_EQ(to_utf8("a\u00e9\u20ac\U0001f600"), "a\u00e9\u20ac\U0001f600");
    EXPECT_EQ(to_utf8("\xe9!\xc0\x80"), "\u00e9!\u00c0\u0080");
    EXPECT_EQ(to_utf8("\xed\xa0\x80\xe2\x82"), "\u00ed\u00a0\u0080\u00e2\u0082");
    EXPECT_EQ(to_utf8("\xf4\x90\x80\x80"), "\u00f4\u0090\u0080\u0080");
}

TEST(Keys, AValueOfATemporaryIsACopy) {
    const std::string text(100, 'v');
    const auto value = Keys{{{"key", text}}}.find("KEY");
    EXPECT_EQ(value, text);
}

TEST(Text, PrintableEscapesWhatATerminalWouldObey) {
    EXPECT_EQ(printable("a\x1b[2J\n\x7f"), R"(a\x1b[2J\x0a\x7f)");
    EXPECT_EQ(printable("caf\xc3\xa9 caf\xe9"), "caf\xc3\xa9 caf\\xe9");
    EXPECT_EQ(printable("\xc2\x9b \xc0\x80 \xed\xa0\x80 \xe2\x82"),
              R"(\xc2\x9b \xc0\x80 \xed\xa0\x80 \xe2\x82)");
}

TEST(Text, FloatsAreWholeFiniteWords) {
    EXPECT_EQ(parse_float("+1.5e1"), 15.0f);
    EXPECT_EQ(parse_float(".5"), 0.5f);
    EXPECT_EQ(parse_float("1e-60"), 0.0f);
    EXPECT_TRUE(std::signbit(parse_float("-0").value()));
    for (const char* word : {"", "+", "+-1", "1,5", "1f", "nan", "inf", "1e39", "0x10"})
        EXPECT_FALSE(parse_float(word)) << word;
}

TEST(Text, WordsMayBeSignedUnsignedOrHex) {
    for (const char* word : {"-1", "4294967295", "0xFFFFFFFF"}) EXPECT_EQ(parse_word(word), -1) << word;
    EXPECT_EQ(parse_word("010"), 10);
    for (const char* word : {"", "0x", "--1", "1.0", "4294967296", "-2147483649"})
        EXPECT_FALSE(parse_word(word)) << word;
}

TEST(Text, LinesEndInAnyWay) {
    std::vector<std::string> lines;
    for (const Line& line : split_lines("\xef\xbb\xbfone\r\n\ntwo\rthree"))
        lines.push_back(fmt::format("{}{}", line.number, line.text));
    EXPECT_THAT(lines, ElementsAre("1one", "2", "3two", "4three"));
    EXPECT_EQ(error_of(guarded({}, [] { split_lines("\xff\xfet"); })),
              "line 1: the text is UTF-16; save it as UTF-8");
    EXPECT_EQ(error_of(guarded({}, [] { split_lines("\n" + std::string(70000, 'x')); })),
              "line 2: the line is longer than 65536 bytes");
}

TEST(Jobs, EachItemIsDoneOnce) {
    for (const unsigned jobs : {0U, 1U, 7U}) {
        std::vector<std::atomic<int>> done(1000);
        parallel_for(done.size(), jobs, [&](std::size_t i) { ++done[i]; });
        for (const std::atomic<int>& times : done) ASSERT_EQ(times.load(), 1);
    }
}

TEST(Jobs, TheLowestFailureIsThrownWhateverTheThreads) {
    const auto work = [](std::size_t i) {
        if (i >= 100) malformed({}, "item {}", i);
    };
    for (const unsigned jobs : {1U, 4U})
        EXPECT_EQ(error_of(guarded({}, [&] { parallel_for(1000, jobs, work); })), "item 100");
}

}  // namespace
}  // namespace urtext
