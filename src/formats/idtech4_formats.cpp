#include "formats/idtech4_formats.hpp"

#include "idtech4/text/lexer.hpp"

namespace urtext::formats {

bool starts_with_word(std::string_view content, std::string_view word) {
    constexpr std::size_t longest_preamble = 1024;
    idtech4::Lexer lexer(as_bytes(content.substr(0, longest_preamble)), {});
    return guarded(
               {},
               [&] { return lexer.accept_without_case(word) && lexer.kind() == idtech4::TokenKind::name; })
        .value_or(false);
}

List bounds_list(const std::optional<Bounds>& bounds) {
    if (!bounds) return {};
    const auto& [mins, maxs] = *bounds;
    return {mins[0], mins[1], mins[2], maxs[0], maxs[1], maxs[2]};
}

}  // namespace urtext::formats
