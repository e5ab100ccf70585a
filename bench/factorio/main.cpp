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
#include "urtext/factorio/preview.hpp"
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
    const double map = time_of(
        [&] { value_of(find_cliffs(surface_of(stock, planet), {-512, -512, 512, 512}, {Stage::map, 1})); });
    fmt::print(stderr, "{}: {} cliffs queued, {:.0f} chunks/s; the map, {:.0f} chunks/s\n", planet,
               cliffs.size(), 1 / pace.ours, 1024 / map);
    return pace.ours / pace.scalar_value;
}

/// The map seeds from a million on. The first few hundred share much of their maps.
Search search_of(std::uint32_t count, std::string_view condition) {
    constexpr std::uint32_t first = 1'000'000;
    return {.first_seed = first,
            .last_seed = first + count - 1,
            .conditions = {value_of(parse_condition(condition))},
            .jobs = 1};
}

using Hits = std::vector<std::pair<std::uint32_t, std::vector<double>>>;

Hits hits_of(const Definitions& stock, const Search& search, std::uint16_t minor_version = 1) {
    Settings settings = value_of(stock.settings("nauvis", 0));
    settings.version = {2, minor_version};
    Hits hits;
    value_of(search_seeds(stock, settings, search, [&](const SeedResult& result) {
        if (result.is_hit) hits.emplace_back(result.seed, result.measured);
        return true;
    }));
    return hits;
}

/// Seeds a second for each 1,000 scalar values a second, with 2.0's constants, which are the peer's. The time
/// includes compiling.
double spot_search_ratio(const Definitions& stock, std::string_view condition, KernelCase& kernel) {
    constexpr std::uint32_t count = 20'000;
    Search search = search_of(count, condition);
    Hits hits;
    const Pace pace = pace_of(kernel, count, [&] { hits = hits_of(stock, search, 0); });
    const double newer = time_of([&] { hits_of(stock, search, 1); });
    search.fast_stages = false;
    const double slow = time_of([&] {
        if (hits != hits_of(stock, search, 0)) throw std::runtime_error("the fast stages change the hits");
    });
    fmt::print(
        stderr,
        "search \"{}\": {:.0f} seeds/s, {:.1f}% hits; the same without fast stages, {:.0f}; in 2.1, {:.0f}\n",
        condition, 1 / pace.ours, 100.0 * static_cast<double>(hits.size()) / count, count / slow,
        count / newer);
    return 1000 * pace.scalar_value / pace.ours;
}

void report_search(const Definitions& stock, std::uint32_t count, std::string_view condition,
                   Stage stage = Stage::map, std::int32_t step = 1) {
    Search search = search_of(count, condition);
    search.stage = stage;
    search.step = step;
    std::size_t hits = 0;
    const double seconds = time_of([&] { hits = hits_of(stock, search).size(); });
    fmt::print(stderr, "search \"{}\", stage {}, step {}: {:.0f} seeds/s, {} hits in {}\n", condition,
               stage == Stage::map ? "map" : "queue", step, count / seconds, hits, count);
}

void report_preview(const Definitions& stock) {
    PreviewOptions options = PreviewOptions::all_layers();
    options.jobs = 1;
    double seconds = 0;
    const auto draw = [&] {
        value_of(draw_preview(surface_of(stock, "nauvis"), {-512, -512, 512, 512}, options));
    };
    const double mebibytes = peak_mebibytes_of([&] { seconds = time_of(draw); });
    fmt::print(stderr, "nauvis, a preview of 1024 by 1024 with all layers: {:.2f} s and {:.1f} MiB\n",
               seconds, mebibytes);
}

void report_streaming(const Definitions& stock) {
    std::size_t count = 0;
    double seconds = 0;
    const auto stream = [&] {
        value_of(stream_cliffs(surface_of(stock, "nauvis"), {-10'000, -128, 10'000, 128}, {Stage::map, 1},
                               [&](std::span<const Cliff> cliffs, std::int32_t /*y_reached*/) {
                                   count += cliffs.size();
                                   return true;
                               }));
    };
    const double mebibytes = peak_mebibytes_of([&] { seconds = time_of(stream); });
    fmt::print(stderr, "nauvis, the map of 20,000 by 256 tiles: {} cliffs in {:.1f} s and {:.1f} MiB\n",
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
    const double far_patches = spot_search_ratio(stock, "far_spots(iron-ore) >= 8M within 400", kernel);
    const double start_patches = spot_search_ratio(stock, "first_spot(iron-ore) <= 50", kernel);
    report_search(stock, 1000, "amount(iron-ore) >= 12M within 400");
    report_search(stock, 500, "distance(crude-oil) < 200");
    report_search(stock, 50, "nests == 0 within 256");
    report_search(stock, 6, "trees > 5000 within 256");
    report_search(stock, 100, "cliffs < 900 within 512", Stage::queue);
    report_search(stock, 4, "cliffs < 900 within 512");
    report_search(stock, 20, "water < 12% within 512");
    report_search(stock, 100, "water < 12% within 512", Stage::map, 8);
    report_preview(stock);
    report_streaming(stock);
    print_ratio("kernel", pace.scalar_value / pace.ours);
    print_ratio("nauvis", 1000 / nauvis);
    print_ratio("vulcanus", 2500 / vulcanus);
    print_ratio("far-patches", far_patches);
    print_ratio("start-patches", start_patches);
}

}  // namespace
}  // namespace urtext::bench

int main() {
    return urtext::bench::report_errors(urtext::bench::run);
}
