#include "capi/support.hpp"
#include "urtext/image/image.hpp"

namespace urtext::testing {
namespace {

class CSurface : public ::testing::Test {
protected:
    const urtext_surface_options options{.size = sizeof options, .seed = 123456};
    const Made<urtext_surface> surface = made_by(urtext_factorio_surface, &options);
    const urtext_area area{896, 512, 1024, 640};
};

TEST_F(CSurface, HasARowOfAFieldForEachY) {
    const urtext_area across_chunks{-2, 31, 1, 33};
    const Answer field =
        made_by(urtext_surface_field, surface.get(), "x + 100 * y", to_nul, &across_chunks, 0U, nullptr);
    EXPECT_THAT(rows_of<Vec3>(field, "values"),
                ::testing::ElementsAre(Vec3{3098, 3099, 3100}, Vec3{3198, 3199, 3200}));
    const std::array<Vec3, 2> points{{{1, 2, 0}, {3, 4, 0}}};
    const urtext_input input{points.data(), 2, sizeof(Vec3)};
    EXPECT_THAT(rows_of<float>(
                    made_by(urtext_surface_eval, surface.get(), "x + 100 * y", to_nul, &input, 0U, nullptr),
                    "values"),
                ::testing::ElementsAre(201, 403));
}

TEST_F(CSurface, GivesWhatTheCommandDoes) {
    const Answer cliffs = made_by(urtext_surface_cliffs, surface.get(), &area, nullptr, nullptr);
    const Json names = json_of(cliffs)["orientations"];
    const std::vector<double> x = rows_of<double>(cliffs, "x");
    const std::vector<double> y = rows_of<double>(cliffs, "y");
    Json lines;
    for (const std::uint8_t orientation : rows_of<std::uint8_t>(cliffs, "orientation"))
        lines.push_back(
            Json{{"x", x[lines.size()]}, {"y", y[lines.size()]}, {"orientation", names[orientation]}});
    EXPECT_EQ(lines, printed_by({"factorio", "cliffs", "--seed", "123456", "--area=896,512,1024,640"}));
    EXPECT_EQ(json_of(made_by(urtext_surface_trace_cliff, surface.get(), 520.0, 530.0, nullptr)),
              printed_by({"factorio", "cliffs", "--seed", "123456", "--trace", "520,530"})[0]);

    const ScratchFolder folder;
    run_urtext({"factorio", "preview", "--seed", "123456", "--size", "32", "--scale", "2", "-o",
                platform::to_utf8(folder / "a.png")});
    const urtext_area square{-32, -32, 32, 32};
    const urtext_preview_options halved{.size = sizeof halved, .tiles_per_pixel = 2};
    const Image image = value_of(decode_png(as_bytes(read_text(folder / "a.png"))));
    EXPECT_EQ(content_of(made_by(urtext_surface_preview, surface.get(), &square, &halved, nullptr), "pixels"),
              std::string(reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size() * 4));
}

TEST_F(CSurface, ListsAndCountsEntitiesAsTheCommandDoes) {
    const urtext_area start{-96, -96, 96, 96};
    urtext_map_options wanted{.size = sizeof wanted, .kinds = URTEXT_ENTITY_RESOURCE | URTEXT_ENTITY_TREE};
    const Answer entities = made_by(urtext_surface_entities, surface.get(), &start, &wanted, nullptr);
    const Json names = json_of(entities);
    const Json printed = printed_by(
        {"factorio", "entities", "--seed", "123456", "--area=-96,-96,96,96", "--kinds", "resource,tree"});
    const std::vector<double> x = rows_of<double>(entities, "x");
    const std::vector<std::uint32_t> prototypes = rows_of<std::uint32_t>(entities, "prototype");
    const std::vector<std::uint32_t> amounts = rows_of<std::uint32_t>(entities, "amount");
    ASSERT_EQ(x.size(), printed.size());
    ASSERT_GT(x.size(), 1000);
    for (std::size_t i = 0; i < x.size(); ++i) {
        ASSERT_EQ(x[i], printed[i]["x"]);
        ASSERT_EQ(names["names"][prototypes[i]], printed[i]["name"]);
        ASSERT_EQ(names["kinds"][prototypes[i]], printed[i]["kind"]);
        ASSERT_EQ(amounts[i] == 0 ? Json() : Json(amounts[i]), printed[i]["amount"]);
    }
    EXPECT_EQ(json_of(made_by(urtext_surface_quantities, surface.get(), &start, nullptr, nullptr)),
              printed_by({"factorio", "preview", "--seed", "123456", "--size", "192", "--quantities"}));
    wanted.kinds = 128;
    EXPECT_EQ(made_by(urtext_surface_entities, surface.get(), &start, &wanted, nullptr).status,
              URTEXT_INVALID_ARGUMENT);
}

TEST_F(CSurface, IsCancelledInEachLongCall) {
    const std::vector<Vec2> points(5000);
    const urtext_input input{points.data(), points.size()};
    // One seed of this would take minutes.
    const urtext_text condition = view("mean(elevation) > 0 within 65536");
    const urtext_search search{sizeof search, &condition, 1};
    urtext_surface* const own = surface.get();
    const std::vector<std::function<Answer(urtext_monitor*)>> calls{
        [&](auto* monitor) { return made_by(urtext_surface_field, own, "x", 1U, &area, 0U, monitor); },
        [&](auto* monitor) { return made_by(urtext_surface_eval, own, "x", 1U, &input, 0U, monitor); },
        [&](auto* monitor) { return made_by(urtext_surface_tiles, own, &area, nullptr, monitor); },
        [&](auto* monitor) { return made_by(urtext_surface_entities, own, &area, nullptr, monitor); },
        [&](auto* monitor) { return made_by(urtext_surface_quantities, own, &area, nullptr, monitor); },
        [&](auto* monitor) { return made_by(urtext_surface_cliffs, own, &area, nullptr, monitor); },
        [&](auto* monitor) { return made_by(urtext_surface_preview, own, &area, nullptr, monitor); },
        [&](auto* monitor) { return made_by(urtext_surface_search, own, &search, monitor); }};
    for (const auto& call : calls) {
        Watcher watcher(1);
        EXPECT_EQ(call(watcher.monitor.get()).status, URTEXT_CANCELLED) << &call - calls.data();
    }
}

TEST_F(CSurface, RefusesAnAreaThatIsInsideOutOrHuge) {
    for (const urtext_area& bad : {urtext_area{4, 4, 0, 0},
                                   {0, 4, 4, 0},
                                   {-900000, -900000, 900000, 900000},
                                   {INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX}}) {
        for (const Answer& answer :
             {made_by(urtext_surface_field, surface.get(), "x", 1U, &bad, 0U, nullptr),
              made_by(urtext_surface_tiles, surface.get(), &bad, nullptr, nullptr),
              made_by(urtext_surface_entities, surface.get(), &bad, nullptr, nullptr),
              made_by(urtext_surface_quantities, surface.get(), &bad, nullptr, nullptr),
              made_by(urtext_surface_cliffs, surface.get(), &bad, nullptr, nullptr),
              made_by(urtext_surface_preview, surface.get(), &bad, nullptr, nullptr)})
            EXPECT_THAT(answer.status, ::testing::AnyOf(URTEXT_INVALID_ARGUMENT, URTEXT_LIMIT)) << bad.x0;
    }
    const urtext_area empty{0, 0, 0, 5};
    EXPECT_EQ(
        content_of(made_by(urtext_surface_field, surface.get(), "x", 1U, &empty, 0U, nullptr), "values"), "");
}

}  // namespace
}  // namespace urtext::testing
