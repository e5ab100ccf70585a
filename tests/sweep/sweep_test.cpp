// The fuzz targets on cuts and seeded changes of their seeds. The sanitizer build is what sees most faults.
#include <gtest/gtest.h>

#include "fuzz/target.hpp"
#include "support/binary.hpp"

namespace urtext::testing {
namespace {

class Sweep : public ::testing::TestWithParam<FuzzTarget> {};

TEST_P(Sweep, SurvivesCutsAndChanges) {
    const FuzzTarget& target = GetParam();
    ASSERT_TRUE(target.run(exact_copy(target.seeds[0])));
    std::mt19937 random(1);
    int refused = 0;
    for (std::size_t i = 0; i < 300; ++i) {
        std::string changed = target.seeds[i % target.seeds.size()];
        for (auto changes = 1 + random() % 3; changes > 0; --changes) damage(changed, random);
        if (i % 8 == 0) changed.resize(random() % changed.size());
        refused += target.run(exact_copy(changed)) ? 0 : 1;
    }
    EXPECT_GT(refused, 0);
}

INSTANTIATE_TEST_SUITE_P(All, Sweep, ::testing::ValuesIn(fuzz_targets()),
                         [](const auto& instance) { return instance.param.name; });

}  // namespace
}  // namespace urtext::testing
