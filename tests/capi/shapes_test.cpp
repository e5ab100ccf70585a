// id Tech 4's collision through the C API, against the C++ one.
#include "capi/support.hpp"
#include "support/idtech4_samples.hpp"
#include "support/sample_games.hpp"
#include "urtext/formats/collision.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;

class Shapes : public ::testing::Test {
protected:
    Shapes() {
        for (int i = 0; i < 700; ++i) starts.push_back({static_cast<float>(i) / 3, 0, 16.25f});
        moves = {.size = sizeof moves, .count = starts.size(), .shape = box.get(), .starts = each(starts)};
    }

    static urtext_input each(const auto& values) { return {values.data(), values.size(), 0}; }
    static urtext_input all(const auto& value) { return {&value, 1, 0}; }
    static urtext_output into(auto& values) { return {values.data(), values.size(), 0}; }

    static std::filesystem::path stored(const ScratchFolder& scratch) {
        for (const auto& [name, content] : hall_game()) scratch.write("base/" + name, content);
        return scratch / "base";
    }

    ScratchFolder scratch;
    const std::filesystem::path folder = stored(scratch);
    const Made<urtext_game> game = mounted(folder);
    const Made<urtext_collision> world = made_by(urtext_game_collision, game.get(), "hall", to_nul);
    const std::array<float, 6> bounds{-16, -16, 0, 16, 16, 74};
    const Made<urtext_shape> box = made_by(urtext_shape_create, "box", to_nul, bounds.data(), bounds.size());
    const idtech4::TraceModel player = idtech4::TraceModel::box(idtech4::player_box);
    const idtech4::CollisionModel model =
        std::get<idtech4::CollisionMap>(
            value_of(collision_of(value_of(value_of(Game::mount(std::array{folder})).open("hall")))).map)
            .world();
    std::vector<Vec3> starts;
    urtext_moves moves{};
};

TEST_F(Shapes, SweepsAndTurnsAreThoseOfTheLibrary) {
    const Vec3 end{400, 9, 20};
    const Vec3 pivot{};
    const Vec3 direction{0, 1, 0};
    const float degrees = -20;
    const idtech4::Axis axis = idtech4::axis_of_angles({0, 30, 0});
    const idtech4::Placement placement{{1, 2, -3}, idtech4::axis_of_angles({0, 5, 0})};
    moves.ends = all(end);
    moves.pivots = all(pivot);
    moves.directions = all(direction);
    moves.degrees = all(degrees);
    moves.axes = all(axis);
    moves.origins = all(placement.origin);
    moves.model_axes = all(placement.axis);
    std::vector<idtech4::Trace> traces(starts.size());
    const auto out = [&](auto& member) { return urtext_output{&member, traces.size(), sizeof traces[0]}; };
    idtech4::Hit& hit = traces[0].hit;
    const urtext_stops stops{sizeof stops, out(traces[0].fraction), out(traces[0].end),
                             out(traces[0].end_axis)};
    const urtext_touches touches{sizeof touches,         out(hit.kind),          out(hit.contents),
                                 out(hit.normal),        out(hit.dist),          out(hit.point),
                                 out(hit.model_feature), out(hit.shape_feature), out(hit.material)};
    const auto parts = [](const idtech4::Trace& t) {
        return std::tuple(t.fraction, t.end, t.end_axis, t.hit.kind, t.hit.contents, t.hit.normal, t.hit.dist,
                          t.hit.point, t.hit.model_feature, t.hit.shape_feature, t.hit.material);
    };
    ASSERT_EQ(urtext_collision_sweep(world.get(), &moves, &stops, &touches, nullptr, nullptr), URTEXT_OK);
    EXPECT_LT(traces[0].fraction, 1);
    for (std::size_t i = 0; i < starts.size(); ++i)
        ASSERT_EQ(parts(traces[i]), parts(model.trace({starts[i], end, {&player, axis}, placement})));
    ASSERT_EQ(urtext_collision_rotate(world.get(), &moves, &stops, &touches, nullptr, nullptr), URTEXT_OK);
    for (std::size_t i = 0; i < starts.size(); ++i)
        ASSERT_EQ(parts(traces[i]),
                  parts(model.rotate({starts[i], pivot, direction, degrees, {&player, axis}, placement})));
}

TEST_F(Shapes, OverlapsAndContactsAreThoseOfTheLibrary) {
    const Vec3 down{0, 0, -1};
    const float depth = 1;
    moves.directions = all(down);
    moves.depths = all(depth);
    std::vector<std::uint32_t> fills(starts.size());
    std::vector<std::uint32_t> counts(starts.size());
    std::vector<Vec3> points(3 * starts.size());
    const urtext_output fill_room = into(fills);
    const urtext_output count_room = into(counts);
    const urtext_touches touches{.size = sizeof touches, .point = into(points)};
    ASSERT_EQ(urtext_collision_overlap(world.get(), &moves, &fill_room, nullptr, nullptr), URTEXT_OK);
    ASSERT_EQ(urtext_collision_contacts(world.get(), &moves, 3, &count_room, &touches, nullptr, nullptr),
              URTEXT_OK);
    EXPECT_EQ(counts[450], 3U);
    EXPECT_NE(fills[600], 0U);
    for (std::size_t i = 0; i < starts.size(); ++i) {
        std::array<idtech4::Hit, 3> room;
        ASSERT_EQ(fills[i], model.contents({starts[i], {&player}}));
        ASSERT_EQ(counts[i], model.contacts({starts[i], down, depth, {&player}}, room));
        ASSERT_EQ(points[3 * i + 2], room[2].point);
    }
    EXPECT_EQ(urtext_collision_contacts(world.get(), &moves, 4, &count_room, &touches, nullptr, nullptr),
              URTEXT_INVALID_ARGUMENT);
    EXPECT_EQ(urtext_collision_contacts(world.get(), &moves, 0, &count_room, nullptr, nullptr, nullptr),
              URTEXT_INVALID_ARGUMENT);
    EXPECT_EQ(urtext_collision_contacts(world.get(), &moves, 1025, &count_room, nullptr, nullptr, nullptr),
              URTEXT_LIMIT);
    EXPECT_EQ(urtext_collision_sweep(world.get(), &moves, nullptr, nullptr, nullptr, nullptr),
              URTEXT_INVALID_ARGUMENT);
}

TEST_F(Shapes, TheTracesOfEveryEngineTakeBoxesAndRaysButNoCapsule) {
    const std::array<Vec3, 2> mins{{{-16, -16, -4}, {}}};
    const std::array<Vec3, 2> maxs{{{16, 16, 4}, {}}};
    const Vec3 start{0, 0, 64};
    const Vec3 end{0, 0, -64};
    std::array<Vec3, 2> stops{};
    urtext_traces traces{sizeof traces, 2, all(start), all(end), each(mins), each(maxs)};
    const urtext_hits hits{.size = sizeof hits, .end = into(stops)};
    ASSERT_EQ(urtext_collision_trace(world.get(), &traces, &hits, nullptr, nullptr), URTEXT_OK);
    EXPECT_THAT(stops, ::testing::ElementsAre(Vec3{0, 0, 4.25f}, Vec3{0, 0, 0.25f}));
    const std::uint8_t yes = 1;
    traces.capsules = all(yes);
    EXPECT_EQ(urtext_collision_trace(world.get(), &traces, &hits, nullptr, nullptr), URTEXT_UNSUPPORTED);
}

TEST_F(Shapes, ModelsAreFoundByNameAndShapesServeAsModels) {
    const auto lift = made_by(urtext_collision_named_model, world.get(), "lift", to_nul);
    const Json fields = json_of(made_by(urtext_collision_info, lift.get()));
    EXPECT_EQ(fields["name"], "lift");
    EXPECT_EQ(fields["models"], 2);
    EXPECT_EQ(made_by(urtext_collision_named_model, world.get(), "door", to_nul).status, URTEXT_NOT_FOUND);
    const auto target = made_by(urtext_shape_collision, box.get());
    EXPECT_EQ(json_of(made_by(urtext_collision_info, target.get()))["maxs"], Json({16, 16, 74}));
    EXPECT_EQ(made_by(urtext_collision_model, target.get(), 0).status, URTEXT_NOT_FOUND);
    EXPECT_THAT(made_by(urtext_shape_create, "ball", to_nul, nullptr, 0U).error->message.data,
                HasSubstr("expected one of: box"));
}

TEST_F(Shapes, AQuake3MapHasNone) {
    const auto other = made_by(urtext_game_collision, game_of(source_of(small_game())).get(), "room", to_nul);
    EXPECT_EQ(urtext_collision_sweep(other.get(), &moves, nullptr, nullptr, nullptr, nullptr),
              URTEXT_UNSUPPORTED);
    EXPECT_EQ(made_by(urtext_collision_named_model, other.get(), "*1", to_nul).status, URTEXT_UNSUPPORTED);
}

TEST_F(Shapes, TheBuiltCmIsTheCommandsAndAWorldIsFinished) {
    const Outcome printed = run_urtext({"cm", "build", "--game", platform::to_utf8(folder), "hall"});
    EXPECT_THAT(printed.out, HasSubstr("collisionModel \"lift\""));
    EXPECT_EQ(content_of(made_by(urtext_game_build_cm, game.get(), "hall", to_nul, 2U)), printed.out);
    const Answer finished = made_by(urtext_game_finished, game.get(), "maps/hall.proc", to_nul);
    // The engine takes a rough square root.
    EXPECT_THAT(rows_of<Vec4>(finished, "planes"),
                ::testing::ElementsAre(::testing::Pointwise(::testing::FloatNear(2e-3f), Vec4{0, 0, 1, 0})));
    EXPECT_EQ(array_of(finished, "silhouette_edges.vertices")->count, 3U);
}

}  // namespace
}  // namespace urtext::testing
