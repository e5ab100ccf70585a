// A million traces from NumPy, beside the same from C++ as the yardstick. The two sides take turns; each
// keeps its best time. The interpreter is $URTEXT_PYTHON, or python3.
#include <fmt/format.h>

#include "support/measure.hpp"
#include "support/process.hpp"
#include "support/trace_columns.hpp"

namespace urtext::bench {
namespace {

namespace fs = std::filesystem;

constexpr int turns = 5;

double turn_of_python(const testing::ScratchFolder& folder, unsigned jobs, const MillionTraces& expected) {
    const testing::Outcome outcome =
        testing::run_program({"/bin/sh", "-c", R"(exec "${URTEXT_PYTHON:-python3}" "$@")", "sh",
                              folder / "traces.py", std::to_string(jobs)});
    if (outcome.status != 0) throw std::runtime_error("Python failed:\n" + outcome.err);
    if (testing::read_text(folder / "answers") != expected.answers())
        throw std::runtime_error("the answers of Python and C++ differ");
    return std::stod(outcome.out);
}

void compare_with_python() {
    const testing::ScratchFolder folder;
    fs::copy(testing::source_folder() / "bindings/python/urtext", folder / "urtext");
    fs::copy_file(URTEXT_LIBRARY, folder / "urtext/liburtext.so", fs::copy_options::overwrite_existing);
    fs::copy_file(testing::source_folder() / "bench/python/traces.py", folder / "traces.py");
    MillionTraces traces(folder);

    fmt::print(
        "A million traces in {}, in wall time. The yardstick is C++, whose room for the answers is ready.\n",
        MillionTraces::map_name);
    std::vector<std::pair<const char*, double>> ratios;
    for (const auto& [name, jobs] : {std::pair("one-thread", 1U), std::pair("all-threads", 0U)}) {
        double ours = HUGE_VAL;
        double theirs = HUGE_VAL;
        for (int turn = 0; turn < turns; ++turn) {
            ours = std::min(ours, time_of([&, threads = jobs] { traces.run(threads); }, CLOCK_MONOTONIC));
            theirs = std::min(theirs, turn_of_python(folder, jobs, traces));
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
