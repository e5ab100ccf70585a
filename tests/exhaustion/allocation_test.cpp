// Every allocation of a load fails in its turn. This is a program of its own, since it replaces operator new.
#include <gtest/gtest.h>

#include "support/folders.hpp"
#include "support/results.hpp"
#include "support/sample_games.hpp"
#include "urtext/factorio/definitions.hpp"
#include "urtext/formats/export.hpp"

namespace {

// Negative: none is to fail.
std::int64_t allocations_until_fault = -1;

}  // namespace

void* operator new(std::size_t size) {
    void* const block = allocations_until_fault-- == 0 ? nullptr : std::malloc(size);
    if (!block) throw std::bad_alloc();
    return block;
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return std::malloc(size);
}

void operator delete(void* block) noexcept {
    std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
    std::free(block);
}

namespace urtext::testing {
namespace {

void fail_each_allocation(const std::string& engine, bool is_warm) {
    SampleGame game(engine, true);
    game.options.jobs = 1;
    const Game mounted = game.mount();
    const SampleGame::Outcome expected = game.visit();
    const GameFiles good = game.cache_files();
    std::int64_t failures = 0;
    for (std::int64_t turn = 0;; ++turn) {
        for (const auto& [name, content] : good) {
            if (!is_warm) std::filesystem::remove(game.options.cache.folder / name);
        }
        level::Options options = game.options;
        allocations_until_fault = turn;
        try {
            Result<LoadedLevel> loaded = load_level(mounted, game.level, std::move(options));
            const std::int64_t left = std::exchange(allocations_until_fault, -1);
            failures += loaded ? 0 : 1;
            ASSERT_EQ(loaded ? loaded->generation.digest() : expected.digest, expected.digest) << turn;
            ASSERT_TRUE(loaded || is_warm || game.cache_files().empty()) << turn;
            allocations_until_fault = left;
        } catch (const std::bad_alloc&) {
            ++failures;
        }
        const bool has_failed = std::exchange(allocations_until_fault, -1) < 0;
        for (const auto& [name, content] : game.cache_files())
            ASSERT_TRUE(good.contains(name) && good.at(name) == content) << turn;
        if (!has_failed) break;
    }
    EXPECT_GT(failures, 100);
}

TEST(Exhaustion, OfAColdLoadLeavesTheWholeLevelOrNothing) {
    for (const char* engine : {"quake3", "idtech4", "xna"}) fail_each_allocation(engine, false);
}

TEST(Exhaustion, OfAWarmLoadLeavesTheWholeLevelOrNothing) {
    for (const char* engine : {"quake3", "idtech4", "xna"}) fail_each_allocation(engine, true);
}

std::string contents_of(const Export& made) {
    std::string all = text_of(made.warnings) + std::to_string(made.failures.size());
    for (const ExportedFile& file : made.files) all += file.content.text();
    return all;
}

TEST(Exhaustion, OfAnExportGivesAllOfItOrAnError) {
    for (const auto& [engine, is_archived] :
         {std::pair("quake3", true), {"quake3", false}, {"xna", true}, {"xna", false}}) {
        const SampleGame game(engine, is_archived);
        const Target target = value_of(game.mount().open(game.level));
        const ExportOptions options{.scene = {.jobs = 1}};
        const std::string expected = contents_of(value_of(export_target(target, options)));
        for (std::int64_t turn = 0, left = -1; left < 0; ++turn) {
            allocations_until_fault = turn;
            const Result<Export> made = export_target(target, options);
            left = std::exchange(allocations_until_fault, -1);
            ASSERT_TRUE(made ? contents_of(*made) == expected : made.error().code == ErrorCode::limit)
                << engine << ' ' << turn << ' ' << error_of(made);
        }
    }
}

// nlohmann/json allocates while it destroys a tree.
TEST(Exhaustion, OfReadingAFactorioDumpIsAnError) {
    const std::string dump = read_text(own_data("cases/factorio/tie.json"));
    for (std::int64_t turn = 0, left = -1; left < 0; ++turn) {
        allocations_until_fault = turn;
        const Result<factorio::Definitions> read = factorio::Definitions::from_dump(dump);
        left = std::exchange(allocations_until_fault, -1);
        ASSERT_TRUE(read || (left < 0 && read.error().code == ErrorCode::limit))
            << turn << ' ' << error_of(read);
    }
}

}  // namespace
}  // namespace urtext::testing
