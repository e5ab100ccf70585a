#include <fstream>
#include <set>

#include "level/samples.hpp"

namespace urtext::testing {
namespace {

// Threads, open files, and mappings of files under `folder`.
std::array<std::ptrdiff_t, 3> resources(const fs::path& folder) {
    const auto count = [](const char* path) { return std::distance(fs::directory_iterator(path), {}); };
    std::ptrdiff_t mappings = 0;
    std::ifstream maps("/proc/self/maps");
    for (std::string line; std::getline(maps, line);)
        mappings += line.find(folder) == std::string::npos ? 0 : 1;
    return {count("/proc/self/task"), count("/proc/self/fd"), mappings};
}

// A thread that has been joined may still be listed for a moment.
void expect_back_to(const std::array<std::ptrdiff_t, 3>& before, const fs::path& folder) {
    for (int tries = 0; tries < 2000 && resources(folder)[0] > before[0]; ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    const auto now = resources(folder);
    EXPECT_TRUE(now[0] <= before[0] && now[1] == before[1] && now[2] == before[2])
        << now[0] << ' ' << now[1] << ' ' << now[2];
}

// A sanitizer starts a thread of its own with the first other one.
std::array<std::ptrdiff_t, 3> resources_at_rest(const fs::path& folder) {
    std::thread([] {}).join();
    return resources(folder);
}

TEST(Teardown, LevelChangesAndRestartsLeakNothing) {
    SampleGame game("idtech4", true);
    const auto before = resources_at_rest(game.scratch.path());
    {
        LoadedLevel live = value_of(game.load());
        for (int turn = 0; turn < 12; ++turn) {
            game.level = turn % 2 == 0 ? "packed" : "one";
            live = value_of(game.load());
        }
        EXPECT_GT(resources(game.scratch.path())[2], 0);
        live.generation.close();
        fs::remove_all(game.options.cache.folder);
        EXPECT_EQ(std::get<idtech4::Level>(live.content).world->names[1], "door");
    }
    expect_back_to(before, game.scratch.path());
}

TEST(Teardown, AFailedLoadWritesAndLeaksNothing) {
    for (const auto& [engine, file] :
         {std::pair("idtech4", "maps/one.proc"), {"quake3", "maps/arena.bsp"}, {"xna", "Models/Thing.xnb"}}) {
        SampleGame game(engine, false);
        game.scratch.write(std::string("base/") + file, game.files[file].substr(0, 100));
        const auto before = resources_at_rest(game.scratch.path());
        EXPECT_THAT(error_of(game.load()), HasSubstr(file));
        EXPECT_THAT(game.cache_files(), IsEmpty());
        expect_back_to(before, game.scratch.path());
    }
}

TEST(Teardown, CancellingAtAnyStepPublishesNothing) {
    for (const bool is_warm : {false, true}) {
        SampleGame game("idtech4", true);
        if (is_warm) game.visit();
        const GameFiles cache = game.cache_files();
        const auto before = resources_at_rest(game.scratch.path());
        int steps = 0;
        for (bool was_reached = true; was_reached; ++steps) {
            std::optional<Generation> generation;
            int left = steps;
            game.options.progress = [&](std::size_t loaded, std::size_t requested) {
                EXPECT_LE(loaded, requested);
                if (left-- == 0) generation->cancel();
            };
            generation = value_of(Generation::begin(game.mount().files(), "maps/one", game.options));
            const Result<idtech4::Level> level = idtech4::load_level(*generation);
            was_reached = left < 0;
            if (was_reached) {
                EXPECT_EQ((level ? generation->publish().error() : level.error()).code, ErrorCode::cancelled);
            }
        }
        EXPECT_GT(steps, 15);
        EXPECT_TRUE(game.cache_files() == cache);
        expect_back_to(before, game.scratch.path());
    }
}

class Ending : public Workshop {};

TEST_F(Ending, ReadsInFlightAreCancelledAndAccountedFor) {
    std::vector<std::string> names;
    for (int i = 0; i < 24; ++i) write(names.emplace_back(std::to_string(i)), std::string(1 << 20, 'x'));
    options.jobs = 3;
    options.budgets = {.read_chunk_bytes = 16 << 10, .check_chunk_bytes = 16 << 10};
    open_all(names);
    const auto before = resources_at_rest(scratch.path());
    std::uint64_t cancelled = 0;
    for (int turn = 0; turn < 1000 && (turn < 10 || cancelled == 0); ++turn) {
        Generation generation = begin();
        while (generation.counters().peak_staging_bytes == 0) std::this_thread::yield();
        std::thread([&] { generation.cancel(); }).join();
        EXPECT_EQ(generation.open("23").error().code, ErrorCode::cancelled);
        const Counters counters = generation.close().counters;
        EXPECT_EQ(counters.decoded + counters.cancelled + counters.decodes_cancelled + counters.taken_over,
                  24U);
        EXPECT_FALSE(counters.manifest_written);
        cancelled += counters.cancelled;
    }
    EXPECT_GT(cancelled, 0U);
    expect_back_to(before, scratch.path());
}

TEST_F(Ending, ClosingWaitsForAParserThatIsRunning) {
    write("a", "");
    options.jobs = 2;
    std::atomic<int> stage = 0;
    Generation generation = begin();
    const auto slow = generation.enlist(level::Owner<int>{{"slow"}, [&](level::Job& job) {
                                                              stage = 1;
                                                              while (job.read()) std::this_thread::yield();
                                                              return stage = 2;
                                                          }});
    generation.request(slow, "a");
    while (stage == 0) std::this_thread::yield();
    generation.close();
    EXPECT_EQ(stage, 2);
    EXPECT_EQ(generation.get(generation.request(slow, "b")).error().code, ErrorCode::cancelled);
}

TEST_F(Ending, AFaultAtEachStepOfAdoptionLeavesNothing) {
    const std::vector<std::string> names{"a", "b", "c"};
    for (const std::string& name : names) write(name, name);
    options.jobs = 2;
    for (int fault = 0; fault <= 9; ++fault) {
        std::set<std::string> live;
        Generation generation = begin();
        level::Owner<std::string> owner = text_owner();
        owner.adopt = [&](std::string_view name,
                          const std::shared_ptr<const std::string>& text) -> Result<void> {
            if (name == names[fault % 3] && fault / 3 == 0)
                return tl::unexpected(Error{.message = "refused"});
            if (name == names[fault % 3] && fault / 3 == 1) throw std::runtime_error("thrown");
            if (name == names[fault % 3] && fault / 3 == 2) throw std::bad_alloc();
            live.insert(*text);
            return {};
        };
        owner.withdraw = [&](std::string_view name) { EXPECT_EQ(live.erase(std::string(name)), 1U); };
        const auto texts = generation.enlist(owner);
        for (const std::string& name : names) generation.request(texts, name);
        const std::string outcome = error_of(generation.publish());
        generation.close();
        EXPECT_THAT(outcome,
                    HasSubstr(std::array{"refused", "thrown", "out of memory", "no error"}[fault / 3]));
        EXPECT_EQ(live.size(), fault < 9 ? 0U : 3U);
        EXPECT_EQ(fs::exists(options.cache.folder), fault == 9);
    }
}

TEST_F(Ending, AnExceptionOnAWorkerFailsOnlyItsAsset) {
    write("a", "a");
    options.jobs = 3;
    Generation generation = begin();
    const auto thrower =
        generation.enlist(level::Owner<int>{{"thrower"}, [](level::Job&) -> int { throw 1; }});
    EXPECT_THAT(error_of(generation.get(generation.request(thrower, "a"))),
                HasSubstr("game/a: its owner threw"));
    EXPECT_TRUE(generation.publish());
    EXPECT_THAT(error_of(generation.publish()), HasSubstr("already published"));
}

TEST_F(Ending, ManyThreadsMayAskAtOnce) {
    for (int i = 0; i < 30; ++i) write(std::to_string(i), std::to_string(i));
    options.jobs = 3;
    for (const std::uint64_t hits : {0, 30}) {
        Generation generation = begin();
        const auto texts = generation.enlist(text_owner());
        const auto ask = [&] {
            for (int i = 0; i < 30; ++i) {
                const std::string name = std::to_string(i);
                EXPECT_EQ(*value_of(generation.get(generation.request(texts, name))),
                          value_of(generation.open(name)).text());
            }
        };
        {
            const std::array others{std::jthread(ask), std::jthread(ask)};
            value_of(generation.publish());
        }
        const Counters counters = generation.close().counters;
        EXPECT_THAT((std::array{counters.hits, counters.misses, counters.learned}),
                    ElementsAre(hits, 30 - hits, 60));
    }
}

}  // namespace
}  // namespace urtext::testing
