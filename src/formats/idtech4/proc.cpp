#include "formats/idtech4/shared.hpp"

namespace urtext::formats {
namespace {

struct ProcFile : LevelPart {
    using LevelPart::LevelPart;

    void parse() override { parsed_text(idtech4::parse_proc, target); }
    Arrays arrays() override { return world_arrays(parsed_text(idtech4::parse_proc, target)); }

    idtech4::FinishedModels finished() override {
        return unwrap(finish(parsed_text(idtech4::parse_proc, target), materials_of(*this)));
    }

    Record summary() override {
        const idtech4::Proc proc = parsed_text(idtech4::parse_proc, target);
        ValueCrc vertex_crc;
        for (const idtech4::Vertex& vertex : proc.geometry.vertices)
            vertex_crc.add(vertex.position, vertex.st, vertex.normal);
        ValueCrc shadow_crc;
        for (const idtech4::ShadowModel& model : proc.shadow_models) {
            for (const Vec3& vertex : model.vertices.of(proc.shadow_vertices)) shadow_crc.add(vertex);
            for (const std::uint32_t index : model.indices.of(proc.shadow_indices)) shadow_crc.add(index);
        }
        Record fields{{"models", proc.models.size()},
                      {"surfaces", proc.geometry.surfaces.size()},
                      {"vertices", proc.geometry.vertices.size()},
                      {"indices", proc.geometry.indices.size()},
                      {"shadow_models", proc.shadow_models.size()},
                      {"shadow_vertices", proc.shadow_vertices.size()},
                      {"shadow_indices", proc.shadow_indices.size()},
                      {"areas", proc.areas.count()},
                      {"portals", proc.areas.portals.size()},
                      {"nodes", proc.areas.nodes.size()},
                      {"vertex_crc", vertex_crc.text()},
                      {"index_crc", ValueCrc::of(proc.geometry.indices, std::identity())},
                      {"shadow_crc", shadow_crc.text()},
                      {"bounds", bounds_list(bounds_of(proc.geometry))}};
        if (rules_of(proc.dialect).worlds_name_map_crc) fields.push_back({"map_crc", proc.map_crc});
        return fields;
    }

    void report(const ReportOptions& /*options*/, Report& report) override {
        const idtech4::Proc proc = parsed_text(idtech4::parse_proc, target);
        report.record("WORLD").number("crc", proc.map_crc).number("areas", proc.areas.count());
        report_each(report, "MODEL", proc.models, [&](const idtech4::ProcModel& model) {
            report.text("name", proc.names[model.name]).number("sky", model.sky);
            report_surfaces(proc.geometry, model.surfaces, report);
        });
        report_each(report, "SHADOW", proc.shadow_models, [&](const idtech4::ShadowModel& model) {
            report.text("name", proc.names[model.name]).number("noCaps", model.indices_without_caps);
            report.number("noFrontCaps", model.indices_without_front_caps)
                .number("capPlaneBits", model.cap_plane_bits);
            report_each(report, "VERTEX", model.vertices.of(proc.shadow_vertices),
                        [&](const Vec3& vertex) { report.number("xyz", vertex); });
            report_triangles(model.indices.of(proc.shadow_indices), report);
        });
        report_areas(proc.areas, report);
    }
};

bool is_proc(std::string_view content) {
    return starts_with_word(content, "mapProcFile003") || content.starts_with("PROC \"");
}

}  // namespace

extern const Format idtech4_proc{"proc",  ".proc .procc",    "idtech4", Category::level,
                                 is_proc, open_as<ProcFile>, 3};

}  // namespace urtext::formats
