#include "urtext/idtech4/cm.hpp"

#include <vector>

#include "core/array_builder.hpp"
#include "core/vector_math.hpp"
#include "core/work_budget.hpp"
#include "idtech4/collision/contents_names.hpp"
#include "idtech4/text/lexer.hpp"

namespace urtext::idtech4 {
namespace {

bool straddles_all(const Bounds& item, const Bounds& planes) {
    int straddled = 0;
    for (std::size_t axis = 0; axis < 3; ++axis)
        straddled +=
            (item.mins[axis] < planes.mins[axis] ? 1 : 0) + (item.maxs[axis] > planes.maxs[axis] ? 1 : 0);
    return straddled == 6;
}

/// Works out which nodes of one model hold which polygons and brushes, since the file does not say.
class Membership {
public:
    Membership(std::span<CmNode> nodes, WorkBudget& budget)
        : nodes_(nodes),
          budget_(budget),
          planes_below_(nodes.size(), {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}) {
        // The engine walks the subtree per item. Children follow parents, so one backward pass is enough.
        for (std::size_t i = nodes.size(); i-- > 0;) {
            const CmNode& node = nodes[i];
            if (node.axis < 0) continue;
            Bounds& below = planes_below_[i];
            below.mins[node.axis] = below.maxs[node.axis] = node.distance;
            include(below, planes_below_[i + 1]);
            include(below, planes_below_[node.back]);
        }
    }

    /// Sends the item with this number down from the root.
    void place(std::int32_t item, const Bounds& bounds) {
        std::uint64_t visits = 0;
        for (pending_.assign(1, 0); !pending_.empty();) {
            std::int32_t index = pending_.back();
            pending_.pop_back();
            for (++visits; nodes_[index].axis >= 0; ++visits) {
                const CmNode& node = nodes_[index];
                if (bounds.mins[node.axis] >= node.distance) {
                    ++index;
                } else if (bounds.maxs[node.axis] <= node.distance) {
                    index = node.back;
                } else if (straddles_all(bounds, planes_below_[index])) {
                    break;
                } else {
                    pending_.push_back(node.back);
                    ++index;
                }
            }
            links_.push_back({index, item});
        }
        budget_.spend(visits, "nodes that polygons and brushes pass through");
    }

    /// Appends all that was placed to `members`, node by node, and records where in each node's `list`.
    void store(Range CmNode::* list, ArrayBuilder<std::int32_t>& members) {
        for (const Link& link : links_) ++(nodes_[link.node].*list).count;
        // Each list is filled from its end, since the engine prepends each item.
        std::int32_t end = members.size();
        members.extend(links_.size());
        for (CmNode& node : nodes_) (node.*list).first = end += (node.*list).count;
        for (const Link& link : links_) members[--(nodes_[link.node].*list).first] = link.item;
        links_.clear();
    }

private:
    struct Link {
        std::int32_t node;
        std::int32_t item;
    };

    std::span<CmNode> nodes_;
    WorkBudget& budget_;
    /// The lowest and highest plane on each axis, at or below each node.
    std::vector<Bounds> planes_below_;
    std::vector<Link> links_;
    std::vector<std::int32_t> pending_;
};

constexpr std::int32_t most_collision_models = 2048;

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
            if (models_.size() == most_collision_models)
                malformed(lexer_.place(), "more than {} collision models, which the engine refuses",
                          most_collision_models);
            parse_model();
        }
        return {version_,
                map_crc,
                names_.finish(),
                materials_.finish(),
                models_.finish(),
                vertices_.finish(),
                edges_.finish(),
                nodes_.finish(),
                polygons_.finish(),
                brushes_.finish(),
                polygon_edges_.finish(),
                brush_planes_.finish(),
                node_members_.finish()};
    }

private:
    void parse_model() {
        model_ = {.name = names_.add(lexer_.read_string("collision model's name")),
                  .vertices = {vertices_.size()},
                  .edges = {edges_.size()},
                  .nodes = {nodes_.size()},
                  .polygons = {polygons_.size()},
                  .brushes = {brushes_.size()}};
        if (!lexer_.accept('{')) {
            model_.primitive_count = lexer_.read_integer("number of primitives");
            lexer_.expect('{', "collisionModel");
        }
        while (!lexer_.accept('}')) parse_section();
        model_.polygons = polygons_.since(model_.polygons.first);
        model_.brushes = brushes_.since(model_.brushes.first);
        link_members();
        models_.push_back(model_);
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
        for (Vec3& vertex : vertices_.extend(model_.vertices.count)) vertex = lexer_.read_vector<3>("vertex");
        lexer_.expect('}', "end of vertices");
    }

    void parse_edges() {
        lexer_.expect('{', "edges");
        model_.edges.count = lexer_.read_count(6, "number of edges");
        std::int32_t vertex_count = std::max(model_.vertices.count, 1);  // The dummy edge needs no vertex.
        for (CmEdge& edge : edges_.extend(model_.edges.count)) {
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
            if (node.axis >= 0) lacking_back.push_back(nodes_.size());
            nodes_.push_back(node);
            model_.nodes = nodes_.since(model_.nodes.first);
            if (node.axis >= 0) continue;
            if (lacking_back.empty()) break;
            nodes_[lacking_back.back()].back = model_.nodes.count;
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
        CmPolygon polygon{{polygon_edges_.size(), lexer_.read_count(1, "number of a polygon's edges")}};
        const std::int32_t edge_count = model_.vertices.count == 0 ? 0 : model_.edges.count;
        lexer_.expect('(', "polygon's edges");
        for (std::int32_t& edge : polygon_edges_.extend(polygon.edges.count))
            edge = lexer_.read_index(edge_count, "polygon's edge", 1 - edge_count);
        lexer_.expect(')', "polygon's edges");
        polygon.plane = read_plane();
        polygon.bounds = read_bounds();
        polygon.material = materials_.intern(lexer_.read_string("polygon's material"));
        if (lexer_.accept('(')) {
            lexer_.read_floats(polygon.texture[0], "polygon's texture");
            lexer_.expect(')', "polygon's texture");
            polygon.texture[1] = lexer_.read_vector<2>("polygon's texture");
            polygon.texture[2] = lexer_.read_vector<2>("polygon's texture");
            if (version_ != 2) polygon.primitive = lexer_.read_integer("polygon's primitive");
        }
        polygons_.push_back(polygon);
    }

    void parse_brush() {
        CmBrush brush{{brush_planes_.size(), lexer_.read_count(6, "number of a brush's planes")}};
        lexer_.expect('{', "brush's planes");
        for (CmPlane& plane : brush_planes_.extend(brush.planes.count)) plane = read_plane();
        lexer_.expect('}', "brush's planes");
        brush.bounds = read_bounds();
        const std::string_view names = lexer_.read_word("brush's contents");
        brush.contents = lexer_.is_number() ? lexer_.as_unsigned() : contents_named(names);
        if (!lexer_.is_number() && has_primitive_number())
            brush.primitive = lexer_.read_integer("brush's primitive");
        brushes_.push_back(brush);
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
        Membership membership(nodes_.items().subspan(model_.nodes.first), budget_);
        std::optional<Bounds> all;
        const auto link = [&](const auto& items, Range CmNode::* list) {
            for (std::int32_t number = 0; const auto& item : items) {
                membership.place(number++, item.bounds);
                if (!all) all = item.bounds;
                include(*all, item.bounds);
            }
            membership.store(list, node_members_);
        };
        link(model_.polygons.of(polygons_.items()), &CmNode::polygons);
        link(model_.brushes.of(brushes_.items()), &CmNode::brushes);
        model_.bounds = all.value_or(Bounds{});
    }

    Lexer lexer_;
    WorkBudget budget_;
    std::int32_t version_ = 1;
    CmModel model_;
    NamesBuilder names_;
    NamesBuilder materials_;
    ArrayBuilder<CmModel> models_;
    ArrayBuilder<Vec3> vertices_;
    ArrayBuilder<CmEdge> edges_;
    ArrayBuilder<CmNode> nodes_;
    ArrayBuilder<CmPolygon> polygons_;
    ArrayBuilder<CmBrush> brushes_;
    ArrayBuilder<std::int32_t> polygon_edges_;
    ArrayBuilder<CmPlane> brush_planes_;
    ArrayBuilder<std::int32_t> node_members_;
};

}  // namespace

Result<Cm> parse_cm(Bytes bytes, std::string_view name, const TextOptions& options) {
    return guarded(name, [&] { return CmParser(bytes, options).parse(); });
}

}  // namespace urtext::idtech4
