#include <fmt/format.h>

#include "core/vector_math.hpp"
#include "draw/support.hpp"
#include "support/idtech4_samples.hpp"
#include "support/image_builder.hpp"
#include "urtext/draw/subject.hpp"

namespace urtext::testing {
namespace {

/// Two areas that meet at x = 0, each with a floor. A portal from y = 40 to 60 joins them.
class TwoAreas : public Drawing {
protected:
    TwoAreas() {
        const auto area = [](int number, int x) {
            return fmt::format(
                R"(model {{ "_area{0}" 1 {{ "floor" 4 6 ( {1} -99 0 0 0 0 0 1 ) ( {1} 99 0 0 0 0 0 1 )
                ( {2} 99 0 0 0 0 0 1 ) ( {2} -99 0 0 0 0 0 1 ) 0 1 2 0 2 3 }} }} )",
                number, x, x + 100);
        };
        folder.write("maps/a.proc", "mapProcFile003 " + area(0, 0) + area(1, -100) +
                                        "interAreaPortals { 2 1 4 0 1 ( 0 40 0 ) ( 0 60 0 ) ( 0 60 99 ) ( 0 "
                                        "40 99 ) } nodes { 1 ( 1 0 0 0 ) -1 -2 }");
        folder.write("stone.tga", plain_tga({100, 60, 20, 255}));
    }

    Rgba seen(const std::string& floor, const std::string& light_keys, const Vec3& eye, const Vec3& at) {
        folder.write("materials/a.mtr",
                     "floor { " + floor +
                         " }\neven { lightFalloffImage _white { map _white colored } }\n"
                         "dim { ambientLight lightFalloffImage _white { map _white rgb 0.5 * 0.5 } }");
        folder.write("maps/a.map",
                     R"(Version 2 { "classname" "worldspawn" } { "classname" "light" "texture" "even" )" +
                         light_keys + " }");
        const Game game = value_of(Game::mount(std::array{folder.path()}));
        const auto subject = value_of(Subject::load(context, value_of(game.open("a"))));
        const RenderTarget target = target_of(3);
        target.clear({1, 2, 3, 255});
        drawn = value_of(subject->draw(target, {{eye, at, {0, 0, 1}, 2, 1, 999}, seconds}));
        return target.read().pixels[4];
    }

    Rgba from_above(const std::string& light_keys, float x, const std::string& floor = "diffusemap stone") {
        return seen(floor, light_keys, {x, 0, 50}, {x, 0, 0});
    }

    ScratchFolder folder;
    Drawn drawn;
    double seconds = 0;
};

constexpr Rgba unlit_black{0, 0, 0, 255};

TEST_F(TwoAreas, APrecompressedImageMayBeBc7) {
    // Mode 6, whose first end is 100, 60, 20, 254 in 7 bits each. All indices are 0.
    const std::uint64_t block = 0x40 | 50ULL << 7 | 30ULL << 21 | 10ULL << 35 | 127ULL << 49;
    folder.write("dds/packed.dds", dds_with_code("DX10", 4, 4, bytes_of(98, 3, 0, 1, 0, block, 0, 0)));
    EXPECT_EQ(from_above(R"("origin" "20 0 30")", 20, "diffusemap packed"), (Rgba{200, 120, 40, 255}));
}

TEST_F(TwoAreas, ALightFallsOnTheDiffuseImageTwiceAsBrightAndByItsAngle) {
    EXPECT_EQ(from_above(R"("origin" "20 0 30" "_color" "1 0.5 0")", 20), (Rgba{200, 60, 0, 255}));
    EXPECT_EQ(from_above(R"("origin" "20 0 30")", 60), (Rgba{120, 72, 24, 255}));
    EXPECT_EQ(from_above(R"("origin" "20 0 30" "light_radius" "35 35 35")", 60), unlit_black);
    EXPECT_EQ(from_above(R"("origin" "20 0 30" "texture" "dim")", 60), (Rgba{50, 30, 10, 255}));
    const std::string spot =
        R"("origin" "20 0 30" "light_target" "0 0 -60" "light_right" "20 0 0" "light_up" "0 20 0")";
    EXPECT_EQ(from_above(spot, 20), (Rgba{200, 120, 40, 255}));
    EXPECT_EQ(from_above(spot, 35), unlit_black);
}

TEST_F(TwoAreas, StagesThatNeedNoLightAreAddedWhereTheirConditionHolds) {
    const std::string far_off = R"("origin" "20 0 900")";
    EXPECT_EQ(from_above(far_off, 20, "diffusemap stone { blend add map stone red 0.5 }"),
              (Rgba{50, 60, 20, 255}));
    EXPECT_EQ(from_above(far_off, 20, "diffusemap stone { if parm7 > 0 blend add map stone }"), unlit_black);
    EXPECT_EQ(from_above(far_off, 20, "{ map absent }"),
              (Rgba{255, 255, 255, 255}));  // The placeholder's border.
}

TEST_F(TwoAreas, ExpressionsRunInTime) {
    seconds = 0.25;
    EXPECT_EQ(from_above("", 20, "{ map stone rgb time * 2 }"), (Rgba{50, 30, 10, 255}));
    EXPECT_EQ(from_above("", 20, "{ map stone } { if time > 0.2 blend add map stone }"),
              (Rgba{200, 120, 40, 255}));
}

TEST_F(TwoAreas, ABumpMapTurnsTheSurfaceAndASpecularMapAddsAHighlight) {
    folder.write("leaning.tga", plain_tga({230, 128, 204, 255}));
    EXPECT_NEAR(from_above(R"("origin" "20 0 30")", 20, "bumpmap leaning diffusemap stone")[0], 200 * 0.6, 3);
    const std::string dim = R"("origin" "20 0 30" "_color" "0.25 0.25 0.25")";
    EXPECT_NEAR(from_above(dim, 20, "diffusemap stone specularmap stone")[0], 50 + 2 * 50, 5);
    // Further off, the half angle's cosine of 0.836 leaves (4 (0.836 - 0.75))^2 of the highlight.
    EXPECT_NEAR(from_above(dim, 90, "diffusemap stone specularmap stone")[0], 20 + 2 * 20 * 0.118, 1);
}

TEST_F(TwoAreas, AModelCastsAShadowUnlessItsLightHasNone) {
    // Its triangle faces down, as one must to cast, midway between the light and the floor's point (64, 1).
    folder.write("arm.md5mesh", replaced(samples::md5mesh, "tri 0 0 2 1", "tri 0 0 1 2"));
    const std::string lit =
        R"("origin" "20 0 30" } { "classname" "func_static" "model" "arm.md5mesh" "origin" "40 0 15")";
    const auto floor_at = [&](const std::string& keys, float y) {
        return seen("diffusemap stone", keys, {64, y, 10}, {64, y, 0});
    };
    folder.write("materials/b.mtr", "models/arm { diffusemap stone }");
    EXPECT_EQ(floor_at(lit, 1), unlit_black);
    EXPECT_GT(floor_at(lit, -5)[0], 100);
    EXPECT_GT(floor_at(R"("noshadows" "1" )" + lit, 1)[0], 100);
}

TEST_F(TwoAreas, ASkyShowsTheFaceThatTheViewPointsAt) {
    for (const std::string face : {"px", "nx", "py", "ny", "pz", "nz"})
        folder.write("sky_" + face + ".tga",
                     plain_tga(face == "nz" ? Rgba{20, 90, 200, 255} : Rgba{9, 9, 9, 255}));
    EXPECT_EQ(from_above("", 20, "{ cubeMap sky texgen skybox }"), (Rgba{20, 90, 200, 255}));
}

TEST_F(TwoAreas, LightAndSightPassOnlyThroughThePortal) {
    EXPECT_EQ(from_above(R"("origin" "20 0 30" "light_radius" "99 30 99")", -20), unlit_black);
    EXPECT_EQ(from_above(R"("origin" "20 0 30" "light_radius" "99 50 99")", -20), (Rgba{120, 72, 24, 255}));
    EXPECT_EQ(seen("{ map stone }", "", {50, 50, 50}, {-50, 50, 0}), (Rgba{100, 60, 20, 255}));
    EXPECT_EQ(seen("{ map stone }", "", {50, 0, 50}, {-50, 0, 0}), (Rgba{1, 2, 3, 255}));
}

TEST_F(Drawing, ATallModelIsFramedWhole) {
    const ScratchFolder folder;
    folder.write("a.md5mesh", replaced(samples::md5mesh, "1 1 1 ( 1 0 0 )", "1 1 1 ( 1 0 20 )"));
    folder.write("def/a.def", R"(model tall { mesh a.md5mesh } entityDef giant { "model" "tall" })");
    const Game game = value_of(Game::mount(std::array{folder.path()}));
    const Camera camera = value_of(Subject::load(context, value_of(game.open("giant"))))->default_camera();
    const Vec3 ahead = camera.at - camera.eye;
    for (const Vec3 end : {Vec3{0, 0, 0}, Vec3{3, 0, 20}}) {
        constexpr float cosine_of_half_the_view = 0.9239f;
        EXPECT_GT(dot(end - camera.eye, ahead) / length(end - camera.eye) / length(ahead),
                  cosine_of_half_the_view);
    }
}

TEST_F(Drawing, AnMd5MeshIsPosedByItsAnimation) {
    const ScratchFolder folder;
    folder.write("wave.md5anim", samples::md5anim);
    const auto subject = value_of(Subject::load(
        context,
        value_of(value_of(Game::mount({})).open(folder.write("arm.md5mesh", samples::md5mesh).string()))));
    EXPECT_THAT(subject->animations(), ElementsAre("wave"));
    const RenderTarget target = target_of(1);
    const auto covers = [&](float x, const std::string& animation) {
        target.clear({});
        value_of(
            subject->draw(target, {{{x, 0.25f, 9}, {x, 0.25f, 0}, {0, 0, 1}, 1, 1, 99}, 0.1, animation}));
        return target.read().pixels[0] != Rgba{};
    };
    EXPECT_TRUE(covers(0.5f, "") && !covers(3.5f, ""));
    EXPECT_TRUE(!covers(0.5f, "wave") && covers(3.5f, "wave"));
    EXPECT_THAT(error_of(subject->draw(target, {.animation = "run"})),
                HasSubstr("no animation \"run\"; it has wave"));
}

}  // namespace
}  // namespace urtext::testing
