// Our own functions beside glibc's and libstdc++'s, with which the engines' answers were recorded.
#include <cfloat>
#include <filesystem>
#include <random>

#include <gtest/gtest.h>

#include "core/math_support.hpp"
#include "core/slashed_names.hpp"

namespace urtext::testing {
namespace {

const std::map<std::string, MathFunction> glibc_functions{
    {"sin", [](double a, double) { return std::sin(a); }},
    {"cos", [](double a, double) { return std::cos(a); }},
    {"asin", [](double a, double) { return std::asin(a); }},
    {"acos", [](double a, double) { return std::acos(a); }},
    {"atan2", [](double a, double b) { return std::atan2(a, b); }},
    {"log2", [](double a, double) { return std::log2(a); }},
    {"exp2", [](double a, double) { return std::exp2(a); }},
    {"pow", [](double a, double b) { return std::pow(a, b); }}};

void expect_as_glibc(const std::vector<std::pair<double, double>>& arguments) {
    for (const auto& [name, ours] : portable_functions) {
        const MathFunction theirs = glibc_functions.at(name);
        for (const auto& [a, b] : arguments) {
            const double found = ours(a, b);
            const double expected = theirs(a, b);
            if (std::isnan(found) && std::isnan(expected)) continue;
            ASSERT_TRUE(rounded_bits(found) == rounded_bits(expected) && steps_between(found, expected) <= 3)
                << name << std::hexfloat << ' ' << a << ' ' << b << ": " << found << " for " << expected;
        }
    }
}

TEST(PortableMath, TreatsZerosInfinitiesAndNansAsGlibcDoes) {
    std::vector<double> values{0, DBL_TRUE_MIN, DBL_MIN,    0.5,    1,       1.5,      2,
                               3, 1075,         0x1p53 - 1, 0x1p80, DBL_MAX, HUGE_VAL, std::nan("")};
    for (const double value : std::vector(values)) values.push_back(-value);
    std::vector<std::pair<double, double>> pairs;
    for (const double a : values) {
        for (const double b : values) pairs.emplace_back(a, b);
    }
    expect_as_glibc(pairs);
}

TEST(PortableMath, RoundsToTheFloatsThatGlibcsDoublesDo) {
    std::mt19937 random(1);
    const auto any = [&] { return f64(std::bit_cast<float>(static_cast<std::uint32_t>(random()))); };
    const auto within = [&](float reach) {
        return f64(std::uniform_real_distribution(-reach, reach)(random));
    };
    std::vector<std::pair<double, double>> pairs;
    for (int i = 0; i < 50'000; ++i)
        pairs.insert(pairs.end(), {{any(), any()}, {within(1), within(100)}, {within(20), within(20)}});
    expect_as_glibc(pairs);
}

TEST(SlashedNames, AreTakenApartAsPathsAreOnLinux) {
    std::mt19937 random(1);
    constexpr std::array pieces{"/", "/", ".", "..", "a", "c:"};
    for (int i = 0; i < 20'000; ++i) {
        std::string name;
        for (auto count = random() % 9; count > 0; --count) name += pieces.at(random() % pieces.size());
        const std::filesystem::path path(name);
        ASSERT_EQ(last_part_of(name), path.filename().native()) << name;
        ASSERT_EQ(stem_of(name), path.stem().native()) << name;
        // libstdc++ leaves a name of nothing but slashes as it is.
        if (path.has_relative_path()) {
            ASSERT_EQ(normal_name(name), path.lexically_normal().native()) << name;
        }
    }
}

}  // namespace
}  // namespace urtext::testing
