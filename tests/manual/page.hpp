// A page of the manual, as far as tests can check it. docs/testing.md describes the kinds of block.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace urtext::testing {

/// A line of a console block that starts with "$ ", and the lines below it.
struct ShownCommand {
    int line = 0;
    std::string text;
    std::string output = {};
};

/// What stands between two fences.
struct Block {
    int line = 0;  ///< Of the first line inside.
    std::string language;
    std::string text = {};

    /// The name in a first line such as "// trace.cpp" or "# match.scenario", or else empty.
    std::string file_name() const;
    /// Throws if a console block does not start with a command.
    std::vector<ShownCommand> commands() const;
};

struct Page {
    std::vector<Block> blocks;
    std::vector<std::string> links;    ///< Their targets, such as "check.md#extracting-a-level".
    std::vector<std::string> anchors;  ///< Of the headings, as GitHub makes them.
};

/// Throws if a fence is not closed, or if code is only indented, which would hide it from the tests.
Page parse_page(const std::string& markdown);

/// In `shown`, a line of "..." stands for any number of lines, and "..." within a line for any part of that
/// line. Any run of spaces and tabs equals any other, and none counts at the end of a line.
bool output_matches(const std::string& shown, const std::string& printed);

}  // namespace urtext::testing
