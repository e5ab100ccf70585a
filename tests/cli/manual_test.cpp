#include <gmock/gmock.h>

#include "support/folders.hpp"
#include "support/process.hpp"

namespace urtext::testing {
namespace {

TEST(ManualVerb, DescribesTheVerbsAndTheirOptions) {
    EXPECT_THAT(run_urtext({"manual"}).out, ::testing::AllOf(::testing::StartsWith(".TH URTEXT 1"),
                                                             ::testing::HasSubstr(".SS \\&qvm asm\n"),
                                                             ::testing::HasSubstr("\\-\\-collision")));
}

TEST(Help, ShowsRareOptionsOnlyWhenAskedForAll) {
    using ::testing::HasSubstr;
    EXPECT_THAT(run_urtext({"load", "--help"}).out,
                ::testing::AllOf(HasSubstr("--no-cache"), HasSubstr("--help-all"),
                                 ::testing::Not(HasSubstr("--preload"))));
    for (const Outcome& all : {run_urtext({"load", "--help-all"}), run_urtext({"--help-all"})})
        EXPECT_THAT(all.out, ::testing::AllOf(HasSubstr("--no-cache"), HasSubstr("--preload-entries")));
}

TEST(ManualVerb, CompletesVerbsAndOptionsInBash) {
    const ScratchFolder folder;
    const std::string script = folder.write("urtext", run_urtext({"manual", "--bash"}).out);
    const auto completed = [&](const std::string& line) {
        return run_program(
                   {"env", "bash", "-c",
                    R"(source "$0"; COMP_WORDS=(urtext $1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _urtext; echo "${COMPREPLY[*]}")",
                    script, line})
            .out;
    };
    EXPECT_EQ(completed("q"), "query qvm\n");
    EXPECT_EQ(completed("qvm d"), "disasm\n");
    EXPECT_EQ(completed("export a --col"), "--collision\n");
    EXPECT_EQ(completed("factorio cliffs --sta"), "--stage\n");
    EXPECT_EQ(completed("export a"), "\n");
}

}  // namespace
}  // namespace urtext::testing
