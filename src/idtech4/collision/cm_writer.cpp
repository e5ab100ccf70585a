#include <charconv>

#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "idtech4/collision/contents_names.hpp"
#include "urtext/idtech4/cm_building.hpp"

namespace urtext::idtech4 {
namespace {

class CmWriter {
public:
    explicit CmWriter(const Cm& cm) : cm_(cm) {}

    std::string write() {
        add("CM \"", cm_.version == 1 ? "1.00" : std::to_string(cm_.version), "\"\n\n", cm_.map_crc, "\n\n");
        for (const CmModel& model : cm_.models) write_model(model);
        return std::move(text_);
    }

private:
    struct Quoted {
        std::string_view name;
    };

    void add_one(std::string_view words) { text_ += words; }
    void add_one(std::integral auto number) { text_ += fmt::format_int(number).c_str(); }

    // Ten decimals, without the zeros at their end.
    void add_one(float number) {
        if (!std::isfinite(number))
            fail(ErrorCode::unsupported, {}, "a .cm cannot hold the number {}", number);
        if (std::abs(number) < 0x1p31f && number != 0 && number == std::trunc(number))
            return add_one(static_cast<std::int32_t>(number));
        std::array<char, 64> digits{};
        std::string_view text(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(),
                                                           number, std::chars_format::fixed, 10)
                                                 .ptr);
        while (text.ends_with('0')) text.remove_suffix(1);
        text_ += text.substr(0, text.size() - (text.ends_with('.') ? 1 : 0));
    }

    template <std::size_t Size>
    void add_one(const std::array<float, Size>& vector) {
        add("(");
        for (const float number : vector) add(" ", number);
        add(" )");
    }

    void add_one(const CmPlane& plane) { add(plane.normal, " ", plane.distance); }
    void add_one(const Bounds& bounds) { add(bounds.mins, " ", bounds.maxs); }

    // The engine writes names as they are, and then cannot read these. It does read escapes.
    void add_one(Quoted text) {
        text_ += '"';
        for (const char c : text.name) {
            if (c == '\0')
                fail(ErrorCode::unsupported, {}, "a .cm cannot hold the name {}", quote(text.name));
            if (c == '"' || c == '\\' || c == '\n') text_ += '\\';
            text_ += c == '\n' ? 'n' : c;
        }
        text_ += '"';
    }

    void add(const auto&... parts) { (add_one(parts), ...); }

    void write_model(const CmModel& model) {
        add("collisionModel ", Quoted{cm_.names[model.name]});
        if (cm_.version > 1) add(" ", model.primitive_count);
        add(" {\n\tvertices { /* numVertices = */ ", model.vertices.count, "\n");
        for (std::int32_t i = 0; const Vec3& vertex : model.vertices.of(cm_.vertices))
            add("\t/* ", i++, " */ ", vertex, "\n");
        add("\t}\n\tedges { /* numEdges = */ ", model.edges.count, "\n");
        for (std::int32_t i = 0; const CmEdge& edge : model.edges.of(cm_.edges))
            add("\t/* ", i++, " */ ( ", edge.vertices[0], " ", edge.vertices[1], " ) ", edge.internal, " ",
                edge.users, "\n");
        add("\t}\n\tnodes {\n");
        for (const CmNode& node : model.nodes.of(cm_.nodes))
            add("\t( ", node.axis, " ", node.distance, " )\n");
        if (model.nodes.count == 0) add("\t( -1 0 )\n");
        add("\t}\n");
        write_polygons(model.polygons.of(cm_.polygons));
        write_brushes(model.brushes.of(cm_.brushes));
        add("}\n");
    }

    // The engine is told how many bytes to reserve: those of its own structures, with 64-bit pointers.
    void write_polygons(std::span<const CmPolygon> polygons) {
        std::int64_t bytes = 0;
        for (const CmPolygon& polygon : polygons)
            bytes += (cm_.version > 1 ? 92 : 60) + 4 * polygon.edges.count;
        add("\tpolygons /* polygonMemory = */ ", bytes, " {\n");
        for (const CmPolygon& polygon : polygons) {
            add("\t", polygon.edges.count, " (");
            for (const std::int32_t edge : polygon.edges.of(cm_.polygon_edges)) add(" ", edge);
            add(" ) ", polygon.plane, " ", polygon.bounds, " ", Quoted{cm_.materials[polygon.material]});
            if (cm_.version > 1)
                add(" ", polygon.texture[0], " ", polygon.texture[1], " ", polygon.texture[2]);
            if (cm_.version > 2) add(" ", polygon.primitive);
            add("\n");
        }
        add("\t}\n");
    }

    void write_brushes(std::span<const CmBrush> brushes) {
        std::int64_t bytes = 0;
        for (const CmBrush& brush : brushes) bytes += 48 + 16 * brush.planes.count;
        add("\tbrushes /* brushMemory = */ ", bytes, " {\n");
        for (const CmBrush& brush : brushes) {
            add("\t", brush.planes.count, " {\n");
            for (const CmPlane& plane : brush.planes.of(cm_.brush_planes)) add("\t\t", plane, "\n");
            add("\t} ", brush.bounds, " ", Quoted{names_of_contents(brush.contents, cm_.version > 1)});
            if (cm_.version > 2) add(" ", brush.primitive);
            add("\n");
        }
        add("\t}\n");
    }

    const Cm& cm_;
    std::string text_;
};

}  // namespace

Result<std::string> write_cm(const Cm& cm) {
    return guarded({}, [&] { return CmWriter(cm).write(); });
}

}  // namespace urtext::idtech4
