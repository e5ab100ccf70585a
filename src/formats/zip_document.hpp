#pragma once

#include "formats/format.hpp"

namespace urtext::formats {

inline bool is_zip(std::string_view content) {
    return content.starts_with("PK\x03\x04") || content.starts_with("PK\x05\x06");
}

/// What the engines' archives share.
struct ZipDocument : Document {
    using Document::Document;

    void report(const ReportOptions& /*options*/, Report& report) override {
        report.record("ARCHIVE").number("members", archive.members().size());
        report_each(report, "MEMBER", archive.members(), [&](const Archive::Member& member) {
            report.text("name", member.name).number("size", member.size).number("crc", member.crc32);
        });
    }

    const SourcePtr source = unwrap(zip_source(target.content, target.name));
    const Archive& archive = *source->archive();
};

}  // namespace urtext::formats
