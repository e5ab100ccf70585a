// What a loader made of a target, in the file's own units. The result owns its text, and any number of
// threads may ask at once. A target that is broken, or of a format without a report, is an error.
#pragma once

#include <string>

#include "urtext/formats/game.hpp"

namespace urtext {

struct ReportOptions {
    /// For a Quake 3 map: planes, nodes and leafs as the engine holds them in memory.
    bool native = false;
    /// A line of JSON for each record, with its kind as "record". compare_reports() does not take that.
    bool json = false;
};

struct TargetReport {
    std::string text;  ///< For compare_reports(). docs/reports.md lists the records.
    Warnings warnings;
};

[[nodiscard]] Result<TargetReport> report_of(const Target& target, const ReportOptions& options = {});

}  // namespace urtext
