#include <gmock/gmock.h>

#include "support/results.hpp"
#include "urtext/quake3/urt/position_file.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;

TEST(PositionFolders, AFileIsJudgedByItsTextAndItsPath) {
    const Blob good(as_bytes("1,2,3,4,5,6\nBob"), nullptr);
    const auto all = value_of(
        quake3::urt::judge_positions(memory_source({{"a/good.pos", good},
                                                    {"a/notes.txt", good},
                                                    {"a/short.pos", Blob(as_bytes("1,2,3"), nullptr)},
                                                    {"b/x..y.pos", good}},
                                                   "positions")));
    ASSERT_EQ(all.size(), 3U);
    EXPECT_EQ(all[0].location, "positions/a/good.pos");
    EXPECT_EQ(all[0].file->values, (quake3::urt::Position{1, 2, 3, 4, 5, 6}));
    EXPECT_THAT(all[1].file->refusal, HasSubstr("it has 3 numbers"));
    EXPECT_THAT(all[2].file->refusal, HasSubstr("the engine cannot open it"));
    EXPECT_EQ(all[2].file->name, "Bob");
}

TEST(PositionFolders, OneThatCannotBeListedIsAnError) {
    struct Locked : Source {
        using Source::Source;
        static tl::unexpected<Error> denied() {
            return tl::unexpected(Error{ErrorCode::io, {}, "permission denied"});
        }

        Result<std::optional<Entry>> stat(std::string_view /*name*/) const override {
            return Entry{Entry::Kind::folder};
        }
        Result<std::vector<std::string>> list(std::string_view /*folder*/) const override { return denied(); }
        Result<Blob> read(std::string_view /*name*/) const override { return denied(); }
    };
    EXPECT_THAT(error_of(quake3::urt::judge_positions(std::make_shared<Locked>("positions"))),
                HasSubstr("permission denied"));
}

}  // namespace
}  // namespace urtext::testing
