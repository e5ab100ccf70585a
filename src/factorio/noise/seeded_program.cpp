#include "factorio/noise/seeded_program.hpp"

#include "core/sizes.hpp"
#include "factorio/noise/seed_inputs.hpp"

namespace urtext::factorio {

SeededProgram::SeededProgram(const Environment& environment, Seeding seeding, const Outputs& outputs,
                             const Kernels& kernels)
    : compiler_(environment, seeding),
      starts_(environment.positions[0]),
      program_(compiled(outputs)),
      evaluator_(program_, kernels) {
    const Graph& graph = compiler_.graph();
    values_.resize(graph.size());
    for (NodeId id = 0; id < graph.size(); ++id) {
        if (graph.is_number(id)) values_[id] = graph.number_of(id);
        if (graph.is_term(id)) terms_.push_back(id);
    }
    find_places(program_);
}

Program SeededProgram::compiled(const Outputs& outputs) {
    const std::vector<NodeId> roots = outputs(compiler_);
    return schedule(compiler_.graph(), roots, tables_);
}

void SeededProgram::find_places(Program& program) {
    for (const auto& [index, term] : program.terms) constants_.emplace_back(&program.constants[index], term);
    for (NoiseLayer& layer : program.layers) {
        if (layer.seed_term != Graph::zero) layers_.push_back(&layer);
    }
    for (Voronoi& rule : program.voronois) words_.push_back({&rule.seed, rule.seed, rule.seed_term});
    for (auto& [rule, inner] : program.spots) {
        words_.push_back({&rule.seed0, rule.seed0, rule.seed_term});
        find_places(*inner);
    }
    for (const Program::Resampled& resampled : program.resampled) find_places(*resampled.program);
}

void SeededProgram::work_out_terms(std::uint32_t seed) {
    const auto variables = seed_variables_for(seed);
    inputs_.assign(variables.begin(), variables.end());
    for (const Point& lake : starting_lakes(seed, starts_))
        inputs_.insert(inputs_.end(), {f64(lake.x), f64(lake.y)});
    for (const NodeId id : terms_) {
        const auto& [op, operands, detail] = compiler_.graph()[id];
        values_[id] = op == Op::seed_input ? inputs_[to_size(detail)]
                                           : fold(static_cast<Op>(detail), values_[operands[0]],
                                                  values_[operands[1]], values_[operands[2]]);
    }
}

bool SeededProgram::take_seed(std::uint32_t seed) {
    work_out_terms(seed);
    for (const auto& [term, excluded] : compiler_.graph().assumptions()) {
        if (std::bit_cast<std::uint32_t>(f32(values_[term])) == std::bit_cast<std::uint32_t>(excluded))
            return false;
    }
    for (const auto& [lanes, term] : constants_) lanes->fill(f32(values_[term]));
    for (const auto& [place, base, term] : words_) *place = base + low_word(values_[term]);
    // Neighbouring seeds share most of their tables, so the recent ones are worth keeping.
    constexpr std::size_t most_tables = 256;
    if (tables_.size() > most_tables + layers_.size()) tables_ = {};
    for (NoiseLayer* layer : layers_)
        layer->take_tables(layer->seed0 + low_word(values_[layer->seed_term]), tables_);
    evaluator_.notice_new_seed();
    return true;
}

}  // namespace urtext::factorio
