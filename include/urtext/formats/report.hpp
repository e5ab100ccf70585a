#pragma once

#include <string>

#include "urtext/formats/game.hpp"

namespace urtext {

struct ReportOptions {
    /// For a Quake 3 map: planes, nodes and leafs as the engine holds them in memory.
    bool native = false;
};

struct TargetReport {
    std::string text;  ///< For compare_reports(). docs/reports.md lists the records.
    Warnings warnings;
};

[[nodiscard]] Result<TargetReport> report_on(const Target& target, const ReportOptions& options = {});

}  // namespace urtext
