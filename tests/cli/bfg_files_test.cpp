// Doom 3 BFG's containers and id Tech 4's cameras, through the command.
#include <gmock/gmock.h>

#include "support/camera_and_resources.hpp"
#include "support/desk.hpp"
#include "support/zip_builder.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;

class BfgFiles : public ::testing::Test, protected Desk {};

TEST_F(BfgFiles, AContainerIsMountedWithItsFolder) {
    copy(own_data("cases/bfg"), path(), std::filesystem::copy_options::recursive);
    EXPECT_EQ(run("urtext ls --game bfg-resources/base").out, "materials/own.mtr\n");
    EXPECT_THAT(run("urtext which --game bfg-resources/base textures/own/floor").out,
                HasSubstr("_common.resources\tmaterials/own.mtr:1"));
    EXPECT_THAT(run("urtext info --json bfg-resources/base/_common.resources").out,
                HasSubstr(R"("format":"resources","bytes":101,"entries":1)"));
    EXPECT_THAT(run("urtext report bfg-resources/base/_common.resources").out,
                HasSubstr(R"(MEMBER index=0 name="materials/own.mtr" size=56)"));
}

TEST_F(BfgFiles, ContainersComeLastAndTheLastOfThemWins) {
    write("base/1", "loose ");
    write("base/a.pk4", build_zip({{"2", "pk4 "}}));
    write("mod/maps/a.resources", samples::resources({{"1", "no"}, {"2", "no"}, {"3", "level "}}));
    write("mod/B.resources", samples::resources({{"3", "no"}, {"D/4", "no"}, {"d\\4", "later "}}));
    write("mod/a.resources", samples::resources({{"d/4", "no"}, {"5", "mod "}}));
    write("base/z.resources", samples::resources({{"5", "no"}, {"6", "base"}}));
    EXPECT_EQ(run("urtext extract --engine idtech4 --game base --game mod '*' -o out >/dev/null && cd out && "
                  "cat 1 2 3 d/4 5 6")
                  .out,
              "loose pk4 level later mod base");
}

TEST_F(BfgFiles, ABrokenContainerIsAnErrorAndNoNameLeadsOutside) {
    const std::string sound = samples::resources({{"a", "abc"}});
    write("base/a.resources", with_value_at(sound, sound.size() - 1, '\x7f'));
    write("base/b.resources", samples::resources({{"../up", "x"}, {"/root", "x"}, {"in", "x"}}));
    const Outcome checked = run("urtext check --engine idtech4 base");
    EXPECT_EQ(checked.status, 1);
    EXPECT_THAT(checked.out, HasSubstr(R"(a.resources: byte 12: content of "a")"));
    run("rm base/a.resources && mkdir top && urtext extract --engine idtech4 --game base '*' -o top/out");
    EXPECT_EQ(files_in("top"), (GameFiles{{"out/in", "x"}}));
}

TEST_F(BfgFiles, ACameraIsNoAnimation) {
    write("a", samples::md5camera);
    EXPECT_THAT(run("urtext info --json a").out, HasSubstr(R"("frames":3,"frame_rate":24,"cuts":1)"));
    EXPECT_THAT(run("urtext report a").out,
                HasSubstr("FRAME index=0 position=1,2,3 orientation=0,0,0,1 fov=90"));
    EXPECT_THAT(run_urtext({"info", "--json", own_data("cases/bfg/own.md5camera")}).out,
                HasSubstr(R"("format":"md5camera")"));
}

}  // namespace
}  // namespace urtext::testing
