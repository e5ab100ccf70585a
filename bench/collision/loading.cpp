#include "collision/loading.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "support/measure.hpp"
#include "support/memory.hpp"
#include "support/openarena.hpp"
#include "urtext/quake3/collision.hpp"

namespace urtext::bench {
namespace {

constexpr double mebibyte = 1 << 20;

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
