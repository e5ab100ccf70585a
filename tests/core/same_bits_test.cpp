// What C libraries and processors disagree on, against answers that depend on neither.
#include <limits>

#include <gtest/gtest.h>

#include "core/c_numbers.hpp"
#include "core/math_support.hpp"
#include "core/x86_arithmetic.hpp"
#include "support/folders.hpp"
#include "support/table.hpp"

namespace urtext::testing {
namespace {

TEST(PortableMath, RoundsToTheFloatsThatMpmathGives) {
    const std::vector<TableRow> rows = read_table(own_data("math/functions.tsv.gz"));
    ASSERT_EQ(rows.size(), 4448U);
    for (const TableRow& row : rows) {
        const auto number = [&](const char* column) { return parse_double(row.at(column)).value(); };
        const std::string& name = row.at("function");
        const double found = portable_functions.at(name)(number("a"), number("b"));
        EXPECT_EQ(rounded_bits(found), rounded_bits(number("result"))) << cells(row, "function a b");
        EXPECT_LE(steps_between(found, number("result")), name == "asin" || name == "acos" ? 3U : 1U)
            << cells(row, "function a b");
    }
}

TEST(PortableMath, AnInvalidArgumentGivesTheNanOfX86) {
    for (const double nan : {math::sin(HUGE_VAL), math::cos(-HUGE_VAL), math::acos(1.5), math::asin(-1.5),
                             math::log2(-1.0), math::pow(-8.0, 0.5)})
        EXPECT_EQ(rounded_bits(nan), 0xffc00000);
}

TEST(PortableMath, HypotDoesNotOverflowOnTheWay) {
    EXPECT_EQ(math::hypot(0x3p120f, -0x4p120f), 0x5p120f);
}

TEST(X86Arithmetic, WhatNoIntegerHoldsGivesTheLeast) {
    for (const float value : {0x1p31f, -3e9f, HUGE_VALF, NAN}) EXPECT_EQ(truncate_to_int(value), INT32_MIN);
    EXPECT_EQ(truncate_to_int(-1.9f), -1);
}

TEST(X86Arithmetic, TheFirstNanOperandWinsAndElseTheNegativeOne) {
    const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
    const auto signalling = std::bit_cast<float>(0x7f800001);
    EXPECT_EQ(bits(with_x86_nan(NAN, 0.0f, 0.0f)), 0xffc00000);
    EXPECT_EQ(bits(with_x86_nan(NAN, 1.0f, signalling)), 0x7fc00001U);
    EXPECT_EQ(bits(with_x86_nan(NAN, std::bit_cast<float>(0xffc00002), signalling)), 0xffc00002);
    EXPECT_EQ(with_x86_nan(1, signalling), 1);
}

// The compiler reads the same text.
TEST(CNumbers, HexRoundsToEvenAndInfinityIsAWord) {
    constexpr double least = std::numeric_limits<double>::denorm_min();
    const std::map<std::string_view, double> cases{
        {"0x10", 0x10},
        {" -0X.8P+2z", -0X.8P+2},
        {"0x1.00000000000008p0", 0x1.00000000000008p0},
        {"0x1.00000000000018p0", 0x1.00000000000018p0},
        {"0x1.000000000000080000001p0", 0x1.000000000000080000001p0},
        {"0x1.8p-1074", 2 * least},
        {"0x1.00000000000000001p-1075", least},
        {"0x1p-1075", 0},
        {"0x1p1024", HUGE_VAL},
        {"-inf", -HUGE_VAL}};
    for (const auto& [text, expected] : cases) EXPECT_EQ(leading_double(text), expected) << text;
}

TEST(CNumbers, AnIntegerWrapsAsOn64BitLinux) {
    EXPECT_EQ(leading_integer("4294967298"), 2);
    EXPECT_EQ(leading_integer("99999999999999999999"), -1);
}

}  // namespace
}  // namespace urtext::testing
