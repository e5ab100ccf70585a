#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "support/folders.hpp"
#include "support/idtech4_files.hpp"
#include "support/idtech4_samples.hpp"
#include "support/process.hpp"
#include "support/zip_builder.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;

class IdTech4Game : public ::testing::Test {
protected:
    IdTech4Game() {
        folder.write("base/pak0.pk4",
                     build_zip({{"maps/one.proc", samples::proc},
                                {"materials/a.mtr", "textures/floor { diffusemap textures/old }"},
                                {"textures/old.tga", "old"}}));
        folder.write("base/pak1.pk4", build_zip({{"materials/b.mtr", "\ntextures/floor { }"},
                                                 {"def/a.def", "entityDef imp { }"}}));
        folder.write("base/Gfx/Fade.tga", "fade");
    }

    Outcome run(std::vector<std::string> arguments) const {
        arguments.insert(arguments.end(), {"--game", base});
        return run_urtext(arguments);
    }

    ScratchFolder folder;
    std::string base = folder / "base";
};

TEST_F(IdTech4Game, InfoTellsFormatsByContentAndALevelByItsBareName) {
    EXPECT_THAT(run({"info", "one", "--json"}).out, HasSubstr(R"("format":"proc")"));
    EXPECT_THAT(run({"info", "--json"}).out,
                HasSubstr(R"("engine":"idtech4","archives":2,"files":6,"dialect":"doom3","declarations":3)"));
    EXPECT_THAT(run_urtext({"info", "--json", base + "/pak0.pk4"}).out,
                HasSubstr(R"("pure":"always","addon":false)"));
    EXPECT_THAT(run({"info", "--json", "def/a.def"}).out, HasSubstr(R"("entityDef":1)"));
    for (const auto& [format, content] : std::map<std::string, std::string>{{"idtech4-map", samples::map},
                                                                            {"proc", samples::proc},
                                                                            {"cm", samples::cm},
                                                                            {"md5mesh", samples::md5mesh},
                                                                            {"md5anim", samples::md5anim},
                                                                            {"md5r", samples::md5r},
                                                                            {"md5rproc", samples::md5r_proc},
                                                                            {"ase", samples::ase},
                                                                            {"lwo", samples::lwo()}}) {
        EXPECT_EQ(nlohmann::json::parse(run_urtext({"info", "--json", folder.write("unnamed", content)}).out)
                      .at("format"),
                  format);
    }
    const Outcome broken = run_urtext({"info", folder.write("cut.cm", samples::cm.substr(0, 60))});
    EXPECT_EQ(broken.status, 3);
    EXPECT_THAT(broken.err, HasSubstr("cut.cm: line 3: "));
}

TEST_F(IdTech4Game, WhichShowsDeclarationsAndWhatLinuxMisses) {
    EXPECT_EQ(run({"which", "textures/floor"}).out,
              base + "/pak0.pk4\tmaterials/a.mtr:1\tmaterial\n" + base +
                  "/pak1.pk4\tmaterials/b.mtr:2\tmaterial\thidden: the first definition wins, in the order "
                  "of file names\n");
    EXPECT_THAT(run({"which", "IMP"}).out, HasSubstr("def/a.def:1\tentityDef"));
    EXPECT_THAT(run({"which", "gfx/fade.tga"}).err, HasSubstr("base/Gfx: on Linux the engine cannot reach"));
    EXPECT_EQ(run({"which", "nothing"}).status, 1);
}

TEST_F(IdTech4Game, LsAndExtractTakeWhatALevelNeeds) {
    const Outcome listed = run({"ls", "--level", "one"});
    EXPECT_EQ(listed.out, "Gfx/Fade.tga\nmaps/one.proc\nmaterials/a.mtr\ntextures/old.tga\n");
    EXPECT_THAT(listed.err, HasSubstr("maps/one.cm: not found; level maps/one needs this collision"));
    EXPECT_EQ(listed.status, 1);
    run({"extract", "*.tga", "--level", "one", "-o", folder / "out"});
    EXPECT_EQ(read_text(folder / "out/textures/old.tga"), "old");
    EXPECT_FALSE(std::filesystem::exists(folder / "out/maps"));
}

TEST_F(IdTech4Game, AddonsAreSearchedOnRequest) {
    const auto addon = folder.write(
        "base/extra.pk4", build_zip({{"addon.conf", "addonDef { } mapDef game/x { }"}, {"x.txt", "x"}}));
    const auto fields = nlohmann::json::parse(run_urtext({"info", "--json", addon}).out);
    EXPECT_EQ(fields.at("maps"), nlohmann::json({"game/x"}));
    EXPECT_EQ(run({"ls", "x.txt"}).status, 1);
    EXPECT_EQ(run({"ls", "x.txt", "--addons", "all"}).out, "x.txt\n");
    EXPECT_EQ(run({"ls", "x.txt", "--addons", "0x" + fields.at("checksum").get<std::string>()}).out,
              "x.txt\n");
}

}  // namespace
}  // namespace urtext::testing
