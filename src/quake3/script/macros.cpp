// Defining macros, and expanding them.
#include <fmt/format.h>

#include "core/typed_text.hpp"
#include "quake3/script/reader.hpp"

namespace urtext::quake3::script {
namespace {

std::uint64_t weight_of_macro(const std::string& name, const Macro& macro) {
    std::uint64_t weight = weight_of({.text = name});
    for (const auto& [parameter, place] : macro.parameters) weight += weight_of({.text = parameter});
    for (const Token& token : macro.body) weight += weight_of(token);
    return weight;
}

Token as_string(std::span<const Token> tokens) {
    Token string{Token::Type::string};
    for (const Token& token : tokens) {
        string.text += token.type == Token::Type::string ? '"' + token.text + '"' : token.text;
        string.text.resize(std::min(string.text.size(), longest_token - 2));
    }
    return string;
}

/// Carries out each ##.
std::vector<Token> pasted(std::vector<Token> tokens) {
    using enum Token::Type;
    std::vector<Token> joined;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (joined.empty() || !tokens[i].is("##") || i + 1 == tokens.size()) {
            joined.push_back(std::move(tokens[i]));
            continue;
        }
        Token& left = joined.back();
        const Token& right = tokens[++i];
        const bool fits = left.type == name ? right.type == name || right.type == number
                                            : left.type == string && right.type == string;
        if (!fits || left.text.size() + right.text.size() > longest_token)
            throw Fault{fmt::format("{} and {} cannot be joined", quote(left.text), quote(right.text))};
        left.text += right.text;
    }
    return joined;
}

}  // namespace

void ScriptReader::undefine(const std::string& name) {
    if (const auto old = macros_.by_name.extract(name))
        macros_.weight -= weight_of_macro(name, *old.mapped());
}

void ScriptReader::read_parameters(Macro& macro) {
    constexpr std::size_t most_parameters = 128;
    std::optional<Token> token = next_on_line();
    if (token && token->is(")")) return;
    while (token && token->type == Token::Type::name && macro.parameters.size() < most_parameters &&
           macro.parameters.try_emplace(token->text, macro.parameters.size()).second) {
        token = next_on_line();
        if (token && token->is(")")) return;
        token = token && token->is(",") ? next_on_line() : std::nullopt;
    }
    throw Fault{"a macro's parameters must be different names, between commas"};
}

void ScriptReader::define() {
    const std::string name = name_on_line("define").text;
    if (macros_.by_name.contains(name))
        complain(Gravity::warning, fmt::format("{} is defined again", quote(name)));
    undefine(name);
    Macro macro;
    std::optional<Token> token = next_on_line();
    if (token && token->is("(") && !token->follows_space) {
        read_parameters(macro);
        token = next_on_line();
    }
    std::uint64_t weight = weight_of_macro(name, macro);
    for (check_weight(weight); token; token = next_on_line()) {
        if (token->type == Token::Type::name && token->text == name) {
            complain(Gravity::error, fmt::format("{} is defined by itself", quote(name)));
            continue;
        }
        check_weight(weight += weight_of(*token));
        token->lines_crossed = 0;
        token->follows_space = false;
        macro.body.push_back(std::move(*token));
    }
    const bool has_loose_paste =
        !macro.body.empty() && (macro.body.front().is("##") || macro.body.back().is("##"));
    macros_.weight += weight;
    macros_.by_name.emplace(name, std::make_shared<const Macro>(std::move(macro)));
    if (has_loose_paste) throw Fault{"a macro starts or ends with ##"};
}

// The engine drops each opening bracket, and takes the one that closes the first of them for the end.
std::vector<std::vector<Token>> ScriptReader::read_arguments(const std::string& name, std::size_t count) {
    std::optional<Token> token = next_raw();
    if (!token || !token->is("(")) {
        if (token) put_back(std::move(*token));
        throw Fault{fmt::format("{} lacks its arguments", quote(name))};
    }
    std::vector<std::vector<Token>> arguments(count);
    std::size_t place = 0;
    std::uint64_t weight = 0;
    for (std::int64_t open = 0;;) {
        token = next_raw();
        if (!token) throw Fault{fmt::format("the arguments of {} do not end", quote(name))};
        if (token->is(")") && --open <= 0) return arguments;
        if (token->is("(")) {
            ++open;
        } else if (token->is(",") && open <= 0) {
            if (++place == count)
                throw Fault{fmt::format("{} has too many arguments", quote(name)), Gravity::warning};
        } else {
            check_weight(weight += weight_of(*token));
            arguments[place].push_back(std::move(*token));
        }
    }
}

std::vector<Token> ScriptReader::substituted(const Macro& macro,
                                             const std::vector<std::vector<Token>>& arguments) {
    const auto argument_at = [&](std::size_t index) -> const std::vector<Token>* {
        if (index == macro.body.size() || macro.body[index].type != Token::Type::name) return nullptr;
        const auto found = macro.parameters.find(macro.body[index].text);
        return found == macro.parameters.end() ? nullptr : &arguments[found->second];
    };
    std::vector<Token> tokens;
    std::uint64_t weight = 0;
    const auto add = [&](const Token& token) {
        check_weight(weight += weight_of(token));
        tokens.push_back(token);
    };
    for (std::size_t i = 0; i < macro.body.size(); ++i) {
        if (const std::vector<Token>* const argument = argument_at(i)) {
            std::ranges::for_each(*argument, add);
        } else if (!macro.body[i].is("#")) {
            add(macro.body[i]);
        } else if (const std::vector<Token>* const quoted = argument_at(i + 1)) {
            spend(quoted->size());
            add(as_string(*quoted));
            ++i;
        }
    }
    spend(macro.body.size() + weight);
    return tokens;
}

bool ScriptReader::expand(const std::string& name) {
    const std::shared_ptr<const Macro> macro = macros_.by_name.at(name);
    const std::size_t count = macro->parameters.size();
    std::vector<Token> tokens = pasted(
        substituted(*macro, count == 0 ? std::vector<std::vector<Token>>() : read_arguments(name, count)));
    for (std::size_t i = tokens.size(); i-- > 0;) put_back(std::move(tokens[i]));
    return !tokens.empty();
}

}  // namespace urtext::quake3::script
