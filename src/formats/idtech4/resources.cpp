#include "urtext/idtech4/resources.hpp"

#include "formats/idtech4/shared.hpp"
#include "idtech4/search/containers.hpp"

namespace urtext::formats {
namespace {

struct ResourcesFile : Document {
    using Document::Document;

    Record summary() override { return {{"entries", resources.size()}}; }

    void report(const ReportOptions& /*options*/, Report& report) override {
        report.record("ARCHIVE").number("members", resources.size());
        report_each(report, "MEMBER", resources, [&](const idtech4::Resource& resource) {
            report.text("name", resource.name).number("size", resource.content.size());
        });
    }

    const std::vector<idtech4::Resource> resources =
        unwrap(idtech4::parse_resources(target.content, target.name));
};

}  // namespace

// It is mounted only as a part of its folder, and so is no Category::archive.
extern const Format idtech4_resources{
    "resources",
    ".resources",
    "idtech4",
    Category::other,
    [](std::string_view content) { return content.starts_with(idtech4::resources_signature); },
    open_as<ResourcesFile>};

}  // namespace urtext::formats
