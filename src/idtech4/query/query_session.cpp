#include "core/failure.hpp"
#include "core/value_crc.hpp"
#include "idtech4/query/query.hpp"
#include "report/query_lines.hpp"

namespace urtext::idtech4 {
namespace {

Record fields_of_shape(const TraceModel& shape) {
    ValueCrc topology;
    for (const TraceModel::Edge& edge : shape.edges()) topology.add(edge.vertices);
    for (const TraceModel::Face& face : shape.faces()) {
        for (const std::int32_t edge : std::span(face.edges).first(face.edge_count)) topology.add(edge);
    }
    return {{"vertices", shape.vertices().size()},
            {"edges", shape.edges().size()},
            {"faces", shape.faces().size()},
            {"vertex_crc", ValueCrc::of(shape.vertices(), std::identity())},
            {"topology_crc", topology.text()},
            {"plane_crc", ValueCrc::of(shape.faces(), &TraceModel::Face::plane)},
            {"edge_normal_crc", ValueCrc::of(shape.edges(), &TraceModel::Edge::normal)}};
}

struct Answerer {
    const CollisionModel& model;
    std::size_t most_contacts;
    bool json;

    Record fields_of_hit(const Hit& hit) const {
        Record fields{
            {"type", static_cast<std::int32_t>(hit.kind)},
            {"contents", static_cast<std::int32_t>(hit.contents)},
            {"normal", to_list(hit.normal)},
            {"dist", hit.dist},
            {"point", to_list(hit.point)},
            {"model_feature",
             hit.names_polygon && !json ? Value(fmt::format("p{}", hit.model_feature)) : hit.model_feature},
            {"shape_feature", hit.shape_feature},
            {"material", hit.material < 0 ? Value() : model.materials()[hit.material]}};
        if (!json) return fields;
        fields.push_back({"names_polygon", hit.names_polygon});
        if (std::string type = model.material_type(hit); !type.empty())
            fields.push_back({"material_type", std::move(type)});
        return fields;
    }

    Record fields_of_trace(const Trace& trace, bool has_axis) const {
        Record fields{{"fraction", trace.fraction}, {"end", to_list(trace.end)}};
        if (has_axis)
            fields.push_back({"end_axis", List{to_list(trace.end_axis[0]), to_list(trace.end_axis[1]),
                                               to_list(trace.end_axis[2])}});
        if (trace.fraction < 1) fields.push_back({"hit", fields_of_hit(trace.hit)});
        return fields;
    }

    Record operator()(const TraceQuery& query) const { return fields_of_trace(model.trace(query), false); }
    Record operator()(const RotationQuery& query) const { return fields_of_trace(model.rotate(query), true); }

    Record operator()(const ContentsQuery& query) const {
        return {{"contents", static_cast<std::int32_t>(model.contents(query))}};
    }

    Record operator()(const ContactsQuery& query) const {
        std::vector<Hit> room(most_contacts);
        room.resize(model.contacts(query, room));
        List hits;
        for (const Hit& hit : room) hits.emplace_back(fields_of_hit(hit));
        return {{"count", room.size()}, {"hits", std::move(hits)}};
    }
};

}  // namespace

QuerySession::QuerySession(CollisionMap map, const QueryOptions& options)
    : map_(std::move(map)), options_(options) {}

Result<void> QuerySession::answer(std::string_view lines, std::string& answers) {
    const auto answer = [&](const Line& line, bool in_turn) -> std::optional<std::string> {
        if (!in_turn && query::defines_shape(line)) return std::nullopt;
        const auto parsed = query::parse(line, map_, shapes_);
        if (const auto* const question = std::get_if<query::Question>(&parsed))
            return answer_line(
                std::visit(Answerer{question->model, question->room, options_.json}, question->query),
                options_.json);
        const auto* const defined = std::get_if<query::Definition>(&parsed);
        if (defined == nullptr) return "";
        shapes_.insert_or_assign(
            defined->id, NamedShape{defined->shape, CollisionModel(defined->shape, options_.collision)});
        return answer_line(fields_of_shape(defined->shape), options_.json);
    };
    return guarded({}, [&] {
        const std::vector<Line> split = split_lines(lines, next_line_);
        next_line_ += split.size();
        // Each run of lines ends with the first that changes the shapes.
        for (auto start = split.begin(); start != split.end();) {
            const auto end =
                std::ranges::next(std::find_if(start, split.end(), query::defines_shape), 1, split.end());
            answer_lines({start, end}, options_.jobs, answers, answer);
            start = end;
        }
    });
}

}  // namespace urtext::idtech4
