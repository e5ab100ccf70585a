#include "factorio/noise/functions.hpp"

#include <limits>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/limits.hpp"
#include "core/sizes.hpp"
#include "core/typed_text.hpp"
#include "factorio/noise/arithmetic.hpp"
#include "factorio/noise/seed_inputs.hpp"

namespace urtext::factorio {
namespace {

/// Builds a sum of octaves from the parameters that all noise functions have.
struct OctaveSum {
    explicit OctaveSum(const Call& call)
        : graph(call.graph),
          x(call.numeric("x")),
          y(call.numeric("y")),
          next{call.seed0_number(),
               call.seed("seed1"),
               call.constant("input_scale", 1),
               call.constant("output_scale", 1),
               call.constant("offset_x"),
               call.constant("offset_y")} {
        next.seed_term = call.seed0_term();
    }

    void add_next() { sum = graph.add_octave(x, y, sum, next); }

    Graph& graph;
    NodeId x, y;
    Octave next;
    NodeId sum = Graph::zero;
};

constexpr auto most_octaves = static_cast<std::int32_t>(limits::noise_octaves);

// Scales the first octave so that the sum has the spread of a single octave.
float first_amplitude(float growth, float count, float output_scale) {
    if (growth == 0) return output_scale;
    if (growth == 1) return f32(f64(output_scale) / std::sqrt(f64(count)));
    const float ratio = (growth * growth - 1) / (fast_exp2(fast_log2(growth * growth) * count) - 1);
    return f32(std::sqrt(f64(ratio)) * f64(output_scale));
}

NodeId basis_noise(Call& call) {
    call.bind({"x", "y", "seed0", "seed1", "input_scale", "output_scale", "offset_x", "offset_y"}, 4);
    OctaveSum noise(call);
    noise.add_next();
    return noise.sum;
}

NodeId quick_multioctave_noise(Call& call) {
    call.bind({"x", "y", "seed0", "seed1", "octaves", "input_scale", "output_scale", "offset_x", "offset_y",
               "octave_input_scale_multiplier", "octave_output_scale_multiplier", "octave_seed0_shift"},
              5);
    OctaveSum noise(call);
    const float input_factor = call.constant("octave_input_scale_multiplier", 0.5f);
    const float output_factor = call.constant("octave_output_scale_multiplier", 2);
    const std::uint32_t seed_shift = call.seed("octave_seed0_shift", 1);
    for (std::int32_t left = call.integer("octaves", 0, most_octaves); left > 0; --left) {
        noise.add_next();
        noise.next.seed0 += seed_shift;
        noise.next.input_scale *= input_factor;
        noise.next.amplitude *= output_factor;
    }
    return noise.sum;
}

void bind_multioctave(Call& call) {
    call.bind({"x", "y", "persistence", "seed0", "seed1", "octaves", "input_scale", "output_scale",
               "offset_x", "offset_y"},
              6);
}

NodeId variable_persistence_multioctave_noise(Call& call) {
    bind_multioctave(call);
    OctaveSum noise(call);
    const std::int32_t count = call.integer("octaves", 0, most_octaves);
    const NodeId persistence = call.numeric("persistence");
    const NodeId scale = call.graph.number(f64(std::ldexp(std::exchange(noise.next.amplitude, 1), count)));
    for (std::int32_t left = count; left > 0; --left) {
        noise.next.input_scale *= 0.5f;
        noise.add_next();
        noise.sum = call.graph.apply(Op::multiply, noise.sum, left > 1 ? persistence : scale);
    }
    return noise.sum;
}

NodeId multioctave_noise(Call& call) {
    bind_multioctave(call);
    OctaveSum noise(call);
    call.integer("octaves", 0, most_octaves);
    const float octaves = call.constant("octaves");
    const float count = std::ceil(octaves);
    const float growth = 1 / call.constant("persistence");
    noise.next.amplitude = first_amplitude(growth, count, noise.next.amplitude);
    if (count != octaves) noise.next.zoom = std::clamp(fast_exp2(count - octaves), 1.0f, 1.99999f);
    for (; static_cast<float>(noise.next.shifts) < count; ++noise.next.shifts) {
        noise.add_next();
        noise.next.zoom *= 0.5f;
        noise.next.amplitude *= growth;
    }
    return noise.sum;
}

NodeId spot_noise(Call& call) {
    call.bind(
        {"x", "y", "density_expression", "spot_quantity_expression", "spot_radius_expression",
         "spot_favorability_expression", "seed0", "seed1", "basement_value", "maximum_spot_basement_radius",
         "region_size", "skip_offset", "skip_span", "hard_region_target_quantity", "candidate_point_count",
         "candidate_spot_count", "suggested_minimum_candidate_point_spacing"},
        10);
    constexpr auto most_points = static_cast<std::int32_t>(limits::spot_candidates);
    SpotRule rule{};
    rule.expressions = {call.numeric("density_expression"), call.numeric("spot_quantity_expression"),
                        call.numeric("spot_radius_expression"), call.numeric("spot_favorability_expression")};
    rule.seed0 = call.seed0_number();
    rule.seed_term = call.seed0_term();
    rule.seed1 = call.seed("seed1");
    rule.basement = call.constant("basement_value");
    rule.reach = call.constant("maximum_spot_basement_radius");
    rule.region_size = call.integer("region_size", 1, 1 << 24, 512);
    const std::int32_t span = call.integer("skip_span", 1, most_points, 1);
    rule.skip_span = span;
    rule.skip_offset = call.integer("skip_offset", 0, most_points);
    rule.has_hard_target = call.constant("hard_region_target_quantity", 1) > 0 ? 1 : 0;
    rule.point_count = call.has("candidate_spot_count")
                           ? call.integer("candidate_spot_count", 0, most_points / span) * span
                           : call.integer("candidate_point_count", 0, most_points, 256);

    const auto side = static_cast<float>(rule.region_size);
    rule.spacing =
        call.constant("suggested_minimum_candidate_point_spacing",
                      0.5f * std::sqrt(side * side / static_cast<float>(std::max(rule.point_count, 1U))));
    if (!std::isfinite(rule.spacing * rule.spacing)) call.refuse("needs a spacing whose square is finite");
    if (!(rule.reach <= side * limits::spot_reach))
        call.refuse(
            fmt::format("has maximum_spot_basement_radius = {}, expected at most {} times region_size",
                        rule.reach, limits::spot_reach),
            ErrorCode::limit);
    return call.graph.spots(call.numeric("x"), call.numeric("y"), rule);
}

Voronoi::Metric metric_of(const Call& call) {
    constexpr std::array<std::string_view, 4> names{"chebyshev", "manhattan", "euclidean", "minkowski3"};
    if (call.graph[call.any("distance_type")].op != Op::text)
        return static_cast<Voronoi::Metric>(call.integer("distance_type", 0, names.size() - 1));
    const std::string& given = call.text("distance_type");
    const std::size_t index = std::ranges::find(names, given) - names.begin();
    if (index == names.size())
        call.refuse(
            fmt::format("has distance_type = {}, expected one of: {}", quote(given), fmt::join(names, ", ")));
    return static_cast<Voronoi::Metric>(index);
}

template <Voronoi::Output Kind>
NodeId voronoi_noise(Call& call) {
    call.bind({"x", "y", "seed0", "seed1", "grid_size", "distance_type", "jitter"}, 6);
    const Voronoi rule{Kind,
                       metric_of(call),
                       call.seed0_number() + call.seed("seed1"),
                       static_cast<float>(call.integer("grid_size", 1, UINT16_MAX)),
                       call.constant("jitter", 0.5f),
                       call.seed0_term(),
                       call.has_narrow_voronoi ? 1U : 0U};
    if (!(std::abs(rule.jitter) <= limits::voronoi_jitter))
        call.refuse(
            fmt::format("has jitter = {0}, expected -{1} to {1}", rule.jitter, limits::voronoi_jitter),
            ErrorCode::limit);
    if (Kind == Voronoi::Output::pyramid && rule.metric == Voronoi::Metric::minkowski3)
        call.refuse("does not take the distance_type minkowski3, in the game either");
    return call.graph.voronoi(call.numeric("x"), call.numeric("y"), rule);
}

// Each step is flat for the share `strength` of its width, and then climbs to the next.
NodeId terrace(Call& call) {
    call.bind({"value", "strength", "offset", "width"}, 4);
    Graph& graph = call.graph;
    const NodeId strength = call.numeric("strength");
    const NodeId offset = graph.number(f64(call.constant("offset")));
    const NodeId width = graph.number(f64(call.constant("width")));
    const NodeId steps =
        graph.apply(Op::divide, graph.apply(Op::subtract, call.numeric("value"), offset), width);
    const NodeId whole = graph.apply(Op::floor, steps);
    const NodeId part = graph.apply(Op::subtract, steps, whole);
    const NodeId slope = graph.apply(Op::divide, graph.apply(Op::subtract, part, strength),
                                     graph.apply(Op::subtract, graph.number(1), strength));
    const NodeId climbed =
        graph.apply(Op::select, graph.apply(Op::greater, part, strength), slope, Graph::zero);
    return graph.apply(Op::add, graph.apply(Op::multiply, graph.apply(Op::add, climbed, whole), width),
                       offset);
}

struct ArithmeticFunction {
    std::string_view name;
    Op op;
    std::size_t count;
    std::array<std::string_view, 3> parameters;
};

constexpr std::array<ArithmeticFunction, 13> arithmetic_functions{{
    {"abs", Op::absolute, 1, {"value"}},
    {"atan2", Op::arctangent, 2, {"y", "x"}},
    {"ceil", Op::ceiling, 1, {"value"}},
    {"clamp", Op::clamp, 3, {"value", "min", "max"}},
    {"cos", Op::cosine, 1, {"value"}},
    {"floor", Op::floor, 1, {"value"}},
    {"if", Op::select, 3, {"condition", "true_branch", "false_branch"}},
    {"log2", Op::log2, 1, {"value"}},
    {"pow", Op::power, 2, {"value", "exponent"}},
    {"pow_precise", Op::precise_power, 2, {"value", "exponent"}},
    {"ridge", Op::ridge, 3, {"value", "min", "max"}},
    {"sin", Op::sine, 1, {"value"}},
    {"sqrt", Op::square_root, 1, {"value"}},
}};

NodeId call_arithmetic(const ArithmeticFunction& function, Call& call) {
    call.bind({function.parameters.begin(), function.parameters.begin() + function.count}, function.count);
    std::array<NodeId, 3> operands{};
    for (std::size_t i = 0; i < function.count; ++i) operands[i] = call.numeric(function.parameters[i]);
    return call.graph.apply(function.op, operands[0], operands[1], operands[2]);
}

NodeId extreme(Op op, const Call& call) {
    const std::span<const NodeId> values = call.all_numeric(2);
    NodeId result = values[0];
    for (const NodeId value : values.subspan(1)) result = call.graph.apply(op, result, value);
    return result;
}

NodeId expression_in_range(Call& call) {
    const std::span<const NodeId> given = call.all_numeric(5);
    if (given.size() % 3 != 2) call.refuse("needs a multiplier, a cap, and as many lows and highs as values");
    Graph& graph = call.graph;
    const std::size_t count = given.size() / 3;
    const NodeId two = graph.number(2);
    NodeId least = Graph::zero;
    for (std::size_t i = 0; i < count; ++i) {
        const NodeId from = given[2 + count + i];
        const NodeId to = given[2 + 2 * count + i];
        const NodeId half = graph.apply(Op::divide, graph.apply(Op::subtract, to, from), two);
        const NodeId middle = graph.apply(Op::divide, graph.apply(Op::add, from, to), two);
        const NodeId away = graph.apply(Op::absolute, graph.apply(Op::subtract, given[2 + i], middle));
        const NodeId margin = graph.apply(Op::subtract, half, away);
        least = i == 0 ? margin : graph.apply(Op::least, least, margin);
    }
    return graph.apply(Op::least, given[1], graph.apply(Op::multiply, given[0], least));
}

NodeId random_penalty(Call& call) {
    call.bind({"x", "y", "source", "seed", "amplitude"}, 3);
    const Penalty penalty{call.constant("seed", 1), call.constant("amplitude", 1)};
    return call.graph.penalty(call.numeric("x"), call.numeric("y"), call.numeric("source"), penalty);
}

NodeId multisample(Call& call) {
    call.bind({"expression", "offset_x", "offset_y"}, 3);
    return call.graph.multisample({call.numeric("expression"), call.integer("offset_x", -128, 127),
                                   call.integer("offset_y", -128, 127)});
}

NodeId noise_layer_id(Call& call) {
    call.bind({"value"}, 1);
    call.text("value");
    return call.graph.number(call.seed("value"));
}

constexpr float unbounded = std::numeric_limits<float>::infinity();

struct Nearest {
    NodeId dx, dy, squared;
};

Nearest nearest_point(const Call& call, const PositionLists& lists) {
    Graph& graph = call.graph;
    const Node list = graph[call.any("points")];
    if (list.op != Op::positions)
        call.refuse("needs starting_positions or starting_lake_positions for points");
    const bool are_lakes = list.detail == 1;
    std::size_t input = seed_variables.size();
    const auto coordinate = [&](float value) {
        return are_lakes ? graph.seed_input(input++, f64(value)) : graph.number(f64(value));
    };
    std::optional<Nearest> best;
    for (const Point& point : lists.at(to_size(list.detail))) {
        const NodeId dx = graph.apply(Op::subtract, call.numeric("x"), coordinate(point.x));
        const NodeId dy = graph.apply(Op::subtract, call.numeric("y"), coordinate(point.y));
        const NodeId dx2 = graph.apply(Op::multiply, dx, dx);
        const NodeId squared = graph.apply(Op::add, dx2, graph.apply(Op::multiply, dy, dy));
        if (!best) {
            best = {dx, dy, squared};
            continue;
        }
        const NodeId is_nearer = graph.apply(Op::less, squared, best->squared);
        best = {graph.apply(Op::select, is_nearer, dx, best->dx),
                graph.apply(Op::select, is_nearer, dy, best->dy),
                graph.apply(Op::least, squared, best->squared)};
    }
    return best.value_or(Nearest{Graph::zero, Graph::zero, graph.number(f64(unbounded))});
}

NodeId distance_from_nearest_point(Call& call, const PositionLists& lists) {
    call.bind({"x", "y", "points", "maximum_distance"}, 3);
    Graph& graph = call.graph;
    const NodeId squared = nearest_point(call, lists).squared;
    const NodeId distance = graph.apply(Op::square_root, squared);
    const float most = call.constant("maximum_distance", unbounded);
    if (most == unbounded) return distance;
    const NodeId is_near = graph.apply(Op::less, squared, graph.number(f64(most * most)));
    return graph.apply(Op::select, is_near, distance, graph.number(f64(most)));
}

using Function = NodeId (*)(Call&);

constexpr std::array<std::pair<std::string_view, Function>, 14> other_functions{{
    {"basis_noise", basis_noise},
    {"expression_in_range", expression_in_range},
    {"multioctave_noise", multioctave_noise},
    {"multisample", multisample},
    {"noise_layer_id", noise_layer_id},
    {"quick_multioctave_noise", quick_multioctave_noise},
    {"random_penalty", random_penalty},
    {"spot_noise", spot_noise},
    {"terrace", terrace},
    {"variable_persistence_multioctave_noise", variable_persistence_multioctave_noise},
    {"voronoi_cell_id", voronoi_noise<Voronoi::Output::cell_id>},
    {"voronoi_facet_noise", voronoi_noise<Voronoi::Output::facet>},
    {"voronoi_pyramid_noise", voronoi_noise<Voronoi::Output::pyramid>},
    {"voronoi_spot_noise", voronoi_noise<Voronoi::Output::spot>},
}};

}  // namespace

std::optional<NodeId> call_built_in(std::string_view name, Call& call, const PositionLists& lists) {
    if (name == "min" || name == "max") return extreme(name == "min" ? Op::least : Op::greatest, call);
    for (const ArithmeticFunction& function : arithmetic_functions) {
        if (function.name == name) return call_arithmetic(function, call);
    }
    for (const auto& [known, function] : other_functions) {
        if (known == name) return function(call);
    }
    if (name == "distance_from_nearest_point") return distance_from_nearest_point(call, lists);
    if (name == "distance_from_nearest_point_x" || name == "distance_from_nearest_point_y") {
        call.bind({"x", "y", "points"}, 3);
        const Nearest nearest = nearest_point(call, lists);
        return name.back() == 'x' ? nearest.dx : nearest.dy;
    }
    return std::nullopt;
}

}  // namespace urtext::factorio
