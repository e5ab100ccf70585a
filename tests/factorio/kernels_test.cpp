#include "factorio/noise/evaluator.hpp"
#include "factorio/support.hpp"
#include "factorio/surface/generator.hpp"
#include "support/simd.hpp"

namespace urtext::testing {
namespace {

const std::vector<std::string> varied_expressions{
    "elevation",
    "var('tile:lava:probability')",
    "vulcanus_calcite_probability",
    "cliffiness_nauvis + moisture_nauvis",
    "basis_noise(x, y, 1, 2, 7.3, 1, 0.5, -9)",
    "basis_noise(x, y, 1, 2, -0.02)",
    "basis_noise(x * 1e30, y, 1, 2, 0.4)",
    "basis_noise(x, y, 1, 2, 1e8)",
    "basis_noise(3.5, y / 0, 1, 2)",
    "basis_noise(x, y, 1, 2, 0)",
    "multioctave_noise(x + y, 2, 1, 1, 2, 2.5, 0.1)",
    "multisample(multisample(basis_noise(x, y, 1, 2, 0.1), -3, 2), 9, -1)",
    "floor(x / 7) / ceil(-y / 1e9)",
    "min(x / x, y) + max(y, 0 / y)",
    "clamp(x / y, -0, 0)",
    "if(x / y, -x, abs(y)) * sqrt(x)",
    "(x < y) + 2 * (x <= y) + 4 * (x == y) + 8 * (x / y != 1)",
    "x % 3 + (x ~ y) + sin(x) + abs(x) ^ 0.3",
    "x ^ (1 / 3) + (1 / y) ^ -0.9 + (x * 1e-40) ^ 0.94 + y ^ 1.5",
    "spot_noise(x * 9, y * 9, 1, 500, 30, 1, 3, 4, -1, 40, 2896, 1, 3, 0, 301)",
    "spot_noise(x * 9, y * 9, 1, 500, 30, 1, 3, 4, -1, 40, 2897, 0, 1, 0, 300)",
    "spot_noise(x, y, 9, 5, 2, 1, 3, 4, -1, 3, 3, 0, 1, 0, 21)",
    "terrace(x * y, 0.3, 1, 7)",
    "voronoi_cell_id(x, y, 1, 2, 1, 'manhattan', 1)",
    "voronoi_cell_id(x * 1e30, y / (x > 3), 1, 2, 9, 'chebyshev')",
    "voronoi_spot_noise(x, y, 1, 2, 5, 'minkowski3', 0)",
    "voronoi_spot_noise(x / x, 2, 1, 2, 5, 'euclidean')",
    "voronoi_facet_noise(x, y, 1, 2, 20, 'minkowski3', -1024)",
    "voronoi_pyramid_noise(x, y, 1, 2, 4, 'euclidean', 0.9)",
    "voronoi_pyramid_noise(x, y, 1, 2, 4, 'manhattan', 0)",
    "voronoi_pyramid_noise(x, y, 1, 2, 175, 'chebyshev', 1024)",
    "spot_noise(x * 40, y / (x > 3), 0.01, 500, 30, x, 1, 2, -1, 40, 128, 0, 1, 1, 16)"};

#ifdef __aarch64__
TEST(NoiseKernels, RunOnNeon) {
    EXPECT_THAT(std::string(tuned_kernels().name), ::testing::StartsWith("NEON"));
}
#endif

// A power reads a NaN's bits, so the sign of one decides between numbers. Those of x86 are negative.
TEST(NoiseKernels, NansAreThoseOfX86) {
    const auto check = [](bool plain) {
        const Surface surface = value_of(Surface::create(stock(), settings_of("nauvis", 1), {plain}));
        const auto bits = [&](const std::string& text) {
            return std::bit_cast<std::uint32_t>(
                value_of(value_of(surface.compile(text)).at(std::vector<Point>{{0, 1}}))[0]);
        };
        for (const char* text : {"x / x", "sqrt(-y)", "y / x - 1 / x", "y / x * x", "log2(-y)", "x + 0 / 0",
                                 "basis_noise(y / x, y, 1, 2)", "voronoi_cell_id(y / x, y, 1, 2, 3, 0)"})
            EXPECT_EQ(bits(text), 0xffc00000) << text;
        EXPECT_EQ(bits("abs(x / x) + y"), 0x7fc00000U);
    };
    check(true);
    on_every_simd_target([&] { check(false); });
}

TEST(NoiseKernels, TunedEqualsPlainOnEveryTarget) {
    std::vector<Point> points{{0, 0}, {-0.5f, 0}, {1e6f, -1e6f}};
    for (int i = 0; i < 99; ++i)
        points.push_back({static_cast<float>(i) * 1.37f - 60, static_cast<float>(i % 7) * 5.1f});
    const std::vector<Grid> grids{
        {{-32, 64}}, {{0, 0}, 9, 9, 4}, {{-7.25f, 999'000}, 3, 70, 0.3f}, {{5, 5}, 1, 1}, {{0, 0}, 0, 4}};
    // An Expression refuses what lies beyond the world's edge, but the kernels must bear it.
    Batch far;
    far.start(Batch::Shape::points);
    far.add(3e38f, 1);
    far.add(2, 1);
    far.finish();
    const auto all_values = [&](bool plain) {
        const Surface surface = value_of(Surface::create(stock(), settings_of("vulcanus", 99), {plain}));
        std::vector<std::vector<std::uint32_t>> values;
        for (const std::string& text : varied_expressions) {
            const Expression expression = value_of(surface.compile(text));
            std::vector<float> all = value_of(expression.at(points));
            for (const Grid& grid : grids)
                std::ranges::copy(value_of(expression.on(grid)), std::back_inserter(all));
            const Program program = generator_of(surface).compile(text);
            Evaluator evaluator(program, generator_of(surface).kernels());
            evaluator.run(far);
            all.insert(all.end(), evaluator.output(0), evaluator.output(0) + far.count);
            values.push_back(bits_of(all));
        }
        return values;
    };
    const auto plain = all_values(true);
    on_every_simd_target([&] {
        const auto tuned = all_values(false);
        for (std::size_t i = 0; i < plain.size(); ++i)
            EXPECT_TRUE(tuned[i] == plain[i]) << varied_expressions[i];
    });
}

TEST(NoiseKernels, ASiteHasTheValueThatItHasInItsGrid) {
    const Surface surface = surface_of("vulcanus", 5);
    const GridFrame frame{-64, 320, 4, 9, 9};
    Batch sites;
    sites.start(Batch::Shape::sites, frame);
    for (int i = 80; i >= 0; i -= 7)
        sites.add(static_cast<float>(i % 9), std::floor(static_cast<float>(i) / 9));
    sites.finish();
    on_every_simd_target([&] {
        for (const std::string& text : varied_expressions) {
            const Program program = generator_of(surface).compile(text);
            Evaluator whole(program, plain_kernels());
            Evaluator sparse(program, tuned_kernels());
            whole.run(Batch(frame));
            sparse.run(sites);
            std::vector<float> expected;
            expected.reserve(sites.count);
            for (std::size_t i = 0; i < sites.count; ++i)
                expected.push_back(whole.output(0)[sites.place_in_grid(i)]);
            EXPECT_EQ(bits_of({sparse.output(0), sparse.output(0) + sites.count}), bits_of(expected)) << text;
        }
    });
}

TEST(NoiseKernels, APenaltyWalksAGridAsItWalksItsPoints) {
    const Expression penalty = value_of(surface_of("nauvis", 1).compile("random_penalty(x, y, x - 11)"));
    std::vector<Point> points;
    for (const float y : {20.0f, 21.0f}) {
        for (const float x : {10.0f, 11.0f, 12.0f, 13.0f, 14.0f}) points.push_back({x, y});
    }
    EXPECT_EQ(value_of(penalty.on({{10, 20}, 5, 2})), value_of(penalty.at(points)));
}

TEST(NoiseKernels, MultisampleGoesByTheGridsStep) {
    const Expression shifted = value_of(surface_of("nauvis", 1).compile("multisample(x + 100 * y, 1, -2)"));
    EXPECT_THAT(value_of(shifted.on({{0, 0}, 2, 2, 4})), ElementsAre(-796, -792, -396, -392));
    EXPECT_THAT(error_of(shifted.on({{0, 0}, -1, 2})), HasSubstr("expected sides from 0"));
}

TEST(NoiseKernels, EqualSubtreesRunOnce) {
    const Surface surface = surface_of("nauvis", 1);
    EXPECT_EQ(
        generator_of(surface)
            .compile("basis_noise(x, y, 1, 2) * basis_noise{y = y, x = x * 1, seed0 = 3 - 2, seed1 = 2}")
            .layers.size(),
        1);
}

}  // namespace
}  // namespace urtext::testing
