#include "level/runs.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "level/cache/folder.hpp"
#include "support/folders.hpp"
#include "support/process.hpp"
#include "support/results.hpp"

namespace urtext::bench {
namespace {

struct Run {
    Figures figures;
    nlohmann::json output;
};

// A child's peak memory starts at its parent's size, so a small program stands between.
Run run_load(const std::vector<std::string>& arguments) {
    std::vector<std::string> command{URTEXT_MEASURED_RUN, testing::command_path(), "load", "--json"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    const testing::Outcome outcome = testing::run_program(command);
    if (outcome.status != 0) throw std::runtime_error("urtext load failed: " + outcome.err);
    const std::size_t line_end = outcome.out.find('\n');
    const auto output = nlohmann::json::parse(outcome.out.substr(0, line_end));
    const auto process = nlohmann::json::parse(outcome.out.substr(line_end));
    return {{output.at("ready_ms"), process.at("ms"), process.at("mebibytes")}, output};
}

Figures medians_of(std::vector<Figures> runs) {
    Figures medians;
    for (const auto figure : {&Figures::ready_ms, &Figures::process_ms, &Figures::peak_mebibytes}) {
        std::ranges::sort(runs, {}, figure);
        medians.*figure = runs[runs.size() / 2].*figure;
    }
    return medians;
}

}  // namespace

Comparison compare_loads(const std::string& game, const std::string& level, int rounds) {
    const testing::ScratchFolder cache;
    std::array<std::vector<Figures>, 3> figures;
    std::uint64_t cache_bytes = 0;
    for (int round = 0; round < rounds; ++round) {
        const Run off = run_load({"--game", game, level, "--no-cache"});
        const Run cold = run_load({"--game", game, level, "--cache", cache.path()});
        const Run warm = run_load({"--game", game, level, "--cache", cache.path()});
        if (off.output["digest"] != cold.output["digest"] || off.output["digest"] != warm.output["digest"])
            throw std::runtime_error(level + ": the digests differ");
        if (cold.output["hits"] != 0 || warm.output["misses"] != 0 ||
            warm.output["hits"] != cold.output["writes"])
            throw std::runtime_error(level + ": the cache was not cold, then warm");
        for (std::size_t i = 0; const Run* run : {&off, &cold, &warm}) figures[i++].push_back(run->figures);
        cache_bytes = 0;
        for (const level::CacheFile& file : testing::value_of(level::clear_cache(cache.path())))
            cache_bytes += file.bytes;
    }
    return {medians_of(figures[0]), medians_of(figures[1]), medians_of(figures[2]),
            static_cast<double>(cache_bytes) / (1 << 20)};
}

}  // namespace urtext::bench
