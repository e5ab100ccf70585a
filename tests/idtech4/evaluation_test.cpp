// What a material's expressions, tables and moves come to.
#include "game_folder.hpp"
#include "idtech4/declarations/evaluation.hpp"

namespace urtext::testing {
namespace {

class Evaluation : public GameFolder {
protected:
    StageValues stage_at(double seconds, const std::string& lines, const Parameters& parameters = {}) const {
        write("materials/a.mtr", R"(table ramp { { 0, 10, 20, 40 } }
table steps { snap { 0, 10, 20, 40 } }
table held { clamp { 0, 10, 40 } }
table single { { 7 } }
it { {
map _white
)" + lines + "\n} }");
        const Declarations declarations = declared();
        Warnings warnings;
        const Material material = declarations.material("it", warnings);
        // A turn needs sinTable, without which the engine shows its default and we the material.
        return Evaluator(declarations)
            .values_at(material.as_written ? *material.as_written : material, parameters, seconds)
            .at(0);
    }

    float value_at(double seconds, const std::string& expression) const {
        return stage_at(seconds, "red " + expression).color[0];
    }
};

TEST_F(Evaluation, OperatorsWorkAsInC) {
    const std::vector<std::pair<const char*, float>> cases{
        {"time % 2", 1},     {"7 % (time - 3)", 0}, {"time <= 3", 1},       {"time <= 2", 0},
        {"time && 2", 1},    {"time && 0", 0},      {"time || 0", 1},       {"(time - 3) || 2", 1},
        {"time / 4", 0.75f}, {"time != 3", 0},      {"(time - 3) || 0", 0}, {"(time - 3) && 1", 0}};
    for (const auto& [expression, value] : cases) EXPECT_EQ(value_at(3, expression), value) << expression;
}

TEST_F(Evaluation, ATableWrapsSnapsOrClamps) {
    const std::vector<std::tuple<const char*, double, float>> cases{
        {"ramp", 0.125, 5}, {"ramp", 1.5, 20}, {"ramp", 0.875, 20}, {"ramp", -0.75, 10}, {"steps", 0.7, 20},
        {"held", 0.75, 25}, {"held", 9, 40},   {"held", -9, 0},     {"single", 0, 1}};
    for (const auto& [table, seconds, value] : cases)
        EXPECT_EQ(value_at(seconds, table + std::string("[time]")), value) << table << ' ' << seconds;
    EXPECT_EQ(value_at(0, "ramp[1 / time]"), 1);
}

TEST_F(Evaluation, MovesShiftScaleAndTurnTheTexture) {
    const std::vector<std::pair<const char*, Vec2>> cases{
        {"scroll time, 0.5", {3, 0.5f}},          {"scale time, 3", {2, 0}},
        {"centerScale time, 3", {1.5f, -1}},      {"shear time, 4", {0, 2}},
        {"translate time * 50.25, 0", {1.5f, 0}}, {"rotate time / 8", {1, 1}}};
    for (const auto& [lines, place] : cases) {
        const Vec2 moved = stage_at(2, lines).moved_place({1, 0});
        EXPECT_NEAR(moved[0], place[0], 1e-6) << lines;
        EXPECT_NEAR(moved[1], place[1], 1e-6) << lines;
    }
}

TEST_F(Evaluation, AnEntitysKeysAreItsParameters) {
    const Map map = value_of(parse_map(as_bytes(std::string_view(
        R"(Version 2 { "classname" "worldspawn" "_color" "0.5 0 1" "shaderParm7" "2.5" })"))));
    const Parameters parameters = parameters_of(map.entities[0].keys);
    EXPECT_EQ(stage_at(0, "color parm0, parm7, parm8, parm3", parameters).color, (Vec4{0.5f, 2.5f, 0, 1}));
}

}  // namespace
}  // namespace urtext::testing
