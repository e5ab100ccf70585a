#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "idtech4/text/lexer.hpp"
#include "support/table.hpp"

namespace urtext::testing {

/// A table of the corpus's expected results. The corpus must be there.
std::vector<TableRow> idtech4_table(std::string_view name);

/// The content of a file as those tables name it: in the corpus, perhaps gzipped, or in a Debian package.
std::string idtech4_file(std::string_view name);

/// The text as Quake 4's compiled tokens, each in the smallest form that holds it.
std::string compile_tokens(std::string_view text, idtech4::Syntax syntax);

}  // namespace urtext::testing
