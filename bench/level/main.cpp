// The level cache against the cache switched off. docs/performance.md has the method.
#include <thread>

#include <fmt/format.h>

#include "level/runs.hpp"
#include "support/bsp_builder.hpp"
#include "support/folders.hpp"
#include "support/idtech4_files.hpp"
#include "support/measure.hpp"
#include "support/tga_builder.hpp"
#include "support/zip_builder.hpp"
#include "urtext/level/options.hpp"

namespace urtext::bench {
namespace {

constexpr std::array file_counts{500, 5'000, 50'000};

// A map with so many small images, once in an archive and once loose.
void write_many_files(const testing::ScratchFolder& scratch, int count) {
    testing::BspBuilder map;
    std::vector<testing::ZipMember> members;
    for (int i = 0; i < count; ++i) {
        const std::string name = fmt::format("textures/{}/{}", i / 100, i);
        map.add_triangle(name);
        members.push_back({name + ".tga", testing::plain_tga({static_cast<std::uint8_t>(i), 0, 0, 255})});
    }
    members.push_back({"maps/many.bsp", map.file()});
    scratch.write(fmt::format("pk3-{}/pak0.pk3", count), testing::build_zip(members));
    for (const testing::ZipMember& member : members)
        scratch.write(fmt::format("loose-{}/{}", count, member.name), member.content);
}

void print_cost_per_file(const testing::ScratchFolder& scratch) {
    fmt::print("\nmicroseconds per file\n{:<15}{:>7}{:>7}{:>7}{:>15}\n", "files", "off", "cold", "warm",
               "cold process");
    for (const char* kind : {"pk3", "loose"}) {
        for (const int count : file_counts) {
            const auto [off, cold, warm, size] =
                compare_loads(scratch / fmt::format("{}-{}", kind, count), "many", count < 50'000 ? 3 : 1);
            const double scale = 1000.0 / count;
            fmt::print("{:<6}{:>6}   {:>7.1f}{:>7.1f}{:>7.1f}{:>15.1f}\n", kind, count, off.ready_ms * scale,
                       cold.ready_ms * scale, warm.ready_ms * scale, cold.process_ms * scale);
        }
    }
}

void run() {
    if (!testing::corpus()) throw std::runtime_error("this benchmark reads the corpus; set URTEXT_CORPUS");
    const testing::ScratchFolder scratch;
    for (const std::string name : {"large/maps/oacmpdm9.proc", "large/maps/oacmpdm9.cm"})
        scratch.write(name, testing::idtech4_file(name + ".gz"));
    scratch.write("unbuilt/maps/oacmpdm9.proc", testing::idtech4_file("large/maps/oacmpdm9.proc.gz"));
    scratch.write("unbuilt/maps/oacmpdm9.map",
                  testing::idtech4_file("deb:openarena-oacmp1/sources/maps/oacmpdm9.map"));
    for (const int count : file_counts) write_many_files(scratch, count);
    // Files that have only just been written are hashed on every load.
    const auto settled = std::chrono::steady_clock::now() + level::CacheOptions().test_hooks.settle_time;

    fmt::print("{:<16}{:>29}{:>29}{:>14}{:>7}\n", "medians", "ms until ready", "ms of the process",
               "peak MiB", "cache");
    fmt::print("{:<16}{:>7}{:>7}{:>7}{:>8}{:>8}{:>7}{:>7}{:>7}{:>7}{:>7}{:>7}\n", "level", "off", "cold",
               "warm", "ratio", "off", "cold", "ratio", "warm", "off", "warm", "MiB");
    std::array<std::vector<double>, 4> ratios;
    const auto measure = [&](const std::string& game, const std::string& level, int rounds) {
        const auto [off, cold, warm, size] = compare_loads(game, level, rounds);
        ratios[0].push_back(off.ready_ms / warm.ready_ms);
        ratios[1].push_back(off.ready_ms / cold.ready_ms);
        ratios[2].push_back(cold.process_ms / off.process_ms);
        ratios[3].push_back(off.process_ms / warm.process_ms);
        fmt::print(
            "{:<16}{:>7.1f}{:>7.1f}{:>7.1f}{:>8.1f}{:>8.1f}{:>7.1f}{:>7.2f}{:>7.1f}{:>7.1f}{:>7.1f}{:>7.1f}"
            "\n",
            level, off.ready_ms, cold.ready_ms, warm.ready_ms, ratios[0].back(), off.process_ms,
            cold.process_ms, ratios[2].back(), warm.process_ms, off.peak_mebibytes, warm.peak_mebibytes,
            size);
    };
    // The five largest that the game's search path gives.
    for (const char* map : {"ctf_compromise", "oa_thor", "oa_minia", "ctf_inyard", "hydronex2"})
        measure(testing::baseoa(), map, 11);
    std::this_thread::sleep_until(settled);
    measure(scratch / "large", "oacmpdm9", 41);
    const Comparison built = compare_loads(scratch / "unbuilt", "oacmpdm9", 41);
    fmt::print("oacmpdm9 with its .map and no .cm is ready in {:.1f} ms, {:.1f} cold and {:.2f} warm\n",
               built.off.ready_ms, built.cold.ready_ms, built.warm.ready_ms);
    const SharedCache all = load_all_maps(testing::baseoa());
    fmt::print(
        "\nall {} maps through one cache: {} assets parsed, {} distinct; {:.1f} MiB, {:.3f} times the "
        "distinct "
        "records\nms until ready, in all: off {:.0f}, first visits {:.0f}, later visits {:.0f}\n",
        all.levels, all.parsed, all.distinct, all.folder_mebibytes,
        all.folder_mebibytes / all.distinct_mebibytes, all.off_ms, all.first_ms, all.again_ms);
    print_cost_per_file(scratch);
    print_ratio("warm", geometric_mean(ratios[0]));
    print_ratio("warm-built", built.off.ready_ms / built.warm.ready_ms);
    print_ratio("cold", geometric_mean(ratios[1]));
    print_ratio("warm-process", geometric_mean(ratios[3]));
    print_ratio("cold-process", 1 / geometric_mean(ratios[2]));
}

}  // namespace
}  // namespace urtext::bench

int main() {
    return urtext::bench::report_errors(urtext::bench::run);
}
