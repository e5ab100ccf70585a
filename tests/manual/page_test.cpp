#include <gmock/gmock.h>

#include "manual/page.hpp"

namespace urtext::testing {
namespace {

TEST(ShownOutput, MustEqualWhatIsPrintedButForSpacing) {
    EXPECT_TRUE(output_matches("a  1\nb  2\n", "a\t1\nb 2 \n"));
    EXPECT_FALSE(output_matches("a 1\n", "a 2\n"));
    EXPECT_FALSE(output_matches("a 1\n", "a1\n"));
    EXPECT_FALSE(output_matches("a\n", "a\nb\n"));
    EXPECT_FALSE(output_matches("a\nb\n", "a\n"));
    EXPECT_FALSE(output_matches("", "a warning\n"));
}

TEST(ShownOutput, MayLeaveOutLinesOrPartOfOne) {
    EXPECT_TRUE(output_matches("a\n...\nd\n", "a\nb\nd\nc\nd\n"));
    EXPECT_FALSE(output_matches("a\n...\nd\n", "a\nb\nd\nc\n"));
    EXPECT_TRUE(output_matches("took ... ms\n", "took 1.5 ms\n"));
    EXPECT_FALSE(output_matches("took ... ms\n", "took 1.5 s\n"));
    EXPECT_FALSE(output_matches("took ...\n", "took 1\nmore\n"));
}

TEST(Markdown, GivesCommandsFilesLinksAndAnchors) {
    const Page page = parse_page(
        "## What a .glb holds\n[a](b.md#c)\n```text\n# a.txt\n```\n```console\n$ one \\\n  two\nout\n$ "
        "three\n```\n");
    EXPECT_THAT(page.anchors, ::testing::ElementsAre("what-a-glb-holds"));
    EXPECT_THAT(page.links, ::testing::ElementsAre("b.md#c"));
    ASSERT_EQ(page.blocks.size(), 2);
    EXPECT_EQ(page.blocks[0].file_name(), "a.txt");
    EXPECT_THAT(page.blocks[1].commands(),
                ::testing::ElementsAre(::testing::FieldsAre(7, "one \\\n  two", "out\n"),
                                       ::testing::FieldsAre(10, "three", "")));
}

TEST(Markdown, IsRefusedIfAnExampleWouldGoUntested) {
    EXPECT_THROW(parse_page("Type:\n\n    urtext info\n"), std::runtime_error);
    EXPECT_THROW(parse_page("```console\n$ true\n"), std::runtime_error);
    EXPECT_THROW(parse_page("```console\nurtext info\n```\n").blocks[0].commands(), std::runtime_error);
}

}  // namespace
}  // namespace urtext::testing
