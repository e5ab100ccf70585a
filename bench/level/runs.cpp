#include "level/runs.hpp"

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "files/names.hpp"
#include "level/cache/folder.hpp"
#include "support/folders.hpp"
#include "support/process.hpp"
#include "support/results.hpp"
#include "support/table.hpp"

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

SharedCache load_all_maps(const std::string& game) {
    const testing::ScratchFolder cache;
    const std::vector<std::string> maps =
        testing::split(testing::run_urtext({"ls", "--game", game, "maps/*.bsp"}).out, '\n');
    SharedCache result{maps.size()};
    for (const std::string& map : maps) {
        const Run first = run_load({"--game", game, map, "--cache", cache.path()});
        result.parsed += first.output["misses"].get<std::size_t>();
        result.first_ms += first.figures.ready_ms;
    }
    for (const std::string& map : maps) {
        const Run off = run_load({"--game", game, map, "--no-cache"});
        const Run again = run_load({"--game", game, map, "--cache", cache.path()});
        if (again.output["misses"] != 0 || again.output["digest"] != off.output["digest"])
            throw std::runtime_error(map + ": the shared cache missed, or gave another digest");
        result.again_ms += again.figures.ready_ms;
        result.off_ms += off.figures.ready_ms;
    }
    std::set<std::pair<std::string, std::string>> sources;
    for (const level::CacheFile& file : testing::value_of(level::list_cache(cache.path()))) {
        result.folder_mebibytes += static_cast<double>(file.bytes) / (1 << 20);
        for (const level::CachedRecord& record : level::list_records(file.path)) {
            if (sources.emplace(record.kind, fold_name(record.name)).second)
                result.distinct_mebibytes += static_cast<double>(record.bytes) / (1 << 20);
        }
    }
    result.distinct = sources.size();
    if (result.parsed != result.distinct) throw std::runtime_error("some source was parsed more than once");
    return result;
}

}  // namespace urtext::bench
