#include <gmock/gmock.h>

#include "support/desk.hpp"

namespace urtext::testing {
namespace {

TEST(FactorioMods, NeedAGameAndExcludeADump) {
    const Desk desk;
    for (const auto& [options, message] : {std::pair("--mods m", "--mods needs --game"),
                                           std::pair("--game g --data d", "only one of --game and --data")}) {
        const Outcome outcome = desk.run(std::string("urtext factorio eval --seed 1 x ") + options);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, ::testing::HasSubstr(message));
    }
}

TEST(FactorioMods, AreCachedAsAskedAndNeverOverwritten) {
    const Desk desk;
    desk.write("game/core/info.json", "{}");
    desk.write("game/base/info.json", R"({"name": "base", "version": "2.0.77"})");
    desk.write("game/base/data.lua", R"(data = {raw = {planet = {nauvis = {map_gen_settings = {}}}}})");
    desk.write("game/core/settings.lua", "data = {raw = {}}");
    desk.write("mods/notes.txt", "");
    const std::string eval = "urtext factorio eval --game game --mods mods --cache kept --seed 1 x ";
    const Outcome uncached = desk.run(eval + "--no-cache", "3 4\n");
    EXPECT_EQ(uncached.out, "3\n");
    EXPECT_THAT(uncached.err, ::testing::HasSubstr("warning: mods/notes.txt"));
    EXPECT_FALSE(desk.has("kept"));
    EXPECT_THAT(desk.run(eval + "&& urtext cache list --cache kept", "3 4\n").out,
                ::testing::HasSubstr("Factorio 2.0.77 (data stage)"));
    EXPECT_NE(desk.run(eval + "-o game/base/data.lua", "3 4\n").status, 0);
    EXPECT_THAT(desk.read("game/base/data.lua"), ::testing::StartsWith("data = "));
}

}  // namespace
}  // namespace urtext::testing
