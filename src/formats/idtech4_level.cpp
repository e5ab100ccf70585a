#include "formats/idtech4_formats.hpp"
#include "formats/reports.hpp"
#include "formats/scenes.hpp"
#include "urtext/idtech4/cm.hpp"
#include "urtext/idtech4/map.hpp"
#include "urtext/idtech4/proc.hpp"

namespace urtext::formats {
namespace {

std::int64_t sum_of(const auto& items, const auto& count) {
    std::int64_t sum = 0;
    for (const auto& item : items) sum += count(item);
    return sum;
}

Summary summarise_map_source(const Target& target) {
    const idtech4::Map map =
        unwrap(idtech4::parse_map(target.content.bytes(), target.name, {text_options(target)}));
    const auto over_primitives = [&](const auto& count) {
        return sum_of(map.entities, [&](const auto& entity) { return sum_of(entity.primitives, count); });
    };
    return {{{"version", map.version},
             {"entities", map.entities.size()},
             {"pairs", sum_of(map.entities, [](const auto& entity) { return entity.keys.pairs.size(); })},
             {"brushes", over_primitives([](const auto& primitive) { return primitive.patch ? 0 : 1; })},
             {"sides", over_primitives([](const auto& primitive) { return primitive.sides.count; })},
             {"patches", over_primitives([](const auto& primitive) { return primitive.patch ? 1 : 0; })},
             {"geometry_crc", map.geometry_crc}}};
}

Summary summarise_proc(const Target& target) {
    const idtech4::Proc proc =
        unwrap(idtech4::parse_proc(target.content.bytes(), target.name, text_options(target)));
    ValueCrc vertex_crc;
    for (const idtech4::Vertex& vertex : proc.geometry.vertices)
        vertex_crc.add(vertex.position, vertex.st, vertex.normal);
    ValueCrc shadow_crc;
    for (const idtech4::ShadowModel& model : proc.shadow_models) {
        for (const Vec3& vertex : model.vertices.of(proc.shadow_vertices)) shadow_crc.add(vertex);
        for (const std::uint32_t index : model.indices.of(proc.shadow_indices)) shadow_crc.add(index);
    }
    Summary summary{{{"models", proc.models.size()},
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
                     {"bounds", bounds_list(bounds_of(proc.geometry))}}};
    if (proc.dialect == idtech4::Dialect::quake4) summary.fields.push_back({"map_crc", proc.map_crc});
    return summary;
}

Summary summarise_cm(const Target& target) {
    const idtech4::Cm cm =
        unwrap(idtech4::parse_cm(target.content.bytes(), target.name, text_options(target)));
    return {{{"version", cm.version},
             {"map_crc", cm.map_crc},
             {"models", cm.models.size()},
             {"vertices", cm.vertices.size()},
             {"edges", cm.edges.size()},
             {"internal_edges", sum_of(cm.edges, [](const auto& edge) { return edge.internal; })},
             {"nodes", cm.nodes.size()},
             {"polygons", cm.polygons.size()},
             {"brushes", cm.brushes.size()},
             {"polygon_refs", sum_of(cm.nodes, [](const auto& node) { return node.polygons.count; })},
             {"brush_refs", sum_of(cm.nodes, [](const auto& node) { return node.brushes.count; })},
             {"vertex_crc", ValueCrc::of(cm.vertices, std::identity())},
             {"first_model_bounds", cm.models.empty() ? List() : bounds_list(cm.models[0].bounds)}}};
}

// "Version" alone is too common a first word.
bool is_map_source(std::string_view content) {
    return starts_with_word(content, "Version") &&
           content.substr(0, 1024).find("\"classname\"") != std::string_view::npos;
}

bool is_proc(std::string_view content) {
    return starts_with_word(content, "mapProcFile003") || content.starts_with("PROC \"");
}

}  // namespace

const Format idtech4_map{"idtech4-map",        ".map .mapc .reg .regc", is_map_source,
                         summarise_map_source, report_map_source,       nullptr,
                         level_scene};
const Format idtech4_proc{"proc", ".proc .procc", is_proc, summarise_proc, report_proc, nullptr, level_scene};
const Format idtech4_cm{
    "cm",         ".cm .cmc", [](std::string_view content) { return content.starts_with("CM \""); },
    summarise_cm, report_cm,  nullptr,
    cm_scene};

}  // namespace urtext::formats
