#include "core/limits.hpp"
#include "level/cache/folder.hpp"
#include "level/samples.hpp"
#include "support/table.hpp"

namespace urtext::testing {
namespace {

TEST(Controls, ReadingAndWritingAreSwitchedApart) {
    SampleGame game("idtech4", true);
    game.options.cache.write = false;
    EXPECT_EQ(game.visit().writes, 0U);
    EXPECT_FALSE(fs::exists(game.options.cache.folder));

    game.options.cache.write = true;
    const std::uint64_t all = game.visit().writes;
    game.options.cache.read = false;
    const auto unread = game.visit();
    EXPECT_TRUE(unread.hits == 0 && unread.writes == all && !unread.manifest_matched);

    game.options.cache = {.folder = game.options.cache.folder, .write = false};
    game.scratch.write(platform::to_utf8(game.cache_file("manifest")), "damaged");
    const GameFiles before = game.cache_files();
    EXPECT_EQ(game.visit().hits, all);
    EXPECT_TRUE(game.cache_files() == before);

    game.options.cache.enabled = false;
    const auto off = game.visit();
    EXPECT_TRUE(off.hits + off.misses + off.corrupt + off.learned == 0);
}

TEST(Controls, AKindMayBeLeftOut) {
    SampleGame game("idtech4", true);
    game.options.jobs = 1;
    game.options.cache.unwritten_kinds = {"animation"};
    game.visit();
    const auto unwritten = game.visit();
    EXPECT_TRUE(unwritten.misses == 1 && unwritten.writes == 0 && unwritten.kinds.at("animation").hits == 0);

    game.options.cache.unwritten_kinds = {};
    EXPECT_EQ(game.visit().writes, 1U);
    const auto warm = game.visit();
    game.options.cache.unread_kinds = {"animation"};
    const auto unread = game.visit();
    EXPECT_TRUE(unread.misses == 1 && unread.acquired == warm.acquired + 1);
}

std::vector<std::string> packed_levels(const SampleGame& game) {
    std::vector<std::string> levels;
    std::uint64_t total = 0;
    for (const level::CacheFile& file : value_of(level::list_cache(game.options.cache.folder))) {
        total += file.bytes;
        if (file.kind == "pack") levels.push_back(file.load->level);
    }
    EXPECT_LE(total, game.options.cache.most_bytes);
    return levels;
}

TEST(CacheFolder, WhatWasUsedLongestAgoMakesRoom) {
    SampleGame game("quake3", true);
    for (const char* name : {"a", "b", "c"})
        game.files[std::string("maps/") + name + ".bsp"] = game.files["maps/arena.bsp"];
    game.store();
    const auto visit = [&](const char* level) {
        std::this_thread::sleep_for(
            std::chrono::milliseconds(20));  // For the file system's clock to move on.
        game.level = level;
        return game.visit();
    };
    visit("a");
    const std::uint64_t size = fs::file_size(game.cache_file("pack"));
    game.options.cache.most_bytes = size * 5 / 2;
    for (const char* level : {"b", "a", "c"}) visit(level);
    // The first level's pack also has the images of them all.
    EXPECT_THAT(packed_levels(game), ::testing::UnorderedElementsAre("maps/c.bsp", "maps/a.bsp"));

    game.options.cache.most_bytes = size * 3 / 4;
    visit("b");
    const auto partly = visit("b");
    EXPECT_TRUE(partly.hits > 0 && partly.misses > 0 && partly.writes == 0);
    EXPECT_THAT(packed_levels(game), ElementsAre("maps/b.bsp"));
}

TEST(CacheFolder, ALevelThatFitsTakesItsRecordsOutOfAnotherLevelsPack) {
    SampleGame game("quake3", true);
    game.files["maps/other.bsp"] = game.files["maps/arena.bsp"];
    game.store();
    game.visit();
    game.options.cache.most_bytes = fs::file_size(game.cache_file("pack")) * 5 / 4;
    game.level = "other";
    EXPECT_EQ(game.visit().misses, 2U);
    EXPECT_THAT(packed_levels(game), ElementsAre("maps/other.bsp"));
    EXPECT_EQ(game.visit().hits, 5U);
}

TEST(CacheFolder, HasABoundedNumberOfPacks) {
    const SampleGame game("quake3", true);
    for (std::uint64_t i = 0; i < limits::cache_packs; ++i)
        fs::last_write_time(
            game.scratch.write(platform::to_utf8(level::cache_path("cache", {0, i}, "pack")), ""),
            fs::file_time_type::clock::now() - std::chrono::hours(1));
    level::evict(game.options.cache.folder, UINT64_MAX);
    EXPECT_EQ(game.cache_files().size(), limits::cache_packs);
    const fs::path newest =
        game.scratch.write(platform::to_utf8(level::cache_path("cache", {1, 0}, "pack")), "");
    level::evict(game.options.cache.folder, UINT64_MAX);
    EXPECT_TRUE(game.cache_files().size() == limits::cache_packs && fs::exists(newest));
}

TEST(CacheFolder, OnlyItsOwnFilesAreRemoved) {
    SampleGame game("quake3", true);
    game.scratch.write("cache/my.pack", std::string(1000, 'x'));
    game.scratch.write("cache/.urtext-recent", "");
    game.scratch.write("cache/" + std::string(64, 'a') + ".pack", "of an earlier release");
    fs::last_write_time(game.scratch.write("cache/.urtext-abandoned", ""),
                        fs::file_time_type::clock::now() - std::chrono::hours(2));
    game.visit();
    EXPECT_EQ(value_of(level::clear_cache(game.options.cache.folder)).size(), 3U);
    game.options.cache.most_bytes = 0;
    game.visit();
    EXPECT_THAT(game.cache_files(), ElementsAre(::testing::Key(".urtext-recent"), ::testing::Key("my.pack")));
}

TEST(CacheFolder, OneThatCannotBeMadeCostsOneWarning) {
    SampleGame game("quake3", true);
    game.options.cache.folder = game.scratch.write("a file", "") / "cache";
    const auto outcome = game.visit();
    EXPECT_EQ(outcome.digest, game.visit_without_cache().digest);
    EXPECT_THAT(split(outcome.warnings, '\n'),
                ElementsAre(::testing::AllOf(::testing::HasSubstr("cannot make the folder"),
                                             ::testing::EndsWith("the level is not cached"))));
}

}  // namespace
}  // namespace urtext::testing
