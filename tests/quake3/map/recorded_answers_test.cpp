// Against what ioquake3 answered on OpenArena's maps: tests/data/quake3-maps.
#include <fmt/ranges.h>

#include "core/hash.hpp"
#include "quake3/collision/geometry.hpp"
#include "quake3/map/collision_support.hpp"
#include "support/binary.hpp"
#include "support/folders.hpp"
#include "support/openarena.hpp"
#include "support/results.hpp"
#include "urtext/quake3/query_text.hpp"

namespace urtext::testing {
namespace {

using namespace quake3;

std::string answers_of(const CollisionMap& map, const std::string& queries, unsigned jobs = 1) {
    std::string answers;
    value_of(QuerySession(map, {jobs}).answer(queries, answers));
    return answers;
}

void expect_same_lines(const std::string& found, const std::vector<std::string>& expected) {
    const std::vector<std::string> lines = split(found, '\n');
    ASSERT_EQ(lines.size(), expected.size());
    for (std::size_t i = 0; i < lines.size(); ++i) ASSERT_EQ(lines[i], expected[i]) << "answer " << i + 1;
}

// Returns how many rows were checked.
std::size_t check_table(std::string_view table, std::string_view keyword, std::string_view inputs,
                        std::string_view outputs) {
    std::size_t rows = 0;
    std::map<std::string, CollisionMap> maps;
    for (const TableRow& row : map_table(table)) {
        const std::string name = row.contains("name") ? row.at("name") : "oa_dm1";
        if (!maps.contains(name))
            maps.emplace(name, value_of(CollisionMap::load(read_recorded_map(name).bytes())));
        const std::string query = fmt::format("{} {}", keyword, cells(row, inputs));
        std::string expected = cells(row, outputs);
        if (expected.ends_with(' ')) expected.pop_back();
        EXPECT_EQ(answers_of(maps.at(name), query), expected + '\n') << query;
        ++rows;
    }
    return rows;
}

std::string describe_patch(const collision::Patch& patch) {
    const collision::PatchShape& shape = patch.shape;
    std::string planes;
    std::string facets;
    for (const collision::PatchPlane& plane : shape.planes) append(planes, plane);
    for (const collision::Facet& facet : shape.facets) {
        append(facets, facet.surface, facet.borders.count);
        for (const collision::Border border : facet.borders.of(shape.borders))
            append(facets, border.plane, border.inward);
    }
    return fmt::format("{} {} {} {} {:08x} {:08x} {:.9g} {:.9g}", patch.surface, shape.planes.size(),
                       shape.facets.size(), shape.borders.size(), crc32(as_bytes(planes)),
                       crc32(as_bytes(facets)), fmt::join(shape.bounds.mins, " "),
                       fmt::join(shape.bounds.maxs, " "));
}

TEST(RecordedAnswers, AllMatchOnThePlainPathAndOnEverySimdTarget) {
    std::size_t answers = 0;
    for (const TableRow& row : map_table("index.tsv")) {
        SCOPED_TRACE(row.at("name"));
        const Bsp bsp = value_of(parse_bsp(read_map(row).bytes()));
        const std::string queries = recorded_queries(row.at("name"));
        const std::vector<std::string> expected = split(recorded_answers(row.at("name")), '\n');
        expect_same_lines(answers_of(value_of(CollisionMap::create(bsp, {.plain = true})), queries),
                          expected);
        const CollisionMap tuned = value_of(CollisionMap::create(bsp));
        on_every_simd_target([&] { expect_same_lines(answers_of(tuned, queries), expected); });
        expect_same_lines(answers_of(tuned, queries, 4), expected);
        answers += expected.size();
    }
    EXPECT_EQ(answers, 24'000U);
}

TEST(RecordedAnswers, EveryPatchHasTheEnginesPlanesAndFacets) {
    std::map<std::string, std::vector<std::string>> expected;
    for (const TableRow& row : map_table("patches.tsv.gz")) {
        expected[cells(row, "pk3 map")].push_back(cells(
            row, "surface planes facets borders planes_crc32 facets_crc32 minx miny minz maxx maxy maxz"));
    }
    std::size_t patches = 0;
    for (const TableRow& row : map_table("maps.tsv")) {
        const std::string key = packaged(row.at("pk3")).filename().string() + ' ' + row.at("map");
        Warnings warnings;
        std::vector<std::string> found;
        const collision::Geometry geometry =
            collision::build_geometry(value_of(parse_bsp(read_map(row).bytes())), warnings);
        std::ranges::transform(geometry.patches, std::back_inserter(found), describe_patch);
        ASSERT_EQ(found, expected[key]) << key;
        patches += found.size();
    }
    EXPECT_EQ(patches, 8440U);
}

TEST(RecordedAnswers, BoxLeafs) {
    EXPECT_EQ(check_table("box-leafs.tsv", "boxleafs", "minx miny minz maxx maxy maxz capacity",
                          "count last_leaf leafs"),
              480U);
}

TEST(RecordedAnswers, Visibility) {
    EXPECT_EQ(check_table("pvs.tsv", "visible", "ax ay az bx by bz", "cluster_a cluster_b visible"), 480U);
}

TEST(RecordedAnswers, EntityBoxes) {
    EXPECT_EQ(check_table("entity-boxes.tsv", "boxtrace",
                          "bminx bminy bminz bmaxx bmaxy bmaxz ox oy oz sx sy sz ex ey ez minx miny minz "
                          "maxx maxy maxz mask capsule",
                          "allsolid startsolid fraction endx endy endz nx ny nz dist surfaceFlags contents"),
              400U);
}

}  // namespace
}  // namespace urtext::testing
