// How the engine cuts console text into commands, and a command into words.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace urtext::quake3 {

/// Removes the first command from `text`: up to a line's end, or a semicolon outside quotes and comments.
std::string take_command(std::string& text);

/// Double quotes group. Unlike in scripts, a quote or a comment also ends a word.
std::vector<std::string> split_command(std::string_view command);

}  // namespace urtext::quake3
