// Without a light grid, a surface that faces up is lit by 182 + 150 * 6 / 7, which is more than white.
#include "draw/support.hpp"
#include "support/bsp_builder.hpp"
#include "support/desk.hpp"
#include "support/quake3_models.hpp"
#include "urtext/draw/subject.hpp"

namespace urtext::testing {
namespace {

class DrawnModels : public Drawing, protected Desk {
protected:
    static constexpr Rgba nothing{9, 9, 9, 255}, red{200, 0, 0, 255}, green{0, 200, 0, 255},
        blue{0, 0, 200, 255};

    DrawnModels() { write_all("g", armory_game()); }

    void load(const std::string& name) {
        subject = value_of(
            Subject::load(context, value_of(value_of(Game::mount(std::array{path() / "g"})).open(name))));
    }

    /// Looks straight down from that point, as far as `depth`.
    Rgba below(const Vec3& eye, float depth = 4096, double seconds = 0, const std::string& animation = {}) {
        const RenderTarget target = target_of(3);
        target.clear(nothing);
        value_of(subject->draw(
            target, {{eye, {eye[0], eye[1], eye[2] - 1}, {0, 0, 1}, 2, 0.01f, depth}, seconds, animation}));
        return target.read().pixels[4];
    }

    std::unique_ptr<Subject> subject;
};

TEST_F(DrawnModels, APlayerWearsItsSkinAndMovesBetweenItsFrames) {
    load("doll/blue");
    EXPECT_EQ(subject->animations().at(15), "LEGS_RUN");
    EXPECT_EQ(below({0, 0, 22.2f}, 0.4f), blue);
    // Half way between the legs' frames 2 and 3, all is 1.5 higher.
    EXPECT_EQ(below({0, 0, 22.2f}, 0.4f, 0.05, "LEGS_RUN"), nothing);
    EXPECT_EQ(below({0, 0, 23.7f}, 0.4f, 0.05, "LEGS_RUN"), blue);
    EXPECT_EQ(below({0, 0, 2.7f}, 0.4f, 0.05, "LEGS_RUN"), blue);
}

TEST_F(DrawnModels, ALevelShowsItsItemsTurningAndAFarModelCoarsely) {
    load("armory");
    EXPECT_EQ(text_of(subject->warnings()), "");
    // The gun's barrel is 30 ahead of it, and a quarter of a turn takes 512 ms.
    EXPECT_EQ(below({130, 0, 100}), red);
    EXPECT_EQ(below({130, 0, 100}, 4096, 0.512), nothing);
    EXPECT_EQ(below({100, 30, 100}, 4096, 0.512), red);
    // It changes where its radius of 11.3 is a tenth of half the view: at 6,482.
    EXPECT_EQ(below({-100, 0, 6400}, 9000), green);
    EXPECT_EQ(below({-100, 0, 6600}, 9000), blue);
}

TEST_F(DrawnModels, AModelIsLitFromTheLightGrid) {
    BspBuilder map;
    map.bsp.models[0].bounds = {{0, 0, 0}, {1, 1, 1}};
    map.bsp.light_grid = {{{10, 10, 10}, {5, 5, 5}}};
    map.bsp.entity_text += "{ classname func_static model2 models/statue.md3 }";
    write("g/maps/lit.bsp", map.file());
    load("lit");
    // 0.6 * 40 + 32 from all around, and 20 from above.
    EXPECT_NEAR(below({0, 0, 100})[1], 200.0 * 76 / 255, 1);
}

TEST_F(DrawnModels, ADemoShowsItsMomentFromItsPlayersEye) {
    std::vector<DemoFrame> frames = sample_frames();
    frames[20].snapshot.player.flags = 4;  // A teleport.
    frames[20].snapshot.entities.resize(1);
    write("g/a.dm_68", demo_file(sample_gamestate(), frames));
    load("a.dm_68");
    EXPECT_EQ(text_of(subject->warnings()), "");
    EXPECT_EQ(subject->duration(), 1.0);
    for (const auto& [seconds, x] : {std::pair(0.125, 25.0f), {0.0, 0.0f}, {0.975, 190.0f}, {7.0, 200.0f}})
        EXPECT_THAT(value_of(subject->camera_at(seconds)).eye, ElementsAre(x, 0.5f, 50));
    // Bob is in the blue team and holds the gun. Ann is seen only from outside.
    EXPECT_EQ(below({0, 200, 100}), blue);
    EXPECT_EQ(below({30, 200, 100}), red);
    EXPECT_EQ(below({50, 0.5f, 100}, 4096, 0.25), green);
    EXPECT_EQ(below({50, 0.5f, 50}, 4096, 0.25), nothing);
    // The demo says where the items are, and the map does not.
    EXPECT_EQ(below({100, -200, 100}), red);
    EXPECT_EQ(below({100, -200, 100}, 4096, 1), nothing);
    EXPECT_EQ(below({300, 0, 100}), nothing);

    EXPECT_EQ(run("urtext render --game g a.dm_68 --time 0.5 --size 8x8 -o a.png").status, 0);
    EXPECT_THAT(run("urtext render --game g a.dm_68 --time 2 -o a.png").err, HasSubstr("runs from 0 to 1"));
    write("b.dm_68", sample_demo());
    EXPECT_THAT(run("urtext render b.dm_68 -o a.png").err, HasSubstr("maps/armory.bsp, is not in the game"));
}

}  // namespace
}  // namespace urtext::testing
