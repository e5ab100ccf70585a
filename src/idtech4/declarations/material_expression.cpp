#include <map>

#include "core/c_numbers.hpp"
#include "core/typed_text.hpp"
#include "idtech4/declarations/evaluation.hpp"
#include "idtech4/declarations/material_syntax.hpp"

namespace urtext::idtech4 {
namespace {

struct Operator {
    int binding;
    Term::Kind kind;
};

const Operator* operator_named(std::string_view sign) {
    using enum Term::Kind;
    static const std::map<std::string_view, Operator> operators{
        {"*", {4, product}},    {"/", {4, quotient}}, {"%", {4, remainder}}, {"+", {3, sum}},
        {"-", {3, difference}}, {">", {2, above}},    {">=", {2, from}},     {"<", {2, below}},
        {"<=", {2, up_to}},     {"==", {2, equal}},   {"!=", {2, unequal}},  {"&&", {1, both}},
        {"||", {1, either}}};
    const auto found = operators.find(sign);
    return found == operators.end() ? nullptr : &found->second;
}

}  // namespace

std::int32_t MaterialSyntax::add_term(const Term& term) {
    expressions.terms.push_back(term);
    return static_cast<std::int32_t>(expressions.terms.size() - 1);
}

std::int32_t MaterialSyntax::add_lookup(const std::string& table, std::int32_t place) {
    expressions.tables.push_back(table);
    return add_term({Term::Kind::table, 1, place, static_cast<std::int32_t>(expressions.tables.size() - 1)});
}

std::int32_t MaterialSyntax::add_operation(Term::Kind kind, std::int32_t left, std::int32_t right) {
    return add_term({kind, result_of(kind, at_rest(left), at_rest(right)), left, right});
}

// As in the engine, operators that bind alike group from the right.
std::int32_t MaterialSyntax::read_expression(std::size_t depth) {
    check_depth(depth);
    std::vector<std::pair<std::int32_t, const Operator*>> waiting;
    while (true) {
        std::int32_t value = read_term(depth);
        const Operator* const next = lexer.next() ? operator_named(lexer.text()) : nullptr;
        for (; !waiting.empty() && waiting.back().second->binding > (next ? next->binding : 0);
             waiting.pop_back())
            value = add_operation(waiting.back().second->kind, waiting.back().first, value);
        if (!next) {
            lexer.unread();
            return value;
        }
        waiting.emplace_back(value, next);
    }
}

std::int32_t MaterialSyntax::read_term(std::size_t depth) {
    constexpr std::string_view ones = " sound fragmentprograms glslprograms parm0 parm1 parm2 parm3 ";
    const std::string word = read_keyword("term");
    if (lexer.is_number() || word == ".") return add_term({.at_rest = lexer.as_float()});
    if (const Keywords* const row = find(Scope::term, word)) {
        if (!row->arguments.empty())
            return read_extreme(word == "min" ? Term::Kind::least : Term::Kind::most, depth + 1);
        const float value = is_listed(ones, word) ? 1 : 0;
        if (word.starts_with("parm"))
            return add_term({Term::Kind::parameter, value, leading_integer(word.substr(4))});
        return add_term({word == "time" ? Term::Kind::time : Term::Kind::constant, value});
    }
    if (word == "-") {
        if (lexer.read_word("term") != "." && !lexer.is_number())
            lexer.unexpected("term", "a number after the minus");
        return add_term({.at_rest = -lexer.as_float()});
    }
    if (word == "(") {
        const std::int32_t value = read_expression(depth + 1);
        lexer.expect(')', "expression");
        return value;
    }
    const std::string refusal =
        fmt::format("term: found {}, expected a number, a variable or a table{}", quote(lexer.text()),
                    refusal_by_all_but(dialects_knowing(Scope::term, word)));
    if (lexer.kind() == TokenKind::punctuation) malformed(lexer.place(), "{}", refusal);
    if (!lexer.accept('[')) {
        reject(refusal);
        return add_term({});
    }
    if (!use_table(word)) has_unknown_values = true;
    const std::int32_t place = read_expression(depth + 1);
    lexer.expect(']', "table");
    return add_lookup(word, place);
}

std::int32_t MaterialSyntax::read_extreme(Term::Kind kind, std::size_t depth) {
    lexer.expect('(', "expression");
    std::int32_t extreme = read_expression(depth);
    lexer.expect(",", "expression");
    do {
        extreme = add_operation(kind, extreme, read_expression(depth));
    } while (lexer.accept(","));
    lexer.expect(')', "expression");
    return extreme;
}

}  // namespace urtext::idtech4
