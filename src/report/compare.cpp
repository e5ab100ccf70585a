#include <algorithm>
#include <cmath>
#include <string_view>

#include <fmt/format.h>

#include "core/ascii.hpp"
#include "core/c_numbers.hpp"
#include "core/failure.hpp"
#include "report/records.hpp"
#include "urtext/core/text.hpp"
#include "urtext/report/report.hpp"

namespace urtext {
namespace {

enum class Closeness { same_double, same_float, same_float_and_sign, within_tolerance };

// id's engines act on a zero's sign, as in a plane's signbits. The .NET Framework, on which XNA runs, does
// not print it.
bool has_signed_zeros(std::string_view kind) {
    constexpr auto of_id = std::to_array<std::string_view>(
        {"ANIMATION", "BRUSH",    "CHANNEL", "COLLISION", "EDGE",      "ENTITY",  "FOG",
         "FRAME",     "JOINT",    "LEAF",    "MAP",       "MODEL",     "NODE",    "PACKED",
         "PLANE",     "POINT",    "POLYGON", "PORTAL",    "PRIMITIVE", "REQUEST", "SHADOW",
         "SIDE",      "SUBMODEL", "SURFACE", "VERTEX",    "WEIGHT",    "WORLD"});
    static_assert(std::ranges::is_sorted(of_id));
    return std::ranges::binary_search(of_id, kind);
}

bool is_integer(std::string_view word) {
    return word.find_first_not_of("-0123456789") == std::string_view::npos;
}

/// Whether `word` is `value` rounded to some number of digits, as it is if a float was printed.
bool has_digits_of(float value, std::string_view word) {
    const std::string_view mantissa = word.substr(0, word.find_first_of("eE"));
    const std::size_t first = mantissa.find_first_of("123456789");
    if (first == std::string_view::npos) return true;
    const auto digits = std::ranges::count_if(
        mantissa.substr(first, mantissa.find_last_of("123456789") + 1 - first), is_digit);
    constexpr std::ptrdiff_t digits_of_a_double = 17;
    return parse_double(fmt::format("{:.{}g}", value, std::min(digits, digits_of_a_double))) ==
           parse_double(word);
}

/// Whether two words of a report are equal, or are numbers that are so close.
bool are_equal_numbers(std::string_view first, std::string_view second, Closeness closeness) {
    if (first == second) return true;
    const std::optional<double> wide_a = parse_double(first);
    const std::optional<double> wide_b = parse_double(second);
    if (!wide_a || !wide_b) return false;
    if (std::isnan(*wide_a) && std::isnan(*wide_b)) return true;
    if (closeness == Closeness::same_double) return *wide_a == *wide_b;
    if (closeness == Closeness::same_float_and_sign && std::signbit(*wide_a) != std::signbit(*wide_b))
        return false;
    if (closeness != Closeness::within_tolerance && is_integer(first) && is_integer(second))
        return *wide_a == 0 && *wide_b == 0;
    if (*wide_a == *wide_b) return true;

    const std::optional<float> a = parse_float(first);
    const std::optional<float> b = parse_float(second);
    if (!a || !b) return false;
    if (closeness == Closeness::within_tolerance)
        return std::abs(*a - *b) <= std::max(2e-7f, 2e-6f * std::max(std::abs(*a), std::abs(*b)));
    return *a == *b && (has_digits_of(*a, first) || has_digits_of(*b, second));
}

bool are_equal_fields(std::string_view first, std::string_view second, Closeness closeness) {
    if (first == second) return true;
    const std::string_view name = first.substr(0, first.find('=') + 1);
    if (name.empty() || !second.starts_with(name)) return false;
    first.remove_prefix(name.size());
    second.remove_prefix(name.size());
    if (first.find('"') != std::string_view::npos || second.find('"') != std::string_view::npos)
        return std::min(first, second) == "\"\"" && std::max(first, second) == "<null>";
    if (name == "m=" || name == "bounds=") closeness = Closeness::within_tolerance;
    while (true) {
        const std::size_t first_end = first.find(',');
        const std::size_t second_end = second.find(',');
        if (!are_equal_numbers(first.substr(0, first_end), second.substr(0, second_end), closeness))
            return false;
        if (first_end == std::string_view::npos || second_end == std::string_view::npos)
            return first_end == second_end;
        first.remove_prefix(first_end + 1);
        second.remove_prefix(second_end + 1);
    }
}

bool take_double_precision(std::string_view& record) {
    const std::size_t end = record.find_last_not_of(" \t") + 1;
    if (!record.substr(0, end).ends_with(double_precision_field)) return false;
    record = record.substr(0, end - double_precision_field.size());
    return true;
}

// The first two fields that differ.
std::optional<std::pair<std::string_view, std::string_view>> mismatch_of(std::string_view first,
                                                                         std::string_view second) {
    if (first == second) return std::nullopt;
    std::string_view rest = first;
    Closeness closeness =
        has_signed_zeros(take_field(rest)) ? Closeness::same_float_and_sign : Closeness::same_float;
    const bool first_has_doubles = take_double_precision(first);
    if (take_double_precision(second) || first_has_doubles) closeness = Closeness::same_double;
    while (first != second) {
        const std::string_view a = take_field(first);
        const std::string_view b = take_field(second);
        if (a == "*" || b == "*") break;
        if (!are_equal_fields(a, b, closeness)) return std::pair(a, b);
    }
    return std::nullopt;
}

class Comparer {
public:
    Comparer(std::string_view first, std::string_view second, const ReportCompareOptions& options)
        : options_(options),
          first_(read_records(first, options.first_name, &ReportComparison::Count::first)),
          second_(read_records(second, options.second_name, &ReportComparison::Count::second)) {}

    ReportComparison compare() {
        while (in_first_ < first_.size() || in_second_ < second_.size()) {
            if (agree(0, 0)) {
                ++in_first_;
                ++in_second_;
                continue;
            }
            const auto [only_first, only_second] = records_to_skip();
            if (only_first == only_second) add_difference(true, true);
            for (std::size_t i = only_second; i < only_first; ++i) add_difference(true, false);
            for (std::size_t i = only_first; i < only_second; ++i) add_difference(false, true);
        }
        return std::move(result_);
    }

private:
    std::vector<Line> read_records(std::string_view text, const std::string& name,
                                   std::uint64_t ReportComparison::Count::* count) {
        return unwrap(guarded(name, [&] {
            std::vector<Line> records = split_records(text);
            std::erase_if(records, [&](Line line) {
                const std::string kind(take_field(line.text));
                if (std::ranges::count(options_.ignored_kinds, kind) > 0) return true;
                ++(result_.kinds[kind].*count);
                return false;
            });
            if (records.empty()) malformed({}, "the report has no records to compare");
            return records;
        }));
    }

    bool agree(std::size_t first_ahead, std::size_t second_ahead) const {
        return in_first_ + first_ahead < first_.size() && in_second_ + second_ahead < second_.size() &&
               !mismatch_of(first_[in_first_ + first_ahead].text, second_[in_second_ + second_ahead].text);
    }

    // Tells records that one side lacks from records that differ, so that one gap is not a thousand
    // differences.
    std::pair<std::size_t, std::size_t> records_to_skip() const {
        if (in_first_ == first_.size()) return {0, 1};
        if (in_second_ == second_.size()) return {1, 0};
        constexpr std::size_t widest_gap = 64;
        for (std::size_t gap = 1; gap <= widest_gap && !agree(1, 1); ++gap) {
            if (agree(gap, 0)) return {gap, 0};
            if (agree(0, gap)) return {0, gap};
        }
        return {1, 1};
    }

    void add_difference(bool first_has_it, bool second_has_it) {
        if (result_.difference_count++ < options_.most_differences) {
            const auto line = [](const std::vector<Line>& lines, std::size_t i) {
                return i < lines.size() ? lines[i].number : lines.back().number + 1;
            };
            ReportDifference difference{line(first_, in_first_), line(second_, in_second_),
                                        first_has_it ? "only in the first" : "only in the second"};
            if (first_has_it) difference.first = first_[in_first_].text;
            if (second_has_it) difference.second = second_[in_second_].text;
            if (first_has_it && second_has_it) {
                const auto [a, b] = mismatch_of(difference.first, difference.second).value();
                difference.reason =
                    fmt::format("{} against {}", a.empty() ? "nothing" : a, b.empty() ? "nothing" : b);
            }
            for (std::size_t i = in_first_ - std::min<std::size_t>(in_first_, 2); i < in_first_; ++i)
                difference.context.emplace_back(first_[i].text);
            result_.differences.push_back(std::move(difference));
        }
        in_first_ += first_has_it ? 1 : 0;
        in_second_ += second_has_it ? 1 : 0;
    }

    const ReportCompareOptions& options_;
    ReportComparison result_;
    std::vector<Line> first_;
    std::vector<Line> second_;
    std::size_t in_first_ = 0;
    std::size_t in_second_ = 0;
};

}  // namespace

Result<ReportComparison> compare_reports(std::string_view first, std::string_view second,
                                         const ReportCompareOptions& options) {
    return guarded({}, [&] { return Comparer(first, second, options).compare(); });
}

}  // namespace urtext
