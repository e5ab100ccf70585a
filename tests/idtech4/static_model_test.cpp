#include <random>
#include <ranges>

#include "idtech4/static/weld.hpp"
#include "parsing.hpp"
#include "urtext/idtech4/static_model.hpp"

namespace urtext::testing {
namespace {

StaticModel ase_of(const std::string& text, MaterialFacts facts = {}) {
    return value_of(parse_ase(as_bytes(text), "sample", {.facts = [&](std::string_view) { return facts; }}));
}

TEST(Ase, WeldsTurnsAndMapsAsTheEngineDoes) {
    const Geometry model = ase_of(samples::ase).geometry;
    EXPECT_EQ(model.materials[0], "models/crate");
    // The fourth point is the first, and the second has two normals.
    EXPECT_THAT(listed(model.indices), ElementsAre(0, 1, 2, 0, 3, 1));
    EXPECT_THAT(model.vertices[1].position, ElementsAre(0, 4, 0));
    EXPECT_THAT(model.vertices[0].normal, is_near({0, 0, 1}));
    EXPECT_THAT(model.vertices[3].normal, is_near({0, 1, 0}));
    EXPECT_THAT(model.vertices[0].st, ElementsAre(-0.5f, 1.75f));
    EXPECT_THAT(model.vertices[0].color, ElementsAre(255, 127, 0, 0));
}

TEST(Ase, MaterialsDecideWhatIsMergedAndWhetherNormalsCount) {
    const std::string two = samples::ase + samples::ase_object;
    EXPECT_EQ(ase_of(two).geometry.surfaces.size(), 1U);
    EXPECT_EQ(ase_of(two).geometry.indices[7], 5U);
    EXPECT_EQ(ase_of(two, {.discrete = true}).geometry.surfaces.size(), 2U);
    EXPECT_EQ(ase_of(samples::ase, {.render_bump = true}).geometry.vertices.size(), 3U);
}

TEST(Ase, ABitmapNamesAMaterialOnlyInsideAGameFolder) {
    const auto with_path = [](const std::string& path) {
        return replaced(samples::ase, R"(C:\doom\base\)", path);
    };
    EXPECT_EQ(ase_of(with_path("/base/pak0.pk4/")).geometry.materials[0], "models/crate");
    const std::string elsewhere = with_path(R"(D:\database\mod\)");
    EXPECT_EQ(ase_of(elsewhere).geometry.materials[0], "_emptyname");
    EXPECT_THAT(text_of(ase_of(elsewhere).warnings), HasSubstr("are in no folder named base"));
    EXPECT_EQ(
        value_of(parse_ase(as_bytes(elsewhere), {}, {.game_folders = {"base", "mod"}})).geometry.materials[0],
        "models/crate");
    EXPECT_EQ(ase_of(samples::ase_object).geometry.materials[0], "_default");
    EXPECT_THAT(text_of(ase_of(std::string("\xff\xfe*\0", 4)).warnings), HasSubstr("not UTF-16"));
}

TEST(Ase, ChecksEveryIndex) {
    expect_errors(
        parse_ase, samples::ase,
        {{"NUMVERTEX 4", "NUMVERTEX 3", "line 8: more *MESH_VERTEX than the 3 announced"},
         {"*MESH_VERTEX 3 0.005 0 +0", "", "line 20: a face has vertex 3, but the mesh ends with 3"},
         {"A: 3", "A: 4", "line 11: face's vertex: found 4, but 4 are listed"},
         {"NUMFACES 2", "NUMFACES 1", "line 11: more *MESH_FACE than the 1 announced"},
         {"TFACE 1 0", "TFACE 1 1", "line 14: texture vertex: found 1"},
         {"CFACE 1 0", "CFACE 1 1", "line 16: colour: found 1"},
         {"FACENORMAL 1", "FACENORMAL 2", "line 19: normal's face: found 2"},
         {"VERTEXNORMAL 3", "VERTEXNORMAL 0", "line 19: normal's vertex: found 0, which its face lacks"},
         {"REF 0", "REF 1", "line 21: *MATERIAL_REF: found 1, expected 0 to 0"}});
}

TEST(Lwo, TakesTrianglesWithTheirMapsAndSaysWhatItDrops) {
    const StaticModel model = value_of(parse_lwo(as_bytes(samples::lwo()), "sample"));
    const Geometry& geometry = model.geometry;
    ASSERT_EQ(geometry.surfaces.size(), 2U);
    EXPECT_EQ(geometry.materials[geometry.surfaces[1].material], "quad");
    EXPECT_THAT(listed(geometry.indices), ElementsAre(0, 1, 2, 3, 4, 1));
    EXPECT_THAT(geometry.vertices[1].position, ElementsAre(1, 2, 1));
    EXPECT_THAT(geometry.vertices[1].normal, ElementsAre(0, 0, 1));
    EXPECT_THAT(geometry.vertices[1].color, ElementsAre(255, 0, 0, 255));
    EXPECT_THAT(geometry.vertices[0].st, ElementsAre(0.5f, 0.75f));
    EXPECT_THAT(geometry.vertices[3].st, ElementsAre(1, 0));
    EXPECT_THAT(text_of(model.warnings), HasSubstr("sample: 1 of 3 polygons are not triangles"));
}

TEST(Lwo, PointsAreTakenAsStored) {
    const std::string file = samples::lwo();
    const std::size_t first_x = file.find("PNTS") + 8;
    for (const std::uint32_t bits : {0x80000000U, 1U}) {
        const std::array<char, 4> stored{static_cast<char>(bits >> 24), 0, 0, static_cast<char>(bits)};
        const StaticModel model = value_of(parse_lwo(as_bytes(with_value_at(file, first_x, stored))));
        EXPECT_EQ(std::bit_cast<std::uint32_t>(model.geometry.vertices[0].position[0]), bits);
    }
}

TEST(Lwo, ChecksEveryIndex) {
    using namespace std::string_literals;
    expect_errors(
        parse_lwo, samples::lwo(),
        {{"LWO2", "LWO3", "byte 0: signature"},
         {"FACE\0\3\0\0"s, "FACE\0\3\0\4"s, "byte 130: polygon's point: found 4, but there are 4"},
         {"SURF\0\0\0\0\0\1"s, "SURF\0\3\0\0\0\1"s, "byte 166: tagged polygon: found 3"},
         {"SURF\0\0\0\0\0\1"s, "SURF\0\0\0\2\0\1"s, "polygon's surface: found tag 2, but there are 2"},
         {"uv\0\0\0\0"s, "uv\0\0\0\4"s, "byte 106: mapped point: found 4"},
         {"TXUV\0\2"s, "TXUV\0\1"s, "byte 100: dimension of a TXUV map: found 1, expected 2"}});
}

// The rule as it is stated: the cells around a point in their order, and in each the newest point first.
std::vector<std::int32_t> welded_by_search(const std::vector<std::array<float, 2>>& points, float tolerance) {
    const auto place = [&](std::size_t point, std::size_t axis, float back) {
        const auto [low, high] = std::ranges::minmax(points, {}, [&](const auto& any) { return any[axis]; });
        const float origin = low[axis] - 64 * tolerance;
        const float cell = (high[axis] + 64 * tolerance - origin) / 32;
        return static_cast<int>((points[point][axis] - origin - cell * back) * (1 / cell));
    };
    std::map<std::pair<int, int>, std::vector<std::int32_t>> cells;
    std::vector<std::int32_t> used;
    for (std::int32_t i = 0; i < std::ssize(points); ++i) {
        std::vector<std::int32_t> candidates;
        for (const int step : {0, 1, 2, 3}) {
            const auto& cell = cells[{place(i, 0, 0.5f) + step % 2, place(i, 1, 0.5f) + step / 2}];
            std::ranges::copy_if(cell | std::views::reverse, std::back_inserter(candidates),
                                 [&](std::int32_t other) {
                                     return std::abs(points[i][0] - points[other][0]) <= tolerance &&
                                            std::abs(points[i][1] - points[other][1]) <= tolerance;
                                 });
        }
        if (candidates.empty()) cells[{place(i, 0, 0), place(i, 1, 0)}].push_back(i);
        used.push_back(candidates.empty() ? i : candidates[0]);
    }
    return used;
}

TEST(Weld, ChoosesAmongSeveralCandidatesAsTheEnginesGridDoes) {
    std::mt19937 random(7);
    std::uniform_real_distribution<float> coordinate(-0.08f, 0.08f);
    std::vector<std::array<float, 2>> points(500);
    for (auto& point : points) point = {coordinate(random), coordinate(random)};
    EXPECT_EQ(weld<2>(points, 0.01f), welded_by_search(points, 0.01f));
}

}  // namespace
}  // namespace urtext::testing
