#include "factorio/noise/syntax.hpp"

#include <charconv>

#include "core/ascii.hpp"
#include "core/c_numbers.hpp"
#include "core/failure.hpp"
#include "core/limits.hpp"
#include "core/typed_text.hpp"

namespace urtext::factorio {
namespace {

constexpr std::string_view white_space = " \t\r\n\f\v";

bool starts_name(char c) {
    return c == '_' || (to_lower(c) >= 'a' && to_lower(c) <= 'z');
}

bool continues_name(char c) {
    return starts_name(c) || is_digit(c) || c == ':';
}

struct BinaryOperator {
    std::string_view spelling;
    Op op;
    int tightness;
};

// An operator comes before its prefixes: "<=" before "<". `^` is not here, since it binds tighter than a
// sign.
constexpr std::array<BinaryOperator, 16> binary_operators{{{"%%", Op::remainder, 7},
                                                           {"%", Op::modulo, 7},
                                                           {"*", Op::multiply, 7},
                                                           {"/", Op::divide, 7},
                                                           {"+", Op::add, 6},
                                                           {"-", Op::subtract, 6},
                                                           {"<=", Op::less_or_equal, 5},
                                                           {"<", Op::less, 5},
                                                           {">=", Op::greater_or_equal, 5},
                                                           {">", Op::greater, 5},
                                                           {"==", Op::equal, 4},
                                                           {"~=", Op::unequal, 4},
                                                           {"!=", Op::unequal, 4},
                                                           {"&", Op::bit_and, 3},
                                                           {"~", Op::bit_xor, 2},
                                                           {"|", Op::bit_or, 1}}};

class Parser {
public:
    explicit Parser(const Source& source) : source_(source), text_(source.text) {}

    std::vector<Term> parse() {
        expression();
        if (!rest().empty()) expected("an operator or the end");
        return std::move(terms_);
    }

private:
    /// Skips white space, and returns the remaining text.
    std::string_view rest() {
        position_ = std::min(text_.find_first_not_of(white_space, position_), text_.size());
        return text_.substr(position_);
    }

    bool accept(char symbol) {
        const bool found = rest().starts_with(symbol);
        if (found) ++position_;
        return found;
    }

    [[noreturn]] void expected(std::string_view what) {
        rest();
        source_.fail_at(position_, ErrorCode::malformed, fmt::format("expected {}", what));
    }

    void emit(Op op, std::size_t operand_count, std::size_t offset) {
        terms_.push_back(
            {.kind = Term::Kind::operation, .offset = offset, .op = op, .operand_count = operand_count});
    }

    void expression(int least_tightness = 0) {
        signed_power();
        for (;;) {
            const std::string_view next = rest();
            const auto found = std::ranges::find_if(binary_operators, [&](const BinaryOperator& known) {
                return next.starts_with(known.spelling);
            });
            if (found == binary_operators.end() || found->tightness < least_tightness) return;
            const std::size_t offset = position_;
            position_ += found->spelling.size();
            expression(found->tightness + 1);
            emit(found->op, 2, offset);
        }
    }

    void signed_power() {
        rest();
        const std::size_t offset = position_;
        if (++depth_ > limits::expression_depth)
            source_.fail_at(offset, ErrorCode::limit,
                            fmt::format("nested more than {} deep", limits::expression_depth));
        if (accept('+')) {
            signed_power();
        } else if (accept('-') || accept('~')) {
            signed_power();
            emit(text_[offset] == '-' ? Op::negate : Op::bit_not, 1, offset);
        } else {
            value();
            if (accept('^')) {
                const std::size_t caret = position_ - 1;
                signed_power();
                emit(Op::power, 2, caret);
            }
        }
        --depth_;
    }

    void value() {
        const std::string_view next = rest();
        const char first = next.empty() ? '\0' : next[0];
        if (accept('(')) {
            expression();
            if (!accept(')')) expected("an operator or \")\"");
        } else if (is_digit(first) || first == '.') {
            number();
        } else if (first == '"' || first == '\'') {
            const std::size_t end = next.find(first, 1);
            if (end == std::string_view::npos)
                source_.fail_at(position_, ErrorCode::malformed, "a string never ends");
            terms_.push_back({.kind = Term::Kind::text,
                              .offset = position_,
                              .word = std::string(next.substr(1, end - 1))});
            position_ += end + 1;
        } else {
            Term term{.kind = Term::Kind::name, .offset = position_, .word = name("a value")};
            if (accept('(') || accept('{')) arguments(term);
            terms_.push_back(std::move(term));
        }
    }

    void number() {
        std::string_view after = rest();
        std::optional<double> value;
        if (starts_without_case(after, "0x")) {
            std::uint64_t whole = 0;
            const auto [stop, error] =
                std::from_chars(after.data() + 2, after.data() + after.size(), whole, 16);
            if (error == std::errc()) value = static_cast<double>(whole);
            after.remove_prefix(stop - after.data());
        } else {
            value = take_decimal(after);
        }
        if (!value || (!after.empty() && (continues_name(after[0]) || after[0] == '.')))
            expected("a number that a double can hold");
        terms_.push_back({.offset = position_, .number = *value});
        position_ = source_.text.size() - after.size();
    }

    std::string name(std::string_view what) {
        const std::string_view next = rest();
        if (next.empty() || !starts_name(next[0])) expected(what);
        const std::size_t length = std::ranges::find_if_not(next, continues_name) - next.begin();
        position_ += length;
        return std::string(next.substr(0, length));
    }

    void arguments(Term& call) {
        const bool by_name = text_[position_ - 1] == '{';
        const char closer = by_name ? '}' : ')';
        call.kind = Term::Kind::call;
        call.argument_bounds.push_back(position_ - 1);
        if (accept(closer)) return;
        do {
            if (++call.operand_count > 255) expected("at most 255 arguments");
            if (by_name) {
                call.argument_names.push_back(name("a parameter's name"));
                if (!accept('=')) expected("\"=\"");
            }
            expression();
            call.argument_bounds.push_back(position_);
        } while (accept(','));
        if (!accept(closer)) expected(fmt::format(R"(an operator, "," or "{}")", closer));
    }

    const Source& source_;
    std::string_view text_;
    std::size_t position_ = 0;
    std::size_t depth_ = 0;
    std::vector<Term> terms_;
};

}  // namespace

void Source::fail_at(std::size_t offset, ErrorCode code, std::string_view message) const {
    const std::string_view before = std::string_view(text).substr(0, offset);
    const std::string_view after = std::string_view(text).substr(offset);
    const auto breaks = static_cast<std::uint64_t>(std::ranges::count(before, '\n'));
    const std::size_t column = offset - (before.rfind('\n') + 1) + 1;
    Place place{file};
    if (line) place.line = *line + breaks;
    fail(code, std::move(place), "{}{}column {}, at {}: {}", owner.empty() ? "" : owner + ": ",
         breaks > 0 && !line ? fmt::format("line {}, ", breaks + 1) : "", column,
         after.empty() ? "the end" : quote(after.substr(0, after.find_first_of("\r\n"))), message);
}

std::vector<Term> parse_terms(const Source& source) {
    return Parser(source).parse();
}

bool is_name(std::string_view word) {
    return !word.empty() && starts_name(word[0]) && std::ranges::all_of(word, continues_name);
}

Definition::Definition(Source written) : source(std::move(written)) {
    try {
        terms = parse_terms(source);
    } catch (Failure& failure) {
        error = std::move(failure.error());
    }
}

}  // namespace urtext::factorio
