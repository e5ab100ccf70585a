#include "factorio/search_support.hpp"

namespace urtext::testing {
namespace {

TEST(SeedSearch, MeasuresWhatTheOtherCallsGive) {
    const Surface surface =
        value_of(Surface::create(stock(), value_of(stock().settings("vulcanus", 123456))));
    constexpr Area area{-90, 60, 31, 181};
    const auto is_near = [](double x, double y) { return std::hypot(x + 30, y - 120) <= 60; };
    const auto cliffs = std::ranges::count_if(value_of(find_cliffs(surface, area)),
                                              [&](const Cliff& cliff) { return is_near(cliff.x, cliff.y); });
    const Array<std::string_view> tiles = value_of(surface.tiles(area));
    for (const std::int32_t step : {1, 4}) {
        double all = 0;
        double lava = 0;
        for (std::int32_t i = 0; i < 121 * 121; ++i) {
            const std::int32_t x = area.x0 + i % 121;
            const std::int32_t y = area.y0 + i / 121;
            if (x % step != 0 || y % step != 0 || !is_near(x, y)) continue;
            ++all;
            lava += tiles[i].starts_with("lava") ? 1 : 0;
        }
        EXPECT_GT(lava * static_cast<double>(cliffs), 0);
        EXPECT_THAT(value_of(searched({123456, 123456, 1, {}, -30, 120, step},
                                      {"cliffs >= 0 within 60", "water <= 100% within 60"}, "vulcanus"))
                        .at(0)
                        .measured,
                    ElementsAre(cliffs, lava / all));
    }
}

TEST(SeedSearch, MeasuresExpressionsOverACircle) {
    const Search at_seven{.center_x = 7};
    EXPECT_THAT(value_of(searched(at_seven, {"min(x) == -33", "max(max(y, 3)) > 39", "mean(x) = 7",
                                             "share(x - 7) != 0 within 1"}))
                    .at(0)
                    .measured,
                ElementsAre(-33, 40, 7, 0.2));
    for (const char* unmet : {"min(x) > -33", "max(y) < 40", "mean(x) != 7", "share(x) > 90%",
                              "share(x) < 10%", "water > 50%", "cliffs > 0"})
        EXPECT_FALSE(value_of(searched(at_seven, {unmet})).at(0).is_hit) << unmet;
}

TEST(SeedSearch, KeepsToAFiniteMap) {
    const auto measured = [](const Search& search, const std::vector<std::string>& conditions,
                             const char* changes) {
        return value_of(searched(search, conditions, "nauvis", changes)).at(0).measured;
    };
    EXPECT_THAT(measured({123456, 123456}, {"water >= 0 within 512"}, "width=64;height=64"), ElementsAre(0));
    // The map has x from -5 to 4 and y from -3 to 2. At a step of 4 that is x = -4, 0, 4 and y = 0.
    const char* const small = "width=10;height=6;property:elevation=if(x > 3, -9, 9)";
    const std::vector<std::string> all{"min(x) < 99", "max(y) < 99", "mean(x) < 99", "share(-x) < 99",
                                       "water < 99"};
    EXPECT_THAT(measured({}, all, small), ElementsAre(-5, 2, -0.5, 0.5, 0.1));
    EXPECT_THAT(measured({.step = 4}, all, small), ElementsAre(-4, 0, 0, 1.0 / 3, 1.0 / 3));
    EXPECT_THAT(measured({}, {"min(sqrt(x + 5)) < 99"}, small), ElementsAre(0));
    EXPECT_THAT(error_of(searched({.center_x = 99}, {"water < 1"}, "nauvis", small)),
                HasSubstr("is on the map"));
}

TEST(SeedSearch, RefusesToMeasureNan) {
    EXPECT_THAT(error_of(searched({1, 1}, {"min(sqrt(x - 100)) > 1000 within 8"})), HasSubstr("is NaN"));
    for (const std::string measure : {"min", "max", "mean", "share"}) {
        for (const std::int32_t step : {1, 4}) {
            EXPECT_THAT(
                error_of(searched({.step = step}, {measure + "(0 / (abs(x - 12) + abs(y + 8))) < 9"})),
                HasSubstr("is NaN at 12,-8"));
        }
    }
    EXPECT_THAT(error_of(searched({}, {"mean((x + 0.5) / 0) != 1"})), HasSubstr("its mean is NaN"));
}

TEST(SeedSearch, SeesSpotsWhoseOffsetIsTheirWholeSpan) {
    const Definitions spots = value_of(stock().with(case_text("skip-offset.noise")));
    EXPECT_NEAR(value_of(searched({1000, 1000}, {"share(spots(1)) >= 0 within 256"}, "nauvis", {}, spots))
                    .at(0)
                    .measured.at(0),
                0.22, 0.01);
}

TEST(SeedSearch, GivesEverySeedInOrderOnAnyNumberOfThreads) {
    std::vector<std::uint32_t> hits;
    std::uint32_t next = UINT32_MAX - 90;
    for (const SeedResult& result :
         value_of(searched({.first_seed = next, .last_seed = UINT32_MAX, .stride = 3, .jobs = 4},
                           {"max(map_seed & 15) == 15"}))) {
        EXPECT_EQ(result.seed, std::exchange(next, next + 3));
        if (result.is_hit) hits.push_back(result.seed);
    }
    EXPECT_THAT(hits, ElementsAre(UINT32_MAX - 48, UINT32_MAX));

    int told = 0;
    value_of(search_seeds(stock(), settings_of("nauvis", 0), {.last_seed = UINT32_MAX, .jobs = 4},
                          [&](const SeedResult&) { return ++told < 5; }));
    EXPECT_EQ(told, 5);
}

TEST(SeedSearch, ReadsSuffixesAndWidensACircleToADistance) {
    const auto read = [](const char* text) {
        const Condition condition = value_of(parse_condition(text, 256));
        return std::tuple(condition.expression, condition.bound, condition.radius);
    };
    EXPECT_EQ(read("amount( iron-ore ) >= 1.001k"), std::tuple("iron-ore", 1001, 256));
    EXPECT_EQ(read("far_spots('coal')>8M within 400"), std::tuple("coal", 8e6, 400));
    EXPECT_EQ(read("worms < 2G"), std::tuple("worms", 2e9, 256));
    EXPECT_EQ(read("distance(nests) > 300.5"), std::tuple("nests", 300.5, 301));
    EXPECT_EQ(read("distance(nests) == inf"), std::tuple("nests", HUGE_VAL, 256));
    EXPECT_EQ(read("first_spot(coal) < 900 within 9"), std::tuple("coal", 900, 9));
}

// So the order in which the stages happen to run decides nothing.
TEST(SeedSearch, AFaultCountsOnlyForASeedThatNoOtherConditionDrops) {
    const std::string faulty = "min(sqrt(x - 100)) > 0 within 1";
    EXPECT_THAT(hits_among(searched({0, 6}, {faulty, "max(map_seed) == 7"})), IsEmpty());
    EXPECT_THAT(error_of(searched({0, 99}, {faulty, "max(map_seed) >= 7"})),
                HasSubstr("with surface seed 7,"));
}

TEST(SeedSearch, RefusesAFaultBeforeItStarts) {
    for (const char* text : {"", "rocks > 1", "amount > 1", "count(coal > 1", "cliffs", "cliffs < few",
                             "min x > 1", "water < 1 near 5", "water < 1 within", "water < nan"})
        EXPECT_THAT(error_of(parse_condition(text)), HasSubstr("expected")) << text;
    EXPECT_THAT(error_of(searched({}, {"cliffs > 99", "min(hight) > 0"})),
                HasSubstr(R"("hight" is not defined)"));
    EXPECT_THAT(error_of(searched({}, {"water < 1 within 0"})), HasSubstr("radius: found 0"));
    EXPECT_THAT(error_of(searched({.step = 3}, {})), HasSubstr("step: found 3"));
    EXPECT_THAT(error_of(searched({.first_seed = 2}, {})), HasSubstr("no seeds from 2 to 0"));
    EXPECT_THAT(error_of(searched({.center_x = INT32_MAX}, {"water < 1"})),
                HasSubstr("beyond the world's edge"));
    EXPECT_THAT(
        error_of(searched({.last_seed = UINT32_MAX, .center_x = 16, .step = 32}, {"water < 1 within 2"})),
        HasSubstr("no tile within 2"));
}

}  // namespace
}  // namespace urtext::testing
