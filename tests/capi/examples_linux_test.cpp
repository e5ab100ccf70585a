// Runs examples/trace.c and examples/trace.rs on one of the engine's recorded traces.
#include <sstream>

#include "capi/support.hpp"
#include "support/openarena.hpp"

namespace urtext::testing {
namespace {

void expect_the_engines_answer(const std::string& program) {
    std::vector<std::string> queries = split(recorded_queries("oa_dm1"), '\n');
    std::erase_if(queries, [](const std::string& line) { return line.starts_with('#'); });
    const std::vector<std::string> answers = split(recorded_answers("oa_dm1"), '\n');
    // The first move of a player that gets part of the way.
    std::size_t i = 0;
    while (!queries.at(i).ends_with(" -15 -15 -24 15 15 32 0 33619969 0") ||
           !answers[i].starts_with("0 0 0."))
        ++i;

    std::vector<std::string> command{program, platform::to_utf8(baseoa() / "pak1-maps.pk3"), "oa_dm1"};
    const std::vector<std::string> query = split(queries[i], ' ');
    command.insert(command.end(), query.begin() + 1, query.begin() + 7);
    const Outcome outcome = run_program(command);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    std::vector<float> printed;
    std::istringstream words(outcome.out);
    for (std::string word; words >> word;) {
        if (word != "fraction" && word != "end" && word != "normal") printed.push_back(std::stof(word));
    }
    const std::vector<std::string> answer = split(answers[i], ' ');
    std::vector<float> recorded;
    for (const std::string& word : std::span(answer).subspan(2, 7)) recorded.push_back(std::stof(word));
    EXPECT_EQ(printed, recorded);

    command[2] = "absent";
    EXPECT_EQ(run_program(command).err, "absent: not found in the game\n");
}

TEST(Example, InCTracesInARealMap) {
    expect_the_engines_answer(URTEXT_C_EXAMPLE);
}

TEST(Example, InRustTracesInARealMap) {
    if (!std::string_view(URTEXT_SANITIZERS).empty()) GTEST_SKIP() << "rustc does not link the sanitizers";
    if (run_program({"/bin/sh", "-c", "rustc --version"}).status != 0) GTEST_SKIP() << "there is no rustc";
    const ScratchFolder folder;
    const std::string program = platform::to_utf8(folder / "trace");
    const Outcome built = run_program(
        {"/bin/sh", "-c",
         R"(rustc --edition 2021 -D warnings "$0" -o "$1" -L "$2" -C link-arg=-Wl,-rpath,"$2")",
         platform::to_utf8(source_folder() / "examples/trace.rs"), program, URTEXT_LIBRARY_FOLDER});
    ASSERT_EQ(built.status, 0) << built.err;
    expect_the_engines_answer(program);
}

}  // namespace
}  // namespace urtext::testing
