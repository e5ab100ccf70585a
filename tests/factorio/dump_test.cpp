#include <set>

#include "factorio/support.hpp"
#include "support/binary.hpp"
#include "urtext/factorio/choices.hpp"
#include "urtext/factorio/preview.hpp"

namespace urtext::testing {
namespace {

std::string dump_text() {
    return read_text(own_data("factorio/modded-dump.json"));
}

Surface mesa(const std::string& text = dump_text()) {
    return surface_of("mesa", 42, {}, value_of(Definitions::from_dump(text)));
}

// The same planet in place of Vulcanus, with lava for its brine and coal for its salt.
Surface mesa_given_directly() {
    const Definitions definitions = value_of(stock().with(R"(
wave(layer, frequency) = multioctave_noise(x, y, 0.6, map_seed, layer + 500, 3, frequency)
raw_height = (wave(1, 1 / 90) + wave(2, 1 / 25) / 4) * 60
vulcanus_elevation = raw_height + floor(raw_height / 16) * 4 + 40
cliffiness_basic = min(wave(3, 1 / 40) + 1.2, 1)
'tile:lava:probability' = 1000 * (14 - elevation > 0.5) - 1e9 * (14 - elevation <= 0.5)
'tile:lava-hot:probability' = -inf
'tile:volcanic-cracks:probability' = 0
'tile:volcanic-cracks-warm:probability' = 0
'tile:volcanic-smooth-stone-warm:probability' = 0
'tile:volcanic-jagged-ground:probability' = 0
'tile:volcanic-soil-light:probability' = 0
vulcanus_coal_probability = (wave(4, 1 / 30) > 1) * 2
vulcanus_coal_richness = x + 100
'entity:calcite:probability' = -1
'entity:tungsten-ore:probability' = -1
'entity:sulfuric-acid-geyser:probability' = 0
)"));
    return surface_of("vulcanus", 42, "cliff_elevation_0=15;cliff_elevation_interval=30;cliff_smoothing=0.5",
                      definitions);
}

TEST(DataDumps, GiveTheCliffsOfTheSameDefinitionsGivenDirectly) {
    constexpr Area area{-200, -150, 200, 150};
    std::size_t before = SIZE_MAX;
    for (const Stage stage : {Stage::queue, Stage::preview, Stage::map}) {
        const std::vector<Cliff> cliffs = value_of(find_cliffs(mesa(), area, {stage}));
        EXPECT_TRUE(cliffs == value_of(find_cliffs(mesa_given_directly(), area, {stage})));
        EXPECT_GT(cliffs.size(), 400);
        EXPECT_LT(cliffs.size(), std::exchange(before, cliffs.size()));
    }
}

TEST(DataDumps, GiveSettingsColoursAndResources) {
    const Definitions definitions = value_of(Definitions::from_dump(dump_text()));
    EXPECT_EQ(value_of(definitions.settings("moon", 1)).surface_seed, 6);
    EXPECT_EQ(value_of(definitions.settings("mesa", 0)).controls.at("salt").frequency, std::sqrt(2.0f));
    EXPECT_THAT(error_of(definitions.settings("nauvis", 0)), HasSubstr("only: mesa, moon"));
    EXPECT_TRUE(definitions.reads("control:mesa_cliff:frequency"));
    EXPECT_FALSE(definitions.reads("control:water:size"));

    const Image image = value_of(draw_preview(mesa(), {-100, -100, 100, 100}, {.cliffs = false}));
    EXPECT_THAT((std::set<Rgba>(image.pixels.begin(), image.pixels.end())),
                ElementsAre(Rgba{0, 51, 255, 255}, Rgba{200, 150, 0, 255}, Rgba{255, 255, 255, 255}));
    EXPECT_THAT(value_of(find_resources(mesa(), {-300, -100, -100, 100})), IsEmpty());

    const Surface gentle = mesa(replaced(dump_text(), R"("map_color": [1, 1, 1],
      "autoplace": {"control")",
                                         R"("cliff_removal_probability": 0, "autoplace": {"control")"));
    EXPECT_GT(value_of(find_cliffs(gentle, {0, 0, 200, 200})).size(),
              value_of(find_cliffs(mesa(), {0, 0, 200, 200})).size());
}

TEST(DataDumps, HaveTheirOwnPresets) {
    const Definitions modded = value_of(Definitions::from_dump(case_text("preset-in-dump.json")));
    const auto value_with = [&](const char* name, const char* expression) {
        const Surface surface =
            value_of(Surface::create(modded, value_of(settings_for(modded, {.preset = name}))));
        return value_of(value_of(surface.compile(expression)).at(std::array{Point{}})).at(0);
    };
    EXPECT_EQ(value_with("rail-world", "var('control:tin:size')"), 3);
    EXPECT_EQ(value_with("narrow", "map_height"), 64);
    EXPECT_THAT(error_of(modded.preset("lakes")), HasSubstr("only: narrow, rail-world"));
}

// As the mod Igrys does, whose resources have no autoplace-control.
TEST(DataDumps, MayReadTheSlidersOfAControlThatTheyDoNotDeclare) {
    const Definitions modded = value_of(Definitions::from_dump(R"json({
        "planet": {"p": {"map_gen_settings": {}}},
        "noise-expression": {"ore": {"expression": "var('control:tin-ore:size') + inner",
                                     "local_expressions": {"inner": "2 * control:zinc:richness"}}}})json"));
    const auto ore_with = [&](const char* changes) {
        return value_of(value_of(surface_of("p", 1, changes, modded).compile("ore")).at(std::array{Point{}}))
            .at(0);
    };
    EXPECT_EQ(ore_with(""), 3);
    EXPECT_EQ(ore_with("control:tin-ore:size=4"), 6);
    EXPECT_THAT(error_of(surface_of("p", 1, {}, modded).compile("control:tin:size")),
                HasSubstr("is not defined"));
}

TEST(DataDumps, TileNamesAndSettingsOutliveTheirSurface) {
    const auto surface = [] {
        return surface_of("p", 1, {}, value_of(Definitions::from_dump(case_text("tie.json"))));
    };
    const Array<std::string_view> names = value_of(surface().tiles({-1, 0, 1, 1}));
    const Settings& settings = surface().settings();
    EXPECT_THAT(names, ElementsAre("ground", "meadow"));
    EXPECT_EQ(settings.planet, "p");
}

TEST(DataDumps, EquallyProbableTilesGoByTheirAutoplaceOrderAndThenByName) {
    const auto tiles = [](const std::string& dump) {
        const Surface surface = surface_of("p", 1, {}, value_of(Definitions::from_dump(dump)));
        const Array<std::string_view> names = value_of(surface.tiles({-1, 0, 1, 1}));
        return std::vector<std::string>(names.begin(), names.end());
    };
    const std::string tie = case_text("tie.json");
    EXPECT_THAT(tiles(tie), ElementsAre("ground", "meadow"));
    EXPECT_THAT(tiles(replaced(replaced(tie, R"("order":"a")", R"("order":"c")"), R"("order":"z")",
                               R"("order":"a")")),
                ElementsAre("ground", "ground"));
}

TEST(DataDumps, AnEntityWhoseProbabilityIsNanIsNoCandidate) {
    // The boulder joins the salt's group, and comes first in it.
    const Surface surface = mesa(replaced(dump_text(), R"x("order": "a", "probability_expression": 0.01)x",
                                          R"x("order": "b", "probability_expression": "sqrt(-1)")x"));
    const std::vector<Entity> salt = value_of(find_resources(mesa(), {0, 0, 200, 200}));
    EXPECT_GT(salt.size(), 10);
    EXPECT_TRUE(value_of(find_resources(surface, {0, 0, 200, 200})) == salt);
}

TEST(DataDumps, AFaultNamesItsPlace) {
    const auto refusal = [](const std::string& text, std::string_view planet = "mesa") {
        return error_of(Definitions::from_dump(text, "dump.json").and_then([&](const Definitions& all) {
            return find_cliffs(surface_of(planet, 1, {}, all), {0, 0, 64, 64});
        }));
    };
    const auto with = [&](std::string_view part, std::string_view other) {
        return refusal(replaced(dump_text(), part, other));
    };
    EXPECT_EQ(refusal("\uFEFF" + dump_text()), "(no error)");
    EXPECT_THAT(refusal(dump_text().substr(0, 900)),
                AllOf(HasSubstr("dump.json"), HasSubstr("this is not JSON")));
    EXPECT_THAT(refusal(dump_text() + " {}"), HasSubstr("this is not JSON"));
    EXPECT_THAT(refusal(read_text(own_data("cases/command/dump-utf16.json"))),
                HasSubstr("the text is UTF-16"));
    EXPECT_THAT(refusal("[1e999]"), HasSubstr("this is not JSON"));
    EXPECT_THAT(refusal("{}"), HasSubstr("expected the file that factorio --dump-data writes"));
    EXPECT_THAT(refusal("[1]"), HasSubstr("the file: found a table"));
    EXPECT_THAT(refusal(std::string(100'000, '[')), HasSubstr("nested more than 256 deep"));
    EXPECT_THAT(
        with("\"cliff_elevation_0\": 15", "\"cliff_elevation_0\": \"low\""),
        HasSubstr(
            R"(planet.mesa.map_gen_settings.cliff_settings.cliff_elevation_0: found "low", expected a number)"));
    EXPECT_THAT(with("layer + 500", "layer + rough"),
                HasSubstr(R"(dump.json: wave.salted: column 9, at "rough": "rough" is not defined)"));
    EXPECT_THAT(with("\"rough\": 4", R"("rough": "swell")"),
                HasSubstr("mesa-height.swell -> mesa-height.rough -> mesa-height.swell"));
    EXPECT_THAT(with(R"("cliffiness": "mesa_gate")", R"("cliffiness": "never_used")"),
                HasSubstr("never_used: column 25"));
    EXPECT_THAT(with("[[-2, -1.5]", "[[-200, -1.5]"), HasSubstr("reaches more than 15 tiles"));
    EXPECT_THAT(
        with(R"("control": "salt",)", R"("control": "salt", "tile_restriction": [{"first": "brine"}],)"),
        HasSubstr(R"("salt" has a pair of tiles in its tile_restriction)"));
    EXPECT_THAT(with("0.01}", R"(0.01, "placement_density": 65})"), HasSubstr("from 0 to 64"));
    EXPECT_THAT(with("[[-1, -1], [1, 1]]", "[[-1, -1], [1, 16]]"),
                HasSubstr(R"("boulder" has a box that reaches)"));
    EXPECT_THAT(refusal(dump_text(), "moon"),
                HasSubstr(R"(the cliff "cliff-wide" is not supported: its grid)"));
}

TEST(DataDumps, ThatAreAlteredAreRefusedOrDrawn) {
    const std::string good = dump_text();
    const std::vector<std::string> values{"null", "[]", "{}", "-1e300", "\"x\"", "true", "[[1]]", "0"};
    int drawn = 0;
    int tried = 0;
    for (std::size_t colon = good.find("\": "); colon != std::string::npos;
         colon = good.find("\": ", colon + 1)) {
        // The old value moves to a key that nothing reads.
        const std::string altered = good.substr(0, colon + 3) + values[tried++ % values.size()] +
                                    ", \"unread\": " + good.substr(colon + 3);
        const auto picture =
            Definitions::from_dump(altered)
                .and_then([](const Definitions& all) {
                    return all.settings("mesa", 1).and_then(
                        [&](const Settings& settings) { return Surface::create(all, settings); });
                })
                .and_then([](const Surface& surface) { return draw_preview(surface, {0, 0, 32, 32}); });
        drawn += picture ? 1 : 0;
    }
    EXPECT_THAT(drawn, AllOf(::testing::Gt(20), ::testing::Lt(tried - 20)));
}

}  // namespace
}  // namespace urtext::testing
