#include "urtext/idtech4/proc.hpp"

#include "core/ascii.hpp"
#include "idtech4/geometry_builder.hpp"
#include "idtech4/world/area_parser.hpp"

namespace urtext::idtech4 {
namespace {

class ProcParser {
public:
    ProcParser(Bytes bytes, const TextOptions& options) : lexer_(bytes, syntax::proc_and_cm, options) {}

    Proc parse() {
        Proc proc;
        parse_header(proc);
        AreaParser areas(lexer_);
        while (lexer_.next()) {
            const std::string_view keyword = lexer_.text();
            if (keyword == "model") {
                parse_model();
            } else if (keyword == "shadowModel") {
                parse_shadow_model();
            } else if (!areas.parse_section(keyword)) {
                lexer_.unexpected("section", "model, shadowModel, interAreaPortals or nodes");
            }
        }
        proc.areas = areas.finish();
        proc.names = names_.finish();
        proc.models = models_.finish();
        proc.geometry = geometry_.finish();
        proc.shadow_models = shadow_models_.finish();
        proc.shadow_vertices = shadow_vertices_.finish();
        proc.shadow_indices = shadow_indices_.finish();
        return proc;
    }

private:
    void parse_header(Proc& proc) {
        lexer_.next();
        if (equal_without_case(lexer_.text(), "mapProcFile003")) return;
        if (!equal_without_case(lexer_.text(), "PROC")) lexer_.unexpected("header", "mapProcFile003 or PROC");
        if (lexer_.read_word("version") != "4") lexer_.unexpected("version", "\"4\"");
        proc.dialect = Dialect::quake4;
        proc.map_crc = static_cast<std::uint32_t>(lexer_.read_integer("map's CRC"));
    }

    void parse_model() {
        lexer_.expect('{', "model");
        ProcModel model{names_.add(lexer_.read_word("model's name"))};
        model.surfaces = {geometry_.surfaces.size(), lexer_.read_count(5, "number of surfaces")};
        if (lexer_.next() && lexer_.is_number()) {
            model.sky = static_cast<std::int32_t>(lexer_.as_unsigned());
        } else {
            lexer_.unread();
        }
        for (std::int32_t i = 0; i < model.surfaces.count; ++i) parse_surface();
        lexer_.expect('}', "end of a model");
        models_.push_back(model);
    }

    void parse_surface() {
        lexer_.expect('{', "surface");
        Surface surface{geometry_.materials.intern(lexer_.read_word("surface's material"))};
        surface.vertices = {geometry_.vertices.size(), lexer_.read_count(10, "number of vertices")};
        surface.indices = {geometry_.indices.size(), read_index_count()};
        for (Vertex& vertex : geometry_.vertices.extend(surface.vertices.count)) parse_vertex(vertex);
        lexer_.read_indices(geometry_.indices.extend(surface.indices.count), surface.vertices.count,
                            "vertex index");
        lexer_.expect('}', "end of a surface");
        geometry_.surfaces.push_back(surface);
    }

    void parse_vertex(Vertex& vertex) {
        lexer_.expect('(', "vertex");
        lexer_.read_floats(vertex.position, "vertex");
        lexer_.read_floats(vertex.st, "vertex");
        lexer_.read_floats(vertex.normal, "vertex");
        vertex.color = {0, 0, 0, 255};
        if (lexer_.accept(')')) return;
        for (std::uint8_t& channel : vertex.color) channel = color_byte(lexer_.read_float("vertex's colour"));
        lexer_.expect(')', "end of a vertex");
    }

    void parse_shadow_model() {
        lexer_.expect('{', "shadowModel");
        ShadowModel model{names_.add(lexer_.read_word("shadow model's name"))};
        model.vertices = {shadow_vertices_.size(), lexer_.read_count(5, "number of vertices")};
        model.indices_without_caps = read_index_count();
        model.indices_without_front_caps = read_index_count();
        model.indices = {shadow_indices_.size(), read_index_count()};
        const std::int32_t part = std::max(model.indices_without_caps, model.indices_without_front_caps);
        if (part > model.indices.count)
            lexer_.out_of_range(part, 0, model.indices.count + 1, "indices without caps");
        model.cap_plane_bits = lexer_.read_integer("cap plane bits");
        for (Vec3& vertex : shadow_vertices_.extend(model.vertices.count))
            vertex = lexer_.read_vector<3>("shadow vertex");
        lexer_.read_indices(shadow_indices_.extend(model.indices.count), model.vertices.count,
                            "shadow vertex index");
        lexer_.expect('}', "end of a shadow model");
        shadow_models_.push_back(model);
    }

    std::int32_t read_index_count() {
        const std::int32_t count = lexer_.read_count(1, "number of indices");
        if (count % 3 != 0)
            malformed(lexer_.place(), "number of indices: found {}, expected a multiple of 3", count);
        return count;
    }

    Lexer lexer_;
    NamesBuilder names_;
    ArrayBuilder<ProcModel> models_;
    GeometryBuilder geometry_;
    ArrayBuilder<ShadowModel> shadow_models_;
    ArrayBuilder<Vec3> shadow_vertices_;
    ArrayBuilder<std::uint32_t> shadow_indices_;
};

}  // namespace

Result<Proc> parse_proc(Bytes bytes, std::string_view name, const TextOptions& options) {
    return guarded(name, [&] { return ProcParser(bytes, options).parse(); });
}

}  // namespace urtext::idtech4
