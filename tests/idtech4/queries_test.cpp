// Queries in the sample hall, where each answer can be worked out by hand.
#include <numbers>

#include <nlohmann/json.hpp>

#include "hall.hpp"
#include "support/tga_builder.hpp"
#include "urtext/idtech4/query_text.hpp"

namespace urtext::testing {
namespace {

class InTheHall : public ::testing::Test {
protected:
    std::string answers_to(std::string_view lines, const idtech4::QueryOptions& options = {}) const {
        std::string answers;
        const Result<void> outcome = QuerySession(map, options).answer(lines, answers);
        return outcome ? answers : answers + describe(outcome.error());
    }

    const CollisionMap map = collision_in(hall_game());
    const CollisionModel world = map.world();
    const TraceModel player = TraceModel::box(player_box);
};

TEST_F(InTheHall, AShapeStopsAQuarterOfAUnitShort) {
    const Trace trace = world.trace({{0, 0, 20}, {400, 0, 20}, {&player}});
    EXPECT_THAT(trace.end, is_near({183.75f, 0, 20}, 1e-3f));
    EXPECT_EQ(trace.hit.normal, (Vec3{-1, 0, 0}));
    EXPECT_EQ(trace.hit.kind, HitKind::shape_vertex);
    EXPECT_EQ(world.materials()[trace.hit.material], "textures/wall");
    EXPECT_EQ(world.trace({{0, 0, 20}, {90, 0, 20}, {&player}}).fraction, 1);
}

TEST_F(InTheHall, AShapeThatIsMovedTooFarStaysButAPointGoes) {
    EXPECT_EQ(world.trace({{0, 0, 20}, {0, 0, 4200}, {&player}}).end, (Vec3{0, 0, 20}));
    EXPECT_EQ(world.trace({{0, 0, 20}, {0, 0, 4200}}).end, (Vec3{0, 0, 4200}));
}

TEST_F(InTheHall, TheMaskSaysWhatBlocks) {
    const auto height = [&](std::uint32_t mask) {
        return world.trace({{0, -300, 100}, {0, -300, -28}, {.mask = mask}}).end[2];
    };
    EXPECT_EQ(height(contents::solid), 0.25f);
    EXPECT_EQ(height(contents::mask_player), 40.25f);
    EXPECT_EQ(height(contents::trigger), -28);
    EXPECT_NE(world.contents({{0, -300, 20}, {.shape = &player, .mask = ~0U}}) & contents::water, 0U);
    EXPECT_EQ(world.contents({{0, -300, 20}, {&player}}), 0U);
}

TEST_F(InTheHall, AnEntitysModelIsFoundByNameAndPlaced) {
    const CollisionModel lift = value_of(map.model("LIFT"));
    EXPECT_EQ(lift.name(), "lift");
    const Placement turned{{0, 200, 0}, axis_of_angles({0, 45, 0})};
    EXPECT_NEAR(lift.trace({{-128, 210, 50}, {0, 210, 50}, {}, turned}).end[0], 10 - 32.25 * std::sqrt(2.0),
                1e-3);
    EXPECT_THAT(error_of(map.model("door")), HasSubstr("door"));
    EXPECT_THAT(error_of(map.model(2)), HasSubstr("found 2"));
}

TEST_F(InTheHall, ATurningShapeStopsAtTheWall) {
    const TraceModel plank = TraceModel::box({{-1, 0, -1}, {1, 100, 1}});
    const Trace trace = world.rotate({{150, 0, 100}, {150, 0, 100}, {0, 0, 1}, 90, {&plank}});
    // Its corner (1, 100) reaches x = 49.75.
    EXPECT_NEAR(trace.fraction * 90,
                (std::asin(49.75 / std::hypot(1, 100)) - std::atan(0.01)) * 180 / std::numbers::pi, 0.02);
    EXPECT_EQ(world.rotate({{150, 0, 100}, {150, 0, 100}, {0, 0, 1}, -90, {&plank}}).fraction, 1);
}

TEST_F(InTheHall, ABoxRestsOnItsFourCornersAsFarAsThereIsRoom) {
    const ContactsQuery resting{{0, 0, 0.25f}, {0, 0, -1}, 1, {&player}};
    std::array<Hit, 8> room;
    ASSERT_EQ(world.contacts(resting, room), 4U);
    for (const Hit& hit : std::span(room).first(4)) EXPECT_EQ(hit.normal, (Vec3{0, 0, 1}));
    EXPECT_EQ(world.contacts(resting, std::span(room).first(3)), 3U);
    EXPECT_EQ(world.contacts(resting, {}), 0U);
}

TEST_F(InTheHall, BatchesAnswerAsSingleCallsDo) {
    std::vector<TraceQuery> moves;
    std::vector<RotationQuery> turns;
    std::vector<ContentsQuery> places;
    std::vector<ContactsQuery> probes;
    for (int i = 0; i < 1500; ++i) {
        const Vec3 start{static_cast<float>(i) / 5, 0, 16.25f};
        moves.push_back({start, {400, 0, 20}, {&player}});
        turns.push_back({start, {0, 0, 0}, {0, 1, 0}, -20, {&player}});
        places.push_back({start, {&player}});
        probes.push_back({start, {0, 0, -1}, 1, {&player}});
    }
    std::vector<Trace> moved(moves.size());
    std::vector<Trace> turned(moves.size());
    std::vector<std::uint32_t> fills(moves.size());
    std::vector<std::uint32_t> counts(moves.size());
    std::vector<Hit> hits(2 * moves.size());
    world.trace(moves, moved, 3);
    world.rotate(turns, turned, 3);
    world.contents(places, fills, 3);
    world.contacts(probes, counts, hits, 3);
    for (std::size_t i = 0; i < moves.size(); ++i) {
        std::array<Hit, 2> room;
        ASSERT_EQ(moved[i].end, world.trace(moves[i]).end);
        ASSERT_EQ(turned[i].end, world.rotate(turns[i]).end);
        ASSERT_EQ(fills[i], world.contents(places[i]));
        ASSERT_EQ(counts[i], world.contacts(probes[i], room));
        ASSERT_EQ(hits[2 * i + 1].point, room[1].point);
    }
}

TEST_F(InTheHall, TheTextGivesALineForEachQueryOrJson) {
    constexpr std::string_view lines =
        "# down\r\n\r\ntrace 0 0 8 0 0 -8 0 I 1 0 0 0 0 I\r\ncontents 0 0 99 0 I -1 1 0 0 0 I";
    EXPECT_THAT(answers_to(lines),
                ::testing::MatchesRegex("0.484375 0 0 0.25 3 3 0 0 1 .* textures/floor\n3\n"));
    const auto first = nlohmann::json::parse(split(answers_to(lines, {.json = true}), '\n').at(0));
    EXPECT_EQ(first["hit"]["material"], "textures/floor");
    EXPECT_EQ(first["hit"]["names_polygon"], true);
}

TEST_F(InTheHall, ABadLineIsNamedAfterTheAnswersBeforeIt) {
    for (const auto& [line, error] : std::map<std::string, std::string>{
             {"sweep 1", "sweep"},
             {"trace 0 0 0 1 1", "ez"},
             {"contents 0 0 0 7 I 1 0 0 0 0 I", "no shape 7 has been defined"},
             {"contents 0 0 0 0 I 1 s7 0 0 0 I", "no shape 7 has been defined"},
             {"contents 0 0 0 0 I 1 2 0 0 0 I", "found 2"},
             {"contents 0 0 0 0 J 1 0 0 0 0 I", "AXIS"},
             {"contents 0 0 0 0 I 1 0 0 0 0 I 5", "found 12 fields, expected 11"},
             {"contacts 0 0 0 0 0 -1 1 1025 0 I 1 0 0 0 0 I", "0 to 1024"},
             {"shape 4097 bone 1 1", "1 to 4096"},
             {"shape 1 sphere 1", "expected one of: box"},
             {"shape 1 box 1 2 3", "box: found 3 numbers"},
             {"shape 1 cylinder 0 0 0 1 1 1 11", "3 to 10"},
             {"shape 1 cone 0 0 0 1 1 1 4.5", "a whole number"},
             {"shape 1 polygon 3 0 0 0", "expected 9"}}) {
        const std::string text = answers_to("contents 0 0 99 0 I 1 0 0 0 0 I\n" + line);
        EXPECT_THAT(text,
                    ::testing::AllOf(::testing::StartsWith("0\n"), HasSubstr("line 2"), HasSubstr(error)));
    }
}

TEST(Quake4Queries, NumberPolygonsFromOneAndTellWhatASurfaceIsMadeOf) {
    GameFiles files = hall_game();
    const TraceQuery ahead{{0, 0, 50}, {400, 0, 50}};
    const Hit in_doom3 = collision_in(files).world().trace(ahead).hit;
    files["materials/all.mtr"] = replaced(files["materials/all.mtr"], "wall {", "wall { materialType Rock");
    const CollisionModel world = collision_in(files, "quake4").world();
    const Hit hit = world.trace(ahead).hit;
    EXPECT_EQ(hit.model_feature, in_doom3.model_feature + 1);
    EXPECT_EQ(world.material_type(hit), "rock");
    EXPECT_EQ(world.material_type(world.trace({{0, 0, 9}, {0, 0, -9}}).hit), "");
    EXPECT_EQ(world.material_type({}), "");
}

TEST(Quake4Queries, LookUpTheTypeInTheMaterialsImage) {
    const std::string cm = replaced(samples::cm, "( 0 0 ) ( 1 0 ) ( 0 -0.5 )", "( 0 0 ) ( 1 1 ) ( 1 0 )");
    const GameFiles files{{"a.cm", cm},
                          {"materials/all.mtr", "textures/floor { materialType rock materialImage kinds\n}"},
                          {"materials/types/all.mtt",
                           "materialType metal { rgb 250, 0, 0 } materialType wood { rgb 0, 0, 250 }"},
                          {"kinds.tga", tga_header(2, 2, 1, 24, 0) + std::string("\0\0\xff\xff\0\0", 6)}};
    const CollisionModel world = collision_in(files, "quake4", false, "a.cm").world();
    Hit hit{.polygon = 0, .material = 0, .local_point = {1, 0.5f, 0}};
    EXPECT_EQ(world.material_type(hit), "metal");
    hit.local_point[0] = 3;
    EXPECT_EQ(world.material_type(hit), "wood");
}

}  // namespace
}  // namespace urtext::testing
