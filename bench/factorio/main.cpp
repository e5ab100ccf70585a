// Factorio's generator on one thread, beside a scalar point kernel. docs/performance.md has the method.
#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "factorio/noise/evaluator.hpp"
#include "factorio/scalar_kernel.hpp"
#include "factorio/surface/generator.hpp"
#include "support/measure.hpp"
#include "support/memory.hpp"
#include "support/results.hpp"
#include "urtext/factorio/search.hpp"

namespace urtext::bench {
namespace {

using namespace factorio;
using testing::value_of;

constexpr std::uint32_t seed = 123456;
constexpr int rounds = 9;

Surface surface_of(const Definitions& stock, std::string_view planet, bool plain = false) {
    Settings settings = value_of(stock.settings(planet, 0));
    settings.surface_seed = seed;
    return value_of(Surface::create(stock, settings, {plain}));
}

/// The tiles of 32 by 32 chunks, and the noise of the corpus's grid capture on them.
class KernelCase {
public:
    static constexpr double value_count = 1 << 20;

    explicit KernelCase(const Surface& surface)
        : program_(generator_of(surface).compile(expression)), evaluator_(program_, tuned_kernels()) {
        for (std::size_t i = 0; i < chunks_.size(); ++i) {
            for (std::size_t tile = 0; tile < chunk_tiles; ++tile)
                points_.push_back({static_cast<float>(chunks_[i].tile_x(tile)),
                                   static_cast<float>(chunks_[i].tile_y(tile))});
        }
        scalar_values_.resize(points_.size());
        grid_values_.resize(points_.size());
        run_scalar();
        run_grid();
        if (scalar_values_ != value_of(value_of(surface.compile(expression)).at(points_)))
            throw std::runtime_error("the scalar kernel and our point kernel disagree");
        // The game's grid kernel differs from its point kernel in the last bits.
        if (!std::ranges::equal(scalar_values_, grid_values_,
                                [](float a, float b) { return std::abs(a - b) < 2e-6f; }))
            throw std::runtime_error("the scalar kernel and our grid kernel disagree");
    }

    void run_scalar() { scalar_basis_noise(tables_, tables_.salts[77], 0.0731f, points_, scalar_values_); }

    void run_grid() {
        for (std::size_t i = 0; i < chunks_.size(); ++i) {
            evaluator_.run(Batch(chunks_[i].tiles()));
            std::copy_n(evaluator_.output(0), chunk_tiles, &grid_values_[i * chunk_tiles]);
        }
    }

private:
    static constexpr const char* expression = "basis_noise(x, y, map_seed, 77, 0.0731)";

    ChunkRange chunks_{Area{-512, -512, 512, 512}};
    NoiseTables tables_{NoiseTables::word_of(seed, 77)};
    Program program_;
    Evaluator evaluator_;
    std::vector<Point> points_;
    std::vector<float> scalar_values_, grid_values_;
};

struct Pace {
    double scalar_value, ours;  // Seconds.
};

/// The medians of interleaved rounds. `work` does `count` of something.
Pace pace_of(KernelCase& kernel, double count, const auto& work) {
    std::vector<double> scalar;
    std::vector<double> ours;
    for (int round = 0; round < rounds; ++round) {
        scalar.push_back(time_of([&] { kernel.run_scalar(); }) / KernelCase::value_count);
        ours.push_back(time_of(work) / count);
    }
    std::ranges::sort(scalar);
    std::ranges::sort(ours);
    return {scalar[rounds / 2], ours[rounds / 2]};
}

/// In scalar values for each chunk's queue. The time includes compiling the fields and listing the cliffs.
double queue_cost(const Definitions& stock, std::string_view planet, KernelCase& kernel) {
    constexpr Area area{-1024, -1024, 1024, 1024};
    const auto queue = [&](bool plain) {
        return value_of(find_cliffs(surface_of(stock, planet, plain), area, {Stage::queue, 1}));
    };
    std::vector<Cliff> cliffs;
    const Pace pace = pace_of(kernel, 4096, [&] { cliffs = queue(false); });
    if (cliffs != queue(true)) throw std::runtime_error("the tuned and the plain code give different cliffs");
    const double map =
        time_of([&] { value_of(find_cliffs(surface_of(stock, planet), area, {Stage::map, 1})); });
    fmt::print(stderr, "{}: {} cliffs queued, {:.0f} chunks/s; the map, {:.0f} chunks/s\n", planet,
               cliffs.size(), 1 / pace.ours, 4096 / map);
    return pace.ours / pace.scalar_value;
}

void report_search(const Definitions& stock, std::string_view condition, Stage stage, std::int32_t step) {
    const Search search{.last_seed = 99,
                        .conditions = {value_of(parse_condition(condition))},
                        .step = step,
                        .stage = stage,
                        .jobs = 1};
    std::size_t hits = 0;
    const double seconds = time_of([&] {
        value_of(
            search_seeds(stock, value_of(stock.settings("nauvis", 0)), search, [&](const SeedResult& result) {
                hits += result.is_hit ? 1 : 0;
                return true;
            }));
    });
    fmt::print(stderr, "search \"{}\", stage {}, step {}: {:.0f} seeds/s, {} hits in 100\n", condition,
               stage == Stage::map ? "map" : "queue", step, 100 / seconds, hits);
}

void report_streaming(const Definitions& stock) {
    std::size_t count = 0;
    double seconds = 0;
    const auto stream = [&] {
        value_of(stream_cliffs(surface_of(stock, "nauvis"), {-10'000, -10'000, 10'000, 10'000},
                               {Stage::map, 1},
                               [&](std::span<const Cliff> cliffs, std::int32_t /*y_reached*/) {
                                   count += cliffs.size();
                                   return true;
                               }));
    };
    const double mebibytes = peak_mebibytes_of([&] { seconds = time_of(stream); });
    fmt::print(stderr, "nauvis, the map of 20,000 by 20,000 tiles: {} cliffs in {:.1f} s and {:.1f} MiB\n",
               count, seconds, mebibytes);
}

void run() {
    const Definitions stock = Definitions::stock();
    KernelCase kernel(surface_of(stock, "nauvis"));
    const Pace pace = pace_of(kernel, KernelCase::value_count, [&] { kernel.run_grid(); });
    fmt::print(stderr,
               "instruction set: {}\nscalar point kernel: {:.0f} million values/s; our grid kernel: {:.0f}\n",
               tuned_kernels().name, 1e-6 / pace.scalar_value, 1e-6 / pace.ours);
    const double nauvis = queue_cost(stock, "nauvis", kernel);
    const double vulcanus = queue_cost(stock, "vulcanus", kernel);
    report_search(stock, "cliffs < 900 within 512", Stage::queue, 1);
    report_search(stock, "cliffs < 900 within 512", Stage::map, 1);
    report_search(stock, "water < 12% within 512", Stage::map, 1);
    report_search(stock, "water < 12% within 512", Stage::map, 8);
    report_streaming(stock);
    print_ratio("kernel", pace.scalar_value / pace.ours);
    print_ratio("nauvis", 1000 / nauvis);
    print_ratio("vulcanus", 2500 / vulcanus);
}

}  // namespace
}  // namespace urtext::bench

int main() {
    return urtext::bench::report_errors(urtext::bench::run);
}
