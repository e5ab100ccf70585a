// The built-in definitions beside the game's own.
#include "factorio/data/catalog.hpp"
#include "factorio/game.hpp"
#include "factorio/surface/generator.hpp"
#include "urtext/factorio/preview.hpp"

namespace urtext::testing {
namespace {

class StockAndGame : public ::testing::Test {
protected:
    void SetUp() override {
        if (!external()) GTEST_SKIP() << "no external tier";
    }
};

TEST_F(StockAndGame, GiveTheSameEntitiesAndPictures) {
    const std::string sliders =
        "control:iron-ore:frequency=3;control:copper-ore:size=2;control:coal:richness=0.5;control:crude-oil:"
        "frequency=6;"
        "control:uranium-ore:frequency=6;control:stone:size=0;control:enemy-base:size=3;control:enemy-base:"
        "frequency=4;"
        "control:trees:size=1.5;control:trees:frequency=0.75;control:rocks:size=2;control:rocks:frequency=3;"
        "control:moisture:bias=-0.1;control:calcite:size=3;control:vulcanus_coal:richness=2;"
        "control:sulfuric_acid_geyser:frequency=2;starting_area=0.5";
    std::set<std::string> seen;
    for (const auto& [version, planet] :
         {std::pair("2.1.12", "nauvis"), {"2.0.77", "nauvis"}, {"2.1.12", "vulcanus"}}) {
        for (const auto& [changes, area] : {std::pair(std::string(), Area{-320, -320, 320, 320}),
                                            {sliders, Area{-192, -192, 192, 192}},
                                            {sliders, Area{5000, 0, 5512, 512}}}) {
            SCOPED_TRACE(fmt::format("{} {} {}", version, planet, area.x0));
            const Surface ours =
                surface_of(planet, 4711, "version=" + std::string(version, 3) + ';' + changes);
            const Surface games = surface_of(planet, 4711, changes, *game_definitions(version));
            const std::vector<MapEntity> entities = value_of(find_entities(games, area));
            EXPECT_TRUE(value_of(find_entities(ours, area)) == entities);
            EXPECT_TRUE(
                std::ranges::equal(value_of(draw_preview(ours, area, PreviewOptions::all_layers())).pixels,
                                   value_of(draw_preview(games, area, PreviewOptions::all_layers())).pixels));
            for (const MapEntity& entity : entities) seen.insert(entity.name);
        }
    }
    EXPECT_THAT(
        seen, ::testing::IsSupersetOf({"crude-oil", "uranium-ore", "behemoth-worm-turret", "fish", "calcite",
                                       "sulfuric-acid-geyser", "dry-tree", "crater-cliff"}));
}

TEST_F(StockAndGame, GiveEveryEntityOfNauvisTheSameProbability) {
    const Surface ours = surface_of("nauvis", 99, "control:temperature:bias=-1");
    const Surface games =
        surface_of("nauvis", 99, "control:temperature:bias=-1", *game_definitions("2.1.12"));
    const std::vector<RosterEntity>& entities = generator_of(games).roster().entities;
    EXPECT_TRUE(std::ranges::equal(entities, generator_of(ours).roster().entities, {}, &RosterEntity::name,
                                   &RosterEntity::name));
    for (const RosterEntity& entity : entities) {
        const auto field = [&](const Surface& surface) {
            return bits_of(value_of(value_of(surface.compile("var('entity:" + entity.name + ":probability')"))
                                        .on({{-2000, -2000}, 64, 64, 63})));
        };
        EXPECT_EQ(field(ours), field(games)) << entity.name;
    }
}

TEST_F(StockAndGame, AnOlderGameMissesAVoronoiPointTwoCellsAway) {
    const auto distances = [](const char* version) {
        const Surface surface = surface_of("nauvis", 1, {}, *game_definitions(version));
        return value_of(value_of(surface.compile("voronoi_facet_noise(x, y, 1, 1, 4, 'manhattan', 1)"))
                            .over({0, 0, 256, 256}));
    };
    const std::vector<float> wide = distances("2.1.12");
    const std::vector<float> narrow = distances("2.0.77");
    EXPECT_THAT(
        std::inner_product(wide.begin(), wide.end(), narrow.begin(), 0, std::plus(), std::not_equal_to()),
        AllOf(::testing::Gt(0), ::testing::Lt(256 * 256 / 100)));
}

TEST_F(StockAndGame, HaveTheSamePresets) {
    for (const char* name : {"default", "rich-resources", "marathon", "death-world", "death-world-marathon",
                             "rail-world", "ribbon-world", "lakes", "island"})
        EXPECT_EQ(to_json(to_record(value_of(game_definitions("2.1.12")->preset(name)))),
                  to_json(to_record(value_of(preset(name)))));
}

TEST_F(StockAndGame, NoNameOfTheGameIsTakenForThatOfARemovedMod) {
    const Catalog own = stock_catalog();
    for (const char* version : {"2.0.77", "2.1.12"}) {
        const Surface surface = surface_of("nauvis", 1, {}, *game_definitions(version));
        const Scope::Names& names = generator_of(surface).environment().named->expressions;
        EXPECT_GT(names.size(), 400);
        for (const auto& [name, definition] : names) {
            if (name.find(':') != std::string::npos) continue;
            EXPECT_TRUE(own.named.expressions.contains(name) || may_be_the_games_name(name)) << name;
        }
    }
}

TEST_F(StockAndGame, TheGameHasEveryNameThatItDefines) {
    const Surface surface = surface_of("nauvis", 1, {}, *game_definitions("2.1.12"));
    for (const auto& [name, definition] : generator_of(surface).environment().named->expressions)
        EXPECT_EQ(error_of(surface.compile("var('" + name + "')")), "(no error)");
}

}  // namespace
}  // namespace urtext::testing
