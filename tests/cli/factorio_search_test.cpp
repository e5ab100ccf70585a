#include <gmock/gmock.h>

#include "cli/factorio_words.hpp"
#include "support/desk.hpp"

namespace urtext::testing {
namespace {

TEST(SearchVerb, ShardsOfASearchShareOutItsHits) {
    const std::string search = "search --seeds 10..20 --radius 1 --where max(map_seed%3)__==__0";
    EXPECT_EQ(factorio(search).out, "12\t0\n15\t0\n18\t0\n");
    EXPECT_EQ(factorio(search + " --shard 1/2").out, "15\t0\n");
    EXPECT_EQ(factorio(search + " --shard 2/2").out, "12\t0\n18\t0\n");
    EXPECT_EQ(factorio(search + " --shard 0/2").out, "12\t0\n18\t0\n");
    EXPECT_EQ(factorio(search + " --shard 50/99").out, "");
    EXPECT_EQ(factorio(search + " --limit 1 --json").out, "{\"seed\":12,\"measured\":[0.0]}\n");
}

TEST(SearchVerb, ASearchWithoutAHitExitsWith1) {
    const std::string search = "search --radius 1 --where max(map_seed%3)__==__0 --seeds ";
    EXPECT_EQ(factorio(search + "10..12").status, 0);
    EXPECT_EQ(factorio(search + "10..11").status, 1);
    EXPECT_EQ(factorio(search + "10..12 --shard 50/99").status, 1);
}

TEST(SearchVerb, ANamedStateServesOnlyItsOwnSearch) {
    const Desk desk;
    const std::string search =
        "urtext factorio search --seeds 10..20 --where 'max(map_seed % 3) == 0' --radius 1 --state ";
    EXPECT_EQ(desk.run(search + "s --limit 1").out, "12\t0\n");
    EXPECT_EQ(desk.run(search + "s --no-fast-stages").out, "12\t0\n15\t0\n18\t0\n");
    const std::string finished = desk.read("s");
    for (const char* other : {"s --preset lakes", "s --step 2 --center 2,2", "s --shard 1/2", "s -o s"})
        EXPECT_EQ(desk.run(search + other).status, 2) << other;
    EXPECT_EQ(desk.read("s"), finished);
}

}  // namespace
}  // namespace urtext::testing
