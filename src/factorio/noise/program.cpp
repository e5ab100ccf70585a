#include "factorio/noise/program.hpp"

#include "core/failure.hpp"
#include "core/limits.hpp"

namespace urtext::factorio {
namespace {

class Scheduler {
public:
    Scheduler(const Graph& graph, TableCache& tables, std::uint64_t& steps, std::size_t depth)
        : graph_(graph), tables_(tables), steps_(steps), depth_(depth) {}

    Program build(std::span<const NodeId> outputs) {
        NodeId end = 1;
        for (const NodeId output : outputs) end = std::max(end, output + 1);
        if (depth_ > limits::nested_batches)
            fail(ErrorCode::limit, {}, "multisample and spot_noise are nested more than {} deep",
                 limits::nested_batches);
        steps_ += end;
        if (steps_ > limits::expression_steps)
            fail(ErrorCode::limit, {}, "the expression has too many uses of multisample and spot_noise");

        find_last_uses(outputs, end);
        places_.resize(end);
        places_[Graph::zero] = constant(Graph::zero);
        for (NodeId id = Graph::zero + 1; id < end; ++id) {
            if (last_use_[id] != unused) places_[id] = graph_.is_constant(id) ? constant(id) : emit(id);
        }
        for (const NodeId output : outputs) {
            Operand place = places_[output];
            if (place.is_constant) {
                program_.instructions.push_back({Op::copy, program_.register_count, {place}});
                place.index = program_.register_count++;
            }
            program_.outputs.push_back(place.index);
        }
        return std::move(program_);
    }

private:
    static constexpr NodeId unused = 0;

    void find_last_uses(std::span<const NodeId> outputs, NodeId end) {
        last_use_.assign(end, unused);
        for (const NodeId output : outputs) last_use_[output] = end;
        for (NodeId id = end - 1; id > 0; --id) {
            if (last_use_[id] == unused) continue;
            for (const NodeId operand : graph_[id].operands)
                last_use_[operand] = std::max(last_use_[operand], id);
        }
    }

    Operand constant(NodeId id) {
        const bool is_term = graph_.is_term(id);
        program_.constants.emplace_back().fill(is_term ? 0 : graph_.float_of(id));
        if (is_term) program_.terms.push_back({last_index(program_.constants), id});
        program_.reads_seed |= is_term;
        return {last_index(program_.constants), true};
    }

    Operand emit(NodeId id) {
        const Node& node = graph_[id];
        Instruction instruction{node.op};
        for (std::size_t i = 0; i < node.operands.size(); ++i)
            instruction.operands[i] = places_[node.operands[i]];
        add_detail(id, instruction);

        // Spot noise alone reads an operand after it has written the same lane of its result.
        if (node.op != Op::spot_noise) release_operands(id);
        if (free_.empty()) free_.push_back(program_.register_count++);
        instruction.target = free_.back();
        free_.pop_back();
        release_operands(id);
        program_.instructions.push_back(instruction);
        return {instruction.target, false};
    }

    void release_operands(NodeId id) {
        for (const NodeId operand : graph_[id].operands) {
            if (places_[operand].is_constant || last_use_[operand] != id) continue;
            free_.push_back(places_[operand].index);
            last_use_[operand] = unused;
        }
    }

    void add_detail(NodeId id, Instruction& instruction) {
        const Node& node = graph_[id];
        if (node.op == Op::octave) {
            const Octave& octave = graph_.octave_of(id);
            program_.layers.push_back(
                {octave, {}, 0, node.operands[0] == Graph::x && node.operands[1] == Graph::y});
            program_.layers.back().take_tables(octave.seed0, tables_);
            program_.reads_seed |= octave.seed_term != Graph::zero;
            instruction.detail = last_index(program_.layers);
        } else if (node.op == Op::voronoi) {
            program_.voronois.push_back(graph_.voronoi_of(id));
            program_.reads_seed |= graph_.voronoi_of(id).seed_term != Graph::zero;
            instruction.detail = last_index(program_.voronois);
        } else if (node.op == Op::random_penalty) {
            program_.penalties.push_back(graph_.penalty_of(id));
            program_.needs_whole_batch = true;
            instruction.detail = last_index(program_.penalties);
        } else if (node.op == Op::spot_noise) {
            const SpotRule& rule = graph_.spot_rule_of(id);
            program_.spots.push_back({rule, nested(rule.expressions)});
            program_.reads_seed |= rule.seed_term != Graph::zero;
            instruction.detail = last_index(program_.spots);
        } else if (node.op == Op::multisample) {
            add_multisample(graph_.multisample_of(id), instruction);
        }
    }

    void add_multisample(const Multisample& sample, Instruction& instruction) {
        const auto [entry, is_new] =
            resampled_.try_emplace(sample.expression, static_cast<std::uint32_t>(program_.resampled.size()));
        if (is_new) program_.resampled.push_back({.program = nested(std::array{sample.expression})});
        Program::Resampled& resampled = program_.resampled[entry->second];
        resampled.offsets.push_back({sample.dx, sample.dy});
        program_.needs_whole_batch |= resampled.program->needs_whole_batch;
        instruction.detail = entry->second;
        instruction.offset = last_index(resampled.offsets);
    }

    std::unique_ptr<Program> nested(std::span<const NodeId> outputs) {
        auto inner = std::make_unique<Program>(Scheduler(graph_, tables_, steps_, depth_ + 1).build(outputs));
        program_.reads_seed |= inner->reads_seed;
        return inner;
    }

    static std::uint32_t last_index(const auto& list) { return static_cast<std::uint32_t>(list.size() - 1); }

    const Graph& graph_;
    TableCache& tables_;
    std::uint64_t& steps_;
    std::size_t depth_;
    Program program_;
    std::vector<NodeId> last_use_;
    std::vector<Operand> places_;
    std::vector<std::uint32_t> free_;
    std::unordered_map<NodeId, std::uint32_t> resampled_;
};

// The worst-case cost of one position, with no spot region cached. Nesting multiplies the cost, so without a
// limit a short expression could run for years.
double steps_per_position(const Program& program) {
    auto steps = static_cast<double>(program.instructions.size());
    for (const auto& [rule, inner] : program.spots) {
        const double regions_across =
            1 + 2 * static_cast<double>(std::max(rule.reach, 0.0f)) / rule.region_size;
        const double points = rule.point_count;
        steps +=
            regions_across * regions_across * points * (points + steps_per_position(*inner) / rule.skip_span);
    }
    for (const auto& [offsets, inner] : program.resampled)
        steps += static_cast<double>(offsets.size()) * steps_per_position(*inner);
    return steps;
}

}  // namespace

Program schedule(const Graph& graph, std::span<const NodeId> outputs, TableCache& tables) {
    std::uint64_t steps = 0;
    Program program = Scheduler(graph, tables, steps, 0).build(outputs);
    if (steps_per_position(program) > limits::position_steps)
        fail(ErrorCode::limit, {},
             "through spot_noise or multisample, one position may take more than {} steps",
             limits::position_steps);
    return program;
}

}  // namespace urtext::factorio
