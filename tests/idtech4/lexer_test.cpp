#include <bit>
#include <random>

#include "core/hash.hpp"
#include "parsing.hpp"
#include "support/binary.hpp"

namespace urtext::testing {
namespace {

using namespace std::string_literals;

std::string tokens_of(std::string_view text, Syntax syntax = syntax::proc_and_cm, TextOptions options = {}) {
    constexpr std::array kinds{"end", "string", "literal", "name", "int", "float", "punct"};
    const Blob exact = exact_copy(text);
    std::string tokens;
    const auto outcome = guarded({}, [&] {
        for (Lexer lexer(exact.bytes(), syntax, options); lexer.next();) {
            tokens += fmt::format(
                "{}:{} ", kinds[static_cast<int>(lexer.kind())],
                lexer.is_number() ? fmt::format("{:.9g}", lexer.as_float()) : std::string(lexer.text()));
        }
    });
    return outcome ? tokens.substr(0, tokens.size() - 1) : tokens + "error";
}

Syntax syntax_of_file(std::string_view name) {
    if (name.find(".md5mesh") != std::string::npos) return syntax::mesh;
    return name.find(".map") != std::string::npos || name.find(".md5anim") != std::string::npos
               ? syntax::map_and_anim
               : syntax::proc_and_cm;
}

void read_three(Lexer& lexer, std::string& read) {
    append(read, lexer.read_vector<2>("number"));
    append(read, lexer.read_float("number"));
}

// Reads numbers until the first error, which it adds.
std::string numbers_read(std::string_view text, bool plain, bool as_integers) {
    const Blob exact = exact_copy(text);
    Lexer lexer(exact.bytes(), syntax::proc_and_cm, {.plain = plain});
    std::string read;
    const auto outcome = guarded({}, [&] {
        while (true) as_integers ? append(read, lexer.read_integer("number")) : read_three(lexer, read);
    });
    return read + error_of(outcome);
}

TEST(Lexer, GivesTheEnginesTokens) {
    if (!corpus()) GTEST_SKIP();
    const auto rows = idtech4_table("tokens");
    EXPECT_EQ(rows.size(), 49U);
    for (const TableRow& row : rows) {
        std::string expected = row.at("tokens");
        if (expected.find("<TAB>") != std::string::npos) expected = replaced(expected, "<TAB>", "\t");
        EXPECT_EQ(tokens_of(row.at("input")), expected) << row.at("input");
    }
}

TEST(Lexer, GivesTheEnginesNumbersInWholeFiles) {
    if (!corpus()) GTEST_SKIP();
    const auto rows = idtech4_table("lexer");
    EXPECT_EQ(rows.size(), 67U);
    for (const TableRow& row : rows) {
        const std::string text = idtech4_file(row.at("file"));
        Lexer lexer(as_bytes(text), syntax_of_file(row.at("file")));
        std::size_t tokens = 0;
        std::size_t unlike_strtof = 0;
        std::string plain;
        std::string quick;
        for (std::size_t before = 0; lexer.next(); before = lexer.offset(), ++tokens) {
            if (!lexer.is_number()) continue;
            append(plain, lexer.as_float());
            unlike_strtof +=
                lexer.as_float() != std::strtof(std::string(lexer.text()).c_str(), nullptr) ? 1 : 0;
            lexer.return_to(before);
            append(quick, lexer.read_float("number"));
        }
        EXPECT_EQ(
            fmt::format("{} {} {:08x} {}", tokens, plain.size() / 4, crc32(as_bytes(plain)), unlike_strtof),
            cells(row, "tokens numbers numbers_crc differ_from_strtof"))
            << row.at("file");
        EXPECT_TRUE(quick == plain) << row.at("file");
    }
}

TEST(Lexer, KeepsTheQuirksOfWhiteSpaceAndStrings) {
    EXPECT_EQ(tokens_of("\xef\xbb\xbf"
                        "a\xe9"
                        "b \"\xe9\""),
              "name:a name:b string:\xe9");
    EXPECT_EQ(tokens_of("a\0b"s), "name:a");
    EXPECT_EQ(tokens_of("a /* open"), "name:a");
    EXPECT_EQ(tokens_of(R"("\x41\300\x7fff" "a\0b")"), "string:A\xff\xff string:a");
    EXPECT_EQ(tokens_of("\"a\nb\""), "error");
    EXPECT_EQ(tokens_of(R"(./a\b:c.d-e "\t" "f")", syntax::map_and_anim),
              R"(name:./a\b:c.d punct:- name:e string:\t string:f)");
    EXPECT_EQ(tokens_of("\"a\" // one\n \"b\" c", syntax::mesh), "string:ab name:c");
    EXPECT_EQ(tokens_of("\"a\" \\\n \"b\" \"c\"", syntax::declarations), "string:ab string:c");
    EXPECT_EQ(tokens_of(R"("a" \ b)", syntax::declarations), "error");
    EXPECT_EQ(tokens_of("1e99999999999 2.5e- 7UL"), "float:inf float:2.5 int:7");
}

TEST(Lexer, CutsAPositiveFractionToAnIntegerAndRefusesANegativeOne) {
    Lexer lexer(as_bytes("6.9 - 7 4294967295\n-6.4"), syntax::proc_and_cm);
    for (const std::int32_t expected : {6, -7, -1}) EXPECT_EQ(lexer.read_integer("size"), expected);
    EXPECT_EQ(error_of(guarded("file", [&] { lexer.read_integer("size"); })),
              R"(file: line 2: size: found "6.4", expected an integer after the minus)");
}

TEST(Lexer, ALineBreakThatACommentSwallowsEndsNoLine) {
    Lexer lexer(as_bytes("a /* */\nb /* \n */ c"), syntax::map_and_anim);
    ASSERT_TRUE(lexer.next());
    EXPECT_TRUE(lexer.next_on_line());
    EXPECT_EQ(lexer.place().line, 2U);
    EXPECT_FALSE(lexer.next_on_line());
    EXPECT_EQ(lexer.read_word("word"), "c");
}

// Where the engine's sum and the true value round apart, if anywhere.
TEST(Lexer, QuickFloatsEqualPlainOnesAroundMidpoints) {
    std::mt19937 random(5);
    int taken = 0;
    int unlike_strtof = 0;
    for (int i = 0; i < 60'000; ++i) {
        const float low = std::ldexp(std::uniform_real_distribution<float>(1, 2)(random),
                                     static_cast<int>(random() % 34) - 8);
        const double middle =
            (static_cast<double>(low) + static_cast<double>(std::nextafter(low, INFINITY))) / 2;
        const std::string text = fmt::format("{:<48.{}f}", i % 2 == 0 ? middle : -middle, random() % 19);
        const float plain = Lexer(as_bytes(text), {}, {.plain = true}).read_float("number");
        unlike_strtof += plain != std::strtof(text.c_str(), nullptr) ? 1 : 0;
        for (const auto quick : {quick_float, quick_float_by_words}) {
            float value = 0;
            if (!quick(text.c_str(), value)) continue;
            ASSERT_EQ(std::bit_cast<std::uint32_t>(value), std::bit_cast<std::uint32_t>(plain)) << text;
            ++taken;
        }
    }
    EXPECT_GT(taken, 40'000);
    EXPECT_GT(unlike_strtof, 1000);
}

TEST(Lexer, QuickAndPlainPathsAgreeOnAnyText) {
    const std::vector<std::string> oddities{"0",
                                            "00",
                                            "-",
                                            ".",
                                            "e",
                                            "x",
                                            "f",
                                            "9999999",
                                            "/*",
                                            "*/",
                                            "//",
                                            "\"(\"",
                                            "\xe9",
                                            "\x7f",
                                            "(",
                                            ")",
                                            "\t",
                                            ":",
                                            "/",
                                            "#",
                                            "\n",
                                            "\0"s,
                                            std::string(19, ' ')};
    std::mt19937 random(6);
    for (int i = 0; i < 6000; ++i) {
        const bool as_integers = i % 2 == 0;
        std::string text;
        for (int group = 0; group < 8; ++group) {
            const auto number = [&] {
                return fmt::format("{:.{}f}", static_cast<int>(random()) / std::pow(10, random() % 10),
                                   random() % 12);
            };
            text += as_integers ? fmt::format("{} ", static_cast<int>(random()) >> random() % 32)
                                : fmt::format("{} ( {} {} )\r\n", number(), number(), number());
        }
        if (!as_integers) text = text.substr(text.find('('));
        for (auto changes = random() % 3; changes > 0; --changes)
            text.insert(random() % text.size(), oddities[random() % oddities.size()]);
        ASSERT_EQ(numbers_read(text, false, as_integers), numbers_read(text, true, as_integers)) << text;
    }
}

TEST(Lexer, ReadsEachFormOfCompiledToken) {
    const auto compiled = [](const std::string& bytes) { return tokens_of(bytes, {}, {.compiled = true}); };
    EXPECT_EQ(compiled("\x10hi\x09x\x03long\0"s), "string:hi literal:x name:long");
    EXPECT_EQ(compiled("\x02\xff\x0a\xff\x4a\x00\x01\x8a\xff\xff\xff\xff"s),
              "int:-1 int:255 int:256 int:4.2949673e+09");
    EXPECT_EQ(compiled("\x22\x05\x6a\x00\xff\xa2\x00\x00\xc0\x3f\xaa\x00\x00\x20\x40"s),
              "float:5 float:-256 float:1.5 float:2.5");
    EXPECT_EQ(compiled("\x05\x0c\x65\x95\x9d\xa4\x04>>=\0"s),
              "punct:) punct:{ punct:( punct::: punct:|| punct:\xa1 punct:>>=");
    for (const std::string& broken : {"\x06"s, "\x07"s, "\xac"s, "\x12\x00"s, "\xc2\x00"s, "\x4a\x00"s,
                                      "\x1b"
                                      "ab"s,
                                      "\x03"
                                      "ab"s})
        EXPECT_EQ(compiled(broken), "error");
    EXPECT_TRUE(is_compiled_name("maps/A.PROCC"));
    EXPECT_FALSE(is_compiled_name("maps/a.proc"));
    EXPECT_FALSE(is_compiled_name("maps/a.MD5RProc"));
}

}  // namespace
}  // namespace urtext::testing
