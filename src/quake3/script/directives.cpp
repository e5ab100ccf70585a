// Conditions, included files and expressions.
#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/limits.hpp"
#include "core/slashed_names.hpp"
#include "core/typed_text.hpp"
#include "quake3/dialects.hpp"
#include "quake3/script/reader.hpp"

namespace urtext::quake3::script {

Token ScriptReader::name_on_line(std::string_view directive) {
    std::optional<Token> name = next_on_line();
    if (name && name->type == Token::Type::name) return std::move(*name);
    if (name) put_back(std::move(*name));
    throw Fault{fmt::format("#{} lacks its name", directive)};
}

void ScriptReader::open_condition(bool holds, bool is_else) {
    if (conditions_.size() == limits::script_depth) throw Fault{"conditions are nested too deeply"};
    conditions_.push_back({!holds, is_else, files_.size()});
}

ScriptReader::Condition ScriptReader::close_condition(std::string_view directive) {
    if (conditions_.empty() || conditions_.back().file_depth != files_.size())
        throw Fault{fmt::format("#{} has no #if", directive)};
    const Condition closed = conditions_.back();
    conditions_.pop_back();
    if (closed.is_else && directive != "endif") throw Fault{fmt::format("#{} follows #else", directive)};
    return closed;
}

void ScriptReader::include() {
    std::optional<Token> token = next_on_line();
    std::string path = token && token->type == Token::Type::string ? token->text : "";
    if (token && token->is("<")) {
        for (token = next_on_line(); token && !token->is(">"); token = next_on_line())
            path.append(token->text, 0, longest_path - path.size());
    }
    if (path.empty()) throw Fault{"#include lacks the name of a file"};
    std::ranges::replace(path, '\\', '/');
    path = normal_name(path);
    spend(limits::script_steps / limits::script_includes);
    std::optional<Blob> content = host_.read(path);
    if (!content) throw Fault{fmt::format("there is no file {}", quote(path))};
    if (files_.size() == limits::script_depth ||
        std::ranges::any_of(files_, [&](const Lexer& file) { return equal_without_case(file.name, path); }))
        return complain(Gravity::error, fmt::format("{} includes itself", quote(path)));
    files_.emplace_back(std::move(path), std::move(*content));
}

Number ScriptReader::evaluate_next(bool wants_integer, bool is_in_brackets) {
    std::vector<Token> tokens;
    std::uint64_t weight = 0;
    bool awaits_name = false;
    if (is_in_brackets) next_raw();
    for (std::int64_t open = 1; std::optional<Token> token = is_in_brackets ? next_raw() : next_on_line();) {
        if (token->type == Token::Type::name && !awaits_name && token->text != "defined") {
            if (!macros_.by_name.contains(token->text) || !expand(token->text))
                throw Fault{fmt::format("{} is not defined as a value", quote(token->text))};
            continue;
        }
        if (token->type == Token::Type::name) awaits_name = !awaits_name;
        if (token->is("(")) ++open;
        if (token->is(")") && --open == 0 && is_in_brackets) break;
        check_weight(weight += weight_of(*token));
        tokens.push_back(std::move(*token));
    }
    return evaluate(tokens, wants_integer,
                    [&](const std::string& name) { return macros_.by_name.contains(name); });
}

void ScriptReader::put_back_value(bool wants_integer, bool is_in_brackets) {
    using namespace number_kind;
    const Number value = evaluate_next(wants_integer, is_in_brackets);
    Token token{Token::Type::number, decimal | is_long | (wants_integer ? integer : real)};
    if (wants_integer) {
        token.integer = value.integer < 0 ? 0 - static_cast<std::uint64_t>(value.integer) : value.integer;
        token.real = static_cast<float>(token.integer);
        token.text = std::to_string(token.integer);
    } else {
        token.real = std::abs(value.real);
        token.integer = token.real < 0x1p63f ? static_cast<std::uint64_t>(token.real) : 0;
        token.text = fmt::format("{:.2f}", token.real);
    }
    put_back(std::move(token));
    if (wants_integer ? value.integer < 0 : value.real < 0) put_back(punctuation("-"));
}

// As in the engine, #elif and #else look only at the branch just before them.
void ScriptReader::run_directive(bool has_dollar) {
    const std::optional<Token> token = next_on_line();
    const std::string word = token && token->type == Token::Type::name ? token->text : "";
    if (word == (has_dollar ? "evalint" : "eval") || word == "evalfloat")
        return put_back_value(word != "evalfloat", has_dollar);
    if (has_dollar) throw Fault{fmt::format("${} is no directive", word)};
    if (word == "if" || word == "elif") {
        if (word == "elif") close_condition(word);
        open_condition(evaluate_next(true, false).integer != 0);
    } else if (word == "ifdef" || word == "ifndef") {
        open_condition(macros_.by_name.contains(name_on_line(word).text) == (word == "ifdef"));
    } else if (word == "else") {
        open_condition(close_condition(word).skips, true);
    } else if (word == "endif") {
        close_condition(word);
    } else if (word == "pragma") {
        while (next_on_line()) {
        }
    } else if (word != "include" && word != "define" && word != "undef") {
        throw Fault{word == "error" ? "#error " + next_raw().value_or(Token()).text
                                    : fmt::format("#{} is no directive", word)};
    } else if (!skips()) {
        if (word == "include") include();
        if (word == "define") define();
        if (word == "undef") undefine(name_on_line(word).text);
    }
}

}  // namespace urtext::quake3::script
