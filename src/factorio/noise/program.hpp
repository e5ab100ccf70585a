// A graph as a list of instructions, each of which runs over a whole batch of positions.
#pragma once

#include <memory>
#include <span>

#include "factorio/noise/graph.hpp"
#include "factorio/noise/tables.hpp"

namespace urtext::factorio {

/// Registers are padded to a multiple of this many values, which no kernel's vector exceeds.
constexpr std::size_t lane_group = 8;

constexpr std::size_t padded(std::size_t count) {
    return (count + lane_group - 1) / lane_group * lane_group;
}

struct Operand {
    std::uint32_t index = 0;  ///< Of a register, or of a constant.
    bool is_constant = true;

    bool operator==(const Operand&) const = default;
};

struct Instruction {
    Op op;
    std::uint32_t target;  ///< A register.
    std::array<Operand, 3> operands;
    std::uint32_t detail = 0;  ///< An index into the program's list for `op`.
    std::uint32_t offset = 0;  ///< Of a multisample, into its offsets.
};

struct NoiseLayer : Octave {
    std::shared_ptr<const NoiseTables> tables;
    std::uint8_t salt = 0;
    bool is_at_position = false;  ///< Its x and y are the bare variables, so a grid takes the grid kernel.

    double shift() const { return shifts * 17.17; }

    void take_tables(std::uint32_t seed, TableCache& cache) {
        tables = cache.of(NoiseTables::word_of(seed, seed1));
        salt = tables->salts[seed1 & 255];
    }
};

struct Offset {
    std::int32_t dx, dy;
};

struct Program {
    struct Spots {
        SpotRule rule;
        std::unique_ptr<Program> program;  ///< Has the rule's four expressions as its outputs.
    };

    /// All the multisamples of one expression, which is run once on a larger batch.
    struct Resampled {
        std::vector<Offset> offsets;
        std::unique_ptr<Program> program;
    };

    /// A constant that differs between seeds.
    struct Term {
        std::uint32_t constant;
        NodeId node;
    };

    std::vector<Instruction> instructions;
    std::vector<std::uint32_t> outputs;  ///< Registers.
    std::uint32_t register_count = 0;
    std::vector<std::array<float, lane_group>> constants;
    std::vector<Term> terms;
    std::vector<NoiseLayer> layers;
    std::vector<Voronoi> voronois;
    std::vector<Penalty> penalties;
    std::vector<Spots> spots;
    std::vector<Resampled> resampled;
    /// It has a random_penalty, so a value depends on which other positions are in the batch.
    bool needs_whole_batch = false;
    /// It is of an open graph, and its values may differ between seeds.
    bool reads_seed = false;
};

Program schedule(const Graph& graph, std::span<const NodeId> outputs, TableCache& tables);

}  // namespace urtext::factorio
