#include "formats/idtech4/shared.hpp"

namespace urtext::formats {
namespace {

Record packed_fields(const idtech4::Md5r& md5r) {
    Record fields{{"models", md5r.models.size()},
                  {"joints", md5r.skeleton.size()},
                  {"vertex_buffers", md5r.vertex_buffers.size()},
                  {"index_buffers", md5r.index_buffers.size()},
                  {"batches", md5r.batches.size()},
                  {"areas", md5r.areas.count()},
                  {"portals", md5r.areas.portals.size()},
                  {"map_crc", md5r.map_crc}};
    std::ranges::move(geometry_fields(unpack(md5r)), std::back_inserter(fields));
    return fields;
}

void report_packed(const idtech4::Md5r& md5r, Report& report) {
    const idtech4::Geometry geometry = unpack(md5r);
    report.record("PACKED").number("crc", md5r.map_crc).number("areas", md5r.areas.count());
    report_skeleton(md5r.skeleton, report);
    report_each(report, "MODEL", md5r.models, [&](const idtech4::PackedModel& model) {
        report.text("name", md5r.names[model.name]).number("sky", model.sky);
        report_surfaces(geometry, model.meshes, report);
    });
    report_areas(md5r.areas, report);
}

struct Md5rFile : ModelFile {
    using ModelFile::ModelFile;

    Record summary() override { return packed_fields(md5r); }
    void report(const ReportOptions& /*options*/, Report& report) override { report_packed(md5r, report); }
    idtech4::Geometry geometry_for(idtech4::StandaloneModel& /*model*/) override { return unpack(md5r); }

    std::optional<idtech4::Md5Mesh> skinned_mesh() const override {
        return md5r.skeleton.size() > 0 ? std::optional(unwrap(to_md5mesh(md5r))) : std::nullopt;
    }

    const idtech4::Md5r md5r = parsed_text(idtech4::parse_md5r, target);
};

struct Md5rProcFile : LevelPart {
    using LevelPart::LevelPart;

    void parse() override { parsed_text(idtech4::parse_md5r_proc, target); }
    Record summary() override { return packed_fields(parsed_text(idtech4::parse_md5r_proc, target)); }
    void report(const ReportOptions& /*options*/, Report& report) override {
        report_packed(parsed_text(idtech4::parse_md5r_proc, target), report);
    }
};

}  // namespace

extern const Format idtech4_md5r{
    "md5r",
    ".md5r .md5rc",
    "idtech4",
    Category::model,
    [](std::string_view content) { return starts_with_word(content, "MD5RVersion"); },
    open_as<Md5rFile>};
extern const Format idtech4_md5r_proc{
    "md5rproc",
    ".md5rproc .md5rprocc",
    "idtech4",
    Category::level,
    [](std::string_view content) { return starts_with_word(content, "MD5RProcVersion"); },
    open_as<Md5rProcFile>,
    2};

}  // namespace urtext::formats
