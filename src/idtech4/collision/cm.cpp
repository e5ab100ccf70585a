#include "urtext/idtech4/cm.hpp"

#include <vector>

#include "core/work_budget.hpp"
#include "idtech4/collision/cm_builder.hpp"
#include "idtech4/collision/contents_names.hpp"
#include "idtech4/collision/membership.hpp"
#include "idtech4/text/lexer.hpp"

namespace urtext::idtech4 {
namespace {

class CmParser {
public:
    CmParser(Bytes bytes, const TextOptions& options)
        : lexer_(bytes, syntax::proc_and_cm, options), budget_(bytes.size()) {}

    Cm parse() {
        lexer_.expect("CM", "header");
        const std::string_view version = lexer_.read_word("version");
        if (version != "1.00" && version != "2" && version != "3")
            lexer_.unexpected("version", R"("1.00", "2" or "3")");
        version_ = version[0] - '0';
        const auto map_crc = static_cast<std::uint32_t>(lexer_.read_integer("map's CRC"));
        while (lexer_.next()) {
            if (lexer_.text() != "collisionModel") lexer_.unexpected("section", "collisionModel");
            if (cm_.models.size() == most_collision_models)
                malformed(lexer_.place(), "more than {} collision models, which the engine refuses",
                          most_collision_models);
            parse_model();
        }
        return cm_.finish(version_, map_crc);
    }

private:
    void parse_model() {
        model_ = {.name = cm_.names.add(lexer_.read_string("collision model's name")),
                  .vertices = {cm_.vertices.size()},
                  .edges = {cm_.edges.size()},
                  .nodes = {cm_.nodes.size()},
                  .polygons = {cm_.polygons.size()},
                  .brushes = {cm_.brushes.size()}};
        if (!lexer_.accept('{')) {
            model_.primitive_count = lexer_.read_integer("number of primitives");
            lexer_.expect('{', "collisionModel");
        }
        while (!lexer_.accept('}')) parse_section();
        model_.polygons = cm_.polygons.since(model_.polygons.first);
        model_.brushes = cm_.brushes.since(model_.brushes.first);
        link_members();
        cm_.add_model(model_);
    }

    // Vertices, edges and nodes may each come only once: a second list would invalidate earlier indices.
    void parse_section() {
        const std::string_view keyword = lexer_.read_word("part of a collision model");
        if (keyword == "vertices" && model_.vertices.count == 0) return parse_vertices();
        if (keyword == "edges" && model_.edges.count == 0) return parse_edges();
        if (keyword == "nodes" && model_.nodes.count == 0) return parse_nodes();
        if (keyword == "polygons") return parse_list(&CmParser::parse_polygon);
        if (keyword == "brushes") return parse_list(&CmParser::parse_brush);
        lexer_.unexpected("part of a collision model",
                          "polygons, brushes, or its only vertices, edges or nodes");
    }

    void parse_vertices() {
        lexer_.expect('{', "vertices");
        model_.vertices.count = lexer_.read_count(5, "number of vertices");
        for (Vec3& vertex : cm_.vertices.extend(model_.vertices.count))
            vertex = lexer_.read_vector<3>("vertex");
        lexer_.expect('}', "end of vertices");
    }

    void parse_edges() {
        lexer_.expect('{', "edges");
        model_.edges.count = lexer_.read_count(6, "number of edges");
        std::int32_t vertex_count = std::max(model_.vertices.count, 1);  // The dummy edge needs no vertex.
        for (CmEdge& edge : cm_.edges.extend(model_.edges.count)) {
            lexer_.expect('(', "edge");
            for (std::int32_t& vertex : edge.vertices)
                vertex = lexer_.read_index(vertex_count, "edge's vertex");
            lexer_.expect(')', "edge");
            edge.internal = static_cast<std::uint16_t>(lexer_.read_integer("edge's internal flag"));
            edge.users = static_cast<std::uint16_t>(lexer_.read_integer("edge's users"));
            vertex_count = model_.vertices.count;
        }
        lexer_.expect('}', "end of edges");
    }

    void parse_nodes() {
        lexer_.expect('{', "nodes");
        std::vector<std::int32_t> lacking_back;
        while (true) {
            lexer_.expect('(', "node");
            CmNode node{lexer_.read_index(3, "node's axis", -1)};
            node.distance = lexer_.read_float("node's distance");
            lexer_.expect(')', "node");
            if (node.axis >= 0) lacking_back.push_back(cm_.nodes.size());
            cm_.nodes.push_back(node);
            model_.nodes = cm_.nodes.since(model_.nodes.first);
            if (node.axis >= 0) continue;
            if (lacking_back.empty()) break;
            cm_.nodes[lacking_back.back()].back = model_.nodes.count;
            lacking_back.pop_back();
        }
        lexer_.expect('}', "end of nodes");
    }

    void parse_list(void (CmParser::*parse_item)()) {
        // Up to two numbers are hints for the engine's allocator.
        for (int hints = 0; !lexer_.accept('{'); ++hints) {
            if (!lexer_.next() || !lexer_.is_number() || hints == 2) lexer_.unexpected("list", "\"{\"");
        }
        while (!lexer_.accept('}')) {
            if (model_.nodes.count == 0)
                malformed(lexer_.place(), "polygons and brushes must follow the model's nodes");
            (this->*parse_item)();
        }
    }

    void parse_polygon() {
        CmPolygon polygon{{cm_.polygon_edges.size(), lexer_.read_count(1, "number of a polygon's edges")}};
        const std::int32_t edge_count = model_.vertices.count == 0 ? 0 : model_.edges.count;
        lexer_.expect('(', "polygon's edges");
        for (std::int32_t& edge : cm_.polygon_edges.extend(polygon.edges.count))
            edge = lexer_.read_index(edge_count, "polygon's edge", 1 - edge_count);
        lexer_.expect(')', "polygon's edges");
        polygon.plane = read_plane();
        polygon.bounds = read_bounds();
        polygon.material = cm_.materials.intern(lexer_.read_string("polygon's material"));
        if (lexer_.accept('(')) {
            lexer_.read_floats(polygon.texture[0], "polygon's texture");
            lexer_.expect(')', "polygon's texture");
            polygon.texture[1] = lexer_.read_vector<2>("polygon's texture");
            polygon.texture[2] = lexer_.read_vector<2>("polygon's texture");
            if (version_ != 2) polygon.primitive = lexer_.read_integer("polygon's primitive");
        }
        cm_.polygons.push_back(polygon);
    }

    void parse_brush() {
        CmBrush brush{{cm_.brush_planes.size(), lexer_.read_count(6, "number of a brush's planes")}};
        lexer_.expect('{', "brush's planes");
        for (CmPlane& plane : cm_.brush_planes.extend(brush.planes.count)) plane = read_plane();
        lexer_.expect('}', "brush's planes");
        brush.bounds = read_bounds();
        const std::string_view names = lexer_.read_word("brush's contents");
        brush.contents = lexer_.is_number() ? lexer_.as_unsigned() : contents_named(names);
        if (!lexer_.is_number() && has_primitive_number())
            brush.primitive = lexer_.read_integer("brush's primitive");
        cm_.brushes.push_back(brush);
    }

    // A number here may also start the next brush, which an opening brace would then follow.
    bool has_primitive_number() {
        if (version_ < 3) return false;
        const std::size_t start = lexer_.offset();
        const bool found =
            lexer_.next() && (lexer_.is_number() || lexer_.text() == "-") && !lexer_.accept('{');
        lexer_.return_to(start);
        return found;
    }

    CmPlane read_plane() {
        const Vec3 normal = lexer_.read_vector<3>("plane's normal");
        return {normal, lexer_.read_float("plane's distance")};
    }

    Bounds read_bounds() {
        const Vec3 mins = lexer_.read_vector<3>("bounds");
        return {mins, lexer_.read_vector<3>("bounds")};
    }

    void link_members() {
        Membership membership(cm_.nodes.items().subspan(model_.nodes.first));
        const auto link = [&](const auto& items, Range CmNode::* list) {
            for (std::int32_t number = 0; const auto& item : items)
                budget_.spend(membership.place(number++, item.bounds),
                              "nodes that polygons and brushes pass through");
            const std::int32_t first = cm_.node_members.size();
            cm_.node_members.extend(membership.link_count());
            membership.store(list, cm_.node_members.items(), first);
        };
        link(model_.polygons.of(cm_.polygons.items()), &CmNode::polygons);
        link(model_.brushes.of(cm_.brushes.items()), &CmNode::brushes);
    }

    Lexer lexer_;
    WorkBudget budget_;
    std::int32_t version_ = 1;
    CmModel model_;
    CmBuilder cm_;
};

}  // namespace

Result<Cm> parse_cm(Bytes bytes, std::string_view name, const TextOptions& options) {
    return guarded(name, [&] { return CmParser(bytes, options).parse(); });
}

}  // namespace urtext::idtech4
