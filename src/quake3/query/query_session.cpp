#include "core/failure.hpp"
#include "quake3/query/query.hpp"
#include "report/query_lines.hpp"
#include "urtext/quake3/query_text.hpp"

namespace urtext::quake3 {
namespace {

Record to_record(const Trace& trace) {
    return {{"allsolid", trace.all_solid},
            {"startsolid", trace.start_solid},
            {"fraction", trace.fraction},
            {"end", to_list(trace.end)},
            {"normal", to_list(trace.plane.normal)},
            {"dist", trace.plane.dist},
            {"surfaceFlags", trace.surface_flags},
            {"contents", trace.contents}};
}

struct Answerer {
    const CollisionMap& map;
    AreaPortals& portals;

    Record operator()(const query::Move& query) const {
        const CollisionModel model = unwrap(map.model(query.model));
        return to_record(query.placement ? model.trace(query.move, *query.placement)
                                         : model.trace(query.move));
    }

    Record operator()(const query::BoxMove& query) const { return to_record(query.target.trace(query.move)); }

    Record operator()(const query::Contents& query) const {
        return {
            {"contents",
             unwrap(map.model(query.model)).contents(query.point, query.placement.value_or(Placement{}))}};
    }

    Record operator()(const query::LeafAt& query) const {
        const CollisionMap::Leaf leaf = map.leaf_at(query.point);
        return {{"leaf", leaf.index}, {"cluster", leaf.cluster}, {"area", leaf.area}};
    }

    Record operator()(const query::BoxLeafs& query) const {
        std::vector<CollisionMap::Leaf> leafs(query.capacity);
        const CollisionMap::BoxLeafs found = map.box_leafs(query.box, leafs);
        List indices;
        for (std::size_t i = 0; i < found.count; ++i) indices.emplace_back(leafs[i].index);
        return {{"count", found.count}, {"last_leaf", found.last_leaf}, {"leafs", std::move(indices)}};
    }

    Record operator()(const query::Visible& query) const {
        const std::int32_t from = map.leaf_at(query.from).cluster;
        const std::int32_t to = map.leaf_at(query.to).cluster;
        return {{"cluster_a", from}, {"cluster_b", to}, {"visible", map.cluster_visible(from, to)}};
    }

    Record operator()(const query::Portal& query) const {
        unwrap(portals.adjust(query.a, query.b, query.open));
        return {{"portal", "ok"}};
    }

    Record operator()(const query::Connected& query) const {
        return {{"connected", unwrap(portals.connected(query.a, query.b))}};
    }
};

bool needs_portals(const query::Query& query) {
    return std::holds_alternative<query::Portal>(query) || std::holds_alternative<query::Connected>(query);
}

}  // namespace

QuerySession::QuerySession(CollisionMap map, const QueryOptions& options)
    : map_(std::move(map)), options_(options), portals_(map_.area_count()) {}

Result<void> QuerySession::answer(std::string_view lines, std::string& answers) {
    return guarded({}, [&] {
        const std::vector<Line> split = split_lines(lines, next_line_);
        next_line_ += split.size();
        answer_lines(split, options_.jobs, answers,
                     [&](const Line& line, bool in_turn) -> std::optional<std::string> {
                         const std::optional<query::Query> query = query::parse(line);
                         if (!query) return "";
                         if (needs_portals(*query) && !in_turn) return std::nullopt;
                         return answer_line(std::visit(Answerer{map_, portals_}, *query), options_.json);
                     });
    });
}

}  // namespace urtext::quake3
