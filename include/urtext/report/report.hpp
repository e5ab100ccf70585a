// Reports: what a loader made of a file, as ordered lines that another loader can print too. docs/reports.md
// has the syntax. These are pure functions, whose results own their text. A line that is no record is an
// error with its number.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "urtext/core/error.hpp"

namespace urtext {

struct ReportDifference {
    /// From 1. If a report lacks the record, the line before which it would stand.
    std::uint64_t first_line = 0;
    std::uint64_t second_line = 0;
    std::string reason;
    std::string first;  ///< The whole record, or empty.
    std::string second;
    std::vector<std::string> context;  ///< Up to two records before it.
};

struct ReportComparison {
    struct Count {
        std::uint64_t first = 0;
        std::uint64_t second = 0;
    };

    std::map<std::string, Count> kinds;
    std::uint64_t difference_count = 0;
    std::vector<ReportDifference> differences;  ///< The first ones.
};

struct ReportCompareOptions {
    std::vector<std::string> ignored_kinds = {};
    std::size_t most_differences = 10;
    std::string first_name = {};  ///< For messages.
    std::string second_name = {};
};

/// Strict, but for this: the numbers of fields named `m` and `bounds` may differ by 2e-6 of their size or by
/// 2e-7; a number may be spelled in any way, and is a float unless either record ends in `precision=double`;
/// -0 equals 0, but not in the records of id's formats; `<null>` equals `""`; and `*` equals any rest of a
/// record. Fails if either text is no report, or has no records.
[[nodiscard]] Result<ReportComparison> compare_reports(std::string_view first, std::string_view second,
                                                       const ReportCompareOptions& options = {});

}  // namespace urtext
