// The kinds of image that people have, through the command.
#include <gmock/gmock.h>

#include "support/desk.hpp"
#include "support/image_builder.hpp"
#include "support/results.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;

class ImageFiles : public ::testing::Test, protected Desk {
protected:
    void SetUp() override {
        copy(own_data("cases/images"), path(), std::filesystem::copy_options::recursive);
    }

    Image exported(const std::string& words) const {
        EXPECT_EQ(run("urtext export -o out.png " + words).status, 0) << words;
        return value_of(decode_png(as_bytes(read("out.png"))));
    }

    /// The first image in a level's .glb.
    Image in_level(const std::string& words) const {
        EXPECT_EQ(run("urtext export -o out.glb " + words).err, "");
        const std::string glb = read("out.glb");
        return value_of(decode_png(as_bytes(glb).subspan(std::min(glb.find("\x89PNG"), glb.size()))));
    }
};

TEST_F(ImageFiles, BmpAndPcxAreKnownByTheirContent) {
    write("a", BmpBuilder{1, 1, 24, "abc."}.file());
    write("b", pcx_of(1, 1, 8, 3, 1, "rgb"));
    EXPECT_THAT(run("urtext info --json a").out, HasSubstr(R"("format":"bmp")"));
    EXPECT_THAT(run("urtext info --json b").out, HasSubstr(R"("format":"pcx")"));
    EXPECT_EQ(exported("a").pixels[0], (Rgba{'c', 'b', 'a', 255}));
    EXPECT_EQ(exported("b").pixels[0], (Rgba{'r', 'g', 'b', 255}));
}

// The red of the wall is from ioquake3's screenshot.
TEST_F(ImageFiles, ALevelHasItsBmp) {
    constexpr Rgba red{200, 40, 40, 255};
    const Image wall = in_level("--game bmp.pk3 bmp");
    EXPECT_GT(std::ranges::count(wall.pixels, red), 0);
#ifdef URTEXT_OPENGL
    EXPECT_EQ(run("urtext render --game bmp.pk3 bmp --size 64x64 -o x.png").err, "");
    const Image picture = value_of(decode_png(as_bytes(read("x.png"))));
    EXPECT_GT(std::ranges::count(picture.pixels, red), 100);
#endif
}

TEST_F(ImageFiles, APngWithAWrongChecksumIsAWarningAndIsExportedMended) {
    const std::string findings = run("urtext check --json q3-png-crc").out;
    EXPECT_THAT(findings, HasSubstr(R"("code":"flawed_file")"));
    EXPECT_THAT(findings, ::testing::Not(HasSubstr(R"("code":"broken_file")")));
    exported("q3-png-crc/textures/t/a.png");
    EXPECT_EQ(run("urtext info out.png").err, "");
}

TEST_F(ImageFiles, ADdsMayBeBc7OrDoom3sAlphaAlone) {
    EXPECT_THAT(run("urtext info --json bc7.dds").out, HasSubstr(R"("texels":"Bc7","width":4,"height":4)"));
    EXPECT_EQ(exported("bc7.dds").pixels[5], (Rgba{255, 255, 255, 255}));
    EXPECT_EQ(exported("d3-dds-alpha8/base/dds/a.dds").pixels[5], (Rgba{0, 0, 0, 128}));
    const Outcome checked = run("urtext check --engine idtech4 d3-dds-alpha8/base");
    EXPECT_THAT(checked.out, ::testing::Not(HasSubstr("a.dds")));
    EXPECT_THAT(checked.err, HasSubstr("files read: 1"));
}

TEST_F(ImageFiles, AJpegMayBeSampledFourByTwo) {
    const Outcome checked = run("urtext check --game q3-jpeg-410 'textures/*'");
    EXPECT_EQ(checked.status, 0) << checked.out;
    EXPECT_THAT(checked.err, HasSubstr("files read: 1"));
}

}  // namespace
}  // namespace urtext::testing
