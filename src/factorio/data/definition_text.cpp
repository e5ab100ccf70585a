#include <algorithm>

#include "core/failure.hpp"
#include "core/sizes.hpp"
#include "core/typed_text.hpp"
#include "factorio/data/catalog.hpp"

namespace urtext::factorio {
namespace {

std::string_view without_comment(std::string_view line) {
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (line[i] == '#') return line.substr(0, i);
        if (line[i] == '\'' || line[i] == '"') i = std::min(line.find(line[i], i + 1), line.size());
    }
    return line;
}

// The left side is read as an expression: a name, a string, or a call whose arguments are names.
void add_definition(Source source, Scope& scope) {
    const std::size_t equals = source.text.find('=');
    const auto refuse = [&](std::size_t offset, std::string_view why) {
        source.fail_at(offset, ErrorCode::malformed, why);
    };
    constexpr std::string_view form = R"(expected "name = expression" or "name(a, b) = expression")";
    if (equals == std::string::npos) refuse(0, form);
    std::vector<Term> head = parse_terms({source.text.substr(0, equals), "", source.file, source.line});
    const Term defined = std::move(head.back());
    head.pop_back();
    const bool is_function = defined.kind == Term::Kind::call;
    if (defined.kind == Term::Kind::number || defined.kind == Term::Kind::operation ||
        !defined.argument_names.empty())
        refuse(0, form);

    std::vector<std::string> parameters;
    for (const Term& term : head) {
        if (term.kind != Term::Kind::name) refuse(term.offset, "expected a parameter's name");
        if (std::ranges::find(parameters, term.word) != parameters.end())
            refuse(term.offset, "a parameter is named twice");
        parameters.push_back(term.word);
    }
    Scope::Names& names = is_function ? scope.functions : scope.expressions;
    if (names.contains(defined.word)) refuse(0, "this is defined twice");

    // Blank out the left side, so that errors in the expression give the right column.
    std::replace_if(
        source.text.begin(), source.text.begin() + static_cast<std::ptrdiff_t>(equals) + 1,
        [](char c) { return c != '\n'; }, ' ');
    source.owner = defined.word;
    const auto definition = std::make_shared<Definition>(std::move(source));
    if (definition->error) throw Failure(*definition->error);
    definition->parameters = std::move(parameters);
    names[defined.word] = definition;
}

}  // namespace

void read_definition_text(std::string_view text, std::string_view file, Scope& scope) {
    Scope added;
    std::optional<Source> open;
    std::uint64_t last_line = 0;
    for (const Line& line : split_lines(text)) {
        const std::string_view code = without_comment(line.text);
        const std::size_t indent = code.find_first_not_of(" \t");
        if (indent == std::string_view::npos) continue;
        if (indent > 0 && open) {
            open->text.append(to_size(line.number - last_line), '\n').append(code);
        } else {
            if (open) add_definition(std::move(*open), added);
            open = Source{std::string(code), "", std::string(file), line.number};
        }
        last_line = line.number;
    }
    if (open) add_definition(std::move(*open), added);
    for (auto& [name, definition] : added.expressions) scope.expressions[name] = std::move(definition);
    for (auto& [name, definition] : added.functions) scope.functions[name] = std::move(definition);
}

}  // namespace urtext::factorio
