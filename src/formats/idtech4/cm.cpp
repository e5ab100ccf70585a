#include "formats/idtech4/shared.hpp"
#include "idtech4/scene/models.hpp"

namespace urtext::formats {
namespace {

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

struct CmFile : Document {
    using Document::Document;

    Record summary() override {
        return {{"version", cm.version},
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
                {"first_model_bounds", cm.models.empty() ? List() : bounds_list(cm.models[0].bounds)}};
    }

    void report(const ReportOptions& /*options*/, Report& report) override {
        report.record("COLLISION").number("version", cm.version).number("crc", cm.map_crc);
        report_each(report, "MODEL", cm.models,
                    [&](const idtech4::CmModel& model) { report_collision_model(cm, model, report); });
    }

    // Those of its level, if it has one.
    std::optional<std::vector<Dependency>> dependencies() override {
        const idtech4::DialectRules& rules = rules_of(declarations_of(placed().game).dialect());
        if (!idtech4::find_level(placed().game.files(), placed().name_in_game, rules)) return std::nullopt;
        return level_dependencies(*this);
    }

    bool check(Extent /*extent*/) override { return false; }

    scene::Scene scene(const SceneOptions& /*options*/) override {
        return collision_scene(cm, declarations_of(placed().game));
    }

    AnyCollision collision(const CollisionRequest& request) override {
        return collision_map_of(*this, cm, request);
    }

    const idtech4::Cm cm = parsed_text(idtech4::parse_cm, target);
};

}  // namespace

extern const Format idtech4_cm{"cm",
                               ".cm .cmc",
                               "idtech4",
                               Category::model,
                               [](std::string_view content) { return content.starts_with("CM \""); },
                               open_as<CmFile>,
                               4};

}  // namespace urtext::formats
