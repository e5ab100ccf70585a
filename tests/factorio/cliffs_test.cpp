#include "factorio/support.hpp"
#include "urtext/factorio/preview.hpp"

namespace urtext::testing {
namespace {

std::vector<std::string> orientations(const Surface& surface, const CliffOptions& options = {},
                                      const Area& area = {0, 8, 32, 28}) {
    std::vector<std::string> names;
    for (const Cliff& cliff : value_of(find_cliffs(surface, area, options)))
        names.emplace_back(name_of(cliff.orientation));
    return names;
}

constexpr const char* straight = "north-to-south";

TEST(Cliffs, StandAtTheirCellsMiddleHalfATileSouth) {
    EXPECT_THAT(value_of(find_cliffs(wall("nauvis"), {-50, -4, 50, 3})),
                ElementsAre(Cliff{18, -1.5, Orientation::north_to_south},
                            Cliff{18, 2.5, Orientation::north_to_south}));
    EXPECT_THAT(orientations(wall("nauvis"), {}, {0, 0, 18, 32}), IsEmpty());
    EXPECT_THAT(orientations(wall("nauvis"), {}, {0, 0, 0, 32}), IsEmpty());
    EXPECT_THAT(orientations(wall("nauvis", "control:nauvis_cliff:size=0")), IsEmpty());
    EXPECT_THAT(orientations(wall("nauvis", "property:cliffiness=0.5")), IsEmpty());
    EXPECT_THAT(orientations(wall("nauvis", "height=24")), ElementsAre(straight));
}

TEST(Cliffs, WaterTrimsOnTheMapAndOnlyRemovesOnThePreview) {
    const Surface pond = wall("nauvis", "property:elevation=if((x == 18) * (y == 18), -1, 50)");
    EXPECT_THAT(orientations(pond, {Stage::queue}), ::testing::SizeIs(5));
    EXPECT_THAT(orientations(pond, {Stage::preview}), ElementsAre(straight, straight, straight, straight));
    EXPECT_THAT(orientations(pond), ElementsAre(straight, "north-to-none", "none-to-south", straight));
    EXPECT_THAT(value_of(pond.tiles({17, 18, 19, 19})), ElementsAre(::testing::Ne("water"), "water"));
}

TEST(Cliffs, AResourceDestroysWhatItTouchesAndAGeyserReachesFarther) {
    const auto with = [](double x, const char* name) {
        return CliffOptions{.resources = std::vector<Entity>{{x, 18.5, name}}};
    };
    EXPECT_THAT(orientations(wall("vulcanus"), with(18.5, "coal")),
                ElementsAre(straight, "north-to-none", "none-to-south", straight));
    EXPECT_THAT(orientations(wall("vulcanus", "no_entities=1"), with(18.5, "coal")), ::testing::SizeIs(4));
    EXPECT_THAT(value_of(find_resources(surface_of("nauvis", 123, "no_entities=1"), {-200, -200, 200, 200})),
                IsEmpty());
    EXPECT_THAT(orientations(wall("vulcanus"), with(20.5, "coal")), ::testing::SizeIs(5));
    EXPECT_THAT(orientations(wall("vulcanus"), with(20.5, "sulfuric-acid-geyser")), ::testing::SizeIs(4));
    EXPECT_THAT(error_of(find_cliffs(wall("vulcanus"), {0, 0, 9, 9}, with(0, "gold"))),
                HasSubstr(R"(vulcanus has no resource "gold")"));
}

TEST(Cliffs, AChunkChangesTheBandAboveItBeforeThatIsGiven) {
    // The first band ends at y = 1024.
    const Surface pond = wall("nauvis", "property:elevation=if((x == 18) * (y == 1026), -1, 50)");
    const std::vector<std::string> names = orientations(pond, {}, {0, 0, 32, 1032});
    EXPECT_THAT(std::vector(names.end() - 3, names.end()),
                ElementsAre(straight, "north-to-none", "none-to-south"));
}

TEST(Cliffs, AreTrimmedByWhatLiesBeyondTheAreaUnlessItIsIsolated) {
    // The pond is in the next chunk, above or below.
    for (const auto& [pond_y, area, trimmed] : {std::tuple("34", Area{0, 28, 32, 32}, "north-to-none"),
                                                std::tuple("-2", Area{0, 0, 32, 4}, "none-to-south")}) {
        const Surface pond =
            wall("nauvis", std::string("property:elevation=if((x == 18) * (y == ") + pond_y + "), -1, 50)");
        EXPECT_THAT(orientations(pond, {}, area), ElementsAre(trimmed));
        EXPECT_THAT(orientations(pond, {.isolated = true}, area), ElementsAre(straight));
    }
    const CliffOptions coal{.resources = std::vector<Entity>{{18.5, 32.5, "coal"}}};
    EXPECT_THAT(orientations(wall("vulcanus"), coal, {0, 24, 32, 32}), ElementsAre("north-to-none"));
    EXPECT_EQ(value_of(explain_cliffs(wall("vulcanus"), {0, 24, 32, 32}, coal)).on_map, 1);
}

TEST(Cliffs, AreTheSameInEveryTilingOfAnArea) {
    const Surface vulcanus =
        value_of(Surface::create(stock(), value_of(stock().settings("vulcanus", 123456))));
    EXPECT_THAT(value_of(find_cliffs(vulcanus, {896, 0, 1024, 128})),
                ::testing::Contains(Cliff{1022, 14.5, Orientation::none_to_north}));

    // It has lava, ore and geysers.
    const Surface surface = surface_of("vulcanus", 123456);
    const Area area{1504, 1504, 1760, 1760};
    const auto tiled = [&](std::int32_t side, const auto& find) {
        decltype(value_of(find(Area{}))) all;
        for (std::int32_t y = area.y0; y < area.y1; y += side) {
            for (std::int32_t x = area.x0; x < area.x1; x += side)
                std::ranges::copy(
                    value_of(find({x, y, std::min(x + side, area.x1), std::min(y + side, area.y1)})),
                    std::back_inserter(all));
        }
        std::ranges::sort(all, {}, [](const auto& one) { return std::pair(one.y, one.x); });
        return all;
    };
    const auto cliffs = [&](const Area& part) { return find_cliffs(surface, part, {.jobs = 1}); };
    const auto resources = [&](const Area& part) { return find_resources(surface, part, 1); };
    const auto craters = [&](const Area& part) { return find_crater_candidates(surface, part, 1); };
    const std::vector<Cliff> whole = value_of(find_cliffs(surface, area, {.jobs = 3}));
    EXPECT_TRUE(tiled(32, cliffs) == whole);
    EXPECT_TRUE(tiled(90, cliffs) == whole);
    EXPECT_TRUE(tiled(90, resources) == value_of(resources(area)));
    EXPECT_TRUE(tiled(90, craters) == value_of(craters(area)));
}

TEST(Cliffs, NeitherJobsNorKernelsChangeThem) {
    constexpr Area area{1490, 300, 1650, 1500};
    const Surface tuned = surface_of("vulcanus", 7);
    for (const Stage stage : {Stage::queue, Stage::preview, Stage::map}) {
        const std::vector<Cliff> alone = value_of(find_cliffs(tuned, area, {stage, 1}));
        EXPECT_GT(alone.size(), 500);
        EXPECT_TRUE(std::ranges::is_sorted(alone, {},
                                           [](const Cliff& cliff) { return std::pair(cliff.y, cliff.x); }));
        EXPECT_TRUE(value_of(find_cliffs(tuned, area, {stage, 5})) == alone);
    }
    const Surface plain = value_of(Surface::create(stock(), tuned.settings(), {.plain = true}));
    EXPECT_TRUE(value_of(find_cliffs(plain, area, {Stage::queue})) ==
                value_of(find_cliffs(tuned, area, {Stage::queue})));
}

TEST(Cliffs, AStreamEndsWhenItsSinkSaysSo) {
    std::vector<std::int32_t> reached;
    value_of(stream_cliffs(wall("nauvis"), {0, -1'000'000, 32, 1'000'000}, {},
                           [&](std::span<const Cliff> /*cliffs*/, std::int32_t y) {
                               reached.push_back(y);
                               return reached.size() < 2;
                           }));
    EXPECT_THAT(reached, ElementsAre(-999'968, -999'936));
}

TEST(Cliffs, AreRefusedForWhatIsNoAreaOrNoSetting) {
    EXPECT_THAT(error_of(find_cliffs(wall("nauvis"), {5, 0, 0, 5})), HasSubstr("inside out"));
    EXPECT_THAT(error_of(find_cliffs(wall("nauvis"), {0, 0, 5, INT32_MAX})),
                HasSubstr("beyond the world's edge"));
    EXPECT_THAT(error_of(find_cliffs(wall("nauvis", "cliff_name=modded"), {0, 0, 5, 5})),
                HasSubstr(R"(the cliff "modded" is not defined)"));
    EXPECT_THAT(error_of(Surface::create(stock(), settings_of("nauvis", 1, "without_tiles=lava"))),
                HasSubstr(R"(nauvis has no tile "lava")"));
    EXPECT_THAT(error_of(stock().settings("gleba", 1)), HasSubstr("only: nauvis, vulcanus"));
    Settings settings = settings_of("nauvis", 1);
    for (const auto& [key, value] : {std::pair("richnes", "1"),
                                     {"richness", "much"},
                                     {"cliff_elevation_interval", "0"},
                                     {"control:water", "1"},
                                     {"control:water:size", "-1"},
                                     {"control:aux:size", "1"},
                                     {"property:a", " "},
                                     {"width", "0"},
                                     {"starting_points", "1"},
                                     {"no_entities", "yes"}}) {
        EXPECT_THAT(error_of(settings.set(key, value)), HasSubstr(key));
    }
    EXPECT_EQ(to_json(to_record(settings)), to_json(to_record(settings_of("nauvis", 1))));
    EXPECT_THAT(settings.controls, IsEmpty());
}

TEST(CliffExplanations, CountEachEdgeOnceAndEachGateApart) {
    // The wall crosses one edge in each of the 9 rows of corners, at y = 0, 4, ... 32.
    const CliffExplanation counts = value_of(explain_cliffs(
        wall("nauvis",
             "property:cliff_elevation=x - 1;property:cliffiness=(min(y,\n 11 - y, y - 3, 5) > 0) * 10"),
        {0, 0, 32, 32}));
    EXPECT_EQ(counts.edges, 144);
    EXPECT_EQ(counts.below_zero, 9 + 8);
    EXPECT_EQ(counts.below_first_level, 3 * 9 + 4 * 8);
    EXPECT_EQ(counts.between_levels, 3 * 9 + 4 * 8);
    EXPECT_EQ(counts.closed_by_cliffiness, 7);
    EXPECT_EQ(counts.crossed, 2);
    EXPECT_EQ(counts.queued, 3);
    using ::testing::FieldsAre;
    EXPECT_THAT(counts.gates, ElementsAre(FieldsAre("y", 1, 0), FieldsAre("11 - y", 6, 6),
                                          FieldsAre("y - 3", 1, 0), FieldsAre("5", 0, 0)));
}

TEST(CliffExplanations, AddUpOnTheStockPlanets) {
    for (const std::string planet : {"nauvis", "vulcanus"}) {
        const Surface surface = surface_of(planet, 123456);
        constexpr Area area{1500, 1500, 1756, 1756};
        const CliffExplanation counts = value_of(explain_cliffs(surface, area));
        EXPECT_EQ(counts.below_zero + counts.below_first_level + counts.between_levels +
                      counts.closed_by_cliffiness + counts.cleared_by_repair + counts.crossed,
                  counts.edges);
        EXPECT_EQ(counts.on_map, value_of(find_cliffs(surface, area)).size());
        EXPECT_EQ(counts.gates.size(), planet == "nauvis" ? 6 : 0);
    }
}

TEST(Previews, LeaveOutACliffAtTheirRimAsTheGameDoesUnlessToldNotTo) {
    // The box of the cliff at y = 30.5 reaches into the next chunk.
    const auto rim = [](const PreviewOptions& options) {
        return value_of(draw_preview(wall("nauvis"), {18, 31, 19, 32}, options)).pixels[0];
    };
    EXPECT_EQ(rim({.terrain = false, .isolated = false}), (Rgba{144, 119, 87, 255}));
    EXPECT_EQ(rim({.terrain = false}), (Rgba{0, 0, 0, 255}));
}

TEST(Previews, AtAnotherScaleShowTheSameTiles) {
    const Surface surface = surface_of("vulcanus", 123456);
    constexpr Area area{1490, 1530, 1586, 1626};
    // Ore is not chequered on a coarse picture.
    const Image whole = value_of(draw_preview(surface, area, {.resources = false}));
    for (const auto& [tiles, pixels] : {std::pair(3, 1), {48, 1}, {1, 2}}) {
        const Image image = value_of(draw_preview(
            surface, area, {.resources = false, .tiles_per_pixel = tiles, .pixels_per_tile = pixels}));
        std::vector<Rgba> expected;
        const std::int32_t side = 96 * pixels / tiles;
        for (std::int32_t y = 0; y < side; ++y) {
            for (std::int32_t x = 0; x < side; ++x)
                expected.push_back(whole.pixels[y * tiles / pixels * 96 + x * tiles / pixels]);
        }
        EXPECT_TRUE(std::ranges::equal(image.pixels, expected)) << tiles;
    }
    EXPECT_THAT(error_of(draw_preview(surface, area, {.tiles_per_pixel = 0})), HasSubstr("64"));
}

TEST(Previews, OfAnExpressionRunFromItsLeastValueToItsGreatest) {
    const auto drawn = [](const ExpressionLayer& layer) {
        return value_of(draw_expression(wall("nauvis"), {0, 0, 8, 1}, layer, {.cliffs = false}));
    };
    const ExpressionPicture ramp = drawn({.expression = "x * (x - 3) / (x - 3)", .has_legend = false});
    EXPECT_THAT(ramp.range, ElementsAre(0, 7));
    ASSERT_EQ(ramp.image.pixels.size(), 8);
    EXPECT_EQ(ramp.image.pixels[3], (Rgba{255, 0, 255, 255}));
    EXPECT_LT(ramp.image.pixels[1][1], ramp.image.pixels[2][1]);

    const Image clipped = drawn({.expression = "x", .range = {{2, 4}}}).image;
    EXPECT_EQ(clipped.pixels[1], ramp.image.pixels[0]);
    EXPECT_EQ(clipped.pixels[5], ramp.image.pixels[7]);
    EXPECT_GT(clipped.height, 1);

    const ExpressionPicture cells = drawn({.expression = "x", .on_lattice = true});
    EXPECT_THAT(cells.range, ElementsAre(0, 4));
    EXPECT_EQ(cells.image.pixels[3], cells.image.pixels[0]);
}

TEST(LongWork, TellsOfItsProgressUpToTheWhole) {
    const Surface surface = wall("vulcanus");
    constexpr Area area{0, 0, 96, 96};
    std::vector<double> parts;
    const ProgressSink sink = [&](std::uint64_t done, std::uint64_t total) {
        parts.push_back(static_cast<double>(done) / static_cast<double>(total));
    };
    const auto expect_progress = [&](const auto& result) {
        EXPECT_TRUE(result.has_value());
        ASSERT_GE(parts.size(), 3);
        EXPECT_TRUE(std::ranges::is_sorted(parts));
        EXPECT_EQ(parts.back(), 1);
        parts.clear();
    };
    expect_progress(find_cliffs(surface, area, {.progress = sink}));
    expect_progress(explain_cliffs(surface, area, {.progress = sink}));
    expect_progress(draw_preview(surface, area, {.progress = sink}));
    expect_progress(find_resources(surface, area, 2, sink));
    expect_progress(find_crater_candidates(surface, area, 2, sink));
}

TEST(Previews, DrawEachLayerAskedForAndNothingBeyondTheMap) {
    constexpr Rgba black{0, 0, 0, 255};
    constexpr Rgba cliff{144, 119, 87, 255};
    constexpr Rgba water{51, 83, 95, 255};
    const Surface surface = wall("nauvis", "property:elevation=if(x == 21, -1, 50);width=44");
    const auto row = [&](const PreviewOptions& options) {
        const Image image = value_of(draw_preview(surface, {16, 5, 23, 6}, options));
        return std::vector(image.pixels.begin(), image.pixels.end());
    };
    using ::testing::_;
    EXPECT_THAT(row({.terrain = false}), ElementsAre(black, cliff, cliff, black, black, black, black));
    EXPECT_THAT(row({.cliffs = false}), ElementsAre(_, ::testing::Ne(cliff), _, _, _, water, black));
}

}  // namespace
}  // namespace urtext::testing
