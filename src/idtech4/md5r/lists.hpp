// MD5R's counted lists: `Keyword[ n ] { ... }`.
#pragma once

#include "idtech4/text/lexer.hpp"

namespace urtext::idtech4 {

/// After the keyword, up to the opening brace. The result is the count.
inline std::int32_t open_list(Lexer& lexer, std::string_view keyword, std::int64_t tokens_each) {
    lexer.expect('[', keyword);
    const std::int32_t count = lexer.read_count(tokens_each, keyword);
    lexer.expect(']', keyword);
    lexer.expect('{', keyword);
    return count;
}

/// After the keyword, a list whose items repeat it.
void read_keyword_list(Lexer& lexer, std::string_view keyword, const auto& read_item) {
    for (std::int32_t left = open_list(lexer, keyword, 3); left > 0; --left) {
        lexer.expect(keyword, "list");
        read_item();
    }
    lexer.expect('}', keyword);
}

}  // namespace urtext::idtech4
