// The words of assembly text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/typed_text.hpp"

namespace urtext::quake3 {

using Statement = std::vector<std::string_view>;

/// A line's statements, which semicolons separate, up to its comment. A string keeps its quotes.
std::vector<Statement> split_statements(const Line& line);

/// The bytes of a quoted string, with \n, \t, \xNN, \" and \\ resolved.
std::string unquote(std::string_view word, std::uint64_t line);

}  // namespace urtext::quake3
