#include <numeric>

#include <fmt/format.h>

#include "factorio/data/table_text.hpp"
#include "factorio/noise/tables.hpp"
#include "factorio/support.hpp"
#include "support/binary.hpp"

namespace urtext::testing {
namespace {

Result<std::vector<float>> evaluated(const std::string& expression, const std::vector<Point>& points,
                                     const Surface& surface = surface_of("nauvis", 1)) {
    return surface.compile(expression).and_then([&](const Expression& compiled) {
        return compiled.at(points);
    });
}

/// At (6, -2.5).
float value_here(const std::string& expression, const Surface& surface = surface_of("nauvis", 1)) {
    return value_of(evaluated(expression, {{6, -2.5}}, surface)).at(0);
}

std::string refusal_of(const std::string& expression, const std::string& definitions = {}) {
    return error_of(stock().with(definitions, "mod.noise").and_then([&](const Definitions& all) {
        return evaluated(expression, {{0, 0}}, surface_of("nauvis", 1, {}, all));
    }));
}

TEST(NoiseLanguage, OperatorsBindAndComputeAsTheManualSays) {
    const std::vector<std::pair<std::string, float>> worked{
        {"1 + X * 2", 13},
        {"X - 2 - 1", 3},
        {"X / 3 / 2", 1},
        {"-X ^ 2", -36},
        {"2 ^ (X / 3) ^ 3", 256},
        {"X ^ -1 * 12", 2},
        {"Y % 2", 1.5},
        {"Y %% 2", -0.5},
        {"X > 5 == Y < 0", 1},
        {"X >= 6", 1},
        {"X <= 5", 0},
        {"X ~= 6", 0},
        {"X != 5", 1},
        {"X & 3", 2},
        {"X | 1 ~ 3 & 2", 7},
        {"X ~ 3", 5},
        {"~X", -7},
        {"+X - -1", 7},
        {"X + .5 + 0x10 + 4e1", 62.5},
        {"abs(Y)", 2.5},
        {"floor(Y)", -3},
        {"ceil(Y)", -2},
        {"sqrt(X * 6)", 6},
        {"clamp(X, 0, 2)", 2},
        {"clamp{max = 9, value = X, min = 7}", 7},
        {"min(X, 3, Y)", -2.5},
        {"max(X, 3, Y)", 6},
        {"if(Y, 1, 2)", 2},
        {"if(X, 1, 2)", 1},
        {"log2(X + 2)", 3},
        {"pow(X, 3)", 216},
        {"pow_precise(X + 2, 2)", 64},
        {"(X - 2) ^ 0.5", 2},
        {"ridge(X, 0, 4)", 2},
        {"ridge(Y, 0, 2)", 1.5},
        {"atan2(0, X)", 0},
        {"true + false + X", 7},
        {"expression_in_range(2, 9, X, Y, 0, -3, 10, 0)", 1},
        {"multisample(x * y, 1, -2) + 0 * X", -31.5}};
    for (const auto& [form, expected] : worked) {
        // Once as it varies, and once folded.
        for (const auto& [x, y] : {std::pair("x", "y"), std::pair("6", "(-2.5)")}) {
            std::string expression = form;
            while (expression.find('X') != std::string::npos) expression = replaced(expression, "X", x);
            while (expression.find('Y') != std::string::npos) expression = replaced(expression, "Y", y);
            EXPECT_EQ(value_here(expression), expected) << expression;
        }
    }
}

TEST(NoiseLanguage, FoldsInSinglePrecisionWithTheGamesIdentities) {
    EXPECT_EQ(value_here("16777216 + 1 + 1"), 16777216);
    EXPECT_EQ(value_here("x + 1e9 - 1e9"), 0);
    EXPECT_EQ(value_here("x / 0 * 0"), 0);
    EXPECT_EQ(value_here("0.7 ^ 8"), static_cast<float>(std::pow(static_cast<double>(0.7f), 8)));
    EXPECT_NE(value_here("(x * 0 + 0.7) ^ 8"), value_here("(min(x, 0.7)) ^ 8"));
    EXPECT_TRUE(std::signbit(value_here("0 - (x - 6)")));
}

TEST(NoiseLanguage, SeedsKeepAllTheirBits) {
    const Surface surface = surface_of("nauvis", 4'000'000'003);
    const float value = value_here("basis_noise(x, y, map_seed, 'nauvis_offset_x', 0.3)", surface);
    EXPECT_EQ(value_here("basis_noise(x, y, 4000000003, 593691028, 0.3)", surface), value);
    EXPECT_EQ(value_here("basis_noise(x, y, map_seed, noise_layer_id('nauvis_offset_x'), 0.3)", surface),
              value);
    EXPECT_NE(value_here("basis_noise(x, y, 4000000000, 593691028, 0.3)", surface), value);
    EXPECT_EQ(value_here("map_seed & 7", surface), 3);
    EXPECT_EQ(value_here("map_seed_small", surface), 4'000'000'003 % 65536);
    EXPECT_EQ(value_here("map_seed_normalized", surface_of("nauvis", UINT32_MAX)), 1);
}

TEST(NoiseLanguage, TheGradientsHaveTheGamesBits) {
    const NoiseTables tables(7);
    for (const Gradient known : {Gradient{4.19873524f, 0.103073165f},
                                 {-1.83587844e-07f, 4.19999981f},
                                 {-4.19999981f, -3.67175687e-07f}})
        EXPECT_EQ(std::ranges::count_if(
                      tables.gradients,
                      [&](const Gradient& ours) { return ours.x == known.x && ours.y == known.y; }),
                  1);
}

TEST(NoiseLanguage, ANameIsAParameterThenARouteThenADefinitionThenBuiltIn) {
    const Definitions all =
        value_of(stock().with("a = 1\nb = 2 # why\n\npi = 3\nf(a) = a\n\t+ 10 * b\n'odd-#name' = 7"));
    const Surface surface = surface_of(
        "nauvis", 1, "property:b=a + 4;property:a=a;control:aux:bias=0.25;control:water:size=2", all);
    EXPECT_EQ(value_here("f(3)", surface), 53);
    EXPECT_EQ(value_here("pi + var('odd-#name')", surface), 10);
    EXPECT_EQ(value_here("control:aux:bias + control:water:size + control:trees:size", surface), 3.25);
    EXPECT_EQ(value_here("elevation", surface_of("vulcanus", 1)),
              value_here("vulcanus_elevation", surface_of("vulcanus", 1)));
}

TEST(NoiseLanguage, TheCliffSlidersActOnWhatExpressionsSee) {
    const Surface surface =
        surface_of("nauvis", 1, "control:nauvis_cliff:frequency=4;control:nauvis_cliff:size=0.5;richness=3");
    EXPECT_EQ(value_here("cliff_elevation_interval", surface), 10);
    EXPECT_EQ(value_here("cliff_richness", surface), 1.5);
}

TEST(NoiseLanguage, TheNearestOfSeveralStartsCounts) {
    const Surface surface = surface_of("nauvis", 1, "starting_points=100,0, 3,1.5, -50,0");
    EXPECT_EQ(value_here("distance", surface), 5);
    EXPECT_EQ(value_here("distance_from_nearest_point(x, y, starting_positions, 4)", surface), 4);
    EXPECT_EQ(value_here("distance_from_nearest_point_x(x, y, starting_positions)", surface), 3);
    EXPECT_EQ(value_here("distance_from_nearest_point_y(x, y, starting_positions)", surface), -4);
}

TEST(NoiseLanguage, PositionsAreCutToTheGamesUnits) {
    EXPECT_THAT(value_of(evaluated("x", {{1.001f, 0}, {-1.006f, 0}})), ElementsAre(1, -1 - 1.0f / 256));
    EXPECT_THAT(value_of(evaluated("elevation", {})), IsEmpty());
}

TEST(NoiseLanguage, ATypedPositionIsCutBeforeItIsRounded) {
    const std::vector<Point> points =
        value_of(parse_points(case_text("near-grid.txt") + "-2.99999999999 0\n+0.1 0"));
    EXPECT_THAT(value_of(evaluated("x", points)), ElementsAre(127.0f / 256, -767.0f / 256, 25.0f / 256));
    EXPECT_EQ(points[2].x, 0.1f);
}

TEST(NoiseLanguage, MinAndMaxAreClampsThatMakeNanTheirLowerLimit) {
    EXPECT_EQ(value_here("min(sqrt(y), 3)"), -HUGE_VALF);
    EXPECT_EQ(value_here("max(sqrt(y), 3)"), 3);
    EXPECT_EQ(value_here("clamp(sqrt(y), 1, 3)"), 1);
}

TEST(NoiseLanguage, AHardTargetCutsTheLastSpotDown) {
    const auto volume = [](int hard) {
        const std::string spots = fmt::format(
            "spot_noise(x, y, 3000 / 256 / 256, 2000, 10, 1, 5, 6, 0, 10, 256, 0, 1, {}, 8)", hard);
        const std::vector<float> heights =
            value_of(value_of(surface_of("nauvis", 1).compile(spots)).on({{-128, -128}, 256, 256}));
        return std::accumulate(heights.begin(), heights.end(), 0.0);
    };
    EXPECT_NEAR(volume(0), 4000, 30);
    EXPECT_NEAR(volume(1), 3000, 30);
}

TEST(NoiseErrors, ShowTheirPlace) {
    const std::vector<std::pair<std::string, std::string>> refused{
        {"1 + * 2", R"(column 5, at "* 2": expected a value)"},
        {"(1 + 2", "column 7, at the end: expected an operator or \")\""},
        {"", "column 1, at the end: expected a value"},
        {"1 2", "column 3"},
        {"1 +\n  $", "line 2, column 3"},
        {"'open", "a string never ends"},
        {"1.2.3", "expected a number"},
        {"1e999", "expected a number"},
        {"0x", "expected a number"},
        {"x + hight", R"(column 5, at "hight": "hight" is not defined)"},
        {"nope(1)", R"(there is no function "nope")"},
        {"abs(1, 2)", "abs has 2 arguments, expected at most 1: value"},
        {"clamp(1, 2)", "clamp lacks its argument max"},
        {"abs{v = 1}", R"(abs has no parameter "v", only: value)"},
        {"abs{value = 1, value = 2}", "is given value twice"},
        {"abs(value = 1)", "column 11"},
        {"min()", "expected at least 2"},
        {"'a' + 1", "an operator takes only numbers"},
        {"'a'", "the value is not a number"},
        {"abs(starting_positions)", "needs a number for value"},
        {"var(1)", "needs a string"},
        {"basis_noise(x, y, x, 1)", "needs a constant number or a string for seed0"},
        {"basis_noise(x, y, 1, 1, y)", "needs a constant number for input_scale"},
        {"multioctave_noise(x, y, 1, 1, 1, 1e9)", "expected 0 to 64"},
        {"terrace(x, 0.5, y, 1)", "needs a constant number for offset"},
        {"voronoi_cell_id(x, y, 1, 1, 0.5, 0)", "grid_size = 0, expected 1 to 65535"},
        {"voronoi_cell_id(x, y, 1, 1, 8, 'taxicab')", "expected one of: chebyshev, manhattan"},
        {"voronoi_cell_id(x, y, 1, 1, 8, 4)", "expected 0 to 3"},
        {"voronoi_cell_id(x, y, 1, 1, 8, 0, 0 / 0)", "expected -1024 to 1024"},
        {"voronoi_pyramid_noise(x, y, 1, 1, 8, 'minkowski3')", "does not take the distance_type minkowski3"},
        {"multisample(x, 128, 0)", "expected -128 to 127"},
        {"distance_from_nearest_point(x, y, 1)", "needs starting_positions"},
        {"expression_in_range(1, 1, x, y, 0, 1)", "as many lows"},
        {"spot_noise(x, y, 1, 1, 1, 1, 1, 1, 0, inf)", "at most 16 times region_size"}};
    for (const auto& [expression, message] : refused)
        EXPECT_THAT(refusal_of(expression), HasSubstr(message)) << expression;
}

TEST(NoiseLanguage, ATerraceIsFlatAndThenClimbs) {
    EXPECT_THAT(value_of(evaluated("terrace{value = x, offset = 40, width = 20, strength = 0.2}",
                                   {{150, 0}, {143, 0}, {160, 0}, {-17, 0}})),
                ElementsAre(147.5, 140, 160, -20));
    EXPECT_EQ(value_here("terrace(x, 0.5, 0, 8)"), 4);
}

// Without jitter each point is its cell's middle. Here that is (4, -4), and the next is (12, -4).
TEST(NoiseLanguage, VoronoiMeasuresInCells) {
    const auto value = [](const std::string& function, const std::string& distance_type) {
        return value_here(fmt::format("voronoi_{}(x, y, 1, 'a', 8.9, {}, 0)", function, distance_type));
    };
    EXPECT_EQ(value("spot_noise", "'chebyshev'"), 0.25);
    EXPECT_EQ(value("spot_noise", "'manhattan'"), 0.4375);
    EXPECT_EQ(value("spot_noise", "2"), 0.3125);
    EXPECT_EQ(value("facet_noise", "0"), 0.5);
    EXPECT_EQ(value("pyramid_noise", "'euclidean'"), 0.25);
}

TEST(NoiseErrors, InDefinitionsGiveFileLineAndName) {
    EXPECT_THAT(refusal_of("a", "# one\na = 1 +\n\n   gone"),
                ::testing::StartsWith(R"(mod.noise: line 4: a: column 4, at "gone": "gone" is not defined)"));
    EXPECT_THAT(refusal_of("a", "a = b\nb = f(1)\nf(v) = a"),
                HasSubstr("depends on itself: a -> b -> f -> a"));
    EXPECT_THAT(refusal_of("1", "unused = 1 +"), HasSubstr("line 1: unused: column 13"));
    EXPECT_THAT(refusal_of("1", "a = 1\na = 2"), AllOf(HasSubstr("line 2"), HasSubstr("defined twice")));
    EXPECT_THAT(refusal_of("1", "f(a, a) = 1"), HasSubstr("named twice"));
    for (const char* text : {"a", "a + b = 1", "3 = 1", "f{a = b} = 1", "f(2) = 1", "= 1"})
        EXPECT_THAT(refusal_of("1", text), HasSubstr("line 1: column")) << text;
    EXPECT_THAT(error_of(find_cliffs(surface_of("nauvis", 1, "property:cliffiness=modded"), {0, 0, 1, 1})),
                HasSubstr(R"(property:cliffiness: column 1, at "modded": "modded" is not defined)"));
}

TEST(NoiseErrors, LimitsRefuseWhatWouldNeverEnd) {
    EXPECT_THAT(refusal_of(std::string(100'000, '(')), HasSubstr("nested more than 256 deep"));
    EXPECT_THAT(refusal_of(std::string(100'000, '-')), HasSubstr("nested more than 256 deep"));
    std::string doubling = "f0(v) = v\n";
    std::string chain = "n0 = x\n";
    std::string sum = "x";
    for (int i = 1; i <= 300; ++i) {
        doubling += fmt::format("f{0}(v) = f{1}(v) + f{1}(v)\n", i, i - 1);
        chain += fmt::format("n{} = n{} + 1\n", i, i - 1);
    }
    EXPECT_THAT(refusal_of("f60(x)", doubling), HasSubstr("expand to more than"));
    EXPECT_THAT(refusal_of("n300", chain), HasSubstr("more than 256 deep"));
    for (int i = 0; i < 20'000; ++i) sum += "+1";
    EXPECT_EQ(value_here(sum), 20'006);
    std::string nested = "x";
    for (int i = 0; i < 5; ++i) nested = fmt::format("multisample({}, 1, 1)", nested);
    EXPECT_THAT(refusal_of(nested), HasSubstr("nested more than 4 deep"));
    nested = "1";
    for (int i = 0; i < 3; ++i) nested = fmt::format("spot_noise(x, y, {}, 1, 9, 1, 1, 1, 0, 1024)", nested);
    EXPECT_THAT(refusal_of(nested), HasSubstr("one position may take more than"));
    // More points than the region has tiles.
    EXPECT_EQ(value_here("spot_noise(x, y, 0, 1, 1, 1, 1, 1, -3, 1, 1, 0, 1, 1, 5)"), -3);
}

TEST(NoiseErrors, AnAlteredExpressionIsRefusedOrRuns) {
    const std::string good =
        "spot_noise(x + 1, y, 0.01, 20, 5, x > 0, 1, 'a', -1, 9, 64, 0, 1, 1, 8) % "
        "multisample(random_penalty{x = x, y = y, source = 1}, 1, -1) ^ multioctave_noise(x, y, 0.5, 1, 2, "
        "2.5, 1e3)";
    const Surface surface = surface_of("nauvis", 1);
    std::mt19937 random(1);
    int accepted = 0;
    for (int i = 0; i < 3000; ++i) {
        std::string altered = good;
        for (int n = 0; n < 1 + i % 3; ++n)
            altered[random() % altered.size()] = "0199e-.,(x/^ \xff"[random() % 14];
        accepted += surface.compile(altered).and_then(
                        [](const Expression& expression) { return expression.on({{-5, 7}, 9, 3}); })
                        ? 1
                        : 0;
    }
    EXPECT_THAT(accepted, AllOf(::testing::Gt(100), ::testing::Lt(2900)));
}

}  // namespace
}  // namespace urtext::testing
