// Built collision and finished models in the cache.
#include "level/samples.hpp"
#include "support/idtech4_samples.hpp"
#include "urtext/idtech4/cm_building.hpp"

namespace urtext::testing {
namespace {

using ::testing::Key;

class BuiltLevel : public ::testing::Test {
protected:
    BuiltLevel() {
        game.files = hall_game();
        game.files["models/crate.ase"] = samples::ase;
        game.files["maps/hall.map"] += R"({ "classname" "func_static" "model" "models/crate.ase" })";
        game.level = "hall";
        game.store();
    }

    idtech4::Level loaded() const { return std::get<idtech4::Level>(value_of(game.load()).content); }

    /// Whether a change to one file changes the collision, and how many were built after it.
    std::pair<bool, std::uint64_t> after_editing(const std::string& name, std::string_view part,
                                                 std::string_view replacement) {
        game.visit();
        const std::string before = value_of(write_cm(*loaded().collision));
        game.files[name] = replaced(game.files.at(name), part, replacement);
        game.store();
        const SampleGame::Outcome outcome = game.visit();
        EXPECT_EQ(outcome.digest, game.visit_without_cache().digest);
        EXPECT_EQ(game.visit().misses, 0U);
        return {value_of(write_cm(*loaded().collision)) != before,
                outcome.kinds.at("collision").assets - outcome.kinds.at("collision").hits};
    }

    SampleGame game{"idtech4", false};
};

TEST_F(BuiltLevel, HasOneDigestWithTheCacheOffColdAndWarmAndWritesNothingIntoTheGame) {
    for (const bool has_stale_cm : {false, true}) {
        if (has_stale_cm) game.files["maps/hall.cm"] = "CM \"1.00\" 5";
        game.store();
        const std::string digest = game.visit_without_cache().digest;
        EXPECT_EQ(game.visit().digest, digest);
        const SampleGame::Outcome warm = game.visit();
        EXPECT_EQ(warm.digest, digest);
        EXPECT_EQ(warm.misses, 0U);
        EXPECT_EQ(warm.warnings.find("stale") != std::string::npos, has_stale_cm);
        EXPECT_EQ(exists(game.folder / "maps/hall.cm"), has_stale_cm);

        const idtech4::Level level = loaded();
        EXPECT_TRUE(level.is_collision_built);
        EXPECT_EQ(level.collision->brushes.size(), 6U);
        EXPECT_EQ(level.finished_world->planes.size(), 1U);
        EXPECT_THAT(level.finished_models, ElementsAre(Key("models/crate.ase")));
        EXPECT_THAT(level.collision_models, ElementsAre(Key("models/crate.ase")));
    }
}

TEST_F(BuiltLevel, IsBuiltAgainAfterAnEditOfABrush) {
    EXPECT_EQ(after_editing("maps/hall.map", "( 0 0 1 -16 )", "( 0 0 1 -12 )"),
              std::pair(true, std::uint64_t{1}));
}

TEST_F(BuiltLevel, IsBuiltAgainAfterAnEditOfTheProc) {
    EXPECT_EQ(after_editing("maps/hall.proc", "( 0 0 1 32 )", "( 0 0 1 99 )"),
              std::pair(true, std::uint64_t{1}));
}

TEST_F(BuiltLevel, IsBuiltAgainAfterAnEditOfAMaterialsContents) {
    EXPECT_EQ(after_editing("materials/all.mtr", "playerclip", "monsterclip"),
              std::pair(true, std::uint64_t{1}));
}

TEST_F(BuiltLevel, IsKeptAfterAnEditThatCollisionDoesNotAskAbout) {
    EXPECT_EQ(after_editing("materials/all.mtr", "unused {", "unused { water"),
              std::pair(false, std::uint64_t{0}));
    EXPECT_EQ(after_editing("materials/all.mtr", "_white", "_black"), std::pair(false, std::uint64_t{0}));
}

TEST_F(BuiltLevel, IsBuiltAgainWhenItsProcComesOrGoes) {
    game.visit();
    const std::size_t pruned = loaded().collision->polygons.size();
    game.files.erase("maps/hall.proc");
    game.store();
    EXPECT_GT(loaded().collision->polygons.size(), pruned);
    game.files["maps/hall.proc"] = samples::hall_proc;
    game.store();
    EXPECT_EQ(loaded().collision->polygons.size(), pruned);
}

TEST_F(BuiltLevel, IsFinishedAgainWhenAMaterialGainsABackSide) {
    game.visit();
    game.files["materials/all.mtr"] += "models/crate { twoSided diffusemap _white }";
    const std::size_t planes = loaded().finished_models.at("models/crate.ase")->planes.size();
    game.store();
    EXPECT_EQ(loaded().finished_models.at("models/crate.ase")->planes.size(), 2 * planes);
}

TEST_F(BuiltLevel, HasTheSameCollisionOnADedicatedServer) {
    const idtech4::Level drawn = loaded();
    game.options.role = level::Role::dedicated;
    const idtech4::Level served = loaded();
    EXPECT_THAT(served.finished_models, IsEmpty());
    EXPECT_EQ(value_of(write_cm(*served.collision)), value_of(write_cm(*drawn.collision)));
    EXPECT_EQ(value_of(write_cm(*served.collision_models.at("models/crate.ase"))),
              value_of(write_cm(*drawn.collision_models.at("models/crate.ase"))));
}

TEST_F(BuiltLevel, LoadsWithAWarningIfItCannotBeBuilt) {
    game.files.erase("maps/hall.proc");
    game.store();
    game.game_options.dialect = "quake4";
    EXPECT_THAT(game.visit().warnings, HasSubstr("the level has no collision"));
    EXPECT_EQ(loaded().collision, nullptr);
}

TEST(PackedWorld, KeepsItsSharedBuffersThroughTheCache) {
    SampleGame game("idtech4", true);
    game.level = "packed";
    game.visit();
    EXPECT_EQ(game.visit().misses, 0U);
    const auto level = std::get<idtech4::Level>(value_of(game.load()).content);
    const idtech4::Md5r parsed = value_of(idtech4::parse_md5r_proc(as_bytes(samples::md5r_proc)));
    const idtech4::Md5r& cached = *level.packed_world;
    EXPECT_EQ(cached.vertex_buffers.size(), 2U);
    EXPECT_TRUE(std::ranges::equal(cached.values, parsed.values) &&
                std::ranges::equal(cached.indices, parsed.indices));
    // Both batches draw from the one buffer, and vertices 1 and 2 are in both.
    EXPECT_EQ(cached.batches[0].draw.vertices.first, 0);
    EXPECT_EQ(cached.batches[1].draw.vertices.first, 1);
}

}  // namespace
}  // namespace urtext::testing
