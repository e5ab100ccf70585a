#include <gtest/gtest.h>

#include "urtext/core/text.hpp"

namespace urtext {
namespace {

using Parts = std::vector<std::string_view>;

TEST(Splitting, PartsAListAtCommasAndWhiteSpace) {
    EXPECT_EQ(split_list(",ore, trees\tnests,,\r\n"), (Parts{"ore", "trees", "nests"}));
    EXPECT_EQ(split_list(" , "), Parts());
}

TEST(Splitting, KeepsACommaInAWord) {
    EXPECT_EQ(split_words(" 1,2\t3"), (Parts{"1,2", "3"}));
}

}  // namespace
}  // namespace urtext
