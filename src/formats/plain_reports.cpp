#include "core/failure.hpp"
#include "formats/reports.hpp"

namespace urtext::formats {

Warnings report_archive(const Target& target, const ReportOptions& /*options*/, Report& report) {
    const Archive archive = unwrap(Archive::parse(target.content, target.name));
    report.record("ARCHIVE").number("members", archive.members().size());
    report_each(report, "MEMBER", archive.members(), [&](const Archive::Member& member) {
        report.text("name", member.name).number("size", member.size).number("crc", member.crc32);
    });
    return {};
}

void report_summary(const Record& fields, Report& report) {
    report.record("SUMMARY");
    for (const auto& [name, value] : fields) report.value(name, value);
}

}  // namespace urtext::formats
