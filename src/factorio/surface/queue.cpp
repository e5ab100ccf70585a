#include "factorio/surface/queue.hpp"

namespace urtext::factorio {
namespace {

CornerValues spread_over_corners(const Batch& sites, const float* values) {
    CornerValues corners{};
    for (std::size_t site = 0; site < sites.count; ++site)
        corners[static_cast<std::size_t>(sites.down[site] * lattice_side + sites.across[site])] =
            values[site];
    return corners;
}

void refuse_nan_corners(const Generator& generator, std::string_view what, Chunk chunk,
                        const CornerValues& corners) {
    std::int32_t has_nan = 0;
    for (const float value : corners) has_nan |= -static_cast<std::int32_t>(std::isnan(value));
    if (has_nan == 0) return;
    const Batch lattice(lattice_of(chunk));
    for (std::size_t i = 0; i < corner_count; ++i) {
        if (std::isnan(corners[i]))
            generator.refuse_value(
                what, position_of(lattice, i / lattice_side * lattice.frame.stride() + i % lattice_side));
    }
}

}  // namespace

bool has_nan_threshold(const Generator& generator) {
    const Program& program = generator.program(Fields::cliffiness);
    const auto is_nan = [&](const Operand& operand) {
        return operand.is_constant && std::isnan(program.constants[operand.index][0]);
    };
    return std::ranges::any_of(program.instructions, [&](const Instruction& instruction) {
        return is_comparison(instruction.op) && std::ranges::any_of(instruction.operands, is_nan);
    });
}

CornerValues corner_values(const float* padded_rows) {
    CornerValues corners;
    for (std::size_t row = 0; row < lattice_side; ++row)
        std::copy_n(padded_rows + row * padded(lattice_side), lattice_side, &corners[row * lattice_side]);
    return corners;
}

CliffQueue::CliffQueue(const Generator& generator)
    : generator_(generator),
      rule_(generator.cliff_rule()),
      elevation_(generator.program(Fields::cliff_elevation), generator.kernels()),
      cliffiness_(generator.program(Fields::cliffiness), generator.kernels()) {
    knots_.start(Batch::Shape::sites);
    for (const std::size_t row : knots) {
        for (const std::size_t column : knots)
            knots_.add(static_cast<float>(column), static_cast<float>(row));
    }
    knots_.finish();
}

CornerValues CliffQueue::elevation_of(Chunk chunk) {
    CornerValues elevation;
    if (rule_.smoothing == 1) {
        knots_.frame = lattice_of(chunk);
        elevation_.run(knots_);
        elevation = spread_over_corners(knots_, elevation_.output(0));
    } else {
        elevation_.run(Batch(lattice_of(chunk)));
        elevation = corner_values(elevation_.output(0));
    }
    if (rule_.smoothing != 0) elevation = smoothed(elevation, rule_.smoothing);
    refuse_nan_corners(generator_, "cliff_elevation is NaN", chunk, elevation);
    return elevation;
}

// The cliffiness is by far the costlier field on Nauvis, and is needed only at the ends of a crossing.
bool CliffQueue::close_gated_edges(Chunk chunk, Crossings& crossings) {
    std::array<bool, corner_count> is_needed{};
    for (std::size_t edge = 0; edge < edge_count; ++edge) {
        if (crossings[edge] != Crossing::none)
            is_needed[edge_corners[edge].first] = is_needed[edge_corners[edge].second] = true;
    }
    gated_.start(Batch::Shape::sites, lattice_of(chunk));
    for (std::size_t row = 0; row < lattice_side; ++row) {
        for (std::size_t column = 0; column < lattice_side; ++column) {
            if (is_needed[row * lattice_side + column])
                gated_.add(static_cast<float>(column), static_cast<float>(row));
        }
    }
    gated_.finish();
    cliffiness_.run(gated_);
    const CornerValues cliffiness = spread_over_corners(gated_, cliffiness_.output(0));
    refuse_nan_corners(generator_, "cliffiness is NaN", chunk, cliffiness);

    bool is_any_left = false;
    for (std::size_t edge = 0; edge < edge_count; ++edge) {
        if (crossings[edge] == Crossing::none) continue;
        if (!is_open(cliffiness, edge)) crossings[edge] = Crossing::none;
        is_any_left |= crossings[edge] != Crossing::none;
    }
    return is_any_left;
}

bool CliffQueue::find(Chunk chunk, ChunkCliffs& cliffs) {
    Crossings crossings;
    if (!find_crossings(rule_, elevation_of(chunk), crossings) || !close_gated_edges(chunk, crossings))
        return false;
    repair(crossings);
    cliffs = cliffs_of(crossings);
    return true;
}

}  // namespace urtext::factorio
