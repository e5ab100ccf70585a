// The same level, however it was loaded.
#include <set>

#include "level/samples.hpp"

namespace urtext::testing {
namespace {

void expect_parity(SampleGame& game) {
    SCOPED_TRACE(game.level);
    const SampleGame::Outcome plain = game.visit_without_cache();
    GameFiles first_cache;
    for (const unsigned jobs : {1, 2, 8}) {
        game.options.jobs = jobs;
        fs::remove_all(game.options.cache.folder);
        const SampleGame::Outcome off = game.visit_without_cache();
        EXPECT_FALSE(fs::exists(game.options.cache.folder));
        const SampleGame::Outcome cold = game.visit();
        const SampleGame::Outcome warm = game.visit();
        for (const SampleGame::Outcome& other : {off, cold, warm}) {
            EXPECT_EQ(other.digest, plain.digest);
            EXPECT_EQ(other.warnings, plain.warnings);
        }
        EXPECT_TRUE(cold.hits == 0 && cold.misses > 0 && cold.writes == cold.misses)
            << cold.writes << ' ' << cold.misses;
        EXPECT_THAT((std::array{warm.hits, warm.misses, warm.writes, warm.corrupt}),
                    ElementsAre(cold.writes, 0, 0, 0));
        EXPECT_TRUE(warm.manifest_matched && !warm.manifest_written);
        if (jobs == 1) first_cache = game.cache_files();
        EXPECT_TRUE(game.cache_files() == first_cache);
    }
}

TEST(Parity, OfEverySampleInEveryRoleLooseAndArchived) {
    for (const char* engine : {"quake3", "idtech4", "xna"}) {
        for (const bool is_archived : {false, true}) {
            SampleGame game(engine, is_archived);
            for (const level::Role role :
                 {level::Role::singleplayer, level::Role::multiplayer, level::Role::dedicated}) {
                game.options.role = role;
                expect_parity(game);
            }
        }
    }
}

TEST(Parity, OfAPackedWorldWhichKeepsItsSharing) {
    SampleGame game("idtech4", true);
    game.level = "packed";
    expect_parity(game);
    const LoadedLevel warm = value_of(game.load());
    const idtech4::Md5r& world = *std::get<idtech4::Level>(warm.content).packed_world;
    EXPECT_EQ(warm.generation.counters().kinds.at("world").hits, 1U);
    EXPECT_TRUE(world.index_buffers.size() == 1 && world.meshes[0].draw.indices == 0 &&
                world.meshes[1].shadow.indices == 0);
}

TEST(Parity, OfARealMap) {
    SampleGame game("quake3", false);
    game.mounted = {baseoa()};
    game.level = "oa_ctf2";
    expect_parity(game);
}

TEST(Parity, OfRealMapsThatShareTheirRecords) {
    SampleGame game("quake3", false);
    game.mounted = {baseoa()};
    std::set<std::string> parsed;
    std::uint64_t hits = 0;
    for (const char* map : {"oa_dm1", "oa_dm2", "oa_dm4", "oa_ctf2"}) {
        game.level = map;
        const SampleGame::Outcome first = game.visit();
        EXPECT_EQ(first.digest, game.visit_without_cache().digest);
        hits += first.kinds.at("image").hits;
        for (const auto& [name, reason] : first.misses_by_name)
            EXPECT_TRUE(name.ends_with(".bsp") || parsed.insert(name).second) << name;
        game.options.role = level::Role::dedicated;
        EXPECT_EQ(game.visit().misses, 0U);
        game.options.role = level::Role::singleplayer;
    }
    EXPECT_GT(hits, 0U);
}

TEST(Parity, TwoLoadsAtOnceStoreWhatTheyShareOnce) {
    SampleGame game("quake3", true);
    game.files["maps/other.bsp"] = game.files["maps/arena.bsp"];
    game.store();
    game.options.jobs = 1;  // Nothing is written until they are closed.
    LoadedLevel first = value_of(game.load());
    game.level = "other";
    LoadedLevel second = value_of(game.load());
    EXPECT_EQ(first.generation.close().counters.writes, 5U);
    const Counters later = second.generation.close().counters;
    EXPECT_TRUE(later.misses == 5 && later.writes == 2);
    EXPECT_EQ(game.visit().hits, 5U);
}

TEST(Parity, OfTheCorpussLevelsAndModels) {
    if (!corpus()) GTEST_SKIP();
    SampleGame game("idtech4", false);
    for (const auto& [folder, level] : {std::pair("drap", "dm1"), {"q4dialect", "dm1"}}) {
        game.mounted = {*corpus() / "idtech4" / folder};
        game.level = level;
        expect_parity(game);
    }
    game.game_options = {"xna"};
    value_of(game.game_options.types.add_schema(read_text(source_folder() / "examples/xna/aether.schema")));
    game.mounted = {*corpus() / "xna/lzx"};
    game.level = "aether/dude";
    expect_parity(game);
}

TEST(Parity, TheDigestTellsOfAChangeToAnyAsset) {
    for (const char* engine : {"quake3", "idtech4"}) {
        SampleGame game(engine, true);
        const std::string digest = game.visit().digest;
        for (const auto& [name, content] : GameFiles(game.files)) {
            if (name.starts_with("maps/")) continue;
            game.files.erase(name);
            game.store();
            EXPECT_NE(game.visit().digest, digest) << name;
            game.files[name] = content;
        }
    }
}

}  // namespace
}  // namespace urtext::testing
