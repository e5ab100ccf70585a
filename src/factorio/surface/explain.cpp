#include "core/failure.hpp"
#include "factorio/surface/queue.hpp"
#include "factorio/surface/worker_pool.hpp"
#include "urtext/core/text.hpp"

namespace urtext::factorio {
namespace {

std::string argument_text(const WrittenMinimum& minimum, std::size_t index) {
    const std::vector<std::size_t>& bounds = minimum.call->argument_bounds;
    std::string text;
    for (const std::string_view word :
         split_words(std::string_view(minimum.source->text)
                         .substr(bounds[index] + 1, bounds[index + 1] - bounds[index] - 1)))
        text.append(text.empty() ? "" : " ").append(word);
    return text;
}

/// The cliffiness, and then what it would be with each operand of its `min` in that one's place. The `min` is
/// looked for through operations that have one operand that varies, as in `(min(a, b) >= 1) * 10`.
std::vector<NodeId> gate_fields(Compiler& compiler, std::vector<CliffinessGate>& gates) {
    Graph& graph = compiler.graph();
    std::vector<NodeId> fields{compiler.field("cliffiness")};
    const auto varies = [&](NodeId id) { return !graph.is_number(id); };
    std::vector<Node> path;
    NodeId at = fields[0];
    while (compiler.written_minimum(at) == nullptr) {
        const Node node = graph[at];
        if (!is_arithmetic(node.op) || std::ranges::count_if(node.operands, varies) != 1) return fields;
        path.push_back(node);
        at = *std::ranges::find_if(node.operands, varies);
    }
    std::ranges::reverse(path);
    const WrittenMinimum& minimum = *compiler.written_minimum(at);
    for (std::size_t i = 0; i < minimum.operands.size(); ++i) {
        NodeId alone = minimum.operands[i];
        for (Node node : path) {
            std::ranges::replace_if(node.operands, varies, alone);
            alone = graph.apply(node.op, node.operands[0], node.operands[1], node.operands[2]);
        }
        fields.push_back(alone);
        gates.push_back({argument_text(minimum, i)});
    }
    return fields;
}

struct Explainer {
    explicit Explainer(const Generator& generator) : queue(generator) {}

    CliffQueue queue;
    std::optional<Evaluator> gates;
};

void count_uncrossed(const CliffRule& rule, float a, float b, CliffExplanation& counts) {
    if (a < 0 || b < 0) {
        ++counts.below_zero;
    } else if (std::max(a, b) <= rule.elevation_0) {
        ++counts.below_first_level;
    } else {
        ++counts.between_levels;
    }
}

/// `fields` are those of gate_fields().
void count_edges(const CliffRule& rule, const CornerValues& elevation, Crossings crossings,
                 std::span<const CornerValues> fields, CliffExplanation& counts) {
    std::uint64_t open = 0;
    for (std::size_t edge = 0; edge < edge_count; ++edge) {
        if (crossings[edge] == Crossing::none) {
            count_uncrossed(rule, elevation[edge_corners[edge].first], elevation[edge_corners[edge].second],
                            counts);
        } else if (is_open(fields[0], edge)) {
            ++open;
        } else {
            crossings[edge] = Crossing::none;
            ++counts.closed_by_cliffiness;
            const auto closers = std::ranges::count_if(
                fields.subspan(1), [&](const CornerValues& gate) { return !is_open(gate, edge); });
            for (std::size_t gate = 0; gate < counts.gates.size(); ++gate) {
                if (is_open(fields[gate + 1], edge)) continue;
                ++counts.gates[gate].closed;
                if (closers == 1) ++counts.gates[gate].closed_alone;
            }
        }
    }
    repair(crossings);
    const std::uint64_t crossed = edge_count - std::ranges::count(crossings, Crossing::none);
    counts.crossed += crossed;
    counts.cleared_by_repair += open - crossed;
}

}  // namespace

Result<CliffExplanation> explain_cliffs(const Surface& surface, const Area& area,
                                        const CliffOptions& options) {
    return guarded({}, [&] {
        const Generator& generator = generator_of(surface);
        const ChunkRange chunks(area);
        CliffExplanation counts;
        if (generator.cliff() == nullptr) return counts;
        counts.chunks = chunks.size();
        counts.edges = chunks.size() * edge_count;
        const Program program =
            generator.compile([&](Compiler& compiler) { return gate_fields(compiler, counts.gates); });
        counts.is_threshold_nan = has_nan_threshold(generator);
        if (counts.is_threshold_nan) counts.gates.clear();

        Tally tally(options.progress, 4 * chunks.size());  // The edges, and the three stages.
        std::mutex counting;
        WorkerPool<Explainer>(generator, options.jobs)
            .run(chunks.size(), [&](Explainer& explainer, std::size_t i) {
                const CornerValues elevation = explainer.queue.elevation_of(chunks[i]);
                Crossings crossings;
                std::vector<CornerValues> fields;
                if (find_crossings(generator.cliff_rule(), elevation, crossings)) {
                    if (!explainer.gates) explainer.gates.emplace(program, generator.kernels());
                    explainer.gates->run(Batch(lattice_of(chunks[i])));
                    for (std::size_t field = 0; field < program.outputs.size(); ++field)
                        fields.push_back(corner_values(explainer.gates->output(field)));
                }
                const std::scoped_lock lock(counting);
                count_edges(generator.cliff_rule(), elevation, crossings, fields, counts);
                tally.add();
            });
        // The NaN threshold explains why there is no cliff. Running the stages would fail on it.
        if (counts.is_threshold_nan && counts.crossed == 0) return counts;

        const auto count_at = [&](Stage stage) {
            std::uint64_t count = 0;
            unwrap(stream_cliffs(surface, area, {stage, options.jobs, options.resources, options.isolated},
                                 [&](std::span<const Cliff> cliffs, std::int32_t /*y_reached*/) {
                                     count += cliffs.size();
                                     tally.add(chunks.columns);
                                     return true;
                                 }));
            return count;
        };
        counts.queued = count_at(Stage::queue);
        counts.on_preview = count_at(Stage::preview);
        counts.on_map = count_at(Stage::map);
        return counts;
    });
}

}  // namespace urtext::factorio
