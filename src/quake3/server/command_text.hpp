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

/// Empty past the last.
std::string word_at(const std::vector<std::string>& words, std::size_t index);
std::string joined_from(const std::vector<std::string>& words, std::size_t index);

std::string with_default_extension(const std::string& name, std::string_view extension);

/// The pattern of `cvarlist` and the like. Unlike a glob it need match only the start of `name`, and `*` goes
/// to the first place where the text after it fits. Case is ignored.
bool matches_console_filter(std::string_view filter, std::string_view name);

}  // namespace urtext::quake3
