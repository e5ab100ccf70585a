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
    const Surface nauvis = surface_of("nauvis", 123);
    constexpr Area area{-32, -32, 32, 32};
    const auto asks_for_data =
        AllOf(HasSubstr("the resources of nauvis are not modelled"), HasSubstr("--data"));
    EXPECT_THAT(error_of(find_resources(nauvis, area)), asks_for_data);
    EXPECT_THAT(error_of(draw_preview(nauvis, area, {.resources = true})), asks_for_data);
    EXPECT_THAT(
        error_of(find_cliffs(nauvis, area, {.resources = std::vector<Entity>{{0.5, 0.5, "iron-ore"}}})),
        asks_for_data);
    EXPECT_EQ(error_of(draw_preview(nauvis, area)), "(no error)");
    EXPECT_THAT(value_of(find_resources(surface_of("nauvis", 123, "no_entities=1"), area)), IsEmpty());
    for (const std::string planet : {"gleba", "fulgora", "aquilo"})
        EXPECT_THAT(error_of(stock().settings(planet, 1)), HasSubstr(planet + "\" is not modelled"));
    EXPECT_THAT(error_of(surface_of("vulcanus", 1).compile("temperature")),
                HasSubstr(R"("vulcanus_temperature" is not defined)"));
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
    const auto refusal = [](const std::string& changes) {
        return error_of(surface_of("nauvis", 1, changes).tiles({0, 0, 32, 32}));
    };
    const std::string nan_water = "property:tile:water:probability=sqrt(20 - x) - inf";
    EXPECT_THAT(refusal(nan_water), HasSubstr(R"(the tile "water" is NaN at 21,0)"));
    EXPECT_EQ(refusal(nan_water + ";width=42"), "(no error)");
    // The cliffs ask first whether water has any probability at all.
    const Surface dry = surface_of(
        "nauvis", 1, nan_water + ";property:elevation=50;property:cliff_elevation=x;property:cliffiness=1");
    EXPECT_THAT(error_of(find_cliffs(dry, {0, 0, 32, 32})), HasSubstr(R"(the tile "water" is NaN)"));

    const Definitions bare = value_of(Definitions::from_dump(case_text("tie.json")));
    const Surface gap =
        surface_of("p", 1, "without_tiles=meadow;property:tile:ground:probability=if(y == 3, -inf, 1)", bare);
    EXPECT_THAT(error_of(gap.tiles({0, 0, 8, 8})), HasSubstr("probability is -inf at 0,3"));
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
