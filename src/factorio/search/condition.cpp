#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/c_numbers.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "urtext/core/text.hpp"
#include "urtext/factorio/search.hpp"

namespace urtext::factorio {
namespace {

using Measure = Condition::Measure;
using Comparison = Condition::Comparison;

class ConditionParser {
public:
    explicit ConditionParser(std::string_view text) : text_(text), rest_(text) {}

    Condition parse(std::int32_t radius) {
        Condition condition{.radius = radius};
        condition.measure = choice<Measure>({{"cliffs", Measure::cliffs},
                                             {"water", Measure::water},
                                             {"min", Measure::least},
                                             {"max", Measure::greatest},
                                             {"mean", Measure::mean},
                                             {"share", Measure::share}},
                                            "cliffs, water, min(...), max(...), mean(...) or share(...)");
        if (condition.measure > Measure::water) condition.expression = bracketed();
        condition.comparison = choice<Comparison>({{"<=", Comparison::less_or_equal},
                                                   {">=", Comparison::greater_or_equal},
                                                   {"==", Comparison::equal},
                                                   {"!=", Comparison::unequal},
                                                   {"~=", Comparison::unequal},
                                                   {"<", Comparison::less},
                                                   {">", Comparison::greater},
                                                   {"=", Comparison::equal}},
                                                  "<, <=, ==, !=, >= or >");
        condition.bound = bound();
        if (accept("%")) condition.bound /= 100;
        if (accept("within")) condition.radius = whole_radius();
        if (!split_words(rest_).empty()) expected(R"("within" and a radius, or the end)");
        return condition;
    }

private:
    [[noreturn]] void expected(std::string_view what) const {
        fail(ErrorCode::invalid_argument, {}, "the condition {}: found {}, expected {}", quote(text_),
             rest_.empty() ? "the end" : quote(rest_), what);
    }

    bool accept(std::string_view word) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
        const bool found = rest_.starts_with(word);
        if (found) rest_.remove_prefix(word.size());
        return found;
    }

    template <class T>
    T choice(std::initializer_list<std::pair<std::string_view, T>> choices, std::string_view what) {
        for (const auto& [word, meaning] : choices) {
            if (accept(word)) return meaning;
        }
        expected(what);
    }

    // Nothing after the expression has a bracket.
    std::string bracketed() {
        if (!accept("(") || rest_.find(')') == std::string_view::npos) expected("an expression in brackets");
        std::string expression(rest_.substr(0, rest_.rfind(')')));
        rest_.remove_prefix(expression.size() + 1);
        return expression;
    }

    double bound() {
        accept("+");
        std::string_view after = rest_;
        const std::optional<double> value = take_decimal(after);
        if (!value || std::isnan(*value)) expected("a number");
        rest_ = after;
        return *value;
    }

    std::int32_t whole_radius() {
        accept("+");
        std::int32_t value = 0;
        const auto [stop, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        if (error != std::errc()) expected("a radius in whole tiles");
        rest_.remove_prefix(stop - rest_.data());
        return value;
    }

    std::string_view text_, rest_;
};

}  // namespace

Result<Condition> parse_condition(std::string_view text, std::int32_t radius) {
    return guarded({}, [&] { return ConditionParser(text).parse(radius); });
}

}  // namespace urtext::factorio
