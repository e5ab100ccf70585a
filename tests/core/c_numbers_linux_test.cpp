// The C library, in the C locale, has the right answers.
#include <bit>
#include <charconv>
#include <cmath>
#include <random>

#include <gtest/gtest.h>

#include "core/c_numbers.hpp"
#include "urtext/core/text.hpp"

namespace urtext {
namespace {

std::vector<std::string> number_like_texts() {
    constexpr std::array pieces{"0",
                                "1",
                                "9",
                                "007",
                                ".",
                                ".5",
                                "e",
                                "E-",
                                "e+308",
                                "e-324",
                                "e999",
                                "e-999",
                                "e39",
                                "e-46",
                                "-",
                                "+",
                                " ",
                                "\t",
                                "0x",
                                "0X",
                                "0x1.",
                                "f",
                                "fffffffffffff8",
                                "p",
                                "P-",
                                "p+1024",
                                "p-1074",
                                "inf",
                                "inity",
                                "nan",
                                "x",
                                ",",
                                "17976931348623158",
                                "9007199254740993",
                                "99999999999999999999999"};
    std::mt19937 random(1);
    std::vector<std::string> texts(200'000);
    for (std::string& text : texts) {
        for (auto count = random() % 7; count > 0; --count) text += pieces.at(random() % pieces.size());
    }
    return texts;
}

TEST(CNumbers, TakeDoubleIsStrtod) {
    for (const std::string& text : number_like_texts()) {
        char* stop = nullptr;
        const double expected = std::strtod(text.c_str(), &stop);
        std::string_view rest = text;
        ASSERT_EQ(std::bit_cast<std::uint64_t>(take_double(rest)), std::bit_cast<std::uint64_t>(expected))
            << text;
        ASSERT_EQ(rest, stop) << text;
    }
}

TEST(CNumbers, TakeDecimalIsFromChars) {
    for (const std::string& text : number_like_texts()) {
        double expected = 0;
        const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), expected);
        std::string_view rest = text;
        const std::optional<double> value = take_decimal(rest);
        ASSERT_EQ(value.has_value(), error == std::errc()) << text;
        ASSERT_EQ(rest, value ? stop : text.c_str()) << text;
        ASSERT_TRUE(std::isnan(expected) || value.value_or(0) == expected) << text;
    }
}

TEST(CNumbers, ParseFloatRoundsOnceAsStrtofDoes) {
    int parsed = 0;
    for (const std::string& text : number_like_texts()) {
        const std::optional<float> value = parse_float(text);
        if (!value) continue;
        ++parsed;
        ASSERT_EQ(std::bit_cast<std::uint32_t>(*value),
                  std::bit_cast<std::uint32_t>(std::strtof(text.c_str(), nullptr)))
            << text;
    }
    EXPECT_GT(parsed, 1000);
    EXPECT_EQ(parse_float("1e-46"), 0);
    EXPECT_FALSE(parse_float("1e39"));
}

}  // namespace
}  // namespace urtext
