#include <gtest/gtest.h>

#include "support/folders.hpp"

namespace urtext::testing {
namespace {

TEST(Corpus, OurCopiesOfItsAnswersAreCurrent) {
    const auto folder = corpus();
    if (!folder) GTEST_SKIP() << "no corpus";
    std::size_t compared = 0;
    for (const auto& [ours, theirs] : {std::pair{"quake3-maps", "q3-maps"}, {"quake3-vm", "q3-vm"}}) {
        for (const auto& file : std::filesystem::directory_iterator(own_data(ours))) {
            EXPECT_TRUE(read_text(file) == read_text(*folder / theirs / file.path().filename())) << file;
            ++compared;
        }
    }
    EXPECT_GT(compared, 25U);
}

}  // namespace
}  // namespace urtext::testing
