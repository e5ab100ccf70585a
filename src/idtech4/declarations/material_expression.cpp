#include <map>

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
    constexpr std::string_view ones = " sound fragmentprograms parm0 parm1 parm2 parm3 ";
    constexpr std::string_view zeros =
        " time . parm4 parm5 parm6 parm7 parm8 parm9 parm10 parm11"
        " global0 global1 global2 global3 global4 global5 global6 global7 ";
    const std::string word = read_keyword("term");
    if (lexer.is_number() || is_listed(zeros, word)) return lexer.as_float();
    if (is_listed(ones, word)) return 1;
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
    if (declarations_.find(DeclarationType::table, word)) {
        tables.insert(word);
        lexer.expect('[', "table");
        read_expression(depth + 1);
        lexer.expect(']', "table");
        return 1;
    }
    if (!is_extended() || lexer.kind() != TokenKind::name || lexer.accept('['))
        lexer.unexpected("term", "a number, a variable or a declared table");
    return 0;
}

}  // namespace urtext::idtech4
