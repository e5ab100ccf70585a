// Worked cases of the tile correction and of the entities' rules.
#include "factorio/data/table_text.hpp"
#include "factorio/support.hpp"
#include "urtext/factorio/map.hpp"
#include "urtext/factorio/preview.hpp"

namespace urtext::testing {
namespace {

using ::testing::Each;
using ::testing::Field;
using ::testing::FieldsAre;
using ::testing::SizeIs;

/// A planet that is low ground but for a pool at x < 0, with the JSON `prototypes` of the entities `listed`.
Surface planet_with(const std::string& listed, const std::string& prototypes, std::string_view changes = {}) {
    std::string list;
    for (const std::string& name : split(listed, ' '))
        list += (list.empty() ? "\"" : ", \"") + name + "\": {}";
    const std::string dump = R"({"planet": {"p": {"map_gen_settings": {"autoplace_settings": {
        "tile": {"settings": {"low": {}, "high": {}, "deep": {}}}, "entity": {"settings": {)" +
                             list + R"(}}}}}},
      "tile": {
        "low": {"layer": 1, "map_color": [100, 100, 100], "autoplace": {"probability_expression": 1}},
        "high": {"layer": 2, "autoplace": {"probability_expression": 0}},
        "shallow": {"layer_group": "water", "collision_mask": {"layers": {"water_tile": true}}},
        "deep": {"layer_group": "water", "allowed_neighbors": ["shallow"], "collision_mask": {"layers": {"water_tile": true}},
                 "autoplace": {"probability_expression": "2 * (x < 0) - 0.5"}}})" +
                             (prototypes.empty() ? "" : ", ") + prototypes + "}";
    return surface_of("p", 1, changes, value_of(Definitions::from_dump(dump)));
}

std::vector<std::string> tile_row(const Surface& surface, std::int32_t x0, std::int32_t x1, std::int32_t y) {
    const Array<std::string_view> names = value_of(find_tiles(surface, {x0, y, x1, y + 1}));
    return {names.begin(), names.end()};
}

std::vector<MapEntity> entities_in(const Surface& surface, const Area& area = {0, 0, 32, 32}) {
    return value_of(find_entities(surface, area));
}

TEST(TileCorrection, PutsTheLinkingTileBetweenTwoThatMayNotTouch) {
    const Surface pool = planet_with("", "");
    EXPECT_THAT(value_of(pool.tiles({-1, 5, 1, 6})), ElementsAre("deep", "low"));
    // The western chunk comes first, and its walks change the tiles beside its own.
    EXPECT_THAT(tile_row(pool, -2, 2, 5), ElementsAre("deep", "deep", "shallow", "low"));
}

TEST(TileCorrection, WidensALowTileBetweenHigherOnesAndLeavesAHighOne) {
    const auto with_high = [](const std::string& where) {
        return planet_with("", "", "property:tile:high:probability=2 * (" + where + ")");
    };
    // The walk from 9,9 fixes the tiles west of the low one, so those east of it give way.
    EXPECT_THAT(tile_row(with_high("(x != 10) + (y != 10)"), 9, 13, 10),
                ElementsAre("high", "low", "low", "high"));
    EXPECT_THAT(tile_row(with_high("(x == 10) * (y == 10)"), 9, 12, 10), ElementsAre("low", "high", "low"));
}

TEST(TileCorrection, LeavesWhatLiesBeyondAFiniteMap) {
    EXPECT_THAT(tile_row(planet_with("", "", "width=20"), -11, -9, 0), ElementsAre("out-of-map", "deep"));
}

TEST(Maps, AreTheSameInEveryTilingWithAnyJobsAndWithThePlainCode) {
    for (const auto& [planet, area] :
         {std::pair("nauvis", Area{-20, -120, 140, 10}), {"vulcanus", Area{1560, 1600, 1720, 1730}}}) {
        const Surface surface = surface_of(planet, 123456);
        const Surface plain = value_of(Surface::create(stock(), surface.settings(), {.plain = true}));
        const Array<std::string_view> tiles = value_of(find_tiles(surface, area, {.jobs = 3}));
        EXPECT_TRUE(std::ranges::equal(value_of(find_tiles(plain, area, {.jobs = 1})), tiles));
        EXPECT_FALSE(std::ranges::equal(value_of(surface.tiles(area)), tiles));

        const std::vector<MapEntity> whole = value_of(find_entities(surface, area, {.jobs = 3}));
        EXPECT_GT(whole.size(), 500);
        std::vector<MapEntity> tiled;
        for (std::int32_t x = area.x0; x < area.x1; x += 80) {
            for (std::int32_t y = area.y0; y < area.y1; y += 65)
                std::ranges::copy(value_of(find_entities(surface, {x, y, x + 80, y + 65}, {.jobs = 1})),
                                  std::back_inserter(tiled));
        }
        std::ranges::sort(tiled, {}, [](const MapEntity& one) { return std::tie(one.y, one.x, one.name); });
        EXPECT_TRUE(tiled == whole);

        std::vector<MapEntity> resources = whole;
        std::erase_if(resources, [](const MapEntity& one) { return one.kind != EntityKind::resource; });
        EXPECT_THAT(resources, ::testing::Not(IsEmpty()));
        EXPECT_TRUE(value_of(find_entities(surface, area, {.kinds = std::vector{EntityKind::resource}})) ==
                    resources);
        EXPECT_EQ(std::ranges::count(whole, EntityKind::cliff, &MapEntity::kind),
                  std::ssize(value_of(find_cliffs(surface, area))));
    }
}

TEST(Entities, OfAResourceStandAtTheCentreWithAWholeAmount) {
    const Surface surface =
        planet_with("ore", R"j("resource": {"ore": {"collision_box": [[-0.1, -0.1], [0.1, 0.1]], "autoplace":
        {"probability_expression": "y == 3", "richness_expression": "if(x == 7, 1e20, (x - 4) * 0.75) * (x < 9)"}}})j");
    const auto ore = [](double x, std::uint32_t amount) {
        return MapEntity{x, 3.5, "ore", EntityKind::resource, amount};
    };
    EXPECT_THAT(entities_in(surface),
                ElementsAre(ore(5.5, 1), ore(6.5, 1), ore(7.5, UINT32_MAX), ore(8.5, 3)));
}

TEST(Entities, OnTheGridStandByTheirSizeAndTheLastTileComesFirst) {
    const Surface surface =
        planet_with("hut", R"j("simple-entity": {"hut": {"collision_box": [[-1.4, -0.9], [1.4, 0.9]],
        "autoplace": {"probability_expression": "(y == 3) * (x < 11)"}}})j");
    // The one at 1.5 would touch the shallow water at x = 0.
    EXPECT_THAT(entities_in(surface),
                ElementsAre(MapEntity{4.5, 3, "hut"}, MapEntity{7.5, 3, "hut"}, MapEntity{10.5, 3, "hut"}));
}

TEST(Entities, OfAnEarlierChunkHaveTheRightOfWay) {
    const Surface surface =
        planet_with("hut", R"j("simple-entity": {"hut": {"collision_box": [[-1.4, -1.4], [1.4, 1.4]],
        "autoplace": {"probability_expression": "(x + y == 63) * (abs(x - y) == 1)"}}})j");
    EXPECT_THAT(entities_in(surface, {0, 0, 64, 64}), ElementsAre(MapEntity{32.5, 31.5, "hut"}));
    EXPECT_THAT(value_of(find_entities(surface, {0, 0, 64, 64}, {.generated = Area{0, 32, 32, 64}})),
                ElementsAre(MapEntity{31.5, 32.5, "hut"}));
}

TEST(Entities, KeepToTheirTilesAndAreTriedAsOftenAsTheirDensitySays) {
    const Surface surface =
        planet_with("moss", R"j("simple-entity": {"moss": {"flags": ["placeable-off-grid"],
        "collision_mask": {"layers": {}}, "autoplace": {"probability_expression": 1, "tile_restriction": ["shallow"], "placement_density": 3}}})j");
    const std::vector<MapEntity> moss = entities_in(surface, {-32, 0, 32, 32});
    EXPECT_THAT(moss,
                AllOf(SizeIs(3 * 32), Each(Field(&MapEntity::x, AllOf(::testing::Ge(0), ::testing::Lt(1))))));
}

TEST(Entities, AResourceRemovesATreeThatItLikelyWouldInTheGame) {
    const Surface surface = planet_with("ore oak", R"j(
        "resource": {"ore": {"tree_removal_probability": 0.8, "tree_removal_max_distance": 100,
                             "autoplace": {"order": "b", "probability_expression": "y == 0"}}},
        "tree": {"oak": {"collision_box": [[-0.2, -0.2], [0.2, 0.2]], "autoplace": {"order": "a", "probability_expression": "(y == 0) * (x > 1) * (x < 64)"}}})j");
    // The chance is 0.8 * (1 - 0.612 * 0.612), a half, at 61.2 tiles.
    EXPECT_THAT(
        value_of(find_entities(surface, {0, 0, 96, 1}, {.kinds = std::vector{EntityKind::tree}})),
        ElementsAre(Field(&MapEntity::x, 61.5), Field(&MapEntity::x, 62.5), Field(&MapEntity::x, 63.5)));
}

TEST(Entities, InHeapsAreRefused) {
    const auto refusal = [](int density, int half_size) {
        const Surface heaps = planet_with(
            "fog", fmt::format(R"j("simple-entity": {{"fog": {{"collision_box": [[-{1}, -{1}], [{1}, {1}]],
            "collision_mask": {{"layers": {{}}}}, "autoplace": {{"probability_expression": 1, "placement_density": {0}}}}}}})j",
                               density, half_size));
        return error_of(find_entities(heaps, {0, 0, 1, 1}));
    };
    EXPECT_THAT(refusal(17, 0), HasSubstr("more than 16384 entities"));
    EXPECT_THAT(refusal(1, 14), HasSubstr("more than 256 deep"));
    EXPECT_EQ(refusal(2, 1), "(no error)");
}

TEST(Entities, StayWithinAFiniteMap) {
    const std::vector<MapEntity> all =
        entities_in(surface_of("nauvis", 123456, "height=20"), {-400, -64, 400, 64});
    EXPECT_THAT(all, AllOf(SizeIs(::testing::Gt(100)),
                           Each(Field(&MapEntity::y, AllOf(::testing::Gt(-10), ::testing::Lt(10))))));
}

TEST(Entities, AStreamEndsWhenItsSinkSaysSo) {
    int calls = 0;
    value_of(stream_entities(surface_of("nauvis", 1), {0, -1'000'000, 32, 1'000'000}, {},
                             [&](std::span<const MapEntity> /*entities*/) { return ++calls < 2; }));
    EXPECT_EQ(calls, 2);
}

TEST(Entities, OfNauvisAreThoseOfTheCases) {
    const Surface surface = surface_of("nauvis", 123456);
    EXPECT_EQ(
        std::ranges::count(value_of(find_resources(surface, {0, 0, 512, 512})), "crude-oil", &Entity::name),
        8);
    EXPECT_THAT(value_of(value_of(surface.compile("enemy_base_probability"))
                             .at(value_of(parse_points(case_text("spot-peak.txt"))))),
                ElementsAre(-1.21340132f));
    EXPECT_THAT(value_of(find_resources(surface_of("nauvis", 123, "version=2.0"), {-32, -32, 32, 32})),
                AllOf(SizeIs(20), Each(Field(&Entity::name, "iron-ore"))));
}

TEST(Previews, BlendTreesChequerOreAndCountWhatTheyDraw) {
    const Surface surface = planet_with("ore oak", R"j(
        "resource": {"ore": {"map_color": [1, 0, 0], "collision_box": [[-0.1, -0.1], [0.1, 0.1]],
            "autoplace": {"order": "b", "probability_expression": "(y == 4) * (x >= 4) * (x < 8)", "richness_expression": 7}}},
        "tree": {"oak": {"collision_box": [[-0.2, -0.2], [0.2, 0.2]], "autoplace": {"order": "a", "probability_expression": "(y == 4) * (x == 8)"}}})j");
    constexpr Rgba ground{100, 100, 100, 255};
    constexpr Rgba ore{255, 0, 0, 255};
    constexpr Area row{4, 4, 9, 5};
    EXPECT_THAT(value_of(draw_preview(surface, row)).pixels, ElementsAre(ground, ground, ore, ore, ground));
    EXPECT_EQ(value_of(draw_preview(surface, row, PreviewOptions::all_layers())).pixels[4],
              (Rgba{79, 99, 79, 255}));
    EXPECT_THAT(value_of(draw_preview(surface, row, {.tiles_per_pixel = 4})).pixels,
                ElementsAre(ore, ground));
    EXPECT_THAT(
        value_of(count_on_preview(surface, row)),
        ElementsAre(FieldsAre("oak", EntityKind::tree, 1, 0), FieldsAre("ore", EntityKind::resource, 4, 28)));
}

}  // namespace
}  // namespace urtext::testing
