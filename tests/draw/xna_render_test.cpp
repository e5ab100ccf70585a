#include "draw/support.hpp"
#include "support/process.hpp"
#include "support/table.hpp"

namespace urtext::testing {
namespace {

Outcome render(const std::string& words) {
    return run_urtext(split("render --json " + words, ' '));
}

void expect_picture(const std::filesystem::path& root, const TableRow& camera, const std::string& flags) {
    const ScratchFolder folder;
    const std::string ours = folder / "ours.png";
    const Outcome drawn = render(camera.at("asset") + " --game " + (root / camera.at("root")).string() +
                                 " --size 320x180 --background 100,149,237 --focus=" + camera.at("centre") +
                                 ',' + camera.at("radius") + " -o " + ours + flags);
    EXPECT_THAT(drawn.out, HasSubstr("\"changed_pixels\":" + camera.at("pixels_not_clear") + ','));
    const Outcome compared = run_urtext({"compare", ours, root / "expected/pictures" / camera.at("picture"),
                                         "--tolerance", "2", "--allow", "1%", "--background", "100,149,237"});
    EXPECT_EQ(compared.status, 0) << camera.at("picture") << '\n' << compared.out;
}

const std::map<std::string, std::string> flags_for_effects{
    {"racing_Car.png",
     " --technique-digits --param UseAlpha=false --param lightDir=0.48,0.8,0.36 --param RacerCar_0=200,40,30 "
     "--param normalTexture=0,128,255,128"},
    {"shadow_grid.png",
     " --technique DrawWithShadowMap --param LightDirection=0.48,0.8,0.36 --param "
     "LightViewProj=ViewProjection --param ShadowMap=255,255,255"}};

TEST(RenderVerb, DrawsTheModelsWithStockEffectsAsFnaDoes) {
    if (!corpus()) GTEST_SKIP();
    const std::vector<TableRow> cameras = read_table(*corpus() / "xna/expected/pictures/cameras.tsv");
    ASSERT_EQ(cameras.size(), 9);
    for (const TableRow& camera : cameras) {
        if (!flags_for_effects.contains(camera.at("picture"))) expect_picture(*corpus() / "xna", camera, "");
    }
}

TEST(RenderVerb, DrawsTheModelsWithTheirOwnEffectsAsFnaDoes) {
    if (!external()) GTEST_SKIP();
    for (const TableRow& camera : read_table(*external() / "xna/expected/pictures/cameras.tsv")) {
        if (flags_for_effects.contains(camera.at("picture")))
            expect_picture(*external() / "xna", camera, flags_for_effects.at(camera.at("picture")));
    }
}

// The car has its own effects where the external tier is there, and otherwise a stand-in.
TEST(RenderVerb, PutsFourModelsInOnePicture) {
    if (!corpus()) GTEST_SKIP();
    const std::string root = external().value_or(*corpus()) / "xna";
    const ScratchFolder folder;
    std::string words =
        "--size 320x180 --technique-digits --rotate 90,0,0 -o " + (folder / "four.ppm").string();
    for (const char* model :
         {"racing/Models/Car", "reach/tank", "reach/dude", "monogame/Models/BlenderDefaultCube"})
        words += ' ' + root + '/' + model + ".xnb";
    const Outcome outcome = render(words);
    const std::vector<std::string> views = split(outcome.out, '\n');
    ASSERT_EQ(views.size(), 4) << outcome.err;
    const Image picture = value_of(decode_ppm(as_bytes(read_text(folder / "four.ppm"))));
    for (std::size_t view = 0; view < 4; ++view) {
        EXPECT_THAT(views[view],
                    HasSubstr("\"parts\":" + std::to_string(std::array{12, 12, 5, 1}[view]) + ','));
        EXPECT_GT(std::stoi(views[view].substr(views[view].rfind(':') + 1)), 100) << views[view];
        int changed = 0;
        for (std::size_t i = 0; i < std::size_t{160} * 90; ++i)
            changed += picture.pixels[(view / 2 * 90 + i / 160) * 320 + view % 2 * 160 + i % 160] !=
                               Rgba{100, 149, 237, 255}
                           ? 1
                           : 0;
        EXPECT_THAT(views[view], HasSubstr("\"changed_pixels\":" + std::to_string(changed) + ','));
    }
}

TEST(RenderVerb, GoesOnPastABadFileAndRefusesBadOptions) {
    const ScratchFolder folder;
    XnbBuilder builder;
    const std::string model = folder.write("triangle.xnb", model_xnb(builder));
    const std::string output = " --size 64x32 -o " + (folder / "a.png").string();
    const Outcome outcome =
        render(folder.write("bad.xnb", "XNBw").string() + ' ' + model + " --param nothing=1" + output);
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.out, HasSubstr(R"("parts":1,"triangles":1,"techniques":["BasicEffect"])"));
    EXPECT_THAT(outcome.err, ::testing::AllOf(HasSubstr("1 of 2 failed"),
                                              HasSubstr(R"(no effect has a parameter "nothing")")));
    EXPECT_EQ(value_of(decode_png(as_bytes(read_text(folder / "a.png")))).width, 64);
    for (const char* flags :
         {" --background 1,2,300", " --fov 0", " --focus 0,0,0,-1", " --eye 0,0,0 --at 0,0,0", " --param x"})
        EXPECT_EQ(render((model + flags).append(output)).status, 2) << flags;
    const Outcome blind = run_program({"/usr/bin/env", "__EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent",
                                       command_path(), "render", model, "-o", folder / "b.png"});
    EXPECT_EQ(blind.status, 3);
    EXPECT_THAT(blind.err, HasSubstr("install libegl1, libegl-mesa0"));
}

TEST(CompareVerb, CountsAndMarksThePixelsThatDiffer) {
    const ScratchFolder folder;
    const std::string a = folder.write("a.ppm", "P6 # three\n3 1\n255\nAAAMMMxxx");
    const std::string b = folder.write("b.ppm", "P6\n3 1\n255\nAAAMNMxx0");
    const Outcome outcome = run_urtext({"compare", a, b, "--json", "--tolerance", "1", "--background",
                                        "65,65,65", "--difference", folder / "d.png"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(
        outcome.out,
        "{\"equal\":false,\"pixels\":2,\"differing\":2,\"beyond_tolerance\":1,\"largest_difference\":72}\n");
    EXPECT_THAT(value_of(decode_png(as_bytes(read_text(folder / "d.png")))).pixels,
                ElementsAre(Rgba{21, 21, 21, 255}, Rgba{255, 255, 0, 255}, Rgba{255, 0, 0, 255}));
    EXPECT_EQ(run_urtext({"compare", a, b, "--tolerance", "72"}).status, 0);
    EXPECT_EQ(run_urtext({"compare", a, b, "--allow", "67"}).status, 0);
    EXPECT_THAT(run_urtext({"compare", a, folder.write("c.ppm", "P6\n1 1\n255\nAAA")}).err,
                HasSubstr("are 3 by 1 and 1 by 1"));
    EXPECT_THAT(run_urtext({"compare", a, folder.write("e.ppm", "P6\n9 9\n255\nAAA")}).err,
                HasSubstr("cut short"));
}

}  // namespace
}  // namespace urtext::testing
