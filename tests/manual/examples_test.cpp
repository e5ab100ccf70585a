// Runs the examples of README.md and docs/, each page in a folder of its own and from top to bottom.
#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <sstream>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "manual/games.hpp"
#include "manual/page.hpp"

namespace urtext::testing {
namespace {

namespace fs = std::filesystem;

#ifdef URTEXT_OPENGL
constexpr bool has_opengl = true;
#else
constexpr bool has_opengl = false;
#endif
#ifdef URTEXT_SDL
constexpr bool has_viewer = true;
#else
constexpr bool has_viewer = false;
#endif

/// These pages teach no job of the command or the library.
const std::set<std::string> reference_pages{"architecture.md", "installing.md", "performance.md",
                                            "platforms.md",    "testing.md",    "web.md"};

/// By the language of their blocks, which the tests of that binding run.
const std::map<std::string, std::string> binding_pages{{"pycon", "python.md"}, {"js", "javascript.md"}};

/// As a user's `cc` would be with the library installed. Empty if there is no shared library.
constexpr std::string_view c_compiler = URTEXT_C_COMPILER;

std::vector<std::string> page_names() {
    std::istringstream names(URTEXT_PAGES);
    return {std::istream_iterator<std::string>(names), {}};
}

bool mentions(const std::string& text, std::string_view part) {
    return text.find(part) != std::string::npos;
}

/// How a command calls the program of a C or C++ block.
std::string call_of(const Block& program) {
    return "./" + fs::path(program.file_name()).stem().string();
}

class ManualPage : public ::testing::TestWithParam<std::string> {
protected:
    /// Whether a command whose output is shown has `part` in it.
    bool shows(std::string_view part) const {
        return std::ranges::any_of(page.blocks, [&](const Block& block) {
            return std::ranges::any_of(block.commands(), [&](const ShownCommand& command) {
                return mentions(command.text, part) && !mentions("...\n", command.output);
            });
        });
    }

    static bool is_of_a_binding() {
        return std::ranges::any_of(binding_pages, [](const auto& own) { return own.second == GetParam(); });
    }

    bool can_run(const Block& session) const {
        const auto is_called_and_draws = [&](const Block& program) {
            return program.language == "cpp" && mentions(program.text, "urtext/draw/") &&
                   mentions(session.text, call_of(program));
        };
        const bool draws =
            mentions(session.text, "urtext render") || std::ranges::any_of(page.blocks, is_called_and_draws);
        if (c_compiler.empty() && mentions(session.text, "-lurtext")) return false;
        return (has_opengl || !draws) && (has_viewer || !mentions(session.text, "urtext view"));
    }

    /// A command must succeed, unless the next one shows its status.
    void run(const Desk& desk, const std::vector<ShownCommand>& commands) const {
        const std::string show_status = "echo $?";
        // Mesa's warnings depend on the machine.
        const std::string preamble = fmt::format(
            "exec 2>&1; set -o pipefail; export EGL_LOG_LEVEL=fatal; cc() {{ command {} \"$@\"; }};",
            c_compiler);
        int status = 0;
        for (std::size_t i = 0; i < commands.size(); ++i) {
            const auto& [line, text, output] = commands[i];
            const Outcome outcome = desk.run(fmt::format("{} (exit {})\n{}", preamble, status, text));
            status = outcome.status;
            const bool may_fail = i + 1 < commands.size() && commands[i + 1].text == show_status;
            if (output_matches(output, outcome.out) && (status == 0 || may_fail)) continue;
            ADD_FAILURE_AT(path.c_str(), line) << "$ " << text << "\nThe page shows:\n"
                                               << output << "It exited with " << status << " and printed:\n"
                                               << outcome.out;
        }
    }

    fs::path path = source_folder() / (GetParam() == "README.md" ? "" : "docs") / GetParam();
    Page page = parse_page(read_text(path));
};

TEST_P(ManualPage, PrintsWhatItShows) {
    if (is_of_a_binding()) return;
    const Desk desk;
    add_example_games(desk);
    int skipped = 0;
    for (const Block& block : page.blocks) {
        if (block.language == "cpp") {
            fs::create_symlink(URTEXT_MANUAL_PROGRAMS, desk / call_of(block));
        } else if (!block.file_name().empty()) {
            desk.write(block.file_name(), block.text);
        } else if (can_run(block)) {
            run(desk, block.commands());
        } else {
            ++skipped;
        }
    }
    if (skipped > 0)
        GTEST_SKIP() << skipped << " examples need OpenGL, SDL or liburtext; the others were run";
}

TEST_P(ManualPage, HasExamplesWithTheirOutput) {
    bool has_program = false;
    for (const Block& block : page.blocks) {
        SCOPED_TRACE(path.string() + ":" + std::to_string(block.line));
        if (binding_pages.contains(block.language))
            EXPECT_EQ(GetParam(), binding_pages.at(block.language)) << "no test runs this block";
        else
            EXPECT_THAT(block.language, ::testing::AnyOf("console", "cpp", "c", "text", "sh", "cmake"));
        if (block.language != "cpp" && !block.file_name().ends_with(".c")) continue;
        has_program = true;
        EXPECT_TRUE(shows(call_of(block))) << "no console block runs this program and shows its output";
    }
    if (reference_pages.contains(GetParam()) || is_of_a_binding()) return;
    EXPECT_TRUE(has_program) << "the page has no example in C or C++";
    EXPECT_TRUE(shows("urtext ")) << "the page has no example of the command with its output";
}

TEST_P(ManualPage, LinksToWhatExists) {
    for (const std::string& link : page.links) {
        if (mentions(link, "://")) continue;
        const std::size_t hash = link.find('#');
        const fs::path file = hash == 0 ? path : path.parent_path() / link.substr(0, hash);
        ASSERT_TRUE(exists(file)) << link;
        if (hash == std::string::npos) continue;
        EXPECT_THAT(parse_page(read_text(file)).anchors, ::testing::Contains(link.substr(hash + 1))) << link;
    }
}

INSTANTIATE_TEST_SUITE_P(, ManualPage, ::testing::ValuesIn(page_names()), [](const auto& test) {
    std::string name = fs::path(test.param).stem();
    std::ranges::replace(name, '-', '_');
    return name;
});

}  // namespace
}  // namespace urtext::testing
