#include "idtech4/declarations/guides.hpp"

#include "core/ascii.hpp"

namespace urtext::idtech4 {
namespace {

std::vector<std::string> read_guide_arguments(Lexer& lexer) {
    std::vector<std::string> words;
    lexer.expect('(', "guide");
    while (!lexer.accept(')')) {
        if (const std::string_view word = lexer.read_word("guide's argument"); word != ",")
            words.emplace_back(word);
    }
    return words;
}

// Wherever it occurs, also inside a word: "textures/Name_local" is how guides build their paths.
std::string with_replaced(std::string_view text, std::string_view parameter, std::string_view argument,
                          WorkBudget& budget) {
    constexpr std::string_view what = "bytes that guides expand to";
    budget.spend(text.size(), what);
    std::string replaced;
    for (std::size_t found = 0;
         !parameter.empty() && (found = text.find(parameter)) != std::string_view::npos;) {
        budget.spend(argument.size(), what);
        replaced.append(text.substr(0, found)).append(argument);
        text.remove_prefix(found + parameter.size());
    }
    return replaced.append(text);
}

}  // namespace

void Guides::add_file(std::string_view text) {
    Lexer lexer(as_bytes(text), syntax::declarations);
    while (lexer.next()) {
        const bool is_inline = equal_without_case(lexer.text(), "inlineGuide");
        if (!is_inline && !equal_without_case(lexer.text(), "guide")) continue;
        std::string name = lower_case(lexer.read_word("guide's name"));
        Guide guide{read_guide_arguments(lexer)};
        lexer.expect('{', "guide");
        const std::size_t start = lexer.offset();
        if (!lexer.skip_block()) lexer.unexpected("guide", "\"}\"");
        const std::size_t braces = is_inline ? 0 : 1;
        guide.body = text.substr(start - braces, lexer.offset() - 1 - start + 2 * braces);
        guides_.emplace(std::move(name), std::move(guide));
    }
}

std::string Guides::expand(Lexer& lexer, WorkBudget& budget) const {
    const auto found = guides_.find(lower_case(lexer.read_word("guide's name")));
    const std::string name(lexer.text());
    const std::vector<std::string> arguments = read_guide_arguments(lexer);
    if (found == guides_.end()) fail(ErrorCode::not_found, lexer.place(), "no guide is named \"{}\"", name);
    const auto& [parameters, body] = found->second;
    if (arguments.size() != parameters.size())
        malformed(lexer.place(), "guide \"{}\": found {} arguments, expected {}", name, arguments.size(),
                  parameters.size());
    std::string text = with_replaced(body, "", "", budget);
    for (std::size_t i = 0; i < arguments.size(); ++i)
        text = with_replaced(text, parameters[i], arguments[i], budget);
    return text;
}

std::string Guides::expand_inline(std::string_view body, std::uint64_t first_line, WorkBudget& budget) const {
    std::string expanded;
    std::size_t copied = 0;
    Lexer lexer(as_bytes(body), syntax::declarations, {}, first_line);
    while (!guides_.empty() && lexer.next()) {
        if (lexer.kind() != TokenKind::name || !equal_without_case(lexer.text(), "inlineGuide")) continue;
        expanded += body.substr(copied, lexer.offset() - lexer.text().size() - copied);
        expanded += expand(lexer, budget);
        copied = lexer.offset();
    }
    return copied == 0 ? expanded : expanded.append(body.substr(copied));
}

}  // namespace urtext::idtech4
