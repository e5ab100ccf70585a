// An effect alone, through the command.
#include <nlohmann/json.hpp>

#include "draw/assembler.hpp"
#include "draw/gl/objects.hpp"
#include "support/effect_builder.hpp"
#include "support/process.hpp"
#include "support/table.hpp"

namespace urtext::testing {
namespace {

using namespace std::string_literals;
using xna::ParameterType;

BuiltState shader_state(const std::string& text, const std::vector<xna::ShaderConstant>& constants) {
    const bool is_pixel = text.starts_with("ps");
    const std::string code = std::string(assembled(text)->code.text()).insert(4, constant_table(constants));
    return {is_pixel ? 147u : 146u,
            object_value(is_pixel ? ParameterType::pixel_shader : ParameterType::vertex_shader),
            {{0, code}}};
}

/// The sum of its textures, times a factor.
BuiltPass summing(const std::string& first, const std::string& second, const std::string& factor) {
    const auto sampler = [](const std::string& name, std::int32_t number) {
        return xna::ShaderConstant{name + "Sampler",
                                   xna::RegisterSet::sampler,
                                   {number, 1},
                                   xna::ParameterClass::object,
                                   ParameterType::sampler_2d,
                                   1,
                                   1,
                                   1};
    };
    return {"Sum",
            {shader_state("ps_2_0|def c0, " + factor +
                              ", 0, 0, 0|dcl t0|dcl_2d s0|dcl_2d s1|texld r0, t0, s0|texld r1, t0, s1|add "
                              "r0, r0, r1|mul r0, r0, c0.x|mov oC0, r0",
                          {sampler(first, 0), sampler(second, 1)})}};
}

BuiltEffect own_effect() {
    BuiltEffect effect;
    std::uint32_t object = 0;
    for (const std::string name : {"scene", "small", "blurred"}) {
        effect.parameters.push_back(object_value(ParameterType::texture, name, ++object));
        effect.parameters.push_back(object_value(ParameterType::sampler_2d, name + "Sampler"));
        effect.parameters.back().sampler = {{164, object_value(ParameterType::texture), {{1, name + '\0'}}},
                                            {165, integer_value(3)}};
    }
    effect.parameters.push_back(floats_value("WorldViewProjection", 4, 4, std::vector<float>(16)));
    const BuiltPass normals{
        "../P",
        {{7, integer_value(6)},
         shader_state("vs_2_0|dcl_position v0|dcl_normal v1|m4x4 oPos, v0, c0|mov oT0, v1",
                      {{"WorldViewProjection",
                        xna::RegisterSet::single,
                        {0, 4},
                        xna::ParameterClass::column_matrix,
                        ParameterType::single,
                        4,
                        4,
                        1}}),
         shader_state("ps_2_0|dcl t0|mov oC0, t0", {})}};
    effect.techniques = {
        {"Bloom",
         {summing("scene", "scene", "0.25"), summing("small", "small", "0.25"),
          summing("blurred", "small", "1")}},
        {"Twice", {summing("scene", "scene", "0.25"), summing("scene", "scene", "0.25")}},
        {"Normals", {normals}},
        {"Sprite", {{"", {shader_state("ps_2_0|dcl t0|dcl_2d s0|texld r0, t0, s0|mov oC0, r0", {})}}}},
        {"Long", std::vector<BuiltPass>(65)}};
    return effect;
}

class EffectAlone : public ::testing::Test {
protected:
    Outcome render(const std::string& words) const {
        return run_urtext(split("render " + path + " --background 0,0,0 -o " + picture + ' ' + words, ' '));
    }

    std::vector<Rgba> pixels(const std::string& words) const {
        const Outcome outcome = render(words);
        EXPECT_EQ(outcome.err, "") << words;
        const Image image = value_of(decode_ppm(as_bytes(read_text(picture))));
        return {image.pixels.begin(), image.pixels.end()};
    }

    std::string png(std::int32_t width, std::vector<Rgba> texels) const {
        const auto height = static_cast<std::int32_t>(texels.size()) / width;
        return folder.write("texture.png", value_of(encode_png({width, height, std::move(texels)})).text());
    }

    ScratchFolder folder;
    std::string path = folder.write("own.fxb", build_effect(own_effect()));
    std::string picture = folder / "out.ppm";
};

TEST_F(EffectAlone, FeedsEachPassOfAPostEffectWithTheOneBefore) {
    const auto red = [&](const std::string& words) {
        return pixels("--size 1x1 --param scene=160,0,0 " + words)[0][0];
    };
    EXPECT_EQ(red("--post --passes 1"), 80);
    EXPECT_EQ(red("--post --passes 2"), 40);
    EXPECT_EQ(red("--post"), 40 + 80);  // `small` keeps the first pass's picture.
    EXPECT_EQ(red("--post --feed blurred --param small=8,0,0"), 4 + 8);
    EXPECT_EQ(red("--technique Twice --post"), 40);
    EXPECT_EQ(red("--technique Twice"), 80);
    EXPECT_EQ(red("--technique Twice --param sceneSampler=20,0,0"), 10);
}

TEST_F(EffectAlone, WarnsOnlyOfTheTexturesThatItSamples) {
    EXPECT_THAT(split(render("--technique Twice --param tint=1").err, '\n'),
                ::testing::UnorderedElementsAre(HasSubstr(R"("scene" has no texture)"),
                                                HasSubstr(R"(a parameter "tint")")));
}

TEST_F(EffectAlone, WithoutAVertexShaderPutsTexelsOnPixels) {
    const std::vector<Rgba> texels{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {9, 9, 9, 255}};
    EXPECT_EQ(pixels("--technique Sprite --size 2x2 --param s0=" + png(2, texels)), texels);
}

TEST_F(EffectAlone, ThatReadsNormalsIsDrawnOnTheOutsideOfASphere) {
    const std::string view = "--technique Normals --size 8x8 --at 0,0,0 --eye ";
    EXPECT_EQ(pixels(view + "0,0,4")[4 * 8 + 4], (Rgba{0, 0, 255, 255}));
    EXPECT_EQ(pixels(view + "4,0,0")[4 * 8 + 4], (Rgba{255, 0, 0, 255}));
    EXPECT_GT(pixels(view + "0,0,4")[2 * 8 + 4][1], 100);
    EXPECT_THAT(render("--technique Normals --shape quad --json").out, HasSubstr(R"("triangles":2,)"));
}

TEST_F(EffectAlone, RefusesWhatItCannotDo) {
    for (const auto& [words, message] : {std::pair("--technique Absent", "Bloom, Twice"),
                                         {"--passes 4", "has 3"},
                                         {"--passes 0", "1 or more"},
                                         {"--shape cube", "quad or sphere"},
                                         {"--post --shape sphere", "on a quad"},
                                         {"--feed small", "post effect"},
                                         {"--post --feed scene", "cannot be fed"}}) {
        const Outcome outcome = render(words);
        EXPECT_EQ(outcome.status, 2) << words;
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
    EXPECT_THAT(render("--technique Long").err, HasSubstr("at most 64"));
    EXPECT_FALSE(std::filesystem::exists(picture));
}

TEST_F(EffectAlone, IsExportedWithItsShadersAndNamedStates) {
    const Outcome outcome = run_urtext({"export", path, "-o", folder / "out/"});
    EXPECT_EQ(outcome.err, "");
    const auto text = [&](const std::string& suffix) { return read_text(folder / ("out/own." + suffix)); };
    EXPECT_THAT(text("Bloom.Sum-3.ps.asm"), HasSubstr("def c0, 1, 0, 0, 0\n"));
    EXPECT_THAT(text("Sprite.0.ps.asm"), HasSubstr("texld r0, t0, s0\n"));
    const Context context = value_of(Context::create());
    EXPECT_NO_THROW(link_program(text("Normals.___P.vs.glsl"), text("Normals.___P.ps.glsl")));
    const nlohmann::json state =
        nlohmann::json::parse(text("json"))["root"]["techniques"][2]["passes"][0]["states"][0];
    EXPECT_EQ(state["name"], "DestBlend");
    EXPECT_EQ(state["value_name"], "InvSrcAlpha");
}

TEST_F(EffectAlone, OfTheRacingGamesBlurEqualsRealXnas) {
    if (!external()) GTEST_SKIP();
    path = *external() / "xna/racing/Shaders/PostScreenShadowBlur.fxb";
    std::vector<Rgba> scene(1024);
    for (std::size_t i = 0; i < 16; ++i) scene[(14 + i / 4) * 32 + 14 + i % 4] = {255, 255, 255, 255};
    const std::string words =
        "--technique ScreenAdvancedBlur20 --post --size 32x32 --param windowSize=32,32 --param sceneMap=" +
        png(32, scene);
    for (const auto& [more, name] :
         {std::pair(" --passes 1", "blur-horizontal.ppm"), {"", "blur-vertical.ppm"}}) {
        EXPECT_EQ(render(words + more).err, "");
        EXPECT_EQ(run_urtext({"compare", picture, *external() / "xna/expected/racing-quads" / name}).status,
                  0)
            << name;
    }
}

}  // namespace
}  // namespace urtext::testing
