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
        read_measure(condition);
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
        if (accept("within")) {
            condition.radius = whole_radius();
        } else if (condition.measure == Measure::distance || condition.measure == Measure::first_spot) {
            // In a smaller circle, what lies within the bound could pass for absent.
            const double reach = std::isfinite(condition.bound) ? std::ceil(condition.bound) : 0;
            if (reach > radius)
                condition.radius = static_cast<std::int32_t>(std::min<double>(reach, INT32_MAX));
        }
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

    void read_measure(Condition& condition) {
        for (const char* kind : {"trees", "nests", "worms"}) {
            if (!accept(kind)) continue;
            condition.measure = Measure::count;
            condition.expression = kind;
            return;
        }
        condition.measure = choice<Measure>(
            {{"cliffs", Measure::cliffs},
             {"water", Measure::water},
             {"min", Measure::least},
             {"max", Measure::greatest},
             {"mean", Measure::mean},
             {"share", Measure::share},
             {"count", Measure::count},
             {"amount", Measure::amount},
             {"distance", Measure::distance},
             {"spots", Measure::spots},
             {"far_spots", Measure::far_spots},
             {"start_spots", Measure::start_spots},
             {"first_spot", Measure::first_spot}},
            "cliffs, water, trees, nests or worms; amount, distance, count, spots, far_spots, start_spots or "
            "first_spot of a name; or min, max, mean or share of an expression");
        if (condition.measure >= Measure::count) {
            condition.expression = name_in(bracketed("a name in brackets"));
        } else if (condition.measure > Measure::water) {
            condition.expression = bracketed("an expression in brackets");
        }
    }

    static std::string name_in(std::string_view text) {
        constexpr std::string_view wrapping = " \t'\"";
        text.remove_prefix(std::min(text.find_first_not_of(wrapping), text.size()));
        return std::string(text.substr(0, text.find_last_not_of(wrapping) + 1));
    }

    // Nothing after the expression has a bracket.
    std::string bracketed(std::string_view what) {
        if (!accept("(") || rest_.find(')') == std::string_view::npos) expected(what);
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
        if (accept("%")) return *value / 100;
        for (const auto& [suffix, factor] : {std::pair("k", 1e3), {"M", 1e6}, {"G", 1e9}}) {
            // Multiplying can miss the whole number that is meant, as 1.001 * 1000 does.
            if (accept(suffix)) return std::round(*value * factor * 1e3) / 1e3;
        }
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
