// The two means of the fast stages: programs that serve any seed, and ranges that hold for all of a box.
#include "core/failure.hpp"
#include "factorio/noise/seeded_program.hpp"
#include "factorio/support.hpp"
#include "factorio/surface/generator.hpp"

namespace urtext::testing {
namespace {

class RandomExpressions {
public:
    explicit RandomExpressions(std::vector<std::string> leaves) : leaves_(std::move(leaves)) {}

    std::string next(int depth) {
        static const std::vector<std::string> forms{
            "(@ + @)",
            "(@ - @)",
            "(@ * @)",
            "(@ / @)",
            "(-@)",
            "(@ < @)",
            "(@ <= @)",
            "(@ == @)",
            "(@ != @)",
            "(@ % @)",
            "(@ ^ 2)",
            "(@ ^ 0.3)",
            "(@ ^ -1.7)",
            "(@ ^ @)",
            "(max(@, 0) ^ (1 / 3))",
            "abs(@)",
            "sqrt(@)",
            "floor(@)",
            "ceil(@)",
            "min(@, @)",
            "max(@, @)",
            "clamp(@, @, @)",
            "clamp(@, 0, 1)",
            "if(@, @, @)",
            "atan2(@, @)",
            "multisample(@, 1, 0)",
            "random_penalty(x, y, @, 1, 3)",
            "random_penalty(x, y, @, 1, -2)",
            "basis_noise(@, y, map_seed, 300, 0.3, 2)",
            "quick_multioctave_noise(x, @, map_seed + 1, 1, 2, 0.1)",
            "voronoi_cell_id(@, y, map_seed, 1, 9, 0)",
            "spot_noise(x, @, 0.3, 200, 9, 1, map_seed, 2, -4, 20, 64, 0, 1, 1, 5)",
            "spot_noise(x, y, @, @, 9, @, 7, 2, -4, 20, 64, 0, 1, 0, 5)"};
        if (depth == 0 || random_.draw() % 6 == 0) return pick(leaves_);
        std::string text;
        for (const char letter : pick(forms))
            text += letter == '@' ? next(depth - 1) : std::string(1, letter);
        return text;
    }

private:
    const std::string& pick(const std::vector<std::string>& from) {
        return from[random_.draw() % from.size()];
    }

    std::vector<std::string> leaves_;
    Random random_{2024};
};

Result<std::unique_ptr<SeededProgram>> program_for(const Surface& surface, const std::string& text,
                                                   Seeding seeding) {
    const Definition definition(factorio::Source{text});
    return guarded({}, [&] {
        return std::make_unique<SeededProgram>(
            generator_of(surface).environment(), seeding,
            [&](Compiler& compiler) { return std::vector{compiler.compile(definition)}; }, tuned_kernels());
    });
}

std::vector<float> values_in(SeededProgram& program, const GridFrame& frame) {
    program.evaluator().run(Batch(frame));
    return {program.evaluator().output(0), program.evaluator().output(0) + Batch(frame).count};
}

/// How many of the seeds the open program took.
int expect_same_as_compiled_alone(const std::string& text, std::span<const Surface> surfaces) {
    const auto open = program_for(surfaces[0], text, Seeding::open);
    int taken = 0;
    for (const Surface& surface : surfaces) {
        if (!open || !(*open)->take_seed(surface.settings().surface_seed)) continue;
        ++taken;
        const GridFrame frame{-3, -2, 1, 8, 5};
        EXPECT_EQ(bits_of(values_in(**open, frame)),
                  bits_of(values_in(*value_of(program_for(surface, text, Seeding::fixed)), frame)))
            << text << " with seed " << surface.settings().surface_seed;
    }
    return taken;
}

std::vector<Surface> surfaces_from(const char* planet, std::uint32_t first, std::uint32_t count,
                                   const char* changes = "") {
    std::vector<Surface> surfaces;
    while (surfaces.size() < count) surfaces.push_back(surface_of(planet, first++, changes));
    return surfaces;
}

TEST(SeededProgram, GivesTheBitsOfAProgramForOneSeed) {
    const std::vector<Surface> surfaces = surfaces_from("nauvis", 1000, 6);
    // The terms are 0, -0, 1 or -1 for some of the seeds, which is where the game simplifies.
    RandomExpressions expressions({"x", "y", "x", "(x / 0)", "0", "2.5", "(map_seed % 3 - 1)",
                                   "(-(map_seed & 1))", "(x - (map_seed_small & 2))", "map_seed_normalized",
                                   "lake_distance"});
    int taken = 0;
    for (int i = 0; i < 600; ++i) taken += expect_same_as_compiled_alone(expressions.next(3), surfaces);
    EXPECT_THAT(taken, AllOf(::testing::Gt(1800), ::testing::Lt(3600)));
}

TEST(SeededProgram, TakesEverySeedOfTheStockPlanets) {
    EXPECT_EQ(expect_same_as_compiled_alone("var('entity:coal:richness') + elevation",
                                            surfaces_from("nauvis", 300, 150, "starting_points=0,0,90,7")),
              150);
    EXPECT_EQ(expect_same_as_compiled_alone("elevation + vulcanus_calcite_region",
                                            surfaces_from("vulcanus", 77777, 8)),
              8);
}

/// Whether the range said anything.
bool expect_within_range(const Surface& surface, const std::string& text, const GridFrame& frame) {
    const auto program = value_of(program_for(surface, text, Seeding::fixed));
    RangeFinder finder(program->program());
    finder.run(range_between(frame.x, frame.x + static_cast<float>(frame.columns - 1)),
               range_between(frame.y, frame.y + static_cast<float>(frame.rows - 1)), &program->evaluator());
    const auto range = finder.output(0);
    if (range.is_anything()) return false;
    for (const float value : values_in(*program, frame)) {
        if (value >= range.low && value <= range.high && !(range.is_unsigned && std::signbit(value)))
            continue;
        ADD_FAILURE() << text << " is " << value << ", outside " << range.low << " to " << range.high;
        break;
    }
    return true;
}

TEST(Ranges, HoldEveryValueOfRandomExpressions) {
    const Surface surface = surface_of("nauvis", 1000);
    RandomExpressions expressions({"x", "y", "x", "y", "0", "(-0)", "1", "(-2.5)", "inf", "(-inf)", "3e38",
                                   "(0 / 0)", "distance", "(x * 1e-44)"});
    int bounded = 0;
    for (int i = 0; i < 4000; ++i) {
        const GridFrame frame{static_cast<float>(i % 5 * 7 - 21), static_cast<float>(i % 3 * 4 - 4), 1, 8, 5};
        bounded += expect_within_range(surface, expressions.next(3), frame) ? 1 : 0;
    }
    EXPECT_GT(bounded, 1500);
}

TEST(Ranges, HoldTheStockOresAndNests) {
    const Surface surface = surface_of("nauvis", 123456);
    for (const char* text :
         {"var('entity:iron-ore:richness')", "crude_oil_patches", "enemy_base_probability"}) {
        for (std::int32_t i = 0; i < 144; ++i)
            EXPECT_TRUE(expect_within_range(surface, text, Chunk{i % 12 - 2, i / 12 - 2}.tiles())) << text;
    }
}

TEST(Ranges, NoBasisNoiseIsHigherThanItsBound) {
    // It is highest where the gradient of each corner points at the position.
    double highest = 0;
    for (int i = 0; i < 200 * 200; ++i) {
        double sum = 0;
        for (int corner = 0; corner < 4; ++corner) {
            const double distance =
                std::hypot(i % 200 / 200.0 - corner % 2, std::floor(i / 200.0) / 200 - (corner >> 1));
            sum += 4.2 * distance * std::pow(std::max(1 - distance * distance, 0.0), 3);
        }
        highest = std::max(highest, sum);
    }
    EXPECT_NEAR(highest, f64(highest_basis_noise) - 0.008, 0.001);
}

TEST(Ranges, TheGamesLogarithmAndPowerHardlyEverFall) {
    float highest = -HUGE_VALF;
    float fall = 0;
    for (std::uint32_t bits = 0; bits < 0x7F800000; bits += 2039) {
        const float logarithm = fast_log2(std::bit_cast<float>(bits));
        highest = std::max(highest, logarithm);
        fall = std::max(fall, highest - logarithm);
    }
    highest = 0;
    for (int step = -130 * 4096; step < 127 * 4096; ++step) {
        const float power = fast_exp2(static_cast<float>(step) / 4096);
        highest = std::max(highest, power);
        fall = std::max(fall, 1 - power / highest);
    }
    EXPECT_LT(fall, power_wobble / 5);
}

}  // namespace
}  // namespace urtext::testing
