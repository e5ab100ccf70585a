// The spots that spot_noise chooses for an entity. No tile is drawn.
#include "core/limits.hpp"
#include "core/typed_text.hpp"
#include "factorio/search/gauge.hpp"

namespace urtext::factorio {
namespace {

/// The spot_noises that the roots are computed from. One that helps to place another is left out: Vulcanus's
/// volcanoes decide where its ores may lie, but hold none.
std::vector<NodeId> own_spot_noises(const Graph& graph, std::span<const NodeId> roots) {
    enum Role : std::uint8_t { unused, counts, places };
    std::vector<Role> roles(graph.size(), unused);
    for (const NodeId root : roots) roles[root] = counts;
    std::vector<NodeId> found;
    for (auto id = static_cast<NodeId>(graph.size()); id-- > 0;) {
        if (roles[id] == unused) continue;
        const bool is_spots = graph[id].op == Op::spot_noise;
        if (is_spots && roles[id] == counts) found.push_back(id);
        const auto pass_on = [&, role = is_spots ? places : roles[id]](NodeId operand) {
            roles[operand] = std::max(roles[operand], role);
        };
        std::ranges::for_each(graph[id].operands, pass_on);
        if (is_spots) std::ranges::for_each(graph.spot_rule_of(id).expressions, pass_on);
        if (graph[id].op == Op::multisample) pass_on(graph.multisample_of(id).expression);
    }
    return found;
}

/// Whether its density is provably nothing far from the starting points.
bool keeps_to_the_start(const Graph& graph, NodeId spots, std::span<const Point> starts) {
    constexpr float reach = 2048;
    constexpr float edge = 4.0f * limits::farthest_tile;
    TableCache tables;
    const Program density =
        schedule(graph, std::span(graph.spot_rule_of(spots).expressions).first(1), tables);
    const auto [west, east] = std::ranges::minmax(starts, {}, &Point::x);
    const auto [north, south] = std::ranges::minmax(starts, {}, &Point::y);
    const ValueRange all{-edge, edge};
    return has_no_spots(density, range_between(-edge, west.x - reach), all) &&
           has_no_spots(density, range_between(east.x + reach, edge), all) &&
           has_no_spots(density, all, range_between(-edge, north.y - reach)) &&
           has_no_spots(density, all, range_between(south.y + reach, edge));
}

class SpotGauge final : public Gauge {
public:
    SpotGauge(const Plan& plan, const Condition& condition)
        : Gauge(plan, condition),
          entities_(entities_called(plan.generator(), condition.expression)),
          area_(circle_.around()),
          program_(plan, [this](Compiler& compiler) { return wanted_spots(compiler); }) {
        if (program_.has_spots()) return;
        const char* const where =
            wants_start() ? " that keeps to the start" : " that reaches beyond the start";
        fail(ErrorCode::invalid_argument, {},
             "with these settings the probability of {} has no spot_noise{}; amount(), distance() and "
             "count() need none",
             quote(condition.expression), condition.measure == Condition::Measure::spots ? "" : where);
    }

    double seconds() const override { return 2e-6 + chunk_count() * 5e-9; }

private:
    bool wants_start() const { return condition_.measure >= Condition::Measure::start_spots; }

    std::vector<NodeId> wanted_spots(Compiler& compiler) {
        const Generator& generator = plan_.generator();
        std::vector<NodeId> roots;
        roots.reserve(entities_.size());
        for (const std::size_t entity : entities_)
            roots.push_back(compiler.field(generator.roster().entities[entity].probability_name()));
        Graph& graph = compiler.graph();
        const std::vector<NodeId> all = own_spot_noises(graph, roots);
        // The first graph, which is for one seed, settles this for all that are like it.
        if (are_at_start_.empty()) are_at_start_ = starting_ones(graph, all);
        const std::vector<bool> are_at_start =
            are_at_start_.size() == all.size() ? are_at_start_ : starting_ones(graph, all);
        std::vector<NodeId> wanted;
        for (std::size_t i = 0; i < all.size(); ++i) {
            // Without its own position, whose noise would have to be seeded for nothing.
            if (condition_.measure == Condition::Measure::spots || are_at_start[i] == wants_start())
                wanted.push_back(graph.spots(Graph::x, Graph::y, SpotRule(graph.spot_rule_of(all[i]))));
        }
        return wanted;
    }

    std::vector<bool> starting_ones(const Graph& graph, std::span<const NodeId> all) const {
        std::vector<bool> are_at_start;
        for (const NodeId spots : all)
            are_at_start.push_back(
                keeps_to_the_start(graph, spots, plan_.surface.settings().starting_points));
        return are_at_start;
    }

    /// Visits the spots of each region that meets the circle.
    void for_each_region(Trial& trial, const auto& visit) {
        if (area_.x0 == area_.x1 || area_.y0 == area_.y1) return;
        SeededProgram& seeded = program_.of(trial);
        for (std::size_t i = 0; i < seeded.program().spots.size(); ++i) {
            SpotField& field = seeded.evaluator().spots(i);
            const std::int32_t first_column = field.region_of(area_.x0);
            const std::int32_t last_column = field.region_of(area_.x1 - 1);
            for (std::int32_t row = field.region_of(area_.y0), last_row = field.region_of(area_.y1 - 1);
                 row <= last_row; ++row) {
                for (std::int32_t column = first_column; column <= last_column; ++column) {
                    visit(field.spots_of(column, row));
                    trial.pulse();
                }
            }
        }
    }

    bool has(const Spot& spot) const { return circle_.has_on_map(f64(spot.x), f64(spot.y)); }

    double value_for(Trial& trial) override {
        if (condition_.measure == Condition::Measure::first_spot) {
            double least = HUGE_VAL;
            for_each_region(trial, [&](std::span<const Spot> spots) {
                if (!spots.empty() && has(spots[0]))
                    least = std::min(least, circle_.squared_distance(f64(spots[0].x), f64(spots[0].y)));
            });
            return std::sqrt(least);
        }
        double sum = 0;
        for_each_region(trial, [&](std::span<const Spot> spots) {
            for (const Spot& spot : spots) sum += has(spot) ? f64(spot.quantity) : 0;
        });
        if (std::isnan(sum))
            fail(ErrorCode::unsupported, {}, "the quantity of a spot of {} is NaN with surface seed {}",
                 quote(condition_.expression), trial.surface_seed());
        return sum;
    }

    std::vector<std::size_t> entities_;
    Area area_;
    std::vector<bool> are_at_start_;
    TrialProgram program_;
};

}  // namespace

std::unique_ptr<Gauge> spot_gauge(const Plan& plan, const Condition& condition) {
    return std::make_unique<SpotGauge>(plan, condition);
}

}  // namespace urtext::factorio
