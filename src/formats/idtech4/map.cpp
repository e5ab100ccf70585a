#include "formats/idtech4/shared.hpp"

namespace urtext::formats {
namespace {

void report_keys(const Keys& keys, Report& report) {
    for (const auto& [key, value] : keys.pairs) report.record("KEY").text("name", key).text("value", value);
}

void report_primitive(const idtech4::Map& map, const idtech4::Primitive& primitive, Report& report) {
    const char* const solid = primitive.is_mesh ? "mesh" : "brush";
    report.word("kind", primitive.patch ? "patch" : solid);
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

struct MapFile : LevelPart {
    using LevelPart::LevelPart;

    void parse() override { parsed(); }

    // A file on its own tells its dialect itself, unless one was asked for.
    idtech4::Map parsed() {
        idtech4::MapOptions options{{idtech4::is_compiled_name(file_name(target))}};
        if (!target.name_in_game.empty() || !target.game.options().dialect.empty())
            options.dialect = dialect_rules(target.game).dialect;
        idtech4::Map map = unwrap(parse_map(target.content.bytes(), target.name, options));
        warnings = map.warnings;
        return map;
    }

    Record summary() override {
        const idtech4::Map map = parsed();
        const auto over_primitives = [&](const auto& count) {
            return sum_of(map.entities, [&](const auto& entity) { return sum_of(entity.primitives, count); });
        };
        return {{"version", map.version},
                {"entities", map.entities.size()},
                {"pairs", sum_of(map.entities, [](const auto& entity) { return entity.keys.pairs.size(); })},
                {"brushes", over_primitives([](const auto& primitive) {
                     return primitive.patch || primitive.is_mesh ? 0 : 1;
                 })},
                {"sides", over_primitives([](const auto& primitive) { return primitive.sides.count; })},
                {"patches", over_primitives([](const auto& primitive) { return primitive.patch ? 1 : 0; })},
                {"geometry_crc", map.geometry_crc}};
    }

    void report(const ReportOptions& /*options*/, Report& report) override {
        const idtech4::Map map = parsed();
        report.record("MAP").number("version", map.version).number("crc", map.geometry_crc);
        report_each(report, "ENTITY", map.entities, [&](const idtech4::Entity& entity) {
            report_keys(entity.keys, report);
            report_each(report, "PRIMITIVE", entity.primitives, [&](const idtech4::Primitive& primitive) {
                report_primitive(map, primitive, report);
            });
        });
    }
};

// "Version" alone is too common a first word.
bool is_map_source(std::string_view content) {
    return starts_with_word(content, "Version") &&
           content.substr(0, 1024).find("\"classname\"") != std::string_view::npos;
}

}  // namespace

extern const Format idtech4_map{"idtech4-map", ".map .mapc .reg .regc", "idtech4", Category::level,
                                is_map_source, open_as<MapFile>,        1};

}  // namespace urtext::formats
