#include "core/array_builder.hpp"
#include "core/limits.hpp"
#include "idtech4/world/area_parser.hpp"

namespace urtext::idtech4 {

bool AreaParser::parse_section(std::string_view keyword) {
    if (keyword == "interAreaPortals") {
        parse_portals();
    } else if (keyword == "nodes") {
        parse_nodes();
    } else {
        return false;
    }
    return true;
}

void AreaParser::parse_portals() {
    lexer_.expect('{', "interAreaPortals");
    area_count_ = lexer_.read_count(0, "number of areas");
    if (area_count_ > static_cast<std::int64_t>(limits::map_areas))
        fail(ErrorCode::limit, lexer_.place(), "number of areas: found {}, and the limit is {}", area_count_,
             limits::map_areas);
    ArrayBuilder<Portal> portals;
    ArrayBuilder<Vec3> points;
    NamesBuilder images;
    for (Portal& portal : portals.extend(lexer_.read_count(3, "number of portals"))) {
        portal = {};
        portal.points = {points.size(), lexer_.read_count(5, "number of a portal's points")};
        for (std::int32_t& area : portal.areas) area = lexer_.read_index(area_count_, "portal's area");
        for (Vec3& point : points.extend(portal.points.count))
            point = lexer_.read_vector<3>("portal's point");
        if (!lexer_.accept('(')) continue;
        portal.fade_image = images.intern(lexer_.read_word("portal's image"));
        portal.fade_near = lexer_.read_float("portal's near distance");
        portal.fade_far = lexer_.read_float("portal's far distance");
        lexer_.expect(')', "portal's fade");
    }
    lexer_.expect('}', "end of interAreaPortals");
    areas_.portals = portals.finish();
    areas_.points = points.finish();
    areas_.fade_images = images.finish();
}

void AreaParser::parse_nodes() {
    lexer_.expect('{', "nodes");
    ArrayBuilder<AreaNode> nodes;
    node_offsets_.clear();
    for (AreaNode& node : nodes.extend(lexer_.read_count(8, "number of nodes"))) {
        node.plane = lexer_.read_vector<4>("node's plane");
        for (std::int32_t& child : node.children)
            child = lexer_.read_index(nodes.size(), "node's child", INT32_MIN);
        node_offsets_.push_back(lexer_.offset());
    }
    lexer_.expect('}', "end of nodes");
    areas_.nodes = nodes.finish();
}

void AreaParser::list_exits() {
    std::vector<Range> ranges(std::max(area_count_, 1));
    for (const Portal& portal : areas_.portals) {
        for (const std::int32_t area : portal.areas) ++ranges[area].count;
    }
    // Each range starts at its end, and is filled backwards.
    std::int32_t total = 0;
    for (Range& range : ranges) range.first = total += range.count;
    std::vector<Exit> exits(total);
    for (std::int32_t portal = 0; portal < total / 2; ++portal) {
        for (const std::int32_t side : {0, 1})
            exits[--ranges[areas_.portals[portal].areas[side]].first] = {portal, side};
    }
    areas_.exits_of_area = std::move(ranges);
    areas_.exits = std::move(exits);
}

Areas AreaParser::finish() {
    if (area_count_ == 0) areas_.nodes = {};
    if (area_count_ > 1 && areas_.nodes.empty())
        malformed(lexer_.place(), "the file ends with {} areas, but no nodes to tell them apart",
                  area_count_);
    for (std::size_t i = 0; i < areas_.nodes.size(); ++i) {
        for (const std::int32_t child : areas_.nodes[i].children) {
            if (child < -area_count_)
                malformed(lexer_.place_of(node_offsets_[i]), "node's child: found area {}, expected 0 to {}",
                          -1 - child, area_count_ - 1);
        }
    }
    if (const auto node = node_in_cycle(areas_.nodes))
        malformed(lexer_.place_of(node_offsets_[*node]), "node {} is among its own descendants", *node);
    list_exits();
    return std::move(areas_);
}

std::optional<std::int32_t> node_in_cycle(const Array<AreaNode>& nodes) {
    // How many children of each node have been entered. The walk is inside a node from 1 until `left`.
    constexpr std::uint8_t left = 3;
    std::vector<std::uint8_t> progress(nodes.size());
    std::vector<std::int32_t> path(nodes.empty() ? 0 : 1);
    while (!path.empty()) {
        const std::int32_t node = path.back();
        if (++progress[node] == left) {
            path.pop_back();
            continue;
        }
        const std::int32_t child = nodes[node].children[progress[node] - 1];
        if (child <= 0 || progress[child] == left) continue;
        if (progress[child] > 0) return child;
        path.push_back(child);
    }
    return std::nullopt;
}

std::int32_t point_in_area(const Areas& areas, const Vec3& point) {
    if (areas.nodes.empty()) return 0;
    std::int32_t child = 0;
    do {
        const auto& [plane, children] = areas.nodes[child];
        const float distance = point[0] * plane[0] + point[1] * plane[1] + point[2] * plane[2] + plane[3];
        child = children[distance > 0 ? 0 : 1];
    } while (child > 0);
    return -1 - child;
}

}  // namespace urtext::idtech4
