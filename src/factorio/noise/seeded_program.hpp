// Expressions that are compiled once, and then run for one seed after another.
//
// In an open graph, whatever follows from the seed alone is a term, whose value is filled in later. The game
// simplifies by the values of constants, so a seed that makes a term 0 or 1 may give a graph of another
// shape. Such a seed is compiled by itself, and so is every seed if a term is something like a noise's scale.
#pragma once

#include <functional>

#include "factorio/noise/compiler.hpp"
#include "factorio/noise/evaluator.hpp"

namespace urtext::factorio {

/// For one thread. Faults are thrown as Failures.
class SeededProgram {
public:
    using Outputs = std::function<std::vector<NodeId>(Compiler&)>;

    /// For the environment's own seed, or with Seeding::open for whichever is given to take_seed().
    SeededProgram(const Environment& environment, Seeding seeding, const Outputs& outputs,
                  const Kernels& kernels);
    SeededProgram(const SeededProgram&) = delete;
    SeededProgram& operator=(const SeededProgram&) = delete;

    /// False if this seed needs a program of its own.
    bool take_seed(std::uint32_t seed);

    const Program& program() const { return program_; }
    Evaluator& evaluator() { return evaluator_; }

private:
    /// A seed0 that is `base` plus a term.
    struct SeedWord {
        std::uint32_t* place;
        std::uint32_t base;
        NodeId term;
    };

    Program compiled(const Outputs& outputs);
    void find_places(Program& program);
    void work_out_terms(std::uint32_t seed);

    Compiler compiler_;
    std::vector<Point> starts_;
    TableCache tables_;
    Program program_;
    Evaluator evaluator_;

    std::vector<double> values_;  // Of each node that is a number or a term.
    std::vector<NodeId> terms_;
    std::vector<double> inputs_;
    std::vector<std::pair<std::array<float, lane_group>*, NodeId>> constants_;
    std::vector<NoiseLayer*> layers_;
    std::vector<SeedWord> words_;
};

}  // namespace urtext::factorio
