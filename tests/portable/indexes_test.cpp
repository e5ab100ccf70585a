#include <atomic>

#include <fmt/format.h>

#include "portable/workplace.hpp"
#include "support/results.hpp"
#include "urtext/check/check.hpp"

namespace urtext::testing {
namespace {

using Indexes = Workplace;

TEST_F(Indexes, AreMadeOnceHoweverManyFilesAreChecked) {
    const auto uses_of_one_among = [&](int count) {
        for (int i = 0; i < count; ++i)
            write(fmt::format("base/def/{}.def", i), fmt::format("entityDef e{} {{}}", i));
        std::atomic<int> uses = 0;
        GameOptions options;
        options.on_use = [&](const std::filesystem::path& file) {
            uses += file.filename() == "0.def" ? 1 : 0;
        };
        const Game game = value_of(Game::mount(std::array{folder / "base"}, options));
        EXPECT_EQ(value_of(check::check_game(game)).files, count);
        return uses.load();
    };
    const int among_few = uses_of_one_among(2);
    EXPECT_GT(among_few, 0);
    EXPECT_EQ(uses_of_one_among(12), among_few);
}

}  // namespace
}  // namespace urtext::testing
