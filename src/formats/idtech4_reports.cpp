#include "formats/idtech4_formats.hpp"
#include "formats/reports.hpp"
#include "urtext/idtech4/cm.hpp"
#include "urtext/idtech4/map.hpp"
#include "urtext/idtech4/md5r.hpp"
#include "urtext/idtech4/proc.hpp"
#include "urtext/idtech4/static_model.hpp"

namespace urtext::formats {
namespace {

auto parsed_text(const auto& parse, const Target& target) {
    return unwrap(parse(target.content.bytes(), target.name, {text_options(target)}));
}

void report_triangles(std::span<const std::uint32_t> indices, Report& report) {
    for (std::size_t i = 0; i < indices.size(); i += 3)
        report.record("TRIANGLE").number("index", i / 3).number("vertices", indices.subspan(i, 3));
}

void report_surfaces(const idtech4::Geometry& geometry, Range surfaces, Report& report) {
    report_each(report, "SURFACE", surfaces.of(geometry.surfaces), [&](const idtech4::Surface& surface) {
        report.text("material", geometry.materials[surface.material])
            .number("vertices", surface.vertices.count)
            .number("indices", surface.indices.count);
        report_each(report, "VERTEX", surface.vertices.of(geometry.vertices),
                    [&](const idtech4::Vertex& vertex) {
                        report.number("xyz", vertex.position)
                            .number("st", vertex.st)
                            .number("normal", vertex.normal)
                            .number("color", vertex.color);
                    });
        report_triangles(surface.indices.of(geometry.indices), report);
    });
}

void report_areas(const idtech4::Areas& areas, Report& report) {
    report_each(report, "PORTAL", areas.portals, [&](const idtech4::Portal& portal) {
        report.number("areas", portal.areas).number("points", portal.points.of(areas.points));
        report.text("image", portal.fade_image < 0 ? std::nullopt
                                                   : std::optional(areas.fade_images[portal.fade_image]));
        report.number("fade", std::array{portal.fade_near, portal.fade_far});
    });
    report_each(report, "NODE", areas.nodes, [&](const idtech4::AreaNode& node) {
        report.number("plane", node.plane).number("children", node.children);
    });
}

void report_skeleton(const idtech4::Skeleton& skeleton, Report& report) {
    for (std::size_t i = 0; i < skeleton.size(); ++i) {
        report.record("JOINT")
            .number("index", i)
            .text("name", skeleton.names[i])
            .number("parent", skeleton.parents[i]);
        report.number("position", skeleton.pose[i].position)
            .number("orientation", skeleton.pose[i].orientation);
    }
}

void report_keys(const Keys& keys, Report& report) {
    for (const auto& [key, value] : keys.pairs) report.record("KEY").text("name", key).text("value", value);
}

void report_primitive(const idtech4::Map& map, const idtech4::Primitive& primitive, Report& report) {
    report.word("kind", primitive.patch ? "patch" : "brush");
    if (const auto& patch = primitive.patch) {
        report.text("material", map.materials[patch->material])
            .number("size", std::array{patch->width, patch->height});
        report.number("subdivisions", patch->subdivisions.value_or(std::array{0, 0}));
        report_each(report, "POINT", patch->points.of(map.points), [&](const idtech4::PatchPoint& point) {
            report.number("xyz", point.position).number("st", point.st);
        });
    }
    report_each(report, "SIDE", primitive.sides.of(map.sides), [&](const idtech4::BrushSide& side) {
        report.number("plane", side.plane)
            .number("texture", side.texture_matrix)
            .text("material", map.materials[side.material]);
    });
    report_keys(primitive.keys, report);
}

void report_collision_model(const idtech4::Cm& cm, const idtech4::CmModel& model, Report& report) {
    const auto add_bounds = [&](const Bounds& bounds) {
        report.number("mins", bounds.mins).number("maxs", bounds.maxs);
    };
    const auto add_plane = [&](const idtech4::CmPlane& plane) {
        report.number("normal", plane.normal).number("dist", plane.distance);
    };
    report.text("name", cm.names[model.name]);
    add_bounds(model.bounds);
    report_each(report, "VERTEX", model.vertices.of(cm.vertices),
                [&](const Vec3& vertex) { report.number("xyz", vertex); });
    report_each(report, "EDGE", model.edges.of(cm.edges), [&](const idtech4::CmEdge& edge) {
        report.number("vertices", edge.vertices)
            .number("internal", edge.internal)
            .number("users", edge.users);
    });
    report_each(report, "NODE", model.nodes.of(cm.nodes), [&](const idtech4::CmNode& node) {
        report.number("axis", node.axis).number("dist", node.distance);
        report.number("polygons", node.polygons.of(cm.node_members))
            .number("brushes", node.brushes.of(cm.node_members));
    });
    report_each(report, "POLYGON", model.polygons.of(cm.polygons), [&](const idtech4::CmPolygon& polygon) {
        report.number("edges", polygon.edges.of(cm.polygon_edges))
            .text("material", cm.materials[polygon.material]);
        add_plane(polygon.plane);
        add_bounds(polygon.bounds);
    });
    report_each(report, "BRUSH", model.brushes.of(cm.brushes), [&](const idtech4::CmBrush& brush) {
        report.number("contents", brush.contents);
        add_bounds(brush.bounds);
        report_each(report, "PLANE", brush.planes.of(cm.brush_planes), add_plane);
    });
}

Warnings report_static(idtech4::StaticModel model, Report& report) {
    const auto count = static_cast<std::int32_t>(model.geometry.surfaces.size());
    report.record("MODEL").number("surfaces", count);
    report_surfaces(model.geometry, {0, count}, report);
    return std::move(model.warnings);
}

Warnings report_packed(const idtech4::Md5r& md5r, Report& report) {
    const idtech4::Geometry geometry = unpack(md5r);
    report.record("PACKED").number("crc", md5r.map_crc).number("areas", md5r.areas.count());
    report_skeleton(md5r.skeleton, report);
    report_each(report, "MODEL", md5r.models, [&](const idtech4::PackedModel& model) {
        report.text("name", md5r.names[model.name]).number("sky", model.sky);
        report_surfaces(geometry, model.meshes, report);
    });
    report_areas(md5r.areas, report);
    return {};
}

}  // namespace

Warnings report_map_source(const Target& target, const ReportOptions& /*options*/, Report& report) {
    const idtech4::Map map = parsed_text(idtech4::parse_map, target);
    report.record("MAP").number("version", map.version).number("crc", map.geometry_crc);
    report_each(report, "ENTITY", map.entities, [&](const idtech4::Entity& entity) {
        report_keys(entity.keys, report);
        report_each(report, "PRIMITIVE", entity.primitives,
                    [&](const idtech4::Primitive& primitive) { report_primitive(map, primitive, report); });
    });
    return {};
}

Warnings report_proc(const Target& target, const ReportOptions& /*options*/, Report& report) {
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
    return {};
}

Warnings report_cm(const Target& target, const ReportOptions& /*options*/, Report& report) {
    const idtech4::Cm cm = parsed_text(idtech4::parse_cm, target);
    report.record("COLLISION").number("version", cm.version).number("crc", cm.map_crc);
    report_each(report, "MODEL", cm.models,
                [&](const idtech4::CmModel& model) { report_collision_model(cm, model, report); });
    return {};
}

Warnings report_md5mesh(const Target& target, const ReportOptions& /*options*/, Report& report) {
    const idtech4::Md5Mesh mesh = parsed_text(idtech4::parse_md5mesh, target);
    report.record("MODEL").number("joints", mesh.skeleton.size()).number("surfaces", mesh.surfaces.size());
    report_skeleton(mesh.skeleton, report);
    report_each(report, "SURFACE", mesh.surfaces, [&](const idtech4::Surface& surface) {
        report.text("material", mesh.materials[surface.material])
            .number("vertices", surface.vertices.count)
            .number("indices", surface.indices.count);
        report_each(report, "VERTEX", surface.vertices.of(mesh.vertices),
                    [&](const idtech4::Md5Vertex& vertex) {
                        report.number("st", vertex.st);
                        for (const auto& [scaled, joint] : vertex.weights.of(mesh.weights))
                            report.record("WEIGHT").number("joint", joint).number("scaled", scaled);
                    });
        report_triangles(surface.indices.of(mesh.indices), report);
    });
    return {};
}

Warnings report_md5anim(const Target& target, const ReportOptions& /*options*/, Report& report) {
    const idtech4::Md5Anim anim = parsed_text(idtech4::parse_md5anim, target);
    report.record("ANIMATION")
        .number("frameRate", anim.frame_rate)
        .number("length", anim.length_ms)
        .number("totalDelta", anim.total_delta);
    report_skeleton(anim.skeleton, report);
    report_each(report, "CHANNEL", anim.channels, [&](const idtech4::Md5Channel& channel) {
        report.number("bits", channel.bits).number("first", channel.first_component);
    });
    Range components{0, anim.components_per_frame};
    report_each(report, "FRAME", anim.bounds, [&](const Bounds& bounds) {
        report.number("mins", bounds.mins)
            .number("maxs", bounds.maxs)
            .number("components", components.of(anim.components));
        components.first += components.count;
    });
    return {};
}

Warnings report_ase(const Target& target, const ReportOptions& /*options*/, Report& report) {
    return report_static(unwrap(idtech4::parse_ase(target.content.bytes(), target.name)), report);
}

Warnings report_lwo(const Target& target, const ReportOptions& /*options*/, Report& report) {
    return report_static(unwrap(idtech4::parse_lwo(target.content.bytes(), target.name)), report);
}

Warnings report_md5r(const Target& target, const ReportOptions& /*options*/, Report& report) {
    return report_packed(parsed_text(idtech4::parse_md5r, target), report);
}

Warnings report_md5r_proc(const Target& target, const ReportOptions& /*options*/, Report& report) {
    return report_packed(parsed_text(idtech4::parse_md5r_proc, target), report);
}

}  // namespace urtext::formats
