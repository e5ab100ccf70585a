// The tuned path against the plain one, on real maps and on damaged ones.
#include "quake3/collision/tuned_trace.hpp"
#include "quake3/map/collision_support.hpp"
#include "quake3/map/lumps.hpp"
#include "support/binary.hpp"
#include "support/openarena.hpp"
#include "support/results.hpp"
#include "urtext/quake3/area_portals.hpp"
#include "urtext/quake3/entities.hpp"

namespace urtext::testing {
namespace {

using namespace quake3;

// Returns how many of the moves hit something.
int expect_paths_agree(const Bsp& bsp, const CollisionMap& tuned, int count) {
    const CollisionMap plain = value_of(CollisionMap::create(bsp, {.plain = true}));
    RandomMoves moves(bsp, 1);
    std::vector<TraceQuery> queries(count);
    std::ranges::generate(queries, [&] { return moves.next(); });
    const auto answer = [&](const CollisionMap& map, int i) {
        if (i % 8 != 0) return map.world().trace(queries[i]);
        const Placement placement{{3, -7.5f, 11}, {static_cast<float>(i % 3), static_cast<float>(i % 5), 0}};
        return value_of(map.model(i / 8 % std::min(map.model_count(), 3))).trace(queries[i], placement);
    };
    std::vector<Trace> expected(count);
    for (int i = 0; i < count; ++i) expected[i] = answer(plain, i);
    on_every_simd_target([&] {
        for (int i = 0; i < count; ++i)
            ASSERT_EQ(bits_of(answer(tuned, i)), bits_of(expected[i])) << i << ": " << to_line(queries[i]);
    });
    return static_cast<int>(
        std::ranges::count_if(expected, [](const Trace& trace) { return trace.fraction < 1; }));
}

TEST(TunedPath, AgreesWithThePlainPathOnEveryMap) {
    for (const TableRow& row : map_table("maps.tsv")) {
        SCOPED_TRACE(cells(row, "pk3 map"));
        const Bsp bsp = value_of(parse_bsp(read_map(row).bytes()));
        const CollisionMap map = value_of(CollisionMap::create(bsp));
        EXPECT_GT(expect_paths_agree(bsp, map, 1500), 300);
        EXPECT_EQ(text_of(map.warnings()), "");
        Warnings warnings;
        EXPECT_TRUE(collision::build_tuned_layout(collision::build_geometry(bsp, warnings)));
    }
}

TEST(TunedPath, TakesOrdinaryMovesAndLeavesWildOnesToThePlainPath) {
    const Bsp bsp = value_of(parse_bsp(read_recorded_map("oa_dm5").bytes()));
    Warnings warnings;
    const collision::Geometry geometry = collision::build_geometry(bsp, warnings);
    const collision::TunedLayout layout = collision::build_tuned_layout(geometry).value();
    const auto is_taken = [&](const TraceQuery& query) {
        Trace trace;
        return tuned_trace(geometry, layout, layout.roots[0], collision::Sweep(query), trace);
    };
    RandomMoves moves(bsp, 2);
    for (int i = 0; i < 1000; ++i) {
        TraceQuery query = moves.next();
        ASSERT_TRUE(is_taken(query)) << to_line(query);
        const std::array fields{&query.start, &query.end, &query.box.mins, &query.box.maxs};
        (*fields[i % 4])[i % 3] = std::array{NAN, INFINITY, -INFINITY, 1e6f, -1e30f}[i % 5];
        ASSERT_FALSE(is_taken(query)) << to_line(query);
    }
}

TEST(DamagedMap, EveryCutAtALumpBoundaryIsAnError) {
    const Blob file = read_recorded_map("oa_ctf2");
    const Bsp whole = value_of(parse_bsp(file.bytes()));
    std::size_t needed = 0;
    std::vector<std::size_t> cuts{0, 4, 8, 143, 144};
    for (const Range lump : whole.lumps) {
        const auto end = static_cast<std::size_t>(lump.first) + lump.count;
        if (lump.count > 0) needed = std::max(needed, end);
        cuts.insert(cuts.end(), {static_cast<std::size_t>(lump.first), end - 1, end, end + 1});
    }
    for (const std::size_t cut : cuts) {
        EXPECT_EQ(CollisionMap::load(exact_copy(file.text().substr(0, cut)).bytes()).has_value(),
                  cut >= needed)
            << cut;
    }
}

void use_all_of(const Bsp& bsp, const CollisionMap& map) {
    expect_paths_agree(bsp, map, 40);
    RandomMoves moves(bsp, 3);
    const AreaPortals portals(map.area_count());
    for (int i = 0; i < 20; ++i) {
        const Vec3 point = moves.next().start;
        const CollisionMap::Leaf leaf = map.leaf_at(point);
        EXPECT_EQ(value_of(portals.connected(leaf.area, leaf.area)), leaf.area >= 0);
        map.cluster_visible(leaf.cluster, map.leaf_at(moves.next().start).cluster);
        map.world().contents(point);
        std::array<CollisionMap::Leaf, 16> leafs;
        EXPECT_GT(map.box_leafs({point, point}, leafs).count, 0U);
    }
    if (const auto entities = parse_entities(bsp.entity_text); !entities) {
        EXPECT_TRUE(entities.error().place.line);
    }
}

TEST(DamagedMap, SeededChangesGiveAnErrorOrAUsableMap) {
    const std::string original(read_recorded_map("delta").text());
    const Bsp whole = value_of(parse_bsp(as_bytes(original)));
    std::mt19937 random(1);
    int usable = 0;
    constexpr int rounds = 720;
    for (int round = 0; round < rounds; ++round) {
        SCOPED_TRACE(round);
        std::string file = original;
        const Range part = round % 18 == 17 ? Range{0, 144} : whole.lumps[round % 18];
        for (int i = 0; i <= round / 18 % 8; ++i)
            damage(std::span(file).subspan(part.first, part.count), random);

        const Result<Bsp> bsp = parse_bsp(exact_copy(file).bytes(), "t.bsp");
        const Result<CollisionMap> map =
            bsp.and_then([](const Bsp& parsed) { return CollisionMap::create(parsed); });
        if (map) {
            use_all_of(*bsp, *map);
            ++usable;
        } else {
            EXPECT_TRUE(describe(map.error()).starts_with("t.bsp: byte ")) << describe(map.error());
        }
    }
    EXPECT_GT(usable, rounds / 4);
    EXPECT_LT(usable, rounds * 3 / 4);
}

}  // namespace
}  // namespace urtext::testing
