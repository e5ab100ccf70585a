// Reports: what a loader made of a file, as ordered lines that another loader can print too.
#pragma once

#include <concepts>
#include <cstdint>
#include <map>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

#include "urtext/core/error.hpp"
#include "urtext/report/record.hpp"

namespace urtext {

/// Writes records of the form `KIND name=value name=value`.
class Report {
public:
    /// Starts a record. `subject`, if any, follows the kind without a name.
    Report& record(std::string_view kind, std::string_view subject = {});

    /// Unquoted, unless it has a space or the like.
    Report& word(std::string_view name, std::string_view value);
    /// In quotes, or `<null>`.
    Report& text(std::string_view name, std::optional<std::string_view> value);
    /// In whichever of these ways suits it.
    Report& value(std::string_view name, const Value& value);
    /// `*`: the rest of the record is not known.
    Report& unknown_rest();

    /// One, or a range of them between commas. A float has nine digits, which tell all floats apart.
    template <class T>
    Report& number(std::string_view name, const T& value) {
        start_field(name);
        append(value);
        return *this;
    }

    /// All lines, each with its line break.
    std::string finish() &&;

private:
    void start_field(std::string_view name);
    void append_integer(std::int64_t value);
    void append(float value);
    void append(const Value& value);
    void append(std::integral auto value) { append_integer(static_cast<std::int64_t>(value)); }
    void append(const std::ranges::range auto& values) {
        for (bool is_first = true; const auto& value : values) {
            if (!is_first) text_ += ',';
            is_first = false;
            append(value);
        }
    }

    std::string text_;
};

/// A JSON object for each record, with its kind as "record" and its fields as text. Fails if `report` is
/// none.
[[nodiscard]] Result<std::string> report_as_json(std::string_view report);

struct Difference {
    /// From 1. If a report lacks the record, the line before which it would stand.
    std::uint64_t first_line = 0;
    std::uint64_t second_line = 0;
    std::string reason;
    std::string first;  ///< The whole record, or empty.
    std::string second;
    std::vector<std::string> context;  ///< Up to two records before it.
};

struct Comparison {
    struct Count {
        std::uint64_t first = 0;
        std::uint64_t second = 0;
    };

    std::map<std::string, Count> kinds;
    std::uint64_t difference_count = 0;
    std::vector<Difference> differences;  ///< The first ones.
};

struct CompareOptions {
    std::vector<std::string> ignored_kinds = {};
    std::size_t most_differences = 10;
    std::string first_name = {};  ///< For messages.
    std::string second_name = {};
};

/// Strict, but for this: the numbers of fields named `m` and `bounds` may differ by 2e-6 of their size or by
/// 2e-7; a float may be spelled in any way; `<null>` equals `""`; and `*` equals any rest of a record. Fails
/// if either text is no report, or has no records.
[[nodiscard]] Result<Comparison> compare_reports(std::string_view first, std::string_view second,
                                                 const CompareOptions& options = {});

}  // namespace urtext
