#include "core/failure.hpp"
#include "factorio/surface/gates.hpp"
#include "factorio/surface/queue.hpp"
#include "factorio/surface/worker_pool.hpp"

namespace urtext::factorio {
namespace {

struct Explainer {
    explicit Explainer(const Generator& generator) : queue(generator) {}

    CliffQueue queue;
    std::optional<Evaluator> gates;
};

/// `fields` are those of gate_fields().
void count_edges(const CliffRule& rule, const CornerValues& elevation, Crossings crossings,
                 std::span<const CornerValues> fields, CliffExplanation& counts) {
    std::uint64_t open = 0;
    for (std::size_t edge = 0; edge < edge_count; ++edge) {
        if (crossings[edge] == Crossing::none) {
            const std::array uncrossed{&counts.below_zero, &counts.below_first_level, &counts.between_levels};
            ++*uncrossed.at(static_cast<std::size_t>(why_uncrossed(rule, elevation, edge)));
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
        counts.edges = chunks.count() * edge_count;
        const Program program =
            generator.compile([&](Compiler& compiler) { return gate_fields(compiler, counts.gates); });
        counts.is_threshold_nan = has_nan_threshold(generator);
        if (counts.is_threshold_nan) counts.gates.clear();

        Tally tally(options.progress, 4 * chunks.count());  // The edges, and the three stages.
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
            unwrap(stream_cliffs(surface, area,
                                 {stage, options.jobs, options.resources, options.isolated, tally.repeater()},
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
