#include "collision/loading.hpp"

#include <algorithm>
#include <fstream>

#include <malloc.h>

#include "core/failure.hpp"
#include "support/measure.hpp"
#include "support/openarena.hpp"
#include "urtext/quake3/collision.hpp"

namespace urtext::bench {
namespace {

constexpr double mebibyte = 1 << 20;

double status_mebibytes(std::string_view field) {
    std::ifstream status("/proc/self/status");
    double kibibytes = 0;
    for (std::string word; status >> word && word != field;) continue;
    status >> kibibytes;
    return kibibytes / 1024;
}

// Above what the process holds now, which includes the file.
double peak_mebibytes_of(const auto& work) {
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << "5";  // Resets the peak.
    const double before = status_mebibytes("VmRSS:");
    work();
    return status_mebibytes("VmHWM:") - before;
}

}  // namespace

void report_loading() {
    std::vector<testing::TableRow> maps = testing::map_table("index.tsv");
    maps.push_back(std::ranges::max(testing::map_table("maps.tsv"), {},
                                    [](const testing::TableRow& row) { return std::stoi(row.at("bytes")); }));
    fmt::print("{:<26}{:>10}{:>12}{:>10}{:>22}\n", "loading", "file MiB", "inflate ms", "load ms",
               "peak MiB above file");
    for (const testing::TableRow& row : maps) {
        Blob file;
        double inflate = HUGE_VAL;
        double load = HUGE_VAL;
        const auto load_map = [&] { unwrap(quake3::CollisionMap::load(file.bytes())); };
        for (int pass = 0; pass < 5; ++pass) {
            inflate = std::min(inflate, time_of([&] { file = testing::read_map(row); }));
            load = std::min(load, time_of(load_map));
        }
        fmt::print("{:<26}{:>10.1f}{:>12.1f}{:>10.1f}{:>22.1f}\n", row.at("map"),
                   static_cast<double>(file.size()) / mebibyte, inflate * 1e3, load * 1e3,
                   peak_mebibytes_of(load_map));
    }
    fmt::print("\n");
}

}  // namespace urtext::bench
