// The tuned queries against the plain ones, on queries that were never recorded.
#include <thread>

#include "hall.hpp"
#include "support/clip_queries.hpp"
#include "support/simd.hpp"

namespace urtext::testing {
namespace {

std::vector<std::string> all_answers(const ClipTargets& targets, const ClipQueries& made) {
    std::vector<std::string> texts;
    for (const ClipQuery& query : made.queries) {
        ClipAnswer answer;
        targets.answer(query, answer);
        texts.push_back(text_of(query, answer));
    }
    return texts;
}

void expect_paths_agree(const Cm& cm, const Declarations& materials, const auto& change) {
    const CollisionMap plain = value_of(CollisionMap::create(cm, materials, {.plain = true}));
    ClipQueries made = random_clip_queries(cm, plain, 2500, 22);
    std::ranges::for_each(made.queries, change);
    const std::vector<std::string> expected =
        all_answers(ClipTargets(plain, made.shapes, {.plain = true}), made);
    ASSERT_GT(std::set(expected.begin(), expected.end()).size(), 500U);
    on_every_simd_target([&] {
        const auto given =
            all_answers(ClipTargets(value_of(CollisionMap::create(cm, materials)), made.shapes), made);
        for (std::size_t i = 0; i < given.size(); ++i) ASSERT_EQ(given[i], expected[i]) << "query " << i;
    });
}

TEST(TunedClip, AgreesWithThePlainPathInTheHall) {
    expect_paths_agree(value_of(built_from(hall_game())), Declarations(game_in_memory(hall_game()).files()),
                       [](ClipQuery&) {});
}

TEST(TunedClip, AgreesWithThePlainPathInEveryLevelOfTheCorpus) {
    if (!corpus()) GTEST_SKIP();
    for (const TableRow& row : clip_levels()) {
        SCOPED_TRACE(row.at("name"));
        expect_paths_agree(value_of(parse_cm(as_bytes(idtech4_file(row.at("game") + '/' + row.at("cm"))))),
                           corpus_materials(row.at("game")), [](ClipQuery&) {});
    }
}

TEST(TunedClip, AgreesWithThePlainPathOnNumbersThatNoGameWouldPass) {
    constexpr std::array awkward{NAN, INFINITY, -INFINITY, 3e38f, -1e20f, 1e-42f, 0x1p24f, -0.0f};
    std::mt19937 random(5);
    expect_paths_agree(value_of(built_from(hall_game())), Declarations(SearchPath()), [&](ClipQuery& query) {
        std::visit(
            [&](auto& one) {
                std::vector<Vec3*> parts{&one.body.axis[0], &one.body.axis[2], &one.placement.origin,
                                         &one.placement.axis[1]};
                if constexpr (requires { one.start; }) parts.push_back(&one.start);
                if constexpr (requires { one.end; }) parts.push_back(&one.end);
                if constexpr (requires { one.position; }) parts.push_back(&one.position);
                if constexpr (requires { one.direction; }) parts.push_back(&one.direction);
                Vec3& part = *parts[random() % parts.size()];
                const std::size_t axis = random() % 3;
                part[axis] = awkward[random() % awkward.size()];
            },
            query.query);
    });
}

template <class T>
Array<T> with_first_changed(const Array<T>& items, const auto& change) {
    std::vector<T> copy(items.begin(), items.end());
    change(copy.at(0));
    return copy;
}

TEST(TunedClip, AgreesWithThePlainPathInAModelWithAHugeNumber) {
    constexpr float huge = 1e30f;
    const Cm hall = value_of(built_from(hall_game()));
    std::vector<Cm> all(6, hall);
    all[0].vertices = with_first_changed(hall.vertices, [](Vec3& vertex) { vertex[0] = huge; });
    all[1].polygons = with_first_changed(hall.polygons, [](CmPolygon& one) { one.plane.normal[0] = huge; });
    all[2].polygons = with_first_changed(hall.polygons, [](CmPolygon& one) { one.plane.distance = huge; });
    all[3].polygons = with_first_changed(hall.polygons, [](CmPolygon& one) { one.bounds.mins[0] = -huge; });
    all[4].polygons = with_first_changed(hall.polygons, [](CmPolygon& one) { one.bounds.maxs[0] = huge; });
    all[5].brush_planes =
        with_first_changed(hall.brush_planes, [](CmPlane& plane) { plane.distance = huge; });
    for (const Cm& cm : all) expect_paths_agree(cm, Declarations(SearchPath()), [](ClipQuery&) {});
}

TEST(TunedClip, OneModelServesManyThreadsAtOnce) {
    const Cm cm = value_of(built_from(hall_game()));
    const CollisionMap map = value_of(CollisionMap::create(cm, Declarations(SearchPath())));
    const ClipQueries made = random_clip_queries(cm, map, 1000, 3);
    const ClipTargets targets(map, made.shapes);
    std::array<std::vector<std::string>, 4> answers;
    std::vector<std::thread> threads;
    threads.reserve(answers.size());
    for (auto& own : answers) threads.emplace_back([&] { own = all_answers(targets, made); });
    for (std::thread& thread : threads) thread.join();
    EXPECT_THAT(answers, ::testing::Each(all_answers(targets, made)));
}

}  // namespace
}  // namespace urtext::testing
