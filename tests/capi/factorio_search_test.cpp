#include "capi/support.hpp"

namespace urtext::testing {
namespace {

TEST(CSeedSearch, TriesMapSeedsWhateverTheSurfacesOwnIs) {
    const urtext_surface_options options{.size = sizeof options, .seed = 123456};
    const Made<urtext_surface> surface = made_by(urtext_factorio_surface, &options);
    const urtext_text condition = view("mean(map_seed) >= 13 within 2");
    std::vector<std::uint32_t> found;
    const urtext_search search{sizeof search,
                               &condition,
                               1,
                               [](void* user, uint32_t seed, const double*, size_t) {
                                   static_cast<std::vector<std::uint32_t>*>(user)->push_back(seed);
                               },
                               &found,
                               10,
                               100,
                               2,
                               2};
    EXPECT_EQ(json_text(made_by(urtext_surface_search, surface.get(), &search, nullptr)),
              R"([{"seed":14,"measured":[14.0]},{"seed":16,"measured":[16.0]}])");
    EXPECT_THAT(found, ::testing::ElementsAre(14, 16));
}

}  // namespace
}  // namespace urtext::testing
