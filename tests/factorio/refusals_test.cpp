// Where the game's answer is not known, or the question names nothing, there is an error.
#include "factorio/support.hpp"
#include "urtext/factorio/preview.hpp"

namespace urtext::testing {
namespace {

TEST(Refusals, AKeyThatNamesNothing) {
    const auto refusal = [](std::string_view changes) {
        return error_of(Surface::create(stock(), settings_of("nauvis", 1, changes)));
    };
    EXPECT_THAT(refusal("control:nauvis-cliff:size=0"), HasSubstr(R"(no control "nauvis-cliff")"));
    EXPECT_THAT(refusal("control:moistur:frequency=2"), HasSubstr(R"(no control "moistur")"));
    EXPECT_THAT(refusal("cliff_control=nauvis-cliff"), HasSubstr(R"(no control "nauvis-cliff")"));
    // A part of a route, a function, a parameter, and what an entity does not have.
    for (const std::string name : {"elevatio", "min", "alpha", "entity:coal:probabilty"})
        EXPECT_THAT(refusal("property:" + name + "=1"), HasSubstr("no property \"" + name));
    for (const char* changes : {"control:iron-ore:size=0", "control:gleba_water:size=2", "control:aux:bias=1",
                                "property:temperature=1", "property:mine=1;property:elevation=mine",
                                "control:mine:size=2;property:elevation=control:mine:size",
                                "cliff_control=mine;control:mine:size=0"})
        EXPECT_EQ(refusal(changes), "(no error)");
}

TEST(Refusals, WhatTheStockDefinitionsLack) {
    for (const std::string planet : {"gleba", "fulgora", "aquilo"})
        EXPECT_THAT(error_of(stock().settings(planet, 1)), AllOf(HasSubstr(planet), HasSubstr("--game")));
    for (const char* expression : {"gleba_elevation", "place_every_n(1, 1, 0, 0)"})
        EXPECT_THAT(error_of(surface_of("nauvis", 1).compile(expression)), HasSubstr("--game"));
}

TEST(Refusals, WhatTheGamesLanguageLacks) {
    const auto refusal = [](const char* expression) {
        return error_of(surface_of("nauvis", 123456789).compile(expression));
    };
    EXPECT_THAT(refusal("var('control:iron_ore_typo:size')"), HasSubstr("is not defined"));
    EXPECT_THAT(refusal("min(1)"), HasSubstr("expected at least 2"));
    EXPECT_EQ(refusal("random_penalty_between(0, 1, 1)"), "(no error)");
    EXPECT_EQ(refusal("var('entity:iron-ore:probability')"), "(no error)");
    const Definitions modded = value_of(stock().with("tin = control:tin:size"));
    EXPECT_EQ(error_of(surface_of("nauvis", 1, {}, modded).compile("tin")), "(no error)");
}

TEST(Refusals, AThresholdOfNan) {
    constexpr Area area{512, 512, 768, 768};
    for (const Definitions& definitions :
         {value_of(stock().with(case_text("nan-threshold.noise"))), stock()}) {
        const Surface surface = surface_of("nauvis", 123456, "richness=9", definitions);
        EXPECT_THAT(error_of(find_cliffs(surface, area)), HasSubstr("threshold of the cliffiness is NaN"));
        const CliffExplanation counts = value_of(explain_cliffs(surface, area));
        EXPECT_TRUE(counts.is_threshold_nan);
        EXPECT_THAT(counts.gates, IsEmpty());
        EXPECT_FALSE(value_of(explain_cliffs(surface_of("nauvis", 123456, "richness=6", definitions), area))
                         .is_threshold_nan);
    }
}

TEST(Refusals, NanInAFieldOfTheCliffs) {
    const auto refusal = [](std::string_view changes) {
        return error_of(find_cliffs(surface_of("nauvis", 1, changes), {0, 0, 32, 32}, {Stage::queue}));
    };
    EXPECT_THAT(refusal("property:cliff_elevation=sqrt(30 - x - y / 2)"),
                HasSubstr("cliff_elevation is NaN at 32,0"));
    EXPECT_THAT(refusal("property:cliff_elevation=x;property:cliffiness=sqrt(18 - y)"),
                HasSubstr("cliffiness is NaN at 8,20"));
    EXPECT_EQ(refusal("property:cliff_elevation=sqrt(30 - x);width=60"), "(no error)");
}

TEST(Refusals, TilesThatNoProbabilityDecides) {
    const Definitions bare = value_of(Definitions::from_dump(case_text("tie.json")));
    const auto tiles = [&](const std::string& changes) {
        return surface_of("p", 1, changes, bare).tiles({0, 3, 1, 4});
    };
    EXPECT_THAT(value_of(tiles("property:tile:meadow:probability=sqrt(2 - y)")), ElementsAre("ground"));
    for (const std::string ground : {"if(y == 3, -inf, 1)", "sqrt(2 - y)"}) {
        const std::string gap = "without_tiles=meadow;property:tile:ground:probability=" + ground;
        EXPECT_THAT(error_of(tiles(gap)), HasSubstr("probability is -inf or NaN at 0,3"));
        EXPECT_THAT(value_of(tiles(gap + ";height=6")), ElementsAre("out-of-map"));
    }
}

TEST(Refusals, APositionBeyondTheWorldsEdge) {
    const Expression sum = value_of(surface_of("nauvis", 1).compile("x + y"));
    EXPECT_THAT(value_of(sum.at(std::array{Point{1'048'576, -1'048'576}})), ElementsAre(0));
    for (const Point point : {Point{1'048'577, 0}, Point{0, -2e6f}, Point{NAN, 0}})
        EXPECT_THAT(error_of(sum.at(std::array{point})), HasSubstr("beyond the world's edge"));
    EXPECT_THAT(error_of(sum.on({{0, 1'048'570}})), HasSubstr("beyond the world's edge"));
}

}  // namespace
}  // namespace urtext::testing
