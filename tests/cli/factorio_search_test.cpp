#include <gmock/gmock.h>

#include "cli/factorio_words.hpp"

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

}  // namespace
}  // namespace urtext::testing
