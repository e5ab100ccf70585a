#include "factorio/data/table_text.hpp"
#include "factorio/support.hpp"
#include "support/simd.hpp"

namespace urtext::testing {
namespace {

void on_every_kernel(const auto& check) {
    check(SurfaceOptions{.plain = true});
    on_every_simd_target([&] { check(SurfaceOptions{}); });
}

void expect_captured_values(const std::filesystem::path& folder, const TableRow& row) {
    SCOPED_TRACE(row.at("name"));
    std::filesystem::path path = folder / (row.at("name") + ".tsv");
    if (!exists(path)) path += ".gz";
    const std::vector<Point> points = value_of(parse_points(read_text(path)));
    const std::vector<std::uint32_t> expected = bits_of(value_column(path));
    ASSERT_EQ(std::to_string(points.size()), row.at("count"));
    on_every_kernel([&](const SurfaceOptions& options) {
        const Surface surface =
            value_of(Surface::create(stock(), settings_of(row.at("planet"), seed_of(row)), options));
        EXPECT_EQ(bits_of(value_of(value_of(surface.compile(row.at("expression"))).at(points))), expected);
    });
}

TEST_F(FactorioCorpus, EveryFieldMatchesBitForBit) {
    const std::vector<TableRow> index = read_table(file("fields/index.tsv"));
    ASSERT_GT(index.size(), 100);
    for (const TableRow& row : index) expect_captured_values(file("fields"), row);
}

TEST_F(FactorioCorpus, VoronoiTerracesAndSkippedSpotsMatchBitForBit) {
    std::vector<TableRow> index = read_table(file("world/fields/index.tsv"));
    std::erase_if(index, [](const TableRow& row) { return row.at("needs") != "-"; });
    ASSERT_EQ(index.size(), 60);
    for (const TableRow& row : index) expect_captured_values(file("world/fields"), row);
}

TEST_F(FactorioCorpus, AGridTakesTheGridKernelOnlyForTheBareVariables) {
    const std::vector<float> expected = value_column(file("grid-kernel.tsv"));
    on_every_kernel([&](const SurfaceOptions& options) {
        const Surface surface = value_of(Surface::create(stock(), settings_of("nauvis", 1), options));
        const auto equal_count = [&](const std::string& x) {
            const std::vector<float> values =
                value_of(value_of(surface.compile("basis_noise(" + x + ", y, 123456, 77, 0.0731, 1.375)"))
                             .on({{-32, -32}}));
            std::size_t count = 0;
            for (std::size_t i = 0; i < expected.size(); ++i) count += values[i] == expected[i] ? 1 : 0;
            return count;
        };
        EXPECT_EQ(equal_count("x"), 32);
        EXPECT_EQ(equal_count("x + 0"), 32);
        EXPECT_EQ(equal_count("x + 1 - 1"), 9);
    });
}

}  // namespace
}  // namespace urtext::testing
