// A cliff's trace as JSON and as text.
#include <fmt/format.h>

#include "factorio/surface/orientation.hpp"
#include "urtext/core/text.hpp"
#include "urtext/factorio/trace.hpp"

namespace urtext::factorio {
namespace {

constexpr std::array corner_names{"north-west", "north-east", "south-west", "south-east"};

Value name_or_null(const std::optional<Orientation>& orientation) {
    return orientation ? Value(name_of(*orientation)) : Value();
}

std::string_view name_or_none(const std::optional<Orientation>& orientation) {
    return orientation ? name_of(*orientation) : "no cliff";
}

Record edge_record(const TracedEdge& edge, Side side) {
    List gates;
    for (const TracedGate& gate : edge.gates)
        gates.emplace_back(Record{Field{"expression", gate.expression}, Field{"cliffiness", gate.cliffiness},
                                  Field{"open", gate.is_open}});
    return {Field{"side", name_of(side)},
            Field{"fate", name_of(edge.fate)},
            Field{"level", edge.level ? Value(*edge.level) : Value()},
            Field{"direction", edge.direction},
            Field{"cliffiness", edge.cliffiness},
            Field{"gates", std::move(gates)}};
}

std::string edges_text(const CliffTrace& trace) {
    std::string text = fmt::format("\n{:<12}{:<18}{:<14}{}\n", "edge", "level", "cliffiness", "fate");
    for (std::size_t side = 0; side < trace.edges.size(); ++side) {
        const TracedEdge& edge = trace.edges[side];
        const std::string level =
            edge.level ? fmt::format("{} {}", *edge.level, edge.direction > 0 ? "rising" : "falling") : "-";
        text += fmt::format("{:<12}{:<17} {:<13.9g} {}\n", name_of(static_cast<Side>(side)), level,
                            edge.cliffiness, name_of(edge.fate));
    }
    const std::vector<TracedGate>& gates = trace.edges[0].gates;
    if (!gates.empty()) text += "\nwest    north   east    south   gate of the cliffiness\n";
    for (std::size_t i = 0; i < gates.size(); ++i) {
        for (const TracedEdge& edge : trace.edges) text += edge.gates[i].is_open ? "open    " : "closed  ";
        text += printable(gates[i].expression) + '\n';
    }
    return text;
}

}  // namespace

std::string_view name_of(EdgeFate fate) {
    return std::array{"below_zero",           "below_first_level", "between_levels",
                      "closed_by_cliffiness", "cleared_by_repair", "crossed"}
        .at(static_cast<std::size_t>(fate));
}

std::string_view name_of(CliffStep step) {
    return std::array{"elevation", "cliffiness", "repair",    "queue",    "tile",
                      "resource",  "neighbour",  "loose_end", "map_edge", "entity"}
        .at(static_cast<std::size_t>(step));
}

Record to_record(const CliffTrace& trace) {
    List corners;
    for (const auto& [x, y, elevation, smoothed, cliffiness] : trace.corners)
        corners.emplace_back(Record{Field{"x", x}, Field{"y", y}, Field{"elevation", elevation},
                                    Field{"smoothed", smoothed}, Field{"cliffiness", cliffiness}});
    List edges;
    for (const TracedEdge& edge : trace.edges)
        edges.emplace_back(edge_record(edge, static_cast<Side>(edges.size())));
    List events;
    for (const CliffEvent& event : trace.events)
        events.emplace_back(Record{Field{"step", name_of(event.step)}, Field{"side", event.side},
                                   Field{"x", event.x}, Field{"y", event.y}, Field{"name", event.name},
                                   Field{"orientation", name_or_null(event.after)},
                                   Field{"detail", event.detail}});
    return {Field{"x", trace.x},
            Field{"y", trace.y},
            Field{"corners", std::move(corners)},
            Field{"edges", std::move(edges)},
            Field{"code", trace.code},
            Field{"repaired_code", trace.repaired_code},
            Field{"queued", name_or_null(trace.queued)},
            Field{"events", std::move(events)},
            Field{"orientation", name_or_null(trace.cliff)},
            Field{"decided_by", name_of(trace.decided_by)}};
}

std::string describe(const CliffTrace& trace) {
    std::string text = fmt::format("cell        {},{}\n\n{:<12}{:<18}{:<14}{:<14}{}\n", trace.x, trace.y,
                                   "corner", "at", "elevation", "smoothed", "cliffiness");
    for (std::size_t i = 0; i < trace.corners.size(); ++i) {
        const TracedCorner& corner = trace.corners[i];
        text += fmt::format("{:<12}{:<17} {:<13.9g} {:<13.9g} {:.9g}\n", corner_names[i],
                            fmt::format("{},{}", corner.x, corner.y), corner.elevation, corner.smoothed,
                            corner.cliffiness);
    }
    Record steps{Field{"code", trace.code}};
    const auto add_events = [&](bool of_repair) {
        for (const CliffEvent& event : trace.events) {
            if ((event.step == CliffStep::repair) == of_repair)
                steps.push_back({std::string(name_of(event.step)), event.detail});
        }
    };
    add_events(true);
    steps.push_back({"queued", fmt::format("{} (code {})", name_or_none(trace.queued), trace.repaired_code)});
    add_events(false);
    steps.insert(steps.end(), {Field{"result", name_or_none(trace.cliff)},
                               Field{"decided_by", name_of(trace.decided_by)}});
    return text + edges_text(trace) + '\n' + to_text(steps);
}

}  // namespace urtext::factorio
