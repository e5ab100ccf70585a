#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/reader.hpp"
#include "support/folders.hpp"
#include "support/idtech4_samples.hpp"
#include "support/openarena.hpp"
#include "support/process.hpp"
#include "support/xnb_builder.hpp"
#include "support/zip_builder.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;

TEST(ReportVerb, GivesRecordsForEachKindOfFile) {
    const ScratchFolder folder;
    XnbBuilder builder;
    const std::vector<std::array<std::string, 3>> cases{
        {"a.map", samples::map,
         "SIDE index=1 plane=0,0,-1,0 texture=0.5,0,0,0,0.5,0 material=\"textures/caulk\"\nKEY "
         "name=\"note\""},
        {"a.proc", samples::proc,
         "PORTAL index=1 areas=1,2 points=8,0,0,8,1,0,8,0,1 image=\"gfx/fade\" fade=100,200.5\n"},
        {"a.cm", samples::cm, "NODE index=4 axis=-1 dist=0 polygons= brushes=2,1\n"},
        {"a.md5mesh", samples::md5mesh, "VERTEX index=2 st=0,1\nWEIGHT joint=0 scaled=1,1,0,0.5\n"},
        {"a.md5anim", samples::md5anim, "FRAME index=1 mins=0,0,0 maxs=1,1,1 components=1,0\n"},
        {"a.md5r", samples::md5r, "TRIANGLE index=0 vertices=0,2,1\n"},
        {"a.md5rproc", samples::md5r_proc, "MODEL index=0 name=\"_area0\" sky=1\n"},
        {"a.ase", samples::ase, "SURFACE index=0 material=\"models/crate\" vertices=4 indices=6\n"},
        {"a.lwo", samples::lwo(), "VERTEX index=1 xyz=1,2,1 "},
        {"a.def", "entityDef a { }", "SUMMARY declarations=1 entityDef=1\n"},
        {"a.pk3", build_zip({{"a b", "123456789"}}), "MEMBER index=0 name=\"a b\" size=9 crc=3421780262\n"},
        {"a.xnb", texture_xnb(0, 1, 1, "abcd"), "VALUE path=root.format value=\"Color\"\n"},
        {"b.xnb", model_xnb(builder),
         "MESH asset=b index=0 name=\"hand\" parent=1 parts=1 bounds=0.5,0.5,0,1\n"}};
    for (const auto& [name, content, record] : cases) {
        const std::string report = run_urtext({"report", folder.write(name, content)}).out;
        EXPECT_THAT(report, HasSubstr(record));
        EXPECT_EQ(run_urtext({"compare", "-", folder.write("report.txt", report)}, report).status, 0) << name;
    }
    EXPECT_THAT(run_urtext({"report", "--json", folder / "a.def"}).out,
                HasSubstr(R"({"record":"SUMMARY","declarations":1,)"));
    EXPECT_EQ(run_urtext({"report", "--native", folder / "a.cm"}).status, 2);
    EXPECT_EQ(run_urtext({"report", folder / "absent", folder / "a.cm"}).status, 3);
}

TEST(ReportVerb, NativeGivesAMapAsTheEngineHoldsIt) {
    const ScratchFolder folder;
    const Blob map = read_recorded_map("oa_dm1");
    const auto word = [&](std::size_t offset) { return load_unaligned<std::int32_t>(&map.bytes()[offset]); };
    const std::string path = folder.write("a.bsp", map.text());
    const std::string report = run_urtext({"report", "--native", path}).out;
    const std::int32_t planes = word(28) / 16;
    const std::int32_t leafs = word(44) / 48;
    EXPECT_THAT(report, HasSubstr(fmt::format("ALLOCATION name=planes count={} stride=20 bytes={}\n", planes,
                                              20 * (planes + 12))));
    EXPECT_THAT(report, HasSubstr(fmt::format("ALLOCATION name=nodes count={} stride=16 bytes={}\n",
                                              word(36) / 36, word(36) / 36 * 16)));
    EXPECT_THAT(report, HasSubstr(fmt::format("ALLOCATION name=leafs count={} stride=24 bytes={}\n", leafs,
                                              24 * (leafs + 2))));
    const std::int32_t node = word(32) + 5 * 36;
    EXPECT_THAT(report, HasSubstr(fmt::format("NODE index=5 planeOffset={} children={},{}\n", 20 * word(node),
                                              word(node + 4), word(node + 8))));
    const std::int32_t leaf = word(40) + 100 * 48;
    EXPECT_THAT(report, HasSubstr(fmt::format("LEAF index=100 cluster={} area={} firstLeafBrush={} "
                                              "numLeafBrushes={} firstLeafSurface={} numLeafSurfaces={}\n",
                                              word(leaf), word(leaf + 4), word(leaf + 40), word(leaf + 44),
                                              word(leaf + 32), word(leaf + 36))));
    EXPECT_THAT(run_urtext({"report", path}).out, HasSubstr("ENTITY index=0\nKEY name="));
}

TEST(CompareVerb, ShowsDifferencesInContextAndCountsKinds) {
    const ScratchFolder folder;
    const std::string first = folder.write("a", "MODEL a\nBONE index=0 name=\"x\"\n");
    const Outcome outcome = run_urtext({"compare", first, "-"}, "MODEL a\nBONE index=0 name=\"y\"\n");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, R"(line 2 against line 2: name="x" against name="y"
  MODEL a
< BONE index=0 name="x"
> BONE index=0 name="y"

BONE                1        1
MODEL               1        1
all                 2        2
1 difference
)");
    EXPECT_EQ(run_urtext({"compare", first, first, "--json"}).out,
              R"({"equal":true,"difference_count":0,"kinds":{"BONE":[1,1],"MODEL":[1,1]},"differences":[]})"
              "\n");
    EXPECT_EQ(run_urtext({"compare", first, "-"}, "").status, 3);
}

}  // namespace
}  // namespace urtext::testing
