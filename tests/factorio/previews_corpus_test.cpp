#include "factorio/support.hpp"
#include "urtext/factorio/preview.hpp"

namespace urtext::testing {
namespace {

struct PreviewCounts {
    std::size_t tiles = 0, equal_tiles = 0, cliffs = 0, equal_cliffs = 0, extra_cliffs = 0;
};

PreviewCounts compare_preview(const std::filesystem::path& path, const Surface& surface) {
    const Image game = value_of(decode_png(as_bytes(read_text(path))));
    constexpr Area area{-512, -512, 512, 512};
    const Image terrain = value_of(draw_preview(surface, area, {.cliffs = false}));
    const Image whole = value_of(draw_preview(surface, area));
    const auto key = [](const Rgba& colour) { return colour[0] << 16 | colour[1] << 8 | colour[2]; };
    std::vector<bool> is_tile_colour(1 << 24);
    for (const Rgba& colour : terrain.pixels) is_tile_colour[key(colour)] = true;
    const int cliff_colour = key({144, 119, 87});
    PreviewCounts counts;
    for (std::size_t i = 0; i < game.pixels.size(); ++i) {
        const int shown = key(game.pixels[i]);
        const bool is_our_cliff = key(whole.pixels[i]) == cliff_colour;
        if (is_tile_colour[shown]) {
            ++counts.tiles;
            if (key(terrain.pixels[i]) == shown) ++counts.equal_tiles;
            if (is_our_cliff) ++counts.extra_cliffs;
        } else if (shown == cliff_colour) {
            ++counts.cliffs;
            if (is_our_cliff) ++counts.equal_cliffs;
        }
    }
    return counts;
}

TEST_F(FactorioCorpus, NauvissPreviewMatchesOnEveryTerrainPixel) {
    const PreviewCounts counts = compare_preview(file("preview/nauvis-123456.png"),
                                                 surface_of("nauvis", 123456, "control:nauvis_cliff:size=0"));
    EXPECT_EQ(counts.tiles, 1'047'387);
    EXPECT_EQ(counts.equal_tiles, counts.tiles);
    EXPECT_EQ(counts.extra_cliffs, 0);
}

TEST_F(FactorioCorpus, VulcanussPreviewMatchesOnEveryTerrainPixel) {
    const std::uint32_t seed = value_of(stock().settings("vulcanus", 123456)).surface_seed;
    EXPECT_EQ(seed, 1249936247);
    const PreviewCounts counts =
        compare_preview(file("preview/vulcanus-123456.png"),
                        surface_of("vulcanus", seed,
                                   "control:calcite:size=0;control:sulfuric_acid_geyser:size=0;control:"
                                   "tungsten_ore:size=0;control:vulcanus_coal:size=0"));
    EXPECT_EQ(counts.tiles, 926'093);
    EXPECT_EQ(counts.equal_tiles, counts.tiles);
    EXPECT_EQ(counts.extra_cliffs, 0);
    EXPECT_GT(counts.equal_cliffs * 1000, counts.cliffs * 998);
}

}  // namespace
}  // namespace urtext::testing
