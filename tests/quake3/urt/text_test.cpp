// The lookup, the conversions and the scanner: the rows of the published tables, and what real modules
// answered.
#include <bit>
#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/folders.hpp"
#include "support/modules.hpp"
#include "support/table.hpp"
#include "urtext/quake3/urt/text.hpp"

namespace urtext::testing {
namespace {

using namespace quake3;
using ::testing::HasSubstr;

std::string hex_of(float value) {
    return fmt::format("{:08x}", std::bit_cast<std::uint32_t>(value));
}

float float_from(const std::string& hex) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(std::stoul(hex, nullptr, 16)));
}

std::string looked_up(const char* info, const char* key) {
    urt::InfoLookup lookup;
    const urt::InfoLookup::Found found = value_of(lookup.find(info, key));
    return fmt::format("{} {} {}", found.hit ? 1 : 0, found.value, lookup.selector ? 1 : 0);
}

// "stores => result", or the error.
std::string scanned(std::string_view input, std::string_view format) {
    const Result<urt::Scan> scan = urt::scan(input, format);
    if (!scan) return scan.error().code == ErrorCode::unsupported ? scan.error().message : "another error";
    std::string text;
    for (const auto& value : scan->stored)
        text += std::visit([](auto number) { return fmt::format("{} ", number); }, value);
    return fmt::format("{}=> {}", text, scan->result);
}

TEST(UrtLookup, ThePublishedRows) {
    // Hit, value, and whether the selector flipped.
    const std::vector<std::array<const char*, 3>> rows{
        {R"(\name\Bob\cl_guid\AB12)", "cl_guid", "1 AB12 1"},
        {R"(name\Bob\cl_guid\AB12)", "name", "1 Bob 1"},
        {R"(\CL_GUID\x\cl_guid\y)", "cl_guid", "1 x 1"},
        {R"(\cl_guid\\name\Bob)", "cl_guid", "1  1"},
        {R"(\name\Bob\cl_guid\)", "cl_guid", "1  1"},
        {R"(\name\Bob\cl_guid)", "cl_guid", "0  1"},
        {R"(\name\Bob)", "Bob", "0  1"},
        {R"(\\name\Bob)", "name", "0  1"},
        {"\\a\\1\0\\b\\2", "b", "0  1"},
        {"", "name", "0  1"},
        {nullptr, "name", "0  0"},
        {R"(\name\Bob)", nullptr, "0  0"},
    };
    for (const auto& [info, key, expected] : rows)
        EXPECT_EQ(looked_up(info, key), expected) << (info ? info : "null");
}

TEST(UrtLookup, EveryRecordedLookup) {
    const std::vector<TableRow> rows = read_table(own_data("quake3-vm/info-lookup.tsv"));
    ASSERT_EQ(rows.size(), 120U);
    for (const TableRow& row : rows) {
        const std::string info = unescaped(row.at("info"));
        const std::string key = unescaped(row.at("key"));
        EXPECT_EQ(
            looked_up(info == "(null)" ? nullptr : info.c_str(), key == "(null)" ? nullptr : key.c_str()),
            unescaped(cells(row, "found value selector_flipped")))
            << cells(row, "info key");
    }
}

TEST(UrtLookup, AResultLastsThroughOneFurtherLookup) {
    urt::InfoLookup lookup;
    const char* info = R"(\a\first\b\second\c\)";
    const char* kept = value_of(lookup.find(info, "a")).value;
    const char* empty_hit = value_of(lookup.find(info, "c")).value;
    EXPECT_STREQ(kept, "first");
    EXPECT_EQ(empty_hit, lookup.buffers[0].data());
    EXPECT_NE(value_of(lookup.find(R"(\x\passed)", "a")).value, kept);
    EXPECT_STREQ(kept, "passed") << "a miss copies the values that it passes";
}

TEST(UrtLookup, WhatIsNotKnownIsUnsupportedAndChangesNothing) {
    urt::InfoLookup lookup;
    const char* result =
        value_of(lookup.find(std::string(8190, 'k').append("\\").c_str(), std::string(8190, 'K').c_str()))
            .value;
    EXPECT_EQ(result, lookup.buffers[1].data());
    EXPECT_EQ(lookup.find(std::string(8192, 'x').c_str(), "a").error().code, ErrorCode::unsupported);
    EXPECT_THAT(error_of(lookup.find(result, "a")), HasSubstr("points into a result buffer"));
    EXPECT_THAT(error_of(lookup.find("", result)), HasSubstr("points into a result buffer"));
    EXPECT_TRUE(lookup.selector);
}

TEST(UrtScanner, ThePublishedRows) {
    const std::vector<std::pair<const char*, const char*>> integers{
        {"1,2,3", "1 2 3 => 3"},     {"1,,3", "1 0 3 => 2"},
        {"1,2,", "1 2 0 => 2"},      {"1,2,x", "1 2 0 => 2"},
        {"1,2", "1 2 => -1"},        {"", "0 => -1"},
        {"-1,2,3", "0 => -1"},       {"1, 2,3", "1 0 => -1"},
        {"1;2;3", "1 => -1"},        {"4294967297,2147483648,7x", "1 -2147483648 7 => 3"},
        {"010,0x10,3", "10 0 => -1"}};
    for (const auto& [input, expected] : integers) EXPECT_EQ(scanned(input, "%i,%i,%i"), expected) << input;
    const std::vector<std::pair<const char*, const char*>> floats{
        {"1.5,-2,+3", "1.5 -2 3 => 3"}, {"1, 2,\t3", "1 2 3 => 3"}, {"1e3,2,3", "1 => -1"},
        {"1,2,3e2", "1 2 3 => 3"},      {"1,2,", "1 2 0 => 2"},     {"1,2,3\nPLAYER", "1 2 3 => 3"},
        {".5,2,3", "0.5 2 3 => 3"}};
    for (const auto& [input, expected] : floats) EXPECT_EQ(scanned(input, "%f,%f,%f"), expected) << input;
    EXPECT_THAT(scanned("1E3,2,3", "%f,%f,%f"), HasSubstr("unsupported: field 1 has an upper-case E"));
    EXPECT_EQ(scanned("7,0.25\nEVE", "%d,%f"), "7 0.25 => 2");
}

TEST(UrtScanner, WhatIsNotKnownIsUnsupported) {
    const std::vector<std::pair<std::string, const char*>> inputs{
        {"1,2E", "upper-case E"},
        {"1,\xa0"
         "2",
         "above 127"},
        {"1\xe9,2", "above 127"},
        {"-,2", "without a digit"},
        {"1,.", "without a digit"},
        {"1,- 2", "without a digit"},
        {"1.2.3,4", "second sign or point"},
        {"1,2-3", "second sign or point"},
        {"1 ,2", "white space after"},
        {"1 5,2", "white space after"},
        {std::string(128, '1') + ",2", "over 127 bytes"}};
    for (const auto& [input, reason] : inputs)
        EXPECT_THAT(scanned(input, "%f,%f"), HasSubstr(reason)) << input;
    for (const char* format : {"", "%s", "%3i", "%i %i", "%i, %i", "%i,", "%lf"})
        EXPECT_THAT(scanned("1,2", format), HasSubstr("the template has")) << format;
}

TEST(UrtNumbers, ThePublishedRows) {
    const std::vector<std::tuple<const char*, const char*, std::int32_t>> texts{
        {"0.1", "3dcccccd", 0},
        {"-0", "80000000", 0},
        {"123.456789", "42f6e9e0", 123},
        {"359.994506", "43b3ff4b", 359},
        {"2147483648", "4effffff", INT32_MIN},
        {"4294967297", "4f7fffff", 1},
        {"1e3", "3f800000", 1},
        {"1E3", "3f800000", 1},
        {"abc", "00000000", 0},
        {"0x10", "00000000", 0},
        {"", "00000000", 0}};
    for (const auto& [text, bits, integer] : texts) {
        EXPECT_EQ(hex_of(urt::text_to_float(text)), bits) << text;
        EXPECT_EQ(urt::text_to_int(text), integer) << text;
    }
    const std::vector<std::array<const char*, 3>> floats{
        {"3f333333", "0.700000", "3f333333"},  {"3f2aaaab", "0.666666", "3f2aaaa0"},
        {"3f7ffffe", "0.999999", "3f7fffef"},  {"43b3ff4c", "359.994506", "43b3ff4b"},
        {"b3d6bf95", "-0.000000", "80000000"}, {"80000000", "0.000000", "00000000"}};
    for (const auto& [bits, text, read_back] : floats) {
        EXPECT_EQ(value_of(urt::float_to_text(float_from(bits))), text);
        EXPECT_EQ(hex_of(urt::text_to_float(text)), read_back);
    }
    for (const float garbage : {0x1p31f, -0x1p31f, INFINITY, NAN})
        EXPECT_EQ(urt::float_to_text(garbage).error().code, ErrorCode::unsupported);
}

TEST(UrtNumbers, EveryRecordedConversion) {
    const std::vector<TableRow> texts = read_table(own_data("quake3-vm/atof-atoi.tsv"));
    ASSERT_EQ(texts.size(), 227U);
    for (const TableRow& row : texts) {
        const std::string text = unescaped(row.at("text"));
        EXPECT_EQ(fmt::format("{} {}", hex_of(urt::text_to_float(text)), urt::text_to_int(text)),
                  cells(row, "atof_bits atoi"))
            << text;
    }
    const std::vector<TableRow> floats = read_table(own_data("quake3-vm/format-f.tsv"));
    ASSERT_EQ(floats.size(), 214U);
    for (const TableRow& row : floats) {
        const std::string text = value_of(urt::float_to_text(float_from(row.at("bits"))));
        EXPECT_EQ(text + ' ' + hex_of(urt::text_to_float(text)), cells(row, "id_text id_text_read_back"));
    }
}

// The stock procedures of ioquake3's game module, run by our VM.
class StockModule : public ::testing::Test {
protected:
    static constexpr std::int32_t lookup_procedure = 149396;
    static constexpr std::int32_t atof_procedure = 78523;
    static constexpr std::int32_t atoi_procedure = 79802;
    static constexpr std::int32_t sscanf_procedure = 83718;
    // Two stretches of memory that none of them uses.
    static constexpr std::int32_t first_text = 1'500'000;
    static constexpr std::int32_t second_text = 1'510'000;

    void SetUp() override {
        if (!external()) GTEST_SKIP() << "needs the external tier";
        vm.emplace(value_of(
            Vm::create(value_of(parse_qvm(as_bytes(read_text(*external() / "qvm/baseq3-v1.qvm")))))));
    }

    std::int32_t put(std::int32_t address, const std::string& text) {
        std::ranges::copy(text + '\0', &vm->memory()[address]);
        return address;
    }

    std::string random_text(std::string_view alphabet, std::size_t longest) {
        std::string text(random() % (longest + 1), ' ');
        for (char& c : text)
            c = random() % 50 == 0 ? static_cast<char>(random()) : alphabet[random() % alphabet.size()];
        return text;
    }

    std::optional<Vm> vm;
    std::mt19937 random{1};
};

TEST_F(StockModule, ConvertsTextAsWeDo) {
    for (int i = 0; i < 50'000; ++i) {
        const std::string text = random_text(" \t+-", 2) + random_text("0123456789", i % 100 == 0 ? 50 : 11) +
                                 random_text("..e-", 1) + random_text("0123456789", 12);
        const std::array argument{put(first_text, text)};
        ASSERT_EQ(value_of(vm->call(atof_procedure, argument)),
                  std::bit_cast<std::int32_t>(urt::text_to_float(text)))
            << text;
        ASSERT_EQ(value_of(vm->call(atoi_procedure, argument)), urt::text_to_int(text)) << text;
    }
}

TEST_F(StockModule, LooksUpAsWeDoAndLeavesTheSameBuffers) {
    urt::InfoLookup lookup;
    const std::int32_t second_buffer =
        value_of(vm->call(lookup_procedure, std::array{put(first_text, "a\\"), put(second_text, "a")}));
    const std::int32_t first_buffer = second_buffer - static_cast<std::int32_t>(urt::InfoLookup::buffer_size);
    value_of(lookup.find("a\\", "a"));
    int hits = 0;
    for (int i = 0; i < 50'000; ++i) {
        const std::string info = random_text(R"(\\\aAb{[)", 14);
        const std::string key = random_text("aAb{[", 2);
        const std::int32_t address =
            value_of(vm->call(lookup_procedure, std::array{put(first_text, info), put(second_text, key)}));
        const urt::InfoLookup::Found found = value_of(lookup.find(info.c_str(), key.c_str()));
        ASSERT_EQ(found.hit, address == (lookup.selector ? second_buffer : first_buffer))
            << info << ' ' << key;
        ASSERT_EQ(found.value, value_of(vm->string_at(address)));
        for (const int buffer : {0, 1}) {
            ASSERT_EQ(as_text(vm->memory().subspan(buffer == 0 ? first_buffer : second_buffer, 16)),
                      std::string_view(lookup.buffers[buffer].data(), 16));
        }
        hits += found.hit ? 1 : 0;
    }
    EXPECT_GT(hits, 5000);
}

// This is the scanner that Urban Terror does not have.
TEST_F(StockModule, ScansAsRecorded) {
    for (const TableRow& row : read_table(own_data("quake3-vm/stock-sscanf.tsv"))) {
        constexpr std::int32_t out = second_text + 100;
        const std::array arguments{put(first_text, unescaped(row.at("input"))),
                                   put(second_text, row.at("format")), out, out + 4, out + 8};
        std::string found = std::to_string(value_of(vm->call(sscanf_procedure, arguments)));
        for (int i = 0; i < 3; ++i) {
            const std::int32_t word = CallArguments(&vm->memory()[out])[i];
            found += row.at("format")[1] == 'f' ? fmt::format(" {}", std::bit_cast<float>(word))
                                                : fmt::format(" {}", word);
        }
        EXPECT_EQ(found, cells(row, "return out0 out1 out2")) << row.at("input");
    }
}

}  // namespace
}  // namespace urtext::testing
