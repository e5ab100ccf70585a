// The reports of the table of formats. docs/reports.md lists their records.
#pragma once

#include "formats/format.hpp"
#include "urtext/core/array.hpp"

namespace urtext::formats {

using Reporter = Warnings(const Target& target, const ReportOptions& options, Report& report);

Reporter report_archive;
Reporter report_quake3_map;
Reporter report_quake3_module;
Reporter report_map_source;
Reporter report_proc;
Reporter report_cm;
Reporter report_md5mesh;
Reporter report_md5anim;
Reporter report_ase;
Reporter report_lwo;
Reporter report_md5r;
Reporter report_md5r_proc;

/// Calls `add_fields(item)` after starting a record for each item, with its number as "index".
void report_each(Report& report, std::string_view kind, const auto& items, const auto& add_fields) {
    for (std::size_t index = 0; const auto& item : items) {
        report.record(kind).number("index", index++);
        add_fields(item);
    }
}

inline std::array<std::int32_t, 2> first_and_count(Range range) {
    return {range.first, range.count};
}

}  // namespace urtext::formats
