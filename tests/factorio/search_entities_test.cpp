// The conditions on entities and on spots, and that no fast stage changes a hit.
#include <fmt/format.h>

#include "factorio/search_support.hpp"
#include "urtext/factorio/map.hpp"

namespace urtext::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::SizeIs;

/// The hits, which must be the same without fast stages.
SeedHits either_way(Search search, const std::vector<std::string>& conditions,
                    std::string_view planet = "nauvis", std::string_view changes = {},
                    const Definitions& definitions = stock()) {
    SeedHits fast = hits_among(searched(search, conditions, planet, changes, definitions));
    search.fast_stages = false;
    EXPECT_EQ(fast, hits_among(searched(search, conditions, planet, changes, definitions)))
        << conditions.at(0);
    return fast;
}

TEST(EntitySearch, MeasuresWhatFindEntitiesLists) {
    struct Case {
        const char* planet;
        const char* changes;
        std::vector<std::string> names;
    };
    for (const auto& [planet, changes, names] :
         {Case{"nauvis",
               "starting_area=0.3;control:enemy-base:frequency=6;control:crude-oil:frequency=6;height=250",
               {"iron-ore", "resources", "trees", "nests", "worms", "big-rock"}},
          Case{"vulcanus",
               "property:entity:crater-cliff:probability=0.001",
               {"coal", "resources", "crater-cliff"}}}) {
        const std::uint32_t seed = value_of(stock().settings(planet, 123456)).surface_seed;
        const auto all = value_of(find_entities(surface_of(planet, seed, changes), {-160, -180, 181, 161}));
        for (const std::string& name : names) {
            double count = 0;
            double amount = 0;
            double distance = HUGE_VAL;
            for (const MapEntity& entity : all) {
                const double away =
                    std::sqrt((entity.x - 10) * (entity.x - 10) + (entity.y + 10) * (entity.y + 10));
                if (away > 170 || (entity.name != name && std::string(name_of(entity.kind)) + 's' != name))
                    continue;
                ++count;
                amount += entity.amount;
                distance = std::min(distance, away);
            }
            EXPECT_GT(count, 0) << name;
            // With each bound at the very value, a fast stage that is too bold loses the seed.
            std::vector<std::string> conditions{fmt::format("count({}) == {} within 170", name, count),
                                                fmt::format("distance({}) == {} within 170", name, distance)};
            if (amount > 0) conditions.push_back(fmt::format("amount({}) >= {} within 170", name, amount));
            const SeedHits hits = either_way({123456, 123456, 1, {}, 10, -10}, conditions, planet, changes);
            ASSERT_THAT(hits, SizeIs(1)) << name;
            EXPECT_EQ(hits[0].second.back(), amount > 0 ? amount : distance) << name;
        }
    }
}

TEST(EntitySearch, FastStagesChangeNoHit) {
    for (const char* condition : {"amount(iron-ore) > 300k within 80", "amount(stone) < 50k within 70",
                                  "distance(coal) < 45 within 64", "distance(copper-ore) > 55 within 64",
                                  "count(coal) != 0 within 50"}) {
        const std::size_t hits = either_way({1000, 1023}, {condition}).size();
        EXPECT_THAT(hits, AllOf(::testing::Gt(0), ::testing::Lt(24))) << condition;
    }
}

TEST(EntitySearch, RefusesWhatCannotBeMeasured) {
    EXPECT_THAT(error_of(searched({}, {"amount(iron) > 0"})),
                AllOf(HasSubstr("no entity \"iron\""), HasSubstr("iron-ore")));
    EXPECT_THAT(error_of(searched({}, {"amount(trees) > 0"})), HasSubstr("write count(trees)"));
    EXPECT_THAT(error_of(searched({}, {"nests == 0 within 4097"})), HasSubstr("expected 1 to 4096"));
    EXPECT_THAT(error_of(searched({}, {"spots(fish) > 0"})), HasSubstr("has no spot_noise"));
    EXPECT_THAT(error_of(searched({}, {"first_spot(crude-oil) < 9"})), HasSubstr("keeps to the start"));
    EXPECT_THAT(
        hits_among(searched({}, {"trees == 0", "distance(trees) > 9"}, "nauvis", "control:trees:size=0")),
        ElementsAre(std::pair(0U, std::vector{0.0, HUGE_VAL})));
}

// A cone of quantity q has the volume q, and is highest at its centre.
TEST(SpotSearch, MeasuresTheConesOfAnyDefinition) {
    const Definitions own = value_of(stock().with(R"(
mask = spot_noise(x, y, 1, 50, 9, 1, map_seed, 5, 0, 9, 64)
home = spot_noise(x, y, 9 * (distance < 300), 7000, 20, mask, map_seed, 6, 0, 20, 200, 0, 1, 0, 1)
away = spot_noise(x, y, 1, 900, 10, 1, map_seed, 7, 0, 10, 200, 0, 1, 0, 1)
my_ore = max(home, away) + 0 * mask + mask / 1000)"));
    const char* const changes = "width=200;height=200;property:entity:coal:probability=my_ore";
    const SeedHits hits = either_way({500, 509},
                                     {"start_spots(coal) > 0 within 150", "far_spots(coal) > 0 within 150",
                                      "spots(coal) > 0 within 150", "first_spot(coal) < 150"},
                                     "nauvis", changes, own);
    ASSERT_THAT(hits, SizeIs(10));
    for (const auto& [seed, measured] : hits) {
        const std::vector<float> heights = value_of(
            value_of(surface_of("nauvis", seed, changes, own).compile("home")).over({-100, -100, 100, 100}));
        const auto top = std::ranges::max_element(heights) - heights.begin();
        EXPECT_THAT(measured, ElementsAre(7000, 900, 7900,
                                          DoubleNear(std::hypot(top % 200 - 100, top / 200 - 100), 1e-9)));
    }
}

// The shares are those of ness056/fast-factorio-seed-finder, which has 2.0's constants.
TEST(SpotSearch, PassesAsManySeedsAsAnotherFinder) {
    for (const auto& [condition, share] : {std::pair("far_spots(iron-ore) >= 8M within 400", 0.097),
                                           {"first_spot(iron-ore) <= 50 within 256", 0.096}}) {
        const auto hits = static_cast<double>(
            hits_among(searched({1000, 40999}, {condition}, "nauvis", "version=2.0")).size());
        EXPECT_NEAR(hits / 40000, share, 0.007) << condition;
    }
}

TEST(SpotSearch, CompilingOnceChangesNoHit) {
    for (const char* version : {"version=2.0", "version=2.1"}) {
        EXPECT_THAT(either_way({330, 479},
                               {"spots(resources) > 0 within 600", "first_spot(stone) < 200",
                                "spots(nests) > 0 within 900"},
                               "nauvis", version),
                    SizeIs(::testing::Gt(100)));
    }
    EXPECT_THAT(either_way({0, 19}, {"spots(calcite) > 0 within 1500"}, "vulcanus"),
                SizeIs(::testing::Gt(10)));
}

}  // namespace
}  // namespace urtext::testing
