#include <utility>

#include <fmt/core.h>

#include "core/limits.hpp"
#include "factorio/noise/arithmetic.hpp"
#include "factorio/noise/functions.hpp"

namespace urtext::factorio {
namespace {

/// Builds a sum of octaves from the parameters that all noise functions have.
struct OctaveSum {
    explicit OctaveSum(const Call& call)
        : graph(call.graph),
          x(call.numeric("x")),
          y(call.numeric("y")),
          next{call.seed("seed0"),
               call.seed("seed1"),
               call.constant("input_scale", 1),
               call.constant("output_scale", 1),
               call.constant("offset_x"),
               call.constant("offset_y")} {}

    void add_next() { sum = graph.add_octave(x, y, sum, next); }

    Graph& graph;
    NodeId x, y;
    Octave next;
    NodeId sum = Graph::zero;
};

constexpr auto most_octaves = static_cast<std::int32_t>(limits::noise_octaves);

// So that the sum has the spread of a single octave.
float first_amplitude(float growth, float count, float output_scale) {
    if (growth == 0) return output_scale;
    if (growth == 1) return f32(f64(output_scale) / std::sqrt(f64(count)));
    const float ratio = (growth * growth - 1) / (fast_exp2(fast_log2(growth * growth) * count) - 1);
    return f32(std::sqrt(f64(ratio)) * f64(output_scale));
}

}  // namespace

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

NodeId variable_persistence_multioctave_noise(Call& call) {
    call.bind({"x", "y", "persistence", "seed0", "seed1", "octaves", "input_scale", "output_scale",
               "offset_x", "offset_y"},
              6);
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
    call.bind({"x", "y", "persistence", "seed0", "seed1", "octaves", "input_scale", "output_scale",
               "offset_x", "offset_y"},
              6);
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
    rule.seed0 = call.seed("seed0");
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

}  // namespace urtext::factorio
