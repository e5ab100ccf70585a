// A million traces from NumPy, beside the same from C++ as the yardstick. The two sides take turns; each
// keeps its best time. The interpreter is $URTEXT_PYTHON, or python3.
#include <fmt/format.h>

#include "quake3/query/query.hpp"
#include "support/folders.hpp"
#include "support/measure.hpp"
#include "support/openarena.hpp"
#include "support/process.hpp"
#include "support/results.hpp"

namespace urtext::bench {
namespace {

namespace fs = std::filesystem;
using quake3::Trace;
using quake3::TraceQuery;

constexpr std::size_t count = 1'000'000;
constexpr int turns = 5;
// Its traces are among the quickest, so whatever Python adds shows most.
constexpr std::string_view map_name = "oa_dm1";

/// The recorded world traces, over and over.
std::vector<TraceQuery> million_queries() {
    std::vector<TraceQuery> queries;
    const std::string text = testing::recorded_queries(map_name);
    for (const Line& line : split_lines(text)) {
        const auto query = quake3::query::parse(line);
        const auto* const move = query ? std::get_if<quake3::query::Move>(&*query) : nullptr;
        if (move != nullptr && move->model == 0 && !move->placement) queries.push_back(move->move);
    }
    queries.reserve(count);
    for (std::size_t i = 0; queries.size() < count; ++i) queries.push_back(queries[i]);
    return queries;
}

/// Each part of all items, and then the next.
std::string columns_of(const auto& items, const auto&... parts) {
    std::string bytes;
    const auto add = [&](const auto& part) {
        for (const auto& item : items) {
            const auto value = std::invoke(part, item);
            bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
        }
    };
    (add(parts), ...);
    return bytes;
}

class PythonSide {
public:
    PythonSide(const Blob& map, const std::vector<TraceQuery>& queries) {
        fs::copy(testing::source_folder() / "bindings/python/urtext", folder_ / "urtext");
        fs::copy_file(URTEXT_LIBRARY, folder_ / "urtext/liburtext.so", fs::copy_options::overwrite_existing);
        fs::copy_file(testing::source_folder() / "bench/python/traces.py", folder_ / "traces.py");
        folder_.write("map.bsp", map.text());
        folder_.write("queries", columns_of(
                                     queries, &TraceQuery::start, &TraceQuery::end,
                                     [](const TraceQuery& query) { return query.box.mins; },
                                     [](const TraceQuery& query) { return query.box.maxs; },
                                     &TraceQuery::mask, &TraceQuery::capsule));
    }

    double take_turn(unsigned jobs, const std::vector<Trace>& expected) const {
        const testing::Outcome outcome =
            testing::run_program({"/bin/sh", "-c", R"(exec "${URTEXT_PYTHON:-python3}" "$@")", "sh",
                                  folder_ / "traces.py", std::to_string(jobs)});
        if (outcome.status != 0) throw std::runtime_error("Python failed:\n" + outcome.err);
        const std::string answers = columns_of(
            expected, &Trace::fraction, &Trace::end, [](const Trace& trace) { return trace.plane.normal; },
            [](const Trace& trace) { return trace.plane.dist; }, &Trace::surface_flags, &Trace::contents,
            &Trace::start_solid, &Trace::all_solid);
        if (testing::read_text(folder_ / "answers") != answers)
            throw std::runtime_error("the answers of Python and C++ differ");
        return std::stod(outcome.out);
    }

private:
    testing::ScratchFolder folder_;
};

void compare_with_python() {
    const Blob map = testing::read_recorded_map(map_name);
    const quake3::CollisionModel world = testing::value_of(quake3::CollisionMap::load(map.bytes())).world();
    const std::vector<TraceQuery> queries = million_queries();
    const PythonSide python(map, queries);
    std::vector<Trace> results(count);

    fmt::print(
        "A million traces in {}, in wall time. The yardstick is C++, whose room for the answers is ready.\n",
        map_name);
    std::vector<std::pair<const char*, double>> ratios;
    for (const auto& [name, jobs] : {std::pair("one-thread", 1U), std::pair("all-threads", 0U)}) {
        double ours = HUGE_VAL;
        double theirs = HUGE_VAL;
        for (int turn = 0; turn < turns; ++turn) {
            ours = std::min(ours, time_of([&, threads = jobs] { world.trace(queries, results, threads); },
                                          CLOCK_MONOTONIC));
            theirs = std::min(theirs, python.take_turn(jobs, results));
        }
        fmt::print("{:<12} C++ {:.0f} ms, NumPy {:.0f} ms: {:.2f} times as long\n", name, ours * 1000,
                   theirs * 1000, theirs / ours);
        ratios.emplace_back(name, ours / theirs);
    }
    for (const auto& [name, ratio] : ratios) print_ratio(name, ratio);
}

}  // namespace
}  // namespace urtext::bench

int main() {
    return urtext::bench::report_errors(urtext::bench::compare_with_python);
}
