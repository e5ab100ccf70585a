#include <map>

#include "core/typed_text.hpp"
#include "idtech4/arithmetic.hpp"
#include "idtech4/declarations/material_syntax.hpp"

namespace urtext::idtech4 {
namespace {

struct Operator {
    int binding;
    float (*apply)(float, float);
};

template <class Function>
float applied(float left, float right) {
    return static_cast<float>(Function()(left, right));
}

float whole_remainder(float left, float right) {
    return truncated(right) == 0 ? 0 : static_cast<float>(std::int64_t{truncated(left)} % truncated(right));
}

const Operator* operator_named(std::string_view sign) {
    static const std::map<std::string_view, Operator> operators{{"*", {4, applied<std::multiplies<>>}},
                                                                {"/", {4, applied<std::divides<>>}},
                                                                {"%", {4, whole_remainder}},
                                                                {"+", {3, applied<std::plus<>>}},
                                                                {"-", {3, applied<std::minus<>>}},
                                                                {">", {2, applied<std::greater<>>}},
                                                                {">=", {2, applied<std::greater_equal<>>}},
                                                                {"<", {2, applied<std::less<>>}},
                                                                {"<=", {2, applied<std::less_equal<>>}},
                                                                {"==", {2, applied<std::equal_to<>>}},
                                                                {"!=", {2, applied<std::not_equal_to<>>}},
                                                                {"&&", {1, applied<std::logical_and<>>}},
                                                                {"||", {1, applied<std::logical_or<>>}}};
    const auto found = operators.find(sign);
    return found == operators.end() ? nullptr : &found->second;
}

}  // namespace

// As in the engine, operators that bind alike group from the right.
float MaterialSyntax::read_expression(std::size_t depth) {
    check_depth(depth);
    std::vector<std::pair<float, const Operator*>> waiting;
    while (true) {
        float value = read_term(depth);
        const Operator* const next = lexer.next() ? operator_named(lexer.text()) : nullptr;
        for (; !waiting.empty() && waiting.back().second->binding > (next ? next->binding : 0);
             waiting.pop_back())
            value = waiting.back().second->apply(waiting.back().first, value);
        if (!next) {
            lexer.unread();
            return value;
        }
        waiting.emplace_back(value, next);
    }
}

float MaterialSyntax::read_term(std::size_t depth) {
    constexpr std::string_view ones = " sound fragmentprograms glslprograms parm0 parm1 parm2 parm3 ";
    const std::string word = read_keyword("term");
    if (lexer.is_number() || word == ".") return lexer.as_float();
    if (const Keywords* const row = find(Scope::term, word)) {
        if (!row->arguments.empty()) return read_extreme(word == "min", depth + 1);
        return is_listed(ones, word) ? 1 : 0;
    }
    if (word == "-") {
        if (lexer.read_word("term") != "." && !lexer.is_number())
            lexer.unexpected("term", "a number after the minus");
        return -lexer.as_float();
    }
    if (word == "(") {
        const float value = read_expression(depth + 1);
        lexer.expect(')', "expression");
        return value;
    }
    const std::string refusal =
        fmt::format("term: found {}, expected a number, a variable or a table{}", quote(lexer.text()),
                    refusal_by_all_but(dialects_knowing(Scope::term, word)));
    if (lexer.kind() == TokenKind::punctuation) malformed(lexer.place(), "{}", refusal);
    if (!lexer.accept('[')) {
        reject(refusal);
        return 0;
    }
    if (!use_table(word)) has_unknown_values = true;
    read_expression(depth + 1);
    lexer.expect(']', "table");
    return 1;
}

float MaterialSyntax::read_extreme(bool is_least, std::size_t depth) {
    lexer.expect('(', "expression");
    float extreme = read_expression(depth);
    lexer.expect(",", "expression");
    do {
        const float value = read_expression(depth);
        extreme = is_least ? std::min(extreme, value) : std::max(extreme, value);
    } while (lexer.accept(","));
    lexer.expect(')', "expression");
    return extreme;
}

}  // namespace urtext::idtech4
