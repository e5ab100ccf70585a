#include "urtext/factorio/trace.hpp"

#include "core/failure.hpp"
#include "factorio/surface/gates.hpp"
#include "factorio/surface/placement.hpp"
#include "factorio/surface/queue.hpp"
#include "factorio/surface/terrain.hpp"

namespace urtext::factorio {
namespace {

class Tracer {
public:
    Tracer(const Generator& generator, Cell cell)
        : generator_(generator), cell_(cell), cell_edges_(cell.index() % 8, cell.index() / 8) {
        const Cliff place = cell.cliff({});
        trace_.x = place.x;
        trace_.y = place.y;
    }

    void trace_queue() {
        std::vector<CliffinessGate> gates;
        const Program gated =
            generator_.compile([&](Compiler& compiler) { return gate_fields(compiler, gates); });
        const std::vector<CornerValues> fields = on_lattice(gated);
        const CornerValues raw = on_lattice(generator_.program(Fields::cliff_elevation))[0];
        const CornerValues elevation = CliffQueue(generator_).elevation_of(cell_.chunk());
        for (std::size_t i = 0; i < trace_.corners.size(); ++i) {
            const std::size_t corner = (cell_.index() / 8 + i / 2) * lattice_side + cell_.index() % 8 + i % 2;
            trace_.corners[i] = {(cell_.x + static_cast<std::int32_t>(i % 2)) * Cell::side,
                                 (cell_.y + static_cast<std::int32_t>(i / 2)) * Cell::side, raw[corner],
                                 elevation[corner], fields[0][corner]};
        }

        Crossings crossings;
        find_crossings(generator_.cliff_rule(), elevation, crossings);
        for (std::size_t side = 0; side < trace_.edges.size(); ++side) {
            const std::size_t edge = edges()[side];
            trace_.edges[side] = traced_edge(edge, crossings[edge], elevation, fields[0]);
            for (std::size_t i = 0; i < gates.size(); ++i)
                trace_.edges[side].gates.push_back(
                    {gates[i].expression, mean_along(fields[i + 1], edge), is_open(fields[i + 1], edge)});
        }
        for (std::size_t edge = 0; edge < edge_count; ++edge) {
            if (!is_open(fields[0], edge)) crossings[edge] = Crossing::none;
        }
        trace_.code = cell_edges_.code(crossings);
        trace_.decided_by = trace_.code == 0 ? CliffStep::elevation : CliffStep::queue;
        if (std::ranges::count(trace_.edges, EdgeFate::closed_by_cliffiness, &TracedEdge::fate) > 0)
            trace_.decided_by = CliffStep::cliffiness;
        trace_repair(crossings);
    }

    void trace_placement(const std::vector<PlacementEvent>& events) {
        for (auto event = events.begin(); event != events.end(); ++event) {
            if (event->cell == cell_) add(event_for(*event, {events.begin(), event}));
        }
        if (trace_.cliff && !contains(generator_.bounds(), trace_.x, trace_.y))
            add({CliffStep::map_edge, std::nullopt, {}, trace_.x, trace_.y, {}, "it lies outside the map"});
    }

    CliffTrace finish() { return std::move(trace_); }

private:
    /// In the order of Side.
    std::array<std::size_t, 4> edges() const {
        return {cell_edges_.left, cell_edges_.top, cell_edges_.right, cell_edges_.bottom};
    }

    std::vector<CornerValues> on_lattice(const Program& program) const {
        Evaluator evaluator(program, generator_.kernels());
        evaluator.run(Batch(lattice_of(cell_.chunk())));
        std::vector<CornerValues> fields(program.outputs.size());
        for (std::size_t i = 0; i < fields.size(); ++i) fields[i] = corner_values(evaluator.output(i));
        return fields;
    }

    TracedEdge traced_edge(std::size_t edge, Crossing crossing, const CornerValues& elevation,
                           const CornerValues& cliffiness) const {
        const CliffRule& rule = generator_.cliff_rule();
        TracedEdge traced{.fate = why_uncrossed(rule, elevation, edge),
                          .cliffiness = mean_along(cliffiness, edge)};
        if (crossing == Crossing::none) return traced;
        traced.fate = is_open(cliffiness, edge) ? EdgeFate::crossed : EdgeFate::closed_by_cliffiness;
        traced.level = rule.level_under(
            std::max(elevation[edge_corners[edge].first], elevation[edge_corners[edge].second]));
        traced.direction = crossing == Crossing::rising ? 1 : -1;
        return traced;
    }

    void trace_repair(Crossings& crossings) {
        std::vector<ClearedEdge> log;
        repair(crossings, &log);
        const std::array<std::size_t, 4> own = edges();
        for (const auto& [edge, index, code] : log) {
            const std::size_t side = std::ranges::find(own, edge) - own.begin();
            if (side == own.size()) continue;
            trace_.edges[side].fate = EdgeFate::cleared_by_repair;
            const Cliff place = Cell::in(cell_.chunk(), index).cliff({});
            const std::string_view name = name_of(static_cast<Side>(side));
            add({CliffStep::repair,
                 std::nullopt,
                 std::string(name),
                 place.x,
                 place.y,
                 {},
                 code ? fmt::format("cleared the {} edge, since the cell at {},{} had the illegal code {}",
                                    name, place.x, place.y, *code)
                      : fmt::format(
                            "cleared the {} edge with the outer edges of the chunk's corners, since a cell "
                            "had no edge left to clear",
                            name)});
        }
        trace_.repaired_code = cell_edges_.code(crossings);
        trace_.cliff = trace_.queued = cliffs_of(crossings)[cell_.index()];
        if (trace_.repaired_code != 0 && !trace_.queued)
            add({CliffStep::repair,
                 std::nullopt,
                 {},
                 trace_.x,
                 trace_.y,
                 {},
                 "gave up, and left an illegal code"});
    }

    static CliffEvent destruction(const Cause& cause) {
        CliffEvent event{.step = cause.step, .x = cause.x, .y = cause.y, .name = std::string(cause.name)};
        event.detail =
            fmt::format("destroyed by the {} {} at {},{}", name_of(cause.step), event.name, event.x, event.y);
        return event;
    }

    CliffEvent event_for(const PlacementEvent& event, std::span<const PlacementEvent> earlier) const {
        const Side side = event.cause.side;
        if (side == Side::none) return destruction(event.cause);
        const Cliff place = cell_.beyond(side).cliff({});
        CliffEvent trimmed{event.cause.step, event.after, std::string(name_of(side)), place.x, place.y};
        std::string fate = "has no end that joins it";
        for (const PlacementEvent& other : earlier) {
            if (other.cell != cell_.beyond(side) || other.cause.side != Side::none) continue;
            const CliffEvent destroyed = destruction(other.cause);
            trimmed.name = destroyed.name;
            fate = "was " + destroyed.detail;
        }
        trimmed.detail = fmt::format("trimmed the {} end, since the cell at {},{} {}", trimmed.side, place.x,
                                     place.y, fate);
        return trimmed;
    }

    void add(CliffEvent event) {
        trace_.decided_by = event.step;
        trace_.cliff = event.after;
        trace_.events.push_back(std::move(event));
    }

    const Generator& generator_;
    Cell cell_;
    CellEdges cell_edges_;
    CliffTrace trace_;
};

}  // namespace

Result<CliffTrace> trace_cliff(const Surface& surface, double x, double y, const CliffOptions& options,
                               const std::optional<Area>& generated) {
    return guarded({}, [&] {
        const Generator& generator = generator_of(surface);
        constexpr double beyond_floats = 1e30;
        check_position({f32(std::clamp(x, -beyond_floats, beyond_floats)),
                        f32(std::clamp(y, -beyond_floats, beyond_floats))});
        const Cell cell = Cell::at(x, y);
        if (generator.cliff() == nullptr)
            fail(ErrorCode::invalid_argument, {}, "the planet has no cliff, or its cliff control has size 0");
        if (options.isolated && generated && !ChunkRange(*generated).has(cell.chunk()))
            fail(ErrorCode::invalid_argument, {}, "the position {},{} is in no chunk that the area touches",
                 x, y);
        const World world(
            generator,
            options.isolated ? std::optional(generated.value_or(cell.chunk().area())) : std::nullopt,
            options.resources);
        std::vector<PlacementEvent> events;
        Placement placement(world);
        placement.log_to(events);
        placement.cliffs(cell.chunk(), options.stage);
        Tracer tracer(generator, cell);
        tracer.trace_queue();
        tracer.trace_placement(events);
        return tracer.finish();
    });
}

}  // namespace urtext::factorio
