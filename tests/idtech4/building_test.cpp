// Building collision: when it happens, what it is made from, and its limits.
#include <fmt/format.h>

#include "hall.hpp"

namespace urtext::testing {
namespace {

using samples::box_brush;

std::string written(const GameFiles& files, const std::string& dialect = "doom3", unsigned jobs = 1) {
    return value_of(write_cm(value_of(built_from(files, dialect, jobs))));
}

float floor_height(const GameFiles& files, const std::string& target = "hall") {
    return collision_in(files, "doom3", false, target).world().trace({{0, 0, 64}, {0, 0, -64}}).end[2];
}

TEST(Building, WritesWhatReadsBackInEachVersion) {
    for (const auto& [dialect, version] : {std::pair("doom3", 1), std::pair("quake4", 3)}) {
        const std::string text = written(hall_game(), dialect);
        const Cm cm = value_of(parse_cm(as_bytes(text)));
        EXPECT_EQ(cm.version, version);
        EXPECT_FALSE(
            is_stale(cm, value_of(parse_map(as_bytes(samples::hall_map()), {},
                                            {.dialect = version == 1 ? Dialect::doom3 : Dialect::quake4}))
                             .geometry_crc));
        EXPECT_EQ(cm.models.size(), 2U);
        EXPECT_EQ(cm.brushes.size(), 6U);
        EXPECT_EQ(value_of(write_cm(cm)).size(), text.size());
    }
}

TEST(Building, GivesTheSameBytesOnAnyNumberOfThreads) {
    std::string brushes;
    std::mt19937 random(1);
    const auto number = [&](unsigned end) { return static_cast<float>(random() % end); };
    for (int i = 0; i < 700; ++i) {
        const Vec3 corner{number(900), number(900), number(200)};
        brushes += box_brush(
            {corner, {corner[0] + 8 + number(90), corner[1] + 8 + number(90), corner[2] + 8 + number(90)}});
    }
    EXPECT_EQ(written(world_of(brushes), "doom3", 1), written(world_of(brushes), "doom3", 4));
}

TEST(Building, LeavesOutWhatTheProcPutsInSolid) {
    GameFiles files = hall_game();
    const TraceQuery from_below{{0, 0, -128}, {0, 0, 0}};
    EXPECT_EQ(collision_in(files).world().trace(from_below).fraction, 1);
    files.erase("maps/hall.proc");
    EXPECT_EQ(collision_in(files).world().trace(from_below).end[2], -64.25f);
    EXPECT_THAT(error_of(built_from(files, "quake4")), HasSubstr("only with its .proc"));
}

TEST(Building, HappensUnlessTheCmIsFreshOrIsItselfTheTarget) {
    GameFiles files = world_of(box_brush({{-9, -9, -9}, {9, 9, 8}}));
    const std::string old = written(files);
    const std::string old_crc = std::to_string(value_of(parse_cm(as_bytes(old))).map_crc);
    files = world_of(box_brush({{-9, -9, -9}, {9, 9, 4}}));
    const std::string new_crc = std::to_string(value_of(built_from(files)).map_crc);
    EXPECT_EQ(floor_height(files), 4.25f);
    files["maps/hall.cm"] = "CM";
    EXPECT_EQ(floor_height(files), 4.25f);
    files["maps/hall.cm"] = old;
    EXPECT_EQ(floor_height(files), 4.25f);
    EXPECT_EQ(floor_height(files, "maps/hall.cm"), 8.25f);
    files["maps/hall.cm"] = replaced(old, old_crc, new_crc);
    EXPECT_EQ(floor_height(files), 8.25f);
}

TEST(Building, SaysSoIfAMapHasNothingToCollideWith) {
    const BuiltCm built = value_of(build_cm(value_of(game_in_memory(world_of("")).open("hall"))));
    EXPECT_THAT(built.cm.models, IsEmpty());
    EXPECT_THAT(text_of(built.warnings), HasSubstr("no brushes or patches"));
}

TEST(Building, AModelsMaterialsSayWhatOfItCollides) {
    GameFiles files{{"models/a.lwo", samples::lwo()}};
    EXPECT_EQ(value_of(built_from(files, "doom3", 1, "models/a.lwo")).polygons.size(), 1U);
    files["materials/a.mtr"] = "Wall { nonsolid }";
    EXPECT_THAT(value_of(built_from(files, "doom3", 1, "models/a.lwo")).polygons, IsEmpty());
}

TEST(Building, RefusesASmallMapThatWouldTakeEndlessWork) {
    std::string grid;
    for (int i = 0; i < 1500; ++i) {
        const auto at = static_cast<float>(8 * i);
        grid += box_brush({{at, -8, 0}, {at + 4, 12008, 9}}) + box_brush({{-8, at, -1}, {12008, at + 4, 10}});
    }
    for (const unsigned jobs : {1U, 3U}) {
        const Result<Cm> built = built_from(world_of(grid), "doom3", jobs);
        EXPECT_THAT(error_of(built), HasSubstr("the limit for geometry of this size"));
    }
}

TEST(Building, RefusesAPatchOfEndlessSubdivisions) {
    const std::string patch = R"({ patchDef3 { "textures/floor" ( 3 3 30000 30000 0 0 0 ) (
( ( 0 0 0 0 0 ) ( 0 9 0 0 0 ) ( 0 18 0 0 0 ) ) ( ( 9 0 90 0 0 ) ( 9 9 99 0 0 ) ( 9 18 90 0 0 ) )
( ( 18 0 0 0 0 ) ( 18 9 0 0 0 ) ( 18 18 0 0 0 ) ) ) } })";
    EXPECT_THAT(error_of(built_from(world_of(patch))), HasSubstr("the limit for geometry of this size"));
}

TEST(Building, RefusesMoreModelsThanTheEngineHolds) {
    GameFiles files = hall_game();
    for (int i = 0; i < 2047; ++i)
        files["maps/hall.map"] +=
            fmt::format("{{ \"name\" \"e{}\"\n{}}}\n", i, box_brush({{0, 0, 0}, {8, 8, 8}}));
    EXPECT_THAT(error_of(built_from(files)), HasSubstr("2049 entities have brushes or patches"));
}

TEST(Building, WritesAnyNameSoThatItReadsBack) {
    Cm cm = value_of(parse_cm(as_bytes(replaced(samples::cm, "\"worldMap\"", R"("a \"b\" \\c\n")"))));
    EXPECT_EQ(value_of(parse_cm(as_bytes(value_of(write_cm(cm))))).names[0], "a \"b\" \\c\n");
}

TEST(Finishing, AddsBackSidesTangentsAndSilhouettes) {
    const StaticModel model = value_of(parse_lwo(as_bytes(samples::lwo())));
    const auto finished_with = [&](const std::string& body) {
        const Declarations declarations(
            game_in_memory({{"materials/a.mtr", "Wall { " + body + " diffusemap _white }"}}).files());
        Warnings warnings;
        return value_of(
            finish(model, [&](std::string_view name) { return declarations.material(name, warnings); }));
    };
    const FinishedModels plain = finished_with("");
    EXPECT_EQ(plain.tangents.size(), plain.geometry.vertices.size());
    EXPECT_EQ(plain.planes.size(), 2U);
    // The engine keeps the square's diagonal too.
    EXPECT_EQ(plain.silhouette_edges.size(), 5U);
    EXPECT_EQ(finished_with("twoSided").planes.size(), 4U);
    const FinishedModels unsmoothed = finished_with("unsmoothedTangents");
    EXPECT_EQ(unsmoothed.dominant.size(), unsmoothed.geometry.vertices.size());
}

TEST(Md5rSkin, StandsAsItsBuffersDoAndFollowsItsJoints) {
    const Md5r packed = value_of(parse_md5r(as_bytes(samples::md5r)));
    const Md5Mesh mesh = value_of(to_md5mesh(packed));
    std::vector<JointPose> pose = listed(mesh.skeleton.pose);
    const Geometry at_rest = value_of(skin(mesh, pose));
    const Geometry stored = unpack(packed);
    for (std::size_t i = 0; i < 3; ++i)
        EXPECT_THAT(at_rest.vertices[i].position, is_near(stored.vertices[i].position));
    pose[1].position[2] += 8;
    const Geometry lifted = value_of(skin(mesh, pose));
    // The batch lists the arm first. Its first vertex is half the arm's, and the others are all the root's.
    EXPECT_THAT(lifted.vertices[0].position, is_near({0, 0, 4}));
    EXPECT_THAT(lifted.vertices[1].position, is_near({1, 0, 0}));
    EXPECT_THAT(error_of(to_md5mesh(value_of(parse_md5r_proc(as_bytes(samples::md5r_proc))))),
                HasSubstr("no joints"));
}

}  // namespace
}  // namespace urtext::testing
