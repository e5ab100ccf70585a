#include "level/cache/folder.hpp"
#include "level/cache/format.hpp"
#include "level/media.hpp"
#include "level/samples.hpp"

namespace urtext::testing {
namespace {

using level::mebibyte;
using level::Priority;

class Prefetch : public Workshop {
protected:
    std::vector<std::string> manifest_entries() const {
        const fs::path path = value_of(level::list_cache(options.cache.folder)).at(0).path;
        level::Manifest manifest;
        EXPECT_EQ(read_manifest(path, manifest), level::RecordStatus::good);
        std::vector<std::string> lines;
        lines.reserve(manifest.entries.size());
        for (const level::ManifestEntry& entry : manifest.entries)
            lines.push_back(entry.kind + ' ' + entry.name + ' ' + std::to_string(entry.uses));
        return lines;
    }
};

TEST_F(Prefetch, TheManifestIsCanonicalAndGrowsUntilTheEnd) {
    for (const char* name : {"a", "b", "c", "late"}) write(name, name);
    const auto play = [&] {
        Generation generation = begin();
        const auto normal = generation.enlist(level::file_owner({"normal"}));
        const auto critical = generation.enlist(level::file_owner({"critical", Priority::critical}));
        for (const char* name : {"b", "a", "b", "absent"}) generation.request(normal, name);
        generation.request(critical, "c");
        value_of(generation.publish());
        EXPECT_EQ(value_of(generation.open("late")).text(), "late");
        return generation.close().counters;
    };
    const Counters first = play();
    EXPECT_TRUE(first.learned == 4 && first.manifest_written && !first.manifest_matched &&
                first.replayed == 0);
    EXPECT_THAT(manifest_entries(), ElementsAre("critical c 1", "normal b 2", "normal a 1", "file late 1"));

    const Counters second = play();
    EXPECT_TRUE(second.manifest_matched && !second.manifest_written && second.synchronous);
    EXPECT_THAT((std::array{second.replayed, second.decoded, second.acquired, second.bytes_read,
                            second.peak_result_bytes, second.peak_staging_bytes}),
                ElementsAre(4, 4, 4, 7, 7, 4));

    options.budgets.entries = 1;
    Generation generation = begin();
    EXPECT_EQ(generation.counters().over_budget, 3U);
    value_of(generation.get(generation.request(generation.enlist(level::file_owner({"critical"})), "c")));
    EXPECT_EQ(generation.counters().acquired, 1U);
}

TEST_F(Prefetch, WorkersReadAheadWhatWasOpenedOnDemand) {
    options.jobs = 3;
    std::vector<std::string> names;
    for (int i = 0; i < 100; ++i) write(names.emplace_back(std::to_string(i)), std::to_string(i * i));
    open_all(names);
    Generation generation = begin();
    while (generation.counters().decoded < 100) std::this_thread::yield();
    for (int i = 0; i < 100; ++i)
        EXPECT_EQ(value_of(generation.open(names[i])).text(), std::to_string(i * i));
    EXPECT_EQ(generation.counters().acquired, 100U);

    // However the race goes, each file is read once.
    const Counters raced = open_all(names);
    EXPECT_EQ(raced.acquired + raced.taken_over, 100U);
    EXPECT_EQ(raced.bytes_read, generation.counters().bytes_read);
}

TEST_F(Prefetch, BytesAreGivenOnlyForTheSameFile) {
    for (const char* name : {"edited", "removed", "hidden", "same"}) write(name, "old");
    const auto mounted = [&] {
        return value_of(Generation::begin(SearchPath({{.source = folder_source(scratch / "mod")},
                                                      {.source = folder_source(scratch / "game")}}),
                                          "level", options));
    };
    {
        Generation first = mounted();
        for (const char* name : {"edited", "removed", "hidden", "same"}) value_of(first.open(name));
        value_of(first.publish());
    }
    Generation generation = mounted();
    ASSERT_EQ(generation.counters().decoded, 4U);
    edit_unseen(scratch / "game/edited", "new");
    fs::remove(scratch / "game/removed");
    scratch.write("mod/hidden", "mod");
    EXPECT_EQ(value_of(generation.open("edited")).text(), "new");
    EXPECT_THAT(error_of(generation.open("removed")), HasSubstr("not found"));
    EXPECT_EQ(value_of(generation.open("hidden")).text(), "mod");
    value_of(
        generation.get(generation.request(generation.enlist(level::file_owner({"other kind"})), "same")));
    EXPECT_EQ(generation.counters().acquired, 0U);
    EXPECT_EQ(generation.counters().rejected, 2U);
    EXPECT_EQ(mounted().counters().rejected, 3U);
}

TEST_F(Prefetch, AManifestOpensNothingThatTheSearchPathRefuses) {
    write("secret", "x");
    open_all({"secret"});
    const SearchPath refusing(
        {{.source = folder_source(scratch / "game"), .serves = [](std::string_view) { return false; }}});
    Generation generation = value_of(Generation::begin(refusing, "level", options));
    EXPECT_TRUE(generation.counters().manifest_matched);
    EXPECT_FALSE(generation.open("secret"));
    EXPECT_EQ(generation.counters().bytes_read, 0U);
}

TEST_F(Prefetch, AHostsOwnSourceIsReadThroughItself) {
    // It has the names and stamps of a folder on disk, and other content.
    struct Decrypting : Source {
        explicit Decrypting(const fs::path& path)
            : Source(platform::to_utf8(path)), folder(folder_source(path)) {}
        Result<std::optional<Entry>> stat(std::string_view name) const override { return folder->stat(name); }
        Result<std::vector<std::string>> list(std::string_view name) const override {
            return folder->list(name);
        }
        Result<Blob> read(std::string_view /*name*/) const override { return exact_copy("plain"); }

        SourcePtr folder;
    };
    write("a", "coded");
    const SearchPath files({{.source = std::make_shared<Decrypting>(scratch / "game")}});
    for (const unsigned acquired : {0U, 1U}) {
        Generation generation = value_of(Generation::begin(files, "level", options));
        value_of(generation.publish());
        EXPECT_EQ(value_of(generation.open("a")).text(), "plain");
        EXPECT_EQ(generation.counters().acquired, acquired);
    }
}

TEST_F(Prefetch, WhatDoesNotFitIsSkippedAndStillOpens) {
    const std::vector<std::pair<std::string, std::size_t>> files{
        {"huge", 7 * mebibyte}, {"a", 5 * mebibyte}, {"b", 5 * mebibyte}, {"empty", 0}, {"small", 1}};
    std::vector<std::string> names;
    for (const auto& [name, size] : files) write(names.emplace_back(name), std::string(size, 'x'));
    open_all(names);
    options.budgets = {.file_bytes = 6 * mebibyte, .staging_bytes = 8 * mebibyte};
    Counters counters = open_all(names);
    EXPECT_THAT((std::array{counters.admitted, counters.over_budget, counters.bytes_decoded}),
                ElementsAre(2, 2, 5 * mebibyte + 1));

    options.budgets = {.result_bytes = 8 * mebibyte};
    counters = open_all(names);
    EXPECT_THAT((std::array{counters.admitted, counters.decodes_over_budget, counters.peak_result_bytes}),
                ElementsAre(4, 2, 7 * mebibyte + 1));

    options.budgets = {.read_chunk_bytes = 8 * level::kibibyte};
    EXPECT_EQ(error_of(Generation::begin(SearchPath(), "level", options)),
              "budget for a chunk of reading: found 8, expected 16 to 4096 KiB");
}

TEST_F(Prefetch, ABadFrameOrARecentFileCostsOnlyTime) {
    const std::string trailing = sample_quake3_game().at("textures/fire.png") + "more";
    write("a.png", trailing);
    open_all({"a.png"});
    Generation generation = begin();
    EXPECT_EQ(value_of(generation.open("a.png")).text(), trailing);
    EXPECT_TRUE(generation.counters().decodes_failed == 1 && generation.counters().acquired == 0);

    options.cache.test_hooks.settle_time = std::chrono::hours(1);
    EXPECT_EQ(open_all({"a.png"}).rejected, 1U);
    options.cache = {.folder = scratch / "cache", .preload = false, .test_hooks = {.settle_time = {}}};
    const Counters counters = open_all({"a.png"});
    EXPECT_TRUE(counters.manifest_matched && counters.admitted == 0);
}

TEST_F(Prefetch, AssetsAreMadeInOrderOfPriority) {
    std::string order;
    const auto noting = [&](Priority priority) {
        return level::Owner<int>{{"noted", priority},
                                 [&](level::Job& job) { return order += job.file().name, 0; }};
    };
    for (const char* name : {"a", "b", "c", "d"}) write(name, "");
    options.jobs = 2;
    std::atomic<int> stage = 0;
    Generation generation = begin();
    const auto blocker = generation.enlist(level::Owner<int>{{"blocker"}, [&](level::Job&) {
                                                                 stage = 1;
                                                                 while (stage != 2) std::this_thread::yield();
                                                                 return 0;
                                                             }});
    generation.request(blocker, "a");
    while (stage != 1) std::this_thread::yield();
    generation.request(generation.enlist(noting(Priority::normal)), "a");
    generation.request(generation.enlist(noting(Priority::high)), "b");
    generation.request(generation.enlist(noting(Priority::critical)), "c");
    generation.request(generation.enlist(noting(Priority::high)), "d");
    stage = 2;
    while (generation.counters().kinds["noted"].assets < 4) std::this_thread::yield();
    EXPECT_EQ(order, "cbda");
}

}  // namespace
}  // namespace urtext::testing
