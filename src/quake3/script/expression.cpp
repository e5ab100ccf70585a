#include "quake3/script/expression.hpp"

#include <array>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "core/typed_text.hpp"
#include "urtext/core/text.hpp"

namespace urtext::quake3::script {
namespace {

/// The loosest first.
constexpr std::array binary_signs{"||", "&&", "|", "^", "&", "== !=", ">= <= > <", ">> <<", "+ -", "* / %"};

std::optional<std::size_t> tightness_of(const Token& token) {
    const auto found = std::ranges::find_if(binary_signs, [&](std::string_view group) {
        return std::ranges::any_of(split_words(group), [&](std::string_view sign) { return token.is(sign); });
    });
    return found == binary_signs.end() ? std::nullopt
                                       : std::optional<std::size_t>(found - binary_signs.begin());
}

/// Empty unless the sign gives a truth.
template <class T>
std::optional<bool> compared(std::string_view sign, T a, T b) {
    if (sign == "||") return a != 0 || b != 0;
    if (sign == "&&") return a != 0 && b != 0;
    if (sign == "==" || sign == "!=") return (a == b) == (sign == "==");
    if (sign == ">" || sign == "<") return sign == ">" ? a > b : a < b;
    if (sign == ">=" || sign == "<=") return sign == ">=" ? a >= b : a <= b;
    return std::nullopt;
}

Number truth(bool of_integers, bool of_reals) {
    return {of_integers ? 1 : 0, of_reals ? 1.0f : 0.0f};
}

Number combined(std::string_view sign, const Number& a, const Number& b) {
    if (const std::optional<bool> holds = compared(sign, a.integer, b.integer))
        return truth(*holds, compared(sign, a.real, b.real) == true);
    const auto x = static_cast<std::uint64_t>(a.integer);
    const auto y = static_cast<std::uint64_t>(b.integer);
    const auto wrapped = [](std::uint64_t bits, float real) {
        return Number{static_cast<std::int64_t>(bits), real};
    };
    if ((sign == "/" && b.real == 0) || ((sign == "/" || sign == "%") && y == 0))
        throw Fault{"an expression divides by zero"};
    switch (sign[0]) {
        case '+': return wrapped(x + y, a.real + b.real);
        case '-': return wrapped(x - y, a.real - b.real);
        case '*': return wrapped(x * y, a.real * b.real);
        case '/': return wrapped(b.integer == -1 ? 0 - x : a.integer / b.integer, a.real / b.real);
        case '%': return {b.integer == -1 ? 0 : a.integer % b.integer, a.real};
        case '<': return wrapped(x << y % 64, a.real);
        case '>': return {a.integer >> y % 64, a.real};
        case '&': return wrapped(x & y, a.real);
        case '|': return wrapped(x | y, a.real);
        default: return wrapped(x ^ y, a.real);
    }
}

class Evaluation {
public:
    Evaluation(std::span<const Token> tokens, bool wants_integer,
               const std::function<bool(const std::string&)>& is_defined)
        : rest_(tokens), wants_integer_(wants_integer), is_defined_(is_defined) {}

    Number whole() {
        const Number value = choice(0);
        if (!rest_.empty()) throw Fault{fmt::format("an expression has a stray {}", quote(rest_[0].text))};
        return value;
    }

private:
    const Token& take() {
        if (rest_.empty()) throw Fault{"an expression ends too early"};
        const Token& token = std::exchange(rest_, rest_.subspan(1))[0];
        const auto needs_integers = [&](std::string_view sign) { return token.is(sign); };
        if (!wants_integer_ && std::ranges::any_of(split_words("~ % >> << & | ^"), needs_integers))
            throw Fault{fmt::format("the operator {} takes only integers", token.text)};
        return token;
    }

    bool takes(std::string_view sign) {
        const bool is_next = !rest_.empty() && rest_[0].is(sign);
        if (is_next) take();
        return is_next;
    }

    void expect(std::string_view sign) {
        if (!takes(sign)) throw Fault{fmt::format("an expression lacks a {}", sign)};
    }

    Number choice(std::size_t depth) {
        const Number condition = chain(0, depth);
        if (!takes("?")) return condition;
        const Number first = choice(depth + 1);
        expect(":");
        const Number second = choice(depth + 1);
        const bool holds = wants_integer_ ? condition.integer != 0 : condition.real != 0;
        return holds ? first : second;
    }

    Number chain(std::size_t loosest, std::size_t depth) {
        Number value = operand(depth);
        while (!rest_.empty()) {
            const std::optional<std::size_t> tightness = tightness_of(rest_[0]);
            if (!tightness || *tightness < loosest) break;
            const std::string_view sign = take().text;
            value = combined(sign, value, chain(*tightness + 1, depth + 1));
        }
        return value;
    }

    Number operand(std::size_t depth) {
        if (depth > limits::script_depth) throw Fault{"an expression is nested too deeply"};
        const Token& token = take();
        if (token.type == Token::Type::number) return {static_cast<std::int64_t>(token.integer), token.real};
        if (token.type == Token::Type::name && token.text == "defined") return definedness();
        if (token.is("(")) {
            const Number value = choice(depth + 1);
            expect(")");
            return value;
        }
        if (token.is("!") || token.is("~")) {
            const auto [integer, real] = operand(depth + 1);
            return token.is("!") ? truth(integer == 0, real == 0) : Number{~integer, real};
        }
        // Only a number may have a sign.
        if (!token.is("-") || rest_.empty() || rest_[0].type != Token::Type::number)
            throw Fault{fmt::format("an expression has {} in place of a value", quote(token.text))};
        const Token& number = take();
        return {static_cast<std::int32_t>(0 - number.integer), -number.real};
    }

    Number definedness() {
        const bool has_brackets = takes("(");
        const Token& name = take();
        if (name.type != Token::Type::name) throw Fault{"defined lacks its name"};
        if (has_brackets) expect(")");
        return truth(is_defined_(name.text), is_defined_(name.text));
    }

    std::span<const Token> rest_;
    bool wants_integer_;
    const std::function<bool(const std::string&)>& is_defined_;
};

}  // namespace

Number evaluate(std::span<const Token> tokens, bool wants_integer,
                const std::function<bool(const std::string&)>& is_defined) {
    return Evaluation(tokens, wants_integer, is_defined).whole();
}

}  // namespace urtext::quake3::script
