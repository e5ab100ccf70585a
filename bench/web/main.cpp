// Traces and Factorio's preview in Node, beside the same from C++ on one thread as the yardstick. The two
// sides take turns; each keeps its best time. Then the page's size and memory.
#include <fmt/format.h>

#include "support/folders.hpp"
#include "support/measure.hpp"
#include "support/process.hpp"
#include "support/results.hpp"
#include "support/trace_columns.hpp"
#include "urtext/factorio/preview.hpp"

namespace urtext::bench {
namespace {

constexpr int turns = 5;

std::string run_node(std::string_view script, std::vector<std::string> words) {
    words.insert(words.begin(), {"node", testing::source_folder() / "bench/web" / script});
    const testing::Outcome outcome = testing::run_program(words);
    if (outcome.status != 0) throw std::runtime_error("Node failed:\n" + outcome.err);
    return outcome.out;
}

/// Gives our time over Node's. `answers` gives the bytes of what `work` has made.
double compare(const char* name, const testing::ScratchFolder& folder, const auto& work,
               const auto& answers) {
    double ours = HUGE_VAL;
    double theirs = HUGE_VAL;
    for (int turn = 0; turn < turns; ++turn) {
        work();
        ours = std::min(ours, time_of(work, CLOCK_MONOTONIC));
        theirs = std::min(theirs, std::stod(run_node("turn.ts", {name, folder / ""})));
        if (testing::read_text(folder / "answers") != answers())
            throw std::runtime_error("the answers of Node and C++ differ");
    }
    fmt::print("{:<8} C++ {:.0f} ms, Node {:.0f} ms: {:.2f} times as long\n", name, ours * 1000,
               theirs * 1000, theirs / ours);
    return ours / theirs;
}

void compare_with_node() {
    const testing::ScratchFolder folder;
    MillionTraces traces(folder);
    fmt::print("A million traces in {}, and a preview of 1024 by 1024 tiles, in wall time.\n",
               MillionTraces::map_name);
    const double tracing =
        compare("traces", folder, [&] { traces.run(1); }, [&] { return traces.answers(); });

    const auto stock = factorio::Definitions::stock();
    const auto surface = testing::value_of(
        factorio::Surface::create(stock, testing::value_of(stock.settings("nauvis", 123456))));
    Image image;
    const double previewing = compare(
        "preview", folder,
        [&] { image = testing::value_of(draw_preview(surface, {-512, -512, 512, 512}, {.jobs = 1})); },
        [&] {
            return std::string_view(reinterpret_cast<const char*>(image.pixels.data()),
                                    4 * image.pixels.size());
        });

    fmt::print("{}", run_node("page.ts", {testing::baseoa()}));
    print_ratio("traces", tracing);
    print_ratio("preview", previewing);
}

}  // namespace
}  // namespace urtext::bench

int main() {
    return urtext::bench::report_errors(urtext::bench::compare_with_node);
}
